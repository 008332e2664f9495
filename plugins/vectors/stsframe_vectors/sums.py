"""Sums and cosines of rows of vectors."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]


def sum_rows(vectors: Array, rows: Array, groups: Array, count: int) -> NDArray[np.float32]:
    """For each of `count` groups, the sum of the `vectors[rows[k]]` whose `groups[k]` it is."""
    sums = np.zeros((count, vectors.shape[1]), np.float32)
    _add_rows(rows.astype(np.int32, copy=False), groups.astype(np.int32), vectors, sums)
    return sums


def dots(vectors: Array, left: Array, right: Array) -> NDArray[np.float32]:
    """The dot product of the float32 rows `left[k]` and `right[k]`.

    It is summed in float64 and then rounded, so that the order of the sum, which differs from one
    processor to another, does not show.
    """
    found = np.empty(len(left), np.float32)
    _dots(left.astype(np.int32), right.astype(np.int32), vectors, found)
    return found


def row_cosines(vectors: Array, left: Array, right: Array) -> NDArray[np.float64]:
    """The cosine of rows `left[k]` and `right[k]`, from -1 to 1, or 0 if either is all zeros."""
    rows = np.arange(len(vectors))
    squares = dots(vectors, rows, rows).astype(np.float64)
    lengths = np.sqrt(squares[left] * squares[right])
    return np.asarray((dots(vectors, left, right) / np.where(lengths, lengths, 1)).clip(-1, 1))


def _numpy_add_rows(rows: Array, groups: Array, vectors: Array, sums: Array) -> None:
    for row, group in zip(rows.tolist(), groups.tolist(), strict=True):
        sums[group] += vectors[row]


@stsframe.kernel(interpret=_numpy_add_rows)
def _add_rows(rows: Array, groups: Array, vectors: Array, sums: Array) -> None:
    """IN OUT  sums"""
    for k in range(len(rows)):
        row, group = rows[k], groups[k]
        for d in range(sums.shape[1]):
            sums[group, d] += vectors[row, d]


def _numpy_dots(left: Array, right: Array, vectors: Array, found: Array) -> None:
    for at in range(0, len(left), 1024):
        part = slice(at, at + 1024)
        found[part] = np.einsum("kd,kd->k", vectors[left[part]], vectors[right[part]], dtype="f8")


@stsframe.kernel(interpret=_numpy_dots, fastmath={"reassoc", "contract"})
def _dots(left: Array, right: Array, vectors: Array, found: Array) -> None:
    """OUT  found"""
    for k in range(len(left)):
        p, q, total = left[k], right[k], 0.0
        for d in range(vectors.shape[1]):
            total += np.float64(vectors[p, d]) * np.float64(vectors[q, d])
        found[k] = total
