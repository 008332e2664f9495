"""A record's form as a text, so that pairs, data sets and run folders carry records unchanged."""

import json
from collections.abc import Iterable, Sequence


def record_text(fields: Sequence[str], values: Iterable[str | None]) -> str:
    """A record as one text: a JSON object of its fields that are not blank, or "" if all are."""
    given = {name: value for name, value in zip(fields, values, strict=True) if value}
    return json.dumps(given, ensure_ascii=False) if given else ""


def record_values(fields: Sequence[str], text: str) -> list[str]:
    """The value of each field in a `record_text`. Any other text is the first field's value."""
    try:
        given = json.loads(text) if text.startswith('{"') else None
    except (ValueError, RecursionError):
        given = None
    if given is None:
        return [text, *[""] * (len(fields) - 1)]
    return ["" if (value := given.get(name)) is None else str(value) for name in fields]


def record_words(fields: Sequence[str], text: str) -> str:
    """A `record_text` as people read it."""
    return ", ".join(filter(None, record_values(fields, text)))
