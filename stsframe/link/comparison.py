"""How two records are compared: what every job asks of it, and the simplest ways."""

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from stsframe.link.similarity import Similarity, finders
from stsframe.runtime.errors import UserError
from stsframe.runtime.progress import progress
from stsframe.runtime.remote import Map, pool
from stsframe.scoring.scorer import Scorer
from stsframe.text.collection import Array, Ints, Records
from stsframe.text.records import record_text

_LOCAL_PAIRS, _REMOTE_PAIRS = 500_000, 4096


def logit(chance: Any, edge: float = 1e-9) -> Array:
    inside = np.clip(chance, edge, 1 - edge)
    return np.asarray(np.log(inside / (1 - inside)))


def expit(odds: Any) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(odds, -700, 700))))


class Compared(NamedTuple):
    """Pairs of records, with a row of measures for each."""

    a: Ints
    b: Ints
    matrix: Array

    def take(self, rows: Array | slice) -> "Compared":
        return Compared(self.a[rows], self.b[rows], self.matrix[rows])


class Comparison:
    """Compares records by their places.

    `written` has them as the user gave them, and `records` in the form in which they are searched.
    """

    def __init__(self, scorer: Scorer, written: Records) -> None:
        self.scorer, self.written, self.records = scorer, written, written
        self.measured: list[str] = []  # the fields, if a row of measures has one for each
        self._run: Map | None = None

    def measure(self, a: Ints, b: Ints) -> Array:
        """The costly part, which a cluster can do: a row for each pair."""
        raise NotImplementedError

    def odds(self, pairs: Compared) -> Array:
        """The log-odds that each pair is one thing."""
        raise NotImplementedError

    def scores(self, pairs: Compared) -> Array:
        """On the model's scale."""
        return expit(self.odds(pairs))

    def lead(self, pairs: Compared, threshold: float) -> Array:
        """How far each score is above a threshold, on the scale of log-odds."""
        if not 0 <= threshold <= 1:
            raise UserError(f"the threshold must be from 0 to 1, not {threshold:g}")
        return np.minimum(self.odds(pairs), 20) - logit(threshold)

    def learn(self, pairs: Compared, groups: Ints | None, rivals: bool = False) -> None:
        """From the candidates, and the groups so far. With `rivals`, a record has one partner."""

    def chances(self, pairs: Compared) -> Array:
        """Of each candidate of `match` being right, given its rivals."""
        return expit(self.odds(pairs))

    def ties(self, pairs: Compared, odds: Array) -> Array:
        """How far each pair, given its odds, speaks for or against one group holding both."""
        return odds

    def vague(self, pairs: Compared) -> Array:
        """Which pairs of a record and itself could as well be strangers."""
        return np.zeros(len(pairs.a), bool)

    def signs(self, pairs: Compared) -> dict[str, Array]:
        """Named measures of about unit size, whose weights the user's answers can move."""
        return {}

    def evidence(self, pairs: Compared) -> Sequence[str | None]:
        """For each pair, what each field added."""
        return [None] * len(pairs.a)

    def report(self, pairs: Compared) -> None:
        """Log what was learnt."""

    def words(self, records: Ints) -> list[str]:
        """Some records as people read them."""
        columns = (self.written.take(records).values(name) for name in self.written.columns)
        return [", ".join(filter(None, row)) for row in zip(*columns, strict=True)]

    def candidates(self, usual: int) -> int:
        """How many of its nearest records `dedupe` first compares each with."""
        return usual

    def may_conflict(self, pairs: Compared) -> Array:
        return np.ones(len(pairs.a), bool)

    def conflicts(self, a: Ints, b: Ints) -> Array:
        """The kinds of conflict in each pair's words, space-separated."""
        sides = self.words(a), self.words(b)
        found = [one.conflicts(*sides) for one in finders(self.scorer)] or [[""] * len(a)]
        return np.array([" ".join(kinds) for kinds in zip(*found, strict=True)], object)

    def compare(self, a: Ints, b: Ints) -> Compared:
        return Compared(a, b, self.spread("measure", a, b))

    def spread(self, method: str, a: Ints, b: Ints) -> Array:
        """One of this object's methods on many pairs, in batches, here or on the cluster."""
        size = _REMOTE_PAIRS if self._run else _LOCAL_PAIRS
        if len(a) <= size and not (self._run and len(a)):
            return np.asarray(getattr(self, method)(a, b))
        batches = (
            (None, (method, a[i : i + size], b[i : i + size])) for i in range(0, len(a), size)
        )
        found = self._run(batches) if self._run else ((k, self._work(one)) for k, one in batches)
        return np.concatenate(
            [part for _, part in progress(found, "comparing", -(-len(a) // size), "batch")]
        )

    def _work(self, batch: tuple[str, Ints, Ints]) -> Any:
        return getattr(self, batch[0])(*batch[1:])

    @contextlib.contextmanager
    def on(self, scheduler: str | None) -> Iterator[None]:
        """Meanwhile, a cluster's workers each have a copy of this object."""
        if scheduler is None:
            yield
            return
        try:
            with pool(functools.partial(_worker, self), scheduler) as self._run:
                yield
        finally:
            self._run = None


def _worker(comparison: Comparison, threads: int | None) -> Callable[[Any], Any]:
    comparison.scorer.threads = threads or comparison.scorer.threads
    return comparison._work


class TextComparison(Comparison):
    """Records of one field, which the model of texts judges."""

    _MANY, _FEW = 4000, 6
    _STEEPNESS = 12  # log-odds for the model's whole scale
    # A costly model reads a pair whose cheap score is this near the threshold, or above; or else
    # whose cheap `same` is this much.
    _CASCADE_MARGIN, _CASCADE_SAME = 0.15, 0.1

    def __init__(self, scorer: Scorer, written: Records, threshold: float | None) -> None:
        super().__init__(scorer, written)
        texts = written.texts
        self.similarity = Similarity(scorer, texts)
        self.records = Records(texts, written.blocks, self.similarity.vectors(texts))
        self._cut = None if threshold is None else self.similarity.checked(threshold)

    def measure(self, a: Ints, b: Ints) -> Array:
        """The score, the log-odds of `same`, and whether there may be a conflict."""
        similarity, both = self.similarity, np.append(a, b)
        texts = np.array(self.words(both), object)
        similarity.remember(texts.tolist(), self.records.vectors.take(both))
        sides, (low, high) = texts.reshape(2, -1), similarity.scale
        matrix, read = np.ones((len(a), 3)), np.ones(len(a), bool)
        if cheap := similarity.cheap:
            found = cheap.judge(*sides.tolist())
            hope, read = cheap.unit(found.scores), found.same >= self._CASCADE_SAME
            matrix[:, 0], matrix[:, 1] = low + (high - low) * hope, logit(found.same, 1e-4)
            if self._cut is not None:
                read = hope + self._CASCADE_MARGIN >= similarity.unit(np.array(self._cut))
        found = similarity.judge(*sides[:, read].tolist())
        matrix[read, 0], matrix[read, 1] = found.scores, logit(found.same, 1e-4)
        if finders(self.scorer) == [self.scorer]:
            matrix[read, 2] = list(map(bool, found.conflicts))
        return matrix

    def candidates(self, usual: int) -> int:
        """Each pair costs the model much, and a duplicate is nearly always among the nearest."""
        return usual if len(self.records) <= self._MANY else self._FEW

    def may_conflict(self, pairs: Compared) -> Array:
        return pairs.matrix[:, 2] > 0

    def odds(self, pairs: Compared) -> Array:
        return pairs.matrix[:, 1]

    def scores(self, pairs: Compared) -> Array:
        return pairs.matrix[:, 0]

    def lead(self, pairs: Compared, threshold: float) -> Array:
        (low, high), least = self.similarity.scale, self.similarity.checked(threshold)
        return self._STEEPNESS * (self.scores(pairs) - least) / (high - low)

    def signs(self, pairs: Compared) -> dict[str, Array]:
        return {"score": 4 * self.similarity.unit(self.scores(pairs)) - 3}

    def words(self, records: Ints) -> list[str]:
        texts = self.records.texts
        return [texts[record] for record in records.tolist()]


class TrainedComparison(Comparison):
    """Records, which a run's own extractors and learner have learnt to score from labels."""

    def __init__(self, scorer: Scorer, written: Records) -> None:
        super().__init__(scorer, written)
        if not scorer.gives_scores:
            raise UserError("this model gives classes; train one on yes and no, or on scores")
        names = list(written.columns)
        rows = zip(*map(written.values, names), strict=True)
        self._records = np.array([record_text(names, row) for row in rows], object)

    def measure(self, a: Ints, b: Ints) -> Array:
        sides = self._records[a].tolist(), self._records[b].tolist()
        return self.scorer.features(*sides).astype(np.float32)

    def scores(self, pairs: Compared) -> Array:
        if not len(pairs.a):
            return np.empty(0)
        return self.scorer.learners.scores(pairs.matrix.astype(np.float64)).clip(*self.scorer.scale)

    def odds(self, pairs: Compared) -> Array:
        rule = self.scorer.decision
        return self.lead(pairs, rule.threshold if rule else sum(self.scorer.scale) / 2)

    def lead(self, pairs: Compared, threshold: float) -> Array:
        low, high = self.scorer.scale
        if not low <= threshold <= high:
            raise UserError(f"the threshold must be from {low:g} to {high:g}, not {threshold:g}")
        # Trees give 0 and 1 outright.
        own, least = (
            logit((s - low) / (high - low), 1e-3) for s in (self.scores(pairs), threshold)
        )
        return np.asarray(own - least)

    def evidence(self, pairs: Compared) -> list[str]:
        meanings = np.array([column.meaning for column in self.scorer.pipeline.columns])
        odds, terms = self.odds(pairs), []
        for name in self.written.columns:
            moves = odds - self.odds(pairs._replace(matrix=pairs.matrix * (meanings != name)))
            given: Any = pairs.matrix[:, meanings == name].any(axis=1)
            shown = zip((moves.round(1) + 0.0).tolist(), given.tolist(), strict=True)
            terms.append([f"{name} {move:+}" if on else f"{name} blank" for move, on in shown])
        return list(map("; ".join, zip(*terms, strict=True)))
