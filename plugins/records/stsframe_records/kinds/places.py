"""Where something is: its street address, town, postcode and position."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from stsframe import FieldValues, Level, Prior
from stsframe_records.cleaning import each, folded, named, share, words
from stsframe_records.kinds.codes import code, edits
from stsframe_words import standard_form

_STREETS = {"street", "road", "avenue", "lane", "drive", "close", "boulevard", "way", "court"}
_STREETS |= {"place", "terrace", "crescent", "square", "highway"}
_UNITS = frozenset(["flat", "apartment", "unit", "suite", "ste", "room", "rm", "floor", "fl"])
_DIRECTIONS = frozenset(a + b for a in ("", "north", "south") for b in ("", "east", "west"))
_TOKEN = re.compile(r"\d+(?:st|nd|rd|th)\b|\d+ ?[a-z]\b(?<! [nsew])|\d+|[a-z]+|#")
_POSTCODE = re.compile(r"[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d|\d{5}-\d{4}")
_DEGREES = re.compile(r"-?\d{1,3}[.,]\d+")
_POINT = re.compile(r"\D{0,7}?-?\d{1,3}\.\d{3,}[,; ]+-?\d{1,3}\.\d{3,}\D?")
_METRES_A_DEGREE = 111_195


class _Parsed(NamedTuple):
    units: frozenset[str]
    numbers: frozenset[str]
    directions: frozenset[str]
    words: frozenset[str]
    starts: frozenset[str]  # of its own words, so that most strangers need no closer look


@functools.lru_cache(1 << 16)
def _parsed(address: str) -> _Parsed:
    parts: list[set[str]] = [set(), set(), set(), set()]
    for token in address.split():
        parts[
            0 if token[0] == "#" else 1 if token[0].isdigit() else 2 if token in _DIRECTIONS else 3
        ].add(token)
    starts = {word[:3] for word in parts[3] - _STREETS} or {""}
    return _Parsed(*map(frozenset, [*parts, starts]))


def _address(value: str) -> str:
    """Short forms are written out, and a flat's number or letter is marked by #."""
    found: list[str] = []
    unit = False
    for token in _TOKEN.findall(folded(value).replace("'", "")):
        word = token.replace(" ", "").lstrip("0") or "0"
        if unit and (len(word) == 1 or word[0].isdigit()):
            found[-1] = f"#{word}"
        else:
            found.append(
                re.sub(r"(?<=\d)(st|nd|rd|th)$", "", word)
                if word[0].isdigit()
                else standard_form(word)
            )
        unit = found[-1] in _UNITS or found[-1] == "#"
    return " ".join(word for word in found if word != "#")


def _is_near(x: str, y: str) -> bool:
    """A typo, or a short form."""
    x, y = sorted((x, y), key=len)
    letters = iter(y)
    short = len(x) > 1 and x[0] == y[0] and all(letter in letters for letter in x)
    return short or edits(x, y) <= (len(y) > 3) + (len(y) > 7)


def _left_over(x: frozenset[str], y: frozenset[str]) -> list[set[str]]:
    x, y = x - y, y - x
    if edits("".join(sorted(x)), "".join(sorted(y))) < 2 < min(sum(map(len, x)), sum(map(len, y))):
        return [set(), set()]  # a space is lost
    return [
        {w for w in own if not any(_is_near(w, v) for v in other)}
        for own, other in [(x, y), (y, x)]
    ]


def _address_level(x: str, y: str) -> int:
    one, other = _parsed(x), _parsed(y)
    if one == other or (edits(x.replace(" ", ""), y.replace(" ", "")) < 2 and one[:3] == other[:3]):
        return 1
    if not (one.numbers & other.numbers or one.starts & other.starts):
        return 5
    left = _left_over(one.words, other.words)
    named_ = one.words - _STREETS - _UNITS
    if (
        len(named_ - left[0]) < min(1, len(named_))
        or 2 * min(map(len, left)) > len(one.words | other.words) / 1.5
    ):
        return 5
    numbers = [{n.lstrip("#") for n in own.units | own.numbers} for own in (one, other)]
    other_door = any(p - q and q - p for p, q in zip(one[:3], other[:3], strict=True))
    if other_door or (numbers[0] - numbers[1] and numbers[1] - numbers[0]):
        return 4 if not all(left) else 5
    if all(left):
        return 3 if all(own <= _STREETS for own in left) else 4
    return 2 if any(left) or numbers[0] != numbers[1] or one.directions != other.directions else 1


@dataclass
class Address:
    """A street address, with its number, flat and direction, in any order and with short forms."""

    prior = Prior(
        [
            Level("equal", 0.7, 0, 1e-4),
            Level("spelt otherwise", 0.15, 0.002, 1e-5),
            Level("in part", 0.07, 0.03, 3e-4),
            Level("another sort of street", 0.01, 0.01, 1e-4),
            Level("another door", 0.004, 0.35, 0.003, real=True),
            Level("different", 0.02, 0.6, 1, real=True),
        ],
        differs=0.15,
        place=True,
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        if named(name, "(street|house|building) (number|no|nr)|flat|apt|apartment"):
            return 0.93
        lettered = share(values, lambda v: re.search("[a-z]{3}", v) and "@" not in v) > 0.6
        if named(name, r"addr\w*|adress\w*|street|strasse|road"):
            return 0.9 * (lettered and not named(name, "city|town|state|country|ip|web"))
        return 0.75 * (
            share(
                values,
                lambda v: (
                    re.search(r"\d", v)
                    and v.count(" ") < 10
                    and _STREETS & set(_address(v).split())
                ),
            )
            > 0.4
        )

    def plain(self, values: Sequence[str]) -> list[str]:
        return list(map(_address, values))

    def compare(self, field: FieldValues, a: Any, b: Any) -> Any:
        return each(_address_level, field, a, b)


@dataclass
class Place:
    """A town, region or country."""

    prior = Prior(
        [
            Level("equal", 0.86, 0, 0.02),
            Level("spelt otherwise", 0.07, 0.003, 3e-4),
            Level("in part", 0.03, 0.02, 0.002),
            Level("different", 0.04, 0.98, 0.98),
        ],
        differs=0.03,
        decisive=False,
        place=True,
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        hint = r"city|town|suburb|village|county|state|province|region|country|\w*place|locality"
        hint += "|district|ort|stadt|ville"
        return 0.92 * named(name, hint)

    def plain(self, values: Sequence[str]) -> list[str]:
        return [" ".join(map(standard_form, words(folded(value)))) for value in values]

    def compare(self, field: FieldValues, a: Any, b: Any) -> Any:
        return each(_place_level, field, a, b)


def _place_level(x: str, y: str) -> int:
    x, y = sorted((x, y), key=len)
    if not x[0].isdigit() and edits(x, y) <= (len(y) > 2) + (len(y) > 6):
        return 1
    initials = "".join(word[0] for word in y.split())
    return 2 if set(x.split()) <= set(y.split()) or (len(x) > 1 and x == initials) else 3


@dataclass
class Postcode:
    """A postcode, which may be cut short."""

    prior = Prior(
        [
            Level("equal", 0.88, 0, 0.002),
            Level("in part", 0.02, 0.002, 1e-4),
            Level("one character off", 0.05, 0.1, 0.005),
            Level("the same district", 0.02, 0.15, 0.01),
            Level("different", 0.03, 0.75, 0.98),
        ],
        differs=0.08,
        decisive=False,
        place=True,
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        hinted = (
            named(name, r"zip\w*|post ?code|postal\w*|plz")
            and share(values, lambda v: len(v) < 12) > 0.7
        )
        return 0.96 * (hinted or share(values, _POSTCODE.fullmatch) > 0.6)

    def plain(self, values: Sequence[str]) -> list[str]:
        return list(map(code, values))

    def compare(self, field: FieldValues, a: Any, b: Any) -> Any:
        return each(_postcode_level, field, a, b)


def _postcode_level(x: str, y: str) -> int:
    x, y = sorted((x, y), key=len)
    if len(y) - len(x) > 1 and y.startswith(x):
        return 1
    return 2 if edits(x, y) == 1 else 3 if x[: max(len(x) - 3, 3)] == y[: max(len(y) - 3, 3)] else 4


@dataclass
class Position:
    """Latitude and longitude in degrees, in one column or in one each, compared in metres."""

    prior = Prior(
        [
            Level("equal", 0.3, 0, 1e-5),
            Level("within 10 m", 0.3, 0.01, 1e-5),
            Level("within 50 m", 0.25, 0.04, 1e-4),
            Level("within 250 m", 0.1, 0.1, 1e-3),
            Level("within a mile", 0.035, 0.2, 0.01),
            Level("far", 0.015, 0.65, 0.99),
        ],
        differs=0.6,
        place=True,
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        hinted = (
            named(name, "lat|latitude|lon|lng|long|longitude")
            and share(values, _DEGREES.search) > 0.7
        )
        return 0.98 * (hinted or share(values, _POINT.fullmatch) > 0.7)

    def plain(self, values: Sequence[str]) -> list[str]:
        found = (
            [float(n.replace(",", ".")) for n in _DEGREES.findall(value)[:2]] for value in values
        )
        return [" ".join(map(str, own)) if any(own) else "" for own in found]

    def compare(self, field: FieldValues, a: Any, b: Any) -> Any:
        one, other = (
            np.array([[*value.split(), 0][:2] for value in field.take(side)], float)
            for side in (a, b)
        )
        north, east = (one - other).T
        east = ((east + 180) % 360 - 180) * np.cos(np.radians((one + other)[:, 0] / 2))
        metres = np.maximum(_METRES_A_DEGREE * np.hypot(north, east), 1)
        return np.interp(np.log(metres), np.log([5, 25, 120, 700, 4000]), range(1, 6))
