"""Reads run folders, and refuses to compare runs on different data."""

import contextlib
import csv
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from stsframe.components.specs import Spec
from stsframe.experiment import folder as layout
from stsframe.experiment.plans import with_defaults
from stsframe.runtime.errors import UserError
from stsframe.text.dataset import Dataset
from stsframe.text.outcome import Kind, Outcome
from stsframe.text.tokens import Link


@dataclass(eq=False)
class Run:
    """A run folder's content. An outside system has a name, its file, and a config of its task."""

    folder: Path
    config: Spec
    record: dict[str, Any]
    outcomes: dict[str, Outcome]
    outside: str = ""
    unmeasured: frozenset[str] = frozenset()

    @property
    def task(self) -> str:
        return str(self.config["task"]["name"])

    @property
    def split(self) -> str:
        return str(self.config["task"]["split"])

    @property
    def weighted(self) -> bool:
        return bool(self.config["task"]["mean"] == "pairs")


def _places(cell: str) -> frozenset[tuple[int, int]]:
    return frozenset((int(i), int(j)) for i, j in (link.split("-") for link in cell.split()))


def _outcome(
    name: str, columns: list[list[str]], links: list[list[str]] | None, kind: Kind
) -> Outcome:
    ids, scores, labels, gold_scores, gold_labels, a, b, *more = columns
    groups, similarities = more or ([], [])
    gold = Dataset(
        ids,
        a,
        b,
        [float(score) for score in gold_scores] if any(gold_scores) else None,
        gold_labels if any(gold_labels) or kind != "pairs" else None,
        None if links is None else [_places(cell) for cell in links[2]],
        groups if any(groups) else None,
    )
    return Outcome(
        name,
        gold,
        np.array(scores, float) if any(scores) else None,
        labels if any(labels) or kind != "pairs" else None,
        None
        if links is None
        else [[Link(*at, 1, "") for at in sorted(_places(cell))] for cell in links[1]],
        kind,
        np.array(similarities, float) if any(similarities) else None,
    )


def read(folder: Path) -> Run:
    config = layout.read_config(folder)
    # A setting that is newer than the run is no difference. Its plugins need not be installed.
    with contextlib.suppress(UserError, LookupError, TypeError):
        config = with_defaults(config)
    try:
        record = layout.read_record(folder)
        sizes = json.loads((folder / "metrics.json").read_bytes())["sets"]
        links = (
            layout.read_table(folder / "links.tsv", layout.LINKS)
            if "links.tsv" in record["files"]
            else {}
        )
        sets = layout.read_table(folder / "predictions.tsv", layout.PREDICTIONS)
        kinds = dict.fromkeys(sizes, "pairs") | record.get("kinds", {})
        outcomes = {key: _outcome(key, sets[key], links.get(key), kinds[key]) for key in sizes}
        if any(len(outcomes[name].gold) != own["n"] for name, own in sizes.items()):
            raise ValueError("predictions.tsv does not have the pairs that metrics.json counts")
    except (OSError, ValueError, LookupError, TypeError, csv.Error) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise UserError(f"the run folder {folder} is damaged: {cause}") from None
    return Run(folder, config, record, outcomes, unmeasured=frozenset(record.get("unmeasured", ())))


def difference(one: Run, other: Run) -> str | None:
    """Why two runs are on different data, if they are."""
    if one.task != other.task:
        return f"one is on the task '{one.task}' and the other on '{other.task}'"
    if one.split != other.split:
        return f"one is on the {one.split} split and the other on the {other.split} split"
    if set(one.outcomes) != set(other.outcomes):
        return f"their sets differ: {', '.join(one.outcomes)} against {', '.join(other.outcomes)}"
    for name, outcome in one.outcomes.items():
        gold, theirs = outcome.gold, other.outcomes[name].gold
        if len(gold) != len(theirs):
            return f"the set '{name}' has {len(gold)} pairs in one and {len(theirs)} in the other"
        if gold != theirs:
            row = next(row for row in range(len(gold)) if gold.take([row]) != theirs.take([row]))
            return f"the pair {gold.ids[row]} of the set '{name}' has other texts or gold"
    return _versions(one, other)


def _versions(one: Run, other: Run) -> str | None:
    for file, checksum in one.record["data"].items():
        if other.record["data"].get(file, checksum) != checksum:
            return f"they read different versions of {file}"
    return None


def by_data(runs: Sequence[Run]) -> list[list[Run]]:
    """The runs in groups that can be compared."""
    groups: list[list[Run]] = []
    for run in runs:
        group = next((g for g in groups if _fits(run, g)), None)
        if group is None:
            groups.append([run])
        else:
            group.append(run)
    return groups


def _fits(run: Run, group: list[Run]) -> bool:
    """The pairs are the same throughout a group, but each run read its own training files."""
    return not difference(group[0], run) and not any(_versions(one, run) for one in group)


def refusal(one: Sequence[Run], other: Run) -> str:
    """Why a run does not belong in a group."""
    earlier = next(run for run in one if difference(run, other))
    return (
        f"cannot compare {earlier.folder} with {other.folder}, "
        f"which ran on different data: {difference(earlier, other)}"
    )
