"""Scorers of records: which fields they compare, and users' tables as their texts."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from stsframe.config.compose import compose_model
from stsframe.runtime.errors import UserError, unknown
from stsframe.scoring.scorer import Scorer
from stsframe.tables.table import name_key
from stsframe.text import columns
from stsframe.text.records import record_text

log = logging.getLogger(__name__)

MOST_FIELDS = 50


class Fields(NamedTuple):
    """The columns that are compared, in each of two tables. A field goes by its left name."""

    left: list[str]
    right: list[str]

    @classmethod
    def of(cls, given: str | Sequence[Any]) -> "Fields":
        """From names such as `title` and `brand=maker`."""
        names = given.split(",") if isinstance(given, str) else list(map(str, given))
        sides = [[side.strip() for side in name.split("=", 1)] for name in names]
        fields = cls([side[0] for side in sides], [side[-1] for side in sides])
        if not sides or not all(fields.left + fields.right):
            raise UserError("fields must be columns' names, as in name,city or brand=maker")
        if len(sides) > MOST_FIELDS:
            raise UserError(f"there are {len(sides)} fields, and the limit is {MOST_FIELDS}")
        for place, name in enumerate(keys := list(map(name_key, fields.left))):
            if name in keys[:place]:
                raise UserError(f"the field '{fields.left[place]}' is named twice")
        return fields

    @property
    def names(self) -> list[str]:
        return [a if a == b else f"{a}={b}" for a, b in zip(*self, strict=True)]


def field_names(config: Mapping[str, Any]) -> list[str]:
    """The fields that a model's extractors compare: none, for a model of texts."""
    return next((spec["fields"] for spec in config["features"].values() if "fields" in spec), [])


def own_fields(scorer: Scorer) -> Fields | None:
    """The fields that a trained model of records remembers."""
    if not ((names := field_names(scorer.config)) and scorer.is_fitted):
        return None
    return Fields(names, scorer.info.get("right_fields", names))


def chosen_fields(scorer: Scorer, given: str | Sequence[Any] | None) -> Fields | None:
    """The fields to compare, in a trained model's order. None means plain texts."""
    own = own_fields(scorer)
    if given is None:
        return own
    fields = Fields.of(given)
    if own is None:
        return fields
    keys, wanted = list(map(name_key, fields.left)), list(map(name_key, own.left))
    if sorted(keys) == sorted(wanted):
        return Fields(*([side[keys.index(key)] for key in wanted] for side in fields))
    if len(keys) != len(wanted) or any(k in wanted and wanted[i] != k for i, k in enumerate(keys)):
        raise UserError(
            f"this model compares the fields {','.join(own.names)}; "
            "name those, or the columns that stand for them in that order"
        )
    return fields


def for_fields(config: dict[str, Any], fields: Fields) -> Scorer:
    """An unfitted scorer whose extractors compare these fields."""
    specs = config["features"]
    if not field_names(config):
        raise UserError("this run compares no fields; choose one that does: records/trained")
    own = {key: spec | {"fields": fields.left} for key, spec in specs.items() if "fields" in spec}
    scorer = Scorer(config | {"features": specs | own})
    scorer.info["right_fields"] = fields.right
    return scorer


def record_scorer(scorer: Scorer, fields: Fields) -> Scorer:
    """The scorer itself if it was trained on records, or else one that is yet to learn."""
    if own_fields(scorer):
        return scorer
    config = scorer.config if field_names(scorer.config) else compose_model("records", [])
    return for_fields(config, fields)


def record_texts(
    scorer: Scorer,
    values: Sequence[Sequence[str]],
    names: Sequence[str],
    what: str,
    single: bool = False,
) -> list[str]:
    """Each record as a text, from the values of the columns `names` of the table `what`.

    A `single` record, unlike a table, may have a field that is blank throughout.
    """
    if not values[0]:
        raise UserError(f"{what} has no rows")
    for name, column in zip(names, values, strict=True):
        if not any(map(str.strip, column)) and not single:
            if not scorer.is_fitted:  # a trained model needs all of its fields named
                raise UserError(f"{what}: the field '{name}' is blank in every row; leave it out")
            log.warning("%s: the field '%s' is blank in every row", what, name)
    fields = field_names(scorer.config)
    return [record_text(fields, map(columns.tidy, row)) for row in zip(*values, strict=True)]


def tables_as_texts(scorer: Scorer, fields: Fields, tables: Sequence[Any]) -> list[list[str]]:
    """The records of one table from Python, or of a left and a right one."""
    return [
        record_texts(scorer, _frame_values(table, names, what), names, what, is_one(table))
        for table, names, what in zip(tables, fields, _called(tables), strict=False)
    ]


def blocks_of(block: str | None, *tables: Any) -> list[list[str]] | None:
    """Each table's keys in the column `block`, which may be `X=Y` for two tables."""
    if block is None:
        return None
    found = []
    for table, names, what in zip(tables, Fields.of([block]), _called(tables), strict=False):
        [values] = _frame_values(table, names, what, named=True)
        found.append(list(map(columns.block_key, values)))
    return found


def _called(tables: Sequence[Any]) -> list[str]:
    return ["the table"] if len(tables) == 1 else ["the left table", "the right table"]


def is_one(given: Any) -> bool:
    """Whether this is a single record and no table: a dict of single values, or a name."""
    values = given.values() if isinstance(given, Mapping) else [given]
    return all(isinstance(value, str) or not hasattr(value, "__len__") for value in values)


def _frame_values(
    table: Any, names: Sequence[str], what: str, named: bool = False
) -> list[list[str]]:
    """Columns of a data frame, an Arrow table, a dict of columns, a list of dicts or one dict.

    A bare list is one column of any name, unless it must be `named`.
    """
    if isinstance(table, Mapping) and is_one(table):
        table = [table]
    if isinstance(table, Sequence) and all(isinstance(row, Mapping) for row in table):
        keys = dict.fromkeys(key for row in table for key in row) or names
        table = {key: [row.get(key) for row in table] for key in keys}
    labels = table if isinstance(table, Mapping) else getattr(table, "column_names", None)
    labels = getattr(table, "columns", None) if labels is None else labels
    if labels is None and len(names) == 1 and not named:
        return [columns.texts(table)[0]]
    if labels is None:
        raise UserError(f"{what} must be a data frame or a list of dicts, since it has fields")
    found = []
    for name in names:
        near = [label for label in labels if name_key(str(label)) == name_key(name)]
        if not near:
            raise UserError(f"{what}: {unknown('column', name, map(str, labels))}")
        found.append(columns.texts(table[name if name in near else near[0]])[0])
    if len(set(map(len, found))) > 1:
        raise UserError(f"the columns of {what} differ in length")
    return found
