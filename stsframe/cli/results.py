"""Prints what experiments found: one run beside its paper, or several in a ranking."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tabulate import tabulate

from stsframe.cli.console import say
from stsframe.experiment.folder import read_config
from stsframe.tables import output
from stsframe.tables.overwriting import check_outputs

if TYPE_CHECKING:
    from stsframe.comparison.compare import Comparison


def _cell(ours: float | None, published: float | None) -> str:
    text = "undefined" if ours is None else f"{ours:.4f}"
    return text if published is None else f"{text} (paper {published:.4f})"


def summary(folder: Path) -> str:
    """One run's figures, set by set, with the paper's beside them."""
    figures: dict[str, Any] = json.loads((folder / "metrics.json").read_bytes())
    config = read_config(folder)
    paper = config["paper"]
    sets = figures["sets"] | ({"mean": figures["mean"]} if len(figures["sets"]) > 1 else {})
    names = [name for name in figures["mean"] if name != "n"]
    split = figures["split"]
    rows = [
        [
            split if key == "test" else key,
            own["n"],
            *(_cell(own[n], paper.get(key, {}).get(n)) if n in own else "" for n in names),
        ]
        for key, own in sets.items()
    ]
    run = figures["run"] if config["model"] else f"run={figures['run']}"
    table = tabulate(rows, ["set", "n", *names], disable_numparse=True)
    return f"task={figures['task']} {run}, {split} split\n{table}"


def write_page(comparison: "Comparison", path: Path, per_set: bool = False) -> None:
    from stsframe.comparison.page import page

    output.write_page(path, page(comparison, per_set))


def show(folders: list[Path], page: Path | None) -> "Comparison | None":
    """Print one run's figures, or one table of several. A learning curve always gets a page."""
    if not folders:
        return None
    common, found = Path(os.path.commonpath([folder.resolve() for folder in folders])), None
    if len(folders) == 1:
        print(summary(folders[0]))
    if len(folders) > 1 or page:
        from stsframe.comparison import charts, grid, table
        from stsframe.comparison.compare import compare

        found = compare(folders, lenient=True)
        if len(folders) > 1:
            print(table.text(grid.main(found)))
        if page or any(map(charts.learning_curve, found.rankings)):
            page = page or common / "learning_curve.html"
            check_outputs(pages=[page])
            write_page(found, page)
    say(f"saved in {common}")
    return found
