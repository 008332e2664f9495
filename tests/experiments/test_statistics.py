"""Seeded simulations: the intervals cover, and the tests hold their level and have power."""

import dataclasses

import numpy as np
import pytest
from scipy import stats

from stsframe import Dataset, Outcome
from stsframe.comparison import statistics

TRIALS, PAIRS = 400, 150
GRADED = ["pearson", "spearman", "mse"]
# What a true rate of 5% stays within, but for one time in a thousand.
FEWEST, MOST = stats.binom.interval(0.999, TRIALS, 0.05)


def outcome(gold, scores):
    return Outcome("set", Dataset(*[[""] * len(gold)] * 3, gold), scores)


def trial(seed, noise):
    """Two runs with errors partly in common. The second's own error has the size `noise`."""
    gold, common, first, second = np.random.default_rng(seed).normal(size=(4, PAIRS))
    runs = gold + 0.5 * common + 0.5 * first, gold + 0.5 * common + noise * second
    return [statistics.estimates(outcome(gold, scores), GRADED, seed, 200) for scores in runs]


@pytest.fixture(scope="module")
def equal_runs():
    return [trial(seed, 0.5) for seed in range(TRIALS)]


@pytest.mark.parametrize("metric", GRADED)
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


def over_seeds(trial, seeds, gain=0.0):
    """Two systems whose every seed is better or worse than the next, on all pairs at once."""
    rng = np.random.default_rng(trial)
    gold = rng.normal(size=PAIRS)

    def system(own, noise):
        errors = rng.normal(size=PAIRS)
        sizes = noise * np.exp(0.25 * rng.normal(size=len(own)))
        runs = [outcome(gold, gold + size * errors) for size in sizes]
        found = [statistics.estimates(run, ["pearson"], trial, 60)["pearson"] for run in runs]
        return statistics.over_seeds(dict(zip(own, found, strict=True)))

    return system("123", 0.8), system(seeds, 0.8 - gain)


@pytest.mark.parametrize("seeds", ["123", "456"], ids=["paired", "apart"])
def test_the_test_over_seeds_is_not_fooled_by_lucky_ones(seeds):
    gaps = [b - a for a, b in (over_seeds(trial, seeds) for trial in range(TRIALS))]
    pairs_alone = [dataclasses.replace(gap, repeats={}) for gap in gaps]
    false, naive = (sum(statistics.paired_t(g) < 0.05 for g in own) for own in (gaps, pairs_alone))
    assert false <= MOST < naive
    real = [b - a for a, b in (over_seeds(trial, seeds, 0.6) for trial in range(20))]
    assert sum(statistics.paired_t(gap) < 0.05 for gap in real) >= 12
