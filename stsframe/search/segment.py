"""A fixed list of texts, searched by spelling and by meaning for a query's likely matches."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stsframe.runtime.progress import progress
from stsframe.runtime.threads import spans
from stsframe.search import kernels
from stsframe.search.kernels import ROW_BITS, WEIGHT_BITS, Array, Scope, Sparse
from stsframe.search.spelling import Rarity

Ints = NDArray[np.int64]

# What a search may read for each candidate that it is asked for. It is exact within these.
POSTINGS_A_CANDIDATE = 2_000
VECTORS_A_CANDIDATE = 600

_SAMPLE_A_CELL, _ROUNDS = 30, 4  # of k-means; rough cells do, since a search reads many
_ROWS_AT_ONCE = 4096


class Vectors(NamedTuple):
    """Unit vectors in a quarter of the memory: row `i` is `codes[i] * scales[i]`.

    They have no columns where the model gives no vectors.
    """

    codes: NDArray[np.int8]
    scales: NDArray[np.float32]

    @classmethod
    def of(cls, vectors: Array) -> "Vectors":
        largest = np.abs(vectors).max(axis=1, initial=1e-9, keepdims=True)
        codes = np.rint(vectors * (127 / largest))
        lengths = np.sqrt((codes * codes).sum(axis=1))
        return cls(codes.astype(np.int8), (1 / np.maximum(lengths, 1)).astype(np.float32))

    @classmethod
    def joined(cls, parts: Sequence["Vectors"]) -> "Vectors":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, rows: Array | slice) -> "Vectors":
        return Vectors(self.codes[rows], self.scales[rows])

    def cosines(self, other: "Vectors") -> NDArray[np.float64]:
        """Of each row with the same row of `other`."""
        products = np.einsum("ij,ij->i", self.codes, other.codes, dtype=np.int32)
        return np.asarray(products * (self.scales.astype(np.float64) * other.scales))


class Segment:
    """Rows count from 0 in `texts`. Those that are not `present` are never found."""

    def __init__(self, texts: list[str], vectors: Vectors, rarity: Rarity) -> None:
        self.texts, self.vectors, self.rarity = texts, vectors, rarity
        self.present = np.ones(len(texts), bool)

    @functools.cached_property
    def postings(self) -> Ints:
        parts = [np.empty(0, np.int64)]
        for span in progress(spans(self.texts, self.texts, 1), "indexing", unit="batch"):
            bounds, features, weights = self.rarity.vectors(self.texts[span])
            rows = np.repeat(np.arange(span.start, span.stop), np.diff(bounds))
            levels = (weights * ((1 << WEIGHT_BITS) - 1)).astype(np.int64)
            parts.append((features.astype(np.int64) << ROW_BITS | rows) << WEIGHT_BITS | levels)
        postings = np.concatenate(parts)
        postings.sort()
        return postings

    @functools.cached_property
    def cells(self) -> tuple[Array, Array, Array]:
        """The rows in clusters of near vectors, as `nearest_dense` takes them."""
        codes = self.vectors.codes
        count = 2 * math.isqrt(len(codes)) if len(codes) > VECTORS_A_CANDIDATE else 1
        order = np.random.default_rng(0).permutation(len(codes))
        sample = self.vectors.take(order[: count * _SAMPLE_A_CELL])
        centres = _centres(sample.take(slice(count)), np.arange(count), count)
        for _ in range(_ROUNDS):
            centres = _centres(sample, _nearest_centre(sample.codes, centres), count)
        cell = _nearest_centre(codes, centres)
        members = np.argsort(cell, kind="stable")
        return centres, cell[members].searchsorted(np.arange(count + 1)), members

    def check(self) -> None:
        """Refuse arrays from a file that would send a compiled loop outside them."""
        (codes, scales), (centres, bounds, members) = self.vectors, self.cells
        size, starts = len(self.texts), range(0, len(self.postings), 1 << 16)
        rows = (
            self.postings[i : i + (1 << 16)] >> WEIGHT_BITS & (1 << ROW_BITS) - 1 for i in starts
        )
        if not (
            len(codes) == size
            and scales.shape == self.present.shape == members.shape == (size,)
            and centres.shape == (len(bounds) - 1, codes.shape[1])
            and ((members >= 0) & (members < size)).all()
            and all(part.max() < size for part in rows)
        ):
            raise ValueError("its arrays do not fit each other")

    def nearest(
        self, spelling: Sparse, vectors: Vectors, count: int, scope: Scope | None = None
    ) -> tuple[Ints, Ints]:
        """Distinct pairs of a query and a row, in order: up to `count` a query from each search."""
        queries = len(vectors.codes)
        if scope is None:
            scope = Scope(
                np.zeros(queries, np.int64), np.full(queries, len(self.texts)), self.present
            )
        if (scope.end - scope.first).max(initial=0) <= 2 * count:  # and nothing need be compiled
            found = scope.first[:, None] + np.arange(2 * count)
            found[found >= scope.end[:, None]] = -1
            found[~np.append(scope.present, False)[found]] = -1
        else:
            has_vectors = vectors.codes.shape[1] > 0
            found = np.full((queries, count if has_vectors else 2 * count), -1)
            budget = count * POSTINGS_A_CANDIDATE
            kernels.nearest_sparse(spelling, self.postings, scope, budget, found)
            if has_vectors:
                near, budget = np.full_like(found, -1), count * VECTORS_A_CANDIDATE
                stored = self.vectors.codes, self.vectors.scales
                kernels.nearest_dense(vectors.codes, stored, self.cells, scope, budget, near)
                found = np.sort(np.hstack([found, near]))
                found[:, 1:][found[:, 1:] == found[:, :-1]] = -1
        return np.nonzero(found >= 0)[0], found[found >= 0]


def _nearest_centre(codes: Array, centres: Array) -> Ints:
    """float32 holds these sums of whole numbers exactly, so every machine gets the same cells."""
    columns, parts = centres.astype(np.float32).T, [np.empty(0, np.int64)]
    for start in range(0, len(codes), _ROWS_AT_ONCE):
        parts.append((codes[start : start + _ROWS_AT_ONCE].astype(np.float32) @ columns).argmax(1))
    return np.concatenate(parts)


def _centres(vectors: Vectors, cell: Ints, count: int) -> NDArray[np.int8]:
    """Each cell's mean direction, all at one length so that their products compare."""
    from scipy import sparse

    shape = count, len(vectors.codes)
    sums = (
        sparse.csr_array((vectors.scales, (cell[: shape[1]], np.arange(shape[1]))), shape)
        @ vectors.codes
    )
    sums /= np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9)
    return np.asarray(np.rint(sums * (127 / np.abs(sums).max(initial=1e-9))), np.int8)


def spelling_overlaps(one: Sparse, left: Ints, other: Sparse, right: Ints) -> NDArray[np.float64]:
    """For each pair of rows: the cosine, and the share of each side that the other has too."""
    found = np.zeros((len(left), 3))
    kernels.overlaps(left, right, one, other, found)
    return found


def ranked(query: Ints, merit: Array, most: int) -> tuple[Ints, Ints]:
    """The places of each query's `most` best pairs, query by query, and their ranks from 0."""
    order = np.lexsort((-merit, query))
    rank = np.arange(len(order)) - query[order].searchsorted(query[order])
    return order[rank < most], rank[rank < most]
