"""Ridge regression on standardised columns, with sign constraints and column selection."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# A standardised coefficient this large means that other columns are cancelling it. It is Weka's.
COLLINEAR = 1.5


class LeastSquares:
    """One problem, solved for any subset of its columns from their Gram matrix.

    `x` and `y` have zero means and unit variances. `signs` holds 1, -1 or 0 (free) a column.
    """

    def __init__(self, x: Floats, y: Floats, ridge: float, signs: NDArray[np.int64]) -> None:
        self.x, self.y, self.signs = x, y, signs
        # Without a floor, repeated columns would make the matrix singular.
        self.gram = x.T @ x + max(ridge, 1e-12 * len(y)) * np.eye(x.shape[1])
        self.moments = x.T @ y

    def solve(self, kept: NDArray[np.bool_]) -> Floats:
        """The coefficients, zero outside `kept`."""
        weights = np.zeros(len(kept))
        gram, moments, signs = self.gram[np.ix_(kept, kept)], self.moments[kept], self.signs[kept]
        if signs.any():
            from scipy.optimize import lsq_linear

            root = np.linalg.cholesky(gram)
            bounds = np.where(signs > 0, 0, -np.inf), np.where(signs < 0, 0, np.inf)
            found = lsq_linear(root.T, np.linalg.solve(root, moments), bounds, method="bvls")
            weights[kept] = np.clip(found.x, *bounds)
        else:
            weights[kept] = np.linalg.solve(gram, moments)
        return weights

    def without_collinear(self, weights: Floats) -> Floats:
        """Drop the column with the largest coefficient until none is implausibly large."""
        while np.abs(weights).max() > COLLINEAR:
            weights = self._without(weights, int(np.abs(weights).argmax()))
        return weights

    def m5(self, weights: Floats) -> Floats:
        """Drop the column with the smallest coefficient while Akaike's criterion improves."""
        freedom = len(self.y) - np.count_nonzero(weights) - 1
        full_error = self._error(weights)
        if freedom <= 0 or full_error == 0:
            return weights  # an exact fit gives no estimate of the noise

        def akaike(candidate: Floats) -> float:
            return float(
                self._error(candidate) / full_error * freedom + 2 * np.count_nonzero(candidate)
            )

        while weights.any():
            weakest = int(np.where(weights != 0, np.abs(weights), np.inf).argmin())
            smaller = self._without(weights, weakest)
            if akaike(smaller) >= akaike(weights):
                break
            weights = smaller
        return weights

    def _without(self, weights: Floats, column: int) -> Floats:
        return self.solve((weights != 0) & (np.arange(len(weights)) != column))

    def _error(self, weights: Floats) -> float:
        return float(np.square(self.y - self.x @ weights).sum())
