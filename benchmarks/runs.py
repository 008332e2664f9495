"""Runs an experiment as a user does, for the scripts that tabulate many."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple


class Cost(NamedTuple):
    seconds: float
    gigabytes: float


def run(task: str, name: str, folder: Path, *overrides: str) -> Cost:
    """One run's CPU time and peak memory."""
    arguments = [f"task={task}", f"run={name}", f"hydra.run.dir={folder}", *overrides]
    process = subprocess.Popen([sys.executable, "-m", "stsframe", *arguments], stdout=sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"task={task} run={name} failed")
    gigabytes = usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)
    return Cost(usage.ru_utime + usage.ru_stime, gigabytes)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--runs", type=Path, default=Path("outputs/results"), metavar="DIR")
    parser.add_argument("--keep", action="store_true", help="reuse the runs that are in DIR")


def metrics(task: str, name: str, options: argparse.Namespace) -> dict[str, dict[str, Any]]:
    """A run's figures for each set, and for their `mean`."""
    folder = options.runs / task / name
    if not (options.keep and (folder / "metrics.json").exists()):
        cost = run(task, name, folder)
        print(f"{task}/{name}: {cost.seconds:.0f} s, {cost.gigabytes:.2f} GB", flush=True)
    found = json.loads((folder / "metrics.json").read_text("utf-8"))
    return {**found["sets"], "mean": found["mean"]}
