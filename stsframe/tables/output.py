"""Writing a result, to standard output or to a file that is replaced only once it is whole."""

import contextlib
import itertools
import logging
import sys
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from stsframe.runtime.atomic import new_file
from stsframe.runtime.errors import UserError
from stsframe.tables import delimited, jsonlines
from stsframe.tables.table import SUFFIXES, Field, Style, unique_names

log = logging.getLogger(__name__)


def extended(fields: Sequence[Field], added: Sequence[Field]) -> list[Field]:
    """The input's columns and then ours, which give way if a name is taken."""
    names = unique_names([field.name for field in added], (field.name for field in fields))
    for field, name in zip(added, names, strict=True):
        if name != field.name:
            log.warning(
                "the input's column '%s' is kept, and the new one is '%s'", field.name, name
            )
    return [*fields, *(Field(name, field.type) for field, name in zip(added, names, strict=True))]


def write_table(
    path: Path | None,
    fields: Sequence[Field],
    results: Generator[list[list[Any]], None, None],
    like: Style,
    guard: bool = True,
) -> None:
    """Write in the format that `path` names, or else in a text format `like` the input's."""
    format = SUFFIXES.get(path.suffix.lower()) if path else None
    # Nothing is written, not even a header, until the first rows have come out well.
    batches = itertools.chain(list(itertools.islice(results, 1)), results)
    with contextlib.closing(results), opened(path) as file:
        if format == "xlsx":
            from stsframe.tables import workbook

            workbook.write(file, fields, batches)
        elif format == "parquet":
            from stsframe.tables import parquet

            parquet.write(file, fields, batches)
        elif (format or like.format) == "jsonl":
            jsonlines.write(file, fields, batches)
        else:
            style = _style(format, like)
            delimited.write(file, fields, batches, style, excel=format == "csv", guard=guard)


def _style(format: str | None, like: Style) -> Style:
    if format is None or format == like.format == "csv":
        return Style("csv", like.separator, like.decimal)
    if format == "csv":
        return Style(format, ";" if like.decimal == "," else ",", like.decimal)
    return Style(format, "\t", like.decimal)


@contextlib.contextmanager
def opened(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output for None. A device or a pipe is written to, and a file is replaced."""
    if path is None:
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():
        with path.open("wb") as file:
            yield file
    else:
        try:
            with new_file(path) as draft, draft.open("wb") as file:
                yield file
        except OSError as error:  # its own file name, if it has one, is the draft's
            raise UserError(f"{path} was not written: {error.strerror or error}") from None


def write_page(path: Path, html: str) -> None:
    with opened(path) as file:
        file.write(html.encode(errors="replace"))
    log.info("wrote %s", path)
