"""A user's tables with known entities, for `task=linking` and `task=lookup`."""

from pathlib import Path
from typing import Any

from stsframe.runtime.errors import UserError
from stsframe.tables.columns import find_column, texts_in
from stsframe.tables.input import open_table
from stsframe.tables.reader import as_overrides, listed
from stsframe.tables.table import name_key
from stsframe.text.dataset import Entities


def read(
    *paths: Path, entity: Any = None, id: Any = None, fields: Any = None, **reading: Any
) -> Entities:
    """The reader `entities`: one or two tables, whose column `entity` is the gold.

    Or else their column `id` names the rows, and a last file has the ids of a true pair in its
    first two columns. `fields` are names such as `title` and `brand=maker`; by default,
    all the other columns.
    """
    if (entity is None) == (id is None) or (id is not None and len(paths) < 2):
        raise UserError("name the gold: task.entity=COLUMN, or task.gold=FILE and task.id=COLUMN")
    if len(paths) > 2 + (id is not None):
        raise UserError("task.gold=FILE goes with task.id=COLUMN, in place of task.entity")
    keys = str(entity if id is None else id).split("=")
    names = [name.split("=") for name in listed(fields)]
    sides: list[Any] = []
    reading["sheet"] = reading.get("sheet") and str(reading["sheet"])
    with as_overrides():
        for side, path in enumerate(paths if id is None else paths[:-1]):
            wanted = [own[-side] for own in [keys, *names]]
            columns = _columns(path, wanted, reading, everything=not names)
            names = names or [[name] for name in list(columns)[1:]]
            gold, *cells = columns.values()
            if not names or name_key(wanted[0]) in map(name_key, wanted[1:]):
                raise UserError(f"{path}: the fields must be columns other than '{wanted[0]}'")
            rows = zip(*cells, strict=True)
            sides.append([dict(zip((own[0] for own in names), row, strict=True)) for row in rows])
            # A row whose entity is blank is the only one of its kind.
            sides.append([key or f"row {side + 1}.{n}" for n, key in enumerate(gold, 1)])
        found = Entities([own[0] for own in names], *sides)
        if id is None:
            return found
        gold, *others = _columns(paths[-1], [], {}, everything=True).values()
    if not others:
        raise UserError(f"{paths[-1]} needs two columns, with the ids of a true pair in each row")
    try:
        return found.linked(zip(gold, others[0], strict=True))
    except UserError as error:
        raise UserError(f"{paths[-1]}: {error}") from None


def _columns(
    path: Path, names: list[str], reading: dict[str, Any], everything: bool
) -> dict[str, list[str]]:
    with open_table(path, names=names, **reading) as table:
        rows, places = list(table.rows), [find_column(table, name) for name in names]
        places += [k for k in range(len(table.names)) if everything and k not in places]
        return {
            table.names[k]: [(text or "").strip() for text in texts_in(table, rows, k)]
            for k in places
        }
