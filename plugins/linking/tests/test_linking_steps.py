"""The compiled searches against plain products of matrices, and the clusterers against SciPy."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage

import stsframe
from stsframe import Records
from stsframe.components import contracts
from stsframe.link.rows import interned
from stsframe.text.collection import Vectors
from stsframe.text.spelling import Rarity, overlaps

words = st.lists(st.text("abcé1-", min_size=1, max_size=4), min_size=1, max_size=4).map(" ".join)


def dense(rarity, sparse):
    matrix = np.zeros((len(sparse.bounds) - 1, len(rarity.features)))
    rows = np.repeat(np.arange(len(matrix)), np.diff(sparse.bounds))
    matrix[rows, rarity.features.searchsorted(sparse.features)] = sparse.weights
    return matrix


@settings(max_examples=25)
@given(st.lists(words, min_size=12, max_size=40), st.integers(0, 9), st.sampled_from([0, 8]))
@pytest.mark.parametrize("exact", [0, 100])
def test_the_searches_find_the_nearest_rows_in_scope(exact, texts, seed, width):
    rng, size = np.random.default_rng(seed), len(texts)
    vectors, blocks = Vectors.of(rng.normal(size=(size, width))), np.sort(rng.integers(0, 2, size))
    records = Records(texts, blocks, vectors).among(rng.random(size) < 0.8)
    nearest = stsframe.build("retriever", {"name": "nearest", "exact": exact})
    query, row = nearest.candidates(records, records, 4)
    allowed, spelling = (blocks == blocks[:, None]) & records.present, records.spelling(texts)
    assert allowed[query, row].all()
    matrix, unit = dense(records.rarity, spelling), vectors.codes * vectors.scales[:, None]
    for cosines in (matrix @ matrix.T, unit @ unit.T):
        found = np.zeros(size)
        np.maximum.at(found, query, cosines[query, row])
        # The postings hold weights to 8 bits.
        assert found == pytest.approx((cosines * allowed).max(axis=1).clip(0), abs=0.03)
    shared = (matrix[query] > 0) & (matrix[row] > 0)
    sums = [matrix[query] * matrix[row], matrix[query] ** 2 * shared, matrix[row] ** 2 * shared]
    assert overlaps(spelling, query, spelling, row) == pytest.approx(np.sum(sums, 2).T)


def test_cells_find_near_vectors_without_reading_all():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(3000, 32))
    near = Records([""] * 200, None, Vectors.of(points[:200] + rng.normal(0, 0.2, (200, 32))))
    nearest = stsframe.build("retriever", {"name": "nearest", "exact": 0, "vectors": 100})
    query, row = nearest.candidates(near, Records(["?"] * 3000, None, Vectors.of(points)), 6)
    assert (query == row).sum() >= 196


def test_codes_are_spelt_alike_whatever_their_spacing():
    texts = ["XJ-200", "xj200", "XJ 200", "XK-300"]
    spelling = Rarity.of(texts).vectors(texts)
    same, spaced, other = overlaps(spelling, np.zeros(3, int), spelling, np.arange(1, 4))[:, 0]
    assert same == pytest.approx(1)
    assert spaced > 0.4 > other


@pytest.mark.parametrize("tables", [1, 2])
def test_keys_find_records_that_agree_in_any_two_fields(tables):
    rng = np.random.default_rng(0)
    rows = rng.integers(1, 40, (500, 4))
    copies = np.where(rng.permuted(np.tile([0, 0, 1, 1], (500, 1)), axis=1), rows, 99 + rows)
    both = Records(
        {
            f: interned(map(str, own))
            for f, own in zip("abcd", np.vstack([rows, copies]).T, strict=True)
        }
    )
    sides = [both, both] if tables == 1 else [both.take(np.arange(k, k + 500)) for k in (0, 500)]
    a, b = contracts.candidates(
        stsframe.build("retriever", {"name": "keys", "large": 0}), *sides, 12
    )
    assert len(set((a % 500)[a % 500 == b % 500])) > 490
    assert len(a) < 8 * 1000


@given(st.integers(0, 1000))
def test_average_linkage_over_all_pairs_is_scipys(seed):
    a, b = np.triu_indices(9, 1)
    odds = np.random.default_rng(seed).normal(0, 1, len(a))
    expected = fcluster(linkage(10 - odds, "average"), 10, "distance")
    average = stsframe.build("clusterer", "average")
    found = average.cluster(Records(["x"] * 9), a, b, odds, lambda a, b: np.zeros(len(a)))
    assert ((found[a] == found[b]) == (expected[a] == expected[b])).all()


@pytest.mark.parametrize("name", ["average", "representatives"])
def test_a_chain_comes_apart_where_its_ends_disagree(name):
    def ask(a, b):
        return np.where(abs(a - b) == 1, 2.0, -6.0)

    a = np.arange(11)
    found = stsframe.build("clusterer", name).cluster(
        Records(["x"] * 12), a, a + 1, ask(a, a + 1), ask
    )
    assert np.bincount(found).max() in (2, 3)
