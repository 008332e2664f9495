"""What a table says, in no format yet: a ranking on one task, or an overview of several."""

import dataclasses
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from stsframe.comparison import statistics
from stsframe.comparison.compare import Comparison
from stsframe.comparison.ranking import Entry, Ranking, p_value, shared_sample
from stsframe.comparison.statistics import Estimate
from stsframe.comparison.systems import changes
from stsframe.training import metrics

MARKS = {1: "↑", -1: "↓", 0: ""}


@dataclass
class Cell:
    """`direction` is 1 if the figure beats the baseline's, or -1; `verdict`, if it surely does."""

    estimate: Estimate | None = None
    best: bool = False
    direction: int = 0
    verdict: int = 0
    change: str = ""
    paper: float | None = None
    brief: bool = False

    @property
    def value(self) -> str:
        if self.estimate is None or math.isnan(self.estimate.value):
            return "" if self.estimate is None else "undefined"
        return f"{self.estimate.value:.4f}"

    @property
    def deviation(self) -> str:
        deviation = self.estimate.deviation if self.estimate else math.nan
        return "" if math.isnan(deviation) else f"{deviation:.4f}"

    @property
    def interval(self) -> str:
        low, high = self.estimate.interval if self.estimate else (math.nan, math.nan)
        return "" if self.brief or math.isnan(low) else f"[{low:.4f}, {high:.4f}]"

    @property
    def published(self) -> str:
        return "" if self.paper is None else f"paper {self.paper:.4f}"


@dataclass
class Row:
    name: str
    note: str
    cells: list[Cell]


@dataclass
class Grid:
    """`differences` lists, for each run, how its config departs from the baseline's."""

    title: str
    corner: str
    columns: list[str]
    rows: list[Row]
    method: str
    differences: list[tuple[str, list[str]]] = field(default_factory=list)
    ranked: bool = False


def main(comparison: Comparison, per_set: bool = False) -> Grid:
    if len(comparison.rankings) == 1 and not per_set:
        return of_ranking(comparison.rankings[0])
    return overview(comparison, per_set)


def of_ranking(ranking: Ranking) -> Grid:
    """A row for each system, best first, and a column for each metric."""
    rows = []
    for entry in ranking.entries:
        cells = []
        for metric in ranking.metrics:
            cell = Cell(entry.mean.get(metric), paper=entry.paper().get(metric))
            if not math.isnan(p := entry.p_values.get(metric, math.nan)):
                gap = entry.differences[metric].value
                cell.change = f"{gap:+.4f} (p{'<0.001' if p < 0.001 else f'={p:.3f}'})"
                cell.direction = _verdict(gap, 0, metric) if round(gap, 4) else 0
                cell.verdict = _verdict(gap, p, metric)
            cells.append(cell)
        rows.append(Row(entry.name, _note([entry], entry is ranking.baseline), cells))
    _mark_best(rows, ranking.metrics)
    tests = sum(bool(cell.change) for row in rows for cell in row.cells)
    method = f"Brackets hold 95% intervals ({statistics.RESAMPLES:,} bootstrap resamples)."
    method += _method(rows, ranking.baseline.name, tests)
    corner = f"run ({ranking.split} split)"
    differences = [(entry.name, own) for entry, own in _differences(ranking)]
    return Grid(ranking.title, corner, ranking.metrics, rows, method, differences, ranked=True)


@dataclass
class _Column:
    ranking: Ranking
    only: str | None

    @property
    def metric(self) -> str:
        return self.ranking.metrics[0]

    def entry(self, name: str) -> Entry | None:
        return next((entry for entry in self.ranking.entries if entry.name == name), None)

    def estimate(self, name: str) -> Estimate | None:
        if (entry := self.entry(name)) is None:
            return None
        return (entry.sets[self.only] if self.only else entry.mean).get(self.metric)


def overview(comparison: Comparison, per_set: bool) -> Grid:
    """A row for each system, a column for each task or set, and their average."""
    rankings, names = comparison.rankings, comparison.names
    columns = [
        _Column(ranking, only)
        for ranking in rankings
        for only in (ranking.sets if per_set and len(ranking.sets) > 1 else [None])
    ]
    used = [column.metric for column in columns]
    rows = []
    for name in names:
        entries = [entry for column in columns if (entry := column.entry(name))]
        cells = [Cell(column.estimate(name), brief=True) for column in columns]
        rows.append(Row(name, _note(entries, name == names[0]), cells))
    header = [
        f"{'/'.join(filter(None, [column.ranking.name, column.only]))} ({column.ranking.split}"
        f"{f', {column.metric}' if len(set(used)) > 1 else ''})"
        for column in columns
    ]
    kinds = {(column.ranking.split, metrics.sign(column.metric)) for column in columns}
    averaged = len(columns) > 1 and len(kinds) == 1
    if averaged:
        for row in rows:
            own = [cell.estimate for cell in row.cells if cell.estimate]
            whole = len(own) == len(columns)
            row.cells.append(Cell(statistics.mean(own, False) if whole else None, brief=True))
        header, used = [*header, "average"], [*used, used[0]]
    _mark_best(rows, used)
    tests = _test(rows, columns, used)
    method = "The average counts each column once." * averaged + _method(rows, names[0], tests)
    splits = " and ".join(dict.fromkeys(ranking.split for ranking in rankings))
    title = f"{', '.join(dict.fromkeys(used))} on the {splits} split"
    title += shared_sample([entry for ranking in rankings for entry in ranking.entries])
    return Grid(title, "run", header, rows, method.strip(), _differences_by_task(rankings))


def _test(rows: list[Row], columns: list[_Column], used: list[str]) -> int:
    """Mark the cells that differ from the first row's, and give the number of tests."""
    tests, raw = [], []
    for row in rows[1:]:
        for place, (cell, base) in enumerate(zip(row.cells, rows[0].cells, strict=True)):
            if cell.estimate and base.estimate:
                gap = cell.estimate - base.estimate
                tests.append((cell, gap.value, used[place]))
                if place == len(columns):
                    raw.append(statistics.paired_t(gap))
                else:
                    column = columns[place]
                    ours, theirs = filter(None, map(column.entry, [row.name, rows[0].name]))
                    raw.append(p_value(ours, theirs, column.metric, column.only))
    for (cell, value, metric), p in zip(tests, statistics.holm(raw), strict=True):
        cell.verdict = _verdict(value, p, metric)
    return sum(not math.isnan(p) for p in raw)


def by_set(ranking: Ranking) -> Grid:
    """The overview of one task's sets, with the paper's figures."""
    others = [entry.name for entry in ranking.entries if entry is not ranking.baseline]
    grid = overview(Comparison([ranking], [ranking.baseline.name, *others]), per_set=True)
    entries = {entry.name: entry for entry in ranking.entries}
    for row in grid.rows:
        for name, cell in zip(ranking.sets, row.cells, strict=False):
            cell.paper, cell.brief = entries[row.name].paper(name).get(ranking.metrics[0]), False
    return dataclasses.replace(grid, columns=[*ranking.sets, "average"], differences=[])


def _verdict(gap: float, p: float, metric: str) -> int:
    return (1 if gap * metrics.sign(metric) > 0 else -1) if p < statistics.LEVEL else 0


def _mark_best(rows: list[Row], used: Sequence[str]) -> None:
    """Figures that are printed alike are all the best."""
    for place, metric in enumerate(used):
        cells = [
            row.cells[place] for row in rows if row.cells[place].value not in ("", "undefined")
        ]
        merits = [metrics.sign(metric) * float(cell.value) for cell in cells]
        for cell, merit in zip(cells, merits, strict=True):
            cell.best = len(cells) > 1 and merit == max(merits)


def _note(entries: Sequence[Entry], baseline: bool) -> str:
    counts = sorted({len(entry.repeats) for entry in entries})
    seeds = f"{' or '.join(map(str, counts))} seeds" if counts[-1] > 1 else ""
    seen = dict.fromkeys(
        entry.run.task
        for entry in entries
        if entry.run.config["model"] and set(entry.run.record["overlap"].values()) - {0}
    )
    leak = f"has seen pairs of {' and '.join(seen)}" if seen else ""
    return ", ".join(filter(None, ["baseline" * baseline, seeds, leak]))


def _method(rows: list[Row], baseline: str, tests: int) -> str:
    text = ""
    repeated = any(cell.deviation for row in rows for cell in row.cells)
    if repeated:
        text += " Over seeds, a figure is the mean ± the standard deviation."
    if tests:
        text += (
            f" ↑ is better and ↓ worse than the baseline, {baseline}, at p<{statistics.LEVEL}:"
            f" two-sided, paired{', over pairs and seeds' if repeated else ''},"
            f" and Holm-corrected for {tests} comparison{'s' * (tests > 1)}."
        )
    return text


def _differences(ranking: Ranking) -> list[tuple[Entry, list[str]]]:
    others = [entry for entry in ranking.entries if entry is not ranking.baseline]
    return [(e, changes(ranking.baseline.run, e.run) or ["the same config"]) for e in others]


def _differences_by_task(rankings: list[Ranking]) -> list[tuple[str, list[str]]]:
    """A list that holds for every task is given once."""
    found: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for ranking in rankings:
        for entry, own in _differences(ranking):
            found.setdefault((entry.name, tuple(own)), []).append(ranking.name)
    return [
        (name if len(tasks) == len(rankings) else f"{name} on {', '.join(tasks)}", list(own))
        for (name, own), tasks in found.items()
    ]
