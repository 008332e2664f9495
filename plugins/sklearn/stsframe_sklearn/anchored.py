"""A learner that starts from a known linear model, and leaves it as far as the labels justify."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_sklearn.ensembles import Ensemble, Member
from stsframe_sklearn.linear import Linear
from stsframe_sklearn.rows import as_rows

Array = NDArray[Any]

_ENDS = 2  # imagined pairs at each end of the start's scale, with the lowest and highest target
_FOLDS, _MOST_FOLDED = 3, 1000  # past so many pairs, the start has too small a share to check


class _Start:
    """The known model's score, put on the target's scale or turned into its classes."""

    def __init__(self, weights: Array, bias: float) -> None:
        self._weights, self._bias, self._map = weights, bias, Linear(select=False)

    def _score(self, features: Array) -> Array:
        sums = (as_rows(features, len(self._weights)) * self._weights).sum(axis=1) + self._bias
        return np.asarray(sums.clip(0, 1)[:, None])

    def fit(self, features: Array, target: Array, groups: Array) -> None:
        x = self._score(features)
        if target.dtype.kind == "f":
            x = np.vstack([x, *[[[0.0], [1.0]]] * _ENDS])
            target = np.append(target, [target.min(), target.max()] * _ENDS)
        self._map.fit(x, target, np.zeros(len(x), np.int64))

    def predict(self, features: Array) -> Array:
        return self._map.predict(self._score(features))

    def predict_proba(self, features: Array) -> Array:
        return self._map.predict_proba(self._score(features))

    def contributions(self, features: Array) -> Array:
        parts = self._map.weights_[0, 0] * features * self._weights
        return np.column_stack([parts, self.predict(features) - parts.sum(axis=1)])

    def get_state(self) -> stsframe.State:
        return self._map.get_state()

    def set_state(self, state: stsframe.State) -> None:
        self._map.set_state(state)


@dataclass
class Anchored(Ensemble):
    """A weighted mean of `learner` and a known linear model, which `train` starts from.

    `start` has that model's weight for each column, by name, and `bias` its constant; its score
    runs from 0 to 1. The share of `learner` grows with the pairs, and is a half at `half` of them.
    Up to 1,000 pairs, it is then corrected by how the two do on pairs that were held out.
    """

    start: dict[str, float] = field(default_factory=dict)
    bias: float = 0.0
    half: int = 100
    learner: stsframe.Learner = stsframe.slot({"name": "linear", "ridge": 10.0, "select": False})

    def __post_init__(self) -> None:
        if self.half < 1:
            raise ValueError("half must be 1 or more")
        self.share_, self._weights = 0.5, np.zeros(0)

    @property
    def targets(self) -> Collection[str]:
        return self.learner.targets

    def describe(self, columns: Sequence[stsframe.Column]) -> None:
        super().describe(columns)
        if lacking := sorted(set(self.start) - {column.name for column in columns}):
            raise stsframe.UserError(f"learner.start names '{lacking[0]}', which is no feature")
        self._weights = np.array([self.start.get(column.name, 0.0) for column in columns])

    def _members(self, labels: bool) -> list[Member]:
        own = Member(stsframe.clone(self.learner), self.share_ if self.start else 1.0)
        return [Member(_Start(self._weights, self.bias), 1 - self.share_)] * bool(self.start) + [
            own
        ]

    def fit(self, features: Array, target: Array, groups: Array) -> Any:
        self.share_ = len(target) / (len(target) + self.half)
        if self.start and _FOLDS * 2 <= len(target) <= _MOST_FOLDED:
            self.share_ = self._justified(features, target, groups)
        return super().fit(features, target, groups)

    def _justified(self, features: Array, target: Array, groups: Array) -> float:
        """The mean of the share's posterior, from a normal prior round what the count gives."""
        labels = target.dtype.kind != "f"
        gold = np.eye(target.max() + 1)[target] if labels else target[:, None]
        # Copies of a pair have equal features, and so share a fold.
        fold = np.unique(features, axis=0, return_inverse=True)[1].ravel() % _FOLDS
        found = np.zeros((2, *gold.shape))
        for held in (fold == k for k in np.unique(fold)):
            if len(np.unique(target[~held])) < 2:
                return self.share_
            super().fit(features[~held], target[~held], groups[~held])
            for k, (member, _) in enumerate(self.members_):
                if not labels:
                    found[k, held, 0] = member.predict(features[held])
                else:
                    found[k, held] = self._chances(k, features[held], gold.shape[1])
        step, wanted = (found[1] - found[0]).ravel(), (gold - found[0]).ravel()
        noise = np.mean((wanted - self.share_ * step) ** 2) + 1e-12
        prior = noise / (self.share_ * (1 - self.share_) / 3)
        return float(np.clip((step @ wanted + prior * self.share_) / (step @ step + prior), 0, 1))

    def get_state(self) -> stsframe.State:
        return {**super().get_state(), "share": self.share_}

    def set_state(self, state: stsframe.State) -> None:
        self.share_ = float(state["share"])
        super().set_state(state)
