"""What the commands that link rows share: their options, and files as the job's tables."""

import functools
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from stsframe.cli.commands import options as shared
from stsframe.runtime.errors import UserError
from stsframe.scoring import records
from stsframe.scoring.records import Fields, Source
from stsframe.scoring.scorer import Scorer
from stsframe.tables.columns import Blanks, find_column, split_names, text_columns, texts_in
from stsframe.tables.output import extended
from stsframe.tables.table import Field, Row, Table, name_key, unique_names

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
    """A file that has been read whole. `text` is its column of texts, unless it is of records.

    Several files make one, whose last two columns hold each row's file, as in `sources`, and row.
    """

    table: Table
    rows: list[Row]
    text: int | None
    sources: list[str] | None = None

    @property
    def source(self) -> Source:
        table, rows, text, sources = self

        def column(name: str | None) -> list[str]:
            place: Any = text if name is None else find_column(table, name)
            return [cell or "" for cell in texts_in(table, rows, place)]

        def called(i: int) -> str:
            number, name = (
                (rows[i].cells[-1], sources[i]) if sources else (rows[i].number, table.name)
            )
            return f"row {number} of {name}"

        return Source(table.name, table.names, len(rows), column, called)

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
    ruled = [name for own in given for name in own.side(side)]
    names = split_names(options.columns)
    names = fields.side(side) if fields else names if side is None else names[-side:][:1]
    with shared.table(options, path, 1, names + ruled, 0 if side == 0 else -1) as table:
        if fields:
            return File(table, list(table.rows), None)
        option = {None: "{}", 0: "{},RIGHT_COLUMN", 1: "LEFT_COLUMN,{}"}[side]
        besides = [] if names else [find_column(table, name) for name in ruled]
        [text] = text_columns(table, 1, names, besides, f"--columns {option}")
        return File(table, list(table.rows), text)


def stacked(files: Sequence[File]) -> File:
    """One table of all the files' rows and columns, numbered as its output will be."""
    if len(files) == 1:
        return files[0]
    names = [Path(file.table.name).stem for file in files]
    names = names if len(set(names)) == len(names) else [file.table.name for file in files]
    if len(set(names)) < len(names):
        raise UserError("a file is named twice")
    columns: dict[str, Field] = {}
    places = []
    for table, _, text, _ in files:
        keys = list(map(name_key, unique_names(table.names)))
        if text is not None and files[0].text is not None:  # the texts share a column, by any name
            keys[text] = name_key(files[0].table.names[files[0].text])
            keys = list(map(name_key, unique_names(keys)))
        for key, field in zip(keys, table.fields, strict=True):
            known = columns.setdefault(key, field)
            columns[key] = known if known.type == field.type else Field(known.name)
        places.append(keys)
    lines: list[list[Any]] = [
        [*map(dict(zip(keys, row.cells, strict=True)).get, columns), name, row.number]
        for file, keys, name in zip(files, places, names, strict=True)
        for row in file.rows
    ]
    fields = extended(list(columns.values()), [Field("source", str), Field("source_row", int)])
    table = Table(" and ".join(names), fields, files[0].table.style, iter(()))
    rows = [Row(number, cells) for number, cells in enumerate(lines, 2)]
    return File(table, rows, files[0].text, [cells[-2] for cells in lines])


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
