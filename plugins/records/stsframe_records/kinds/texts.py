"""Values that are compared word by word: titles, and the names of things and organisations."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe import FieldValues, Level, Prior
from stsframe_records import closeness, overlap
from stsframe_records.cleaning import folded, named, share, words
from stsframe_words import standard_form

# A pair's measures give its log-odds against a related pair, and each unit of those is a level.
# The weights began as a fit to permitted tables, and were then moved by hand.
WEIGHTS = {
    "start": -6.0,
    "close": 2.3,
    "words": 2.6,
    "contained": 3.2,
    "rare": 3.0,
    "rare number": 1.0,
    "replaced": -0.6,
    "replaced, rare": -1.0,
    "numbers": -3.4,
    "added": -0.5,
    "added, rare": -1.1,
    "same": 1.5,
}
_BEST = 4
_NAMES = ["nearly equal"] * 3 + ["close"] * 2 + ["partly alike"] * 4 + ["different"] * 2
_SAME = [0.16, 0.14, 0.11, 0.08, 0.055, 0.035, 0.025, 0.016, 0.011, 0.008, 0.007]
_RELATED = [0.001, 0.003, 0.008, 0.017, 0.035, 0.06, 0.09, 0.12, 0.15, 0.18, 0.22]
_CHANCE = [1e-9, 1e-9, 1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 5e-3, 1]
_LEVELS = [
    Level("equal", 0.35, 0, 1e-6),
    *map(Level, _NAMES, _SAME, _RELATED, _CHANCE),
    Level("a word replaced", 0.002, 0.12, 1e-5, real=True),
]

_LEGAL_FORMS = {"ltd", "inc", "llc", "llp", "plc", "gmbh", "ag", "sa", "bv", "nv", "pty", "company"}
_UNIT = re.compile(
    r"\b(dep(artment|t|artamento|artement)|dipartimento|(school|college) of|facul|division"
    r"|section|unit\b|program)"
)
_INSTITUTIONS = [
    re.compile(pattern)
    for pattern in (
        r"\buniv|\bcollege\b(?! of| park)|institute of tech|polytech|hochschule",
        r"hospital|\bacademy|\b(inc|ltd|corp|corporation|gmbh)\b|national lab",
        r"institut|istitut|\bcent(er|re)|\blab|research",
    )
]


@dataclass
class Text:
    """A title or a description, by the rare words that two share and those that are left over.

    Typos and short forms count for most, and so does a word that stands in another field.
    """

    prior = Prior(_LEVELS, differs=0.6, graded=True)
    reads_others = True
    weights = WEIGHTS

    def recognise(self, name: str, values: Sequence[str]) -> float:
        return 0.2

    def plain(self, values: Sequence[str]) -> list[str]:
        return [" ".join(words(folded(value))) for value in values]

    def compare(self, field: FieldValues, a: Any, b: Any) -> Any:
        found = measures(field, a, b)
        odds = sum(weight * found[name] for name, weight in self.weights.items())
        return np.where(
            found["twins"], len(_LEVELS) - 1, 1 + np.clip(_BEST - odds, 0, len(_SAME) - 1)
        )


def measures(field: FieldValues, a: Any, b: Any) -> dict[str, NDArray[Any]]:
    """Each is symmetric. `replaced` is of what both sides have left, `added` of what either has."""
    sums = field.memo("words", lambda: _overlaps(field))(a, b)[:, :, 0].T
    size, shared, rarest, numbers, numbers_left, left, number_shared = sums
    covered = shared / np.maximum(size, 1e-9)
    used, sides = np.unique(field.ids[np.array([a, b])], return_inverse=True)
    close = closeness.name([field.values[i] for i in used.tolist()], *sides.reshape(2, -1))
    # Two things of a range differ in a word or two; two tellings of one thing differ all over.
    replaced = (left.min(axis=0) > 0) & (left.sum(axis=0) <= 3) & (covered.min(axis=0) > 0.25)
    asked, same = np.flatnonzero(replaced | (covered.min(axis=0) > 0.9)), np.zeros(len(a))
    if (chances := field.same(a[asked], b[asked])) is not None:
        same[asked] = chances - 0.5
    return {
        "start": np.ones(len(a)),
        "close": close,
        "words": np.sqrt(covered.prod(axis=0)),
        "contained": covered.max(axis=0),
        "rare": np.tanh(shared.min(axis=0) / 2),
        "rare number": number_shared.min(axis=0),
        "replaced": left.min(axis=0) > 0,
        "replaced, rare": rarest.min(axis=0),
        "numbers": (numbers_left / np.maximum(numbers, 1)).min(axis=0) ** 0.5,
        "added": left.max(axis=0) > 0,
        "added, rare": rarest.max(axis=0),
        "same": same,
        "twins": replaced & (same <= 0),
    }


def _overlaps(field: FieldValues) -> overlap.Overlaps:
    """A word weighs by its rarity among the field's distinct values."""
    others = [
        own for name, own in field.records.columns.items() if name != field.name and _is_worded(own)
    ]
    table = overlap.Words([stsframe.Strings(field.ids, field.values), *others])
    distinct = table.word_counts[0][np.unique(field.ids, return_index=True)[1]]
    most = distinct.shape[0] + 20  # so that in a tiny table a word that occurs twice is not common
    counts = np.bincount(distinct.indices, minlength=len(table.words))
    return overlap.Overlaps(table, (np.log(most / (counts + 1)) + 0.5) / (np.log(most) + 0.5), 1)


def _is_worded(column: stsframe.Strings) -> bool:
    sample = column.values[:: len(column.values) // 100 + 1]
    return 2 * sum(value[:1].isalpha() for value in sample) >= len(sample)


@dataclass
class Name(Text):
    """A short name of anything, such as a brand. It yields to a narrower kind that fits."""

    prior = Prior(
        [_LEVELS[0]._replace(same=1.2, chance=1e-4), *_LEVELS[1:]], differs=0.4, graded=True
    )
    weights = WEIGHTS | {"start": -7.0, "added, rare": -2.5, "replaced": -1.2, "close": 3.0}
    narrower: ClassVar[tuple[str, ...]] = (
        "person",
        "given_name",
        "surname",
        "organisation",
        "place",
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        return 0.3 * (share(values, lambda value: value.count(" ") < 3) > 0.8)


@dataclass
class Organisation(Name):
    """A firm or a body, whatever its legal form, and with its short forms written out."""

    narrower: ClassVar[tuple[str, ...]] = ("affiliation",)

    def recognise(self, name: str, values: Sequence[str]) -> float:
        formed = share(values, lambda v: _LEGAL_FORMS & set(map(standard_form, words(v)[1:][-1:])))
        hinted = named(
            name,
            r"company|firm|business|org\w*|vendor|supplier|employer|maker|manufacturer|brand|publisher",
        )
        return 0.8 * (formed > 0.15) or 0.68 * hinted

    def plain(self, values: Sequence[str]) -> list[str]:
        forms = (list(map(standard_form, words(folded(value)))) for value in values)
        return [
            " ".join([word for word in own if word not in _LEGAL_FORMS] or own) for own in forms
        ]


@dataclass
class Affiliation(Organisation):
    """An author's department, institution and town. Two are one if their institution is."""

    narrower = ()

    def recognise(self, name: str, values: Sequence[str]) -> float:
        named_ = share(values, lambda v: any(one.search(v) for one in _INSTITUTIONS))
        parts = share(values, lambda v: "," in v and _UNIT.search(v))
        return 0.86 * (named_ > 0.5 and (parts > 0.15 or named(name, r"affil\w*")))

    def plain(self, values: Sequence[str]) -> list[str]:
        return super().plain(list(map(_institution, values)))


def _institution(value: str) -> str:
    parts = [part for part in re.split("[,;]", folded(value)) if re.search("[a-z]{2}", part)]
    whole = [part for part in parts if not _UNIT.match(part.strip())] or parts or [""]
    return next((part for one in _INSTITUTIONS for part in whole if one.search(part)), whole[0])
