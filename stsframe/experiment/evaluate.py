"""Evaluating anybody's system from Python."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from stsframe.config.compose import compose
from stsframe.config.overrides import as_typed
from stsframe.experiment import folder, job
from stsframe.experiment.plain import Plain
from stsframe.model import Model
from stsframe.runtime.errors import UserError

_METHODS = {"linking": "dedupe", "lookup": "index", "revisions": "diff", "support": "support"}


def evaluate(
    system: Any,
    tasks: Sequence[str] = ("sts",),
    *,
    overrides: Sequence[str] = (),
    output: str | os.PathLike[str] | None = None,
    name: str | None = None,
) -> dict[str, dict[str, Any]]:
    """For each task, what its `metrics.json` holds: the figures of its `sets`, and their `mean`.

    `system` is a model, its name or folder, a `function(texts_a, texts_b)` that gives scores, or
    an object with `encode(texts)`. `overrides` are written as on the command line:
    `["task.split=dev", "accept_terms=true"]`. With `output`, each task's run folder is written in
    that folder, for `stsframe compare`, which calls the system by its `name`.
    """
    if named := isinstance(system, str | os.PathLike):
        name, system = os.fspath(system), None
    name = name or getattr(system, "__name__", type(system).__name__).strip("<>")
    if isinstance(tasks, str) or isinstance(overrides, str):
        raise UserError('tasks and overrides are lists, as in tasks=["sts2016"]')
    lines = [as_typed(line) for line in [f"model={name}", *overrides]]
    configs = {task: compose([f"task={task}", *lines]) for task in tasks}
    systems = {task: None if named else _able(system, own) for task, own in configs.items()}
    if output is not None:
        for task in configs:
            folder.RUN.check(Path(output, task))
    return {
        task: job.figures(config, systems[task], None if output is None else Path(output, task))
        for task, config in configs.items()
    }


def _able(system: Any, config: dict[str, Any]) -> Any:
    """An object that has a model's method for the job does it in its own way."""
    if isinstance(system, Model) or hasattr(
        system, _METHODS.get(config["task"].get("job"), "score")
    ):
        return system
    if not (callable(system) or hasattr(system, "encode")):
        raise UserError(
            "a system is a model, its name, a function of two lists of texts, or an object with "
            f"encode; this is {type(system).__name__}"
        )
    if config.get("job"):
        raise UserError("job.KEY=VALUE sets a model's steps, and this system is no model")
    return Plain(system)
