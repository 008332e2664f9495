"""What `match`, `dedupe`, `score` and `train` share when they are given `--fields`."""

import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from stsframe.runtime.errors import UserError
from stsframe.scoring import records
from stsframe.scoring.records import Fields
from stsframe.scoring.scorer import Scorer
from stsframe.tables.columns import Blanks, find_column, split_names, texts_in
from stsframe.tables.table import Field, Row, Table

log = logging.getLogger(__name__)

EVIDENCE = Field("evidence", str)


def add_fields(parser: ArgumentParser, about: str, evidence: bool = False) -> None:
    parser.add_argument("--fields", metavar="A,B,...", help=f"compare records: {about}")
    if evidence:
        parser.add_argument(
            "--evidence", action="store_true", help="with --fields, say what each field added"
        )


def given_fields(options: Namespace) -> list[str] | None:
    if options.fields is not None and options.columns:
        raise UserError("give --fields for records or --columns for texts, not both")
    return None if options.fields is None else split_names(options.fields)


def chosen(options: Namespace, scorer: Scorer) -> tuple[Scorer, Fields | None]:
    """The scorer and the fields of a job on records, or the same scorer and None for texts."""
    fields = records.chosen_fields(scorer, given_fields(options) or options.fields)
    if fields is None:
        if getattr(options, "evidence", False):
            raise UserError("--evidence is of records, and needs --fields")
        return scorer, None
    if options.columns:
        raise UserError(f"this model compares records; use --fields {','.join(fields.names)}")
    if options.model not in (None, "default") and not records.own_fields(scorer):
        log.warning("the model %s is one of texts, so --fields does not use it", options.model)
    return records.record_scorer(scorer, fields), fields


def paired_names(fields: Fields) -> list[list[str]]:
    """The columns of a file of pairs, as `match` writes them."""
    return [[f"{side}_{n}" for n in own] for side, own in zip(Fields._fields, fields, strict=True)]


def texts(table: Table, rows: Sequence[Row], columns: Sequence[str], scorer: Scorer) -> list[str]:
    """Each row's `columns` as a record of the scorer's fields."""
    places = [find_column(table, name) for name in columns]
    values = [[text or "" for text in texts_in(table, rows, place)] for place in places]
    return records.record_texts(scorer, values, columns, table.name)


def warn_of_blanks(
    table: Table, rows: Sequence[Row], sides: Sequence[Sequence[str]], fate: str
) -> None:
    blanks = Blanks()
    for row, *own in zip(rows, *sides, strict=True):
        if not all(own):
            blanks.add(row)
    blanks.warn(table, "a record whose fields are all blank", fate)
