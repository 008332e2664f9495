"""Which pairs of records are worth comparing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stsframe.runtime.progress import progress
from stsframe.search.kernels import Scope
from stsframe.search.segment import Ints, Segment, Vectors, ranked
from stsframe.search.spelling import Rarity

_BATCH = 4096


class Distinct(NamedTuple):
    """A table's distinct records, sorted so that no result depends on the order of its rows.

    Row `i` is record `of_row[i]`, or -1 if it is blank.
    """

    blocks: list[str]
    texts: list[str]
    of_row: Ints

    @classmethod
    def of(cls, texts: Sequence[str], blocks: Sequence[str] | None) -> "Distinct":
        keys = list(zip(blocks or [""] * len(texts), texts, strict=True))
        found = sorted({key for key in keys if key[1]})
        place = {key: number for number, key in enumerate(found)}
        of_row = np.array([place.get(key, -1) for key in keys], np.int64)
        return cls([block for block, _ in found], [text for _, text in found], of_row)


class Search:
    """Finds records by the spelling of their `plain` words, each within its block."""

    def __init__(self, plain: list[str], blocks: list[str]) -> None:
        self._blocks = np.array(blocks, object)
        self._segment = spelt(plain)
        self._first: dict[tuple[str, str], int] = {}
        for place, key in enumerate(zip(blocks, plain, strict=True)):
            self._first.setdefault(key, place)

    def nearest(
        self, plain: list[str], blocks: list[str], count: int, among: NDArray[Any] | None = None
    ) -> tuple[Ints, Ints]:
        """Pairs of a query and a record: about `count` a query, and always its double."""
        segment, own = self._segment, np.array(blocks, object)
        first, end = self._blocks.searchsorted(own), self._blocks.searchsorted(own, "right")
        present = segment.present if among is None else among
        doubles = np.array([self._first.get(key, -1) for key in zip(blocks, plain, strict=True)])
        parts = [np.array([np.flatnonzero(doubles >= 0), doubles[doubles >= 0]], np.int64)]
        for start in progress(range(0, len(plain), _BATCH), "searching", unit="batch"):
            rows = slice(start, start + _BATCH)
            spelling, scope = (
                segment.rarity.vectors(plain[rows]),
                Scope(first[rows], end[rows], present),
            )
            query, found = segment.nearest(spelling, _no_vectors(len(scope.end)), count // 2, scope)
            parts.append(np.array([query + start, found]))
        query, found = np.hstack(parts)
        return query, found


def spelt(texts: list[str]) -> Segment:
    """A segment that knows its texts by their spelling alone."""
    return Segment(texts, _no_vectors(len(texts)), Rarity.of(texts))


def _no_vectors(count: int) -> Vectors:
    return Vectors.of(np.empty((count, 0), np.float32))


def keys_of(a: Ints, b: Ints) -> Ints:
    """Each distinct pair as one number, in order."""
    return np.unique(a << 32 | b)


def pairs_of(keys: Ints) -> tuple[Ints, Ints]:
    return keys >> 32, keys & 0xFFFFFFFF


def ranks(owner: Ints, merit: NDArray[Any]) -> Ints:
    """Each pair's place among those of its owner, from 0 for the best."""
    order, places = ranked(owner, merit, len(owner))
    found = np.empty(len(owner), np.int64)
    found[order] = places
    return found
