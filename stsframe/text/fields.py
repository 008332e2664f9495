"""One field of a table's records, as a field kind gets it, and what a kind says of its fields."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeVar, cast

from numpy.typing import NDArray

from stsframe.text.collection import Ints, Records

T = TypeVar("T")


class Level(NamedTuple):
    """A degree of agreement between two values, with its usual share among three sorts of pair.

    `same` is its share among records of one thing, `related` among related things that differ in
    this field, and `chance` among strangers. A `real` difference is one that no slip explains:
    its share among records of one thing grows only as far as the other fields show errors too.
    """

    name: str
    same: float
    related: float
    chance: float
    real: bool = False


class Prior(NamedTuple):
    """What a kind of field means, before any table is seen.

    The first of the `levels` is that of equal values, and the last is the farthest. `differs` is
    the chance that two related things, such as members of a household or sizes of a product,
    differ in this field. Fields of `place` count once together, and may all change at once if the
    table has a `personal` one. A value of a `distinctive` field that very many share is a blank.
    Only a `decisive` field can by itself make two things different, as a phone number cannot.
    `graded` levels are steps of one measure, whose shares are learnt as one smooth curve.
    """

    levels: Sequence[Level]
    differs: float = 0.5
    place: bool = False
    personal: bool = False
    distinctive: bool = False
    decisive: bool = True
    graded: bool = False


class FieldValues:
    """`field[i]` is record `i`'s value, in the plain form that its kind gave it.

    That is `values[ids[i]]`, where `values` are distinct and sorted. `records` has every field.
    """

    def __init__(
        self,
        name: str,
        records: Records,
        written: Records,
        same: Callable[[list[str], list[str]], NDArray[Any]] | None = None,
    ) -> None:
        self.name, self.records, self._written, self._same = name, records, written, same
        self.ids, self.values = records.columns[name]

    def __getitem__(self, record: int) -> str:
        return self.values[self.ids[record]]

    def take(self, records: Ints) -> list[str]:
        """The values of some records."""
        return [self.values[i] for i in self.ids[records].tolist()]

    def same(self, a: Ints, b: Ints) -> NDArray[Any] | None:
        """The model's chance that two records' values, as written, say the same, if it has one."""
        ids, values = self._written.columns[self.name]
        sides = ([values[i] for i in ids[side].tolist()] for side in (a, b))
        return self._same(*sides) if self._same and len(a) else None

    def memo(self, key: Hashable, compute: Callable[[], T]) -> T:
        """`compute()`, worked out once for this field."""
        return cast(T, self.records.memo((self.name, key), compute))
