"""A ranking as text, Markdown, LaTeX or CSV."""

import csv
import io
import math
import re

from tabulate import tabulate

from stsframe.comparison.ranking import Entry, Ranking
from stsframe.comparison.statistics import Estimate


def figure(estimate: Estimate | None) -> str:
    if estimate is None or math.isnan(estimate.value):
        return "" if estimate is None else "undefined"
    low, high = estimate.interval
    return f"{estimate.value:.4f} [{low:.4f}, {high:.4f}]"


def change(entry: Entry, metric: str) -> str:
    p = entry.p_values.get(metric, math.nan)
    if math.isnan(p):
        return ""
    return f"{entry.differences[metric].value:+.4f} (p{'<0.001' if p < 0.001 else f'={p:.3f}'})"


def _cells(ranking: Ranking, gap: str) -> tuple[list[str], list[list[str]]]:
    rows = []
    for place, entry in enumerate(ranking.entries, 1):
        name = f"{entry.name}{gap}(baseline)" if entry is ranking.baseline else entry.name
        figures = [
            [
                figure(entry.mean.get(metric)),
                change(entry, metric),
                f"paper {entry.paper()[metric]:.4f}" if metric in entry.paper() else "",
            ]
            for metric in ranking.metrics
        ]
        rows.append([str(place), name, *(gap.join(filter(None, parts)) for parts in figures)])
    return ["#", "run", *ranking.metrics], rows


def text(ranking: Ranking) -> str:
    header, rows = _cells(ranking, "\n")
    return f"{ranking.title}\n{tabulate(rows, header, disable_numparse=True)}\n{ranking.method}\n"


def markdown(ranking: Ranking) -> str:
    def plain(cell: str) -> str:
        return re.sub(r"[\\`*_|<>&]|\](?=\()", r"\\\g<0>", cell).replace("\n", "<br>")

    header, rows = _cells(ranking, "\n")
    table = tabulate([[*map(plain, row)] for row in rows], header, "github", disable_numparse=True)
    return f"{plain(ranking.title)}\n\n{table}\n\n{plain(ranking.method)}\n"


def latex(ranking: Ranking) -> str:
    """A `booktabs` table, with a run's differences on a line below its figures."""
    header, rows = _cells(ranking, "\n")
    lines = [
        [(cell.split("\n") + [""] * 2)[line] for cell in row]
        for row in rows
        for line in range(max(cell.count("\n") for cell in row) + 1)
    ]
    table = tabulate(lines, header, "latex_booktabs", disable_numparse=True)
    notes = " ".join(f"{ranking.title}. {ranking.method}".split())
    return f"% {notes}\n{table}\n"


def comma_separated(ranking: Ranking) -> str:
    """A row for each run and figure, unrounded."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    header = "rank run folder metric value low high difference difference_low difference_high"
    writer.writerow([*header.split(), "p_holm", "paper"])
    for place, entry in enumerate(ranking.entries, 1):
        for metric, estimate in entry.mean.items():
            gap = entry.differences.get(metric)
            numbers = [
                *(estimate.value, *estimate.interval),
                *((gap.value, *gap.interval) if gap else (math.nan,) * 3),
                *(entry.p_values.get(metric, math.nan), entry.paper().get(metric, math.nan)),
            ]
            # A name starts with a setting and a resolved folder with its root: never a formula.
            names = [entry.name, entry.run.folder.resolve(), metric]
            writer.writerow([place, *names, *("" if math.isnan(x) else x for x in numbers)])
    return out.getvalue()


FORMATS = {"text": text, "markdown": markdown, "latex": latex, "csv": comma_separated}
SUFFIXES = {".txt": "text", ".md": "markdown", ".tex": "latex", ".csv": "csv"}
