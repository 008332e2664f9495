"""Runs that differ only in their seeds, as one system; and how two systems' configs differ."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from stsframe.comparison.names import NO_EFFECT, given_name, label, names, unseeded
from stsframe.comparison.runs import Run
from stsframe.components.specs import SHARED_KINDS, SHARED_SETTINGS, Spec


@dataclass(eq=False)
class System:
    """`runs` are its repeats, by seed."""

    name: str
    runs: dict[str, Run]

    @property
    def first(self) -> Run:
        return next(iter(self.runs.values()))


def systems(runs: Sequence[Run]) -> list[System]:
    """The same seed twice is no repeat, so a run that was made again is a system of its own."""
    groups: list[tuple[str, dict[str, Run]]] = []
    for run in runs:
        code = run.record.get("code", {})
        key = json.dumps([run.outside, run.config["run"], _recipe(run), code], sort_keys=True)
        seed = _seed(run)
        group = next((own for other, own in groups if other == key and seed not in own), None)
        if group is None:
            groups.append((key, {seed: run}))
        else:
            group[seed] = run
    found = [System("", own) for _, own in groups]
    for system, name in zip(found, names([system.first for system in found]), strict=True):
        system.name = name
    return found


def _recipe(run: Run) -> Spec:
    return {key: value for key, value in unseeded(run.config).items() if key not in NO_EFFECT}


def _seed(run: Run) -> str:
    """The run's seed, and any other that one of its components was given."""

    def seeds(node: Any) -> Iterator[Any]:
        for key, value in node.items() if isinstance(node, dict) else ():
            yield from [value] if key == "seed" else seeds(value)

    return "/".join(map(str, dict.fromkeys(seeds(run.config))))


def changes(base: Run, run: Run) -> list[str]:
    """What `run` has otherwise than `base`, as `key: before -> after`."""
    if run.outside or base.outside:
        return [f"predictions from {run.folder.name}"] if run.outside else _outline(run)
    if given_name(run) or given_name(base):
        return _outline(run)
    found = list(_changes(_recipe(base), _recipe(run), "", base.config, run.config))
    before, after = base.record.get("code", {}), run.record.get("code", {})
    edited = [name for name in after if before.get(name, after[name]) != after[name]]
    return found + [f"other code of the plugin '{name}'" for name in edited]


def _outline(run: Run) -> list[str]:
    if run.config["model"]:
        return ["a model that was evaluated as it is, without training"]
    keys = [key for key in ("features", "learner", "train", "train_size") if run.config[key]]
    return [f"{key}: {label(run.config[key], (key,))}" for key in keys]


def _changes(old: Spec, new: Spec, place: str, *tops: Spec) -> Iterator[str]:
    for key in dict.fromkeys([*old, *new]):
        before, after, where = old.get(key), new.get(key), f"{place}{key}"
        if before == after:
            continue
        inherited = [unseeded(top.get(key)) for top in tops] == [before, after]
        if place and key in (*SHARED_KINDS, *SHARED_SETTINGS) and inherited:
            continue  # it is said once, of the top level
        if place.endswith("features.") and None in (before, after):
            yield f"{where}: {'added' if before is None else 'removed'}"
        elif all(isinstance(side, dict | None) for side in (before, after)) and (
            (before or {}).get("name") == (after or {}).get("name")
        ):
            yield from _changes(before or {}, after or {}, f"{where}.", *tops)
        else:
            one, other = (label(side, ()) or "null" for side in (before, after))
            yield f"{where}: {one} -> {other}" if one != other else f"{where}: other files"
