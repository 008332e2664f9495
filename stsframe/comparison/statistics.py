"""Bootstrap intervals, paired tests, and their correction. See docs/comparing.md."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from stsframe.text.outcome import Outcome
from stsframe.training import metrics

RESAMPLES = 2000
_CELLS_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class Estimate:
    """A figure over `n` pairs, and its value in each resample of them."""

    value: float
    draws: NDArray[np.float64]
    n: int

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% percentile interval, over the resamples in which the figure is defined."""
        defined = self.draws[~np.isnan(self.draws)]
        low, high = np.percentile(defined, [2.5, 97.5]) if len(defined) else (np.nan, np.nan)
        return float(low), float(high)

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.draws - other.draws, self.n)


def estimates(outcome: Outcome, seed: int, resamples: int = RESAMPLES) -> dict[str, Estimate]:
    """One set's figures. The same seed draws the same pairs, which is what pairs two runs."""
    measure = metrics.measurer(outcome)
    n = len(outcome.gold)
    values = measure(np.arange(n))
    if n < 2 or not values:
        return {
            name: Estimate(float(value), np.full(resamples, np.nan), n)
            for name, value in values.items()
        }
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", stats.DegenerateDataWarning)  # reported as undefined
        result = stats.bootstrap(
            (np.arange(n),),
            lambda rows, axis: np.stack(list(measure(rows).values())),
            n_resamples=resamples,
            batch=max(1, _CELLS_AT_ONCE // n),
            vectorized=True,
            method="percentile",
            rng=np.random.default_rng(seed),
        )
    return {
        name: Estimate(float(value), draws, n)
        for (name, value), draws in zip(values.items(), result.bootstrap_distribution, strict=True)
    }


def weighted_mean(sets: Sequence[Mapping[str, Estimate]]) -> dict[str, Estimate]:
    """The mean over sets, each resampled on its own."""
    mean = {}
    for name in sets[0]:
        if all(name in own for own in sets):
            sizes = [own[name].n for own in sets]
            value = np.average([own[name].value for own in sets], weights=sizes)
            draws = np.average([own[name].draws for own in sets], axis=0, weights=sizes)
            mean[name] = Estimate(float(value), draws, sum(sizes))
    return mean


def paired_t(difference: Estimate) -> float:
    """The two-sided p-value of a difference, against its paired bootstrap standard error."""
    draws = difference.draws[~np.isnan(difference.draws)]
    if np.isnan(difference.value) or len(draws) < 2:
        return np.nan
    if abs(difference.value) < 1e-12:  # the same figure, but for rounding
        return 1.0
    error = draws.std(ddof=1) * np.sqrt(difference.n / (difference.n - 1))
    return float(2 * stats.t.sf(abs(difference.value) / max(error, 1e-300), difference.n - 1))


def mcnemar(right: NDArray[Any], baseline_right: NDArray[Any]) -> float:
    """The exact two-sided p-value of a difference in accuracy."""
    wins, losses = int((right & ~baseline_right).sum()), int((~right & baseline_right).sum())
    return float(stats.binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values corrected so that the chance of any false finding stays at the level."""
    given = np.asarray(p_values, float)
    order = np.argsort(given)[: np.count_nonzero(~np.isnan(given))]
    corrected = np.full(len(given), np.nan)
    corrected[order] = np.maximum.accumulate(given[order] * np.arange(len(order), 0, -1))
    return list(np.minimum(corrected, 1).tolist())
