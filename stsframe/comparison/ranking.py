"""Ranks runs on the same data, each against a baseline."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from stsframe.comparison import statistics
from stsframe.comparison.names import names
from stsframe.comparison.runs import Run, check_same_data
from stsframe.comparison.statistics import Estimate
from stsframe.runtime.errors import UserError, unknown
from stsframe.runtime.progress import progress

METRICS = ("pearson", "spearman", "mse", "accuracy", "f1", "precision", "recall")


@dataclass(eq=False)
class Entry:
    """A run's figures, and for each its difference from the baseline and the corrected p-value."""

    name: str
    run: Run
    sets: dict[str, dict[str, Estimate]]
    mean: dict[str, Estimate]
    differences: dict[str, Estimate] = field(default_factory=dict)
    p_values: dict[str, float] = field(default_factory=dict)

    def paper(self, test_set: str | None = None) -> dict[str, float]:
        """What the paper gives for this run, on one set or on those compared."""
        if test_set is None:
            test_set = next(iter(self.sets)) if len(self.sets) == 1 else "mean"
        return dict(self.run.config["paper"].get(test_set, {}))


@dataclass
class Ranking:
    entries: list[Entry]
    baseline: Entry
    metrics: list[str]
    sets: list[str]

    @property
    def title(self) -> str:
        pairs = sum(len(self.baseline.run.outcomes[name].gold) for name in self.sets)
        sets = self.sets[0] if len(self.sets) == 1 else f"weighted mean of {len(self.sets)} sets"
        return f"task={self.baseline.run.config['task']['name']}: {sets}, {pairs:,} pairs"

    @property
    def method(self) -> str:
        text = f"Brackets hold 95% bootstrap intervals ({statistics.RESAMPLES:,} resamples)."
        if tests := sum(not math.isnan(p) for e in self.entries for p in e.p_values.values()):
            text += (
                f" Differences are from the baseline, {self.baseline.name}; their p-values are"
                f" paired, two-sided and Holm-corrected for {tests} comparisons."
            )
        return text


def rank(
    runs: Sequence[Run], baseline: str | None = None, by: str | None = None, only: str | None = None
) -> Ranking:
    """The baseline is the first run, unless another is given by name or folder."""
    check_same_data(runs)
    sets = list(runs[0].outcomes)
    if only is not None and only not in sets:
        raise unknown("set", only, sets)
    entries = []
    for name, run in progress(list(zip(names(runs), runs, strict=True)), "resampling", unit="run"):
        own = {
            key: statistics.estimates(run.outcomes[key], seed)
            for seed, key in enumerate(sets)
            if only in (None, key)
        }
        entries.append(Entry(name, run, own, statistics.weighted_mean(list(own.values()))))
    base = _baseline(entries, baseline)
    _test(entries, base)
    shown = [metric for metric in METRICS if any(metric in entry.mean for entry in entries)]
    if by is not None and by not in shown:
        raise unknown("figure", by, shown)
    if not shown:
        raise UserError("these runs have no figures to compare")
    shown.sort(key=lambda metric: metric != by)

    def place(entry: Entry) -> float:
        value = entry.mean[shown[0]].value if shown[0] in entry.mean else math.nan
        return math.inf if math.isnan(value) else value if shown[0] == "mse" else -value

    return Ranking(sorted(entries, key=place), base, shown, list(base.sets))


def _baseline(entries: list[Entry], given: str | None) -> Entry:
    for entry in entries:
        if given in (None, entry.name) or entry.run.folder.resolve() == Path(str(given)).resolve():
            return entry
    raise unknown("baseline", given, [entry.name for entry in entries])


def _right(entry: Entry) -> NDArray[np.bool_]:
    outcomes = [entry.run.outcomes[name] for name in entry.sets]
    return np.concatenate(
        [np.asarray(one.labels) == np.asarray(one.gold.labels) for one in outcomes]
    )


def _test(entries: list[Entry], base: Entry) -> None:
    tests = [
        (e, metric) for e in entries if e is not base for metric in e.mean if metric in base.mean
    ]
    raw = []
    for entry, metric in tests:
        entry.differences[metric] = entry.mean[metric] - base.mean[metric]
        if metric == "accuracy":
            raw.append(statistics.mcnemar(_right(entry), _right(base)))
        else:
            raw.append(statistics.paired_t(entry.differences[metric]))
    for (entry, metric), p in zip(tests, statistics.holm(raw), strict=True):
        entry.p_values[metric] = p
