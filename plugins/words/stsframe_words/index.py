"""Finding many words at once by their 64-bit hashes, which unlike a dict leaves the GIL free."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]

_BASE = np.uint64(0x9E3779B97F4A7C15)


class Index:
    """The words on the lines of some UTF-8 bytes."""

    def __init__(self, lines: Array) -> None:
        self._keys = _hashes(lines)
        self._table = np.full(2 << len(self._keys).bit_length(), -1, np.int32)
        self.first = _rows(self._keys, self._table, self._keys, True)
        """For each line, the first that equals it."""

    def __len__(self) -> int:
        return len(self._keys)

    def find(self, words: Sequence[str], absent: int = -1) -> NDArray[np.int32]:
        """Each word's first line."""
        rows = _rows(self._keys, self._table, _hashes(as_lines(words)), False)[: len(words)]
        return np.where(rows < 0, np.int32(absent), rows)


def as_lines(words: Sequence[str]) -> Array:
    joined = "\n".join(words)
    if joined.count("\n") >= len(words):
        joined = "\n".join(word.replace("\n", "\r") for word in words)
    return np.frombuffer(bytearray(joined, "utf-8", "surrogatepass"), np.uint8)


def renamed(layer: stsframe.Strings, values: Sequence[str]) -> stsframe.Strings:
    """As `Strings.renamed`."""
    first = Index(as_lines(values)).first[: len(values)]
    new = first == np.arange(len(first))
    ids = (np.cumsum(new, dtype=np.int32) - 1)[first]
    return stsframe.Strings(ids[layer.ids], np.array(values, object)[new].tolist())


@stsframe.kernel
def _hashes(lines: Array) -> Array:
    count = 1
    for byte in lines:
        count += byte == ord("\n")
    keys, line = np.zeros(count, np.uint64), 0
    for byte in lines:
        if byte == ord("\n"):
            line += 1
        else:
            key = keys[line]
            keys[line] = ((key ^ (key >> np.uint64(32))) + np.uint64(byte + 1)) * _BASE
    return keys


@stsframe.kernel
def _rows(keys: Array, table: Array, wanted: Array, insert: bool) -> Array:
    """Each wanted key's row in `keys` or -1, by open addressing in `table`."""
    rows = np.empty(len(wanted), np.int32)
    for k in range(len(wanted)):
        slot = np.int64(wanted[k] >> np.uint64(32)) & (len(table) - 1)
        while table[slot] >= 0 and keys[table[slot]] != wanted[k]:
            slot = (slot + 1) & (len(table) - 1)
        if insert and table[slot] < 0:
            table[slot] = k
        rows[k] = table[slot]
    return rows
