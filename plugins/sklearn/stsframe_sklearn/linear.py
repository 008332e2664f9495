"""Linear regression for scores, and logistic regression for labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_sklearn.least_squares import Floats, LeastSquares
from stsframe_sklearn.rows import as_rows, spread


@dataclass
class Linear:
    """Linear regression for scores, by default as Weka does it; logistic regression for labels.

    For scores:

    - `ridge`: the penalty on the squared coefficients of the standardised features.
    - `select`: Weka's two steps of selection. Collinear columns go, then the weakest ones for as
      long as Akaike's criterion improves (M5). Turn it off for plain ridge regression.
    - `centre`: centre features and gold within each training set, so that the model learns what
      orders the pairs of a set, and not how the sets differ.
    - `monotone`: keep each coefficient to the sign of its column's direction.

    For labels, `c` is the inverse of the penalty, as in scikit-learn. For both, `least_spread` is
    the least that a column is standardised by, so that one which hardly varies among a few
    training rows cannot get a huge coefficient.
    """

    ridge: float = 1e-8
    select: bool = True
    centre: bool = False
    monotone: bool = False
    c: float = 1.0
    least_spread: float = 0.0

    targets = ("score", "label")
    threadsafe = True

    def __post_init__(self) -> None:
        if not (0 <= self.ridge < np.inf and 0 <= self.least_spread < np.inf and self.c > 0):
            raise ValueError("ridge and least_spread must be 0 or more, and c above 0")
        self._directions: list[int] = []

    def describe(self, columns: Sequence[stsframe.Column]) -> None:
        self._directions = [column.direction for column in columns]

    def fit(self, features: NDArray[Any], target: NDArray[Any], groups: NDArray[Any]) -> "Linear":
        x = as_rows(features)
        self.mean_ = x.mean(axis=0)
        if target.dtype.kind == "f":
            self.classes_: Any = None
            self.weights_ = self._regress(x, target, groups)[None]
            self.intercepts_ = np.array([target.mean()], np.float64)
        else:
            self._classify(x - self.mean_, target)
        return self

    def _regress(self, x: Floats, y: Floats, groups: NDArray[Any]) -> Floats:
        table = np.column_stack([x, y])
        groups = groups if self.centre else np.zeros(len(y))
        for group in np.unique(groups):
            table[groups == group] -= table[groups == group].mean(axis=0)
        scale = spread(table)
        if np.isinf(scale[-1]):
            return np.zeros(x.shape[1])
        scale[:-1] = scale[:-1].clip(self.least_spread)
        table /= scale
        signs = self._directions if self.monotone and self._directions else [0] * x.shape[1]
        problem = LeastSquares(table[:, :-1], table[:, -1], self.ridge, np.array(signs))
        weights = problem.solve(np.isfinite(scale[:-1]))
        if self.select:
            weights = problem.m5(problem.without_collinear(weights))
        return weights * scale[-1] / scale[:-1]

    def _classify(self, x: Floats, target: NDArray[Any]) -> None:
        from sklearn.linear_model import LogisticRegression

        classes = self.classes_ = np.unique(target).astype(np.int64)
        self.weights_ = np.zeros((len(classes), x.shape[1]))
        self.intercepts_ = np.zeros(len(classes))
        if len(classes) > 1:
            scale = spread(x).clip(self.least_spread)
            # Weighing every row by c is the same as C=c, which scikit-learn 1.10 deprecates.
            weights = np.full(len(x), self.c)
            fitted = LogisticRegression(max_iter=2000).fit(x / scale, target, weights)
            # Two classes have one row of coefficients: the second's, against zero for the first.
            rows = slice(-len(fitted.coef_), None)
            self.weights_[rows], self.intercepts_[rows] = fitted.coef_ / scale, fitted.intercept_

    def _outputs(self, features: NDArray[Any]) -> Floats:
        x = as_rows(features, len(self.mean_)) - self.mean_
        return np.column_stack([(x * row).sum(axis=1) for row in self.weights_]) + self.intercepts_

    def predict(self, features: NDArray[Any]) -> NDArray[Any]:
        outputs = self._outputs(features)
        return outputs[:, 0] if self.classes_ is None else self.classes_[outputs.argmax(axis=1)]

    def predict_proba(self, features: NDArray[Any]) -> Floats:
        if self.classes_ is None:
            raise ValueError("a learner that was fitted on scores has no class probabilities")
        outputs = self._outputs(features)
        odds = np.exp(outputs - outputs.max(axis=1, keepdims=True))
        shares = np.zeros((len(odds), self.classes_.max() + 1))
        shares[:, self.classes_] = odds / odds.sum(axis=1, keepdims=True)
        return shares

    def contributions(self, features: NDArray[Any]) -> Floats | None:
        """What each feature adds to the score of the average training pair."""
        if self.classes_ is not None:
            return None
        parts = (as_rows(features, len(self.mean_)) - self.mean_) * self.weights_[0]
        return np.column_stack([parts, np.full(len(parts), self.intercepts_[0])])

    def get_state(self) -> stsframe.State:
        return {
            "mean": self.mean_,
            "weights": self.weights_,
            "intercepts": self.intercepts_,
            "classes": self.classes_,
        }

    def set_state(self, state: stsframe.State) -> None:
        self.mean_, self.weights_ = np.asarray(state["mean"]), np.asarray(state["weights"])
        self.intercepts_, self.classes_ = np.asarray(state["intercepts"]), state["classes"]
        outputs = 1 if self.classes_ is None else len(self.classes_)
        if self.weights_.shape != (outputs, len(self.mean_)) or len(self.intercepts_) != outputs:
            raise stsframe.UserError("the linear model's arrays do not fit together")
