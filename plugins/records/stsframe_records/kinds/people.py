"""People's names: whole, given and family."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from stsframe import FieldValues, Level, Prior
from stsframe_records.cleaning import each, folded, named, osa, share
from stsframe_words import full_names, is_given_name

EQUAL, TYPO, NICKNAME, INITIAL, SIMILAR, DIFFERENT = range(6)

_TITLE = re.compile(
    r"^(?:(?:mr|mrs|ms|miss|mx|dr|prof|professor|rev|sir|herr|frau|mme)\b\W*)+(?=\w)"
)
_GENERATIONS = {"jr": "jr", "jnr": "jr", "junior": "jr", "sr": "sr", "snr": "sr", "senior": "sr"}
_GENERATIONS |= {numeral: numeral for numeral in ("ii", "iii", "iv")}
_FEMININE = re.compile(r"(?:a|la|le|na|ne|ia|ina|ine|ette|etta)")
# The ways in which one sound comes out of other scripts and languages.
_SOUNDS = [("x", "ks"), ("ph", "f"), ("ck|q|c(?!h)", "k"), ("t?sch|t?ch", "sh"), ("kh", "h")]
_SOUNDS += [("w|ff$", "v"), ("[yj]|ee", "i"), ("ou|oo", "u"), (r"(.)\1+", r"\1")]
_NOT_OF_PEOPLE = "company|firm|business|site|product|item|brand|file|user|street|city|place|org\\w*"


def _parts(value: str) -> list[str]:
    """A name's words without its title, and with Jr or Sr last, marked by a plus."""
    found = re.findall(r"[a-z0-9]+", _TITLE.sub("", folded(value)).replace("'", ""))
    marks = [word for word in found if word in _GENERATIONS][: len(found) - 1]
    return [word for word in found if word not in marks] + [f"+{_GENERATIONS[m]}" for m in marks]


def _generation(name: str) -> tuple[str, str]:
    rest, _, mark = name.partition(" +")
    return rest, mark


@functools.lru_cache(1 << 17)
def _sound(name: str) -> str:
    for spelling, sound in _SOUNDS:
        name = re.sub(spelling, sound, name)
    return name


def _relation(x: str, y: str, given: bool) -> int:
    """Of two words. Nicknames and the endings of women's names are of `given` names only."""
    x, y = sorted((x, y), key=len)
    if x == y:
        return EQUAL
    if len(x) == 1:
        return INITIAL if x == y[0] else DIFFERENT
    if given and len(x) > 3 and _is_feminine(x, y):
        return DIFFERENT
    if given and (x in full_names(y) or y in full_names(x)):
        return NICKNAME
    edits = osa()(x, y, score_cutoff=4)
    if edits < 5 and _sound(x) == _sound(y):
        return TYPO
    if given and is_given_name(x) and is_given_name(y):  # two real names are no slip of the hand
        near = edits < 2 or full_names(x) & full_names(y)
        return SIMILAR if near and x[0] == y[0] else DIFFERENT
    if edits <= (len(y) > 2) + (len(y) > 6) or (edits < 4 and _sounds_near(x, y)):
        return TYPO
    if y.startswith(x) and len(x) > 2:
        return NICKNAME if given else SIMILAR
    return SIMILAR if edits <= 0.41 * len(y) else DIFFERENT


def _is_feminine(x: str, y: str) -> bool:
    """As Daniela is of Daniel, and Maria of Mario."""
    longer = y.startswith(x) and x[-1] not in "aeiy" and _FEMININE.fullmatch(y[len(x) :])
    return bool(longer) or (x[:-1] == y[:-1] and {x[-1], y[-1]} == {"a", "o"})


def _sounds_near(x: str, y: str) -> bool:
    return len(y) > 6 and osa()(_sound(x), _sound(y)) <= 2


def _aligned(x: list[str], y: list[str], given: bool) -> list[int]:
    """The relation of each word of the shorter name to its best partner, used once."""
    x, y = sorted((x[:8], y[:8]), key=len)
    options = sorted(
        (_relation(one, other, given), abs(i - j), i, j)
        for i, one in enumerate(x)
        for j, other in enumerate(y)
    )
    found, taken = {}, set()
    for relation, _, i, j in options:
        if i not in found and j not in taken:
            found[i] = relation
            taken.add(j)
    return [found[i] for i in range(len(x))]


def _of_part(x: str, y: str, given: bool) -> int:
    if " " not in x and " " not in y:
        return _relation(x, y, given)
    whole = _relation(x.replace(" ", ""), y.replace(" ", ""), given)
    found = _aligned(x.split(), y.split(), given)
    if max(found) <= INITIAL:  # a second name may be left out
        return min(whole, max(*found, TYPO if x.count(" ") == y.count(" ") else NICKNAME))
    return min(whole, SIMILAR if min(found) <= TYPO else DIFFERENT)


@dataclass
class GivenName:
    """A first or middle name, with its nicknames, initials and other spellings."""

    prior = Prior(
        [
            Level("equal", 0.85, 0, 0.005),
            Level("spelt otherwise", 0.07, 0.004, 0.001),
            Level("nickname", 0.04, 0.002, 0.001),
            Level("initial", 0.03, 0.01, 0.004),
            Level("a similar name", 0.003, 0.05, 0.008, real=True),
            Level("different", 0.004, 0.93, 0.98, real=True),
        ],
        differs=0.93,
        personal=True,
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        if named(
            name,
            "(first|given|fore|christian|middle|nick) ?names?|first|given|fname|vorname|prenom",
        ):
            return 0.95 * (
                not named(name, "and|full|surname|last") and share(values, _is_lettered) > 0.7
            )
        return 0.72 * (share(values, is_given_name) > 0.4)

    def plain(self, values: Sequence[str]) -> list[str]:
        return [" ".join(_parts(value)) for value in values]

    def compare(self, field: FieldValues, a: Any, b: Any) -> Any:
        return each(_given_level, field, a, b)


def _is_lettered(value: str) -> bool:
    return 3 * sum(map(str.isdigit, value)) < len(value) and value.count(" ") < 6


def _given_level(x: str, y: str) -> int:
    (x, mark), (y, other) = _generation(x), _generation(y)
    return DIFFERENT if mark and other and mark != other else max(_of_part(x, y, True), TYPO)


@dataclass
class Surname:
    """A family name, which relatives share, and which may be double or end in Jr or Sr."""

    prior = Prior(
        [
            Level("equal", 0.86, 0, 0.001),
            Level("spelt otherwise", 0.08, 0.002, 0.0005),
            Level("in part", 0.02, 0.03, 0.0003),
            Level("initial", 0.005, 0.002, 0.001),
            Level("a similar name", 0.01, 0.02, 0.004),
            Level("another generation", 1e-7, 0.05, 1e-5, real=True),
            Level("different", 0.02, 0.9, 0.99, real=True),
        ],
        differs=0.2,
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        hinted = named(
            name, "(last|family|sur|maiden|second) ?names?|last|lname|nachname|apellidos?"
        )
        return 0.95 * (
            hinted and not named(name, "and|first") and share(values, _is_lettered) > 0.7
        )

    def plain(self, values: Sequence[str]) -> list[str]:
        return [" ".join(_parts(value)) for value in values]

    def compare(self, field: FieldValues, a: Any, b: Any) -> Any:
        return each(_surname_level, field, a, b)


def _surname_level(x: str, y: str) -> int:
    (x, mark), (y, other) = _generation(x), _generation(y)
    found = max(_of_part(x, y, False), 2 * (mark != other))
    return 6 if found == DIFFERENT else 5 if mark and other and mark != other else found


@dataclass
class Person:
    """A person's whole name, in any order, with nicknames, initials, titles, and Jr or Sr."""

    prior = Prior(
        [
            Level("equal", 0.7, 0, 2e-5),
            Level("spelt otherwise", 0.14, 0.003, 1e-5),
            Level("nickname", 0.05, 0.002, 1e-5),
            Level("initials, or in part", 0.08, 0.02, 2e-4),
            Level("a similar name", 0.004, 0.05, 1e-4, real=True),
            Level("another generation", 1e-7, 0.02, 1e-6, real=True),
            Level("another surname", 0.01, 0.01, 0.005, real=True),
            Level("another first name", 0.003, 0.7, 0.002, real=True),
            Level("different", 0.002, 0.2, 0.99, real=True),
        ],
        differs=0.93,
        personal=True,
    )

    def recognise(self, name: str, values: Sequence[str]) -> float:
        fit = share(values, lambda v: _is_lettered(v) and 1 < len(_parts(v)) < 6)
        known = share(
            values,
            lambda v: any(map(is_given_name, _parts(v)[:1] + _parts(v.partition(",")[2])[:1])),
        )
        if named(name, _NOT_OF_PEOPLE) or fit < 0.6:
            return 0
        hinted = named(
            name, "person|customer|client|patient|contact|employee|member|student|full ?name|who"
        )
        lettered = share(values, lambda v: re.fullmatch(r"[a-z.,'-]+( [a-z.,'-]+){1,2}", v))
        usual = (hinted or name.strip().lower() == "name") and lettered > 0.85
        return 0.7 * (usual or known > (0.15 if hinted else 0.35))

    def plain(self, values: Sequence[str]) -> list[str]:
        """`Keller, Maria` is `maria keller`."""
        split = (value.split(",") for value in values)
        turned = (
            own
            if len(own) < 2 or (folded(own[1]).strip(".") in _GENERATIONS and len(own) < 3)
            else [*own[1:], own[0]]
            for own in split
        )
        return [" ".join(_parts(" ".join(own))) for own in turned]

    def compare(self, field: FieldValues, a: Any, b: Any) -> Any:
        return each(_person_level, field, a, b)


def _person_level(x: str, y: str) -> int:
    (x, mark), (y, other) = _generation(x), _generation(y)
    one, two = sorted((x.split(), y.split()), key=len)
    found = _aligned(one, two, True)
    worst, unmatched = max(found), [i for i, own in enumerate(found) if own >= SIMILAR]
    if len(one) != len(two) and osa()("".join(one), "".join(two)) <= 1 + len(x) // 16:
        worst, two, unmatched = TYPO, one, []  # a space is lost
    if not unmatched:
        if mark and other and mark != other:
            return 5
        return INITIAL if len(one) != len(two) or mark != other else max(worst, TYPO)
    if len(unmatched) == len(found) or min(found) >= INITIAL:
        return 8
    if worst == SIMILAR or not {0, len(one) - 1} & set(unmatched):
        return SIMILAR
    return 7 if 0 in unmatched else 6
