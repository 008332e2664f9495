"""The five forms in which the extractor `fields` compares values."""

import math
import re
import statistics
from collections.abc import Callable, Sequence

from stsframe_records import cleaning
from stsframe_words import read_amount, read_dates

KINDS = ("text", "name", "code", "number", "date")

_SAMPLE = 500
_MOST_WORDS_OF_A_NAME = 3.5
_DIGITS = re.compile(r"[(+]?(\d(?:[\d ()-]*\d)?|\d{3}\.\d{3}\.\d{4})[).,;]*")
_THREE_PARTS = re.compile(r"(\d{1,4})[-/.](\d\d?)[-/.]\d{2,4}\b")
_DATE = re.compile(
    rf"{_THREE_PARTS.pattern}.{{0,24}}|(19|20)\d\d[01]\d[0-3]\d"
    r"|(?=.*\d.*\d)[\w ,./-]{0,12}(?<![a-z])(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b[\d ,./-]{2,12}"
)


def amount(value: str) -> float:
    found = read_amount(value)
    return math.nan if found is None else found


def day_comes_first(values: Sequence[str]) -> bool:
    """Whether more of these dates must be read as 31/12/2020 than as 12/31/2020."""
    parts = [(int(m[1]), int(m[2])) for m in map(_THREE_PARTS.match, values) if m]
    return sum((12 < one < 32) - (other > 12) for one, other in parts) > 0


def kind_of(values: Sequence[str]) -> str:
    """The kind of a field, from its distinct `folded` values."""
    sample = sorted(values)[:: len(values) // _SAMPLE + 1]

    def mostly(test: Callable[[str], object]) -> bool:
        return sum(map(bool, map(test, sample))) > 0.7 * len(sample)

    if mostly(_DATE.fullmatch):
        return "date"
    # Postcodes, years and phone numbers are written in digits, but are no amounts.
    sizes = {v: len(found[1]) for v in sample if (found := _DIGITS.fullmatch(v))}
    usual = statistics.mode(sizes.values() or [0])
    if mostly(lambda v: sizes.get(v, 0) > 6 or sizes.get(v) == usual > 3):
        return "code"
    if mostly(lambda v: not math.isnan(amount(v)) and not re.match(r"[a-z]+-?\d", v)):
        return "number"
    if mostly(lambda v: v.count(" ") < 2 and 4 * sum(map(str.isdigit, v)) >= len(v)):
        return "code"
    words = sum(len(value.split()) for value in sample)
    return "name" if words <= _MOST_WORDS_OF_A_NAME * len(sample) else "text"


def plain(value: str, kind: str, day_first: bool) -> str:
    """A `folded` value's words, with a space between. Codes, numbers and dates are one word."""
    if kind == "number" and not math.isnan(number := amount(value)):
        return f"{number:.12g}"
    if kind == "date" and _DATE.fullmatch(value) and not value.isdigit():
        value = _date(value, day_first)
    words = cleaning.words(value)
    if kind in ("code", "date"):
        # A spreadsheet drops a code's leading zeros.
        return re.sub(r"^0+(?=.)|\.", "", "".join(words))
    return " ".join(words)


def _date(value: str, day_first: bool) -> str:
    dates = read_dates(value)
    if not dates:
        return value
    swapped = dates[0]._replace(month=dates[0].day, day=dates[0].month)
    year, month, day = swapped if swapped in dates and not day_first else dates[0]
    return f"{year or 2000:04}{month or 1:02}{day or 1:02}"
