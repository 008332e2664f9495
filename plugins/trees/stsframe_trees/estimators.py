"""The trees as scikit-learn estimators. NaN is a missing value, which goes down both branches."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, is_classifier
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from stsframe_trees.learners import J48graft, REPTree

_CHECKS = {"dtype": np.float64, "ensure_all_finite": "allow-nan"}


class _Estimator(BaseEstimator):
    def _learner(self) -> REPTree | J48graft:
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, **_CHECKS)
        if is_classifier(self):
            check_classification_targets(y)
            self.classes_, y = np.unique(y, return_inverse=True)
        else:
            y = y.astype(np.float64)
        self.learner_ = self._learner().fit(X, y)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        X = self._checked(X)
        answers = self.learner_.predict(X)
        return self.classes_[answers] if is_classifier(self) else answers

    def _checked(self, X: Any) -> NDArray[np.float64]:
        check_is_fitted(self)
        return validate_data(self, X, reset=False, **_CHECKS)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class _Classifier(ClassifierMixin, _Estimator):
    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        X = self._checked(X)
        return self.learner_.predict_proba(X)


class _REPTree(_Estimator):
    def __init__(
        self,
        *,
        folds: int = 3,
        min_leaf: int = 2,
        min_variance: float = 0.001,
        depth: int = 0,
        prune: bool = True,
        random_state: Any = 1,
    ) -> None:
        self.folds = folds
        self.min_leaf = min_leaf
        self.min_variance = min_variance
        self.depth = depth
        self.prune = prune
        self.random_state = random_state

    def _learner(self) -> REPTree:
        settings = self.get_params()
        seed = settings.pop("random_state")
        if not isinstance(seed, int):
            seed = check_random_state(seed).randint(2**31 - 1)
        return REPTree(**settings, seed=seed)


class REPTreeRegressor(RegressorMixin, _REPTree):
    """REPTree for numbers. The settings are the learner's, with `random_state` for `seed`."""


class REPTreeClassifier(_Classifier, _REPTree):
    """REPTree for classes. The settings are the learner's, with `random_state` for `seed`."""


class J48graftClassifier(_Classifier):
    """C4.5 with grafting. The settings are those of the learner `j48graft`."""

    def __init__(
        self,
        *,
        confidence: float = 0.25,
        min_leaf: int = 2,
        raising: bool = True,
        graft: bool = True,
    ) -> None:
        self.confidence = confidence
        self.min_leaf = min_leaf
        self.raising = raising
        self.graft = graft

    def _learner(self) -> J48graft:
        return J48graft(**self.get_params())
