"""Grouping the records of one table that stand for the same thing."""

import copy
import functools
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from stsframe.runtime.progress import progress
from stsframe.runtime.remote import pool
from stsframe.scoring.scorer import Scorer
from stsframe.search import verdicts
from stsframe.search.dedupe import Member
from stsframe.search.records.candidates import Distinct, Search, keys_of, pairs_of, ranks, spelt
from stsframe.search.records.comparison import Comparison, Floats
from stsframe.search.records.linkage import groups_of, linkable
from stsframe.search.segment import Ints
from stsframe.search.similarity import Similarity
from stsframe.text.records import record_words

_CANDIDATES = 12
_ROUNDS = 4
_CHECKS = 4  # others of its group that each record is compared with, in each round
_RIVALS = 2
_LEAST_EXAMPLES = 10  # of each class; with fewer, the weights stay
_MOST_TEACHERS = 20_000
_MISSED = 0.5  # lone records that may be missed duplicates, for each that is in a group
_SMALL_GROUP = 4
_CLEAR_MISS = -2.0  # log-odds, by the starting weights


class Grouped(NamedTuple):
    """`kept_apart` has the conflicts of pairs of rows. `evidence` is of each duplicate's row."""

    members: list[Member]
    kept_apart: dict[tuple[int, int], str]
    evidence: dict[int, str]


class _Graph:
    """The pairs of a table's records that have been compared so far."""

    def __init__(self, comparison: Comparison, blocks: list[str]) -> None:
        self.comparison, self.count, self._blocks = comparison, len(blocks), blocks
        self._search, self._random = Search(comparison.plain, blocks), np.random.default_rng(0)
        self._start = copy.copy(comparison.scorer.learners)
        self.keys, self._first_odds = np.empty(0, np.int64), np.empty(0)
        self.matrix = comparison.features(self.keys, self.keys)
        self._add(*self._search.nearest(comparison.plain, blocks, _CANDIDATES))

    def _add(self, a: Ints, b: Ints) -> None:
        keys = keys_of(np.minimum(a, b)[a != b], np.maximum(a, b)[a != b])
        new = np.setdiff1d(keys, self.keys, assume_unique=True)
        if len(new):
            matrix = self.comparison.features(*pairs_of(new))
            self.matrix = np.vstack([self.matrix, matrix])
            first = self.comparison.odds_of(self.comparison.scores(matrix, self._start))
            self._first_odds = np.append(self._first_odds, first)
            self.keys = np.append(self.keys, new)

    def groups(self, odds: Floats) -> Ints:
        return groups_of(self.count, *pairs_of(self.keys), odds)

    def widen(self, groups: Ints) -> None:
        """A large group hides the outside from its members' searches, and its ends from each other.

        So it searches again among the other groups, and its members meet some at random.
        """
        sizes = np.bincount(groups, minlength=self.count)
        large = np.flatnonzero(sizes > _CANDIDATES // 3)
        plain, blocks = ([own[i] for i in large] for own in (self.comparison.plain, self._blocks))
        query, found = self._search.nearest(plain, blocks, _CANDIDATES, sizes > 0)
        order, members = np.argsort(groups, kind="stable"), np.flatnonzero(sizes[groups] > 2)
        own = np.repeat(members, _CHECKS)
        start = groups[order].searchsorted(groups[own])
        others = order[start + self._random.integers(sizes[groups[own]])]
        self._add(np.append(large[query], own), np.append(found, others))

    def teach(self, groups: Ints, odds: Floats) -> None:
        """Two members of each group, however large, give a pair within it and a near miss.

        A record that is alone gives a near miss too. Otherwise a table with few duplicates would
        learn to take its closest strangers for some.
        """
        a, b = pairs_of(self.keys)
        draw, sizes = self._random.random, np.bincount(groups)[groups]
        teachers = (ranks(groups, draw(self.count)) < 2) & ~self._doubtful(sizes == 1, odds)
        teachers &= draw(self.count) * teachers.sum() < _MOST_TEACHERS
        owner, pair = np.append(a, b), np.tile(np.arange(len(a)), 2)
        owner, pair = owner[teachers[owner]], pair[teachers[owner]]
        inside = groups[a[pair]] == groups[b[pair]]
        # Beside a large group, a near miss is often a member that was missed.
        large = np.maximum(sizes[a[pair]], sizes[b[pair]]) > _SMALL_GROUP
        usable = inside | ~large | (self._first_odds[pair] < _CLEAR_MISS)
        owner, pair, inside = owner[usable], pair[usable], inside[usable]
        near = inside | (ranks(2 * owner + inside, odds[pair]) < _RIVALS)
        owner, pair, inside = owner[near], pair[near], inside[near]
        chosen = ranks(2 * owner + inside, draw(len(pair))) == 0
        if min(np.bincount(inside[chosen], minlength=2)) >= _LEAST_EXAMPLES:
            self.comparison.learn(self.matrix[pair[chosen]], inside[chosen])

    def _doubtful(self, alone: Floats, odds: Floats) -> Floats:
        """The lone records that came nearest to a group. The more were grouped, the more missed."""
        best = np.full(self.count, -np.inf)
        for side in pairs_of(self.keys):
            np.maximum.at(best, side, odds)
        return alone & (ranks(alone.astype(np.int64), best) < _MISSED * (~alone).sum())


def dedupe(
    scorer: Scorer,
    texts: Sequence[str],
    threshold: float | None,
    conflicts: str | Collection[str] | None,
    blocks: Sequence[str] | None,
    scheduler: str | None,
) -> Grouped:
    """The weights decide alone, unless `conflicts` names kinds that must keep records apart."""
    kinds = verdicts.chosen_kinds(scorer, conflicts or "none")
    table = Distinct.of(texts, blocks)
    comparison = Comparison(scorer, table.texts, scheduler)
    cut = 0 if threshold is None else comparison.odds_of(comparison.checked(threshold))
    graph = _Graph(comparison, table.blocks)
    for _ in progress(range(_ROUNDS), "grouping", unit="round"):
        odds = comparison.odds(graph.matrix)
        groups = graph.groups(odds)
        if not comparison.trained:
            graph.teach(groups, odds)
        graph.widen(groups)
    comparison.report(graph.matrix)
    # A trained model's yes begins at its threshold, not above it.
    odds = comparison.odds(graph.matrix) - cut + 1e-9
    apart = {} if kinds == set() else _conflicting(graph, odds, kinds, scheduler)
    records, rows = np.unique(table.of_row, return_index=True)
    a, b = (rows[records >= 0][side] for side in pairs_of(graph.keys[list(apart)]))
    kept_apart = {
        (min(i, j), max(i, j)): found
        for i, j, (pair, found) in zip(a.tolist(), b.tolist(), apart.items(), strict=True)
        if odds[pair] > 0
    }
    odds[list(apart)] = -np.inf
    members, evidence = _members(comparison, table.of_row, graph.groups(odds))
    return Grouped(members, dict(sorted(kept_apart.items())), evidence)


def _conflicting(
    graph: _Graph, odds: Floats, kinds: set[str] | None, scheduler: str | None
) -> dict[int, str]:
    """The conflicts in the words of each pair that could bear on the groups, by its place."""
    comparison, (a, b) = graph.comparison, pairs_of(graph.keys)
    kept = np.flatnonzero(linkable(graph.count, a, b, odds)).tolist()
    places = {(int(a[k]), int(b[k])): k for k in kept}
    words = [record_words(comparison.fields, text) for text in comparison.texts]
    setup = functools.partial(verdicts.worker, Similarity(comparison.scorer, words))
    with pool(setup, scheduler) as run:
        judge = verdicts.Verdicts(spelt(words), run, scheduler is not None, kinds)
        judge.conflicting(list(places))
    return {places[pair]: found for pair, found in judge.kept_apart.items()}


def _members(
    comparison: Comparison, of_row: Ints, groups: Ints
) -> tuple[list[Member], dict[int, str]]:
    """A group's first row represents it, and each other row is scored against that."""
    firsts: dict[int, tuple[int, int]] = {}
    members, duplicates = [], {}
    for row, record in enumerate(of_row.tolist()):
        if record < 0:
            members.append(Member(None, None, None))
            continue
        number, first = firsts.setdefault(groups[record], (len(firsts) + 1, row))
        members.append(Member(number, None, None))
        if first != row:
            duplicates[row] = first
    a, b = of_row[list(duplicates)], of_row[list(duplicates.values())]
    matrix = comparison.features(np.minimum(a, b), np.maximum(a, b))
    for row, score in zip(duplicates, comparison.scores(matrix).tolist(), strict=True):
        members[row] = Member(members[row].group, duplicates[row], score)
    return members, dict(zip(duplicates, comparison.evidence(matrix), strict=True))
