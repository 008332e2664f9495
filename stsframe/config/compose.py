"""Composes a task, a run and overrides into the resolved config of an experiment."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

import msgspec

from stsframe.components import model_config
from stsframe.components.registry import registry
from stsframe.components.specs import Spec
from stsframe.config import overrides, runs, tasks
from stsframe.config.library import Library
from stsframe.runtime.errors import UserError, unknown
from stsframe.tables.reader import listed
from stsframe.text.languages import language_name


class Options(msgspec.Struct):
    """The top-level settings. Their defaults are in conf/config.yaml."""

    task: str
    run: str | None
    model: str | None
    language: str | None
    seed: Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
    folds: Annotated[int, msgspec.Meta(ge=2)] | Literal["sets"] | None
    train_size: int | float | None
    metrics: list[str] | str | None
    ablation: bool
    save_features: bool
    cache: bool
    accept_terms: bool


def _options(library: Library, layers: list[dict[str, Any]]) -> Options:
    fields = Options.__struct_fields__
    given = {key: value for key, value in library.defaults().items() if key in fields}
    for layer in layers:
        [(key, value)] = layer.items()
        if key not in (*fields, *runs.LAYER_KEYS, "sets", "job"):
            raise unknown("setting", key, [*fields, *runs.LAYER_KEYS, "sets", "job", "hydra"])
        if key in fields and not (key == "task" and isinstance(value, Mapping)):
            given[key] = (
                str(value) if key in ("task", "run", "model") and value is not None else value
            )
    options: Options = model_config.strict(overrides.interpolate(given), Options, "the config")
    size = options.train_size
    if size is not None and not (size >= 2 if isinstance(size, int) else 0 < size <= 1):
        raise UserError(
            f"train_size must be 2 or more pairs, or a share such as 0.1 or 1.0, not {size}"
        )
    return options


def _stacked(library: Library, layers: list[dict[str, Any]], test_set: str | None) -> Spec:
    """The layers for one set. Within a layer, what it says of that set comes last."""
    ordered: list[Mapping[str, Any]] = []
    for layer in layers:
        ordered += [layer, (layer.get("sets") or {}).get(test_set) or {}]
    return overrides.interpolate(runs.stack(library, ordered))


def compose_model(run: str, lines: Sequence[str]) -> Spec:
    """A run's model config, outside any task."""
    library = Library()
    layers = overrides.layers(overrides.parse(lines))
    for layer in layers:
        runs.check_keys(layer, (*model_config.KEYS, "language", "seed"), "overrides")
    options = _options(library, layers)
    name = runs.find(library, "", run)
    task = name.rpartition("/")[0]
    own = library.read("task", task).get("language") if task in library.names("task") else None
    stacked = _stacked(library, runs.files(library, name, task) + layers, None)
    return model_config.resolve(stacked, options.language or own or "english", options.seed)


def compose_job(job: str, lines: Sequence[str], own: Mapping[str, Any] | None = None) -> Spec:
    """The steps of an everyday job: those of `job/<job>.yaml`, then a model's `own`, then `--set`.

    Each value is a setting, or a spec for `specs.build`. The file names every key that may be set.
    """
    if isinstance(lines, str):
        raise UserError(f"overrides is a list, as in overrides=[{lines!r}]")
    library = Library()
    steps = dict(library.read("job", job))
    for layer in [own or {}, *(overrides.layers(overrides.parse(lines)) if lines else [])]:
        runs.check_keys(layer, tuple(steps), "overrides")
        for key, value in layer.items():
            if key == "features":
                steps[key] = runs.stack(library, [steps, layer])[key]
            else:
                steps[key] = runs.merge(steps[key], value)
    return steps


def compose(lines: Sequence[str], library: Library | None = None) -> Spec:
    """The resolved config: plain data that says everything about an experiment."""
    library = library or Library()
    layers = overrides.layers(overrides.parse(lines))
    options = _options(library, layers)
    changes = [layer["task"] for layer in layers if isinstance(layer.get("task"), Mapping)]
    task = tasks.read(library, options.task, changes)
    if not _recipe_keys(options, layers):
        options.model = options.model or task.model
    if options.model:
        _check_alone(options, layers)
    default = task.records_run if task.fields and task.records_run else task.run
    run = None if options.model else options.run or default
    name = runs.find(library, options.task, run) if run else ""
    files = runs.files(library, name, options.task) if run else []
    for layer in layers:
        runs.check_keys(layer.get("sets", {}), tuple(task.sets), "sets")
        for key, part in layer.get("sets", {}).items():
            runs.check_keys(part, runs.LAYER_KEYS, f"sets.{key}")
    language = language_name(options.language or task.language)

    def plan(key: str | None) -> Spec:
        stacked = _stacked(library, files + layers, key)
        whole = model_config.resolve(stacked, language, options.seed)
        if task.fields and run:
            whole["features"] = _of_fields(whole["features"], listed(task.fields))
        switches = {flag: stacked.get(flag, False) for flag in ("drop_overlap", "untrained")}
        for flag, value in switches.items():
            if not isinstance(value, bool):
                raise UserError(f"{flag} must be true or false, not {value!r}")
        if stacked.get("train") in ([], ""):
            raise UserError(
                "train=[] leaves nothing to train on; name data sets, "
                "or evaluate a model as it is with model=NAME"
            )
        train = stacked.get("train") or (task.sets[key].train if key else None) or task.train
        found = [
            tasks.source(library, one, "train")
            for one in (train if isinstance(train, list) else [train])
        ]
        sources = [source for source in found if source and _place(source) not in held_out]
        return {**{k: whole[k] for k in model_config.KEYS}, "train": sources, **switches}

    tests = _tests(library, task, options.task)
    folds = options.folds or (None if tests else 5)
    if folds and task.job:
        raise UserError(f"task={options.task} takes no folds; develop with task.split=dev")
    split = "validation" if folds else task.split
    # SICK's development set trains the runs that are tested, but never those that it judges.
    held_out = [_place(source) for source in tests.values()] if split == "dev" else []
    plans = {key: plan(key) for key in tests}
    common = next(iter(plans.values())) if plans else plan(None)
    published = name.startswith(f"{options.task}/") and split == "test" and not options.train_size
    return {
        **msgspec.to_builtins(options),
        "task": {
            "name": options.task,
            "split": split,
            "labels_from": task.labels_from,
            "scale": task.scale and list(task.scale),
            "train_language": task.train_language and language_name(task.train_language),
            "reports": task.reports,
            "sets": tests,
            **{key: getattr(task, key) for key in ("mean", "job", "sample", "forms")},
            **({} if task.answers is None else {"answers": task.answers, "wrong": task.wrong}),
        },
        "job": _job_settings(lines, task),
        "run": run,
        "language": language,
        "folds": folds,
        "metrics": _metrics(task.metrics if options.metrics is None else options.metrics),
        **common,
        "sets": {
            key: {part: value for part, value in own.items() if value != common[part]}
            for key, own in plans.items()
            if own != common
        },
        "paper": files[-1].get("paper", {}) if published else {},
        "overrides": list(lines),
    }


def _of_fields(features: Spec, fields: list[str]) -> Spec:
    names = [name.partition("=")[0] for name in fields]
    own = {key: spec | {"fields": names} for key, spec in features.items() if "fields" in spec}
    if not own:
        raise UserError("task.fields needs a run that compares fields, such as records/trained")
    return features | own


def _place(source: Spec) -> list[Any]:
    return [source.get(key) for key in ("files", "options", "pooled")]


def _recipe_keys(options: Options, layers: list[dict[str, Any]]) -> list[str]:
    """The settings given that only make sense for a run that is trained."""
    given = [key for layer in layers for key in layer if key in (*runs.LAYER_KEYS, "sets")]
    return given + [key for key in ("run", "train_size", "ablation") if getattr(options, key)]


def _job_settings(lines: Sequence[str], task: tasks.Task) -> dict[str, str]:
    """What `job.KEY=VALUE` passes on to the job, as `--set` would."""
    given = [line.lstrip("+") for line in lines if re.match(r"\+*job\b", line)]
    if given and not (task.job and all(line.startswith("job.") for line in given)):
        raise UserError(f"{given[0]}: write job.KEY=VALUE, on a job's task such as task=linking")
    return {key: value for line in given for key, _, value in [line[4:].partition("=")]}


def _check_alone(options: Options, layers: list[dict[str, Any]]) -> None:
    if given := _recipe_keys(options, layers):
        raise UserError(
            f"model={options.model} is evaluated as it is, so it takes no {given[0]}; "
            "run the two apart, and compare their folders"
        )


def _metrics(given: list[str] | str | None) -> list[str] | None:
    if given is None:
        return None
    names = list(dict.fromkeys([given] if isinstance(given, str) else given))
    if not names:
        raise UserError(
            f"metrics=[] names none; choose from: {', '.join(registry().names('metric'))}"
        )
    for name in names:
        registry().get("metric", name)
    return names


def _tests(library: Library, task: tasks.Task, name: str) -> Spec:
    tests = {}
    for key, entry in task.sets.items():
        if task.split == "dev" and entry.dev is None:
            raise UserError(f"the task '{name}' has no development data; validate with folds=5")
        given = entry.dev if task.split == "dev" else entry.test
        if source := tasks.source(library, given, key):
            tests[key] = source
    return tests
