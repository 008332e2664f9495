"""The run folder: written in one go when the run has succeeded. See docs/experiments.md."""

import csv
import json
import logging
import platform
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
import yaml

from stsframe.components import code
from stsframe.components.model_config import Search
from stsframe.components.registry import registry
from stsframe.components.specs import Spec
from stsframe.experiment import fingerprints, inspection, paths
from stsframe.experiment.evaluation import Evaluation
from stsframe.runtime.errors import UserError
from stsframe.runtime.folders import SCRATCH, Layout
from stsframe.scoring import storage
from stsframe.text.columns import MAX_CHARACTERS
from stsframe.text.outcome import Outcome
from stsframe.training import metrics

log = logging.getLogger(__name__)

PREDICTIONS = ("set", "id", "score", "label", "gold_score", "gold_label", "text_a", "text_b")
OF_JOBS = ("group", "similarity")
"""Further columns of predictions.tsv, where a run has them."""
LINKS = ("set", "id", "links", "gold_links")


def figures(evaluation: Evaluation) -> dict[str, Any]:
    """The content of metrics.json."""
    config = evaluation.config
    sets = {
        outcome.name: metrics.measure(outcome, evaluation.metric_names(outcome))
        for outcome in evaluation.outcomes
    }
    asked = config["metrics"] or ["f1"] * metrics.is_yes_no(evaluation.outcomes[0].gold)
    for name in () if config["task"]["job"] or evaluation.unmeasured else asked:
        if not any(name in own for own in sets.values()):
            log.warning(
                "there is no %s: %s, which this run did not give", name, metrics.needs(name)
            )
    names = {"task": config["task"]["name"], "split": config["task"]["split"]}
    names |= {"run": config["run"] or f"model={paths.model_name(config['model'])}"}
    names |= {"sets": sets, "mean": metrics.mean(sets, config["task"]["mean"] == "pairs")}
    return names | ({"trained_on": evaluation.trained_on} if config["task"]["job"] else {})


def _plugins(evaluation: Evaluation) -> set[str]:
    """The plugins that offer anything that a run names."""

    def names(node: Any) -> Iterator[Any]:
        if isinstance(node, dict | list):
            for value in node.values() if isinstance(node, dict) else node:
                yield from names(value)
        else:
            yield node

    named = set(names([evaluation.config, *(one.config for one in evaluation.models.values())]))
    return {
        plugin.name
        for plugin in registry().plugins
        if any(named & offered.keys() for offered in plugin.offers.values())
    }


def versions() -> dict[str, str]:
    """Python, each plugin's distribution, and the libraries that those name."""
    own = {plugin.distribution for plugin in registry().plugins}
    names = own | {name for one in own for name in fingerprints.requirements(one)}
    found = {name: fingerprints.version(name) for name in sorted(names, key=str.lower)}
    return {"python": platform.python_version()} | {k: v for k, v in found.items() if v}


def _listed(folder: Path, record: dict[str, Any]) -> Iterator[str]:
    yield from record["files"]
    for manifest in (folder / "model").rglob("model.json") if "model" in record["files"] else ():
        yield from storage.MODEL.files(folder, manifest.parent.relative_to(folder).as_posix())


RUN = Layout(
    "a run", "record.json", frozenset({"seed", "versions", "files"}), _listed, "metrics.json"
)


def write(folder: Path, evaluation: Evaluation, messages: str) -> dict[str, Any]:
    """Write the folder, replacing an earlier run's files, and return the figures."""
    result = figures(evaluation)
    with RUN.saving(folder) as draft:
        _fill(draft, evaluation, paths.portable(evaluation.config, folder))
        (draft / "run.log").write_text(paths.shortened(messages, evaluation.checksums), "utf-8")
        written = [p.relative_to(draft).as_posix() for p in draft.rglob("*") if p.is_file()]
        record = {
            "seed": evaluation.config["seed"],
            "versions": versions(),
            "code": code.hashes(_plugins(evaluation)),
            "data": {paths.relative(k, folder): v for k, v in evaluation.checksums.items()},
            "training_pairs": evaluation.training_pairs,
            "thresholds": evaluation.thresholds,
            "overlap": evaluation.overlap,
            "kinds": {one.name: one.kind for one in evaluation.outcomes if one.kind != "pairs"},
            "unmeasured": evaluation.unmeasured,
            "seconds": {k: round(v, 3) for k, v in evaluation.workspace.seconds.items()},
            "files": [*sorted(written), "record.json", "metrics.json"],
        }
        for file, content in [("record.json", record), ("metrics.json", result)]:
            (draft / file).write_text(json.dumps(content, indent=1) + "\n", "utf-8")
    return result


def _fill(draft: Path, evaluation: Evaluation, config: Spec) -> None:
    outcomes = evaluation.outcomes
    with (draft / "config.yaml").open("w", encoding="utf-8") as file:
        yaml.safe_dump(config, file, sort_keys=False, allow_unicode=True, default_flow_style=None)
    more = any(one.gold.groups or one.similarities is not None for one in outcomes)
    header = PREDICTIONS + OF_JOBS * more
    rows = (row[: len(header)] for one in outcomes for row in _rows(one))
    write_table(draft / "predictions.tsv", header, rows)
    if any(outcome.links is not None for outcome in outcomes):
        write_table(draft / "links.tsv", LINKS, (r for o in outcomes for r in _link_rows(o)))
    with evaluation.workspace.stage("saving"):
        if len(set(evaluation.models.values())) == 1:
            next(iter(evaluation.models.values())).save(draft / "model")
        else:
            for name, model in evaluation.models.items():
                model.save(draft / "model" / name)
    with evaluation.workspace.stage("reports"):
        of_pairs = evaluation.models and not config["task"]["job"]
        if of_pairs and (weights := list(inspection.weights(evaluation))):
            write_table(draft / "weights.tsv", inspection.WEIGHTS, weights)
        if config["save_features"] and of_pairs:
            write_table(draft / "features.tsv", *inspection.features(evaluation))
        for report in evaluation.config["task"]["reports"]:
            for outcome in outcomes:
                place = draft / "reports" / outcome.name if len(outcomes) > 1 else draft
                place.mkdir(parents=True, exist_ok=True)
                registry().get("report", report)(outcome, place)


def _rows(outcome: Outcome) -> Iterator[Sequence[Any]]:
    gold = outcome.gold
    scores = None if outcome.scores is None else outcome.scores.tolist()
    columns = [
        gold.ids,
        scores,
        outcome.labels,
        gold.scores,
        gold.labels,
        gold.texts_a,
        gold.texts_b,
        gold.groups,
        None if outcome.similarities is None else outcome.similarities.tolist(),
    ]
    for row in range(len(gold)):
        yield [outcome.name, *("" if column is None else column[row] for column in columns)]


def _link_rows(outcome: Outcome) -> Iterator[Sequence[Any]]:
    for pair, *sides in zip(
        outcome.gold.ids, outcome.links or (), outcome.gold.links or (), strict=False
    ):
        yield [outcome.name, pair, *(" ".join(f"{i}-{j}" for i, j, *_ in sorted(s)) for s in sides)]


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(header)
        writer.writerows(
            [cell.replace("\r", " ") if isinstance(cell, str) else cell for cell in row]
            for row in rows
        )


def read_table(path: Path, header: Sequence[str]) -> dict[str, list[list[str]]]:
    """A run's table as columns, set by set."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_CHARACTERS))
    sets: dict[str, list[list[str]]] = {}
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.reader(file, delimiter="\t")
        if (found := next(rows, [])) not in ([*header], [*header, *OF_JOBS]):
            raise ValueError(f"{path.name} lacks the header {' '.join(header)}")
        for row in rows:
            if len(row) != len(found):
                raise ValueError(f"{path.name}, line {rows.line_num}, has {len(row)} fields")
            sets.setdefault(row[0], []).append(row[1:])
    return {name: [*map(list, zip(*rows, strict=True))] for name, rows in sets.items()}


def read_config(folder: Path) -> Spec:
    """A run's resolved config, as plain data: nothing in it is interpolated."""
    try:
        config = yaml.safe_load((folder / "config.yaml").read_bytes())
    except FileNotFoundError:
        raise UserError(f"{folder} is not a run folder: it has no config.yaml") from None
    except yaml.YAMLError as error:
        raise UserError(f"{folder / 'config.yaml'} is damaged: {error}") from None
    if not isinstance(config, dict) or not isinstance(config.get("task"), dict):
        raise UserError(f"{folder / 'config.yaml'} is not the config of a run")
    return paths.located(_upgraded(config), folder)


def _upgraded(config: Spec) -> Spec:
    """A config with what earlier releases lacked, set to mean what it meant there."""
    splits = [
        line for line in config.get("overrides", ()) if line.lstrip("+").startswith("task.split=")
    ]
    dev = splits and splits[-1].partition("=")[2].strip("'\"") == "dev"
    split = "validation" if config.get("folds") else "dev" if dev else "test"
    added: Spec = dict.fromkeys(["model", "metrics", "train_size"]) | {"job": {}}
    added |= {"save_features": False, "untrained": False, "search": msgspec.to_builtins(Search())}
    task = {"split": split, "labels_from": "classifier", "mean": "pairs", "job": None}
    task |= config["task"]
    return (
        config | {key: value for key, value in added.items() if key not in config} | {"task": task}
    )


def read_record(folder: Path) -> dict[str, Any]:
    record: dict[str, Any] = json.loads((folder / "record.json").read_bytes())
    return record | {"data": {paths.absolute(k, folder): v for k, v in record["data"].items()}}


def find(places: Sequence[Path]) -> list[Path]:
    """The run folders among and below some folders, in order, each once."""
    found: dict[Path, Path] = {}
    for place in places:
        if not place.is_dir():
            hint = f"; for a file of predictions, write NAME={place}" if place.is_file() else ""
            raise UserError(f"there is no folder {place}{hint}")
        marks = [place / "metrics.json"]
        if not marks[0].exists() or read_config(place).get("ablation"):
            marks = list(place.rglob("metrics.json"))
        folders = [mark.parent for mark in marks if mark.parent.name not in SCRATCH]
        if not folders:
            raise UserError(f"{place} holds no finished run: there is no metrics.json in it")
        for one in sorted(folders, key=lambda path: [part.zfill(9) for part in path.parts]):
            found.setdefault(one.resolve(), one)
    return list(found.values())
