"""Support vector regression with a Gaussian kernel."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_sklearn.rows import as_rows, spread

_KERNEL_CELLS = 1 << 20  # of rows by support vectors, worked out at once: 8 MB


@dataclass
class SVR:
    """Support vector regression with a Gaussian kernel, for scores.

    `c`, `epsilon` and `gamma` are scikit-learn's, and the defaults are ISCAS_NLP's: `auto` is one
    over the number of features, and `scale` divides that by their variance. `standardise` first
    gives each feature unit variance, which features on unlike scales need.
    """

    c: float = 1.0
    epsilon: float = 0.1
    gamma: float | Literal["auto", "scale"] = "auto"
    standardise: bool = False

    targets = ("score",)
    threadsafe = True

    def __post_init__(self) -> None:
        if not (self.c > 0 and self.epsilon >= 0):
            raise ValueError("c must be above 0, and epsilon 0 or more")
        if not (isinstance(self.gamma, str) or self.gamma > 0):
            raise ValueError("gamma must be above 0, 'auto' or 'scale'")

    def fit(self, features: NDArray[Any], target: NDArray[Any], groups: NDArray[Any]) -> "SVR":
        from sklearn import svm

        x = as_rows(features)
        # Gamma is folded into the columns' scales, leaving exp(-squared distance) as the kernel.
        self.scale_ = 1 / spread(x) if self.standardise else np.ones(x.shape[1])
        if isinstance(self.gamma, str):
            variance = (x * self.scale_).var() if self.gamma == "scale" else 1
            self.scale_ /= np.sqrt(x.shape[1] * (variance or 1))
        else:
            self.scale_ *= np.sqrt(self.gamma)
        fitted = svm.SVR(C=self.c, epsilon=self.epsilon, gamma=1.0).fit(x * self.scale_, target)
        self.support_, self.weights_ = fitted.support_vectors_, fitted.dual_coef_[0]
        self.intercept_ = float(fitted.intercept_[0])
        return self

    def predict(self, features: NDArray[Any]) -> NDArray[np.float64]:
        from scipy.spatial.distance import cdist

        x = as_rows(features, len(self.scale_)) * self.scale_
        scores = np.full(len(x), self.intercept_)
        step = 1 + _KERNEL_CELLS // (1 + len(self.weights_))
        for start in range(0, len(x), step):
            kernel = np.exp(-cdist(x[start : start + step], self.support_, "sqeuclidean"))
            scores[start : start + step] += (kernel * self.weights_).sum(axis=1)
        return scores

    def get_state(self) -> stsframe.State:
        return {
            "scale": self.scale_,
            "support": self.support_,
            "weights": self.weights_,
            "intercept": self.intercept_,
        }

    def set_state(self, state: stsframe.State) -> None:
        self.scale_, self.support_ = np.asarray(state["scale"]), np.asarray(state["support"])
        self.weights_, self.intercept_ = np.asarray(state["weights"]), float(state["intercept"])
        if self.support_.shape != (len(self.weights_), len(self.scale_)):
            raise stsframe.UserError("the SVR's arrays do not fit together")
