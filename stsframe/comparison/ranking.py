"""Ranks systems on the same data, each against a baseline."""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.comparison import statistics
from stsframe.comparison.runs import Run
from stsframe.comparison.statistics import Estimate
from stsframe.comparison.systems import System
from stsframe.components.registry import registry
from stsframe.runtime.errors import UserError, unknown
from stsframe.runtime.progress import progress
from stsframe.training import metrics

log = logging.getLogger(__name__)

MEAN = "mean"
Figures = dict[str, Estimate]


@dataclass(eq=False)
class Entry:
    """A system's figures, and for each its difference from the baseline and corrected p-value.

    `repeats` holds each seed's figures by set, `sets` their mean, and `mean` that over the sets.
    """

    system: System
    repeats: dict[str, dict[str, Figures]]
    sets: dict[str, Figures]
    mean: Figures
    differences: Figures = field(default_factory=dict)
    p_values: dict[str, float] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.system.name

    @property
    def run(self) -> Run:
        return self.system.first

    def paper(self, test_set: str | None = None) -> dict[str, float]:
        """What the paper gives for this run, on one set or on those compared."""
        if test_set is None:
            test_set = next(iter(self.sets)) if len(self.sets) == 1 else MEAN
        return dict(self.run.config["paper"].get(test_set, {}))


@dataclass(eq=False)
class Ranking:
    """`name` is the task's, with whatever tells it from another ranking on that task and split."""

    name: str
    entries: list[Entry]
    baseline: Entry
    metrics: list[str]
    sets: list[str]

    @property
    def split(self) -> str:
        return self.baseline.run.split

    @property
    def title(self) -> str:
        pairs = sum(len(self.baseline.run.outcomes[name].gold) for name in self.sets)
        run = self.baseline.run
        mean = "weighted mean" if run.weighted else "mean"
        sets = f"{mean} of {len(self.sets)} sets, " if len(self.sets) > 1 else ""
        unit = {"pairs": "pairs", "hits": "queries"}.get(run.outcomes[self.sets[0]].kind, "rows")
        if len(self.sets) == 1 and self.sets[0] not in ("test", self.split):
            sets = f"{self.sets[0]}, "
        sample = shared_sample(self.entries)
        return f"task={self.name}, {self.split} split: {sets}{pairs:,} {unit}{sample}"


def shared_sample(entries: Sequence[Entry]) -> str:
    """Words for a title, if all runs trained on a sample, which their names then do not show."""
    sizes = {entry.run.config["train_size"] for entry in entries if entry.run.config["run"]}
    return f", train_size={sizes.pop()}" if len(sizes) == 1 and None not in sizes else ""


@dataclass(frozen=True)
class Options:
    """The baseline's name or folder, the metric to rank by, the metrics, and the only set."""

    baseline: str | None = None
    by: str | None = None
    metrics: Sequence[str] | None = None
    only: str | None = None


def rank(systems: Sequence[System], base: System, options: Options, seed: int = 0) -> Ranking:
    """`seed` starts the seeds of the sets' resamples, which no other task's may share."""
    sets = list(systems[0].first.outcomes)
    if options.only is not None and options.only not in sets:
        raise unknown("set", options.only, sets)
    seeds = {name: own for own, name in enumerate(sets, seed) if options.only in (None, name)}
    wanted = _wanted([system.first for system in systems], options)
    known: dict[Any, Figures] = {}
    entries = [
        _entry(system, wanted, seeds, known)
        for system in progress(systems, "resampling", unit="run")
    ]
    shown = [metric for metric in wanted if any(metric in entry.mean for entry in entries)]
    for metric in [*(options.metrics or ()), *filter(None, [options.by])]:
        if metric not in shown:
            task = systems[0].first.task
            raise UserError(f"the runs on '{task}' have no {metric}: {metrics.needs(metric)}")
    if not shown:
        raise UserError("these runs have no figures to compare")
    baseline = entries[list(systems).index(base)]
    _test(entries, baseline)

    def place(entry: Entry) -> float:
        value = entry.mean[shown[0]].value if shown[0] in entry.mean else math.nan
        return math.inf if math.isnan(value) else -metrics.sign(shown[0]) * value

    return Ranking(base.first.task, sorted(entries, key=place), baseline, shown, list(seeds))


def _wanted(runs: Sequence[Run], options: Options) -> list[str]:
    """The metrics that were asked for, or else those of the runs. The first one ranks them."""
    names = list(options.metrics or ())
    for run in () if names else (run for run in runs if not run.outside):
        own = run.config["metrics"] or metrics.headline(next(iter(run.outcomes.values())).gold)
        names += own
    for name in set() if options.metrics else set(names) - set(registry().names("metric")):
        log.warning("the metric '%s' is left out: no installed plugin offers it", name)
        names = [other for other in names if other != name]
    return list(dict.fromkeys([*filter(None, [options.by]), *names]))


def _entry(
    system: System, wanted: list[str], seeds: dict[str, int], known: dict[Any, Figures]
) -> Entry:
    def figures(run: Run, name: str) -> Figures:
        outcome = run.outcomes[name]
        # Many learners take no seed, and the same predictions need resampling only once.
        scores = [s.tobytes() for s in (outcome.scores, outcome.similarities) if s is not None]
        key = name, *scores, repr((outcome.labels, outcome.links))
        if key not in known:
            known[key] = statistics.estimates(outcome, wanted, seeds[name])
        return {metric: own for metric, own in known[key].items() if metric not in run.unmeasured}

    repeats = {
        seed: {name: figures(run, name) for name in seeds} for seed, run in system.runs.items()
    }
    sets = {
        name: {
            metric: statistics.over_seeds({s: own[name][metric] for s, own in repeats.items()})
            for metric in wanted
            if all(metric in own[name] for own in repeats.values())
        }
        for name in seeds
    }
    return Entry(system, repeats, sets, over_sets(sets, system.first.weighted))


def over_sets(sets: dict[str, Figures], weighted: bool) -> Figures:
    """The means that `metrics.mean` gives, with their resamples."""
    found = {}
    for metric in dict.fromkeys(metric for own in sets.values() for metric in own):
        parts = [own[metric] for own in sets.values() if metric in own]
        defined = [part for part in parts if weighted or not math.isnan(part.value)]
        if len(parts) == len(sets) or not weighted:
            found[metric] = statistics.mean(defined or parts, weighted)
    return found


def find_baseline(systems: Sequence[System], given: str | None) -> System:
    """The first system, unless another is given by its name or one of its folders."""
    for system in systems:
        folders = [run.folder.resolve() for run in system.runs.values()]
        if given in (None, system.name) or Path(str(given)).resolve() in folders:
            return system
    for system in systems:
        if Path(str(given)).resolve() in system.first.folder.resolve().parents:
            return system
    raise unknown("baseline", given, {system.name for system in systems})


def p_value(entry: Entry, base: Entry, metric: str, only: str | None = None) -> float:
    """The uncorrected p-value of a difference, over the sets or on the `only` one."""
    grouped = any(outcome.gold.groups for outcome in entry.run.outcomes.values())
    if metric == "accuracy" and not grouped and len(entry.repeats) == len(base.repeats) == 1:
        return statistics.mcnemar(_right(entry, only), _right(base, only))
    ours, theirs = (one.sets[only] if only else one.mean for one in (entry, base))
    return statistics.paired_t(ours[metric] - theirs[metric])


def _right(entry: Entry, only: str | None) -> NDArray[np.bool_]:
    outcomes = [entry.run.outcomes[name] for name in entry.sets if only in (None, name)]
    return np.concatenate([np.equal(*metrics.label_arrays(one)) for one in outcomes])


def _test(entries: list[Entry], base: Entry) -> None:
    tests = [
        (e, metric) for e in entries if e is not base for metric in e.mean if metric in base.mean
    ]
    raw = [p_value(entry, base, metric) for entry, metric in tests]
    for (entry, metric), p in zip(tests, statistics.holm(raw), strict=True):
        entry.differences[metric] = entry.mean[metric] - base.mean[metric]
        entry.p_values[metric] = p
