"""Tasks: which data trains, which data tests, and what is written besides the figures."""

import fnmatch
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from stsframe.components.model_config import strict
from stsframe.components.registry import registry
from stsframe.config.library import Library
from stsframe.config.overrides import interpolate
from stsframe.config.runs import merge
from stsframe.data.files import manifest
from stsframe.runtime.errors import UserError, unknown


class Source(msgspec.Struct, omit_defaults=True):
    """A data set: its reader, that reader's files and options, and the scale of its scores.

    A job's set has a `part`. It is `permitted` if a shipped model may train on it, and `large` if
    a task takes it only when asked to. A task takes about `sample` of its rows.
    """

    reader: str
    files: list[str | None]
    name: str = ""
    options: dict[str, Any] = {}
    scale: tuple[float, float] | None = None
    part: Literal["train", "dev", "test"] | None = None
    permitted: bool = False
    large: bool = False
    sample: int | None = None


class TestSet(msgspec.Struct):
    """A set's test data, its development data, and its own training data if it has any."""

    test: Any
    dev: Any = None
    train: list[Any] | None = None


class Task(msgspec.Struct):
    """`model` is evaluated unless a run is asked for. With `fields`, the pairs are records, and
    the default run is `records_run`. With `job`, see docs/evaluating.md.
    """

    run: str
    sets: dict[str, Any] = {}
    model: str | None = None
    fields: list[str] | str | None = None
    records_run: str | None = None
    description: str = ""
    train: list[Any] = []
    scale: tuple[float, float] | None = None
    language: str = "english"
    train_language: str | None = None
    split: Literal["test", "dev"] = "test"
    reports: list[str] = []
    metrics: list[str] | str | None = None
    labels_from: Literal["threshold", "classifier"] = "threshold"
    mean: Literal["pairs", "sets"] = "pairs"
    job: Literal["linking", "lookup", "sameness", "revisions", "support"] | None = None
    select: list[str] | str | None = None
    sample: Annotated[int, msgspec.Meta(ge=2)] | None = None
    forms: list[Literal["whole", "few", "none"]] = []
    answers: Annotated[int, msgspec.Meta(ge=0, le=10_000)] | None = None
    wrong: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0


_READING = ("sheet", "encoding", "encoding_errors", "separator", "header")


def read(library: Library, name: str, changes: list[Mapping[str, Any]]) -> Task:
    """A task with the `task.*` overrides applied.

    A file may hold further keys that it refers to as `${task.key}`, for the user to set.
    """
    given = dict(library.read("task", name))
    if "base" in given:
        given = library.read("task", f"base/{given.pop('base')}") | given
    form = given.pop("own", None)
    own = [key for key in given if f"${{task.{key}}}" in json.dumps(given)]
    own = [key for key in own if key not in Task.__struct_fields__]
    own += [*form["files"], *form["options"], *_READING] if form else []
    for change in changes:
        for key in change:
            if key not in (*own, *Task.__struct_fields__):
                raise UserError(f"task: {unknown('setting', key, [*own, *Task.__struct_fields__])}")
        given = merge(_with_sets_for(given, change), change)
    if lacking := [f"task.{key}=..." for key, value in given.items() if value == "???"]:
        raise UserError(f"the task '{name}' needs {' and '.join(lacking)}")
    given = interpolate({"task": given})["task"]
    task: Task = strict({k: v for k, v in given.items() if k not in own}, Task, f"task '{name}'")
    if form and given.get(form["files"][0]):
        task.sets = {"own": _own_set(form, given)}
        task.forms = task.forms if any("forms" in change for change in changes) else []
    elif stray := [key for key in own if form and given.get(key) is not None]:
        raise UserError(f"task.{stray[0]} is for your own file; name that with task.file=FILE")
    elif task.job and not task.sets:
        task.sets = _selected(library, task)
    if (task.forms or task.answers is not None or task.wrong) and task.job != "linking":
        raise UserError("task.forms, task.answers and task.wrong are for task=linking")
    task.sets = {
        key: strict(entry, TestSet, f"task.sets.{key}")
        if isinstance(entry, Mapping) and "reader" not in entry
        else TestSet(entry)
        for key, entry in task.sets.items()
    }
    for report in task.reports:
        registry().get("report", report)
    return task


def _own_set(form: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """A user's files as a data set. `form` names the reader, and the keys of its arguments."""
    files = [str(given[key]) for key in form["files"] if given.get(key)]
    options = {key: given[key] for key in (*form["options"], *_READING) if key in given}
    entry = {"reader": form["reader"], "files": files, "options": options | form.get("fixed", {})}
    return dict.fromkeys(("test", "dev"), entry)


def _selected(library: Library, task: Task) -> dict[str, Any]:
    """The job's sets in the catalogue: those that `select` matches, or all but the large ones."""
    found = {
        name.removeprefix(f"{task.job}/"): library.dataset(name)
        for name in library.datasets()
        if name.startswith(f"{task.job}/")
    }
    own = [name for name, entry in found.items() if entry.get("part") == task.split]
    chosen = [] if task.select else [name for name in own if not found[name].get("large")]
    for pattern in [task.select] if isinstance(task.select, str) else task.select or ():
        if not (matched := fnmatch.filter(own, pattern)):
            other = "dev" if task.split == "test" else "test"
            hint = f"; it is in task.split={other}" * (found.get(pattern, {}).get("part") == other)
            raise UserError(f"task.select: {unknown(f'{task.split} set', pattern, own)}{hint}")
        chosen += matched
    if not chosen:
        raise UserError(f"no installed plugin has {task.split} sets for {task.job}")
    return {name: dict.fromkeys(("test", "dev"), f"{task.job}/{name}") for name in chosen}


def _with_sets_for(given: dict[str, Any], change: Mapping[str, Any]) -> dict[str, Any]:
    """A set is one data set or `{test, dev, train}`. Give each the form that a change to it has."""
    changed, sets = change.get("sets"), given.get("sets")
    if not (isinstance(changed, Mapping) and isinstance(sets, Mapping)):
        return given

    def has_parts(entry: Any) -> bool:
        return isinstance(entry, Mapping) and bool(entry.keys() & set(TestSet.__struct_fields__))

    shaped = dict(sets)
    for key in changed.keys() & sets.keys():
        if isinstance(changed[key], Mapping) and has_parts(changed[key]) != has_parts(sets[key]):
            shaped[key] = sets[key].get("test") if has_parts(sets[key]) else {"test": sets[key]}
    return given | {"sets": shaped}


def source(library: Library, given: Any, name: str) -> dict[str, Any] | None:
    """A catalogue name or an inline entry, written out. None if it has no file.

    A list of them is one set, of their pairs pooled. An entry with a name and no reader changes the
    catalogue's.
    """
    if isinstance(given, list):
        return {"name": name, "pooled": [source(library, one, name) for one in given]}
    if isinstance(given, Mapping) and "reader" not in given and "name" in given:
        given = library.dataset(given["name"]) | given
    if isinstance(given, str):
        name, given = given, library.dataset(given)
    found: Source = strict(given, Source, f"the data set '{name}'")
    registry().get("reader", found.reader)
    if None in found.files:
        return None
    found.name = found.name or name
    found.files = [_located(library, str(file)) for file in found.files]
    return dict(json.loads(msgspec.json.encode(found)))


def _located(library: Library, file: str) -> str:
    """Benchmark files and plugins' files keep their portable names; others become absolute."""
    installed = [folder for plugin in registry().plugins for folder in plugin.config_dirs]
    path = Path(file).expanduser()
    if file in manifest() or (not path.exists() and any((f / file).is_file() for f in installed)):
        return file
    beside = (folder / file for folder in library.folders if (folder / file).is_file())
    return str((path if path.exists() else next(beside, path)).resolve())
