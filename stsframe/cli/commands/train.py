"""`stsframe train`"""

import logging
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from stsframe.cli.commands import options as shared
from stsframe.cli.commands import records
from stsframe.components.capabilities import ChecksClaims
from stsframe.components.hookspecs import Command
from stsframe.runtime.errors import UserError
from stsframe.scoring import storage
from stsframe.scoring.records import Fields
from stsframe.tables.columns import find_column, source_and_claim, split_names, text_columns
from stsframe.tables.output import extended, write_table
from stsframe.tables.overwriting import check_outputs
from stsframe.tables.reader import examples
from stsframe.tables.table import Field, Row, Table, batches
from stsframe.tables.targets import KINDS
from stsframe.text.outcome import Outcome

log = logging.getLogger(__name__)


def _configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="pairs of texts with their right answers")
    add("--target", required=True, metavar="COLUMN", help="the column of right answers")
    add("-o", "--output", required=True, type=Path, metavar="DIR", help="the model's folder")
    add("--kind", choices=KINDS, help="what the target holds (default: what it looks like)")
    add("--run", help="the features and learner, such as best or sick/run2 (default: custom/fast)")
    add(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change a setting of the run, as in --set language=spanish",
    )
    add("--folds", type=int, default=5, metavar="N", help="folds of cross-validation (default: 5)")
    add("--group", metavar="COLUMN", help="keep rows that agree in it within one fold")
    add("--held-out", type=Path, metavar="OUT", help="write each row's held-out prediction")
    records.add_fields(parser, "the columns left_A and right_A, and so on")
    shared.add_reading(parser, "X,Y", "the two columns of texts")


def _run(options: Namespace) -> None:
    from stsframe.link import lessons
    from stsframe.model import trainer
    from stsframe.training.train import trainee

    storage.MODEL.check(options.output)
    check_outputs([options.file], [options.held_out], others=[options.output])
    if options.fields is not None and options.columns:
        raise UserError("give --fields for records or --columns for texts, not both")
    fields = None if options.fields is None else Fields.of(options.fields)
    names = split_names(options.columns)
    sides = records.paired(fields)[:2] if fields else []
    marks = [options.target, *filter(None, [options.group])]
    with shared.table(options, options.file, 2, [*names, *chain(*sides), *marks]) as table:
        target, *group = (find_column(table, name) for name in marks)
        if options.run and not (fields or names) and _checks_claims(options):
            places = source_and_claim(table)
        else:
            places = [] if fields else _texts(table, names, target, group)
        rows = list(table.rows)
    pairs, correcting = replace(table, rows=iter(rows)), not (options.run or options.set)
    if fields:
        source = records.File(table, rows, None).source
        texts = (source.records(side, fields.left) for side in sides)
        longer = (Row(r.number, [*r.cells, a, b]) for r, a, b in zip(rows, *texts, strict=True))
        pairs, places = replace(table, rows=longer), [-2, -1]
    data = examples(pairs, options.target, places, options.kind, bool(fields) and correcting)
    used = set(data.ids)
    kept = [row for row in rows if str(row.number) in used]
    groups = shared.blocks(table, kept, group[0]) if group else None
    if fields and correcting and data.scores and data.labels:
        scorer, outcome, folds = lessons.train(data, fields, options.folds, groups)
    else:
        scorer = trainee(options.run, options.set, not data.scores, fields)
        outcome, folds = trainer(scorer)(data, scorer, options.folds, groups)
    scorer.save(options.output)
    if options.held_out:
        _write_held_out(options.held_out, table, rows, outcome, folds)
    _report(scorer.info["quality"])
    log.info("saved in %s; use it with --model %s", options.output, options.output)


def _checks_claims(options: Namespace) -> bool:
    from stsframe.training.train import trainee

    return bool(trainee(options.run, options.set, False, None).pipeline.offering(ChecksClaims))


def _texts(table: Table, names: list[str], target: int, group: list[int]) -> list[int]:
    """The group's column may be one of the texts, so it is ruled out only to settle a doubt."""
    try:
        return text_columns(table, 2, names, [target])
    except UserError:
        if names or not group:
            raise
        return text_columns(table, 2, names, [target, *group])


def _write_held_out(
    path: Path, table: Table, rows: list[Row], outcome: Outcome, folds: list[Any]
) -> None:
    """Every row of the input. One that was left out of training has blanks."""
    fold = {k: number for number, (_, held) in enumerate(folds, 1) for k in held.tolist()}
    added: dict[Field, Any] = {Field("fold", int): fold}
    if outcome.scores is not None:
        added[Field("held_out_score", float)] = list(map(shared.shown, outcome.scores.tolist()))
    if outcome.labels is not None:
        added[Field("held_out_label", str)] = outcome.labels
    places = {int(number): k for k, number in enumerate(outcome.gold.ids)}
    for row in rows:
        k = places.get(row.number)
        row.cells.extend(None if k is None else column[k] for column in added.values())
    lines = ([row.cells for row in batch] for batch in batches(rows, 4096))
    write_table(path, extended(table.fields, list(added)), lines, table.style)


def _report(quality: dict[str, Any]) -> None:
    from tabulate import tabulate

    print(f"{quality['pairs']:,} pairs of {quality['kind']}, held out in {quality['folds']} folds")
    ours, default = quality["model"], quality["default"]
    rows = [["your model", *ours.values()], ["default model", *default.values()]]
    print(tabulate(rows, ["", *ours], floatfmt=".3f", missingval="-"))
    chief = next(iter(ours))
    if (ours[chief] or 0) <= (default[chief] or 0):
        log.info("these pairs gave no gain in %s over the default model; more may", chief)


COMMAND = Command("train a model on your own scores or labels", _configure, _run)
