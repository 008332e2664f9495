"""The compiled searches against plain products of matrices."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stsframe.search import segment
from stsframe.search.kernels import Scope
from stsframe.search.segment import Segment, Vectors, spelling_overlaps
from stsframe.search.spelling import Rarity

words = st.lists(st.text("abcé1-", min_size=1, max_size=4), min_size=1, max_size=4).map(" ".join)


def dense(rarity, sparse):
    matrix = np.zeros((len(sparse.bounds) - 1, len(rarity.features)))
    rows = np.repeat(np.arange(len(matrix)), np.diff(sparse.bounds))
    matrix[rows, rarity.features.searchsorted(sparse.features)] = sparse.weights
    return matrix


@settings(max_examples=25)
@given(st.lists(words, min_size=12, max_size=40), st.integers(0, 9), st.sampled_from([0, 8]))
def test_the_searches_find_the_nearest_rows_in_scope(texts, seed, width):
    rng, size, rarity = np.random.default_rng(seed), len(texts), Rarity.of(texts)
    vectors, spelling = Vectors.of(rng.normal(size=(size, width))), rarity.vectors(texts)
    first = rng.integers(0, 3, size)
    scope = Scope(first, size - first, rng.random(size) < 0.8)
    query, row = Segment(texts, vectors, rarity).nearest(spelling, vectors, 2, scope)
    allowed = (np.arange(size) >= first[:, None]) & (np.arange(size) < scope.end[:, None])
    allowed &= scope.present
    assert allowed[query, row].all()
    matrix, unit = dense(rarity, spelling), vectors.codes * vectors.scales[:, None]
    for cosines in (matrix @ matrix.T, unit @ unit.T):
        found = np.zeros(size)
        np.maximum.at(found, query, cosines[query, row])
        # The postings hold weights to 8 bits.
        assert found == pytest.approx((cosines * allowed).max(axis=1).clip(0), abs=0.03)
    shared = (matrix[query] > 0) & (matrix[row] > 0)
    sums = [matrix[query] * matrix[row], matrix[query] ** 2 * shared, matrix[row] ** 2 * shared]
    assert spelling_overlaps(spelling, query, spelling, row) == pytest.approx(np.sum(sums, 2).T)


def test_cells_find_near_vectors_without_reading_all(monkeypatch):
    monkeypatch.setattr(segment, "VECTORS_A_CANDIDATE", 100)
    rng = np.random.default_rng(0)
    points = rng.normal(size=(3000, 32))
    rarity, near = Rarity.of([]), Vectors.of(points[:200] + rng.normal(0, 0.2, (200, 32)))
    stored = Segment(["?"] * 3000, Vectors.of(points), rarity)
    query, row = stored.nearest(rarity.vectors([""] * 200), near, 3)
    assert (query == row).sum() >= 196


def test_codes_are_spelt_alike_whatever_their_spacing():
    texts = ["XJ-200", "xj200", "XJ 200", "XK-300"]
    spelling = Rarity.of(texts).vectors(texts)
    same, spaced, other = spelling_overlaps(spelling, np.zeros(3, int), spelling, np.arange(1, 4))[
        :, 0
    ]
    assert same == pytest.approx(1)
    assert spaced > 0.4 > other
