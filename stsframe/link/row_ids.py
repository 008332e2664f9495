"""The names by which rows are known from one run to the next."""

import hashlib
import re
from collections.abc import Sequence

from stsframe.runtime.errors import UserError
from stsframe.scoring.records import Source
from stsframe.tables.table import name_key
from stsframe.text.columns import block_key

_GUARD = re.compile(r"^'(?=[=+@-])")


def as_id(cell: str) -> str:
    """Without what a round trip through a spreadsheet adds."""
    return _GUARD.sub("", cell.strip()).removesuffix(".0")


def of_content(table: Source, fields: Sequence[str] | None) -> list[str]:
    """From the compared columns, whatever their order, case and spacing. Copies share an id."""
    names: list[str | None] = [*sorted(fields, key=name_key)] if fields else [None]
    rows = zip(*map(table.column, names), strict=True)
    contents = ("\x1f".join(block_key(as_id(cell)) for cell in row).encode() for row in rows)
    return ["r" + hashlib.blake2b(content, digest_size=8).hexdigest() for content in contents]


def of_column(table: Source, column: str, sources: Sequence[str] | None = None) -> list[str]:
    """Where the rows come from several `sources`, each id is `SOURCE:ID`."""
    ids = list(map(as_id, table.column(column)))
    if "" in ids:
        raise UserError(f"{table.called(ids.index(''))} has no '{column}'; --id needs one in each")
    ids = [f"{source}:{key}" for source, key in zip(sources, ids, strict=True)] if sources else ids
    first: dict[str, int] = {}
    for row, key in enumerate(ids):
        if first.setdefault(key, row) != row:
            raise UserError(
                f"{table.called(first[key])} and {table.called(row)} both have the id '{key}'; "
                "--id needs a column in which no value repeats"
            )
    return ids
