"""What the commands that link rows share: their options, and files as the job's tables."""

import functools
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from stsframe.cli.commands import options as shared
from stsframe.runtime.errors import UserError
from stsframe.scoring import records
from stsframe.scoring.records import Fields, Source
from stsframe.scoring.scorer import Scorer
from stsframe.tables.columns import Blanks, find_column, split_names, text_columns, texts_in
from stsframe.tables.table import Field, Row, Table

if TYPE_CHECKING:
    from stsframe.link.linkage import Options

EVIDENCE = Field("evidence", str)
_RULES = ("block", "must_agree", "identifier")


def add_fields(parser: ArgumentParser, about: str, evidence: bool = False) -> None:
    parser.add_argument("--fields", metavar="A,B:KIND,...", help=f"compare records: {about}")
    if evidence:
        parser.add_argument(
            "--evidence", action="store_true", help="with --fields, say what each field added"
        )


def add_rules(parser: ArgumentParser) -> None:
    add = functools.partial(parser.add_argument, metavar="COLUMNS")
    add("--block", help="compare only rows that agree in these")
    add("--must-agree", help="keep rows apart whose filled values differ in one of these")
    add("--identifier", help="join rows whose filled values agree in one of these")
    shared.add_set(parser, "retriever=nearest")


def add_cuts(parser: ArgumentParser, what: str) -> None:
    about = f"the least confidence of {what} (default: 0.5)"
    parser.add_argument("--min-confidence", type=shared.number, metavar="P", help=about)
    about = f"the least score of {what}, on the model's scale; it replaces that default"
    parser.add_argument("--threshold", type=shared.number, metavar="T", help=about)


class File(NamedTuple):
    """A file that has been read whole. `text` is its column of texts, unless it is of records."""

    table: Table
    rows: list[Row]
    text: int | None

    @property
    def source(self) -> Source:
        table, rows, text = self

        def column(name: str | None) -> list[str]:
            place: Any = text if name is None else find_column(table, name)
            return [cell or "" for cell in texts_in(table, rows, place)]

        return Source(
            table.name,
            table.names,
            len(rows),
            column,
            lambda i: f"row {rows[i].number} of {table.name}",
        )

    def warn_of_blanks(self, blank: Sequence[bool], fate: str) -> None:
        blanks = Blanks()
        for row, is_blank in zip(self.rows, blank, strict=True):
            if is_blank:
                blanks.add(row)
        blanks.warn(self.table, "only blank fields" if self.text is None else "a blank text", fate)


def chosen(options: Namespace, scorer: Scorer, files: Sequence[File] = ()) -> Fields | None:
    """The fields of a job on records, or None for texts. `files` settle a name such as `a:b`."""
    if options.fields is not None and options.columns:
        raise UserError("give --fields for records or --columns for texts, not both")
    names = [name for file in files for name in file.table.names]
    fields = records.chosen_fields(scorer, options.fields, names)
    if fields is None and getattr(options, "evidence", False):
        raise UserError("--evidence is of records, and needs --fields")
    if fields and options.columns:
        raise UserError(f"this model compares records; use --fields {','.join(fields.names)}")
    return fields


def read(options: Namespace, path: str, fields: Fields | None, side: int | None = None) -> File:
    """`side` is 0 for the left of two files, and 1 for the right."""
    given = (Fields.of(own) for rule in (*_RULES, "id") if (own := getattr(options, rule, None)))
    ruled = [name for own in given for name in own[side or 0]]
    names = split_names(options.columns)
    names = list(fields[side or 0]) if fields else names if side is None else names[-side:][:1]
    with shared.table(options, path, 1, names + ruled, 0 if side == 0 else -1) as table:
        if fields:
            return File(table, list(table.rows), None)
        option = {None: "{}", 0: "{},RIGHT_COLUMN", 1: "LEFT_COLUMN,{}"}[side]
        besides = [] if names else [find_column(table, name) for name in ruled]
        [text] = text_columns(table, 1, names, besides, f"--columns {option}")
        return File(table, list(table.rows), text)


def job(options: Namespace, fields: Fields | None) -> "Options":
    from stsframe.link.linkage import Options

    known = vars(options).keys() & Options.__dataclass_fields__.keys() - {"fields"}
    overrides = getattr(options, "set", ())
    return Options(fields, overrides=overrides, **{name: getattr(options, name) for name in known})


def paired(fields: Fields) -> Fields:
    """The columns of a file of pairs, as `match` writes them."""
    left, right = [f"left_{n}" for n in fields.left], [f"right_{n}" for n in fields.right]
    return Fields(left, right, fields.kinds)


def sides(file: File) -> list[Source]:
    """A file of pairs as a left and a right table."""
    whole = file.source
    return [
        whole._replace(
            column=functools.partial(lambda side, name: whole.column(side + name), prefix)
        )
        for prefix in ("left_", "right_")
    ]
