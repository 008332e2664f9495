"""Runs an experiment again from its folder, and says what is not as it was."""

import json
import logging
from pathlib import Path

import numpy as np

from stsframe.components import code
from stsframe.experiment import folder, job
from stsframe.experiment.plans import with_defaults
from stsframe.runtime.errors import UserError

log = logging.getLogger(__name__)


def repeat(source: Path, target: Path, accept_terms: bool) -> list[Path]:
    """Repeat a run, or each run of a sweep, into the same layout."""
    if target.resolve() == source.resolve():
        raise UserError(f"repeating into {source} would replace it; choose another folder")
    found = folder.find([source])
    # A run makes its own ablations again.
    runs = [one for one in found if one.parent.name != "ablation" or one.parents[1] not in found]
    return [
        written
        for one in runs
        for written in _repeat(one, target / one.relative_to(source), accept_terms)
    ]


def _repeat(source: Path, target: Path, accept_terms: bool) -> list[Path]:
    """Nothing comes from the cache, and terms that someone else accepted do not count."""
    try:
        config = with_defaults(folder.read_config(source))
        record = folder.read_record(source)
        versions, data = dict(record["versions"]), set(record["data"].values())
    except (KeyError, TypeError, AttributeError, json.JSONDecodeError) as error:
        raise UserError(f"the run folder {source} is damaged: {error!r}") from None
    for name in code.edited(record.get("code", {})):
        log.warning("the code of the plugin '%s' has changed since the run in %s", name, source)
    if config["model"]:
        config["model_copy"] = str(source / "model")
    here = folder.versions()
    for name, version in versions.items():
        if here.get(name) != version:
            log.warning("%s was %s and is now %s", name, version, here.get(name, "not installed"))
    written = job.run(config | {"cache": False, "accept_terms": accept_terms}, target)
    for file, checksum in folder.read_record(target)["data"].items():
        if checksum not in data:
            log.warning("%s is not the file that the first run read", file)
    if _same_predictions(source, target):
        log.info("the predictions are the same as in %s", source)
    else:
        log.warning("the predictions differ from those in %s", source)
    return written


def _same_predictions(*runs: Path) -> bool:
    """But for a score's last digits, which depend on the CPU."""
    try:
        first, second = (folder.read_table(r / "predictions.tsv", folder.PREDICTIONS) for r in runs)
        for name, (ids, scores, *rest) in first.items():
            other_ids, others, *other_rest = second.pop(name)
            both = np.array([[score or 0 for score in own] for own in (scores, others)], float)
            if (ids, rest) != (other_ids, other_rest) or np.ptp(both, axis=0).max() > 1e-9:
                return False
    except (KeyError, ValueError):  # other sets or sizes, or a damaged table
        return False
    return not second
