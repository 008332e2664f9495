"""A record among pairs of texts: it reads as its values, and keeps them by field."""

from collections.abc import Iterable, Sequence
from typing import Any


class Record(str):
    """Any extractor can read it as a text. Two are equal only if their fields are."""

    values: dict[str, str]

    def __new__(cls, values: dict[str, str]) -> "Record":
        record = super().__new__(cls, ", ".join(values.values()))
        record.values = values
        return record

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.values == other.values

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(frozenset(self.values.items()))

    def __str__(self) -> str:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Record, (self.values,)


def record_text(fields: Sequence[str], values: Iterable[str | None]) -> str:
    """A record in the form that `Pairs` and `Dataset` hold, or "" if all its fields are blank."""
    given = {name: value for name, value in zip(fields, values, strict=True) if value}
    return Record(given) if given else ""


def record_values(fields: Sequence[str], text: str) -> list[str]:
    """The value of each field in a `record_text`. Any other text is the first field's value."""
    if isinstance(text, Record):
        return [text.values.get(name, "") for name in fields]
    return [text, *[""] * (len(fields) - 1)]
