"""Matching each text of one list to the most alike in another."""

import functools
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from stsframe.runtime.errors import UserError
from stsframe.runtime.remote import K, mapped
from stsframe.scoring.scorer import Scorer
from stsframe.search.candidates import Index, Ints, Points, ranked
from stsframe.search.similarity import Similarity
from stsframe.text import columns as batches
from stsframe.text.columns import tidy_column as column

THRESHOLD = 0.25
"""The default, as a share of the model's scale. benchmarks/match.py measures it."""

SCORE_SHARE = 0.5
"""The model's share in the ranking. The rest is spelling, weighted by the right-hand texts."""

MAX_TOP = 1000
BATCH = 256


class Match(NamedTuple):
    """Indexes count from 0, and ranks from 1. With no match, all but the left side is None."""

    left_index: int
    left_text: str
    right_index: int | None
    right_text: str | None
    rank: int | None
    score: float | None
    conflict: str | None


class Hit(NamedTuple):
    right: int
    score: float
    conflict: str


class Matcher:
    """Holds the right-hand texts. A left text's hits depend on no other left text."""

    def __init__(self, model: Scorer, right: list[str], top: int, threshold: float) -> None:
        self._judge, self._top, self._threshold = Similarity(model, right), top, threshold
        self._copies: dict[str, list[int]] = {}
        for place, text in enumerate(right):
            if text:
                self._copies.setdefault(text, []).append(place)
        self._texts = list(self._copies)
        self._rows = {text: row for row, text in enumerate(self._texts)}
        if self._texts:
            self.index = Index(self._judge, self._texts)
            self.index.admit(np.arange(len(self._texts)))

    def __call__(self, left: list[str]) -> list[list[Hit]]:
        texts = [text for text in dict.fromkeys(left) if text]
        hits = self._hits(texts) if texts and self._texts else {}
        return [hits.get(text, [])[: self._top] for text in left]

    def candidates(self, texts: list[str], points: Points) -> tuple[Ints, Ints]:
        count = 24 + 8 * self._top
        if len(self._texts) <= 2 * count:
            return np.divmod(np.arange(len(texts) * len(self._texts)), len(self._texts))
        query, row = self.index.search(points, count)
        # Among many texts of the same words, the searches could miss the identical one.
        same = {(q, self._rows[text]) for q, text in enumerate(texts) if text in self._rows}
        pairs = sorted(same.union(zip(query.tolist(), row.tolist(), strict=True)))
        query, row = np.array(pairs, np.int64).reshape(-1, 2).T
        return query, row

    def _hits(self, texts: list[str]) -> dict[str, list[Hit]]:
        points = self.index.locate(texts)
        query, row = self.candidates(texts, points)
        a, b = np.array(texts, object), np.array(self._texts, object)
        scores = self._judge.scores(a[query].tolist(), b[row].tolist())
        good = scores >= self._threshold
        query, row, scores = query[good], row[good], scores[good]
        low, high = self._judge.scale
        spelling = self.index.cosines(points, query, row)[:, 0]
        merit = SCORE_SHARE * (scores - low) / (high - low) + (1 - SCORE_SHARE) * spelling
        best = ranked(query, np.where(a[query] == b[row], np.inf, merit), self._top)
        lefts, rights = a[query[best]].tolist(), b[row[best]].tolist()
        conflicts = self._judge.conflicts(lefts, rights)
        hits: dict[str, list[Hit]] = {}
        for one, other, score, kinds in zip(lefts, rights, scores[best], conflicts, strict=True):
            copies = self._copies[other][: self._top]
            hits.setdefault(one, []).extend(Hit(place, float(score), kinds) for place in copies)
        return hits


def _matcher(model: Scorer, threads: int | None, **options: Any) -> Matcher:
    return Matcher(model, **options)


def hits(
    model: Scorer,
    left: Iterable[tuple[K, Any]],
    right: Any,
    top: int,
    threshold: float | None,
    scheduler: str | None,
) -> Iterator[tuple[K, list[list[Hit]]]]:
    """For each `(kept, texts)` of `left`, `kept` and each text's hits, the best first."""
    if not (isinstance(top, int | np.integer) and 1 <= top <= MAX_TOP):
        raise UserError(f"top must be a whole number from 1 to {MAX_TOP}, not {top}")
    least = Similarity(model, column(right)).threshold(threshold, THRESHOLD)
    setup = functools.partial(_matcher, model, right=column(right), top=top, threshold=least)
    return mapped(setup, ((kept, column(texts)) for kept, texts in left), scheduler)


def match(
    model: Scorer, left: Any, right: Any, top: int, threshold: float | None, scheduler: str | None
) -> list[Match]:
    lefts, rights = batches.texts(left)[0], batches.texts(right)[0]
    parts = ((start, lefts[start : start + BATCH]) for start in range(0, len(lefts), BATCH))
    result = []
    for start, batch in hits(model, parts, rights, top, threshold, scheduler):
        for i, found in enumerate(batch, start):
            result += [
                Match(i, lefts[i], hit.right, rights[hit.right], rank, hit.score, hit.conflict)
                for rank, hit in enumerate(found, 1)
            ] or [Match(i, lefts[i], None, None, None, None, None)]
    return result
