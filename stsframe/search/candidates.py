"""Finding a text's likely matches in a collection, by spelling and by meaning."""

import math
from typing import Any, NamedTuple

import faiss
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sparse_dot_topn import sp_matmul_topn

from stsframe.search.similarity import Similarity
from stsframe.search.spelling import Spelling

Ints = NDArray[np.int64]

EXACT_UP_TO = 50_000
"""The largest collection in which the search by meaning looks at every vector."""

_OCCURRENCES_A_CANDIDATE = 2_000


class Points(NamedTuple):
    """Texts as the searches see them. `meaning` is None where there are no vectors."""

    spelling: Any
    meaning: NDArray[np.float32] | None

    def take(self, rows: Ints) -> "Points":
        return Points(self.spelling[rows], None if self.meaning is None else self.meaning[rows])


class Index:
    """A collection of distinct texts. A search finds only those that have been admitted."""

    def __init__(self, judge: Similarity, texts: list[str]) -> None:
        self._judge = judge
        self._spelling = Spelling(texts)
        self.points = Points(self._spelling.matrix, judge.embed(texts))
        self._vectors = None if self.points.meaning is None else _vector_index(self.points.meaning)
        # Every text has its place in the postings from the start, at weight 0 until admitted.
        matrix = self.points.spelling
        entries = sparse.csr_matrix(
            (np.arange(matrix.nnz), matrix.indices, matrix.indptr), matrix.shape
        )
        self._postings = entries.T.tocsr()
        self._slots = sparse.csr_matrix(
            (np.argsort(self._postings.data), matrix.indices, matrix.indptr), matrix.shape
        )
        self._postings.data = np.zeros(matrix.nnz, np.float32)

    def admit(self, rows: Ints) -> None:
        points = self.points.take(rows)
        self._postings.data[self._slots[rows].data] = points.spelling.data
        if self._vectors is not None:
            self._vectors.add_with_ids(points.meaning, rows)

    def locate(self, texts: list[str]) -> Points:
        return Points(self._spelling.vectors(texts), self._judge.embed(texts))

    def search(self, queries: Points, count: int) -> tuple[Ints, Ints]:
        """Distinct pairs of a query and a row: up to `count` a query from each of the searches."""
        rarest = self._spelling.rarest(queries.spelling, count * _OCCURRENCES_A_CANDIDATE)
        wanted = count if self._vectors is not None else 2 * count
        by_spelling = sp_matmul_topn(rarest, self._postings, wanted, threshold=1e-9).tocoo()
        found = [(by_spelling.row, by_spelling.col)]
        if self._vectors is not None:
            if hasattr(self._vectors, "nprobe"):
                self._vectors.nprobe = 2 * count
            rows = self._vectors.search(queries.meaning, count)[1]
            found.append((np.nonzero(rows >= 0)[0], rows[rows >= 0]))
        return _distinct(found)

    def earlier(self, queries: Points, count: int) -> tuple[Ints, Ints]:
        """As `search`, among a block's own texts: each query's nearest of those before it."""
        rarest = self._spelling.rarest(queries.spelling, count * _OCCURRENCES_A_CANDIDATE)
        tables = [(rarest @ queries.spelling.T).toarray()]
        if queries.meaning is not None:
            tables.append(queries.meaning @ queries.meaning.T)
        found = []
        for table in tables:
            table[~np.tri(len(table), k=-1, dtype=bool)] = -np.inf
            nearest = np.argsort(-table, axis=1)[:, :count]
            before = nearest < np.arange(len(table))[:, None]
            found.append((np.nonzero(before)[0], nearest[before]))
        return _distinct(found)

    def cosines(self, queries: Points, query: Ints, row: Ints) -> NDArray[np.float64]:
        """Each pair's cosine by spelling, and by meaning or, without vectors, spelling again."""
        result = np.empty((len(query), 2))
        # In pieces of bounded size, since each pair copies both its rows.
        sizes = np.diff(queries.spelling.indptr)[query] + np.diff(self.points.spelling.indptr)[row]
        cuts = np.flatnonzero(np.diff(np.cumsum(sizes + 256) // 1_000_000)) + 1
        for part in np.split(np.arange(len(query)), cuts):
            one, other = queries.take(query[part]), self.points.take(row[part])
            result[part] = one.spelling.multiply(other.spelling).sum(axis=1)
            if one.meaning is not None and other.meaning is not None:
                result[part, 1] = np.einsum("ij,ij->i", one.meaning, other.meaning)
        return result


def _vector_index(vectors: NDArray[np.float32]) -> Any:
    count, width = vectors.shape
    if count <= EXACT_UP_TO:
        return faiss.index_factory(width, "IDMap,Flat", faiss.METRIC_INNER_PRODUCT)
    cells = 2 * math.isqrt(count)
    index: Any = faiss.index_factory(width, f"IVF{cells},SQfp16", faiss.METRIC_INNER_PRODUCT)
    index.cp.niter, index.cp.min_points_per_centroid, index.cp.max_points_per_centroid = 5, 1, 40
    index.train(vectors)
    return index


def _distinct(found: list[tuple[Any, Any]]) -> tuple[Ints, Ints]:
    query, row = (np.concatenate(side).astype(np.int64) for side in zip(*found, strict=True))
    codes = np.unique(query << 32 | row)
    return codes >> 32, codes & 0xFFFFFFFF


def ranked(query: Ints, merit: NDArray[Any], most: int) -> Ints:
    """The places of each query's `most` best pairs, query by query, the best first."""
    order = np.lexsort((-merit, query))
    rank = np.arange(len(order)) - np.searchsorted(query[order], query[order])
    return order[rank < most]
