"""Seeded simulations: the intervals cover, and the tests hold their level and have power."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from stsframe import Dataset, Link, Outcome
from stsframe.comparison import statistics
from stsframe.training.metrics import measure, measurer

TRIALS, PAIRS = 400, 150
# What a true rate of 5% stays within, but for one time in a thousand.
FEWEST, MOST = stats.binom.interval(0.999, TRIALS, 0.05)


def outcome(gold, scores):
    return Outcome("set", Dataset(*[[""] * len(gold)] * 3, gold), scores)


def trial(seed, noise):
    """Two runs with errors partly in common. The second's own error has the size `noise`."""
    gold, common, first, second = np.random.default_rng(seed).normal(size=(4, PAIRS))
    runs = gold + 0.5 * common + 0.5 * first, gold + 0.5 * common + noise * second
    return [statistics.estimates(outcome(gold, scores), seed, resamples=200) for scores in runs]


@pytest.fixture(scope="module")
def equal_runs():
    return [trial(seed, 0.5) for seed in range(TRIALS)]


@pytest.mark.parametrize("metric", ["pearson", "spearman", "mse"])
def test_the_paired_test_holds_its_level_and_finds_a_real_difference(equal_runs, metric):
    def found(trials):
        return sum(statistics.paired_t(b[metric] - a[metric]) < 0.05 for a, b in trials)

    assert FEWEST <= found(equal_runs) <= MOST
    assert found(trial(seed, 1.0) for seed in range(20)) >= 17


def test_intervals_cover_the_true_correlation(equal_runs):
    intervals = [a["pearson"].interval for a, _ in equal_runs]
    assert FEWEST <= sum(not low <= 1.5**-0.5 <= high for low, high in intervals) <= MOST


def test_mcnemar_holds_its_level_and_holm_holds_it_for_a_family():
    rng = np.random.default_rng(0)
    single = family = uncorrected = 0
    for _ in range(TRIALS):
        baseline, *others = rng.random((9, PAIRS)) < rng.random(PAIRS)
        p_values = [statistics.mcnemar(right, baseline) for right in others]
        single += p_values[0] < 0.05
        uncorrected += min(p_values) < 0.05
        family += min(statistics.holm(p_values)) < 0.05
    assert 0 < single <= MOST and family <= MOST < uncorrected


def test_holm_by_hand():
    assert statistics.holm([0.04, np.nan, 0.01, 0.03]) == pytest.approx(
        [0.06, np.nan, 0.03, 0.06], nan_ok=True
    )


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=20))
def test_resampled_spearman_equals_scipys(pairs):
    gold, ours = np.array([(0, 0), (4, 4), *pairs], float).T
    rows = np.random.default_rng(0).integers(len(gold), size=(3, len(gold)))
    rows[:, :2] = 0, 1
    expected = [stats.spearmanr(ours[draw], gold[draw])[0] for draw in rows]
    assert measurer(outcome(gold, ours))(rows)["spearman"] == pytest.approx(expected, abs=1e-9)


def test_a_constant_prediction_has_no_correlation():
    assert measure(outcome([1, 2, 3], np.full(3, 0.1)))["pearson"] is None


def test_links_are_counted_over_all_pairs():
    gold = Dataset(
        *[["", ""]] * 3, links=[frozenset({(0, 0), (1, 1)}), frozenset({(0, 1), (1, 0)})]
    )
    found = measure(Outcome("set", gold, links=[[Link(0, 0, 1, "")], [Link(0, 0, 1, "")]]))
    assert found == pytest.approx({"n": 2, "precision": 0.5, "recall": 0.25, "f1": 1 / 3})
