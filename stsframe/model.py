"""The model: what a user fits, scores with, saves and loads."""

import os
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from stsframe.components.model_config import Output
from stsframe.components.protocols import Column, State
from stsframe.components.specs import Spec, walk
from stsframe.runtime.errors import UserError
from stsframe.scoring import storage
from stsframe.scoring.learners import Learners
from stsframe.scoring.pipeline import Pipeline
from stsframe.text import columns as batches
from stsframe.text.pairs import Pairs

if TYPE_CHECKING:
    from stsframe.scoring.explanation import Explanation
    from stsframe.search.dedupe import Member
    from stsframe.search.match import Match

T = TypeVar("T")


@dataclass(frozen=True)
class Prediction:
    """One entry a pair. `conflicts` holds the kinds found, space-separated.

    A pair with a missing text (None or NaN) has a NaN score and an empty label. `scores` or
    `labels` is None if the model gives none.
    """

    scores: NDArray[np.float64] | None
    labels: list[str] | None
    conflicts: list[str]


class Model:
    """Scores pairs of texts. Get one from `stsframe.load`, `stsframe.train` or `Model.from_run`.

    `scale` is the lowest and highest score. `info` is free JSON that is saved with the model.
    `threads` limits the threads that score; None means `STSFRAME_THREADS`, or else the cores.
    """

    def __init__(self, pipeline: Pipeline) -> None:
        system = pipeline.system
        if not system["features"] or not system["learner"]:
            lacking = "learner" if system["features"] else "features"
            raise UserError(f"this run has no {lacking}; add {lacking}=NAME, or choose another run")
        self._pipeline = pipeline
        self._learners = Learners(system, pipeline.columns)
        self._output = Output(**system["output"])
        self.scale: tuple[float, float] = (0.0, 1.0)
        self.training_sets: list[dict[str, Any]] = []
        self.info: dict[str, Any] = {}
        self.threads: int | None = None
        self._decision: storage.Decision | None = None

    @classmethod
    def from_run(cls, run: str = "fast", overrides: Sequence[str] = ()) -> "Model":
        """An unfitted model of a shared run (`fast`) or a task's (`sick/run2`).

        `overrides` are written as on the command line: `["learner=linear", "seed=3"]`.
        """
        from stsframe.config.compose import compose_system

        return cls(Pipeline(compose_system(run, overrides)))

    @property
    def config(self) -> Spec:
        """Every component and setting."""
        return self._pipeline.system

    @property
    def columns(self) -> list[Column]:
        return self._pipeline.columns

    @property
    def classes(self) -> list[str]:
        """The labels that the model was trained on, if any."""
        return [self._decision.no, self._decision.yes] if self._decision else self._learners.classes

    @property
    def threshold(self) -> float | None:
        """The score from which the label is yes, if `stsframe.train` learnt from yes and no."""
        return self._decision.threshold if self._decision else None

    def fit(
        self,
        texts_a: Any,
        texts_b: Any,
        scores: Any = None,
        labels: Any = None,
        groups: Any = None,
        scale: tuple[float, float] | None = None,
    ) -> "Model":
        """Learn from scores, labels or both. `groups` names each pair's data set.

        `scale` defaults to the range of the scores.
        """
        a, b, missing = batches.paired(texts_a, texts_b)
        if missing:
            raise UserError(f"training pair {missing[0] + 1} lacks a text")
        for name, column in [("scores", scores), ("labels", labels), ("groups", groups)]:
            if column is not None and len(column) != len(a):
                raise UserError(f"there are {len(a)} pairs but {len(column)} {name}")
        self._fit(self._pairs(a, b), scores, labels, groups, scale)
        return self

    def _fit(self, pairs: Pairs, scores: Any, labels: Any, groups: Any, scale: Any) -> None:
        self._learners.targets(scores is not None, labels is not None)
        if len(pairs) < 2:
            raise UserError(f"training needs at least 2 pairs, and there are {len(pairs)}")
        unit = self._decision = None
        if scores is not None:
            scores = _gold(scores)
            self.scale = low, high = tuple(map(float, scale or (scores.min(), scores.max())))  # type: ignore[assignment]
            if not low <= scores.min() < scores.max() <= high:
                raise UserError(f"training scores must vary, within the scale {low:g} to {high:g}")
            unit = (scores - low) / (high - low)
        names = ["train"] * len(pairs) if groups is None else [str(group) for group in groups]
        sets, numbers, sizes = np.unique(names, return_inverse=True, return_counts=True)
        self.training_sets = [
            {"name": str(s), "n": int(n)} for s, n in zip(sets, sizes, strict=True)
        ]
        self._pipeline.fit(pairs, unit)
        # Set by set, so that tasks which share a training set share its cached features.
        matrix = np.empty((len(pairs), len(self.columns)))
        for number in range(len(sets)):
            rows = np.flatnonzero(numbers == number)
            matrix[rows] = self._pipeline.matrix(pairs.take(rows) if len(sets) > 1 else pairs)
        self._learners.fit(matrix, scores, labels, numbers.astype(np.int64))

    def score(self, texts_a: Any, texts_b: Any, *, scheduler: str | None = None) -> Any:
        """An array with each pair's score, or one number for two plain strings.

        `scheduler` is the address of a Dask scheduler, whose workers then do the work.
        """
        if self._fitted().regressor is None:
            raise UserError("this model predicts labels, not scores; use predict")

        def scores(a: list[str], b: list[str]) -> NDArray[np.float64]:
            pairs = self._pairs(a, b)
            return self._scores(pairs, self._pipeline.matrix(pairs))

        if scheduler:
            from stsframe.scoring.scorer import score_on

            result = _joined(*score_on(scheduler, self, texts_a, texts_b))
        else:
            result = _joined(*self._in_batches(scores, texts_a, texts_b))
        return float(result[0]) if isinstance(texts_a, str) and isinstance(texts_b, str) else result

    def predict(self, texts_a: Any, texts_b: Any) -> Prediction:
        """Scores, labels and conflicts, as far as the model gives them."""
        learners = self._fitted()
        labeller = None if self.classes else next(iter(self._pipeline.able("labels")), None)

        def predict(a: list[str], b: list[str]) -> tuple[Any, Any, list[str]]:
            pairs = self._pairs(a, b)
            scores, labels = self._predict(pairs)
            if labeller is not None:  # entailment has a direction: keep the texts in their order
                labels = labeller.labels(Pairs(a, b) if self._output.symmetric else pairs)
            return scores, labels, self._conflicts(pairs)

        parts, missing = self._in_batches(predict, texts_a, texts_b)

        def words(place: int) -> list[str]:
            column = [word for part in parts for word in part[place]]
            for row in missing:
                column[row] = ""
            return column

        return Prediction(
            None if learners.regressor is None else _joined([part[0] for part in parts], missing),
            words(1) if self.classes or labeller is not None else None,
            words(2),
        )

    def features(self, texts_a: Any, texts_b: Any) -> NDArray[np.float64]:
        """The feature matrix: a row a pair, in the order of `columns`."""
        self._fitted()
        return self._features(texts_a, texts_b)

    def explain(self, text_a: str, text_b: str) -> "Explanation":
        """Why a pair has its score. Print it, or use its `to_dict()` or `to_html()`."""
        from stsframe.scoring.explain import explain

        return explain(self, text_a, text_b)

    def match(
        self,
        left: Any,
        right: Any,
        *,
        top: int = 1,
        threshold: float | None = None,
        scheduler: str | None = None,
    ) -> "list[Match]":
        """For each left text, its `top` right texts among those that score at least `threshold`.

        A left text with none has one entry, whose `right_index` is None. `pandas.DataFrame`
        takes the list as it is.
        """
        from stsframe.search.match import match

        return match(self, left, right, top, threshold, scheduler)

    def dedupe(
        self, texts: Any, *, threshold: float | None = None, merge_conflicts: bool = False
    ) -> "list[Member]":
        """Each text's group. A member scores at least `threshold` against the group's first text.

        Texts that conflict stay apart, unless `merge_conflicts` is set.
        """
        from stsframe.search.dedupe import dedupe

        return dedupe(self, texts, threshold, merge_conflicts)

    def _features(self, texts_a: Any, texts_b: Any) -> NDArray[np.float64]:
        parts, _ = self._in_batches(
            lambda a, b: self._pipeline.matrix(self._pairs(a, b)), texts_a, texts_b
        )
        return np.vstack([np.empty((0, len(self.columns))), *parts])

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the model as a folder of data, replacing a model that is there."""
        state = self._state()
        saved = storage.Saved(
            config=self.config,
            plugins=storage.plugins([*self._pipeline.parts, *walk(self._learners.prototype)]),
            features=[column.name for column in self.columns],
            scale=self.scale,
            training_sets=self.training_sets,
            pins=self._pipeline.pins(),
            info=self.info,
            decision=self._decision,
        )
        storage.write(Path(folder), saved, state)

    def _state(self) -> State:
        return {"learners": self._fitted().get_state(), "features": self._pipeline.get_state()}

    def _restore(self, state: State) -> None:
        self._pipeline.set_state(state["features"])
        self._learners.set_state(state["learners"])

    def _adopt(self, fitted: "Model") -> None:
        """Take over what a model with the same columns has learnt."""
        self._restore(fitted._state())
        self.scale, self.training_sets = fitted.scale, fitted.training_sets

    def _fitted(self) -> Learners:
        if self._learners.regressor is None and self._learners.classifier is None:
            raise UserError("this model is not fitted yet; call fit first")
        return self._learners

    def _pairs(self, a: Sequence[str], b: Sequence[str]) -> Pairs:
        return Pairs(*self._ordered(a, b))

    def _ordered(self, a: Sequence[str], b: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
        a, b = list(map(tidy, a)), list(map(tidy, b))
        return (list(map(min, a, b)), list(map(max, a, b))) if self._output.symmetric else (a, b)

    def _predict(self, pairs: Pairs) -> tuple[NDArray[np.float64] | None, list[str] | None]:
        matrix = self._pipeline.matrix(pairs)
        scores = None if self._learners.regressor is None else self._scores(pairs, matrix)
        if scores is not None and (rule := self._decision):
            return scores, [rule.yes if yes else rule.no for yes in scores >= rule.threshold]
        return scores, self._learners.labels(matrix) if self.classes else None

    def _conflicts(self, pairs: Pairs) -> list[str]:
        conflicts = [""] * len(pairs)
        for pair, kind in sorted({found[:2] for found in self._pipeline.findings(pairs)}):
            conflicts[pair] = f"{conflicts[pair]} {kind}".lstrip()
        return conflicts

    def _scores(self, pairs: Pairs, matrix: NDArray[Any]) -> NDArray[np.float64]:
        scores = self._learners.scores(matrix)
        if self._output.clip:
            scores = np.clip(scores, *self.scale)
        if self._output.identical:
            scores = np.where(pairs.a == pairs.b, self.scale[1], scores)
        return scores

    def _in_batches(
        self, work: Callable[[list[str], list[str]], T], texts_a: Any, texts_b: Any
    ) -> tuple[list[T], list[int]]:
        a, b, missing = batches.paired(texts_a, texts_b)
        parts = [self._pipeline, *walk(self._learners.prototype)]
        safe = all(getattr(part, "threadsafe", False) for part in parts)
        threads = (self.threads or batches.thread_count()) if safe else 1
        spans = batches.spans(a, b, threads)
        return list(batches.run(lambda span: work(a[span], b[span]), spans, threads)), missing


def tidy(text: str) -> str:
    """The text without what a reader cannot see: outer spaces, and how accents are encoded."""
    if not text.isascii():
        # Half a surrogate pair, as JSON or a file name can hold, is no character.
        text = re.sub("[\ud800-\udfff]", "\ufffd", text.replace("\xa0", " "))
        text = unicodedata.normalize("NFC", text)
    return text.strip()


def _gold(scores: Any) -> NDArray[np.float64]:
    try:
        values = np.asarray(scores, np.float64)
    except (TypeError, ValueError) as error:
        raise UserError(f"training scores must be numbers: {error}") from None
    if values.ndim != 1 or not np.isfinite(values).all():
        raise UserError("training scores must be one column of numbers, with none missing")
    return values


def _joined(parts: list[NDArray[np.float64]], missing: list[int]) -> NDArray[np.float64]:
    scores = np.concatenate([np.empty(0), *parts])
    scores[missing] = np.nan
    return scores


def load(name_or_dir: str | os.PathLike[str] = "default") -> Model:
    """Open a model that ships with stsframe (`default`, `best`), or a saved model's folder."""
    folder = storage.find(name_or_dir)
    saved, state = storage.read(folder)
    with storage.damage(folder):
        model = Model(Pipeline(saved.config))
        if [column.name for column in model.columns] != saved.features:
            raise ValueError("the installed plugins give other features than it was trained on")
        model._restore(state)
    storage.check_pins(folder, saved.pins, model._pipeline.pins())
    model.scale, model.training_sets, model.info = saved.scale, saved.training_sets, saved.info
    model._decision = saved.decision
    return model
