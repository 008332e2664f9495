"""Where the table is among a sheet's rows: titles above it, its header, and its width."""

import itertools
import logging
import re
import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from stsframe.runtime.errors import UserError
from stsframe.tables.cells import NUMBER, as_text, extent, is_blank
from stsframe.tables.table import Field, Row, Style, Table, first_rows, name_key

log = logging.getLogger(__name__)

# "Product name" heads a column, and "change my name" does not.
_HEADING = re.compile(
    r"((?!(an?|the|my|your|our|his|her|their|this|that|no|is|was) )\w+ ){0,2}"
    r"(id|text|sentence|question|answer|title|name|description|label|score|date|"
    r"query|comment|summary|subject|product|ticket|item)s?( ?[12ab])?|a|b|left|right"
)


@dataclass(frozen=True)
class Hints:
    """What the user said about a file: whether it has a header, and names that must be in it."""

    header: bool | None = None
    names: Sequence[str] = ()


def is_heading(row: Row, hints: Hints) -> bool:
    """Whether a row holds a name that the user gave, or one that is usual for a column."""
    keys = {name_key(cell) for cell in row.cells if isinstance(cell, str) and len(cell) < 500}
    given = {name_key(name) for name in hints.names if not name.isdecimal()}
    return bool(keys & given) or any(_HEADING.fullmatch(key) for key in keys)


def arrange(name: str, records: Iterable[Row], style: Style, hints: Hints) -> Table:
    """The table in rows that may start with a title, and may have no header."""
    filled = (row for row in records if extent(row.cells))
    head = first_rows(filled)
    if not head:
        raise UserError("it is empty")
    # A file of lines has one column by definition, so nothing in it is a title.
    if style.separator and hints.header is not False and (start := _titles(head, hints)):
        log.info("%s: the table starts at row %d, below a title", name, head[start].number)
        head = head[start:]
    top = head[0]
    width = max(extent(row.cells) for row in head)
    sheet = style.format == "xlsx"
    if not sheet:
        width = min(width, len(top.cells))
    if hints.header if hints.header is not None else _has_header(head, style, hints):
        names = [as_text(cell) for cell in _fit(top, width, 0).cells]
        head, least = head[1:], extent(names)
        if hints.header is None and not is_heading(top, hints):
            log.info(
                "%s: row %d is read as the header; --no-header makes it data", name, top.number
            )
    else:
        if hints.header is None and style.format != "lines":
            log.info("%s: row %d is read as data; --header makes it the header", name, top.number)
        usual = {1: ["text"], 2: ["text_a", "text_b"]}
        names = usual.get(width) or [f"column_{place + 1}" for place in range(width)]
        least = width
    rows: Iterator[Row] = (
        _fit(row, width, 0 if sheet else least) for row in itertools.chain(head, filled)
    )
    return Table(name, [Field(name, None if sheet else str) for name in names], style, rows)


def _titles(head: list[Row], hints: Hints) -> int:
    """How many rows stand above the table: sparse ones, or narrow ones before an empty row."""
    width = statistics.median_high(extent(row.cells) for row in head[len(head) // 2 :])
    top = head[:20]
    if width == 1:
        heading = [is_heading(row, hints) for row in top[:3]]
        return heading.index(True) if any(heading) and len(head) > heading.index(True) + 1 else 0
    start = 0
    for place, (row, below) in enumerate(itertools.pairwise(top)):
        count = _count(row)
        narrow = extent(row.cells) < width
        grouping = count < width == _count(below) and not is_heading(row, hints)
        if (narrow and (count == 1 or below.number > row.number + 1)) or (
            grouping and (is_heading(below, hints) or _tops_numbers(head[place + 1 :]))
        ):
            start = place + 1
        elif not narrow:
            break
    # A header over rows that are all too wide is no title: those rows are ragged.
    lost = any(is_heading(row, hints) for row in top[:start])
    return 0 if lost and not is_heading(top[start], hints) else start


def _tops_numbers(rows: list[Row]) -> bool:
    """Whether the first row has a word above a column of numbers."""
    columns = zip(*(map(as_text, row.cells) for row in rows), strict=False)
    return len(rows) > 2 and any(
        not NUMBER.fullmatch(top) and all(map(NUMBER.fullmatch, rest)) for top, *rest in columns
    )


def _count(row: Row) -> int:
    return sum(not is_blank(cell) for cell in row.cells)


def _has_header(head: list[Row], style: Style, hints: Hints) -> bool:
    """A spreadsheet has a header unless its first row reads like data; lines have none."""
    if not style.separator:
        return name_key(head[0].cells[0]) in map(name_key, hints.names)
    if is_heading(head[0], hints):
        return True
    if style.format == "lines" or len(head) == 1:
        return False
    brief = len(head) > 3
    for place, cell in enumerate(map(as_text, head[0].cells)):
        below = [as_text(row.cells[place]).strip() for row in head[1:] if place < len(row.cells)]
        brief = brief and _brief(cell, below)
        numbered = re.search(r"\d", cell) and _shape(cell) in map(_shape, below)
        numbers = all(NUMBER.fullmatch(text) for text in below if text)
        phrase = len(cell.split()) > 1 and not numbers
        if not (is_blank(cell) or numbered or phrase):
            return True
    return brief


def _brief(cell: str, below: list[str]) -> bool:
    """Whether a cell is a few words above texts of which nearly all are far longer."""
    words = len(cell.split())
    longer = sum(len(text.split()) > words + 1 for text in below)
    return words <= 3 and cell[:1].isupper() and longer >= 0.8 * sum(map(bool, below))


def _shape(text: str) -> str:
    return re.sub(r"\d[\d.,]*", "0", text.strip())


def _fit(row: Row, width: int, least: int) -> Row:
    """The row with `width` cells. Only empty cells may be dropped, and unnamed ones added."""
    found = len(row.cells)
    if found == width:
        return row
    if found < least or extent(row.cells) > width:
        advice = (
            "put quotes round a text that holds the separator, or name the extra column"
            if found > width
            else "add the separators of its empty cells, or remove it"
        )
        cells = "1 cell" if found == 1 else f"{found} cells"
        raise UserError(f"row {row.number} has {cells}, where the table has {width}; {advice}")
    return Row(row.number, (row.cells + [None] * width)[:width])
