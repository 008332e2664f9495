"""Runs as layers: a base run, the run's file, a set's differences, then the command line."""

from collections.abc import Mapping
from typing import Any

from stsframe.components import model_config
from stsframe.components.registry import registry
from stsframe.components.specs import Spec, as_spec
from stsframe.config.library import Library
from stsframe.runtime.errors import UserError, unknown

LAYER_KEYS = (*model_config.KEYS, "train", "drop_overlap", "untrained")
_RUN_KEYS = (*LAYER_KEYS, "base", "sets", "paper")


def find(library: Library, task: str, run: str) -> str:
    """A run's full name: looked up under the task, then among the shared and the qualified."""
    everything = library.all_runs()
    for name in (f"{task}/{run}", run):
        if name in everything:
            return name
    choices = library.names(f"run/{task}") + library.names("run") if task else everything
    hint = ", or another task's run, as in sick/run1" if task else ""
    raise UserError(f"{unknown('run', run, choices)}{hint}")


def files(
    library: Library, name: str, task: str, seen: tuple[str, ...] = ()
) -> list[dict[str, Any]]:
    """The content of a run's file, after those of its bases."""
    if name in seen:
        raise UserError(f"the run '{name}' is its own base")
    run = library.read("run", name)
    check_keys(run, _RUN_KEYS, f"the run '{name}'")
    check_keys(run.get("sets") or {}, None, f"the run '{name}': sets")
    for key, layer in (run.get("sets") or {}).items():
        check_keys(layer, LAYER_KEYS, f"the run '{name}', set '{key}'")
    if "base" not in run:
        return [run]
    base = _base(library, name, str(run["base"]), task)
    return [*files(library, base, task, (*seen, name)), run]


def _base(library: Library, name: str, given: str, task: str) -> str:
    """`${task}/NAME` is what `run=NAME` gives on this task, and `/NAME` is the shared run."""
    if given.startswith("/"):
        return find(library, "", given[1:])
    if given.startswith("${task}/"):
        given = given.removeprefix("${task}/")
        return find(library, "" if name == f"{task}/{given}" else task, given)
    folder, _, own = name.rpartition("/")
    base = find(library, "" if given == own else folder, given)
    tasks_own = f"{task}/{given}"
    differs = given != own and base != tasks_own and tasks_own in library.all_runs()
    if differs and not library.is_bundled("run", name):
        library.warn(
            f"the run '{name}' has 'base: {given}', which is not what run={given} gives on this "
            f"task: that is {tasks_own}. Write 'base: ${{task}}/{given}' to build on that one, "
            f"or 'base: /{base}' to keep this one"
        )
    return base


def check_keys(given: Any, known: tuple[str, ...] | None, where: str) -> None:
    if not isinstance(given, Mapping):
        raise UserError(f"{where} must be a mapping, not {given!r}")
    for key in given:
        if known is not None and key not in known:
            raise UserError(f"{where}: {unknown('key', key, known)}")


def stack(library: Library, layers: list[Mapping[str, Any]]) -> Spec:
    """Lay each layer over those before it."""
    result: Spec = {}
    for layer in layers:
        for key in LAYER_KEYS:
            if key == "features" and key in layer:
                result[key] = _features(library, result.get(key, {}), layer[key])
            elif key in layer:
                result[key] = merge(result.get(key), layer[key])
    return result


def merge(old: Any, new: Any) -> Any:
    """A mapping without a name adjusts what was there. Anything else replaces it."""
    if not isinstance(new, Mapping) or "name" in new or not isinstance(old, str | Mapping):
        return new
    spec = as_spec(old, "")
    return spec | {key: merge(spec.get(key), value) for key, value in new.items()}


def _features(library: Library, old: Spec, new: Any) -> Spec:
    def ready(key: Any) -> Any:
        if key in library.names("features"):
            return library.read("features", key)
        if key in registry().names("features"):
            return key
        choices = {*old, *library.names("features"), *registry().names("features")}
        raise unknown("feature set", key, choices)

    if not isinstance(new, Mapping):
        keys = [str(key) for key in (new if isinstance(new, list) else [new])]
        return {key: old.get(key) or ready(key) for key in keys}
    result = dict(old)
    for key, spec in new.items():
        if spec is None:
            if result.pop(key, None) is None and key not in library.names("features"):
                raise unknown("feature set", key, old)
        elif isinstance(spec, str):
            result[key] = ready(spec)
        elif "name" in as_spec(spec, f"features.{key}"):
            result[key] = spec
        else:
            result[key] = merge(old.get(key) or ready(key), spec)
    return result
