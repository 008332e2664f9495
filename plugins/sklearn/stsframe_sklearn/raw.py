"""A single feature as the score."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_sklearn.rows import as_rows


@dataclass
class Raw:
    """No learning: the run's only feature is its score.

    The score is `offset + factor * feature`, so that a feature from 0 to 1 can be put on a task's
    scale. Neither setting changes a correlation, unless the scores are clipped.
    """

    factor: float = 1.0
    offset: float = 0.0

    targets = ("score",)
    threadsafe = True

    def __post_init__(self) -> None:
        if not (np.isfinite([self.factor, self.offset]).all() and self.factor):
            raise ValueError("factor and offset must be finite, and factor other than 0")

    def fit(self, features: NDArray[Any], target: NDArray[Any], groups: NDArray[Any]) -> "Raw":
        if features.shape[1] != 1:
            raise stsframe.UserError(
                f"the learner 'raw' passes one feature through, and this run has "
                f"{features.shape[1]}; choose one, or another learner such as learner=linear"
            )
        return self

    def predict(self, features: NDArray[Any]) -> NDArray[np.float64]:
        return self.contributions(features).sum(axis=1)

    def contributions(self, features: NDArray[Any]) -> NDArray[np.float64]:
        x = as_rows(features, 1)
        return np.column_stack([self.factor * x, np.full(len(x), self.offset)])

    def get_state(self) -> stsframe.State:
        return {}

    def set_state(self, state: stsframe.State) -> None:
        pass
