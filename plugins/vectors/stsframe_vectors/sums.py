"""Compiled sums and cosines of rows of vectors."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]


@stsframe.kernel(fastmath=True)
def add_texts(vectors: Array, words: Array, counted: Array, bounds: Array, sums: Array) -> None:
    """Add to `sums[t]` the vector of each counted token of text `t`."""
    for text in range(len(bounds) - 1):
        total = sums[text]
        for token in range(bounds[text], bounds[text + 1]):
            if counted[token]:
                vector = vectors[words[token]]
                for d in range(len(total)):
                    total[d] += vector[d]


@stsframe.kernel(fastmath=True)
def row_cosines(vectors: Array, left: Array, right: Array) -> Array:
    """The cosine of rows `left[k]` and `right[k]`, or 0 if either is all zeros."""
    cosines = np.zeros(len(left))
    for k in range(len(left)):
        u, v = vectors[left[k]], vectors[right[k]]
        uv = uu = vv = np.float32(0)
        for d in range(len(u)):
            uv += u[d] * v[d]
            uu += u[d] * u[d]
            vv += v[d] * v[d]
        if uu > 0 and vv > 0:
            cosines[k] = uv / np.sqrt(np.float64(uu) * np.float64(vv))
    return cosines
