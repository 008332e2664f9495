"""Grouping the texts that say the same, each round the first of its group."""

import logging
from collections import Counter, defaultdict
from typing import Any, NamedTuple

import numpy as np

from stsframe.bars import progress
from stsframe.jobs.judge import Judge, column
from stsframe.jobs.search import Index, ranked
from stsframe.model import Model

log = logging.getLogger(__name__)

THRESHOLD = 0.8
"""The default, as a share of the model's scale. benchmarks/dedupe.py measures it."""

CANDIDATES = 6
WITNESSES = 50
_BLOCK = 1024
_TRIES = 3


class Member(NamedTuple):
    """Groups count from 1. `duplicate_of` is the index of the group's representative.

    A representative has only a group, and a blank text not even that.
    """

    group: int | None
    duplicate_of: int | None
    score: float | None


class Grouping:
    """Takes distinct texts in order. Each joins its best representative, or becomes one.

    Only representatives are searched, so groups cannot chain, and a thousand near copies of one
    text cannot crowd it out of each other's candidates.
    """

    def __init__(self, judge: Judge, texts: list[str], threshold: float, merge: bool) -> None:
        self._judge, self._texts, self._threshold, self._merge = judge, texts, threshold, merge
        self._index = Index(judge, texts)
        self.joined: dict[int, tuple[int, float]] = {}
        self._representatives: set[int] = set()
        self._members: dict[int, list[int]] = defaultdict(list)
        self._barred: set[tuple[int, int]] = set()
        self._tries: Counter[int] = Counter()
        waiting: list[int] = []
        start = 0
        with progress(None, "grouping", len(texts), "text") as bar:
            while waiting or start < len(texts):
                fresh = range(start, min(start + _BLOCK - len(waiting), len(texts)))
                waiting, start = self._place([*waiting, *fresh]), fresh.stop
                bar.update(len(fresh))

    def _place(self, block: list[int]) -> list[int]:
        """Settle a block of texts, and return those that must be tried again."""
        alike = self._alike(block)
        hopeful, founders, again = [], [], []
        for text in block:
            options = [(o, score) for o, score in alike[text] if o in self._representatives]
            if options:
                hopeful.append((text, *options[0]))
            elif alike[text] and self._tries[text] < _TRIES:
                again.append(text)  # the representative of its neighbours will be searchable then
            else:
                founders.append(text)
                self._representatives.add(text)
        for text in self._join(hopeful):
            if self._tries[text] < _TRIES:
                again.append(text)
            else:
                founders.append(text)
                self._representatives.add(text)
        self._index.admit(np.array(founders, np.int64))
        self._tries.update(again)
        return sorted(again)

    def _alike(self, block: list[int]) -> dict[int, list[tuple[int, float]]]:
        """For each text, the earlier ones that it could join, with their scores, the best first."""
        rows = np.array(block)
        points = self._index.points.take(rows)
        outer, found = self._index.search(points, CANDIDATES)
        inner, before = self._index.earlier(points, CANDIDATES)
        query, other = np.concatenate([outer, inner]), np.concatenate([found, rows[before]])
        merit = self._index.cosines(points, query, other).sum(axis=1)
        best = ranked(query, merit, CANDIDATES)
        pairs = [
            pair
            for pair in zip(rows[query[best]].tolist(), other[best].tolist(), strict=True)
            if pair[1] < pair[0] and pair not in self._barred
        ]
        scores = dict(zip(pairs, self._judge.scores(*self._sides(pairs)).tolist(), strict=True))
        good = [pair for pair in pairs if scores[pair] >= self._threshold]
        alike = defaultdict(list)
        for pair in sorted(set(good) - self._clashing(good), key=lambda p: (-scores[p], p)):
            alike[pair[0]].append((pair[1], scores[pair]))
        return alike

    def _join(self, hopeful: list[tuple[int, int, float]]) -> list[int]:
        """Put texts in their groups, but for those that conflict with a member, which are returned.

        "2 pills" and "8 pills" must stay apart, though neither conflicts with "pills".
        """
        witnesses: dict[int, list[int]] = {}
        coming: dict[int, list[int]] = defaultdict(list)
        for text, first, _ in hopeful:
            witnesses[text] = [*self._members[first][-WITNESSES:], *coming[first]][-WITNESSES:]
            coming[first].append(text)
        clashing = self._clashing([(text, w) for text, some in witnesses.items() for w in some])
        refused = []
        for text, first, score in hopeful:
            members = self._members[first][-WITNESSES:]
            unasked = [(text, member) for member in members if member not in witnesses[text]]
            if any((text, member) in clashing for member in members) or self._clashing(unasked):
                self._barred.add((text, first))
                refused.append(text)
            else:
                self._members[first].append(text)
                self.joined[text] = first, score
        return refused

    def _clashing(self, pairs: list[tuple[int, int]]) -> set[tuple[int, int]]:
        if self._merge or not pairs:
            return set()
        found = self._judge.clash(*self._sides(pairs))
        return {pair for pair, clash in zip(pairs, found, strict=True) if clash}

    def _sides(self, pairs: list[tuple[int, int]]) -> tuple[list[str], list[str]]:
        return [self._texts[i] for i, _ in pairs], [self._texts[j] for _, j in pairs]


def dedupe(model: Model, texts: Any, threshold: float | None, merge: bool) -> list[Member]:
    judge, given = Judge(model), column(texts)
    least = judge.threshold(threshold, THRESHOLD)
    if not (merge or judge.finds_conflicts):
        log.warning("this model finds no conflicts, so only its scores keep texts apart")
    counts = Counter(filter(None, given))
    distinct = list(counts)
    joined = Grouping(judge, distinct, least, merge).joined if distinct else {}
    homes = {distinct[text]: (distinct[first], score) for text, (first, score) in joined.items()}
    repeated = [text for text, count in counts.items() if count > 1 and text not in homes]
    own = judge.scores(repeated, repeated).tolist()
    homes |= {text: (text, score) for text, score in zip(repeated, own, strict=True)}
    groups: dict[str, tuple[int, int]] = {}
    result = []
    for place, text in enumerate(given):
        first, score = homes.get(text, (text, None))
        if first in groups:
            result.append(Member(*groups[first], score))
        elif text:
            groups[text] = len(groups) + 1, place
            result.append(Member(len(groups), None, None))
        else:
            result.append(Member(None, None, None))
    return result
