"""Compiled character n-grams. An n-gram is a 64-bit hash of its characters."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]


@stsframe.kernel
def _hash(codes: Array, start: int, stop: int) -> np.uint64:
    value = np.uint64(stop - start)
    for place in range(start, stop):
        value = (value ^ np.uint64(codes[place])) * np.uint64(0x9E3779B97F4A7C15)
        value ^= value >> np.uint64(32)
    return value


@stsframe.kernel
def split(codes: Array, ends: Array, n: int, bag: bool) -> tuple[Array, Array, Array, Array]:
    """Each word's bounds in the sorted n-grams, those n-grams, a bit mask of them, and its hash.

    Word `w` is `codes[ends[w] : ends[w + 1]]`. A word shorter than `n` is one n-gram.
    """
    bounds = np.zeros(len(ends), np.int64)
    grams = np.empty(len(codes) + len(ends), np.uint64)
    masks = np.zeros(len(ends), np.uint64)
    identity = np.empty(len(ends), np.uint64)
    for word in range(len(ends) - 1):
        start, length = ends[word], ends[word + 1] - ends[word]
        first = last = bounds[word]
        count = max(length - n + 1, 1)
        for k in range(count):
            grams[first + k] = _hash(codes, start + k, start + min(k + n, length))
        grams[first : first + count].sort()
        for k in range(first, first + count):
            if bag or last == first or grams[k] != grams[last - 1]:
                grams[last] = grams[k]
                masks[word] |= np.uint64(1) << (grams[k] >> np.uint64(58))
                last += 1
        bounds[word + 1] = last
        identity[word] = _hash(codes, start, start + length)
    return bounds, grams, masks, identity


@stsframe.kernel
def intersect(
    bounds: Array, grams: Array, masks: Array, left: Array, right: Array
) -> tuple[Array, Array]:
    """Which of the word pairs share n-grams, and how many."""
    found = np.empty(len(left), np.int64)
    candidates = 0
    for k in range(len(left)):  # the masks rule out most pairs, with no branch to mispredict
        found[candidates] = k
        candidates += (masks[left[k]] & masks[right[k]]) != 0
    shared = np.empty(candidates, np.float64)
    size = 0
    for k in found[:candidates]:
        i, i_end = bounds[left[k]], bounds[left[k] + 1]
        j, j_end = bounds[right[k]], bounds[right[k] + 1]
        count = 0
        while i < i_end and j < j_end:
            x, y = grams[i], grams[j]
            count += x == y
            i += x <= y
            j += y <= x
        found[size], shared[size] = k, count
        size += count > 0
    return found[:size], shared[:size]
