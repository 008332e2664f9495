"""Excel's xlsx, through openpyxl's streaming modes."""

import contextlib
import datetime
import errno
import itertools
import math
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import openpyxl
from lxml.etree import SerialisationError
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import from_excel, to_excel
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from stsframe.runtime.errors import UserError, unknown
from stsframe.tables.cells import Stored, as_text, extent, plain
from stsframe.tables.layout import arrange
from stsframe.tables.table import Field, Hints, Row, Style, Table, first_rows, name_key

_MAX_ROWS, _MAX_COLUMNS, _MAX_CELL = 1_048_576, 16_384, 32_767

# What XML cannot hold is written _xHHHH_, and so is an underscore that would start such a code.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class _Reader(ExcelReader):
    """Leaves shared strings as they are stored.

    openpyxl deletes each `x005F_` in them, after which a text that looks like a code, such as
    `Order_x0020_Date`, can no longer be told from one.
    """

    def read_strings(self) -> None:
        if (part := self.package.find(SHARED_STRINGS)) is not None:
            with self.archive.open(part.PartName[1:]) as source:
                for _, node in iterparse(source):
                    if node.tag == f"{{{SHEET_MAIN_NS}}}si":
                        self.shared_strings.append(Text.from_tree(node).content)
                        node.clear()


def read(name: str, stream: BinaryIO, hints: Hints) -> Table:
    """Unless a sheet is named, the first that looks like the table: not a cover, nor hidden."""
    # These warn of styles and extensions that would be lost on saving, which is never done.
    warnings.filterwarnings("ignore", module="openpyxl")
    with _damage():
        reader = _Reader(stream, read_only=True, data_only=True)
        reader.read()
    sheets, sheet, texts = reader.wb.worksheets, hints.sheet, hints.texts
    if sheet is not None:
        by_name = {str(place): found for place, found in enumerate(sheets, 1)}
        by_name |= {name_key(found.title): found for found in sheets}
        if name_key(sheet) not in by_name:
            raise unknown("sheet", sheet, [found.title for found in sheets])
        sheets = [by_name[name_key(sheet)]]
    else:
        merits = {s: _merit(_rows(s, stream), texts) for s in sheets if s.sheet_state == "visible"}
        sheets = sorted(filter(merits.get, merits), key=lambda found: -merits[found])
    table = arrange(name, _rows(sheets[0], stream) if sheets else [], Style("xlsx"), hints)
    if others := ", ".join(found.title for found in sheets[1:]):
        note = f"reading the sheet '{sheets[0].title}'; --sheet picks another: {others}"
        table.notes.insert(0, note)
    return table


def only_header(path: Path) -> list[str]:
    """The first row of a workbook that has one sheet. Any other has none."""
    with _damage(), contextlib.closing(openpyxl.load_workbook(path, read_only=True)) as book:
        if len(book.sheetnames) > 1:
            return []
        return list(map(as_text, next(book.worksheets[0].values, ())))


def _merit(rows: Iterator[Row], texts: int) -> int:
    """0 for an empty sheet, 2 for one with several rows that are wide enough, and else 1."""
    widths = [extent(row.cells) for row in first_rows(r for r in rows if extent(r.cells))]
    return bool(widths) + (sum(width >= texts for width in widths) > 1)


def _rows(sheet: Any, stream: BinaryIO) -> Iterator[Row]:
    """A formula gives its result, or its own text if no spreadsheet has worked that out yet."""
    formulas = _formulas(sheet.title, stream)
    with _damage():
        for number, cells in _numbered(sheet):
            values = list(map(_value, cells))
            if any(map(_unworked, cells)):
                typed = next(row for place, row in formulas if place == number)
                for place, cell in enumerate(cells):
                    if _unworked(cell) and isinstance(typed[place].value, str):
                        values[place] = typed[place].value
            yield Row(number, values)


def _formulas(title: str, stream: BinaryIO) -> Iterator[tuple[int, Any]]:
    yield from _numbered(openpyxl.load_workbook(stream, read_only=True)[title])


def _numbered(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut the sheet
    return enumerate(sheet.iter_rows(), 1)


def _unworked(cell: Any) -> bool:
    """Whether a cell could be a formula without a result. A styled blank looks the same."""
    return cell.value is None and cell.data_type == "n" and cell is not EMPTY_CELL


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        if "_x" not in value:
            return value
        # An emoji may be stored as the two codes of its UTF-16 halves.
        return unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    if value is None or cell.number_format in (None, "General"):
        return value
    day = isinstance(value, datetime.datetime) and value.time() == datetime.time()
    if day and "h" not in cell.number_format.lower():
        value = value.date()
    return Stored(value, cell.number_format)


@contextlib.contextmanager
def _damage() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # zip, XML and openpyxl's own checks each raise their kinds
        raise UserError(f"it is damaged, or not an xlsx workbook ({error})") from None


def write(file: BinaryIO, fields: Sequence[Field], batches: Iterable[list[list[Any]]]) -> None:
    try:
        _write(file, fields, batches)
    except (
        SerialisationError
    ) as error:  # openpyxl writes through lxml, which so reports a full disk
        raise OSError(errno.EIO, f"its sheet could not be stored ({error})") from None


def _write(file: BinaryIO, fields: Sequence[Field], batches: Iterable[list[list[Any]]]) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    rows = itertools.chain(
        [[field.name for field in fields]], itertools.chain.from_iterable(batches)
    )
    head = list(itertools.islice(rows, 100))
    for place, column in enumerate(itertools.islice(zip(*head, strict=True), _MAX_COLUMNS), 1):
        longest = max(len(as_text(cell)) for cell in column)
        sheet.column_dimensions[get_column_letter(place)].width = min(max(longest + 2, 9), 60)
    with contextlib.closing(sheet):
        for number, cells in enumerate(itertools.chain(head, rows), 1):
            if number > _MAX_ROWS or len(cells) > _MAX_COLUMNS:
                raise UserError(
                    f"xlsx holds {_MAX_ROWS:,} rows of {_MAX_COLUMNS:,} cells; write CSV or Parquet"
                )
            sheet.append([_cell(sheet, cell, number) for cell in cells])
    book.save(file)


def _cell(sheet: Any, value: Any, row: int) -> Any:
    if isinstance(value, Stored) and value.number_format and _native(value.value, stored=True):
        cell = WriteOnlyCell(sheet, value.value)
        cell.number_format = value.number_format
        return cell
    if _native(value := plain(value)):
        return value
    text = _UNSAFE.sub(lambda found: f"_x{ord(found[0]):04X}_", as_text(value))
    if len(text) > _MAX_CELL:
        raise UserError(
            f"row {row} of the output has a text of {len(text):,} characters, "
            f"and an xlsx cell holds {_MAX_CELL:,}; write CSV or Parquet"
        )
    cell = WriteOnlyCell(sheet, text or None)
    cell.data_type = "s"  # never a formula or an error, whatever it starts with
    return cell


def _native(value: Any, stored: bool = False) -> bool:
    """Whether Excel has a type that keeps the value whole. It was `stored` in one, perhaps."""
    if getattr(value, "tzinfo", None) is not None:
        return False
    if isinstance(value, datetime.date) and value.year < 1900:
        # Excel's calendar starts in 1900. Other programs count back from it, but skip two days.
        return stored and isinstance(from_excel(to_excel(value)), datetime.date)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return True
    if isinstance(value, float):
        return math.isfinite(value)
    return value is None or (isinstance(value, int) and (stored or abs(value) < 10**15))
