"""Opening a user's file, whatever its format."""

import contextlib
import functools
import io
import itertools
import logging
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from stsframe.runtime.errors import UserError
from stsframe.tables import decoding, delimited, jsonlines
from stsframe.tables.table import SUFFIXES, Hints, Row, Table, first_rows

log = logging.getLogger(__name__)

_Decoder = Callable[[BinaryIO], Iterator[str]]

_SIGNATURES = {b"PK\x03\x04": "xlsx", b"PAR1": "parquet"}
_UNREAD = {
    b"\xd0\xcf\x11\xe0": "it is an old or password-protected Office file; save it as xlsx or CSV",
    b"\x1f\x8b": "it is compressed; unpack it, or pipe it in through zcat",
    b"%PDF": "it is a PDF, not a table; save the table as CSV or xlsx",
}


@contextlib.contextmanager
def open_table(
    path: str | Path,
    *,
    texts: int = 2,
    names: Sequence[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    encoding_errors: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    empty: bool = False,
) -> Iterator[Table]:
    """The table in a file, or on standard input for `-`. Only if `empty` may it have no row.

    `texts` is how many texts a row should hold, and `names` are columns that the user named:
    both help to tell a header from a title, and a table from lines of prose.
    """
    if separator is not None:
        separator = delimited.parse_separator(separator)
    hints = Hints(texts, names, header, separator, sheet)
    name = _name(path)
    decode = decoding.decoder(name, encoding, encoding_errors)
    with contextlib.ExitStack() as stack:
        with _named(name):
            stream = sys.stdin.buffer if path == "-" else stack.enter_context(_open(Path(path)))
            table = _read(
                name, stream, stack, SUFFIXES.get(Path(path).suffix.lower()), hints, decode
            )
            table.head = first_rows(table.rows)
            if not table.head and not empty:
                raise UserError("it has a header and no rows; --no-header reads that row as data")
        for note in table.notes:
            log.info("%s: %s", name, note)
        table.rows = _naming(name, itertools.chain(table.head, table.rows))
        yield table


def read_text(
    path: str | Path, *, encoding: str | None = None, encoding_errors: str | None = None
) -> str:
    """A text file, or standard input for `-`, decoded as tables are. Lines end in a line feed."""
    name = _name(path)
    decode = decoding.decoder(name, encoding, encoding_errors)
    with (
        _named(name),
        contextlib.nullcontext(sys.stdin.buffer) if path == "-" else _open(Path(path)) as stream,
    ):
        if _start(stream).startswith((*_UNREAD, *_SIGNATURES)):
            raise UserError("it is not plain text; save it as a .txt or Markdown file")
        return "".join(decode(stream)).replace("\r\n", "\n").replace("\r", "\n")


def _name(path: str | Path) -> str:
    return "standard input" if path == "-" else str(path)


def _start(stream: BinaryIO) -> bytes:
    return stream.peek(4) if isinstance(stream, io.BufferedReader) else b""


def _open(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except FileNotFoundError:
        raise UserError("there is no such file") from None
    except OSError as error:
        raise UserError(f"it cannot be read: {error.strerror}") from None


def _read(
    name: str,
    stream: BinaryIO,
    stack: contextlib.ExitStack,
    format: str | None,
    hints: Hints,
    decode: _Decoder,
) -> Table:
    start = _start(stream)
    for signature, advice in _UNREAD.items():
        if start.startswith(signature):
            raise UserError(advice)
    if not start:
        raise UserError("it is empty")
    format = _SIGNATURES.get(start[:4], format)
    if format in ("xlsx", "parquet") and not stream.seekable():  # both are indexed at their end
        pipe, stream = stream, stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(pipe, stream)
    if format == "xlsx":
        from stsframe.tables import workbook

        return workbook.read(name, stream, hints)
    if format == "parquet":
        from stsframe.tables import parquet

        return parquet.read(name, stream)
    reread = functools.partial(_again, stream, stream.tell(), decode) if stream.seekable() else None
    lines = decode(stream)
    first = next(lines, "")
    lines = itertools.chain([first], lines)
    if format == "jsonl" or (format is None and first.lstrip().startswith(("{", "[{", "[\n"))):
        return jsonlines.read(name, lines, reread)
    return delimited.read(name, lines, format or "lines", hints)


def _again(stream: BinaryIO, start: int, decode: _Decoder) -> Iterator[str]:
    stream.seek(start)
    return decode(stream)


@contextlib.contextmanager
def _named(name: str) -> Iterator[None]:
    try:
        yield
    except (UserError, UnicodeError) as error:  # such as UTF-16 without its byte-order mark
        raise UserError(f"{name}: {error}") from None


def _naming(name: str, rows: Iterator[Row]) -> Iterator[Row]:
    with _named(name):
        yield from rows
