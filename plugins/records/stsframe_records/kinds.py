"""What a field holds, and the plain form in which its values are compared."""

import datetime
import functools
import html
import math
import re
import statistics
from collections import Counter
from collections.abc import Callable, Sequence

from anyascii import anyascii

KINDS = ("text", "name", "code", "number", "date")

_SAMPLE = 500
_MOST_WORDS_OF_A_NAME = 3.5
_PLACEHOLDERS = {"n/a", "null", "nan", "none", "unknown", "#n/a"}
_WORD = re.compile(r"[a-z]+|\d+(?:\.\d+)*")
_SILENT = re.compile(
    r"(?<=[a-z])'|(?<=\b[a-z])\.(?=[a-z]\b)|(?<=\d),(?=\d{3}\b)|(?<=\d)\.0+\b"
    r"|(?<= )and(?= )"  # as & is
)
_AMOUNT = re.compile(r"[^\d-]{0,4}?(-?\d[\d.,' ]{0,24}?)\s*[^\d]{0,4}")
_DIGITS = re.compile(r"[(+]?(\d(?:[\d ()-]*\d)?|\d{3}\.\d{3}\.\d{4})[).,;]*")
_THREE_PARTS = re.compile(r"(\d{1,4})[-/.](\d\d?)[-/.]\d{2,4}\b")
_ISO_DAY = re.compile(r"\d{4}-(0\d|1[0-2])-\d\d")
_DATE = re.compile(
    rf"{_THREE_PARTS.pattern}.{{0,24}}|(19|20)\d\d[01]\d[0-3]\d"
    r"|(?=.*\d.*\d)[\w ,./-]{0,12}(?<![a-z])(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b[\d ,./-]{2,12}"
)


def folded(value: str) -> str:
    """In lower-case ASCII. A word that only says that the value is missing gives ""."""
    value = anyascii(html.unescape(value)).lower().strip()
    return "" if value in _PLACEHOLDERS else value


def amount(value: str) -> float:
    """The number in "$1,299.00", "1.299,00 EUR" or "7.5 %", or NaN."""
    if not (found := _AMOUNT.fullmatch(value)):
        return math.nan
    digits = re.sub("[' ]", "", found[1])
    if not (parts := re.fullmatch(r"(.*)([.,])(\d*)", digits)):
        return float(digits)
    whole, mark, rest = parts.groups()
    if mark in whole or (mark == "," and len(rest) == 3 and "." not in whole and whole != "0"):
        whole, rest = whole + rest, ""
    return float(f"{re.sub('[.,]', '', whole)}.{rest}0")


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


def run_in_series(values: Sequence[str]) -> bool:
    """Whether most of these `folded` codes have a neighbour, as years and running numbers do.

    One character's difference then shows another thing, and not a typo.
    """
    codes = {plain(value, "code", False) for value in values}
    stems = Counter(code[:-1] for code in codes)
    return sum(size for size in stems.values() if size > 1) > 0.6 * len(codes) + 1


def plain(value: str, kind: str, day_first: bool) -> str:
    """A `folded` value's words, with a space between. Codes, numbers and dates are one word."""
    if kind == "number" and not math.isnan(number := amount(value)):
        return f"{number:.12g}"
    if kind == "date" and _DATE.fullmatch(value) and not value.isdigit():
        value = _date(value, day_first)
    words = _WORD.findall(_SILENT.sub("", value))
    if kind in ("code", "date"):
        # A spreadsheet drops a code's leading zeros.
        return re.sub(r"^0+(?=.)|\.", "", "".join(words))
    return " ".join(words)


@functools.lru_cache(65_536)  # dateutil is slow, and each batch meets the same days
def _date(value: str, day_first: bool) -> str:
    from dateutil import parser

    if _ISO_DAY.fullmatch(value):
        return value
    day_first = day_first and not value[:4].isdigit()
    start = datetime.datetime(2000, 1, 1)
    try:
        day = parser.parse(value, dayfirst=day_first, default=start, ignoretz=True)
    except (ValueError, OverflowError):
        return value
    return f"{day.year:04}{day.month:02}{day.day:02}"
