"""Any model as match and dedupe need it: a score, a threshold, conflicts and vectors."""

import functools
import logging
import statistics
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.model import Model, load, tidy
from stsframe.runtime.errors import UserError
from stsframe.text import columns as batches

log = logging.getLogger(__name__)

_PROBES = ["A man is playing a guitar.", "The invoice was paid on time.", "red kettle"]


def column(texts: Any) -> list[str]:
    """A user's column as the model will see it. A missing text is empty."""
    return list(map(tidy, batches.texts(texts)[0]))


class Judge:
    """A model that gives only labels scores by the chance of the label that identical texts get."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.label: str | None = None
        if model._fitted().regressor is None:
            self.label = statistics.mode(model.predict(_PROBES, _PROBES).labels or ())
        self.scale = (0.0, 1.0) if self.label else model.scale

    def threshold(self, given: float | None, share: float) -> float:
        """The threshold given, or else the model's own, or else a `share` of its scale."""
        low, high = self.scale
        if self.label:
            log.info("this model gives labels, so the score is the chance of '%s'", self.label)
        if given is None:
            own = self.model.threshold
            return low + share * (high - low) if own is None else own
        # 0 is how people ask for no threshold, whatever the scale.
        if not (low <= given <= high or given == 0):
            raise UserError(
                f"the threshold {given:g} is off this model's scale, {low:g} to {high:g}"
            )
        return given

    def scores(self, a: Sequence[str], b: Sequence[str]) -> NDArray[np.float64]:
        if self.label is None:
            return np.asarray(self.model.score(a, b))
        classifier, wanted = self.model._learners.classifier, self.model.classes.index(self.label)

        def chances(a: list[str], b: list[str]) -> Any:
            matrix = self.model._pipeline.matrix(self.model._pairs(a, b))
            if hasattr(classifier, "predict_proba"):
                return classifier.predict_proba(matrix)[:, wanted]
            return classifier.predict(matrix) == wanted

        return np.concatenate([np.empty(0), *self.model._in_batches(chances, a, b)[0]])

    def conflicts(self, a: Sequence[str], b: Sequence[str]) -> list[str]:
        return _conflicts(self.model, a, b)

    def clash(self, a: Sequence[str], b: Sequence[str]) -> list[bool]:
        """Whether this model or the default finds a conflict: a paper's knows only negation."""
        found = [self.conflicts(a, b)]
        if self._default and _finders(self._default) != _finders(self.model):
            found.append(_conflicts(self._default, a, b))
        return [any(kinds) for kinds in zip(*found, strict=True)]

    @property
    def finds_conflicts(self) -> bool:
        return bool(_finders(self.model) or self._default)

    def embed(self, texts: list[str]) -> NDArray[np.float32] | None:
        """A unit vector a text, from this model or else the default; None if neither can."""
        model = self.model if self.model._pipeline.able("embed") else self._default
        if model is None:
            return None
        model._pipeline.prepare()
        embed = model._pipeline.able("embed")[-1].embed
        parts = [embed(texts[span]) for span in batches.spans(texts, texts, 1)]
        return np.concatenate(parts, dtype=np.float32)

    @functools.cached_property
    def _default(self) -> Model | None:
        """The default model, to make up for what this one lacks. It knows only English."""
        return load() if self.model.config["language"] == "english" else None


def _finders(model: Model) -> list[Any]:
    """The specs of the extractors that find conflicts."""
    extractors = model._pipeline.extractors
    return [model.config["features"][k] for k, e in extractors.items() if hasattr(e, "findings")]


def _conflicts(model: Model, a: Sequence[str], b: Sequence[str]) -> list[str]:
    model._pipeline.prepare()
    parts, _ = model._in_batches(lambda a, b: model._conflicts(model._pairs(a, b)), a, b)
    return [kinds for part in parts for kinds in part]
