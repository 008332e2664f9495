"""A hash table of strings that compiled code can search, so that the GIL stays free."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]

_BASE = np.uint64(0x9E3779B97F4A7C15)  # 2 ** 64 over the golden ratio, which spreads bits well
_HALF = np.uint64(32)
_ROW_BITS = 0xFFFFFFFF
_BLOCK = 64  # strings that are looked up together


class StringTable(NamedTuple):
    """Row `k` is the string `chars[bounds[k] : bounds[k + 1]]`.

    An empty slot is 0. Another holds its string's hash in the upper half, and its row plus one in
    the lower. A search starts at the hash's low bits, under `mask`, and goes on to an empty slot.
    """

    chars: Array
    bounds: Array
    slots: Array
    mask: int

    @classmethod
    def of(cls, strings: Sequence[str]) -> "StringTable":
        return cls._built(*stsframe.code_points(strings))

    @classmethod
    def of_lines(cls, lines: Array) -> "StringTable":
        """The table of the lines of some ASCII bytes."""
        breaks = lines == ord("\n")
        ends = np.append(np.flatnonzero(breaks), len(lines))
        return cls._built(
            lines[~breaks].astype(np.uint32), np.append(0, ends - np.arange(len(ends)))
        )

    @classmethod
    def _built(cls, chars: Array, bounds: Array) -> "StringTable":
        """With NumPy alone, so that loading a table never waits for the compiler."""
        starts, sizes = bounds[:-1], np.diff(bounds)
        keys, rows = np.zeros(len(sizes), np.uint64), np.arange(len(sizes))
        for k in range(sizes.max(initial=0)):
            rows = rows[sizes[rows] > k]
            keys[rows] = (keys[rows] + chars[starts[rows] + k] + np.uint64(1)) * _BASE
        hashes = (keys >> _HALF >> np.uint64(1)).astype(np.int64)
        mask = (2 << len(sizes).bit_length()) - 1  # at least half of the slots stay empty
        ranks = np.arange(len(sizes))
        homes, rows = np.divmod(np.sort((hashes & mask) << 32 | ranks), 1 << 32)
        # In the order of their home slots, each string takes its home or the next slot free.
        taken = np.maximum.accumulate(homes - ranks) + ranks
        slots = np.zeros(max(mask, taken.max(initial=0)) + 2, np.int64)
        slots[taken] = hashes[rows] << 32 | rows + 1
        return cls(np.array(chars), bounds, slots, mask)

    @property
    def size(self) -> int:
        return len(self.bounds) - 1

    def rows(self, strings: Sequence[str], absent: int = -1) -> NDArray[np.int32]:
        """Each string's first row."""
        found: NDArray[np.int32] = find_rows(*stsframe.code_points(strings), self, absent)
        return found


@stsframe.kernel(interpret=True, inline="always")
def _hash(text: Array, start: int, end: int) -> Any:
    """31 bits for `text[start:end]`."""
    key = np.uint64(0)
    for at in range(start, end):
        key = (key + np.uint64(text[at]) + np.uint64(1)) * _BASE
    return np.int64(key >> _HALF >> np.uint64(1))


@stsframe.kernel(interpret=True, inline="always")
def _slot(
    text: Array,
    start: int,
    end: int,
    hashed: int,
    chars: Array,
    bounds: Array,
    slots: Array,
    mask: int,
) -> int:
    """The slot that holds `text[start:end]`, or else the empty one for it."""
    slot = hashed & mask
    while slots[slot]:
        if slots[slot] >> 32 == hashed:
            row = (slots[slot] & _ROW_BITS) - 1
            first, same = bounds[row], bounds[row + 1] - bounds[row] == end - start
            for k in range(end - start if same else 0):
                same &= chars[first + k] == text[start + k]
            if same:
                break
        slot += 1
    return slot


@stsframe.kernel(interpret=True, inline="always")
def find_row(
    text: Array, start: int, end: int, chars: Array, bounds: Array, slots: Array, mask: int
) -> Any:
    """The row of `text[start:end]`, or -1, in a table that is given as its four parts."""
    slot = _slot(text, start, end, _hash(text, start, end), chars, bounds, slots, mask)
    return (slots[slot] & _ROW_BITS) - 1


@stsframe.kernel(interpret=True)
def find_rows(text: Array, ends: Array, table: StringTable, absent: int) -> Array:
    """Look many strings up.

    IN   text, ends  strings, as `stsframe.code_points` gives them
    OUT  int32 (strings,): each one's row, or `absent`
    """
    chars, bounds, slots, mask = table
    rows = np.empty(len(ends) - 1, np.int32)
    hashes, ahead = np.empty(_BLOCK, np.int64), np.empty(_BLOCK, np.int64)
    for first in range(0, len(rows), _BLOCK):
        size = min(_BLOCK, len(rows) - first)
        for k in range(size):
            hashes[k] = _hash(text, ends[first + k], ends[first + k + 1])
        # A lookup waits three times for memory. In loops with no branch the waits overlap.
        for k in range(size):
            ahead[k] = slots[hashes[k] & mask]
        for k in range(size):
            ahead[k] = bounds[max((ahead[k] & _ROW_BITS) - 1, 0)]
        for k in range(size if len(chars) else 0):
            ahead[k] = chars[min(ahead[k], len(chars) - 1)]
        for k in range(first, first + size):
            slot = _slot(text, ends[k], ends[k + 1], hashes[k - first], chars, bounds, slots, mask)
            rows[k] = (slots[slot] & _ROW_BITS) - 1 if slots[slot] else absent
    return rows


@stsframe.kernel(interpret=True)
def intern(text: Array, starts: Array, ends: Array) -> tuple[Array, Array, Array]:
    """Number the distinct strings among some stretches of a text, in order of appearance.

    IN   text          uint32 (characters,)
    IN   starts, ends  int64 (stretches,)
    OUT  int32 (stretches,): each one's number; and the distinct strings' chars and bounds
    """
    total = 0
    for k in range(len(starts)):
        total += ends[k] - starts[k]
    chars, bounds = np.empty(total, np.uint32), np.zeros(len(starts) + 1, np.int64)
    mask = 1
    while mask < 2 * len(starts):
        mask = 2 * mask + 1
    slots, ids = np.zeros(mask + 2 + len(starts), np.int64), np.empty(len(starts), np.int32)
    count = 0
    for k in range(len(starts)):
        hashed = _hash(text, starts[k], ends[k])
        slot = _slot(text, starts[k], ends[k], hashed, chars, bounds, slots, mask)
        if not slots[slot]:
            for at in range(ends[k] - starts[k]):
                chars[bounds[count] + at] = text[starts[k] + at]
            bounds[count + 1] = bounds[count] + ends[k] - starts[k]
            count += 1
            slots[slot] = hashed << 32 | count
        ids[k] = (slots[slot] & _ROW_BITS) - 1
    return ids, chars[: bounds[count]].copy(), bounds[: count + 1].copy()
