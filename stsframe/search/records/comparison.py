"""Pairs of records as features, as log-odds, and as evidence field by field."""

import functools
import logging
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from stsframe.components.capabilities import ComparesRecords, Fits
from stsframe.runtime.errors import UserError
from stsframe.runtime.progress import progress
from stsframe.runtime.remote import mapped
from stsframe.scoring.learners import Learners
from stsframe.scoring.scorer import Scorer
from stsframe.search.segment import Ints
from stsframe.text.pairs import Pairs

log = logging.getLogger(__name__)

Floats = NDArray[Any]

MOST_VALUES = 10_000_000
"""Records times fields."""

# Each batch analyses its records anew, so batches are as large as memory allows.
_BATCH_CELLS = 24_000_000
_REMOTE_PAIRS = 50_000
_ROWS_AT_ONCE = 65_536
_WHOLE = "whole record"


class Comparison:
    """Compares `texts`, by their places. A scorer that is not `trained` learns from them."""

    def __init__(self, scorer: Scorer, texts: list[str], scheduler: str | None) -> None:
        self.scorer, self.texts, self.trained = scorer, texts, scorer.is_fitted
        self._scheduler, pipeline = scheduler, scorer.pipeline
        if not (found := pipeline.offering(ComparesRecords)):
            raise UserError("none of this model's features compares records")
        if self.trained and not scorer.gives_scores:
            raise UserError("this model gives classes; train one on yes and no, or on scores")
        [(key, extractor), *_] = found.items()
        self.fields: list[str] = scorer.config["features"][key]["fields"]
        if len(texts) * len(self.fields) > MOST_VALUES:
            raise UserError(
                f"{len(texts):,} records of {len(self.fields)} fields are over the limit of "
                f"{MOST_VALUES:,} values; split the table by a column that matches agree in"
            )
        records = Pairs(texts, texts)
        if not self.trained:
            for key, one in pipeline.offering(Fits).items():
                pipeline.fit(key, one, records, [None, None, np.zeros(len(texts), np.int64)])
            self.learn(np.empty((0, len(pipeline.columns))), np.empty(0))
        plain = extractor.plain_texts(records)
        self.plain = [plain[place] for place in records.a.tolist()]
        self._kinds = extractor.field_kinds()
        meanings = [column.meaning for column in pipeline.columns]
        own = np.array([name if name in self.fields else _WHOLE for name in meanings])
        self._parts = {name: own == name for name in [*self.fields, _WHOLE]}

    def features(self, a: Ints, b: Ints) -> Floats:
        matrix = np.empty((len(a), len(self.scorer.pipeline.columns)), np.float32)
        size = _REMOTE_PAIRS if self._scheduler else _BATCH_CELLS // matrix.shape[1]
        batches = (
            (rows, [[self.texts[i] for i in side[rows].tolist()] for side in (a, b)])
            for rows in _slices(len(a), size)
        )
        with progress(None, "comparing", len(a), "pair") as bar:
            setup = functools.partial(_extraction, self.scorer)
            for rows, found in mapped(setup, batches, self._scheduler) if len(a) else ():
                matrix[rows] = found
                bar.update(len(found))
        return matrix

    def learn(self, matrix: Floats, same: NDArray[Any]) -> None:
        groups = np.zeros(len(matrix), np.int64)
        self.scorer.learners.fit(matrix.astype(np.float64), same.astype(np.float64), None, groups)

    def scores(self, matrix: Floats, learners: Learners | None = None) -> Floats:
        scores = (learners or self.scorer.learners).scores
        parts = (scores(matrix[rows].astype(np.float64)) for rows in _slices(len(matrix)))
        return np.concatenate([np.empty(0), *parts]).clip(*self.scorer.scale)

    def checked(self, threshold: float) -> float:
        low, high = self.scorer.scale
        if not low <= threshold <= high:
            raise UserError(f"the threshold must be from {low:g} to {high:g}, not {threshold:g}")
        return threshold

    def odds_of(self, scores: Any) -> Floats:
        """Scores as log-odds, with 0 where a trained model's answer turns to yes."""
        low, high = self.scorer.scale
        edge = 1e-3 if self.trained else 1e-12  # trees give 0 and 1 outright

        def odds(scores: Any) -> Floats:
            return logit(np.clip((scores - low) / (high - low), edge, 1 - edge))

        return odds(scores) - (odds(self.scorer.decision.threshold) if self.scorer.decision else 0)

    def odds(self, matrix: Floats) -> Floats:
        return self.odds_of(self.scores(matrix))

    def evidence(self, matrix: Floats) -> list[str]:
        """For each pair, how far each field moves its log-odds from where a blank would."""
        odds, columns = self.odds(matrix), []
        for name, own in self._parts.items():
            moves = (odds - self.odds(matrix * ~own)).round(1) + 0.0
            given: Any = matrix[:, own].any(axis=1)
            shown = zip(moves.tolist(), given.tolist(), strict=True)
            columns.append([f"{name} {move:+}" if on else f"{name} blank" for move, on in shown])
        return list(map("; ".join, zip(*columns, strict=True)))

    def report(self, matrix: Floats) -> None:
        """Log each field's share of the way from total disagreement to total agreement."""
        directions = np.array([column.direction for column in self.scorer.pipeline.columns])
        directions *= matrix.any(axis=0)  # what never shows in these tables has no weight in them
        agreed = np.array([directions * own for own in self._parts.values()], np.float32)
        swings = np.maximum(self.odds(agreed / 2) - self.odds(-agreed / 2), 0)
        shares = dict(zip(self._parts, swings / (swings.sum() or 1), strict=True))
        kinds = {name: f" ({kind})" for name, kind in self._kinds.items()}
        shown = (f"{name}{kinds.get(name, '')} {share:.0%}" for name, share in shares.items())
        log.info("weights: %s", ", ".join(shown))


def _slices(count: int, size: int = _ROWS_AT_ONCE) -> list[slice]:
    return [slice(start, start + size) for start in range(0, count, size)]


def _extraction(scorer: Scorer, threads: int | None) -> Callable[[Sequence[list[str]]], Floats]:
    return lambda sides: scorer.pipeline.matrix(scorer.pairs(*sides)).astype(np.float32)
