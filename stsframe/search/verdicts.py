"""Scores and conflicts of pairs of a collection's texts, worked out here or on a cluster."""

import functools
import logging
import sys
from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np

from stsframe.components.capabilities import FindsConflicts, NamesConflicts, offers
from stsframe.runtime.errors import UserError, unknown
from stsframe.runtime.remote import Map
from stsframe.scoring.scorer import Scorer
from stsframe.search.segment import Segment
from stsframe.search.similarity import Similarity, fallback_of

log = logging.getLogger(__name__)

Pair = tuple[int, int]

CASCADE_MARGIN = 0.15
"""A costly model reads a pair if the cheap one's score is this near the threshold, or above it."""

_PAIRS_A_WORKER = 1024


def finders(scorer: Scorer) -> list[Scorer]:
    """The model, and the default if that has other rules: a paper's run knows only negation."""
    other = fallback_of(scorer)
    found = [scorer, other] if other and other.conflict_rules != scorer.conflict_rules else [scorer]
    return [one for one in found if one.conflict_rules]


def chosen_kinds(scorer: Scorer, given: str | Collection[str] | None) -> set[str] | None:
    """The kinds of conflict that keep texts apart. None is all."""
    if given is None and scorer.decision:
        log.info("this model was trained on yes and no, so no conflict overrules it")
        return set()
    names = given.split(",") if isinstance(given, str) else ["all"] if given is None else given
    kinds = {name.strip().lower() for name in names} - {""}
    if kinds <= {"none"}:
        return set()
    if not finders(scorer):
        log.warning("this model finds no conflicts, so only its scores keep texts apart")
    if kinds == {"all"}:
        return None
    declared = [
        extractor.kinds if offers(extractor, NamesConflicts) else None
        for one in finders(scorer)
        for extractor in one.pipeline.offering(FindsConflicts).values()
    ]
    known = {kind for own in declared for kind in own or ()}
    for kind in sorted(kinds - known) if known else ():
        error = unknown("kind of conflict", kind, known)
        if None not in declared:
            raise UserError(f"{error}; or all, or none")
        log.warning("%s", error)
    return kinds


def worker(similarity: Similarity, threads: int | None) -> Callable[[Any], Sequence[Any]]:
    similarity.scorer.threads = threads or similarity.scorer.threads
    return functools.partial(_work, similarity)


def _work(similarity: Similarity, batch: tuple[Any, ...]) -> Sequence[Any]:
    """Scores if the batch has vectors, and otherwise conflicts."""
    a, b, vectors, least = batch
    if vectors:
        similarity.remember([*a, *b], vectors)
        scores, rows = np.full(len(a), -np.inf), np.arange(len(a))
        if similarity.cheap and least is not None:
            hope = similarity.cheap.unit(similarity.cheap.scores(a, b)) + CASCADE_MARGIN
            rows = np.flatnonzero(hope >= similarity.unit(np.array(least)))
        scores[rows] = similarity.scores(*([side[row] for row in rows.tolist()] for side in (a, b)))
        return list(scores.tolist())
    found = [one.conflicts(a, b) for one in finders(similarity.scorer)] or [[""] * len(a)]
    return [" ".join(kinds) for kinds in zip(*found, strict=True)]


class Verdicts:
    """`kept_apart` gathers each pair that was found to conflict, with the kinds."""

    def __init__(self, segment: Segment, run: Map, remote: bool, kinds: set[str] | None) -> None:
        self._segment, self._run, self._remote, self._kinds = segment, run, remote, kinds
        self.kept_apart: dict[Pair, str] = {}

    def scores(self, pairs: Sequence[Pair], least: float | None = None) -> list[float]:
        """A pair that has no hope of scoring `least` may get minus infinity."""
        return self._ask(pairs, True, least)

    def conflicting(self, pairs: Sequence[Pair]) -> set[Pair]:
        if self._kinds == set():
            return set()
        new = [pair for pair in pairs if pair not in self.kept_apart]
        for pair, found in zip(new, self._ask(new, False, None), strict=True):
            if kinds := sorted(
                {k for k in found.split() if self._kinds is None or k in self._kinds}
            ):
                self.kept_apart[pair] = sys.intern(" ".join(kinds))
        return {pair for pair in pairs if pair in self.kept_apart}

    def _ask(self, pairs: Sequence[Pair], scores: bool, least: float | None) -> list[Any]:
        def batch(own: Sequence[Pair]) -> tuple[Any, ...]:
            rows = np.array(own).T
            a, b = ([self._segment.texts[row] for row in side] for side in rows.tolist())
            return a, b, self._segment.vectors.take(rows.ravel()) if scores else None, least

        size = _PAIRS_A_WORKER if self._remote else len(pairs) + 1
        batches = ((None, batch(pairs[i : i + size])) for i in range(0, len(pairs), size))
        return [answer for _, found in self._run(batches) for answer in found]
