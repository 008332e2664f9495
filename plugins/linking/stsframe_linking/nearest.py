"""The retriever that searches by spelling and by meaning."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe import Records
from stsframe_linking import kernels
from stsframe_linking.kernels import ROW_BITS, WEIGHT_BITS, Array, Scope

Ints = NDArray[np.int64]

_SAMPLE_A_CELL, _ROUNDS = 30, 4  # of k-means; rough cells do, since a search reads many
_FEW = 8  # of each search's candidates; the very nearest are found early, so fewer need far less
_ONE_CELL = 600
_ROWS_AT_ONCE = 4096
_PRODUCTS_AT_ONCE = 1_000_000


@dataclass
class Nearest:
    """The records that share most rare words and trigrams with a query, and the nearest vectors.

    Up to `exact` records are all read, with no compiled code. Among more, a search reads
    at most `postings` entries and `vectors` vectors a candidate, however many records there are.
    """

    exact: int = 4000
    postings: int = 2000
    vectors: int = 600

    def candidates(self, queries: Records, records: Records, count: int) -> tuple[Ints, Ints]:
        whole = len(records) <= self.exact
        size = _PRODUCTS_AT_ONCE // len(records) + 1 if whole else _ROWS_AT_ONCE
        starts: Any = range(0, len(queries), size)
        parts = []
        for start in stsframe.progress(starts, "searching", unit="batch") if starts[1:] else starts:
            rows = slice(start, start + size)
            first, end = (records.blocks.searchsorted(queries.blocks[rows], s) for s in _SIDES)
            given = records.spelling(queries.texts[rows]), queries.vectors.codes[rows]
            search = _read_all if whole else self._search
            found = search(records, *given, Scope(first, end, records.present), count)
            parts.append([np.nonzero(found >= 0)[0] + start, found[found >= 0]])
        query, row = np.hstack(parts)
        return query, row

    def _search(
        self, records: Records, spelling: Any, codes: Array, scope: Scope, count: int
    ) -> Ints:
        half = -(-count // 2)
        found = np.full((len(codes), half if codes.shape[1] else count), -1)
        effort = half * min(half / _FEW, 1)
        postings, vectors = (math.ceil(effort * n) for n in (self.postings, self.vectors))
        kernels.nearest_sparse(spelling, _postings(records), scope, postings, found)
        if not codes.shape[1]:
            return found
        near, stored = np.full_like(found, -1), (records.vectors.codes, records.vectors.scales)
        kernels.nearest_dense(codes, stored, _cells(records), scope, vectors, near)
        return np.hstack([found, near])

    def get_index(self, records: Records) -> list[Any]:
        return [_postings(records), _cells(records)]

    def set_index(self, records: Records, index: list[Any]) -> None:
        """Refuses arrays from a file that would send a compiled loop outside them."""
        postings, (centres, bounds, members) = index
        parts = np.array_split(postings, len(postings) // 65_536 + 1)
        rows = (part >> WEIGHT_BITS & (1 << ROW_BITS) - 1 for part in parts)
        if not (
            members.shape == (len(records),)
            and centres.shape == (len(bounds) - 1, records.vectors.codes.shape[1])
            and ((members >= 0) & (members < len(records))).all()
            and all(part.max(initial=-1) < len(records) for part in rows)
        ):
            raise ValueError("its arrays do not fit each other")
        records.memo("postings", lambda: postings)
        records.memo("cells", lambda: (centres, bounds, members))


_SIDES: Any = "left", "right"


def _read_all(records: Records, spelling: Any, codes: Array, scope: Scope, count: int) -> Ints:
    """What the kernels would find with no limit to their reading."""
    rows = np.arange(len(records))
    allowed = (rows >= scope.first[:, None]) & (rows < scope.end[:, None]) & scope.present
    if len(records) <= count:
        return np.where(allowed, rows, -1)
    measures = [_shared_weights(records, spelling)]
    if codes.shape[1]:
        columns = records.memo("columns", lambda: records.vectors.codes.astype(np.float32).T)
        measures.append(1000 + codes.astype(np.float32) @ columns * records.vectors.scales / 10.0)
    found, most = [], -(-count // len(measures))
    for measure in measures:
        # Of equal rows the lower wins, and a row that shares no spelling is not found by it.
        merit = np.where(allowed & (measure > 0), measure - rows * 1e-12, -np.inf)
        best = np.argpartition(-merit, most - 1, axis=1)[:, :most]
        found.append(np.where(np.take_along_axis(merit, best, 1) > -np.inf, best, -1))
    return np.hstack(found)


def _shared_weights(records: Records, spelling: Any) -> Array:
    """The cosine of each query's spelling with each record's, from the postings."""
    from scipy.sparse import csr_array

    def by_feature() -> tuple[Array, Any]:
        postings = _postings(records)
        features, starts = np.unique(postings >> ROW_BITS + WEIGHT_BITS, return_index=True)
        weights = (1 + (postings & (1 << WEIGHT_BITS) - 1)) / (1 << WEIGHT_BITS)
        rows, bounds = (
            postings >> WEIGHT_BITS & (1 << ROW_BITS) - 1,
            [*starts, *[len(postings)] * 2],
        )
        shape = len(features) + 1, len(records)  # the last row stands for every other feature
        return np.append(features, 1 << 62), csr_array((weights, rows, bounds), shape)

    features, matrix = records.memo("by feature", by_feature)
    places = features.searchsorted(spelling.features)
    weights = spelling.weights * (features[places] == spelling.features)
    queries = csr_array(
        (weights, places, spelling.bounds), (len(spelling.bounds) - 1, len(features))
    )
    return np.asarray((queries @ matrix).toarray())


def _postings(records: Records) -> Ints:
    def postings() -> Ints:
        parts = [np.empty(0, np.int64)]
        for start in range(0, len(records), _ROWS_AT_ONCE):
            bounds, features, weights = records.spelling(
                records.texts[start : start + _ROWS_AT_ONCE]
            )
            rows = np.repeat(np.arange(len(bounds) - 1) + start, np.diff(bounds))
            levels = (weights * ((1 << WEIGHT_BITS) - 1)).astype(np.int64)
            parts.append((features.astype(np.int64) << ROW_BITS | rows) << WEIGHT_BITS | levels)
        whole = np.concatenate(parts)
        whole.sort()
        return whole

    return records.memo("postings", postings)


def _cells(records: Records) -> tuple[Array, Array, Array]:
    """The rows in clusters of near vectors, as `nearest_dense` takes them."""

    def cells() -> tuple[Array, Array, Array]:
        codes = records.vectors.codes
        count = 2 * math.isqrt(len(codes)) if len(codes) > _ONE_CELL else 1
        order = np.random.default_rng(0).permutation(len(codes))
        sample = records.vectors.take(order[: count * _SAMPLE_A_CELL])
        centres = _centres(sample.take(slice(count)), np.arange(count), count)
        for _ in range(_ROUNDS):
            centres = _centres(sample, _nearest_centre(sample.codes, centres), count)
        cell = _nearest_centre(codes, centres)
        members = np.argsort(cell, kind="stable")
        return centres, cell[members].searchsorted(np.arange(count + 1)), members

    return records.memo("cells", cells)


def _nearest_centre(codes: Array, centres: Array) -> Ints:
    """float32 holds these sums of whole numbers exactly, so every machine gets the same cells."""
    columns, parts = centres.astype(np.float32).T, [np.empty(0, np.int64)]
    for start in range(0, len(codes), _ROWS_AT_ONCE):
        parts.append((codes[start : start + _ROWS_AT_ONCE].astype(np.float32) @ columns).argmax(1))
    return np.concatenate(parts)


def _centres(vectors: Any, cell: Ints, count: int) -> NDArray[np.int8]:
    """Each cell's mean direction, all at one length so that their products compare."""
    from scipy import sparse

    shape = count, len(vectors.codes)
    sums = (
        sparse.csr_array((vectors.scales, (cell[: shape[1]], np.arange(shape[1]))), shape)
        @ vectors.codes
    )
    sums /= np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9)
    return np.asarray(np.rint(sums * (127 / np.abs(sums).max(initial=1e-9))), np.int8)
