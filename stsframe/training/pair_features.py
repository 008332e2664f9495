"""The pair features as a scikit-learn transformer."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from stsframe.model import Model, load
from stsframe.runtime.errors import UserError
from stsframe.scoring.pipeline import Pipeline
from stsframe.text import columns as batches


class PairFeatures(TransformerMixin, BaseEstimator):
    """Turns two columns of text into a run's features. A missing text counts as an empty one.

    `fit` learns word weights and the like from the pairs, and tunes on `y` if it is numeric.
    With `model`, a name or a folder, the features are that model's and `fit` learns nothing.
    """

    def __init__(
        self,
        run: str = "fast",
        overrides: Sequence[str] = (),
        model: str | os.PathLike[str] | None = None,
    ) -> None:
        self.run = run
        self.overrides = overrides
        self.model = model

    def fit(self, X: Any, y: Any = None) -> "PairFeatures":
        a, b = _sides(X)
        if self.model is None:
            source = Model.from_run(self.run, self.overrides)
            source._pipeline.fit(source._pairs(a, b), _unit(y))
        else:
            source = load(self.model)
        self.config_, self.state_ = source.config, source._pipeline.get_state()
        self.n_features_in_ = 2
        self._built: Model | None = source
        return self

    def transform(self, X: Any) -> NDArray[np.float64]:
        return self._source()._features(*_sides(X))

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        return np.array([column.name for column in self._source().columns], object)

    def _source(self) -> Model:
        check_is_fitted(self)
        if self._built is None:
            self._built = Model(Pipeline(self.config_))
            self._built._pipeline.set_state(self.state_)
        return self._built

    def __getstate__(self) -> dict[str, Any]:
        """Only plain data is copied, since components hold locks and loaded resources."""
        return {**super().__getstate__(), "_built": None}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.allow_nan = True
        tags.transformer_tags.preserves_dtype = []
        return tags


def _sides(X: Any) -> tuple[list[str], list[str]]:
    table = np.asarray(X, object)
    if table.ndim != 2 or table.shape[1] != 2:
        raise UserError(f"PairFeatures takes two columns of text, not the shape {table.shape}")
    return batches.paired(table[:, 0], table[:, 1])[:2]


def _unit(y: Any) -> NDArray[np.float64] | None:
    """A numeric target on the scale from 0 to 1 that extractors expect."""
    values = np.asarray(y)
    if values.ndim != 1 or values.dtype.kind not in "biuf":
        return None
    values = values.astype(np.float64)
    return (values - values.min()) / np.ptp(values) if np.ptp(values) > 0 else None
