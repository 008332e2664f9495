"""The chance that a match is right: that it stands out from its rivals, and is no near twin.

The confidence is the product of the two, so no lead can make up for a replaced word. The first is a
logistic regression, whose weights a model holds and `benchmarks/confidence.py --fit` learns.
"""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from stsframe.text.collection import Array, Ints

Signs = dict[str, Array]
Weights = Mapping[str, Mapping[str, float]]

KINDS = ("names", "sentences")
LEADS = ("score", "meaning", "spelling", "merit")
SIGNS = (
    "score", "same", "meaning", "spelling", "share of the query", "share of the text",
    *(f"lead in {name}" for name in LEADS), "lead over the crowd",
    "spelling against its rival", "meaning against its rival", "constant",
)  # fmt: skip

ADDED = 1.5
"""The power of 1 - `same` that words count for which only the query has: it may just say more."""

_PROSE = re.compile(
    r"[?？]$|(?<!\S)(?:i|I(?='| [a-z])|[Mm]y|me|you|your|we|our|it|this|that|there"
    r"|is|are|was|were|do|does|did|have|has|can|will|would|not|please"
    r"|[Hh]ow|[Ww]hat|[Ww]hen|[Ww]here|[Ww]hy)(?= |['’])"
)
_CROWD = 9  # the rival, from 1, that stands for texts which are merely on the same topic
_READ = 40  # of a query's best candidates, among which the rivals are sought
# What a missing rival is taken to have, in a very small collection: about what chance gives.
_CHANCE = 0.1


def prose(texts: Sequence[str]) -> Array:
    """Which texts are sentences, as people ask or tell, and not names or titles."""
    return np.array([_PROSE.search(text, 0, 300) is not None for text in texts], bool)


def against_rivals(rank: Ints, answer: Ints, signs: Signs, read: int) -> tuple[Signs, Ints]:
    """Each candidate's leads, and the place of its best rival or -1.

    Candidates come query by query, the best first. Those of one `answer` are not rivals. Where a
    query has all `read` candidates, the last stands in for rivals that were not reached.
    """
    first = np.arange(len(rank)) - rank
    count = np.minimum(np.bincount(first, minlength=1)[first], _READ)
    steps = np.arange(max(count.max(initial=0), _CROWD))
    others = first[:, None] + np.minimum(steps, count[:, None] - 1)
    is_rival = (steps < count[:, None]) & (answer[others] != answer[:, None])
    number, full = is_rival.cumsum(axis=1) * is_rival, count == min(read, _READ)
    leads = {}
    for name in LEADS:
        least = np.where(full, signs[name][others[:, -1]], _CHANCE)
        theirs = np.where(is_rival & (number <= _CROWD), signs[name][others], -np.inf).max(axis=1)
        leads[f"lead in {name}"] = signs[name] - np.maximum(theirs, least)
    crowd = (number == _CROWD) * signs["merit"][others]
    leads["lead over the crowd"] = signs["merit"] - np.where(
        crowd.any(axis=1), crowd.sum(axis=1), least
    )
    return leads, np.where(is_rival.any(axis=1), first + is_rival.argmax(axis=1), -1)


def inputs(signs: Signs) -> Array:
    """The signs twice over: weighted for names, and weighted for sentences.

    Among names, a close rival means doubt. Among questions it is mostly the same question again.
    """
    share = signs["prose"][:, None]
    own = np.column_stack([(signs | {"constant": np.ones(len(share))})[name] for name in SIGNS])
    return np.hstack([own * (1 - share), own * share])


def no_twin(signs: Signs) -> Array:
    """`same` decides between texts that conflict, or agree but for a word or two.

    It is not asked about a rewording, of which it knows little. Nor does it count against a text
    that it says more than the query, as a catalogue's title does, or differs only in brackets.
    """
    asks_more = (signs["share of the query"] <= signs["share of the text"]) > signs["same name"]
    doubt = np.maximum(signs["replaced"], asks_more * signs["different"] ** ADDED)
    return np.asarray(1 - np.where(signs["conflict"], signs["different"], signs["near"] * doubt))


def chances(signs: Signs, weights: Weights) -> Array:
    odds = (inputs(signs) * [weights[kind][name] for kind in KINDS for name in SIGNS]).sum(axis=1)
    return np.asarray((1 + np.tanh(odds / 2)) / 2 * no_twin(signs))
