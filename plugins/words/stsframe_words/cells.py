"""The amount or the date in a table's cell, read as values in a text are."""

import math
import re
import unicodedata
from typing import NamedTuple

from stsframe_words.values import DATE, FIRST_UNIT, NUMBER, Value
from stsframe_words.vocabulary import vocabulary

_LONGEST = 64  # characters; a longer cell is prose
# Accounts write a negative amount in brackets, or with the sign at either end.
_NEGATIVE = re.compile(r"(\D*)\((.+)\)(\D*)|(\D{0,4}?)(?<![^\W\d])[-−–] ?(.+)|(.+\d) ?[-−–]")
_GROUPING = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
_FULL_YEAR = re.compile(r"\d{4}")
_MOST_OTHER_LETTERS = 16  # beside a date: a weekday and a time zone


class Date(NamedTuple):
    """A part that is not given is 0."""

    year: int
    month: int
    day: int


def read_amount(cell: str, language: str = "english") -> float | None:
    """The number that a cell holds, without its currency or unit; None if it holds anything else.

    `$1.5m` is 1500000, `(75.00)` is -75, and `1.234,50` is 1234.5. `language` decides only what
    one mark before three digits means, as in `1,500`.
    """
    text, sign = _GROUPING.sub("", _plain(cell)).removeprefix("+"), 1
    if negative := _NEGATIVE.fullmatch(text):
        text, sign = " ".join(filter(None, negative.groups())).strip(), -1
    found = _values(text, language)
    if len(found) != 1:
        return None
    start, end, value = found[0]
    measure = value.readings[0][0]
    if text[:start].strip() or text[end:].strip(" .") or math.isnan(value.number):
        return None
    return sign * value.number if measure == NUMBER or measure >= FIRST_UNIT else None


def read_dates(cell: str) -> list[Date]:
    """The dates that a cell may mean; none if it holds no date, or more than a date and a time.

    `03/04/2020` gives the 3rd of April and then the 4th of March. A year in two digits gives both
    centuries, 1951 to 2050 first.
    """
    text = _plain(cell)
    for start, end, value in _values(text, "english"):
        # A fallback with a year is `20200403`; one without is a fraction.
        codes = [int(r[1]) for r in value.readings if r[0] == DATE and (not r[3] or r[1] > 1e7)]
        if codes and sum(map(str.isalpha, text[:start] + text[end:])) <= _MOST_OTHER_LETTERS:
            dates = [Date(code // 10000, code // 100 % 100, code % 100) for code in codes]
            if dates[0].year and not _FULL_YEAR.search(text, start, end):
                shift = 100 if dates[0].year < 2000 else -100
                dates += [date._replace(year=date.year + shift) for date in dates]
            return list(dict.fromkeys(dates))
    return []


def _plain(cell: str) -> str:
    wide = (c if "¼" <= c <= "¾" else unicodedata.normalize("NFKC", c) for c in cell)
    return (cell if cell.isascii() else "".join(wide)).lower().strip()


def _values(text: str, language: str) -> list[tuple[int, int, Value]]:
    fits = 0 < len(text) <= _LONGEST
    return list(vocabulary(language).reader.read(text, after_name=False)) if fits else []
