"""The `lightgbm` learner. Only `fit` imports LightGBM, which is slow to load."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Floats = NDArray[np.float64]


@dataclass
class LightGBM:
    """Gradient-boosted trees, for scores and labels.

    - `trees`, `learning_rate`: the rounds of boosting, and the share of each tree that counts.
    - `leaves`, `depth`: the most that a tree may have; a `depth` of 0 sets no limit.
    - `min_leaf`: the fewest rows in a leaf, though never more than a tenth of the training rows.
    - `ridge`: the penalty on squared leaf values.
    - `row_fraction`, `column_fraction`: the share of rows and columns that each tree draws.
    - `monotone`: a score may move only in each column's direction.
    - `centre`: centre the errors in scores within each training set, so that the trees learn
      what orders the pairs of a set, and not how the sets differ.
    """

    trees: int = 300
    learning_rate: float = 0.04
    leaves: int = 16
    depth: int = 6
    min_leaf: int = 20
    ridge: float = 1.0
    row_fraction: float = 0.8
    column_fraction: float = 0.5
    monotone: bool = False
    centre: bool = False
    seed: int = 1

    targets = ("score", "label")
    threadsafe = True

    def __post_init__(self) -> None:
        if self.trees < 1 or self.min_leaf < 1 or not 2 <= self.leaves <= 4096:
            raise ValueError("trees and min_leaf must be 1 or more, and leaves from 2 to 4,096")
        if not (self.depth >= 0 and self.ridge >= 0):
            raise ValueError("depth and ridge must be 0 or more")
        shares = self.learning_rate, self.row_fraction, self.column_fraction
        if not all(0 < share <= 1 for share in shares):
            raise ValueError("learning_rate and the two fractions must be above 0 and at most 1")
        self._directions: list[int] = []

    def describe(self, columns: Sequence[stsframe.Column]) -> None:
        self._directions = [column.direction for column in columns]

    def fit(self, features: NDArray[Any], target: NDArray[Any], groups: NDArray[Any]) -> "LightGBM":
        from stsframe_lightgbm.forest import Forest

        x = np.ascontiguousarray(features, np.float64)
        self.labels_ = target.dtype.kind != "f"
        if self.labels_:
            counts = np.bincount(target)
            # The floor gives a class with no rows finite odds.
            self.base_ = np.log(np.maximum(counts, 1e-9) / len(target))
            task: dict[str, Any] = {"objective": "multiclass", "num_class": len(counts)}
        else:
            self.base_ = np.array([target.mean()], np.float64)
            task = {"objective": _centred_error(target, groups) if self.centre else "l2"}
            if self.monotone and any(self._directions):
                task["monotone_constraints"] = self._directions
                task["monotone_constraints_method"] = "intermediate"
        trees = self._boost(x, target, task) if np.ptp(target) else []
        self.forest_ = Forest.from_dump(trees, x.shape[1])
        if not self.labels_:
            self.base_ += np.mean(target - self.predict(x))  # centred errors leave the level open
        return self

    def _boost(self, x: Floats, target: NDArray[Any], task: dict[str, Any]) -> list[Any]:
        try:
            import lightgbm
        except OSError as error:  # its wheels leave the OpenMP library to the system
            raise stsframe.UserError(
                "LightGBM cannot load, most likely for lack of OpenMP: run `brew install libomp` "
                f"on macOS, or `apt install libgomp1` on Debian ({str(error).splitlines()[0]})"
            ) from error

        min_leaf = min(self.min_leaf, max(1, len(x) // 10))
        settings = {
            "learning_rate": self.learning_rate,
            "num_leaves": self.leaves,
            "max_depth": self.depth,
            "min_data_in_leaf": min_leaf,
            "min_data_in_bin": min(3, min_leaf),  # LightGBM's 3, unless leaves are smaller
            "lambda_l2": self.ridge,
            "bagging_fraction": max(self.row_fraction, min(1, 10 / len(x))),  # 10 rows or more
            "bagging_freq": 1,
            "feature_fraction": self.column_fraction,
            "seed": self.seed % 2**31,  # it must fit a C int
            "use_missing": False,
            "feature_pre_filter": False,
            "metric": "None",
            # One thread and one layout, so that a seed gives the same trees on any machine.
            "num_threads": 1,
            "force_col_wise": True,
            "deterministic": True,
            "verbosity": -1,
        }
        start = np.tile(self.base_, (len(x), 1)).squeeze()
        data = lightgbm.Dataset(x, target, init_score=start, params=settings).construct()
        if not any(data.feature_num_bin(column) for column in range(x.shape[1])):
            return []  # LightGBM fails when it has nothing to split on
        with stsframe.progress(None, "boosting", self.trees) as bar:
            booster = lightgbm.train(
                settings | task, data, self.trees, callbacks=[lambda _: bar.update()]
            )
        return [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]

    def predict(self, features: NDArray[Any]) -> NDArray[Any]:
        outputs = self.forest_.outputs(features, self.base_)
        return outputs.argmax(axis=1) if self.labels_ else outputs[:, 0]

    def predict_proba(self, features: NDArray[Any]) -> Floats:
        if not self.labels_:
            raise ValueError("a learner that was fitted on scores has no class probabilities")
        outputs = self.forest_.outputs(features, self.base_)
        odds = np.exp(outputs - outputs.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def contributions(self, features: NDArray[Any]) -> Floats | None:
        """Each split on a row's paths credits its column with the change in expected score."""
        if self.labels_:
            return None
        parts = self.forest_.contributions(features)
        parts[:, -1] += self.base_[0]
        return parts

    def get_state(self) -> stsframe.State:
        return {"labels": self.labels_, "base": self.base_, "forest": self.forest_.state()}

    def set_state(self, state: stsframe.State) -> None:
        from stsframe_lightgbm.forest import Forest

        self.labels_, self.base_ = bool(state["labels"]), np.array(state["base"], np.float64)
        if self.base_.ndim != 1 or not self.base_.size:
            raise stsframe.UserError("the boosted trees are damaged: they have no base value")
        self.forest_ = Forest(**state["forest"])


def _centred_error(gold: Floats, groups: NDArray[Any]) -> Callable[..., tuple[Floats, Floats]]:
    """Gradient and curvature of the squared error once each group has an offset of its own.

    For a linear model this loss is the same as centring features and gold within each group.
    """
    _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)

    def objective(predicted: Floats, _: object) -> tuple[Floats, Floats]:
        errors = predicted - gold
        return errors - (np.bincount(group, errors) / sizes)[group], np.ones(len(gold))

    return objective
