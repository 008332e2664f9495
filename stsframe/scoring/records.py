"""Users' tables, and which of their fields a job or a trained model compares."""

import functools
import logging
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from stsframe.components.registry import registry
from stsframe.runtime.errors import UserError, unknown
from stsframe.scoring.scorer import Scorer
from stsframe.scoring.storage import Decision
from stsframe.tables.columns import split_names
from stsframe.tables.table import name_key
from stsframe.text import columns
from stsframe.text.records import record_text

log = logging.getLogger(__name__)

MOST_FIELDS = 50
LESSONS = "records"
"""The key in a model's `info` of what labelled pairs of records have taught it."""


class Fields(NamedTuple):
    """The columns that are compared, in each of two tables. A field goes by its left name."""

    left: list[str]
    right: list[str]
    kinds: dict[str, str]

    @classmethod
    def of(cls, given: str | Sequence[Any], columns: Collection[str] | None = None) -> "Fields":
        """From names such as `title`, `brand=maker` and `born:date`.

        A name that is one of the tables' `columns` is taken whole, whatever signs it holds.
        """
        known = set(map(name_key, columns or ()))
        if isinstance(given, str):
            given = [given] if name_key(given) in known else split_names(given)
        fields = cls([], [], {})
        for name in map(str, given):
            sides = [name] if name_key(name) in known else name.split("=", 1)
            column, _, kind = sides[-1].rpartition(":")
            is_kind = kind.strip().lower() in registry().names("field_kind")
            if (
                column
                and name_key(sides[-1]) not in known
                and (is_kind or name_key(column) in known)
            ):
                registry().get("field_kind", kind.strip().lower())
                sides[-1] = column
                fields.kinds[sides[0].strip()] = kind.strip().lower()
            fields.left.append(sides[0].strip())
            fields.right.append(sides[-1].strip())
        if not fields.left or not all(fields.left + fields.right):
            raise UserError("fields must be columns' names, as in name,city or brand=maker")
        if len(fields.left) > MOST_FIELDS:
            raise UserError(f"there are {len(fields.left)} fields, and the limit is {MOST_FIELDS}")
        for place, name in enumerate(keys := list(map(name_key, fields.left))):
            if name in keys[:place]:
                raise UserError(f"the field '{fields.left[place]}' is named twice")
        return fields

    def side(self, right: int | None) -> list[str]:
        return self.right if right else self.left

    @property
    def names(self) -> list[str]:
        return [a if a == b else f"{a}={b}" for a, b in zip(self.left, self.right, strict=True)]


class Source(NamedTuple):
    """A user's table, from a file or from Python. `column(None)` is its texts, if it is of texts.

    `called` names a row in a message. A `single` record may have a field that is blank throughout.
    """

    name: str
    names: Sequence[str]
    size: int
    column: Callable[[str | None], list[str]]
    called: Callable[[int], str]
    single: bool = False

    @classmethod
    def of_texts(cls, given: Any, name: str) -> "Source":
        texts = columns.texts(given)[0]

        def column(wanted: str | None) -> list[str]:
            if wanted is not None:
                raise UserError(f"'{wanted}' is a column of a table of records, and needs fields")
            return texts

        return cls(name, [], len(texts), column, lambda row: f"position {row} of {name}")

    @classmethod
    def of_table(cls, table: Any, name: str, fields: Sequence[str] = ()) -> "Source":
        """A data frame, an Arrow table, a dict of columns, a list of dicts or one dict.

        A bare list is one column, which stands for the only field.
        """
        single = is_one(table)
        table = [table] if isinstance(table, Mapping) and single else table
        if isinstance(table, Sequence) and all(isinstance(row, Mapping) for row in table):
            keys = dict.fromkeys(key for row in table for key in row) or fields
            table = {key: [row.get(key) for row in table] for key in keys}
        labels = table if isinstance(table, Mapping) else getattr(table, "column_names", None)
        labels = getattr(table, "columns", None) if labels is None else labels
        bare = labels is None
        table = {fields[0]: table} if bare and len(fields) == 1 else table
        labels = list(labels if labels is not None else fields if len(fields) == 1 else ())

        @functools.cache
        def column(wanted: str | None) -> list[str]:
            near = [label for label in labels if name_key(str(label)) == name_key(wanted or "")]
            if bare and not near:
                raise UserError(
                    f"{name} must be a data frame or a list of dicts, since it has fields"
                )
            if not near:
                raise UserError(f"{name}: {unknown('column', wanted, map(str, labels))}")
            return columns.texts(table[wanted if wanted in near else near[0]])[0]

        sizes = {1 if isinstance(own := table[k], str) else len(own) for k in labels} or {
            len(column(None))
        }
        if len(sizes) > 1:
            raise UserError(f"the columns of {name} differ in length")
        return cls(
            name,
            list(map(str, labels)),
            sizes.pop(),
            column,
            lambda row: f"position {row} of {name}",
            single,
        )

    def check_fields(self, names: Sequence[str], strict: bool) -> None:
        """A trained model needs all of its fields named, so it is not `strict`."""
        if not self.size:
            raise UserError(f"{self.name} has no rows")
        for name in names:
            if not any(map(str.strip, self.column(name))) and not self.single:
                fault = f"{self.name}: the field '{name}' is blank in every row"
                if strict:
                    raise UserError(f"{fault}; leave it out")
                log.warning("%s", fault)

    def records(
        self, names: Sequence[str], fields: Sequence[str], strict: bool = True
    ) -> list[str]:
        """The columns `names` as records of these `fields`."""
        self.check_fields(names, strict)
        rows = zip(*map(self.column, names), strict=True)
        return [record_text(fields, map(columns.tidy, row)) for row in rows]


def sources(tables: Sequence[Any], fields: Fields | None) -> list[Source]:
    """One table from Python, or a left and a right one. Without fields, they are lists of texts."""
    names = ["the table"] if len(tables) == 1 else ["the left table", "the right table"]
    if fields is None:
        return list(map(Source.of_texts, tables, names))
    return list(map(Source.of_table, tables, names, fields[:2]))


def field_names(config: Mapping[str, Any]) -> list[str]:
    """The fields that a model's extractors compare: none, for a model of texts."""
    return next((spec["fields"] for spec in config["features"].values() if "fields" in spec), [])


def own_fields(scorer: Scorer) -> Fields | None:
    """The fields that a trained model of records remembers."""
    if lessons := scorer.info.get(LESSONS):
        return Fields(lessons["fields"], lessons["right_fields"], {})
    if not ((names := field_names(scorer.config)) and scorer.is_fitted):
        return None
    return Fields(names, scorer.info.get("right_fields", names), {})


def decision(scorer: Scorer) -> Decision | None:
    """How a model that was trained on yes and no turns a score into one of them."""
    lessons = scorer.info.get(LESSONS)
    return Decision(0.5, *lessons["labels"]) if lessons else scorer.decision


def chosen_fields(
    scorer: Scorer, given: str | Sequence[Any] | None, columns: Collection[str] | None = None
) -> Fields | None:
    """The fields to compare, in a trained model's order. None means plain texts."""
    own = own_fields(scorer)
    if given is None:
        return own
    fields = Fields.of(given, columns)
    if own is None:
        return fields
    keys, wanted = list(map(name_key, fields.left)), list(map(name_key, own.left))
    if sorted(keys) == sorted(wanted):
        order = list(map(keys.index, wanted))
        return Fields(
            [fields.left[k] for k in order], [fields.right[k] for k in order], fields.kinds
        )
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


def is_one(given: Any) -> bool:
    """Whether this is a single record and no table: a dict of single values, or a name."""
    values = given.values() if isinstance(given, Mapping) else [given]
    return all(isinstance(value, str) or not hasattr(value, "__len__") for value in values)
