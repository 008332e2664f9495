"""Fitting a scorer, and predicting held-out folds, for both `train` and experiments."""

import statistics
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.components import contracts
from stsframe.components.capabilities import Fits, HoldsOut, Prepares, learns_from_gold, offers
from stsframe.components.specs import clone
from stsframe.runtime.errors import UserError, unknown
from stsframe.runtime.progress import progress
from stsframe.scoring.pipeline import Pipeline
from stsframe.scoring.scorer import Scorer
from stsframe.text.pairs import Pairs
from stsframe.training import splits

Rows = NDArray[Any]

_INNER_FOLDS = 5  # for an extractor that learns from the gold
_PROBES = 21  # training texts that are labelled against themselves, to learn which label is "same"


class Examples:
    """Training pairs with their gold. Features that learn nothing are extracted once for all fits.

    `sets` names each pair's data set. `scale` defaults to the range of the scores that are fitted.
    """

    def __init__(
        self,
        pairs: Pairs,
        scores: Any = None,
        labels: Any = None,
        sets: Any = None,
        scale: Sequence[float] | None = None,
    ) -> None:
        self.pairs, self._scale = pairs, scale
        self._scores = None if scores is None else _numbers(scores)
        self._labels = None if labels is None else np.asarray(labels, str)
        self._sets = np.array(["train"] * len(pairs) if sets is None else [*map(str, sets)], str)
        self._fixed: dict[str, NDArray[np.float64]] = {}
        self.learnt_from = np.empty((0, 0))  # the features that the last fit's learner was given

    def fit(self, scorer: Scorer, rows: Rows | None = None) -> Scorer:
        """Fit a scorer on some of the pairs, or on all."""
        rows = np.arange(len(self.pairs)) if rows is None else rows
        scores, labels = (
            None if gold is None else gold[rows] for gold in (self._scores, self._labels)
        )
        scorer.learners.targets(scores is not None, labels is not None)
        if len(rows) < 2:
            raise UserError(f"training needs at least 2 pairs, and there are {len(rows)}")
        unit = scorer.decision = scorer.sameness = None
        scorer.confidence = {}
        if scores is not None:
            low, high = map(float, self._scale or (scores.min(), scores.max()))
            if not low <= scores.min() < scores.max() <= high:
                raise UserError(f"training scores must vary, within the scale {low:g} to {high:g}")
            scorer.scale, unit = (low, high), (scores - low) / (high - low)
        names, groups, sizes = np.unique(self._sets[rows], return_inverse=True, return_counts=True)
        scorer.training_sets = [
            {"name": str(name), "n": int(size)} for name, size in zip(names, sizes, strict=True)
        ]
        pairs = self._take(rows)
        scorer.seen = splits.sketch(pairs)
        gold: list[Any] = [unit, labels, groups.astype(np.int64)]
        with scorer.pipeline.workspace.stage("learning"):
            blocks = [
                fit_extractor(scorer.pipeline, key, pairs, gold, scorer.config["seed"])
                if offers(extractor, Fits)
                else self._fixed_features(scorer.pipeline, key)[rows]
                for key, extractor in scorer.pipeline.extractors.items()
            ]
            self.learnt_from = np.hstack(blocks)
            scorer.learners.fit(self.learnt_from, scores, *gold[1:])
            scorer.same_label = None if scorer.gives_scores else same_label(scorer, pairs.texts)
        return scorer

    def features(self, pipeline: Pipeline, rows: Rows) -> NDArray[np.float64]:
        pairs = self._take(rows)
        return np.hstack(
            [
                pipeline.extract(key, extractor, pairs)
                if offers(extractor, Fits)
                else self._fixed_features(pipeline, key)[rows]
                for key, extractor in pipeline.extractors.items()
            ]
        )

    def cross_validate(
        self, new_scorer: Callable[[], Scorer], folds: Sequence[splits.Split]
    ) -> tuple[NDArray[np.float64] | None, NDArray[Any] | None]:
        """Each pair's score and label, from the scorer of the fold that holds it out."""
        scores, labels = np.full(len(self.pairs), np.nan), np.full(len(self.pairs), "", object)
        for rest, rows in progress(folds, "validating", unit="fold"):
            scorer = self.fit(new_scorer(), rest)
            with scorer.pipeline.workspace.stage("predicting"):
                found = scorer.batch_answers(self._take(rows), self.features(scorer.pipeline, rows))
            for column, values in zip((scores, labels), found, strict=True):
                if values is not None:
                    column[rows] = values
        return None if found[0] is None else scores, None if found[1] is None else labels

    def _take(self, rows: Rows) -> Pairs:
        return self.pairs if np.array_equal(rows, range(len(self.pairs))) else self.pairs.take(rows)

    def _fixed_features(self, pipeline: Pipeline, key: str) -> NDArray[np.float64]:
        extractor = pipeline.extractors[key]
        if (name := repr(extractor)) not in self._fixed:
            self._fixed[name] = _by_set(pipeline, key, self.pairs, self._sets)
        return self._fixed[name]


def _by_set(pipeline: Pipeline, key: str, pairs: Pairs, sets: NDArray[Any]) -> NDArray[np.float64]:
    """Features set by set, so that tasks which share a training set share its cached features."""
    extractor, names = pipeline.extractors[key], np.unique(sets)
    matrix = np.empty((len(pairs), len(extractor.columns())))
    for name in names:
        rows = np.flatnonzero(sets == name)
        matrix[rows] = pipeline.extract(
            key, extractor, pairs.take(rows) if len(names) > 1 else pairs
        )
    return matrix


def fit_extractor(
    pipeline: Pipeline, key: str, pairs: Pairs, gold: list[Any], seed: int
) -> NDArray[np.float64]:
    """Fit an extractor on scores, labels and groups, and give the features to train a learner on.

    Those of an extractor that learns from the gold are held out, or the learner would trust them
    more than they deserve on new pairs.
    """
    extractor = pipeline.extractors[key]
    pipeline.fit(key, extractor, pairs, gold)
    if offers(extractor, HoldsOut):
        pipeline.prepare()
        with pipeline.workspace.stage(f"features: {key}"):
            return contracts.features(extractor, pairs, held_out=True)
    if not learns_from_gold(extractor):
        return _by_set(pipeline, key, pairs, gold[2])
    matrix = np.empty((len(pairs), len(extractor.columns())))
    for rest, rows in splits.folds(list(map(frozenset, pairs)), _INNER_FOLDS, seed):
        copy = clone(extractor)
        if offers(copy, Prepares):
            copy.prepare()
        pipeline.fit(key, copy, pairs.take(rest), [g if g is None else g[rest] for g in gold])
        matrix[rows] = pipeline.extract(key, copy, pairs.take(rows))
    return matrix


def same_label(scorer: Scorer, texts: Sequence[str]) -> str:
    """The label that means "the same": the config's, or the one that identical texts get."""
    if (named := scorer.search.same_label) is not None:
        if named not in scorer.classes:
            raise UserError(f"search.same_label: {unknown('label', named, scorer.classes)}")
        return named
    probes = sorted(texts)[:: -(-len(texts) // _PROBES)]
    return statistics.mode(scorer.batch_answers(Pairs(probes, probes))[1] or ())


def _numbers(scores: Any) -> NDArray[np.float64]:
    try:
        values = np.asarray(scores, np.float64)
    except (TypeError, ValueError) as error:
        raise UserError(f"training scores must be numbers: {error}") from None
    if values.ndim != 1 or not np.isfinite(values).all():
        raise UserError("training scores must be one column of numbers, with none missing")
    return values
