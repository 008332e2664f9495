"""Scores and conflicts of pairs of a collection's texts, worked out here or on a cluster."""

import functools
import logging
import sys
from collections.abc import Callable, Collection, Sequence
from typing import Any

from stsframe.components.capabilities import FindsConflicts
from stsframe.runtime.errors import UserError, unknown
from stsframe.runtime.remote import Map
from stsframe.scoring.scorer import Scorer, Texts
from stsframe.search.similarity import Similarity, fallback_of

log = logging.getLogger(__name__)

Pair = tuple[int, int]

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
        getattr(extractor, "kinds", None)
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


def _work(similarity: Similarity, batch: tuple[str, Texts, Texts]) -> Sequence[Any]:
    wanted, a, b = batch
    if wanted == "scores":
        return list(similarity.scores(a, b).tolist())
    found = [one.conflicts(a, b) for one in finders(similarity.scorer)] or [[""] * len(a)]
    return [" ".join(kinds) for kinds in zip(*found, strict=True)]


class Verdicts:
    """`kept_apart` gathers each pair that was found to conflict, with the kinds."""

    def __init__(self, texts: list[str], run: Map, remote: bool, kinds: set[str] | None) -> None:
        self._texts, self._run, self._remote, self._kinds = texts, run, remote, kinds
        self.kept_apart: dict[Pair, str] = {}

    def scores(self, pairs: Sequence[Pair]) -> list[float]:
        return self._ask("scores", pairs)

    def conflicting(self, pairs: Sequence[Pair]) -> set[Pair]:
        if self._kinds == set():
            return set()
        new = [pair for pair in pairs if pair not in self.kept_apart]
        for pair, found in zip(new, self._ask("conflicts", new), strict=True):
            if kinds := sorted(
                {k for k in found.split() if self._kinds is None or k in self._kinds}
            ):
                self.kept_apart[pair] = sys.intern(" ".join(kinds))
        return {pair for pair in pairs if pair in self.kept_apart}

    def _ask(self, wanted: str, pairs: Sequence[Pair]) -> list[Any]:
        a, b = ([self._texts[pair[side]] for pair in pairs] for side in (0, 1))
        size = _PAIRS_A_WORKER if self._remote else len(pairs) + 1
        batches = (
            (None, (wanted, a[i : i + size], b[i : i + size])) for i in range(0, len(a), size)
        )
        return [answer for _, batch in self._run(batches) for answer in batch]
