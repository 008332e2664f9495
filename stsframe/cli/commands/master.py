"""What `dedupe` adds for a master file: last time's groups, and one record for each group."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from stsframe.cli.commands import answers
from stsframe.cli.commands.records import File
from stsframe.runtime.errors import UserError, unknown
from stsframe.scoring.records import Fields
from stsframe.tables.cells import as_text
from stsframe.tables.columns import find_column
from stsframe.tables.input import open_table
from stsframe.tables.output import write_table
from stsframe.tables.table import Field, name_key, unique_names

if TYPE_CHECKING:
    from stsframe.link.previous import Previous

LAST = Field("last_group", int)
_DISAGREEMENTS = [
    Field("group", int),
    Field("column", str),
    Field("kept", str),
    Field("other_values", str),
]


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--previous",
        metavar="OUTPUT",
        help="keep the groups, and their ids, of this earlier output",
    )
    add("--merged", type=Path, metavar="OUT", help="also write one record for each group")
    add(
        "--prefer-newest", metavar="COLUMN", help="merge with the values of the latest rows by this"
    )
    add("--prefer-source", metavar="FILE", help="merge with the values of this file's rows")
    add(
        "--list-disagreements", type=Path, metavar="OUT", help="write the values that merging drops"
    )


def previous(options: Namespace, file: File, fields: Fields | None, ids: list[str]) -> "Previous":
    from stsframe.link.previous import Previous
    from stsframe.link.row_ids import as_id, of_content

    group, last = unique_names(["group", LAST.name], file.table.names)
    with open_table(options.previous, texts=1, names=[group], header=True) as table:
        old = File(table, list(table.rows), None)
    compared = fields.left if fields else [file.table.names[file.text or 0]]
    has = set(map(name_key, table.names))
    for name in [group, *compared, *filter(None, [options.id])]:
        if name_key(name) not in has:
            raise UserError(
                f"{table.name} is no output of dedupe on this data: it has no column '{name}'"
            )
    sources = old.source.column("source") if "source" in has and "source row" in has else None
    source = old.source
    numbers = [as_id(cell) or "0" for cell in source.column(group)]
    if odd := [
        row for row, number in enumerate(numbers) if not number.isdecimal() or len(number) > 15
    ]:
        raise UserError(f"{source.called(odd[0])} has a group that is no whole number")
    if options.id and bool(sources) != bool(file.sources):  # one run had several files
        ids, sources = list(map(as_id, file.source.column(options.id))), None
    then, now = of_content(source, compared), of_content(file.source, compared)
    known: dict[str, list[int]] = {}
    for row, key in enumerate(
        answers.row_ids(options, old._replace(sources=sources), fields) if options.id else then
    ):
        known.setdefault(key, []).append(row)
    # Copies take their old rows in turn, and any more of them take the last.
    rows = [(own.pop(0) if own[1:] else own[0]) if (own := known.get(key)) else -1 for key in ids]
    changed = np.array([row < 0 or then[row] != key for row, key in zip(rows, now, strict=True)])
    if (~changed).sum() <= 0.1 * sum(row >= 0 for row in rows):
        raise UserError(
            f"{table.name} is of other data: hardly any of its rows is in {file.table.name}. "
            "Give last time's rows together with the new ones"
        )
    marks = [as_id(cell) for cell in source.column(last)] if name_key(last) in has else []
    given = [int(number) for number in [*numbers, *marks] if number.isdecimal()]
    return Previous(np.array([*map(int, numbers), 0])[rows], changed, max(given))


def favour(options: Namespace, file: File) -> list[Any]:
    """A key for each row. The values of the rows with the highest are merged."""
    sources = file.sources or [Path(file.table.name).stem] * len(file.rows)
    wanted = options.prefer_source
    if wanted is not None and not {wanted, Path(wanted).stem} & set(sources):
        raise UserError(f"--prefer-source: {unknown('file', wanted, set(sources))}")
    preferred = [wanted is not None and source in (wanted, Path(wanted).stem) for source in sources]
    ages = _ages(file, options.prefer_newest) if options.prefer_newest else preferred
    return list(zip(preferred, ages, strict=True))


def _ages(file: File, column: str) -> list[Any]:
    """Dates, or else numbers, in their order. A blank is the oldest."""
    from stsframe.link.field_kinds import typed
    from stsframe.link.rows import interned

    cells = interned(file.source.column(column), str.strip)
    found = typed(column, cells, None, "english")
    if found.name not in ("date", "birth_date"):
        if not all(value.replace(".", "", 1).isdecimal() for value in cells.values if value):
            raise UserError(f"--prefer-newest: '{column}' holds neither dates nor numbers")
        return [float(cells.values[i] or "-inf") for i in cells.ids.tolist()]
    return list(found.plain.ids.tolist())


def write_merged(
    options: Namespace, file: File, groups: list[int | None], favour: list[Any]
) -> None:
    """A row in no group stays, as a record of its own."""
    from stsframe.link import merging

    members: dict[int, list[int]] = {}
    for row, group in enumerate(groups):
        members.setdefault(group or -1 - row, []).append(row)
    names, style, guard = file.table.names, file.table.style, not options.keep_formulas
    width = len(names) - 2 * bool(file.sources)
    skipped = [find_column(file.table, options.id)] if options.id else []

    def merged() -> Iterator[tuple[int | None, list[Any], list[Any]]]:
        for group, rows in sorted(members.items(), key=lambda own: (own[0] < 0, abs(own[0]))):
            columns = list(zip(*(file.rows[row].cells[:width] for row in rows), strict=True))
            chosen = [merging.chosen(cells, [favour[row] for row in rows]) for cells in columns]
            yield group if group > 0 else None, chosen, columns

    def disagreements() -> Iterator[list[list[Any]]]:
        for group, chosen, columns in merged():
            for place, (kept, cells) in enumerate(zip(chosen, columns, strict=True)):
                if place not in skipped and len(merging.values(cells)) > 1:
                    others = {
                        as_text(c) for c in cells if merging.values([c]) - merging.values([kept])
                    }
                    yield [[group, names[place], as_text(kept), " | ".join(sorted(others))]]

    if options.merged:
        fields = [Field(unique_names(["group"], names)[0], int), *file.table.fields[:width]]
        write_table(
            options.merged, fields, ([[group, *own]] for group, own, _ in merged()), style, guard
        )
    if options.list_disagreements:
        write_table(
            options.list_disagreements,
            _DISAGREEMENTS,
            (own for own in disagreements()),
            style,
            guard,
        )
