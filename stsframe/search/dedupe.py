"""Grouping the texts that say the same, each round the first of its group."""

import logging
from collections import Counter, defaultdict
from typing import Any, NamedTuple

import numpy as np

from stsframe.runtime.progress import progress
from stsframe.scoring.scorer import Scorer
from stsframe.search.candidates import Index, Ints, ranked
from stsframe.search.groups import MOST_WITNESSES, Application, Groups, Pair
from stsframe.search.similarity import Similarity
from stsframe.text.columns import tidy_column as column

log = logging.getLogger(__name__)

THRESHOLD = 0.8
"""The default, as a share of the model's scale. benchmarks/dedupe.py measures it."""

_CANDIDATES = 6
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

    def __init__(self, judge: Similarity, texts: list[str], threshold: float, merge: bool) -> None:
        self._judge, self._texts, self._threshold, self._merge = judge, texts, threshold, merge
        self._index = Index(judge, texts)
        self.groups = Groups(texts, self._clashing)
        self._representatives: set[int] = set()
        self._barred: set[Pair] = set()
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
        applications, founders, again = [], [], []

        def leave(text: int, hope: bool) -> None:
            if hope and self._tries[text] < _TRIES:
                again.append(text)
            else:
                founders.append(text)
                self._representatives.add(text)

        for text in block:
            options = [one for one in alike[text] if one.representative in self._representatives]
            if options:
                applications.append(options[0])
            else:  # the representative of its neighbours will be searchable on the next try
                leave(text, hope=bool(alike[text]))
        for text, representative, _ in self.groups.admit(applications):
            self._barred.add((text, representative))
            leave(text, hope=True)
        self._index.admit(np.array(founders, np.int64))
        self._tries.update(again)
        return sorted(again)

    def _alike(self, block: list[int]) -> dict[int, list[Application]]:
        """For each text, the earlier ones that it could join, the best first."""
        pairs = self._candidates(np.array(block))
        scores = dict(zip(pairs, self._judge.scores(*self._sides(pairs)).tolist(), strict=True))
        good = [pair for pair, score in scores.items() if score >= self._threshold]
        alike = defaultdict(list)
        for pair in sorted(set(good) - self._clashing(good), key=lambda p: (-scores[p], p)):
            alike[pair[0]].append(Application(*pair, scores[pair]))
        return alike

    def _candidates(self, rows: Ints) -> list[Pair]:
        """Each text with the nearest of the representatives and of its block's earlier texts."""
        points = self._index.points.take(rows)
        outer, found = self._index.search(points, _CANDIDATES)
        inner, before = self._index.earlier(points, _CANDIDATES)
        query, other = np.concatenate([outer, inner]), np.concatenate([found, rows[before]])
        best = ranked(query, self._index.cosines(points, query, other).sum(axis=1), _CANDIDATES)
        pairs = zip(rows[query[best]].tolist(), other[best].tolist(), strict=True)
        return [pair for pair in pairs if pair[1] < pair[0] and pair not in self._barred]

    def _clashing(self, pairs: list[Pair]) -> set[Pair]:
        if self._merge or not pairs:
            return set()
        found = self._judge.clash(*self._sides(pairs))
        return {pair for pair, clash in zip(pairs, found, strict=True) if clash}

    def _sides(self, pairs: list[Pair]) -> tuple[list[str], list[str]]:
        return [self._texts[i] for i, _ in pairs], [self._texts[j] for _, j in pairs]


def _joined(
    judge: Similarity, texts: list[str], threshold: float, merge: bool
) -> list[Application]:
    groups = Grouping(judge, texts, threshold, merge).groups
    if groups.overfull and not merge:
        log.warning(
            "the group of '%s' is so varied that its members were checked for conflicts "
            "against only %d of the others; a higher threshold makes it smaller",
            texts[min(groups.overfull)][:60],
            MOST_WITNESSES,
        )
    return groups.joined


def dedupe(model: Scorer, texts: Any, threshold: float | None, merge: bool) -> list[Member]:
    given = column(texts)
    judge = Similarity(model, given)
    least = judge.threshold(threshold, THRESHOLD)
    if not (merge or judge.finds_conflicts):
        log.warning("this model finds no conflicts, so only its scores keep texts apart")
    counts = Counter(filter(None, given))
    distinct = list(counts)
    joined = _joined(judge, distinct, least, merge) if distinct else []
    homes = {distinct[text]: (distinct[first], score) for text, first, score in joined}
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
