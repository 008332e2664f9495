"""The searches' compiled loops, and the arrays that they work on."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]

# A posting is one integer: a feature, a row, and the feature's weight in that row. Sorting them
# lists each feature's rows in order.
ROW_BITS, WEIGHT_BITS = 27, 8


class Scope(NamedTuple):
    """Query `q` may find the rows from `first[q]` up to `end[q]` that are `present`."""

    first: NDArray[np.int64]
    end: NDArray[np.int64]
    present: NDArray[np.bool_]


@stsframe.kernel
def _offer(row: int, value: float, rows: Array, values: Array) -> None:
    """Put a row among the best, if it belongs there. Of equal ones, the lower row wins.

    rows   IN/OUT (count,) int64: the best so far, the best first; -1 where there is none
    values IN/OUT (count,) float64: their values
    """
    place = len(rows)
    while place and (
        value > values[place - 1] or (value == values[place - 1] and row < rows[place - 1])
    ):
        place -= 1
        if place + 1 < len(rows):
            rows[place + 1], values[place + 1] = rows[place], values[place]
    if place < len(rows):
        rows[place], values[place] = row, value


@stsframe.kernel
def nearest_sparse(queries: Any, postings: Array, scope: Scope, budget: int, found: Array) -> None:
    """The rows that share most weight with each query's rarest features.

    Features are read from the rarest on until `budget` postings have been, so a search costs the
    same however large the collection is.

    postings IN  (n,) int64, sorted
    found    OUT (queries, count) int64, filled with -1: the rows, the best first
    """
    totals, touched = np.zeros(len(scope.present), np.float32), np.empty(budget + 1, np.int64)
    values = np.empty(found.shape[1])
    for q in range(len(found)):
        own = slice(queries.bounds[q], queries.bounds[q + 1])
        keys = queries.features[own].astype(np.int64) << ROW_BITS
        starts = np.searchsorted(postings, (keys + scope.first[q]) << WEIGHT_BITS)
        sizes, most = np.empty_like(starts), max(scope.end[q] - scope.first[q], 0)
        for k in range(len(keys)):  # a row has a feature once, so its postings end within `most`
            after = postings[starts[k] : starts[k] + most]
            sizes[k] = np.searchsorted(after, (keys[k] + scope.end[q]) << WEIGHT_BITS)
        spent = reached = 0
        for k in np.argsort(sizes, kind="mergesort"):
            if spent and spent + sizes[k] > budget:
                break
            size, weight = min(sizes[k], budget), queries.weights[own][k]
            spent += size
            for posting in postings[starts[k] : starts[k] + size]:
                row = (posting >> WEIGHT_BITS) & (1 << ROW_BITS) - 1
                touched[reached] = row
                reached += totals[row] == 0
                totals[row] += weight * (1 + (posting & (1 << WEIGHT_BITS) - 1))
        values[:] = -np.inf
        for row in touched[:reached]:
            if totals[row] >= values[-1] and scope.present[row]:
                _offer(row, totals[row], found[q], values)
            totals[row] = 0


@stsframe.kernel
def _dot(one: Array, other: Array) -> int:
    """one, other IN (width,) int8. A sum of integers does not depend on its order."""
    total = np.int32(0)
    for k in range(len(one)):
        total = np.int32(total + np.int32(one[k]) * np.int32(other[k]))
    return int(total)


@stsframe.kernel
def _read(
    query: Array,
    rows: Array,
    vectors: tuple[Array, Array],
    present: Array,
    best: Array,
    values: Array,
) -> None:
    """Offer each of `rows` that is present. `best` and `values` are IN/OUT, as in `_offer`."""
    codes, scales = vectors
    for row in rows:
        if present[row]:
            value = _dot(query, codes[row]) * scales[row]
            if value >= values[-1]:
                _offer(row, value, best, values)


@stsframe.kernel
def nearest_dense(
    queries: Array,
    vectors: tuple[Array, Array],
    cells: tuple[Array, Array, Array],
    scope: Scope,
    budget: int,
    found: Array,
) -> None:
    """The rows whose vectors are nearest each query's.

    A scope of more than `budget` rows is searched cell by cell, the nearest first, until that many
    have been looked at.

    queries IN  (queries, width) int8
    vectors IN  (rows, width) int8, and (rows,) float32: the factor that makes each a unit vector
    cells   IN  (cells, width) int8 centres; cell c has the rows `members[bounds[c]:bounds[c + 1]]`
    found   OUT (queries, count) int64, filled with -1: the rows, the best first
    """
    centres, bounds, members = cells
    values, distances = np.full(found.shape, -np.inf), np.empty(len(centres), np.int64)
    taken = np.zeros((len(centres), len(found)), np.int32)  # how many rows of a cell a query reads
    for q in range(len(found)):
        first, end, left = scope.first[q], scope.end[q], budget
        if end - first <= budget:
            rows = np.arange(first, end)
            _read(queries[q], rows, vectors, scope.present, found[q], values[q])
            continue
        for cell in range(len(centres)):
            distances[cell] = -_dot(queries[q], centres[cell]) * len(centres) + cell
        for _ in range(len(centres)):
            cell = int(np.argmin(distances))
            distances[cell] = np.iinfo(np.int64).max
            own = members[bounds[cell] : bounds[cell + 1]]
            taken[cell, q] = min(np.searchsorted(own, end) - np.searchsorted(own, first), left)
            left -= taken[cell, q]
            if not left:
                break
    # Cell by cell, so that a cell's vectors stay in the CPU's cache for all the queries.
    for cell in range(len(centres)):
        own = members[bounds[cell] : bounds[cell + 1]]
        for q in range(len(found)):
            if taken[cell, q]:
                rows = own[np.searchsorted(own, scope.first[q]) :][: taken[cell, q]]
                _read(queries[q], rows, vectors, scope.present, found[q], values[q])
