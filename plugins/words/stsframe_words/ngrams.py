"""The character n-grams that strings share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_words.packing import Packed

Array = NDArray[Any]

_MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2 ** 64 over the golden ratio: odd, with bits well spread
_BITS = 38  # of an n-gram's hash, which leaves room for its string's number


class Ngrams:
    """Each string's n-grams, with repeats only if `bag`. One shorter than `n` is one n-gram."""

    def __init__(self, strings: Sequence[str], n: int, bag: bool = False) -> None:
        packed = Packed.of(strings)
        counts = np.maximum(packed.sizes - n + 1, 1)
        places, ends = stsframe.ranges(packed.starts, counts), packed.ends.repeat(counts)
        hashes = np.zeros(len(places), np.uint64)
        for k in range(n):
            chars = (packed.chars.take(places + k, mode="clip") + 1) * (places + k < ends)
            hashes = (hashes ^ hashes >> np.uint64(32) ^ chars.astype(np.uint64)) * _MIXER
        owners = np.arange(len(packed))
        short = (hashes >> np.uint64(64 - _BITS)).astype(np.int64)
        keys = np.sort(owners.repeat(counts) << _BITS | short)
        keys = keys if bag else keys[np.diff(keys, prepend=-1) > 0]
        self._bounds = np.append(keys.searchsorted(owners << _BITS), len(keys))
        self._grams, self.sizes = keys & (1 << _BITS) - 1, np.diff(self._bounds)
        # A bit for each n-gram. Two strings whose masks share no bit share no n-gram.
        self._masks = np.bitwise_or.reduceat(1 << self._grams % 63, self._bounds[:-1])

    def shared(self, left: Array, right: Array) -> tuple[Array, Array]:
        """Which of the pairs `left[k]` and `right[k]` share any n-grams, and how many."""
        found, counts = np.empty(len(left), np.int64), np.empty(len(left))
        sides = np.asarray(left, np.int32), np.asarray(right, np.int32)
        size = _intersect(*sides, self._bounds, self._grams, self._masks, found, counts)
        return found[:size], counts[:size]


@stsframe.kernel(interpret="elements")
def _intersect(
    left: Array, right: Array, bounds: Array, grams: Array, masks: Array, found: Array,
    counts: Array,
) -> int:  # fmt: skip
    """OUT  found, counts  as `Ngrams.shared` gives them; returns their length"""
    candidates = size = 0
    for k in range(len(left)):  # the masks rule out most pairs, with no branch to mispredict
        found[candidates] = k
        candidates += masks[left[k]] & masks[right[k]] != 0
    for at in range(candidates):
        k, count = found[at], 0
        i, i_end = bounds[left[k]], bounds[left[k] + 1]
        j, j_end = bounds[right[k]], bounds[right[k] + 1]
        while i < i_end and j < j_end:
            x, y = grams[i], grams[j]
            count, i, j = count + (x == y), i + (x <= y), j + (y <= x)
        found[size], counts[size] = k, count
        size += count > 0
    return size
