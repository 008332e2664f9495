"""A user's file of pairs and right answers, for `train` and for `task=custom`."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from stsframe.runtime.errors import UserError
from stsframe.tables import targets
from stsframe.tables.cells import is_blank
from stsframe.tables.columns import (
    Blanks,
    find_column,
    source_and_claim,
    split_names,
    text_columns,
    texts_in,
)
from stsframe.tables.input import open_table
from stsframe.tables.table import Table
from stsframe.text.columns import block_key, tidy
from stsframe.text.dataset import Dataset
from stsframe.text.records import record_text


def examples(
    table: Table, target: str, columns: Sequence[int], kind: str | None, one_sided: bool = False
) -> Dataset:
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
        gold = targets.parse(
            [r.cells[places[2]] for r in rows], numbers, kind, table.style.decimal, one_sided
        )
    except UserError as error:
        raise UserError(f"{table.name}: {error}") from None
    blanks.warn(table, "a blank text or target", "left out")
    a, b = ([text or "" for text in texts_in(table, rows, place)] for place in columns)
    return Dataset(list(map(str, numbers)), a, b, gold.scores, gold.labels)


def read(
    path: Path,
    target: str | int | None = None,
    columns: str | list[str | int] | None = None,
    kind: str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    scale: Sequence[float] | None = None,
    encoding_errors: str | None = None,
    separator: str | None = None,
    group: str | int | None = None,
    fields: str | list[str] | None = None,
    claims: bool = False,
) -> Dataset:
    """The reader `table`. Its options are those of `stsframe train`.

    With `claims`, the texts are a source and a claim, told apart by their names.
    """
    if target is None:
        raise UserError("name the column of right answers with task.target=COLUMN")
    names, marks = listed(columns), [str(one) for one in (target, group) if one is not None]
    pairs = [name.split("=") for name in listed(fields)]
    sides = [
        {own[0]: f"{side}_{own[k]}" for own in pairs} for k, side in [(0, "left"), (-1, "right")]
    ]
    if pairs and names:
        raise UserError("give task.fields for records or task.columns for texts, not both")
    with (
        as_overrides(),
        open_table(
            path,
            names=[*names, *marks, *sides[0].values(), *sides[1].values()],
            sheet=None if sheet is None else str(sheet),
            encoding=encoding,
            encoding_errors=encoding_errors,
            separator=separator,
            header=header,
        ) as table,
    ):
        taken = [find_column(table, name) for name in marks]
        if pairs:
            places = [-2, -1]
        elif claims and not names:
            places = source_and_claim(table)
        else:
            places = text_columns(table, 2, names, taken[:1] if names else taken)
        rows = list(table.rows)
        for side in sides if pairs else ():
            values = (texts_in(table, rows, find_column(table, name)) for name in side.values())
            for row, *own in zip(rows, *values, strict=True):
                row.cells.append(record_text(list(side), (tidy(text or "") for text in own)))
        data = examples(replace(table, rows=iter(rows)), marks[0], places, kind)
        if group is not None:
            cells = zip(rows, texts_in(table, rows, taken[1]), strict=True)
            keys = {str(row.number): block_key(text or "") for row, text in cells}
            data = replace(data, groups=[keys[own] or f"row {own}" for own in data.ids])
    for row, score in zip(data.ids, data.scores or (), strict=False):
        if scale and not scale[0] <= score <= scale[1]:
            raise UserError(f"{path}: row {row} has the target {score:g}, outside task.scale")
    return data


def listed(given: object) -> list[str]:
    """Columns' names, from a list or from text with commas."""
    return list(map(str, given)) if isinstance(given, list) else split_names(str(given or ""))


@contextlib.contextmanager
def as_overrides() -> Iterator[None]:
    """An experiment takes as settings what a command takes as options, and errors say so."""
    try:
        yield
    except UserError as error:
        text = re.sub(r'--columns "?([^"]+?)"?(?= must|$)', r"'task.columns=[\1]'", str(error))
        text = text.replace("--encoding-errors replace", "task.encoding_errors=replace")
        text = re.sub(r"--(encoding|separator|sheet)\b", r"task.\1", text)
        raise UserError(text.replace("--no-header", "task.header=false")) from None
