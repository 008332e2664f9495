"""An outside system's predictions, read from a file to stand beside runs."""

import dataclasses
import logging
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from stsframe.comparison.runs import Run
from stsframe.experiment import yes_no
from stsframe.runtime.errors import UserError, unknown
from stsframe.tables.cells import NUMBER, as_number, as_text
from stsframe.tables.input import open_table, read_text
from stsframe.tables.table import SUFFIXES, name_key
from stsframe.text.outcome import Outcome
from stsframe.training.job_metrics import LIKELY

log = logging.getLogger(__name__)

Record = tuple[str, dict[str, str]]
"""Where a prediction stands in its file, and its cells by column."""

_COLUMNS = ("task", "set", "id", "score", "label")


def read(name: str, path: Path, likes: Sequence[Run]) -> list[Run]:
    """The file's predictions for the pairs of each of `likes` that it covers."""
    records = _records(path)
    try:
        if "task" in records[0][1]:
            tasks = {like.task for like in likes}
            for where, cells in records:
                if cells["task"] not in tasks:
                    raise UserError(f"{where}: {unknown('task', cells['task'], tasks)}")
            parts = [[r for r in records if r[1]["task"] == like.task] for like in likes]
        elif len(likes) > 1:
            raise UserError("the runs cover several tasks; give a table with a column 'task'")
        else:
            parts = [records]
        return [_run(name, path, own, like) for own, like in zip(parts, likes, strict=True) if own]
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def _records(path: Path) -> list[Record]:
    if SUFFIXES.get(path.suffix.lower()) not in ("xlsx", "parquet"):
        lines = [(n, s.strip()) for n, s in enumerate(read_text(path).split("\n"), 1) if s.strip()]
        if lines and NUMBER.fullmatch(lines[0][1]):
            return [(f"line {number}", {"score": line}) for number, line in lines]
    with open_table(path, names=_COLUMNS) as table:
        places = {name_key(name): place for place, name in enumerate(table.names)}
        if not {"score", "label"} & places.keys():
            raise UserError(
                f"{path} must have one score a line, or the columns set, id and score; "
                f"it has: {', '.join(table.names)}"
            )
        keys = [key for key in _COLUMNS if key in places]
        return [
            (f"row {row.number}", {key: as_text(row.cells[places[key]]).strip() for key in keys})
            for row in table.rows
        ]


def _run(name: str, path: Path, records: list[Record], like: Run) -> Run:
    ordered = _by_id(records, like) if "id" in records[0][1] else _in_order(records, like)
    outcomes = {}
    for key, own in ordered.items():
        scored, labelled = (any(cells.get(c) for _, cells in own) for c in ("score", "label"))
        gold, kind = like.outcomes[key].gold, like.outcomes[key].kind
        if kind != "pairs":
            outcomes[key] = _of_rows(like.outcomes[key], own)
            continue
        if not (scored or labelled):
            raise UserError(f"it has no score for the set '{key}'")
        outcomes[key] = Outcome(
            key,
            gold,
            np.array([_score(*record) for record in own]) if scored else None,
            _labels(own, gold.labels) if labelled else None,
        )
        if like.config["task"]["job"] and not labelled:
            outcomes[key] = yes_no.decided(outcomes[key], LIKELY)
    config = {"task": like.config["task"], "run": None, "model": None, "metrics": None}
    config |= {"paper": {}, "overrides": [], "train_size": None}
    run = Run(path, config, {"data": {}, "seconds": {}}, outcomes, outside=name)
    if _on_another_scale(list(outcomes.values())):
        log.info("%s: the scores are not on the gold's scale, so there is no mse", path)
        return dataclasses.replace(run, unmeasured=frozenset({"mse"}))
    return run


def _of_rows(like: Outcome, records: list[Record]) -> Outcome:
    """A row's label is its group, where a blank is one of its own, or its right rows' numbers."""
    needed = ["label", "score"] if like.kind == "hits" else ["label"]
    if not records[0][1].keys() >= set(needed):
        raise UserError(f"the set '{like.name}' needs the columns {' and '.join(needed)}")
    labels = []
    for where, cells in records:
        if like.kind == "groups":
            labels.append(cells["label"] or where)
        elif re.fullmatch(r"(\d+(\.0)?( +|$))*", cells["label"]):
            labels.append(cells["label"].replace(".0", ""))
        else:
            raise UserError(f"{where}: the label must be right rows' numbers, with spaces between")
    scores = np.array([_score(*record) for record in records]) if "score" in needed else None
    return Outcome(like.name, like.gold, scores, labels, kind=like.kind)


def _in_order(records: list[Record], like: Run) -> dict[str, list[Record]]:
    sizes = {key: len(outcome.gold) for key, outcome in like.outcomes.items()}
    if len(records) != sum(sizes.values()):
        each = ", ".join(f"{key} {size:,}" for key, size in sizes.items())
        raise UserError(
            f"it has {len(records):,} scores, and the {like.split} split of the task "
            f"'{like.task}' has {sum(sizes.values()):,} pairs"
            f"{f' ({each})' if len(sizes) > 1 else ''}; give one for each row of "
            f"{like.folder / 'predictions.tsv'}, in that order"
        )
    rest = iter(records)
    return {key: [next(rest) for _ in range(size)] for key, size in sizes.items()}


def _by_id(records: list[Record], like: Run) -> dict[str, list[Record]]:
    found: dict[str, dict[str, Record | None]] = {
        key: dict.fromkeys(outcome.gold.ids) for key, outcome in like.outcomes.items()
    }
    if "set" not in records[0][1] and len(found) > 1:
        raise UserError(f"it needs a column 'set', to tell {', '.join(found)} apart")
    spellings = {key.casefold(): key for key in found}
    spellings |= {like.split: next(iter(found))} if len(found) == 1 else {}
    for where, cells in records:
        key = cells.get("set", like.split)
        key = key if key in found else spellings.get(key.casefold(), key)
        if key not in found:
            raise UserError(f"{where}: {unknown('set', key, found)}")
        # A data frame may have turned the id 12 into 12.0.
        pair = cells["id"] if cells["id"] in found[key] else cells["id"].removesuffix(".0")
        if pair not in found[key]:
            raise UserError(f"{where} has the id '{cells['id']}', which the set '{key}' lacks")
        if found[key][pair]:
            raise UserError(f"{where} has the id '{pair}' of the set '{key}' a second time")
        found[key][pair] = where, cells
    for key, own in found.items():
        if lacking := [pair for pair, record in own.items() if record is None]:
            raise UserError(
                f"it has {len(own) - len(lacking):,} of the {len(own):,} pairs of the set "
                f"'{key}'; the first that it lacks has the id '{lacking[0]}'"
            )
    return {key: list(filter(None, own.values())) for key, own in found.items()}


def _score(where: str, cells: dict[str, str]) -> float:
    score = as_number(cells["score"].replace(",", "."))
    if score is None:
        raise UserError(f"{where} has the score '{cells['score'][:40]}', which is not a number")
    return score


def _labels(records: list[Record], gold: Sequence[str] | None) -> list[str]:
    """The labels as the gold spells them, if they differ from it only in case."""
    spelling = {label.casefold(): label for label in gold or ()}
    labels = [spelling.get(cells["label"].casefold(), cells["label"]) for _, cells in records]
    if spelling and not set(labels) & set(spelling.values()):
        raise UserError(f"{records[0][0]}: {unknown('label', labels[0], spelling.values())}")
    return labels


def _on_another_scale(outcomes: list[Outcome]) -> bool:
    """Whether the scores are cosines or per cents, say, where the gold runs from 1 to 5."""
    sides = [(one.scores, one.gold.scores) for one in outcomes]
    both = [(ours, gold) for ours, gold in sides if ours is not None and gold is not None]
    if not both:
        return False
    ours, gold = (np.concatenate(side) for side in zip(*both, strict=True))
    span = gold.max() - gold.min()
    outside = ours.min() < gold.min() - span / 2 or ours.max() > gold.max() + span / 2
    return bool(outside or ours.max() <= 1.001 < gold.max())
