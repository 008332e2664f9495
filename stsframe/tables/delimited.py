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
from stsframe.tables.cells import GROUPED, NUMBER, as_text, extent
from stsframe.tables.decoding import MAX_LINE
from stsframe.tables.layout import Hints, arrange, is_heading
from stsframe.tables.table import Field, Row, Style, Table, first_rows

log = logging.getLogger(__name__)


def read(name: str, lines: Iterator[str], format: str, hints: Hints, texts: int) -> Table:
    """`format` is what the file's name promises, and `texts` how many a row should hold."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    head = [row.cells[0] for row in first_rows(Row(0, [line]) for line in lines)]
    if head and (told := re.fullmatch(r"sep=(.)\s*", head[0])):
        separator, head = told[1], head[1:]  # Excel obeys this line, and does not show it
    else:
        separator = _separator(head, format, hints, texts)
    sample = _sample(head, separator)
    if format == "lines" and separator not in ("", "\t"):
        format = "csv" if is_heading(sample[0], hints) else format
    style = Style(format, separator, _decimal(sample, separator))
    table = arrange(
        name,
        _records(itertools.chain(head, lines), separator, _spaced(head, separator)),
        style,
        hints,
    )
    if format == "lines":
        written = "csv" if separator in (",", ";", "|") else "tsv"
        table.style = dataclasses.replace(style, format=written, separator=separator or "\t")
    return table


def _separator(head: list[str], format: str, hints: Hints, texts: int) -> str:
    """The separator that gives most rows one width. None, for a file of one text a line."""
    usual = {"csv": ",", "tsv": "\t", "lines": ""}[format]
    best, merit = usual, (0.0, False, False)
    for separator in "\t;,|":
        rows = _sample(head, separator)
        if not rows:
            continue
        widths = [len(row.cells) for row in rows]
        width = max(statistics.multimode(widths))
        top = next(row for row in rows if len(row.cells) == width)
        share, named = widths.count(width) / len(rows), is_heading(top, hints)
        if width == 1:
            continue
        # Prose is full of commas, so a file of lines is split only on good evidence.
        if format == "lines" and texts == 1:
            if not (named and top is rows[0]) and not (separator == "\t" and share == 1):
                continue
        elif separator != usual and share < 0.5 and not named:
            continue
        if (found := (share + named, separator == "\t", separator == ";")) > merit:
            best, merit = separator, found
    return best


def _spaced(head: list[str], separator: str) -> bool:
    """Whether the file puts a space after each separator, which is then no part of the text."""
    first = next((line for line in head if separator and separator in line), "")
    return separator != "\t" and 0 < first.count(separator + " ") == first.count(separator)


def _sample(head: list[str], separator: str) -> list[Row]:
    """The filled rows that parse. The last may be cut, and a fault is named when it is read."""
    rows: list[Row] = []
    with contextlib.suppress(UserError):
        for row in _records(head, separator, _spaced(head, separator)):
            if extent(row.cells):
                rows.append(row)
    return rows


def _decimal(sample: list[Row], separator: str) -> str:
    """The mark that the file's numbers use. Without any, semicolons imply the comma."""
    numbers = [cell for row in sample for cell in row.cells if NUMBER.fullmatch(cell.strip())]
    sure = [text for text in numbers if not GROUPED.fullmatch(text)]
    commas, points = (sum(mark in text for text in sure) for mark in ",.")
    return "," if commas > points or (commas == points and separator == ";") else "."


def _records(lines: Iterable[str], separator: str, spaced: bool) -> Iterator[Row]:
    if not separator:
        yield from (Row(n, [line.rstrip("\r\n")]) for n, line in enumerate(lines, 1))
        return
    source = iter(lines)
    again: deque[str] = deque()
    used: list[str] = []

    def take() -> str:
        used.append(again.popleft() if again else next(source))
        return used[-1]

    dialect = csv.reader([], delimiter=separator, skipinitialspace=spaced, strict=True).dialect
    for number in itertools.count(1):
        used.clear()
        try:
            cells = next(csv.reader(iter(take, None), dialect), None)
        except csv.Error:
            cells = []
        if not used:
            return
        # Many TSV files have no quoting, so a quote that makes no sense as one is text.
        if separator == "\t" and (not cells or any("\t" in c and "\n" in c for c in cells)):
            cells = used[0].rstrip("\r\n").split("\t")
            again.extendleft(reversed(used[1:]))
        elif not cells and used[0].strip():
            raise UserError(
                f"row {number} has a quote that is not closed at the end of its cell; "
                'inside a quoted text, write a quote as ""'
            )
        yield Row(number, cells or [])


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
        if isinstance(cell, float):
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
    return not re.fullmatch(r"[+-][\d.,]*\d([eE][+-]?\d+)?%?", start)
