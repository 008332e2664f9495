"""The distinct records of a table, as retrievers and clusterers get them."""

import copy
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from stsframe.text.spelling import Rarity, Sparse
from stsframe.text.tokens import Strings

T = TypeVar("T")
Array = NDArray[Any]
Ints = NDArray[np.int64]

TEXT = "text"
"""The name of a plain text's one field."""


class Vectors(NamedTuple):
    """Unit vectors in a quarter of the memory: row `i` is `codes[i] * scales[i]`.

    They have no columns where the model gives no vectors.
    """

    codes: NDArray[np.int8]
    scales: NDArray[np.float32]

    @classmethod
    def of(cls, vectors: Array) -> "Vectors":
        largest = np.abs(vectors).max(axis=1, initial=1e-9, keepdims=True)
        codes = np.rint(vectors * (127 / largest))
        lengths = np.sqrt((codes * codes).sum(axis=1))
        return cls(codes.astype(np.int8), (1 / np.maximum(lengths, 1)).astype(np.float32))

    @classmethod
    def joined(cls, parts: Sequence["Vectors"]) -> "Vectors":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, rows: Array | slice) -> "Vectors":
        return Vectors(self.codes[rows], self.scales[rows])

    def cosines(self, other: "Vectors") -> NDArray[np.float64]:
        """Of each row with the same row of `other`."""
        products = np.einsum("ij,ij->i", self.codes, other.codes, dtype=np.int32)
        return np.asarray(products * (self.scales.astype(np.float64) * other.scales))


class Records:
    """Records, counted from 0. A text is a record of one field, named `text`.

    `columns` has each field's values, with "" for a blank. `blocks` numbers each record's block,
    and never falls from one record to the next. A record that is not `present` is not to be found.
    `vectors` has no columns unless the model embeds the records.
    """

    def __init__(
        self,
        columns: Mapping[str, Strings] | list[str],
        blocks: Ints | None = None,
        vectors: Vectors | None = None,
        rarity: Rarity | None = None,
    ) -> None:
        self._memo: dict[Hashable, Any] = {Rarity: rarity} if rarity else {}
        if isinstance(columns, list):
            self._memo[TEXT] = columns
            columns = {TEXT: Strings(np.arange(len(columns), dtype=np.int32), columns)}
        self.columns = columns
        size = len(next(iter(columns.values())).ids)
        self.blocks = np.zeros(size, np.int64) if blocks is None else blocks
        self.vectors = vectors or Vectors.of(np.empty((size, 0), np.float32))
        self.present = np.ones(size, bool)

    def __len__(self) -> int:
        return len(self.present)

    def values(self, field: str) -> list[str]:
        """Each record's value of a field."""
        ids, values = self.columns[field]
        return [values[i] for i in ids.tolist()]

    @property
    def texts(self) -> list[str]:
        """Each record's values as one text."""
        columns = map(self.values, self.columns)
        return self.memo(
            TEXT, lambda: [" ".join(filter(None, row)) for row in zip(*columns, strict=True)]
        )

    @property
    def rarity(self) -> Rarity:
        """How rare each word and trigram is among these records."""
        return self.memo(Rarity, lambda: Rarity.of(self.texts))

    def spelling(self, texts: Sequence[str]) -> Sparse:
        """Unit TF-IDF rows of any texts, by that rarity: `bounds`, `features` and `weights`."""
        return self.rarity.vectors(texts)

    def memo(self, key: Hashable, compute: Callable[[], T]) -> T:
        """`compute()`, worked out once for these records: the place for a retriever's index."""
        if key not in self._memo:
            self._memo[key] = compute()
        return cast(T, self._memo[key])

    def take(self, rows: Ints) -> "Records":
        """Some of the records. `rows` are in rising order."""
        columns = {name: Strings(ids[rows], values) for name, (ids, values) in self.columns.items()}
        return Records(columns, self.blocks[rows], self.vectors.take(rows))

    def among(self, present: Array) -> "Records":
        """The same records, with the same memo, of which only these are present."""
        some = copy.copy(self)
        some.present = present
        return some


def ranked(owner: Ints, merit: Array, most: int) -> tuple[Ints, Ints]:
    """The places of each owner's `most` best pairs, owner by owner, and their ranks from 0."""
    order = np.lexsort((-merit, owner))
    rank = np.arange(len(order)) - owner[order].searchsorted(owner[order])
    return order[rank < most], rank[rank < most]


def ranks(owner: Ints, merit: Array) -> Ints:
    """Each pair's place among those of its owner, from 0 for the best."""
    order, places = ranked(owner, merit, len(owner))
    found = np.empty(len(owner), np.int64)
    found[order] = places
    return found
