"""Prints what experiments found: one run beside its paper, or several in a ranking."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tabulate import tabulate

from stsframe.cli.console import say
from stsframe.experiment.folder import read_config
from stsframe.runtime.atomic import new_file

if TYPE_CHECKING:
    from stsframe.comparison.ranking import Ranking


def _cell(ours: float | None, published: float | None) -> str:
    text = "undefined" if ours is None else f"{ours:.4f}"
    return text if published is None else f"{text} (paper {published:.4f})"


def summary(folder: Path) -> str:
    """One run's figures, set by set, with the paper's beside them."""
    figures: dict[str, Any] = json.loads((folder / "metrics.json").read_bytes())
    paper = read_config(folder)["paper"]
    sets = figures["sets"] | ({"mean": figures["mean"]} if len(figures["sets"]) > 1 else {})
    names = [name for name in figures["mean"] if name != "n"]
    rows = [
        [key, own["n"], *(_cell(own[name], paper.get(key, {}).get(name)) for name in names)]
        for key, own in sets.items()
    ]
    table = tabulate(rows, ["set", "n", *names], disable_numparse=True)
    return f"task={figures['task']} run={figures['run']}\n{table}"


def write_page(ranking: "Ranking", path: Path) -> None:
    from stsframe.comparison.page import page

    with new_file(path) as draft:
        draft.write_text(page(ranking), "utf-8")
    say(f"wrote {path}")


def show(folders: list[Path], page: Path | None) -> None:
    """A sweep over several tasks gives a table, and a numbered page, for each."""
    if len(folders) == 1:
        print(summary(folders[0]))
    if len(folders) > 1 or page:
        from stsframe.comparison import runs, table
        from stsframe.comparison.ranking import rank

        groups = runs.by_data([runs.read(folder) for folder in folders])
        for number, group in enumerate(groups, 1):
            ranking = rank(group)
            if len(folders) > 1:
                print(table.text(ranking))
            if page:
                numbered = page.with_stem(f"{page.stem}-{number}")
                write_page(ranking, numbered if len(groups) > 1 else page)
    if folders:
        say(f"saved in {os.path.commonpath([folder.resolve() for folder in folders])}")
