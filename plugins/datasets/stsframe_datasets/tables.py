"""Whole tables with known entities."""

import json
import random
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from stsframe import Entities
from stsframe_datasets.records import records, text


def entity_tables(
    *paths: Path,
    fields: Sequence[str],
    entity: str,
    gold: bool | Sequence[str] = False,
    stacked: bool = False,
    separator: str = ",",
    examples: int = 0,
    lonely: float = 0,
) -> Entities:
    """One or two tables, or any number `stacked` into one. Column names lose a web address.

    `entity` is the column of a row's entity. With `gold` it is that of its id, and the last file
    lists the ids of one entity on each line: in the columns that `gold` names, if it has a header.
    `examples` and `lonely` make a look-up: see `_asked`.
    """
    tables = [
        [{str(key).rpartition("/")[2]: text(cell) for key, cell in row.items()} for row in rows]
        for rows in (records(path, separator) for path in (paths[:-1] if gold else paths))
    ]
    sides: list[Any] = []
    for rows in [[row for own in tables for row in own]] if stacked else tables:
        # FEBRL's rec-7-org and rec-7-dup-0 are one person.
        entities = [re.sub(r"-(org|dup-\d+)$", "", row[entity]) for row in rows]
        sides += [[{name: row[name] for name in fields} for row in rows], entities]
    found = Entities(list(fields), *sides)
    if gold is True:
        found = found.linked(
            re.findall(r"\d+", line) for line in paths[-1].read_text("utf-8").split()
        )
    elif gold:
        rows = records(paths[-1], separator)
        found = found.linked(";".join(row[name] for name in gold).split(";") for row in rows)
    return _asked(found, examples, lonely)


def name_lists(path: Path, lonely: float = 0) -> Entities:
    """SecondString's lines of a list, a key and a name. The shorter of two lists is the left."""
    rows = records(path, "\t", ["list", "key", "name"], encoding="latin-1")
    sides: list[Any] = []
    for name, _ in reversed(Counter(row["list"] for row in rows).most_common()):
        own = [row for row in rows if row["list"] == name and text(row["name"])]
        sides += [[{"name": " ".join(r["name"].split())} for r in own], [r["key"] for r in own]]
    return _asked(Entities(["name"], *sides), 0, lonely)


def intents(path: Path, part: str, examples: int) -> Entities:
    """CLINC's questions of one `part`, a third out of scope, against some of each intent's."""
    data, chance = json.loads(path.read_bytes()), random.Random(0)
    outside = [[asked, f"none {k}"] for k, (asked, _) in enumerate(data[f"oos_{part}"])]
    known: dict[str, list[Any]] = {}
    for row in data["train"]:
        known.setdefault(row[1], []).append(row)
    left = chance.sample(data[part], 2 * len(outside)) + outside
    right = [row for own in known.values() for row in chance.sample(own, examples)]
    sides: list[Any] = []
    for rows in (left, right):
        sides += [[{"text": asked} for asked, _ in rows], [intent for _, intent in rows]]
    return Entities(["text"], *sides)


def _asked(found: Entities, examples: int, lonely: float) -> Entities:
    """A look-up, in which a share `lonely` of the entities lose their right rows.

    Of one table, so many `examples` of each entity become the right table.
    """
    chance = random.Random(0)
    if examples:
        seen: Counter[str] = Counter()
        sides: tuple[list[int], list[int]] = [], []
        for row in chance.sample(range(len(found)), len(found)):
            seen[found.left_entities[row]] += 1
            sides[seen[found.left_entities[row]] <= examples].append(row)
        rows, entities = found.left, found.left_entities
        found = Entities(found.fields, rows, entities, rows, entities).take(*map(sorted, sides))
    repeated = found.repeated()
    gone = set(chance.sample(repeated, round(lonely * len(repeated))))
    kept = [row for row, entity in enumerate(found.right_entities) if entity not in gone]
    return found.take(range(len(found)), kept)
