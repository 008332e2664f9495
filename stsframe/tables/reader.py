"""A user's file of pairs and right answers, for `train` and for `task=custom`."""

import re
from collections.abc import Sequence
from pathlib import Path

from stsframe.runtime.errors import UserError
from stsframe.tables import targets
from stsframe.tables.cells import is_blank
from stsframe.tables.columns import Blanks, find_column, split_names, text_columns, texts_in
from stsframe.tables.input import open_table
from stsframe.tables.table import Table
from stsframe.text.dataset import Dataset


def examples(table: Table, target: str, columns: Sequence[int], kind: str | None) -> Dataset:
    """The rows that have both texts and a target. A pair's id is its row's number."""
    places = [*columns, find_column(table, target)]
    rows, blanks = [], Blanks()
    for row in table.rows:
        if any(is_blank(row.cells[place]) for place in places):
            blanks.add(row)
        else:
            rows.append(row)
    numbers = [row.number for row in rows]
    try:
        gold = targets.parse([r.cells[places[2]] for r in rows], numbers, kind, table.style.decimal)
    except UserError as error:
        raise UserError(f"{table.name}: {error}") from None
    blanks.warn(table, "a blank text or target", "left out")
    a, b = ([text or "" for text in texts_in(table, rows, place)] for place in columns)
    return Dataset(list(map(str, numbers)), a, b, gold.scores, gold.labels)


def read(
    path: Path,
    target: str | int,
    columns: str | list[str | int] | None = None,
    kind: str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    scale: Sequence[float] | None = None,
    encoding_errors: str | None = None,
    separator: str | None = None,
) -> Dataset:
    """The reader `table`. Its options are those of `stsframe train`."""
    names = (
        list(map(str, columns)) if isinstance(columns, list) else split_names(str(columns or ""))
    )
    target, sheet = str(target), None if sheet is None else str(sheet)
    try:
        with open_table(
            path,
            names=[*names, target],
            sheet=sheet,
            encoding=encoding,
            encoding_errors=encoding_errors,
            separator=separator,
            header=header,
        ) as table:
            places = text_columns(table, 2, names, [find_column(table, target)])
            data = examples(table, target, places, kind)
    except UserError as error:
        raise UserError(_as_overrides(str(error))) from None
    for row, score in zip(data.ids, data.scores or (), strict=False):
        if scale and not scale[0] <= score <= scale[1]:
            raise UserError(f"{path}: row {row} has the target {score:g}, outside task.scale")
    return data


def _as_overrides(message: str) -> str:
    """An experiment takes as settings what a command takes as options."""
    message = re.sub(r'--columns "?([^"]+?)"?(?= must|$)', r"'task.columns=[\1]'", message)
    message = message.replace("--encoding-errors replace", "task.encoding_errors=replace")
    message = re.sub(r"--(encoding|separator|sheet)\b", r"task.\1", message)
    return message.replace("--no-header", "task.header=false")
