"""Compiled sums and cosines of rows of vectors."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]


def _numpy_dot(vectors: Array, p: int, q: int) -> np.float32:
    return np.float32(vectors[p].astype(np.float64) @ vectors[q])


@stsframe.kernel(interpret=_numpy_dot, fastmath={"reassoc", "contract"})
def dot(vectors: Array, p: int, q: int) -> np.float32:
    """The dot product of two float32 rows.

    It is summed in float64 and then rounded, so that the order of the sum, which differs from one
    processor to another, does not show.
    """
    total = 0.0
    for d in range(vectors.shape[1]):
        total += np.float64(vectors[p, d]) * np.float64(vectors[q, d])
    return np.float32(total)


def _numpy_add_row(sums: Array, p: int, vectors: Array, q: int) -> None:
    sums[p] += vectors[q]


@stsframe.kernel(interpret=_numpy_add_row)
def add_row(sums: Array, p: int, vectors: Array, q: int) -> None:
    """Add `vectors[q]` to `sums[p]`."""
    for d in range(sums.shape[1]):
        sums[p, d] += vectors[q, d]


@stsframe.kernel(interpret=True)
def add_texts(words: Array, counted: Array, bounds: Array, vectors: Array, sums: Array) -> None:
    """Sum the vectors of each text's tokens.

    IN   words, counted  by token: its row of `vectors`, and whether it counts
    IN   bounds          (texts + 1,): each text's tokens
    OUT  sums            float32 (texts, dimensions), which comes holding zeros
    """
    for text in range(len(bounds) - 1):
        for token in range(bounds[text], bounds[text + 1]):
            if counted[token]:
                add_row(sums, text, vectors, words[token])


@stsframe.kernel(interpret=True)
def row_cosines(vectors: Array, left: Array, right: Array) -> Array:
    """The cosine of rows `left[k]` and `right[k]`, from -1 to 1, or 0 if either is all zeros.

    IN   vectors      float32 (rows, dimensions)
    IN   left, right  int32 (pairs,)
    OUT  float64 (pairs,)
    """
    cosines = np.zeros(len(left))
    for k in range(len(left)):
        p, q = left[k], right[k]
        squares = np.float64(dot(vectors, p, p)) * np.float64(dot(vectors, q, q))
        if squares > 0:
            cosines[k] = min(max(np.float64(dot(vectors, p, q)) / np.sqrt(squares), -1.0), 1.0)
    return cosines
