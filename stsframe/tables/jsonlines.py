"""JSON Lines: one object a line."""

import itertools
import json
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, BinaryIO

from stsframe.runtime.errors import UserError
from stsframe.tables.cells import extent, plain
from stsframe.tables.table import Field, Row, Style, Table, unique_names


def read(name: str, lines: Iterator[str], reread: Callable[[], Iterator[str]] | None) -> Table:
    """The columns are the keys of all the objects, or of a pipe's first, which is read once."""
    objects = _objects(lines)
    head = [] if reread else list(itertools.islice(objects, 1000))
    keys = dict.fromkeys(key for _, found in head or objects for key in found)
    if not keys:
        raise UserError("it is empty")

    def rows() -> Iterator[Row]:
        for number, found in _objects(reread()) if reread else itertools.chain(head, objects):
            if new := found.keys() - keys.keys():
                raise UserError(
                    f"row {number} has the key '{min(new)}', which the first rows lack; "
                    "give a file in place of a pipe"
                )
            if extent(cells := [found.get(key) for key in keys]):
                yield Row(number, cells)

    return Table(name, [Field(key) for key in keys], Style("jsonl"), rows())


def _objects(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        try:
            found = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "too large")
            raise UserError(
                f"row {number} is not JSON ({cause}); JSON Lines has one whole object a line"
            ) from None
        if not isinstance(found, dict):
            raise UserError(f'row {number} is not an object, such as {{"text": "..."}}')
        yield number, found


def write(file: BinaryIO, fields: Sequence[Field], batches: Iterable[list[list[Any]]]) -> None:
    names = [field.name for field in fields]
    keys = names if len(set(names)) == len(names) else unique_names(names)
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    for batch in batches:
        objects = (dict(zip(keys, map(_finite, cells), strict=True)) for cells in batch)
        file.write(
            "".join(encode(found) + "\n" for found in objects).encode(errors="backslashreplace")
        )
        file.flush()


def _finite(cell: Any) -> Any:
    cell = plain(cell)
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell
