"""How close two values are, from 0 to 1, in the way that suits their kind."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe_records.forms import amount

Rows = NDArray[Any]
_LONGEST = 300  # characters of a value: edit distances take quadratic time

ONE_TYPO = 0.5
"""Codes with a typo are less close than this."""

FAR = 0.25
"""Dates that are less close than this differ by more than a slip."""


def _each(values: Sequence[str], form: Callable[[str], str]) -> NDArray[Any]:
    return np.array([form(value[:_LONGEST]) for value in values], object)


def _distances(name: str, measure: str, a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
    from rapidfuzz import distance, process

    scorer = getattr(getattr(distance, name), measure)
    return process.cpdist(a.tolist(), b.tolist(), scorer=scorer, dtype=np.float64)


def text(values: Sequence[str], a: Rows, b: Rows) -> NDArray[Any]:
    """The share of letters in common, in the order written or with the words sorted."""
    joined = _each(values, lambda value: value.replace(" ", ""))
    ordered = _each(values, lambda value: "".join(sorted(value.split())))
    shares = (_distances("Indel", "normalized_similarity", v[a], v[b]) for v in (joined, ordered))
    return np.maximum(2 * np.maximum(*shares) - 1, 0)


def name(values: Sequence[str], a: Rows, b: Rows) -> NDArray[Any]:
    """As `text`, but a name is also close to its initials."""
    whole = np.array(values, object)
    initials = _each(values, lambda value: "".join(word[0] for word in value.split()))
    return np.maximum(
        text(values, a, b), 0.7 * ((whole[a] == initials[b]) | (initials[a] == whole[b]))
    )


def code(values: Sequence[str], a: Rows, b: Rows) -> NDArray[Any]:
    """Each typo halves it. A long code may lack a prefix, as a phone number its area's."""
    codes = _each(values, str)
    sizes = np.array(list(map(len, codes)))
    shorter, longer = np.minimum(sizes[a], sizes[b]), np.maximum(sizes[a], sizes[b])
    typos = _distances("OSA", "distance", codes[a], codes[b])
    ending = _distances("Postfix", "similarity", codes[a], codes[b])
    close = 0.5**typos * (1 - typos / np.maximum(longer, 1))
    return np.maximum(close, 0.95 * ((ending == shorter) & (shorter > 5)))


def date(values: Sequence[str], a: Rows, b: Rows) -> NDArray[Any]:
    """As `code`, but the day and the month may be swapped."""
    swapped = _each(values, lambda value: value[:4] + value[6:] + value[4:6])
    return np.maximum(code(values, a, b), 0.9 * (np.array(values, object)[a] == swapped[b]))


def number(values: Sequence[str], a: Rows, b: Rows) -> NDArray[Any]:
    """The smaller over the larger."""
    amounts = np.array(list(map(amount, values)))
    x, y = amounts[a], amounts[b]
    ratio = 1 - np.abs(x - y) / np.maximum(np.maximum(np.abs(x), np.abs(y)), 1e-300)
    return np.where(np.isnan(ratio), text(values, a, b), np.maximum(ratio, 0))


OF_KIND = {one.__name__: one for one in (text, name, code, date, number)}
