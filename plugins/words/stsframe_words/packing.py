"""Lists of strings that keep their characters in one array, so that NumPy can read them all."""

import functools
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]

_BASE, _HASH_BITS = 1_000_003, 0x7FFFFFFF
_SPREAD = 2654435761  # Knuth's: 2 ** 32 over the golden ratio
_ROW_BITS = 0xFFFFFFFF


class Packed(Sequence[str]):
    """String `k` is `chars[starts[k] : ends[k]]`. After each there is room for one more."""

    def __init__(self, chars: Array, starts: Array, ends: Array) -> None:
        self.chars, self.starts, self.ends, self.sizes = chars, starts, ends, ends - starts

    @staticmethod
    def of(strings: Sequence[str]) -> "Packed":
        if isinstance(strings, Packed):
            return strings
        joined = "\0".join(strings) + "\0"
        sizes = np.fromiter(map(len, strings), np.int64, len(strings))
        ends = (sizes + 1).cumsum() - 1
        chars = np.frombuffer(bytearray(joined, "utf-32-le", "surrogatepass"), np.int32)
        return Packed(chars, ends - sizes, ends)

    @staticmethod
    def of_lines(lines: Array) -> "Packed":
        """The lines of some ASCII bytes."""
        chars = np.append(lines, ord("\n")).astype(np.int32)
        ends = np.flatnonzero(chars == ord("\n"))
        return Packed(chars, np.append(0, ends[:-1] + 1), ends)

    @functools.cached_property
    def _text(self) -> tuple[str, Any, Any]:
        text = str(self.chars.data, "utf-32-le", "surrogatepass")
        return text, self.starts.data, self.ends.data

    def __reduce__(self) -> tuple[Any, ...]:
        return Packed, (self.chars, self.starts, self.ends)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, k: Any) -> Any:
        text, starts, ends = self._text
        if isinstance(k, slice):
            return [text[i:j] for i, j in zip(starts[k], ends[k], strict=True)]
        return text[starts[k] : ends[k]]

    def __iter__(self) -> Any:
        text, starts, ends = self._text
        return map(text.__getitem__, map(slice, starts, ends))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def letter(self, at: int) -> Array:
        """Each string's character at a place, which counts from the end if negative; or else 0."""
        places, least = (self.starts + at, at + 1) if at >= 0 else (self.ends + at, -at)
        return np.asarray(self.chars.take(places, mode="clip") * (self.sizes >= least))

    def counts(self, chosen: Array) -> Any:
        """How many of each string's characters are chosen, by a mask over `chars`."""
        before = np.zeros(len(chosen) + 1, np.int32)
        chosen.cumsum(out=before[1:])
        return before.take(self.ends) - before.take(self.starts)

    def take(self, places: Array) -> "Packed":
        """A copy of some of the strings, end to end."""
        sizes = self.sizes.take(places) + 1
        chars = self.chars.take(stsframe.ranges(self.starts.take(places), sizes))
        ends = sizes.cumsum()
        return Packed(chars, ends - sizes, ends - 1)

    def replaced(self, places: Any, strings: Sequence[str]) -> "Packed":
        if not len(strings):
            return self
        other, starts, ends = Packed.of(strings), self.starts.copy(), self.ends.copy()
        starts[places], ends[places] = other.starts + len(self.chars), other.ends + len(self.chars)
        return Packed(np.concatenate([self.chars, other.chars]), starts, ends)

    @functools.cached_property
    def foreign(self) -> list[int]:
        """The places of the strings that are not ASCII."""
        beyond = self.chars > 127
        return self.counts(beyond).nonzero()[0].tolist() if beyond.any() else []

    @functools.cached_property
    def lower(self) -> "Packed":
        """In lower case, letter for letter: none depends on its neighbour, or becomes two."""
        capital = (self.chars >= ord("A")) & (self.chars <= ord("Z"))
        small = Packed(self.chars | capital * np.int32(32), self.starts, self.ends)
        return small.replaced(self.foreign, lower_case(self[k] for k in self.foreign))

    def numbers(self) -> tuple[Array, Array]:
        """A number for each string, the same for equal ones; and where each number first comes."""
        keys, ids, firsts = np.empty((3, len(self)), np.int32)
        mask = (2 << len(self).bit_length()) - 1
        slots, own = np.zeros(mask + len(self) + 2, np.int64), (self.chars, self.starts, self.ends)
        return ids, firsts[: _find(*own, *own, slots, mask, keys, ids, firsts)]

    def places(self, strings: Sequence[str]) -> Array:
        """Where each of some strings is among these, which must be distinct; or -1."""
        room = np.arange(len(self), len(self) + len(strings))
        longer = Packed(self.chars, np.append(self.starts, room), np.append(self.ends, room))
        found = longer.replaced(room, strings).numbers()[0][len(self) :]
        return np.where(found < len(self), found, -1)

    def interned(self) -> stsframe.Strings:
        """As `Strings.intern`."""
        ids, firsts = self.numbers()
        return stsframe.Strings(ids, self.take(firsts))


def lower_case(words: Iterable[str]) -> list[str]:
    return [word.replace("İ", "i").replace("Σ", "σ").lower() for word in words]


class StringTable:
    """A hash table of distinct strings, in which many are looked up at once.

    An empty slot is 0. Another holds its string's hash in the upper half, and its row plus one in
    the lower. A search starts at the hash's low bits, and goes on to an empty slot. The table is
    built by NumPy alone, so that loading one never waits for the compiler.
    """

    def __init__(self, strings: Sequence[str]) -> None:
        listed = self._strings = Packed.of(strings)
        keys, rows = np.zeros(len(listed), np.int64), np.arange(len(listed))
        for k in range(listed.sizes.max(initial=0)):
            rows = rows[listed.sizes[rows] > k]
            keys[rows] = keys[rows] * _BASE + listed.chars[listed.starts[rows] + k] & _HASH_BITS
        hashes, ranks = keys * _SPREAD >> 20 & _HASH_BITS, np.arange(len(listed))
        self._mask = (2 << len(listed).bit_length()) - 1  # at least half of the slots stay empty
        homes, rows = np.divmod(np.sort((hashes & self._mask) << 32 | ranks), 1 << 32)
        # In the order of their home slots, each string takes its home or the next slot free.
        taken = np.maximum.accumulate(homes - ranks) + ranks
        self._slots = np.zeros(max(self._mask, taken.max(initial=0)) + 2, np.int64)
        self._slots[taken] = hashes[rows] << 32 | rows + 1

    def rows(self, strings: Sequence[str], absent: int = -1) -> NDArray[np.int32]:
        asked, listed = Packed.of(strings), self._strings
        keys, rows = np.empty((2, len(asked)), np.int32)
        _find(
            asked.chars, asked.starts, asked.ends, listed.chars, listed.starts, listed.ends,
            self._slots, self._mask, keys, rows, rows[:0],
        )  # fmt: skip
        rows[rows < 0] = absent
        return np.asarray(rows)


@stsframe.kernel(interpret="elements")
def _find(
    text: Array, starts: Array, ends: Array, chars: Array, firsts: Array, lasts: Array,
    slots: Array, mask: int, keys: Array, rows: Array, added: Array,
) -> int:  # fmt: skip
    """Look strings up in a table; or, if there is room in `added`, make one of them.

    IN      text ... ends     the strings
    IN      chars ... lasts   those of the table
    IN OUT  slots
    OUT     keys, rows        each string's hash, and its row or -1
    OUT     added             each new row's string; returns how many
    """
    for k in range(len(starts)):
        key = 0
        for at in range(starts[k], ends[k]):
            key = key * _BASE + text[at] & _HASH_BITS
        keys[k] = key * _SPREAD >> 20 & _HASH_BITS
    # A lookup waits three times for memory. In loops with no branch, the waits overlap.
    ahead = 0 if len(added) or not len(firsts) else len(starts)
    for k in range(ahead):
        rows[k] = (slots[keys[k] & mask] & _ROW_BITS) - 1
    for k in range(ahead):
        rows[k] = chars[firsts[rows[k]]] + lasts[rows[k]] & 1
    count = 0
    for k in range(len(starts)):
        start, size, key = starts[k], ends[k] - starts[k], keys[k]
        slot, rows[k] = key & mask, -1
        while slots[slot]:
            if slots[slot] >> 32 == key:
                row = (slots[slot] & _ROW_BITS) - 1
                listed = added[row] if len(added) else row
                first = firsts[listed]
                at = 0 if lasts[listed] - first == size else size + 1
                while at < size and chars[first + at] == text[start + at]:
                    at += 1
                if at == size:
                    rows[k] = row
                    break
            slot += 1
        if len(added) and not slots[slot]:
            rows[k], added[count], slots[slot] = count, k, key << 32 | count + 1
            count += 1
    return count
