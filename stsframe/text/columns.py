"""Users' columns of text, checked and made plain."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from stsframe.runtime.errors import UserError
from stsframe.text.records import Record

MAX_CHARACTERS = 250_000

# Normalising sorts each run of combining marks, in quadratic time. No writing needs a run of over
# 30 (Unicode's "stream-safe" limit), so longer runs of marks or symbols are normalised in pieces.
_LONG_RUN = re.compile(r"([^\w\s\x00-\u02ff]{30})")


def texts(column: Any) -> tuple[list[str], list[int]]:
    """A list, array, dict's values or data-frame column as strings, and where some are missing."""
    if isinstance(column, str):
        column = [column]
    elif isinstance(column, Mapping):
        column = column.values()
    elif hasattr(column, "to_pylist"):
        column = column.to_pylist()
    if (
        isinstance(column, bytes)
        or not isinstance(column, Iterable)
        or getattr(column, "ndim", 1) != 1
    ):
        hint = "; to compare several columns, give fields=[...]" * hasattr(column, "columns")
        raise UserError(
            f"expected a text or one column of texts, not {type(column).__name__}{hint}"
        )
    values = list(column)
    missing = []
    if set(map(type, values)) - {str}:
        if any(isinstance(value, bytes | list | tuple | dict | np.ndarray) for value in values):
            raise UserError("each text must be a string or a number")
        missing = [i for i, value in enumerate(values) if _is_missing(value)]
        values = list(map(_as_text, values))
        for i in missing:
            values[i] = ""
    if max(map(len, values), default=0) > MAX_CHARACTERS:
        i = next(i for i, text in enumerate(values) if len(text) > MAX_CHARACTERS)
        raise UserError(
            f"text {i + 1} has {len(values[i]):,} characters; the limit is {MAX_CHARACTERS:,}"
        )
    return values, missing


def _as_text(value: object) -> str:
    # A data frame holds a column of whole numbers as floats as soon as one of them is missing.
    return str(value).removesuffix(".0") if isinstance(value, float | np.floating) else str(value)


def _is_missing(value: object) -> bool:
    # NaN and NaT differ from themselves; pandas' NA answers a comparison with NA.
    differs = value != value
    return value is None or not isinstance(differs, bool | np.bool_) or bool(differs)


def paired(texts_a: Any, texts_b: Any) -> tuple[list[str], list[str], list[int]]:
    """Both columns, and the positions at which either has a missing value."""
    (a, missing_a), (b, missing_b) = texts(texts_a), texts(texts_b)
    if len(a) != len(b):
        raise UserError(f"{len(a)} texts cannot be paired with {len(b)}")
    return a, b, sorted({*missing_a, *missing_b})


def tidy(text: str) -> str:
    """The text without what a reader cannot see: outer spaces, and how accents are encoded."""
    if type(text) is Record:
        return text
    if not text.isascii():
        # Half a surrogate pair, as JSON or a file name can hold, is no character.
        text = re.sub("[\ud800-\udfff]", "\ufffd", text.replace("\xa0", " "))
        text = "".join(unicodedata.normalize("NFC", piece) for piece in _LONG_RUN.split(text))
    return text.strip()


def block_key(text: str) -> str:
    """What rows must share to agree in a column: its text, whatever the case and spacing."""
    return " ".join(tidy(text).casefold().split()).removesuffix(".0")


def tidy_column(column: Any) -> list[str]:
    """A user's column as a model will see it. A missing text is empty."""
    return list(map(tidy, texts(column)[0]))
