"""The `corrected` learner."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]

_SUREST = 1e-3
_LEAST_SPREAD = 0.1  # so that a column which hardly varies cannot get a huge weight


@dataclass
class Corrected:
    """The chance that `learner` gives, which a few cases can correct without undoing it.

    `adapt` adds a weighted sum of the features, and of the log odds themselves, to the log odds.
    `pull` holds those weights at zero, so that they move only as far as the cases show, and never
    against a column's direction. The level, which differs most between users, is held less.
    `shift` is what is added to the log odds before any correction.
    """

    learner: stsframe.Learner = stsframe.slot("logistic")
    pull: float = 60.0
    shift: float = 0.0

    targets = ("score",)
    threadsafe = True

    def __post_init__(self) -> None:
        if not 0 < self.pull < np.inf:
            raise ValueError("pull must be above 0")
        self._columns: Sequence[stsframe.Column] = ()

    def describe(self, columns: Sequence[stsframe.Column]) -> None:
        self._columns = columns

    def _fresh(self) -> Any:
        learner: Any = stsframe.clone(self.learner)
        if self._columns and hasattr(learner, "describe"):
            learner.describe(self._columns)
        return learner

    def fit(self, features: Array, target: Array, groups: Array) -> "Corrected":
        self.range_ = np.array([min(target.min(), 0), max(target.max(), 1)], np.float64)
        self.learner_, self.weights_ = self._fresh(), np.zeros(features.shape[1] + 2)
        self.weights_[-1] = self.shift
        self.learner_.fit(features, (target - self.range_[0]) / np.ptp(self.range_), groups)
        return self

    def _terms(self, features: Array) -> Array:
        chances = np.clip(self.learner_.predict(features), _SUREST, 1 - _SUREST)
        return np.column_stack([features, np.log(chances / (1 - chances)), np.ones(len(chances))])

    def adapt(self, features: Array, target: Array) -> None:
        from scipy import optimize, special

        terms = self._terms(features)
        odds = terms[:, -2] + terms @ self.weights_
        mean = np.append(terms[:, :-1].mean(0), 0)
        spread = np.append(terms[:, :-1].std(0).clip(_LEAST_SPREAD), 1)
        x, pull = (terms - mean) / spread, [self.pull] * features.shape[1] + [4.0, 2.0]

        def loss(w: Array) -> tuple[float, Array]:
            z = odds + x @ w
            errors = np.logaddexp(0, z).sum() - target @ z + w**2 @ pull / 2
            return errors, (special.expit(z) - target) @ x + w * pull

        signs = {-1: (None, 0), 0: (None, None), 1: (0, None)}
        directions = [column.direction for column in self._columns] or [0] * features.shape[1]
        # The odds may be tempered, but never turned round.
        least = -0.9 * (1 + self.weights_[-2]) * spread[-2]
        bounds = [*(signs[own] for own in directions), (least, None), signs[0]]
        step = optimize.minimize(loss, np.zeros(len(mean)), jac=True, bounds=bounds).x / spread
        step[-1] -= step @ mean
        self.weights_ = self.weights_ + step

    def predict(self, features: Array) -> NDArray[np.float64]:
        terms = self._terms(features)
        odds = terms[:, -2] + np.einsum("ij,j->i", terms, self.weights_)
        return np.asarray(self.range_[0] + np.ptp(self.range_) * (1 + np.tanh(odds / 2)) / 2)

    def get_state(self) -> stsframe.State:
        return {
            "learner": self.learner_.get_state(),
            "weights": self.weights_,
            "range": self.range_,
        }

    def set_state(self, state: stsframe.State) -> None:
        self.learner_ = self._fresh()
        self.learner_.set_state(state["learner"])
        self.weights_, self.range_ = np.asarray(state["weights"]), np.asarray(state["range"])
