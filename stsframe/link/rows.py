"""A job's rows as distinct records, in an order that owes nothing to that of the rows."""

import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from stsframe.text.collection import Ints
from stsframe.text.tokens import Strings


def interned(values: Iterable[str], form: Callable[[str], str] = str) -> Strings:
    """A column whose distinct values, each in its `form`, are in alphabetical order."""
    ids, distinct = Strings.intern(values)
    return reformed(Strings(ids, distinct), list(map(form, distinct)))


def reformed(column: Strings, forms: Sequence[str]) -> Strings:
    """The column with `forms[k]` in place of its value `k`, in alphabetical order."""
    order = sorted(set(forms))
    number = dict(zip(order, range(len(order)), strict=True))
    return Strings(np.fromiter(map(number.__getitem__, forms), np.int32)[column.ids], order)


def filled(column: Strings) -> Ints:
    """A sorted column's ids, with -1 for a blank."""
    return column.ids.astype(np.int64) - (len(column.values) > 0 and column.values[0] == "")


class Rows(NamedTuple):
    """Row `i` is record `record[i]`, or -1 if it is blank. `first` is each record's first row."""

    record: Ints
    first: Ints

    @classmethod
    def of(
        cls, fields: Mapping[str, Strings], sections: Sequence[Ints], marks: Sequence[Ints]
    ) -> "Rows":
        """Rows are one record if they agree in all three. Records are sorted by `sections`.

        Within one, the commonest comes first, so that it represents its group. The rest are
        shuffled by their content, since in a sorted list each would wait for its neighbour.
        """
        rows = np.flatnonzero(np.any([filled(column) >= 0 for column in fields.values()], axis=0))
        keys = np.array([*sections, *(column.ids for column in fields.values()), *marks])[:, rows]
        order = np.lexsort(keys[::-1])
        new = np.diff(keys[:, order], prepend=-2).any(axis=0)
        number, first = np.cumsum(new) - 1, rows[order[new]]
        shuffle = np.sum([_hashes(values)[ids[first]] for ids, values in fields.values()], axis=0)
        places = np.lexsort(
            [shuffle, -np.bincount(number), *(own[first] for own in sections[::-1])]
        )
        record = np.full(len(sections[0]), -1)
        record[rows[order]] = np.argsort(places)[number]
        return cls(record, first[places])


def _hashes(values: Sequence[str]) -> Ints:
    return np.fromiter((zlib.crc32(value.encode()) for value in values), np.int64)
