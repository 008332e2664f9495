"""Names each run by what sets its config apart from the others'."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from stsframe.comparison.runs import Run
from stsframe.components.specs import SHARED_KINDS, SHARED_SETTINGS, Spec

Place = tuple[str, ...]
NO_EFFECT = (
    "run",
    "task",
    "paper",
    "overrides",
    "cache",
    "accept_terms",
    "ablation",
    "metrics",
    "save_features",
)
"""The keys of a config that say nothing of the system."""


def _at(config: Spec, place: Place) -> Any:
    node: Any = config
    for key in place:
        node = node.get(key) if isinstance(node, dict) else None
    return node


def label(node: Any, place: Place) -> str | None:
    """A value as an override would spell it. A component is its name."""
    if node is None:
        return None
    if isinstance(node, dict):
        return f"[{','.join(node)}]" if place == ("features",) else node.get("name", "")
    if isinstance(node, list):
        return f"[{','.join(str(label(item, ())) for item in node)}]"
    return node if isinstance(node, str) else json.dumps(node)


def _differences(configs: Sequence[Spec], place: Place = ()) -> Iterator[Place]:
    """Where configs differ. Settings are compared only between like components."""
    if len(place) > 1 and _follows(configs, place):
        return
    if len({label(_at(config, place), place) for config in configs}) > 1:
        yield place
    alike: dict[Any, list[Spec]] = {}
    for config in configs:
        if isinstance(node := _at(config, place), dict):
            alike.setdefault(node.get("name"), []).append(config)
    for group in alike.values():
        for key in dict.fromkeys(key for config in group for key in _at(config, place)):
            having = [c for c in group if place != ("features",) or key in c["features"]]
            if len(having) > 1 and key != "name" and (place or key not in NO_EFFECT):
                yield from _differences(having, (*place, key))


def _follows(configs: Sequence[Spec], place: Place) -> bool:
    """Whether a slot, or a set's own part, differs because the top level does."""
    tops = [config.get(place[-1]) for config in configs]
    filled = place[-1] in (*SHARED_KINDS, *SHARED_SETTINGS) and any(
        _at(config, place) == top for config, top in zip(configs, tops, strict=True)
    )
    of_set = len(place) == 3 and place[0] == "sets"
    return (filled or of_set) and any(top != tops[0] for top in tops)


def _name(config: Spec, places: Sequence[Place], kin: Sequence[Spec]) -> str:
    parts = []
    for place in places:
        value = label(_at(config, place), place)
        if place == ("features",):
            fullest = max((other["features"] for other in kin), key=len)
            lacking = [key for key in fullest if key not in config["features"]]
            if len(lacking) == 1 and len(config["features"]) == len(fullest) - 1 > 1:
                parts.append(f"without {lacking[0]}")
                continue
        if value or place == ("train_size",):
            parts.append(f"{'.'.join(place)}={value or 'all'}")
    return " ".join(parts) or f"run={config['run']}"


def unseeded(node: Any) -> Any:
    """A config without its seeds, which make repeats of a system and not another."""
    if not isinstance(node, dict):
        return node
    return {key: unseeded(value) for key, value in node.items() if key != "seed"}


def given_name(run: Run) -> str:
    """The name of a system that was not trained here, or nothing."""
    if run.outside or not run.config["model"]:
        return run.outside
    settings = (f"job.{key}={value}" for key, value in run.config["job"].items())
    return " ".join([f"model={run.config['model']}", *settings])


def names(runs: Sequence[Run]) -> list[str]:
    trained = iter(_of_configs([unseeded(run.config) for run in runs if not given_name(run)]))
    found = [given_name(run) or next(trained) for run in runs]
    counts = Counter(found)
    return [
        name if counts[name] == 1 else f"{name} ({run.folder})"
        for name, run in zip(found, runs, strict=True)
    ]


def _of_configs(configs: Sequence[Spec]) -> list[str]:
    kin = {c["run"]: [other for other in configs if other["run"] == c["run"]] for c in configs}
    places: list[Place] = [("run",)] if len(kin) > 1 else []
    for group in kin.values():
        places += _differences(group)
    # Between different runs nearly everything differs, so only what was asked for is named.
    for line in (line for config in configs for line in config["overrides"]):
        place = tuple(line.lstrip("+~").partition("=")[0].split("."))
        labels = {label(_at(config, place), place) for config in configs}
        if len(kin) > 1 and place[0] not in NO_EFFECT and len(labels) > 1:
            places.append(place)
    return [_name(config, list(dict.fromkeys(places)), kin[config["run"]]) for config in configs]
