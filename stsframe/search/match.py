"""Matching each text of one list to the most alike in another."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from stsframe.runtime.errors import UserError
from stsframe.runtime.progress import progress
from stsframe.runtime.remote import K, mapped
from stsframe.scoring.scorer import Scorer
from stsframe.search.blocked import BlockedIndex
from stsframe.search.index import Hit, Index, batch_size, contents_of
from stsframe.search.index_storage import Contents
from stsframe.text import columns

THRESHOLD = 0.25
"""The default, as a share of the model's scale. benchmarks/match.py measures it."""

BATCH = 256
_SECOND_CHOICES = 4  # further hits a text, for when `one_to_one` gives its best to another


class _Seven(NamedTuple):
    left_index: int
    left_text: str
    right_index: int | None
    right_text: str | None
    rank: int | None
    score: float | None
    conflict: str | None


class Match(_Seven):
    """A left text and a right one. Indexes count from 0, and ranks from 1.

    It is a named tuple of `left_index`, `left_text`, `right_index`, `right_text`, `rank`, `score`
    and `conflict`. With no match, all but the left side is None. `confidence`, the chance that the
    match is right, is an attribute and a key of `_asdict()`, but no item of the tuple.
    """

    confidence: float | None = None

    def __new__(cls, *items: Any, confidence: float | None = None, **named: Any) -> "Match":
        match = super().__new__(cls, *items, **named)
        match.confidence = confidence
        return match

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, confidence={self.confidence!r})"

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | {"confidence": self.confidence}


@dataclasses.dataclass(frozen=True)
class Rules:
    """Which matches are kept."""

    top: int = 1
    threshold: float | None = None
    min_confidence: float | None = None
    one_to_one: bool = False

    def __post_init__(self) -> None:
        batch_size(self.top)
        if self.min_confidence is not None and not 0 <= self.min_confidence <= 1:
            raise UserError(
                f"the least confidence must be from 0 to 1, not {self.min_confidence:g}"
            )
        if self.one_to_one and self.top > 1:
            raise UserError("one-to-one gives each row one match, so top must be 1")


def hits(
    right: Contents | BlockedIndex,
    left: Iterable[tuple[K, Any]],
    rules: Rules,
    scheduler: str | None,
) -> Iterator[tuple[K, list[list[Hit]]]]:
    """For each `(kept, queries)` of `left`, `kept` and each query's hits, the best first.

    A query is a text, or for a blocked index a block and a text.
    """
    least = right.similarity.threshold(rules.threshold, THRESHOLD)
    top = rules.top + _SECOND_CHOICES * rules.one_to_one
    setup = functools.partial(_searcher, right, top, least)
    sure = rules.min_confidence or 0
    found = (
        (kept, [[hit for hit in own if hit.confidence >= sure] for own in batch])
        for kept, batch in mapped(setup, left, scheduler)
    )
    if not rules.one_to_one:
        return found
    whole = list(found)
    assign([own for _, batch in whole for own in batch])
    return iter(whole)


def _searcher(
    right: Contents | BlockedIndex, top: int, threshold: float, threads: int | None
) -> Callable[[Any], list[list[Hit]]]:
    right.similarity.scorer.threads = threads or right.similarity.scorer.threads
    index = right if isinstance(right, BlockedIndex) else Index(right)
    return functools.partial(index.search, top=top, threshold=threshold)


def assign(choices: Sequence[list[Any]]) -> None:
    """Cut each list of hits to at most one, and use no id twice. The surest choose first."""
    offers = [(hit, row) for row, own in enumerate(choices) for hit in own]
    offers.sort(key=lambda offer: (-offer[0].confidence, -offer[0].score))
    for own in choices:
        own.clear()
    taken = set()
    for hit, row in offers:
        if not choices[row] and hit.id not in taken:
            choices[row].append(hit)
            taken.add(hit.id)


def match(
    scorer: Scorer, left: Any, right: Any, rules: Rules, scheduler: str | None
) -> list[Match]:
    lefts, contents = columns.texts(left)[0], contents_of(scorer, columns.texts(right)[0])
    parts = ((start, lefts[start : start + BATCH]) for start in range(0, len(lefts), BATCH))
    result = []
    found = hits(contents, parts, rules, scheduler)
    for start, batch in progress(found, "matching", -(-len(lefts) // BATCH), "batch"):
        for i, own in enumerate(batch, start):
            result += [
                Match(i, lefts[i], h.id, h.text, rank, h.score, h.conflict, confidence=h.confidence)
                for rank, h in enumerate(own, 1)
            ] or [Match(i, lefts[i], None, None, None, None, None)]
    return result
