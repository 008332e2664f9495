"""How likely it is that a source bears out a claim, sentence by sentence."""

import bisect
import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from stsframe.documents.judge import Judge, Verdict
from stsframe.runtime.errors import UserError
from stsframe.text import columns
from stsframe.text.passages import plain, split

_BETWEEN = "\n\n"  # chunks of a source


class Sentence(NamedTuple):
    """A sentence of a claim, and the chance that the source bears it out.

    `evidence` holds the source's passages that bear on it, and `conflict` the kinds of conflict
    with them, space-separated. `source_index` says which of several sources has the chief passage.
    """

    text: str
    support: float
    evidence: str
    conflict: str
    source_index: int | None


class Support(NamedTuple):
    """`support` is that of `weakest`, the least supported of the claim's `sentences`.

    It is NaN if a text is blank, and 1 if the claim asserts nothing. `evidence` and `conflict` are
    those of all the sentences, the weakest first, and `source_index` is the weakest one's. Of
    several claims, `claim_index` is the one that is best supported, which the rest describes.
    """

    support: float
    evidence: str
    conflict: str
    weakest: str
    sentences: tuple[Sentence, ...]
    source_index: int | None
    claim_index: int | None


def support(judge: Judge, sources: Any, claims: Any) -> list[Support]:
    chunks, choices = _lists(sources), _lists(claims)
    chunks *= len(choices) if isinstance(sources, str) else 1
    if len(chunks) != len(choices):
        raise UserError(
            f"there are {len(chunks)} sources and {len(choices)} claims; "
            "several chunks for one claim go in a list of their own: [[chunk, chunk]], [claim]"
        )
    whole = [_joined(own, row) for row, own in enumerate(chunks)]
    stated = {claim: assertions(judge, claim) for own in choices for claim in own}
    asked = {
        (source, asserted): None
        for source, own in zip(whole, choices, strict=True)
        for claim in (own if source.strip() else ())
        for asserted in stated[claim].values()
    }
    found = judge.verdicts([source for source, _ in asked], [sentence for _, sentence in asked])
    verdicts, results = dict(zip(asked, found, strict=True)), []
    for source, parts, own in zip(whole, chunks, choices, strict=True):
        ends = list(itertools.accumulate(len(part) + len(_BETWEEN) for part in parts))
        each = [
            _of_claim(
                {k: verdicts[source, v] for k, v in stated[claim].items()}, source, ends, place
            )
            for place, claim in enumerate(own)
            if claim and source.strip()
        ]
        blank = Support(math.nan, "", "", "", (), None, None)
        results.append(max(each, key=lambda one: one.support, default=blank))
    return results


def assertions(judge: Judge, claim: str) -> dict[str, str]:
    """Each of a claim's sentences that asserts something, and what it asserts."""
    passages = list(split(claim, judge.language))
    # A short heading only names a topic, if anything stands under it.
    texts = [
        one.text
        for one in passages
        if not (claim.startswith("#", one.start) and len(one.text.split()) <= 2 and passages[1:])
    ]
    found = {text: judge.checker.asserted(text, len(texts) < 2) for text in texts or [claim]}
    return {text: asserted for text, asserted in found.items() if asserted}


def _of_claim(verdicts: dict[str, Verdict], source: str, ends: list[int], place: int) -> Support:
    def evidence(spans: Iterable[tuple[int, int]]) -> str:
        return " ".join(plain(source[start:end]) for start, end in dict.fromkeys(spans))

    sentences = tuple(
        Sentence(
            text,
            chance,
            evidence(sorted(spans)),
            " ".join(conflicts),
            bisect.bisect(ends, spans[0][0]) if spans else None,
        )
        for text, (chance, spans, conflicts) in verdicts.items()
    )
    if not sentences:
        return Support(1.0, "", "", "", (), None, place)
    weakest = min(sentences, key=lambda one: one.support)
    spans = (span for text in (weakest.text, *verdicts) for span in sorted(verdicts[text].spans))
    kinds = " ".join(sorted({kind for one in verdicts.values() for kind in one.conflicts}))
    return Support(
        weakest.support,
        evidence(spans),
        kinds,
        weakest.text,
        sentences,
        weakest.source_index,
        place,
    )


def _lists(column: Any) -> list[list[str]]:
    """A column whose entries are texts or lists of texts, all as lists."""
    if isinstance(column, Mapping):
        column = column.values()
    column = column.to_pylist() if hasattr(column, "to_pylist") else column
    if (
        isinstance(column, str | bytes)
        or not isinstance(column, Iterable)
        or hasattr(column, "columns")
    ):
        return [[text] for text in columns.tidy_column(column)]
    entries = [own if isinstance(own, list | tuple | np.ndarray) else [own] for own in column]
    texts = iter(columns.tidy_column([text for own in entries for text in own]))
    return [list(itertools.islice(texts, len(own))) for own in entries]


def _joined(chunks: Sequence[str], row: int) -> str:
    if (size := sum(map(len, chunks))) > columns.MAX_CHARACTERS:
        raise UserError(
            f"the sources of claim {row + 1} have {size:,} characters in all; "
            f"the limit is {columns.MAX_CHARACTERS:,}"
        )
    return _BETWEEN.join(chunks)
