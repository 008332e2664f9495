"""CSV, TSV and plain lines."""

import contextlib
import csv
import dataclasses
import itertools
import logging
import re
import statistics
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any, BinaryIO

from stsframe.runtime.errors import UserError
from stsframe.tables import headers
from stsframe.tables.cells import GROUPED, NUMBER, as_text, extent, plain
from stsframe.tables.decoding import MAX_LINE
from stsframe.tables.layout import arrange
from stsframe.tables.table import Field, Hints, Row, Style, Table, first_rows

log = logging.getLogger(__name__)


_USUAL = {"csv": ",", "tsv": "\t", "lines": ""}
_SEPARATORS = "\t;,|"
# Without a letter or an operator, a cell can call nothing: a number, or a list of phone numbers.
_HARMLESS = re.compile(r"[+-]([\d\s.,:;/()\[\]#%_–-]|(?<=[\s,;/(])\+|(?<=\d)[eE][+-]?(?=\d))*")


def parse_separator(given: str) -> str:
    """What the user typed after `--separator`."""
    separator = {"tab": "\t", "\\t": "\t", "none": ""}.get(given.lower(), given)
    if len(separator) > 1 or separator in ('"', "\r", "\n"):
        raise UserError(f"--separator takes one character, tab or none, and not {given!r}")
    return separator


def read(name: str, lines: Iterator[str], format: str, hints: Hints) -> Table:
    """`format` is what the file's name promises."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    head = [row.cells[0] for row in first_rows(Row(0, [line]) for line in lines)]
    separator, unused = hints.separator, ""
    if head and (told := re.fullmatch(r"sep=(.)\s*", head[0])):
        head = head[1:]  # Excel obeys this line, and does not show it
        separator = told[1] if separator is None else separator
    if separator is None:
        separator = _separator(head, format, hints)
        if format != "lines" and _is_one_column(head, separator, hints):
            separator, unused = "", separator
    lines = itertools.chain(head, lines)
    if separator or format != "lines":
        records = _records(lines, separator, _spaced(head, separator))
        style = Style(format, separator or _USUAL[format], _decimal(head, separator))
    else:
        records = (Row(number, [line.rstrip("\r\n")]) for number, line in enumerate(lines, 1))
        style = Style(format, "")
    if format == "lines" and hints.texts == 1 and separator not in ("", "\t"):
        style = dataclasses.replace(style, format="csv")
    table = arrange(name, records, style, hints)
    if format == "lines":
        written = "tsv" if separator in ("", "\t") else "csv"
        table.style = dataclasses.replace(style, format=written, separator=separator or "\t")
    if unused and any(len(row.cells) > 1 for row in _sample(head, unused)):
        shown = "tab" if unused == "\t" else f"'{unused}'"
        table.notes.append(f"it has one column, like its first row; --separator {shown} splits it")
    return table


def _separator(head: list[str], format: str, hints: Hints) -> str:
    """The separator that gives most rows one width. None, for a file of one text a line."""
    usual = _USUAL[format]
    best, merit = usual, (0.0, False, False)
    for separator in _SEPARATORS:
        rows = _sample(head, separator)
        widths = [len(row.cells) for row in rows]
        width = max(statistics.multimode(widths), default=1)
        if width == 1:
            continue
        start, share = widths.index(width), widths.count(width) / len(rows)
        named = _is_header(rows[start:], _spaced(head, separator), hints)
        told = headers.is_conventional(rows[start], hints.names)
        # Prose is full of commas, so a file of lines is split only on good evidence.
        if format == "lines" and hints.texts == 1:
            table = start == 0 and (told or (named and share > 0.9))
            if not table and not (separator == "\t" and share == 1):
                continue
        elif separator != usual and not told:
            prose = hints.texts == 1 and start == 0 and _spaced(head, separator)
            if share < 0.5 or (prose and not named and not headers.are_words(rows[0])):
                continue
        if (found := (share + told + named / 4, separator == "\t", separator == ";")) > merit:
            best, merit = separator, found
    return best


def _is_header(rows: list[Row], spaced: bool, hints: Hints) -> bool:
    """Whether the first row is names, and not a short text that holds the separator."""
    if headers.is_conventional(rows[0], hints.names):
        return True
    if len(rows) == 1 or not headers.are_names(rows[0]):
        return not spaced and headers.is_evident(rows, ())
    return not spaced or headers.tops_numbers(rows)


def _is_one_column(head: list[str], separator: str, hints: Hints) -> bool:
    """Whether the first row, which has one cell, is the only column's, and not a title."""
    rows = _sample(head, separator)
    if not rows or len(rows[0].cells) > 1:
        return False
    start = next((place for place, row in enumerate(rows) if len(row.cells) > 1), None)
    if start is None:
        return True
    below, spaced = rows[start:], _spaced(head, separator)
    if headers.is_conventional(below[0], hints.names):
        return False
    if spaced:
        return not _is_header(below, spaced, hints)
    if hints.texts > 1 or below[0].number > rows[start - 1].number + 1:
        return False
    if 2 * len(below) <= len(rows) or headers.is_conventional(rows[0], hints.names):
        return True
    if headers.is_evident(below, ()):
        return False
    return not headers.are_names(below[0]) or (separator != "," and headers.are_words(rows[0]))


def _spaced(head: list[str], separator: str) -> bool:
    """Whether the file puts a space after each separator, which is then no part of the text."""
    first = next((line for line in head if separator and separator in line), "")
    return separator not in "\t " and 0 < first.count(separator + " ") == first.count(separator)


def _sample(head: list[str], separator: str) -> list[Row]:
    """The filled rows that parse. The last may be cut, and a fault is named when it is read."""
    rows: list[Row] = []
    with contextlib.suppress(UserError):
        for row in _records(head, separator, _spaced(head, separator)):
            if extent(row.cells):
                rows.append(row)
    return rows


def _decimal(head: list[str], separator: str) -> str:
    """The mark that the file's numbers use. Without any, semicolons imply the comma."""
    cells = (cell for row in _sample(head, separator) for cell in row.cells)
    numbers = [cell for cell in cells if NUMBER.fullmatch(cell.strip())]
    sure = [text for text in numbers if not GROUPED.fullmatch(text)]
    commas, points = (sum(mark in text for text in sure) for mark in ",.")
    return "," if commas > points or (commas == points and separator == ";") else "."


def _records(lines: Iterable[str], separator: str, spaced: bool) -> Iterator[Row]:
    """Rows by the rules of CSV. Without a separator, each has one cell, which may be quoted."""
    source = iter(lines)
    again: deque[str] = deque()
    used: list[str] = []

    def take() -> str:
        used.append(again.popleft() if again else next(source))
        return used[-1]

    delimiter = separator or "\x1f"
    dialect = csv.reader([], delimiter=delimiter, skipinitialspace=spaced, strict=True).dialect
    for number in itertools.count(1):
        used.clear()
        try:
            cells = next(csv.reader(iter(take, None), dialect), None)
        except csv.Error:
            cells = []
        if not used:
            return
        # Many TSV files have no quoting, so a quote that makes no sense as one is text.
        if delimiter in "\t\x1f" and (
            not cells or any(delimiter in c and "\n" in c for c in cells)
        ):
            cells = used[0].rstrip("\r\n").split(delimiter)
            again.extendleft(reversed(used[1:]))
        elif not cells and used[0].strip():
            raise UserError(
                f"row {number} has a quote that is not closed at the end of its cell; "
                'inside a quoted text, write a quote as ""'
            )
        yield Row(number, (cells or []) if separator else [delimiter.join(cells or [])])


def write(
    file: BinaryIO,
    fields: Sequence[Field],
    batches: Iterable[list[list[Any]]],
    style: Style,
    *,
    excel: bool,
    guard: bool,
) -> None:
    """`excel` adds the byte-order mark and line ends that it wants; `guard` disarms formulas."""
    guarded = 0

    def text(cell: Any) -> str:
        nonlocal guarded
        value = as_text(cell)
        if isinstance(plain(cell), float):
            return value.replace(".", style.decimal)
        if style.format == "lines":
            return re.sub(r"\r\n|[\t\r\n]", " ", value)
        if guard and _starts_formula(value):
            guarded += 1
            return "'" + value
        return value

    # The csv module quotes only the line breaks that are in its line end, so it is given both.
    end = "\r\n" if excel else "\n"
    lines = ["\ufeff"] if excel else []
    sink = SimpleNamespace(write=lambda line: lines.append(line.removesuffix("\r\n") + end))
    writer = csv.writer(sink, delimiter=style.separator, lineterminator="\r\n")
    for batch in itertools.chain([[[field.name for field in fields]]], batches):
        if style.format == "lines":
            lines += ["\t".join(map(text, cells)) + end for cells in batch]
        else:
            writer.writerows(map(text, cells) for cells in batch)
        file.write("".join(lines).encode(errors="backslashreplace"))
        file.flush()
        lines.clear()
    if guarded:
        log.warning(
            "%s would start a formula in a spreadsheet, and got a leading apostrophe; "
            "--keep-formulas turns this off",
            "1 cell" if guarded == 1 else f"{guarded:,} cells",
        )


def _starts_formula(text: str) -> bool:
    start = text.strip()
    if len(start) < 2 or start[0] not in "=+-@":
        return False
    return not _HARMLESS.fullmatch(start)
