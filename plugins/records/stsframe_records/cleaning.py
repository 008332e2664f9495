"""What every kind of field does to a value first, and how it tells a column by its name."""

import contextlib
import functools
import html
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

from stsframe import FieldValues

LONGEST = 300
"""Characters of a value that an edit distance reads, since it takes quadratic time."""

_MISSING = re.compile(
    r"\W*(n/a|n\.a|null|nil|nan|none|unk|unknown|missing|tbd|tba|x{3,}"
    r"|not (?:known|given|available|applicable|provided|specified|stated))?\W*"
)
_MISREAD = re.compile("[Â-ð][\x80-¿ŒœŠšŸŽžƒˆ˜–-›€™]")
_WORD = re.compile(r"[a-z]+|\d+(?:\.\d+)*|(?<=[a-z])[+#]+(?!\w)")
_SILENT = re.compile(
    r"(?<=[a-z])'|(?<=\b[a-z])\.(?=[a-z]\b)|(?<=\d),(?=\d{3}\b)|(?<=\d)\.0+\b"
    r"|(?<= )and(?= )"  # as & is
)
_NAME_PARTS = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])")


def folded(value: str) -> str:
    """In lower-case ASCII. A value that is only said to be missing, or is garbled, gives ""."""
    if not value.isascii():
        if _MISREAD.search(value):  # UTF-8 that was read as Windows-1252 would all look alike
            with contextlib.suppress(UnicodeError):
                value = bytes(ord(c) if c < "Ā" else c.encode("cp1252")[0] for c in value).decode()
        lost = value.count("\ufffd") + 2 * len(_MISREAD.findall(value))
        value = "" if 3 * lost > len(value) else value
    value = anyascii(html.unescape(value)).lower().strip()
    return "" if 3 * value.count("?") > len(value) or _MISSING.fullmatch(value) else value


def words(value: str) -> list[str]:
    """A `folded` value's runs of letters and of digits."""
    return _WORD.findall(_SILENT.sub("", value))


def named(name: str, pattern: str) -> bool:
    """Whether a column's name, as lower-case words, has whole words of this pattern."""
    parts = " ".join(anyascii(part).lower() for part in _NAME_PARTS.findall(name))
    return re.search(rf"\b(?:{pattern})\b", parts) is not None


def share(values: Sequence[str], test: Callable[[str], object]) -> float:
    """Of the values that say anything, once `folded`."""
    given = list(filter(None, map(folded, values)))
    return sum(map(bool, map(test, given))) / max(len(given), 1)


def each(level: Callable[[str, str], float], field: FieldValues, a: Any, b: Any) -> NDArray[Any]:
    sides = ([value[:LONGEST] for value in field.take(side)] for side in (a, b))
    found = (level(x, y) if x < y else level(y, x) for x, y in zip(*sides, strict=True))
    return np.fromiter(found, float, len(a))


@functools.cache
def osa() -> Callable[..., int]:
    """The edit distance in which a swap of neighbours is one edit."""
    from rapidfuzz.distance import OSA

    return OSA.distance
