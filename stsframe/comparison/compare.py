"""Runs on any number of tasks, sorted into a ranking for each."""

import dataclasses
import itertools
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from stsframe.comparison import outside, runs
from stsframe.comparison.names import NO_EFFECT, given_name
from stsframe.comparison.ranking import Options, Ranking, find_baseline, rank
from stsframe.comparison.runs import Run
from stsframe.comparison.systems import System, systems
from stsframe.experiment import folder
from stsframe.runtime.errors import UserError

log = logging.getLogger(__name__)


@dataclass
class Comparison:
    """A system has one name in all the rankings. `names` lists them, the baseline first."""

    rankings: list[Ranking]
    names: list[str]


def compare(
    places: Sequence[Path],
    options: Options = Options(),  # noqa: B008
    files: Mapping[str, Path] | None = None,
    lenient: bool = False,
) -> Comparison:
    """Compare the runs in some folders, and outside systems' `files` of predictions, by name.

    Runs on different data stand side by side if they come from a sweep, or `lenient` is set.
    """
    found = folder.find(places)
    groups = runs.by_data([runs.read(one) for one in found])
    likes = [group[0] for group in groups]
    for name, path in (files or {}).items():
        for run in outside.read(name, path, likes):
            [group] = [g for g in groups if g[0].config["task"] is run.config["task"]]
            group.append(run)
    columns = [systems(group) for group in groups]
    if len(columns) > 1:
        _name_alike(columns)
        if not lenient and set(found) <= set(places):
            _check(groups, columns)
    base = find_baseline([system for own in columns for system in own], options.baseline).name
    rankings: list[Ranking] = []
    seed = 0
    for name, own in zip(_column_names(groups), columns, strict=True):
        first = next((system for system in own if system.name == base), own[0])
        rankings.append(dataclasses.replace(rank(own, first, options, seed), name=name))
        seed += len(first.first.outcomes)
    names = [base, *(system.name for own in columns for system in own)]
    return Comparison(rankings, list(dict.fromkeys(names)))


def _check(groups: list[list[Run]], columns: list[list[System]]) -> None:
    """Runs that were named one by one are meant to be compared, so a misfit is a mistake."""
    for earlier, group in itertools.combinations(groups, 2):
        if earlier[0].task == group[0].task:
            raise UserError(runs.refusal(earlier, group[0]))
    alone = all(len(own) == 1 for own in columns)
    if alone and len({own[0].first.config["run"] for own in columns}) == len(columns):
        raise UserError(runs.refusal(groups[0], groups[1][0]))


def _column_names(groups: list[list[Run]]) -> list[str]:
    """Each task's name, with the settings that tell it from others on that task and split."""

    def settings(run: Run) -> list[str]:
        return [line[5:] for line in run.config["overrides"] if line.startswith("task.")]

    names: dict[tuple[str, str], list[Run]] = {}
    for group in groups:
        run = group[0]
        kin = [g[0] for g in groups if (g[0].task, g[0].split) == (run.task, run.split)]
        own = [line for line in settings(run) if not all(line in settings(one) for one in kin)]
        name = " ".join([run.task, *own])
        if earlier := names.get((name, run.split)):
            log.warning("%s; each has a column", runs.refusal(earlier, run))
            name += f" #{kin.index(run) + 1}"
        names[name, run.split] = group
    return [name for name, _ in names]


def _name_alike(columns: list[list[System]]) -> None:
    """Name systems by their overrides, since `run=fast` is another config on each task."""
    typed = {system: _typed(system.first) for own in columns for system in own}
    trained = [own for system, own in typed.items() if not given_name(system.first)]
    common = set.intersection(*map(set, trained)) if trained else set()
    for own in columns:
        names = [
            given_name(system.first)
            or " ".join([line for line in typed[system] if line not in common] or typed[system])
            or "default run"
            for system in own
        ]
        for place, (system, name) in enumerate(zip(own, names, strict=True)):
            count = names[: place + 1].count(name)
            system.name = name if count == 1 else f"{name} #{count}"


def _typed(run: Run) -> list[str]:
    """The overrides that make the system what it is, in a fixed order."""
    kept = []
    for line in run.config["overrides"]:
        key, _, value = line.partition("=")
        parts = key.lstrip("+~").split(".")
        if key == "run" or not (parts[0] in (*NO_EFFECT, "folds") or parts[-1] == "seed"):
            kept.append(f"features+={value}" if key == "+features" else line.lstrip("+"))
    kept.sort(key=lambda line: (not line.startswith("run="), line))
    if run.folder.parent.name == "ablation":
        kept.append(run.folder.name.replace("-", " ", 1))
    return kept
