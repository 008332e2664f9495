"""Values that are matched whole: emails, phone numbers, identifiers and categories."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from stsframe import FieldValues, Level, Prior
from stsframe_records.cleaning import each, folded, named, osa, share, words

_EMAIL = re.compile(r"[^\s@<>:]+@[^\s@<>]+")
_NO_EMAIL = re.compile(r"(no|none|no-?e?mail|no-?reply|unknown|na|test|null)@.*")
_PHONE = re.compile(r"[(+]*\d[\d ()./-]{6,18}\d( ?(x|ext\.?) ?\d+)?")
_FILLER = re.compile(r"(.)\1{4,}|0*|0?123456(7(8(90?)?)?)?")
_OF_THINGS = (
    "identifier|code|sku|ssn|isbn|issn|doi|ean|upc|gtin|vat|iban|ref|reference|serial|mpn|model"
    "|invoice|part|passport|(order|product|item|transaction|tax|national|sec) (id|no|number)"
)
_OF_ROWS = "id|uuid|guid|key|url|website"
_YEAR = re.compile(r"\D{0,2}(1[5-9]|20)\d\d\D{0,3}")


def code(value: str) -> str:
    """Letters and digits, without the leading zeros that a spreadsheet drops."""
    plain = "".join(words(folded(value))).replace(".", "")
    return "" if len(plain) > 2 and _FILLER.fullmatch(plain) else plain.lstrip("0") or plain[:1]


def edits(x: str, y: str) -> int:
    """Up to 3."""
    return int(osa()(x, y, score_cutoff=2))


@dataclass
class Email:
    """An email address. One person may have several, and a couple may share one."""

    prior = Prior(
        [
            Level("equal", 0.72, 0, 1e-6),
            Level("a typo", 0.12, 0.003, 1e-6),
            Level("another domain", 0.04, 0.003, 5e-5),
            Level("different", 0.12, 0.99, 1),
        ],
        differs=0.85,
        decisive=False,
        distinctive=True,
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        return float(
            share(values, _EMAIL.fullmatch) > (0.3 if named(name, "e ?mail|mail") else 0.6)
        )

    def plain(self, values: Sequence[str]) -> list[str]:
        found = (m[0] if (m := _EMAIL.search(value)) else value for value in map(folded, values))
        return ["" if _NO_EMAIL.fullmatch(one) else re.sub(r"\+[^@]*", "", one) for one in found]

    def compare(self, field: FieldValues, a: Any, b: Any) -> Any:
        return each(_email_level, field, a, b)


def _email_level(x: str, y: str) -> int:
    one, other = (own.partition("@")[0].replace(".", "") for own in (x, y))
    slips = edits(one, other)
    if slips and one.rstrip("0123456789") == other.rstrip("0123456789"):
        return 3  # namesakes number their addresses
    if (
        slips < 3
        and slips * 4 <= max(len(one), len(other))
        and edits(x.rpartition("@")[2], y.rpartition("@")[2]) < 3
    ):
        return 1
    return 2 if one == other else 3


@dataclass
class Phone:
    """A phone number, with or without its country's and its area's code."""

    prior = Prior(
        [
            Level("equal", 0.8, 0, 1e-5),
            Level("without its prefix", 0.04, 0.001, 1e-6),
            Level("a typo", 0.04, 0.03, 5e-5),
            Level("different", 0.12, 0.97, 1),
        ],
        differs=0.45,
        decisive=False,
        place=True,
        distinctive=True,
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        if named(name, r"\w*phone\w*|tel|telefono?|mobile?|cell|fax"):
            return 0.97 * (share(values, lambda v: sum(map(str.isdigit, v)) > 5) > 0.5)
        return 0.62 * (share(values, lambda v: _PHONE.fullmatch(v) and re.search("[ (+]", v)) > 0.6)

    def plain(self, values: Sequence[str]) -> list[str]:
        return list(map(_national, values))

    def compare(self, field: FieldValues, a: Any, b: Any) -> Any:
        return each(_code_level, field, a, b)


def _national(value: str) -> str:
    value = re.sub(r"^\(?00(?=[1-9])", "+", folded(value).lstrip("'"))
    if value.startswith(("+", "(+")):
        import phonenumbers

        try:
            value = str(phonenumbers.parse(value).national_number)
        except phonenumbers.NumberParseException:
            value = value.lstrip("+")
    digits = code(re.sub(r"\D", "", re.split(r"x|ext|\.0$", value)[0]))
    return digits if len(digits) > 3 else ""


def _code_level(x: str, y: str) -> int:
    x, y = sorted((x, y), key=len)
    return 1 if len(x) > 5 and y.endswith(x) else 2 if len(y) > 3 and edits(x, y) == 1 else 3


def _identifier_level(x: str, y: str) -> int:
    """Sellers put a brand before a part's number, and words after it."""
    x, y = sorted((x, y), key=len)
    level = _code_level(x, y)
    return 4 if level == 3 and len(x) > 5 and len(y) > len(x) + 2 and x in y else level


@dataclass
class Identifier:
    """A code that names one thing. Where codes run in a series, a neighbour is no typo."""

    prior = Prior(
        [
            Level("equal", 0.92, 0, 1e-5),
            Level("without its prefix", 0.03, 0.003, 1e-5),
            Level("a typo", 0.03, 0.1, 2e-4),
            Level("different", 0.01, 0.9, 1, real=True),
            Level("with more round it", 0.02, 0.03, 1e-5),
        ],
        differs=0.9,
        distinctive=True,
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        if named(name, _OF_THINGS):
            return 0.85 * (share(values, _is_coded) > 0.4)
        shapes = Counter(re.sub(r"[a-z]", "a", re.sub(r"\d", "0", code(value))) for value in values)
        alike = max(shapes.values(), default=0) > 0.8 * len(values) and not named(name, _OF_ROWS)
        return 0.61 * (alike and share(values, _is_coded) > 0.7 and _is_varied(values))

    def plain(self, values: Sequence[str]) -> list[str]:
        return list(map(code, values))

    def compare(self, field: FieldValues, a: Any, b: Any) -> Any:
        levels = each(_identifier_level, field, a, b)
        levels[levels == 2] += field.memo("series", lambda: run_in_series(field.values))
        return levels


@dataclass
class Code(Identifier):
    """Any other code, such as an entry's number: to agree says much, and to differ little."""

    prior = Prior(
        [
            Level("equal", 0.65, 0, 1e-4),
            Level("without its prefix", 0.02, 0.003, 1e-5),
            Level("a typo", 0.03, 0.05, 1e-3),
            Level("different", 0.3, 0.95, 1),
            Level("with more round it", 0.02, 0.03, 1e-5),
        ],
        differs=0.8,
        distinctive=True,
        decisive=False,
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        coded = share(values, _is_coded) > 0.5 and _is_varied(values)
        return 0.7 * named(name, _OF_ROWS) or 0.6 * coded


def _is_coded(value: str) -> bool:
    """A title with a model's number in it is no code."""
    worded = " " in value and re.search(r"\b[a-z]{4,}\b", value)
    digits = sum(map(str.isdigit, value))
    return not worded and value.count(" ") < 3 and 3 < len(value) <= 6 * digits


def _is_varied(values: Sequence[str]) -> bool:
    return len(set(values)) > 0.25 * len(values) and share(values, _YEAR.fullmatch) < 0.7


def run_in_series(codes: Sequence[str]) -> bool:
    """Whether most of these distinct codes have a neighbour, as running numbers do."""
    stems = Counter(one[:-1] for one in codes)
    return sum(size for size in stems.values() if size > 1) > 0.6 * len(codes) + 1


@dataclass
class Category:
    """One of a few values, or a small number: a sex, a colour, a year or a volume."""

    prior = Prior(
        [
            Level("equal", 0.94, 0, 0.1),
            Level("spelt otherwise", 0.035, 0.02, 0.003),
            Level("different", 0.025, 0.98, 0.9),
        ],
        differs=0.4,
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        if named(name, "sex|gender|status|type|colou?r|size|year|volume|issue|number|no|edition"):
            return 0.65 * (share(values, lambda v: len(words(v)) < 5 and len(v) < 16) > 0.8)
        few = len(set(values)) <= 0.1 * len(values) and share(values, lambda v: " " not in v) > 0.8
        return 0.55 * (few or share(values, lambda v: len(v) < 5 and v.isdigit()) > 0.7)

    def plain(self, values: Sequence[str]) -> list[str]:
        signed = (("-" * bool(re.match(r"-\d", v)), words(v)) for v in map(folded, values))
        return [sign + " ".join(word.lstrip("0") or "0" for word in own) for sign, own in signed]

    def compare(self, field: FieldValues, a: Any, b: Any) -> Any:
        return each(_category_level, field, a, b)


def _category_level(x: str, y: str) -> int:
    x, y = sorted((x, y), key=len)
    if re.search(r"\d", x):  # as 99 is 1999, and 32 is 32 GB
        short = ((len(x), len(y)) == (2, 4) and y.endswith(x)) or x in y.split()
    else:  # male is no typo of female
        short = y.startswith(x) or (edits(x, y) <= min(len(y) // 4, 2) and not y.endswith(x))
    return 1 if short else 2


@dataclass
class Pages:
    """A range of pages, by its first. Indexes of papers often disagree on it."""

    prior = Prior(
        [Level("equal", 0.85, 0, 0.003), Level("different", 0.15, 1, 1)],
        differs=0.9,
        decisive=False,
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        return 0.9 * (named(name, "pages?|pp") and share(values, re.compile(r"\d.*-").search) > 0.3)

    def plain(self, values: Sequence[str]) -> list[str]:
        return [found[0] if (found := re.search(r"[1-9]\d*", value)) else "" for value in values]

    def compare(self, field: FieldValues, a: Any, b: Any) -> Any:
        return each(lambda x, y: x != y, field, a, b)
