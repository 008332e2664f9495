"""Checks for field kinds, retrievers and clusterers."""

import functools
import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

from stsframe.components import contracts
from stsframe.components.capabilities import HasPlainForms, HasPrior, offers
from stsframe.link.rows import interned, reformed
from stsframe.testing.subject import ODD_TEXTS, Subject, expect
from stsframe.text.collection import Records
from stsframe.text.fields import FieldValues

# Made-up values of every usual kind, so that any kind can read some.
_VALUES = [
    "Maria Keller", "Keller, Maria", "Tom Okafor", "14 Alder Road", "2 Mill Lane", "1984-03-07",
    "7 March 1984", "23/11/1979", "0113 496 0142", "+44 1904 496011", "maria@example.org",
    "tom@example.org", "53.7997, -1.5492", "53.9600, -1.0873", "53.7998, -1.5491", "$75.00",
    "-75", "1.5m", "XJ-200", "LS6 2AB", "Steel kettle 1.7 l", "Kettle, steel, 1.7L",
]  # fmt: skip


def _compared(kind: Any, values: Sequence[str], pairs: Sequence[tuple[int, int]]) -> list[float]:
    """NaN where a value is blank to this kind."""
    written = interned(values)
    forms = kind.plain(written.values) if offers(kind, HasPlainForms) else written.values
    expect(len(forms) == len(written.values), "plain must give one form for each value")
    field = FieldValues("x", Records({"x": reformed(written, forms)}), Records({"x": written}))
    given = [k for k, (a, b) in enumerate(pairs) if field[a] and field[b]]
    if offers(kind, HasPrior):  # the job gives equal values their level itself
        given = [k for k in given if field[pairs[k][0]] != field[pairs[k][1]]]
    found = np.full(len(pairs), np.nan)
    sides = np.array([pairs[k] for k in given], np.int64).reshape(-1, 2).T
    found[given] = contracts.comparisons(kind, field, *sides)
    return list(found.tolist())


_PAIRS = list(itertools.combinations(range(len(_VALUES)), 2))


def recognition(subject: Subject) -> None:
    for values in (_VALUES, _VALUES[:1], [text for text in ODD_TEXTS if text.strip()], []):
        fit = subject.fresh().recognise("x", values)
        expect(0 <= fit <= 1, f"recognise gave {fit}, which is not from 0 to 1")


def odd_values(subject: Subject) -> None:
    values = [*ODD_TEXTS, *_VALUES]
    _compared(subject.fresh(), values, list(itertools.combinations(range(len(values)), 2)))


def symmetry(subject: Subject) -> None:
    found = (
        _compared(subject.fresh(), _VALUES, own) for own in (_PAIRS, [p[::-1] for p in _PAIRS])
    )
    expect(subject.same(*found), "a result depends on which record is first")


def batch_independence(subject: Subject) -> None:
    subject.expect_alone(functools.partial(_compared, subject.fresh(), _VALUES), _PAIRS[::9])


def direction(subject: Subject) -> None:
    """Unless it has levels, no value is closer to another than to itself."""
    kind = subject.fresh()
    if not offers(kind, HasPrior):
        own = np.array(_compared(kind, _VALUES, [(a, a) for a, _ in _PAIRS]))
        gains = (_compared(kind, _VALUES, _PAIRS) - own) * getattr(kind, "direction", 1)
        expect(not (gains > subject.tolerance).any(), "a distance needs `direction = -1`")


def _found(retriever: Any, values: Sequence[str] = _VALUES) -> list[tuple[int, int]]:
    records = Records({"x": interned(values), "y": interned(map(str.upper, values))})
    a, b = contracts.candidates(retriever, records, records, 6)
    return list(zip(a.tolist(), b.tolist(), strict=True))


def finds_copies(subject: Subject) -> None:
    found = set(map(frozenset, _found(subject.fresh(), _VALUES * 2)))
    missed = [v for k, v in enumerate(_VALUES) if {k, k + len(_VALUES)} not in found]
    expect(2 * len(missed) < len(_VALUES), f"it does not find the copies of {missed[:3]}")


def odd_records(subject: Subject) -> None:
    _found(subject.fresh(), ODD_TEXTS)
    _found(subject.fresh(), _VALUES[:1])


def same_candidates(subject: Subject) -> None:
    expect(_found(subject.fresh()) == _found(subject.fresh()), "a second copy finds other pairs")


def _groups(clusterer: Any, truth: Sequence[int]) -> list[int]:
    things = np.array(truth)

    def ask(a: Any, b: Any) -> Any:
        return np.where(things[a] == things[b], 5.0, -5.0)

    a, b = (side.astype(np.int64) for side in np.triu_indices(len(truth), 1))
    records = Records(_VALUES[: len(truth)])
    homes = contracts.groups(clusterer, records, a, b, ask(a, b), ask).tolist()
    return list(map(homes.index, homes))


def clear_groups(subject: Subject) -> None:
    truth = [0, 1, 0, 3, 1, 0, 6, 3]
    found = _groups(subject.fresh(), truth)
    expect(found == truth, f"it makes {found} of pairs that clearly say {truth}")


def lone_records(subject: Subject) -> None:
    for truth in ([0], [0, 1, 2]):
        expect(_groups(subject.fresh(), truth) == truth, "it joins records that no pair joins")


OF_FIELD_KINDS = [recognition, odd_values, symmetry, batch_independence, direction]
OF_RETRIEVERS = [finds_copies, odd_records, same_candidates]
OF_CLUSTERERS = [clear_groups, lone_records]
