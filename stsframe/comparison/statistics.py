"""Bootstrap intervals, paired tests, and their correction. See docs/comparing.md."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from stsframe.text.outcome import Outcome
from stsframe.training import metrics

RESAMPLES = 2000
LEVEL = 0.05
_CELLS_AT_ONCE = 2_000_000
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Estimate:
    """A figure over `n` pairs or groups, and its value in each resample of them.

    Over several seeds both are means, and `repeats` holds the figure of each seed. A sum of
    estimates has an entry for each set of seeds among them: those that share seeds are paired.
    """

    value: float
    draws: NDArray[np.float64]
    n: int
    repeats: dict[tuple[str, ...], NDArray[np.float64]] = field(default_factory=dict)

    @property
    def deviation(self) -> float:
        """The standard deviation from one seed to the next, or NaN without repeats."""
        variances = [own.var(ddof=1) for own in self.repeats.values()]
        return float(np.sqrt(sum(variances))) if variances else np.nan

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% percentile interval, or with repeats Student's, which counts them too."""
        defined = self.draws[~np.isnan(self.draws)]
        if len(defined) < 2:
            return np.nan, np.nan
        low, high = np.percentile(defined, [2.5, 97.5])
        if self.deviation > _ROUNDING:
            error, freedom = self.error()
            low, high = stats.t.interval(0.95, freedom, self.value, error)
        return float(low), float(high)

    def error(self) -> tuple[float, float]:
        """The standard error from pairs and seeds, and its degrees of freedom (Satterthwaite)."""
        draws = self.draws[~np.isnan(self.draws)]
        parts = [(draws.var(ddof=1) * self.n / (self.n - 1), self.n - 1)]
        parts += [(own.var(ddof=1) / len(own), len(own) - 1) for own in self.repeats.values()]
        total = sum(variance for variance, _ in parts)
        if not total:
            return 1e-300, self.n - 1
        return float(np.sqrt(total)), 1 / sum((v / total) ** 2 / freedom for v, freedom in parts)

    def __sub__(self, other: "Estimate") -> "Estimate":
        return _sum([self, other], [1, -1], self.n)


def _sum(parts: Sequence[Estimate], weights: Sequence[float], n: int) -> Estimate:
    repeats: dict[tuple[str, ...], Any] = {}
    for part, weight in zip(parts, weights, strict=True):
        for seeds, values in part.repeats.items():
            repeats[seeds] = repeats.get(seeds, 0) + weight * values
    value = np.dot(weights, [part.value for part in parts])
    return Estimate(float(value), np.dot(weights, [part.draws for part in parts]), n, repeats)


def mean(parts: Sequence[Estimate], weighted: bool) -> Estimate:
    """The mean over sets or tasks, each resampled on its own. It may be `weighted` by pairs."""
    weights = np.array([part.n if weighted else 1 for part in parts])
    return _sum(parts, (weights / weights.sum()).tolist(), sum(part.n for part in parts))


def over_seeds(runs: Mapping[str, Estimate]) -> Estimate:
    """The mean over repeats, which were measured on the same resamples."""
    seeds = tuple(sorted(runs))
    parts = [runs[seed] for seed in seeds]
    whole = _sum(parts, [1 / len(parts)] * len(parts), parts[0].n)
    repeats = {seeds: np.array([part.value for part in parts])} if len(parts) > 1 else {}
    return Estimate(whole.value, whole.draws, whole.n, repeats)


def estimates(
    outcome: Outcome, names: Sequence[str], seed: int, resamples: int = RESAMPLES
) -> dict[str, Estimate]:
    """One set's figures. The same seed draws the same pairs, which is what pairs two runs."""
    measure = metrics.measurer(outcome, names)
    n = int(metrics.units(outcome.gold).max()) + 1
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


def paired_t(difference: Estimate) -> float:
    """The two-sided p-value of a difference, against its paired standard error."""
    if np.isnan(difference.value) or np.count_nonzero(~np.isnan(difference.draws)) < 2:
        return np.nan
    if abs(difference.value) < _ROUNDING:
        return 1.0
    error, freedom = difference.error()
    return float(2 * stats.t.sf(abs(difference.value) / error, freedom))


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
