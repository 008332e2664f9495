"""The Paraphrase Database's pairs of words, as a word similarity."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe

_LIST = "ppdb/ppdb-1.0-xxxl-lexical.extended.synonyms.uniquepairs"


class _Table(NamedTuple):
    """Each word's number, from 1, and the sorted keys of the listed pairs."""

    numbers: dict[str, int]
    keys: NDArray[np.int64]


@dataclass
class PPDB:
    """1 for the same word in any case, `weight` for a pair that PPDB lists in either order, else 0.

    The list is the English one that Sultan's aligner uses (PPDB 1.0, lexical, XXXL), and arrives
    on first use. `path` names another, of any language: UTF-8, with two words and a tab a line.
    """

    weight: float = 0.9
    path: str | None = None

    threadsafe = True
    reason = stsframe.Reason.PARAPHRASE

    def __post_init__(self) -> None:
        if not 0 <= self.weight <= 1:
            raise ValueError("weight must be from 0 to 1")

    @property
    def languages(self) -> tuple[str, ...] | None:
        return ("english",) if self.path is None else None

    @functools.cached_property
    def _file(self) -> Path:
        file = stsframe.data_file(_LIST) if self.path is None else Path(self.path).expanduser()
        if not file.is_file():
            raise stsframe.UserError(f"there is no list of paraphrases {file}")
        return file

    @functools.cached_property
    def _table(self) -> _Table:
        words: list[str] = []
        with self._file.open(encoding="utf-8-sig", errors="replace") as file:
            for number, line in enumerate(file, 1):
                pair = line.rstrip("\n").lower().split("\t")
                if len(pair) == 2:
                    words += pair
                elif line.strip():
                    raise stsframe.UserError(
                        f"{self._file}, line {number}: expected two words with a tab between them"
                    )
        if not words:
            raise stsframe.UserError(f"{self._file} lists no paraphrases")
        ids, distinct = stsframe.Strings.intern(words)
        numbers = dict(zip(distinct, range(1, len(distinct) + 1), strict=True))
        return _Table(numbers, np.unique(_keys(ids[::2] + 1, ids[1::2] + 1)))

    def prepare(self) -> None:
        self("", "")

    def pins(self) -> dict[str, str]:
        return {"ppdb": stsframe.sha256(self._file)}

    def __call__(self, a: str, b: str) -> float:
        return float(self.batch([a, b], np.array([0]), np.array([1]))[0])

    def batch(self, words: Sequence[str], left: NDArray[Any], right: NDArray[Any]) -> NDArray[Any]:
        numbers, listed = self._table
        ids, lower = stsframe.Strings.intern(word.lower() for word in words)
        known = np.array([numbers.get(word, 0) for word in lower], np.int64)[ids]
        keys = _keys(known[left], known[right])
        found = listed[np.searchsorted(listed, keys).clip(max=len(listed) - 1)] == keys
        return np.where(ids[left] == ids[right], 1.0, self.weight * found)


def _keys(a: NDArray[Any], b: NDArray[Any]) -> NDArray[np.int64]:
    return np.minimum(a, b).astype(np.int64) << 32 | np.maximum(a, b)
