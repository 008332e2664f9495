"""The pair features as a scikit-learn transformer."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from stsframe.components.capabilities import Fits
from stsframe.components.model_config import restore
from stsframe.config.compose import compose_model
from stsframe.runtime.errors import UserError
from stsframe.scoring.scorer import Scorer, load_scorer
from stsframe.text.columns import paired
from stsframe.training.fitting import fit_extractor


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
        self._fit(X, y)
        return self

    def fit_transform(self, X: Any, y: Any = None, **fit_params: Any) -> NDArray[np.float64]:
        """As `fit`, then `transform`, but features that are learnt from `y` are held out."""
        fitted, scorer = self._fit(X, y), self._scorer()
        pairs, pipeline = scorer.pairs(*_sides(X)), scorer.pipeline
        if not fitted:
            return self.transform(X)
        return np.hstack(
            [
                fitted[key] if key in fitted else pipeline.extract(key, extractor, pairs)
                for key, extractor in pipeline.extractors.items()
            ]
        )

    def _fit(self, X: Any, y: Any) -> dict[str, NDArray[np.float64]]:
        """The training pairs' features from each extractor that was fitted."""
        a, b = _sides(X)
        fitted = {}
        if self.model is None:
            scorer = Scorer(compose_model(self.run, self.overrides))
            labels = np.asarray(y, str) if np.ndim(y) == 1 else None
            pairs, gold = scorer.pairs(a, b), [_unit(y), labels, np.zeros(len(a), np.int64)]
            for key in scorer.pipeline.offering(Fits):
                fitted[key] = fit_extractor(
                    scorer.pipeline, key, pairs, gold, scorer.config["seed"]
                )
        else:
            scorer = load_scorer(self.model)
        self.config_, self.state_ = scorer.config, scorer.pipeline.get_state()
        self.n_features_in_ = 2
        self._built: Scorer | None = scorer
        return fitted

    def transform(self, X: Any) -> NDArray[np.float64]:
        return self._scorer().features(*_sides(X))

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        return np.array([column.name for column in self._scorer().pipeline.columns], object)

    def _scorer(self) -> Scorer:
        check_is_fitted(self)
        if self._built is None:
            self._built = Scorer(restore(self.config_))
            self._built.pipeline.set_state(self.state_)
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
    return paired(table[:, 0], table[:, 1])[:2]


def _unit(y: Any) -> NDArray[np.float64] | None:
    """A numeric target on the scale from 0 to 1 that extractors expect."""
    values = np.asarray(y)
    if values.ndim != 1 or values.dtype.kind not in "biuf":
        return None
    values = values.astype(np.float64)
    return (values - values.min()) / np.ptp(values) if np.ptp(values) > 0 else None
