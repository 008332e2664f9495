"""Prints what experiments found."""

import json
from pathlib import Path
from typing import Any

from tabulate import tabulate

from stsframe.cli.console import say
from stsframe.experiment.folder import read_config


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


def show(folders: list[Path], page: Path | None) -> None:
    for folder in folders:
        print(summary(folder))
        say(f"saved in {folder}")
