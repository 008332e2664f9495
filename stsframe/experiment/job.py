"""One experiment from its resolved config to its folder, with its ablations."""

import contextlib
import io
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from stsframe.components.specs import Spec
from stsframe.data.files import terms_accepted
from stsframe.experiment import evaluation, folder
from stsframe.experiment.evaluation import Evaluation
from stsframe.experiment.job_evaluation import JobEvaluation
from stsframe.experiment.plans import plans
from stsframe.model import Model
from stsframe.runtime.errors import UserError


@contextlib.contextmanager
def _logged() -> Iterator[io.StringIO]:
    text = io.StringIO()
    handler = logging.StreamHandler(text)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.getLogger().addHandler(handler)
    try:
        yield text
    finally:
        logging.getLogger().removeHandler(handler)


def ablations(config: Spec) -> dict[str, Spec]:
    """The config without each feature set, and with each alone."""
    keys = list(dict.fromkeys(key for plan in plans(config) for key in plan.model["features"]))
    if len(keys) < 2:
        raise UserError("ablation needs a run with two or more feature sets")

    def keeping(part: Spec, kept: list[str]) -> Spec:
        if "features" not in part:
            return part
        return part | {"features": {k: v for k, v in part["features"].items() if k in kept}}

    choices = {f"without-{key}": [other for other in keys if other != key] for key in keys}
    choices |= {f"only-{key}": [key] for key in keys} if len(keys) > 2 else {}
    variants = {
        name: keeping(config, kept)
        | {"sets": {key: keeping(part, kept) for key, part in config["sets"].items()}}
        | {"ablation": False, "paper": {}}
        for name, kept in choices.items()
    }
    return {k: v for k, v in variants.items() if all(p.model["features"] for p in plans(v))}


def run(config: Spec, target: Path) -> list[Path]:
    """Carry out an experiment. Returns its folder, then those of its ablations."""
    variants = ablations(config) if config["ablation"] else {}
    jobs = {target: config} | {target / "ablation" / name: one for name, one in variants.items()}
    for place in jobs:
        folder.RUN.check(place)
    said: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        """Each variant reads the same data, and would give the same warnings."""
        new = record.levelno < logging.WARNING or record.getMessage() not in said
        said.add(record.getMessage())
        return new

    evaluation.log.addFilter(is_new)
    try:
        for place, one in jobs.items():
            figures(one, None, place)
    finally:
        evaluation.log.removeFilter(is_new)
    return list(jobs)


def figures(config: Spec, system: Any, target: Path | None) -> dict[str, Any]:
    """Evaluate, and write the folder if there is one. `system` stands in for the config's model."""
    accepted = terms_accepted.set(config["accept_terms"])
    try:
        with _logged() as log:
            if config["task"]["job"] or not isinstance(system, Model | None):
                done: Evaluation = JobEvaluation(config, system).run()
            else:
                done = Evaluation(config, system._scorer if system else None).run()
            return folder.write(target, done, log.getvalue()) if target else folder.figures(done)
    finally:
        terms_accepted.reset(accepted)
