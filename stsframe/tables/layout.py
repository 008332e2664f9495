"""Where the table is among a sheet's rows: titles above it, its header, and its width."""

import itertools
import statistics
from collections.abc import Iterable, Iterator

from stsframe.runtime.errors import UserError
from stsframe.tables import headers
from stsframe.tables.cells import as_text, extent, is_blank
from stsframe.tables.table import Field, Hints, Row, Style, Table, first_rows, quoted

_MAX_TITLES = 20


def arrange(name: str, records: Iterable[Row], style: Style, hints: Hints) -> Table:
    """The table in rows that may start with a title, and may have no header.

    Any row that is not kept as data on a guess is named in the table's notes.
    """
    filled = (row for row in records if extent(row.cells))
    head = first_rows(filled)
    if not head:
        raise UserError("it is empty")
    # A file of lines has one column by definition, so nothing in it is a title.
    start = _titles(head, hints, style.format == "xlsx") if style.separator else 0
    titles, head, top = head[:start], head[start:], head[start]
    width = max(extent(row.cells) for row in head)
    sheet = style.format == "xlsx"
    if not sheet:
        width = min(width, len(top.cells))
    notes = []
    if hints.header is False:
        width = max([width, *(extent(row.cells) for row in titles)])
        head = [_fit(row, width, 0) for row in titles] + head
    elif titles:
        notes.append(
            f"the table starts at row {top.number}, below a title, {quoted(titles[0])}; "
            "--no-header reads every row as data"
        )
    if hints.header if hints.header is not None else _has_header(head, style, hints):
        names = [as_text(cell) for cell in _fit(top, width, 0).cells]
        doubtful = hints.header is None and not headers.is_certain(head, hints.names)
        head, least = head[1:], extent(names)
        if doubtful:
            notes.append(
                f"row {top.number}, {quoted(top)}, is read as the header; --no-header makes it data"
            )
    else:
        doubtful = style.format != "lines" or (width > 1 and headers.are_names(top))
        if hints.header is None and doubtful:
            notes.append(f"row {top.number} is read as data; --header makes it the header")
        names = headers.OWN_NAMES.get(width) or [f"column_{place + 1}" for place in range(width)]
        least = min(width, len(top.cells))
    rows: Iterator[Row] = (
        _fit(row, width, 0 if sheet else least) for row in itertools.chain(head, filled)
    )
    fields = [Field(name, None if sheet else str) for name in names]
    return Table(name, fields, style, rows, notes=notes)


def _has_header(head: list[Row], style: Style, hints: Hints) -> bool:
    if not style.separator:
        return headers.holds(head[0], hints.names)
    judge = headers.is_evident if style.format == "lines" else headers.is_possible
    return judge(head, hints.names)


def _titles(head: list[Row], hints: Hints, sheet: bool) -> int:
    """How many rows stand above the table: sparse ones, or narrow ones before an empty row."""
    width = statistics.median_high(extent(row.cells) for row in head[len(head) // 2 :])
    if width == 1:
        return _titles_of_a_column(head, hints)
    start = 0
    for place, (row, below) in enumerate(itertools.pairwise(head[:_MAX_TITLES])):
        narrow = extent(row.cells) < width
        grouping = _count(row) < width == _count(below)
        if (narrow and (_count(row) == 1 or _apart(row, below))) or (
            grouping
            and not headers.is_conventional(row, hints.names)
            and headers.is_evident(head[place + 1 :], hints.names)
        ):
            start = place + 1
        elif not narrow:
            break
    if not start or headers.is_conventional(head[start], hints.names):
        return start
    # A header over rows that are all too wide is no title: those rows are ragged.
    if any(headers.is_conventional(row, hints.names) for row in head[:start]):
        return 0
    # Without a header below it, a row with blank cells is more likely data than a title.
    last = head[start - 1]
    marked = _apart(last, head[start]) or (not sheet and len(last.cells) < width)
    return start if marked or headers.is_possible(head[start:], hints.names) else 0


def _titles_of_a_column(head: list[Row], hints: Hints) -> int:
    """In one column a title looks like any text, so it takes an empty row and a name below."""
    for place, row in enumerate(head[:-1][:4]):
        if headers.holds(row, hints.names):
            return place
    first = head[0]
    for place in range(1, min(4, len(head) - 1)):
        row, rest = head[place], head[place:]
        if _apart(head[place - 1], row):
            spaced = 2 * sum(map(_apart, rest, rest[1:])) >= len(rest)
            named = headers.is_conventional(row, ()) or (
                not headers.are_words(first) and headers.are_words(row) and not spaced
            )
            return place if named and headers.is_evident(rest, ()) else 0
    return 0


def _apart(row: Row, below: Row) -> bool:
    return below.number > row.number + 1


def _count(row: Row) -> int:
    return sum(not is_blank(cell) for cell in row.cells)


def _fit(row: Row, width: int, least: int) -> Row:
    """The row with `width` cells. Only empty cells may be dropped, and unnamed ones added."""
    found = len(row.cells)
    if found == width:
        return row
    if found < least or extent(row.cells) > width:
        advice = (
            "put quotes round a text that holds the separator, name the extra column"
            if found > width
            else "add the separators of its empty cells, remove it"
        )
        cells = "1 cell" if found == 1 else f"{found} cells"
        raise UserError(
            f"row {row.number} has {cells}, where the table has {width}; {advice}, "
            "or give the right --separator"
        )
    return Row(row.number, (row.cells + [None] * width)[:width])
