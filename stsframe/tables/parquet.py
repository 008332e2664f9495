"""Parquet, through pyarrow."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from stsframe.runtime.errors import UserError
from stsframe.tables.cells import Stored, as_text, extent, plain
from stsframe.tables.table import Field, Row, Style, Table, unique_names

_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64()}
_MISFITS = (pa.ArrowException, OverflowError, UnicodeError)


def read(name: str, stream: BinaryIO) -> Table:
    try:
        file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    except (pa.ArrowException, OSError) as error:
        raise _damaged(error) from None

    def rows() -> Iterator[Row]:
        number = 1  # a spreadsheet would show the names in row 1
        try:
            for batch in file.iter_batches(512, use_threads=False):
                for cells in zip(*map(_cells, batch.columns), strict=True):
                    number += 1
                    if extent(list(cells)):
                        yield Row(number, list(cells))
        except (pa.ArrowException, OSError, ValueError) as error:
            raise _damaged(error) from None

    fields = [Field(field.name, field.type) for field in file.schema_arrow]
    return Table(name, fields, Style("parquet"), rows())


def header(path: Path) -> list[str]:
    return pq.read_schema(path).names


def _cells(column: Any) -> list[Any]:
    """Python's times end at microseconds and at the year 9999, so others are kept as text."""
    try:
        return column.cast(_for_python(column.type, text=False)).to_pylist()
    except (pa.ArrowInvalid, OverflowError, ValueError):
        texts = column.cast(_for_python(column.type, text=True)).to_pylist()
    return [t if t is None else Stored(t, scalar=s) for t, s in zip(texts, column, strict=True)]


def _for_python(kind: Any, text: bool) -> Any:
    """The type with microseconds wherever it has nanoseconds, or with `text` for every time."""

    def inner(field: Any) -> Any:
        return field.with_type(_for_python(field.type, text))

    if not re.search(r"time|date|duration" if text else r"\[ns", str(kind)):
        return kind
    if pa.types.is_struct(kind):
        return pa.struct(map(inner, kind))
    if pa.types.is_map(kind):
        return pa.map_(inner(kind.key_field), inner(kind.item_field))
    if kind.num_fields:
        return pa.large_list(inner(kind.value_field))
    if text:
        return pa.string()
    if pa.types.is_timestamp(kind):
        return pa.timestamp("us", kind.tz)
    return pa.time64("us") if pa.types.is_time(kind) else pa.duration("us")


def _damaged(error: Exception) -> UserError:
    return UserError(f"it cannot be read as Parquet ({' '.join(str(error).split())})")


def write(file: BinaryIO, fields: Sequence[Field], batches: Iterable[list[list[Any]]]) -> None:
    """A column's type must suit its last cell too, so the batches wait on disk until then."""
    names = unique_names([field.name for field in fields])
    given = [_TYPES.get(field.type, field.type) for field in fields]
    types = [kind or pa.null() for kind in given]
    sizes = []
    with tempfile.TemporaryFile() as spool:
        for batch in batches:
            arrays = list(map(_array, zip(*batch, strict=True), given))
            types = [_common(kind, array.type) for kind, array in zip(types, arrays, strict=True)]
            part, sink = pa.record_batch(arrays, names), pa.BufferOutputStream()
            with pa.ipc.new_stream(sink, part.schema) as stream:
                stream.write(part)
            sizes.append(spool.write(sink.getvalue()))
        spool.seek(0)
        schema = pa.schema(zip(names, types, strict=True))
        with pq.ParquetWriter(file, schema) as writer:
            for size in sizes:
                part = pa.ipc.open_stream(spool.read(size)).read_next_batch()
                writer.write(pa.record_batch(list(map(_widen, part.columns, types)), schema=schema))


def _array(cells: Sequence[Any], kind: Any) -> Any:
    try:
        array = pa.array(list(map(_exact, cells)), kind)
    except _MISFITS:
        return _texts(cells)
    return _texts(cells) if "struct<>" in str(array.type) else array  # Parquet has no type for {}


def _exact(cell: Any) -> Any:
    return cell.scalar if isinstance(cell, Stored) and cell.scalar is not None else plain(cell)


def _texts(cells: Iterable[Any]) -> Any:
    encoded = (c if c is None else as_text(c).encode(errors="backslashreplace") for c in cells)
    return pa.array(encoded, pa.string())


def _common(one: Any, other: Any) -> Any:
    """The type that holds both: a wider number, say, or else text."""
    try:
        schemas = [pa.schema({"": one}), pa.schema({"": other})]
        return pa.unify_schemas(schemas, promote_options="permissive").field(0).type
    except pa.ArrowException:
        return pa.string()


def _widen(array: Any, kind: Any) -> Any:
    if array.type == kind:
        return array
    return _texts(array.to_pylist()) if kind == pa.string() else array.cast(kind, safe=False)
