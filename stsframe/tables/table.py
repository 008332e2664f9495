"""A table as every format gives it: fields, a style, and rows that are read once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from stsframe.tables.cells import as_text

SUFFIXES = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".txt": "lines",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".xlsx": "xlsx",
    ".parquet": "parquet",
}


class Field(NamedTuple):
    """A column. `type` is `str`, `int`, `float`, an Arrow type, or None if cells may differ."""

    name: str
    type: Any = None


class Row(NamedTuple):
    """`number` is the row's place as a spreadsheet shows it, counting titles and empty rows."""

    number: int
    cells: list[Any]


@dataclass(frozen=True)
class Style:
    """How a table was written, so that the result can be written in the same way."""

    format: str
    separator: str = ","
    decimal: str = "."


@dataclass(frozen=True)
class Hints:
    """What is known of a file before it is read. None leaves a matter to the reader.

    `texts` is how many texts a row should hold, and `names` are columns that the user named.
    An empty `separator` makes each line one cell.
    """

    texts: int = 2
    names: Sequence[str] = ()
    header: bool | None = None
    separator: str | None = None
    sheet: str | None = None


@dataclass
class Table:
    """`head` is a copy of the first rows, and `notes` tell the user what was guessed from them."""

    name: str
    fields: list[Field]
    style: Style
    rows: Iterator[Row]
    head: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.fields]


def size(row: Row) -> int:
    return sum(len(cell) for cell in row.cells if isinstance(cell, str | bytes))


def quoted(row: Row) -> str:
    """The start of a row, for a message."""
    text = " ".join(", ".join(filter(None, map(as_text, row.cells[:40])))[:200].split())
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"


def batches(rows: Iterable[Row], most: int, characters: int = 2_000_000) -> Iterator[list[Row]]:
    """The rows in lists of `most`, or of fewer where they are long, so that memory stays flat."""
    batch: list[Row] = []
    held = 0
    for row in rows:
        batch.append(row)
        held += size(row)
        if len(batch) == most or held >= characters:
            yield batch
            batch, held = [], 0
    if batch:
        yield batch


def first_rows(rows: Iterable[Row]) -> list[Row]:
    """Enough rows to judge a table's layout by. An iterator goes on from where they end."""
    return next(batches(rows, 200), [])


def name_key(name: str) -> str:
    """A column's name without what people vary: case, spaces and underscores."""
    return " ".join(name.casefold().replace("_", " ").split())


def unique_names(names: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, with `_2`, `_3` and so on added to any that is `taken` or repeats."""
    seen = {name.strip().casefold() for name in taken}
    counts: dict[str, int] = {}
    result = []
    for name in names:
        new, key = name, name.casefold()
        while new.strip().casefold() in seen:
            counts[key] = counts.get(key, 1) + 1
            new = f"{name}_{counts[key]}"
        seen.add(new.strip().casefold())
        result.append(new)
    return result
