"""The chance that a match is right, from how good it is and how far it stands out.

`benchmarks/confidence.py --fit` learns the weights in confidence.json.
"""

import functools
import json
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from stsframe.text.collection import Array

WEIGHTS = Path(__file__).with_name("confidence.json")
KINDS = ("names", "sentences")
SIGNS = (
    "score", "meaning", "spelling", "share of the query", "share of the text",
    "lead in score", "lead in meaning", "lead in spelling", "lead in merit", "lead over the crowd",
    "spelling against its rival", "meaning against its rival",
    "conflict", "constant",
)  # fmt: skip

_PROSE = re.compile(
    r"[?？]$|(?<!\S)(?:i|I(?='| [a-z])|[Mm]y|me|you|your|we|our|it|this|that|there"
    r"|is|are|was|were|do|does|did|have|has|can|will|would|not|please"
    r"|[Hh]ow|[Ww]hat|[Ww]hen|[Ww]here|[Ww]hy)(?= |['’])"
)
_CROWD = 9  # the rank, from 0, that stands for texts which are merely on the same topic
# What a missing rival is taken to have, in a very small collection: about what chance gives.
_CHANCE = 0.1


def rivals(rank: Array) -> Array:
    """The place of each candidate's rival: its query's best other one, or itself if it is alone."""
    place = np.arange(len(rank))
    has_next = np.append(rank[1:] > 0, False)[: len(rank)]
    return np.asarray(np.where(rank > 0, place - rank, place + has_next))


def signs(
    rank: Array,
    merit: Array,
    score: Array,
    meaning: Array,
    overlap: Array,
    twin: Array,
    prose: Array,
) -> Array:
    """A row for each candidate. They come query by query, the best first.

    `overlap` is that of the spellings, `twin` the cosines of a candidate with its rival, by
    spelling and by meaning, and `prose` how far its query's candidates are sentences, from 0 to 1.
    """
    if not len(rank):
        return np.empty((0, len(SIGNS) - 1))
    query, first = np.cumsum(rank == 0) - 1, np.flatnonzero(rank == 0)
    own = np.column_stack([score, meaning, overlap[:, 0], merit])
    table = np.full((len(first), max(rank.max(), _CROWD) + 1, own.shape[1]), _CHANCE)
    table[query, rank] = own
    second, best = np.moveaxis(np.sort(table[:, : _CROWD + 1], axis=1)[query, -2:], 1, 0)
    leads = own - np.where(own == best, second, best)
    twin = np.where((rivals(rank) == np.arange(len(rank)))[:, None], _CHANCE, twin)
    crowd = merit - table[query, _CROWD, -1]
    return np.column_stack([score, meaning, overlap, leads, crowd, twin, prose])


def prose(texts: Sequence[str]) -> Array:
    """Which texts are sentences, as people ask or tell, and not names or titles."""
    return np.array([_PROSE.search(text, 0, 300) is not None for text in texts], bool)


def inputs(signs: Array, conflicts: Sequence[str]) -> Array:
    """The signs and a constant twice over: weighted for names, and weighted for sentences.

    Among names, a close rival means doubt. Among questions it is mostly the same question again.
    """
    conflict = np.array([bool(kinds) for kinds in conflicts])
    own, share = np.column_stack([signs[:, :-1], conflict, np.ones(len(signs))]), signs[:, -1:]
    return np.hstack([own * (1 - share), own * share])


@functools.cache
def _weights() -> Array:
    learnt = json.loads(WEIGHTS.read_bytes())
    return np.array([learnt[kind][sign] for kind in KINDS for sign in SIGNS])


def chances(signs: Array, conflicts: Sequence[str]) -> Array:
    """A logistic regression."""
    return np.asarray(1 / (1 + np.exp(-(inputs(signs, conflicts) * _weights()).sum(axis=1))))
