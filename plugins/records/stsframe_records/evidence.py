"""A logistic model that starts from given weights, and moves as far as its examples show."""

import dataclasses
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe import Column, State, UserError

# Rounded from a fit to made-up people and to Wikipedia's titles.
PRIORS = {
    "record_spelling": 1.0,
    "record_words": 0.5,
    "record_contained": 0.7,
    "record_rare": 3.0,
    "record_numbers": -0.7,
    "record_dates": -2.0,  # set by hand
    "record_taught": 1.0,
    "field_spelling": 0.2,
    "field_words": 0.6,
    "field_contained": 0.5,
    "field_replaced": -1.0,
    "field_added": -2.2,
    "field_numbers": -4.5,
    "field_close": 0.6,
    "field_given": 1.2,
}


@dataclass
class Evidence:
    """The chance that two records are one, from the weighted sum of their features.

    `priors` gives starting weights by a column's name, less its extractor's key and any digits;
    columns of one such name share the weight. `start` is the starting log-odds, and `pull` how
    hard the weights are held to the priors. However many the examples are, they count as
    `most_examples` at most. With none, the priors are the model. No weight goes against its
    column's direction.
    """

    priors: dict[str, float] = dataclasses.field(default_factory=PRIORS.copy)
    start: float = -3.4
    pull: float = 10.0
    most_examples: int = 1500

    targets = ("score",)
    threadsafe = True

    def __post_init__(self) -> None:
        if self.pull <= 0 or self.most_examples < 1:
            raise UserError("pull and most_examples must be above 0")
        self._columns: Sequence[Column] = ()

    def describe(self, columns: Sequence[Column]) -> None:
        self._columns = columns

    def fit(self, features: NDArray[Any], target: NDArray[Any], groups: NDArray[Any]) -> "Evidence":
        from scipy.optimize import minimize
        from scipy.special import expit

        columns = self._columns or [Column("")] * features.shape[1]
        names = [re.sub(r"^.*\.|\d", "", column.name) for column in columns]
        shares = Counter(names)
        prior = np.array([*(self.priors.get(n, 0.0) / shares[n] for n in names), self.start])
        self.scale_ = [float(target.min(initial=0)), float(target.max(initial=1))]
        gold = (target - self.scale_[0]) / (self.scale_[1] - self.scale_[0])
        rows = np.column_stack([features, np.ones(len(features))])
        each = min(1, self.most_examples / max(len(rows), 1))
        pull = np.append(np.full(len(names), self.pull), 0.5)

        def loss(weights: NDArray[Any]) -> tuple[float, NDArray[Any]]:
            odds, moved = rows @ weights, weights - prior
            value = each * (np.logaddexp(0, odds) - gold * odds).sum() + pull * moved @ moved / 2
            return value, each * rows.T @ (expit(odds) - gold) + pull * moved

        signs = {1: (0, None), -1: (None, 0), 0: (None, None)}
        bounds = [*(signs[column.direction] for column in columns), signs[0]]
        self.weights_ = minimize(loss, prior, jac=True, bounds=bounds, method="L-BFGS-B").x
        return self

    def _score(self, odds: NDArray[Any]) -> NDArray[np.float64]:
        from scipy.special import expit

        low, high = self.scale_
        return low + (high - low) * expit(odds + self.weights_[-1])

    def predict(self, features: NDArray[Any]) -> NDArray[np.float64]:
        # Unlike BLAS, einsum gives a row the same sum wherever it stands.
        return self._score(np.einsum("ij,j->i", features, self.weights_[:-1]))

    def contributions(self, features: NDArray[Any]) -> NDArray[np.float64]:
        """The move from the score of no evidence, shared out as the log-odds are."""
        parts, base = features * self.weights_[:-1], self._score(np.zeros(len(features)))
        total = parts.sum(axis=1)
        slope = (self._score(total) - base) / np.where(total == 0, 1, total)
        return np.column_stack([parts * slope[:, None], base])

    def get_state(self) -> State:
        return {"weights": self.weights_, "scale": self.scale_}

    def set_state(self, state: State) -> None:
        self.weights_, self.scale_ = np.asarray(state["weights"]), list(state["scale"])
