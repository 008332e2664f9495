"""Dates and amounts, as the plugin `words` reads them."""

import datetime
import math
import re
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from stsframe import FieldValues, Level, Prior
from stsframe_records.cleaning import each, folded, named, share
from stsframe_records.kinds.codes import edits
from stsframe_words import read_amount, read_dates

_DEFAULTS = {"18991230", "19000101", "19010101", "19700101", "00010101", "99991231", "00000000"}
_TIME = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?\S* ?(pm)?")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_NUMBER = re.compile(r"-?\d[\d.,' ]*")


def _is_date(value: str) -> bool:
    return bool(_ISO_DAY.match(value)) or any(date.year for date in read_dates(value))


@dataclass
class Date:
    """The day of an event, such as an invoice, in any usual format. The next one is another."""

    prior = Prior(
        [
            Level("equal", 0.9, 0, 0.002),
            Level("written otherwise", 0.03, 0.002, 1e-4),
            Level("in part", 0.02, 0.01, 0.003),
            Level("a few days apart", 0.02, 0.15, 0.01),
            Level("one digit off", 0.003, 0.2, 0.01, real=True),
            Level("about a year apart or less", 0.003, 0.3, 0.2, real=True),
            Level("different", 0.005, 0.35, 0.97, real=True),
        ],
        differs=0.8,
        distinctive=True,
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        least = 0.4 if named(name, "date|day|time") else 0.7
        return 0.88 * (share(values, _is_date) > least)

    def plain(self, values: Sequence[str]) -> list[str]:
        """Eight digits, and any time. The column's clear dates say how to read the others."""
        cells = list(map(folded, values))
        readings = [[] if _ISO_DAY.match(cell) else read_dates(cell) for cell in cells]
        day_first = sum(
            (int(m[1]) > 12) - (int(m[2]) > 12)
            for c in cells
            if (m := re.match(r"(\d\d?)\D(\d\d?)\D", c))
        )
        years = [int(m[0]) for cell in cells if (m := re.search(r"\b(1[5-9]|20)\d\d\b", cell))]
        usual = statistics.median(years or [1990])
        found = []
        for cell, dates in zip(cells, readings, strict=True):
            if dates:
                ordered = dates if day_first >= 0 else dates[::-1]
                day = "{:04}{:02}{:02}".format(
                    *min(ordered, key=lambda date: abs(date.year - usual))
                )
            else:
                day = re.sub(r"\D", "", cell.removesuffix(".0"))[: 9 if cell.isdigit() else 8]
                day += "0000" * (len(day) == 4)
            if (time := _TIME.search(cell)) and any(int(part or 0) for part in time.groups()[:3]):
                day += f" {int(time[1]) % 12 + 12 if time[4] else int(time[1]):02}:{time[2]}"
            found.append("" if day in _DEFAULTS else day)
        return found

    def compare(self, field: FieldValues, a: Any, b: Any) -> Any:
        return each(_date_level, field, a, b)


def _date_level(x: str, y: str) -> int:
    (x, _, time), (y, _, other_time) = x.partition(" "), y.partition(" ")
    if x == y:
        return 3 if time and other_time else 1
    if x[2:] == y[2:] or x == y[:4] + y[6:] + y[4:6]:
        return 1
    # The first of January often stands for a year, and the first of a month for that month.
    if any(
        q.startswith(p[:4] if p[4:] == "0000" else p[:6] if p[6:] == "00" else "-")
        for p, q in [(x, y), (y, x)]
    ):
        return 2
    try:
        days = abs(datetime.date.fromisoformat(x) - datetime.date.fromisoformat(y)).days
    except ValueError:
        days = 1000
    return 3 if days < 6 else 4 if edits(x, y) == 1 else 5 if days < 400 else 6


@dataclass
class BirthDate(Date):
    """A date of birth, which only twins share. A digit may be mistyped."""

    prior = Prior(
        [
            Level("equal", 0.9, 0, 1e-4),
            Level("written otherwise", 0.03, 3e-4, 5e-5),
            Level("in part", 0.02, 0.002, 0.001),
            Level("a few days apart", 0.01, 5e-4, 5e-4),
            Level("one digit off", 0.04, 0.003, 0.002),
            Level("about a year apart or less", 0.003, 0.03, 0.025, real=True),
            Level("different", 0.005, 0.96, 1, real=True),
        ],
        differs=0.95,
        personal=True,
        distinctive=True,
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        hinted = named(name, r"dob|born|birth\w*|geburt\w*|naissance|nacimiento|bday")
        return 0.99 * (hinted and share(values, _is_date) > 0.4)


@dataclass
class Amount:
    """A price, a sum or a size, with its sign, in any currency's way of writing. 0 is a blank."""

    prior = Prior(
        [
            Level("equal", 0.6, 0, 0.005),
            Level("within 2%", 0.12, 0.04, 0.01),
            Level("within 10%", 0.12, 0.12, 0.04),
            Level("within a third", 0.1, 0.28, 0.12),
            Level("within double", 0.04, 0.26, 0.25),
            Level("the opposite sign", 1e-6, 0.03, 0.002, real=True),
            Level("different", 0.02, 0.27, 0.57),
        ],
        differs=0.7,
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        if share(values, lambda value: _amount(value) is not None) < 0.7:
            return 0
        if named(
            name, "price|amount|cost|total|sum|value|balance|salary|fee|weight|abv|betrag|preis"
        ):
            return 0.9
        return 0.63 * (
            share(
                values,
                lambda v: re.search(r"\d[.,]\d|^\W|%", v) and not re.search(r"\d[ )-]+\d", v),
            )
            > 0.3
        )

    def plain(self, values: Sequence[str]) -> list[str]:
        return [f"{amount:.12g}" if amount else "" for amount in map(_amount, values)]

    def compare(self, field: FieldValues, a: Any, b: Any) -> Any:
        x, y = (np.array(field.take(side), float) for side in (a, b))
        gap = np.maximum(np.abs(np.log(np.abs(x / y))), 1e-9)
        near = np.interp(np.log(gap), np.log([0.01, 0.05, 0.2, 0.5]), [1, 2, 3, 4])
        return np.where(x * y < 0, 5, np.where(gap > math.log(2), 6, near))


def _amount(value: str) -> float | None:
    """A cell's only number counts, whatever stands round it."""
    found = read_amount(value)
    if found is None and len(numbers := _NUMBER.findall(value)) == 1 and len(value) < 25:
        found = read_amount(numbers[0].strip(" ,."))
    return found if found is not None and math.isfinite(found) else None
