"""Arithmetic on rows of features whose result for one row never depends on the others."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe


def as_rows(features: NDArray[Any], width: int | None = None) -> NDArray[np.float64]:
    """The features in C order, in which NumPy adds up each row in one fixed order.

    A matrix product would not do: BLAS picks its order of summation by the batch's shape.
    """
    rows = np.ascontiguousarray(features, np.float64)
    if width is not None and rows.shape[1] != width:
        raise stsframe.UserError(f"the learner was fitted on {width} features, not {rows.shape[1]}")
    return rows


def spread(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each column's standard deviation, or infinity for a constant, which so counts for nothing."""
    deviation = values.std(axis=0)
    # Rounding leaves a constant column a deviation of about 1e-16 times its value.
    return np.where(deviation > 1e-10, deviation, np.inf)
