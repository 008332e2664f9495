"""Testing only the winner of a sweep on development data or folds."""

import itertools
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from hydra.core.override_parser.types import Quote, QuotedString

from stsframe.comparison.compare import Comparison
from stsframe.config import overrides
from stsframe.config.compose import compose
from stsframe.config.library import Library
from stsframe.runtime.errors import UserError

_CHOOSING = ("folds", "task.split")


def _key(line: str) -> str:
    return line.partition("=")[0].lstrip("+")


def check(lines: Sequence[str], library: Library) -> None:
    """Refuse, before any work, a sweep that would choose on a test set or that has none."""
    parsed = overrides.parse(lines)
    if any(one.key_or_group == "ablation" and one.value() is not False for one in parsed):
        raise UserError("--test-best takes no ablation; sweep over features=[...] instead")
    choices = [
        [f"{one.key_or_group}={value}" for value in one.sweep_string_iterator()]
        if one.is_sweep_override()
        else [str(one.input_line)]
        for one in parsed
        if one.key_or_group.partition(".")[0] in ("task", "folds")
    ]
    for own in itertools.product(*choices):
        task = compose(own, library)["task"]
        if task["split"] == "test":
            raise UserError(
                "--test-best must not choose on the test set; add folds=5 or task.split=dev"
            )
        if not task["sets"]:
            raise UserError(f"--test-best needs a test set, and the task '{task['name']}' has none")


def winners(
    comparison: Comparison, jobs: Mapping[Path, Sequence[str]], lines: Sequence[str]
) -> Iterator[tuple[str, list[str]]]:
    """For each task, its best system's name, and the sweep that tests it with all its seeds."""
    sweep = Path(os.path.commonpath([folder.parent for folder in jobs]))
    hydras = [line for line in lines if _key(line).startswith("hydra")]
    hydras = [line for line in hydras if not _key(line).startswith("hydra.sweep.")]
    for ranking in comparison.rankings:
        best = ranking.entries[0]
        seeds: dict[str, dict[str, None]] = {}
        for run in best.system.runs.values():
            for line in jobs[run.folder]:
                if _key(line).split(".")[-1] == "seed":
                    seeds.setdefault(_key(line), {})[line.partition("=")[2]] = None
        own = [line for line in jobs[best.run.folder] if _key(line) not in (*_CHOOSING, *seeds)]
        own += [f"{key}={','.join(values)}" for key, values in seeds.items()]
        place = sweep / re.sub(r"[^\w.]+", "-", f"test-{ranking.name}")
        folder = QuotedString(str(place), Quote.single).with_quotes()
        name = f"{best.name}, on task={ranking.name}"
        yield name, [*own, "task.split=test", *hydras, f"hydra.sweep.dir={folder}"]
