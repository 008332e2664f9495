"""The user's file of answers: `left_id`, `right_id` and `same`. See docs/guides/review.md."""

import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from stsframe.cli.commands.records import File
from stsframe.runtime.errors import UserError
from stsframe.scoring.records import Fields
from stsframe.tables.cells import as_text
from stsframe.tables.columns import find_column
from stsframe.tables.input import open_table
from stsframe.tables.table import Field, Row, Table, name_key, unique_names
from stsframe.tables.targets import yes_or_no

if TYPE_CHECKING:
    from stsframe.link.review import Answer

log = logging.getLogger(__name__)

COLUMNS = ("left_id", "right_id", "same")
WORDS = {True: "yes", False: "no", None: "unsure"}
_UNSURE = ("unsure", "?", "maybe", "skip", "unknown")


def add_answers(parser: ArgumentParser, about: str = "hold the result to these answers") -> None:
    add = parser.add_argument
    add("--answers", action="append", default=[], metavar="FILE", help=f"{about}; may be repeated")
    add("--id", metavar="COLUMN", help="names the rows (default: an id from the compared columns)")


def row_ids(options: Namespace, file: File, fields: Fields | None, side: int = 0) -> list[str]:
    from stsframe.link import row_ids

    if not options.id:
        return row_ids.of_content(file.source, fields.side(side) if fields else None)
    column = Fields.of([options.id], file.table.names).side(side)[0]
    return row_ids.of_column(file.source, column, file.sources)


class Sheet(NamedTuple):
    """A file of answers. `answers` has each row's, or None if it is open or about other rows."""

    table: Table
    rows: list[Row]
    answers: "list[Answer | None]"


def read(path: str, ids: Sequence[list[str]]) -> Sheet:
    """`ids` are those of the one table, or of the left and the right one."""
    from stsframe.link.review import Answer
    from stsframe.link.row_ids import as_id

    with open_table(path, names=COLUMNS, header=True, empty=True) as table:
        places, rows = [find_column(table, name) for name in COLUMNS], list(table.rows)
    audit = [place for place, name in enumerate(table.names) if name_key(name) == "audit"][:1]
    known = [_rows_by_id(own) for own in ids]
    answers: list[Answer | None] = []
    strangers = []
    for row in rows:
        left, right, said, *audited = (as_id(as_text(row.cells[place])) for place in places + audit)
        same = yes_or_no(said)
        if said and same is None and said.lower() not in _UNSURE:
            raise UserError(
                f"{table.name}: row {row.number} answers '{said[:40]}'; write yes, no or unsure"
            )
        mine, theirs = known[0].get(left, []), known[-1].get(right, [])
        theirs = theirs[1:] if len(ids) == 1 and left == right else theirs  # a row and its copy
        found = (
            Answer(mine[0], theirs[0], same, bool(audited and yes_or_no(audited[0])))
            if said and mine and theirs
            else None
        )
        answers.append(found)
        if said and not found:
            strangers.append(f"'{right if mine else left}' in row {row.number}")
    if strangers and not any(
        key in known[0] or key in known[-1]
        for row in rows
        for key in (as_id(as_text(row.cells[p])) for p in places[:2])
    ):
        raise UserError(
            f"{table.name} is about other rows, such as {strangers[0]}; "
            "give the --id, or else the --fields, that it was made with"
        )
    if strangers:
        log.warning(
            "%s: answers not used, since a row is not here: %s; the first is about %s",
            *(table.name, f"{len(strangers):,}", strangers[0]),
        )
    return Sheet(table, rows, answers)


def _rows_by_id(ids: list[str]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for row, key in enumerate(ids):
        found.setdefault(key, []).append(row)
    return found


def given(paths: Sequence[str], ids: Sequence[list[str]]) -> "list[Answer]":
    return [answer for path in paths for answer in read(path, ids).answers if answer]


def layout(files: Sequence[File]) -> list[Field]:
    """After the ids and the answer, each column of the left row, beside the right row's."""
    sides = [("left", files[0].table.fields), ("right", files[-1].table.fields)]
    named = [[f"{side}_{field.name.strip()}" for field in own] for side, own in sides]
    names = unique_names(interleaved(files, *named), COLUMNS)
    return [*(Field(name, str) for name in COLUMNS), *map(Field, names)]


def line(files: Sequence[File], ids: Sequence[list[str]], i: int, j: int, said: str) -> list[Any]:
    cells = interleaved(files, files[0].rows[i].cells, files[-1].rows[j].cells)
    return [ids[0][i], ids[-1][j], said, *cells]


def interleaved(files: Sequence[File], left: Sequence[Any], right: Sequence[Any]) -> list[Any]:
    if len(files) > 1:
        return [*left, *right]
    return [cell for both in zip(left, right, strict=True) for cell in both]
