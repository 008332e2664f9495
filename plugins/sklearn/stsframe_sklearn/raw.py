"""A single feature as the score."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_sklearn.rows import as_rows


@dataclass
class Raw:
    """No learning: the run's only feature is its score, or the one that `column` names.

    The score is `offset + factor * feature`, so that a feature from 0 to 1 can be put on a task's
    scale. Neither setting changes a correlation, unless the scores are clipped.
    """

    factor: float = 1.0
    offset: float = 0.0
    column: str | None = None

    targets = ("score",)
    threadsafe = True

    def __post_init__(self) -> None:
        if not (np.isfinite([self.factor, self.offset]).all() and self.factor):
            raise ValueError("factor and offset must be finite, and factor other than 0")
        self._place, self._width = 0, 1

    def describe(self, columns: Sequence[stsframe.Column]) -> None:
        names = [column.name for column in columns]
        if self.column is not None:
            if self.column not in names:
                raise stsframe.UserError(f"learner.column must be one of: {', '.join(names)}")
            self._place, self._width = names.index(self.column), len(names)

    def fit(self, features: NDArray[Any], target: NDArray[Any], groups: NDArray[Any]) -> "Raw":
        if features.shape[1] != self._width:
            raise stsframe.UserError(
                f"the learner 'raw' passes one feature through, and this run has "
                f"{features.shape[1]}; name one as learner.column, or choose another learner"
            )
        return self

    def predict(self, features: NDArray[Any]) -> NDArray[np.float64]:
        return self.contributions(features).sum(axis=1)

    def contributions(self, features: NDArray[Any]) -> NDArray[np.float64]:
        x = as_rows(features, self._width)
        parts = np.zeros((len(x), self._width + 1))
        parts[:, self._place], parts[:, -1] = self.factor * x[:, self._place], self.offset
        return parts

    def get_state(self) -> stsframe.State:
        return {}

    def set_state(self, state: stsframe.State) -> None:
        pass
