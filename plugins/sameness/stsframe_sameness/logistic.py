"""The `logistic` learner."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]

_LEAST_SPREAD = 0.05  # so that a column which hardly varies cannot get a huge weight


@dataclass
class Logistic:
    """Logistic regression whose score is a chance, for targets from 0 to 1.

    Each weight keeps to the sign of its column's direction. `ridge` is the penalty on the squared
    weights of the standardised features, and the columns named in `without` get no weight.

    With `by`, a column's name, there are two sets of weights: one for where that column is lowest
    and one for where it is highest, with a mean of them in between.
    """

    ridge: float = 3.0
    without: list[str] = field(default_factory=list)
    by: str | None = None

    targets = ("score",)
    threadsafe = True

    def __post_init__(self) -> None:
        if not 0 < self.ridge < np.inf:
            raise ValueError("ridge must be above 0")
        self._bounds: list[tuple[float, float]] = []
        self._by: int | None = None

    def describe(self, columns: Sequence[stsframe.Column]) -> None:
        signs = {-1: (-np.inf, 0.0), 0: (-np.inf, np.inf), 1: (0.0, np.inf)}
        self._bounds = [(0, 0) if c.name in self.without else signs[c.direction] for c in columns]
        if self.by is not None:
            names = [column.name for column in columns]
            if self.by not in names:
                raise stsframe.UserError(f"learner.by must be one of: {', '.join(names)}")
            self._by, self._bounds = names.index(self.by), self._bounds * 2

    def _inputs(self, features: Array) -> Array:
        if self._by is None:
            return features
        share = np.interp(features[:, [self._by]], self.ends_, (0, 1))
        return np.hstack([features * (1 - share), features * share])

    def fit(self, features: Array, target: Array, groups: Array) -> "Logistic":
        from scipy import optimize, special

        self.range_ = np.array([min(target.min(), 0), max(target.max(), 1)], np.float64)
        y = (target - self.range_[0]) / np.ptp(self.range_)
        self.ends_ = np.sort(features[:, self._by or 0])[[0, -1]]
        features = self._inputs(features)
        mean, spread = features.mean(axis=0), features.std(axis=0).clip(_LEAST_SPREAD)
        x = np.column_stack([(features - mean) / spread, np.ones(len(y))])
        ridge = np.append(np.full(len(mean), self.ridge), 1e-6)

        def loss(w: Array) -> tuple[float, Array]:
            z = x @ w
            errors = np.logaddexp(0, z).sum() - y @ z + ridge @ w**2 / 2
            return errors, (special.expit(z) - y) @ x + ridge * w

        bounds = [*self._bounds, (-np.inf, np.inf)] if self._bounds else None
        w = optimize.minimize(loss, np.zeros(x.shape[1]), jac=True, bounds=bounds).x
        self.weights_ = w[:-1] / spread
        self.bias_ = float(w[-1] - self.weights_ @ mean)
        return self

    def predict(self, features: Array) -> NDArray[np.float64]:
        sums = (
            np.multiply(self._inputs(features), self.weights_, order="C").sum(axis=1) + self.bias_
        )
        return np.asarray(self.range_[0] + np.ptp(self.range_) * (1 + np.tanh(sums / 2)) / 2)

    def get_state(self) -> stsframe.State:
        ends = {} if self.by is None else {"ends": self.ends_}
        return {"weights": self.weights_, "bias": self.bias_, "range": self.range_, **ends}

    def set_state(self, state: stsframe.State) -> None:
        self.weights_, self.range_ = np.asarray(state["weights"]), np.asarray(state["range"])
        self.bias_ = float(state["bias"])
        if self.by is not None:
            self.ends_ = np.asarray(state["ends"])
