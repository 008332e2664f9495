"""Compiled character n-grams. An n-gram is a 64-bit hash of its characters."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]

_MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio: odd, with bits well spread
_TOP_SIX_BITS = np.uint64(58)  # they pick one of a mask's 64 bits


@stsframe.kernel
def _hash(codes: Array, start: int, stop: int) -> np.uint64:
    """The hash of `codes[start:stop]`."""
    value = np.uint64(stop - start)
    for place in range(start, stop):
        value = (value ^ np.uint64(codes[place])) * _MIXER
        value ^= value >> np.uint64(32)  # a product mixes only upwards
    return value


@stsframe.kernel
def split(codes: Array, ends: Array, n: int, bag: bool) -> tuple[Array, Array]:
    """Each word's n-grams, with repeats only if `bag`. A word shorter than `n` is one n-gram.

    IN   codes, ends    word w's characters are codes[ends[w] : ends[w + 1]]
    OUT  bounds, grams  its n-grams, ascending, are grams[bounds[w] : bounds[w + 1]]; returned
    """
    bounds = np.zeros(len(ends), np.int64)
    grams = np.empty(len(codes) + len(ends), np.uint64)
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
                last += 1
        bounds[word + 1] = last
    return bounds, grams[: bounds[-1]]


def masks(bounds: Array, grams: Array) -> Array:
    """A bit for each of a word's n-grams. Two words whose masks share no bit share no n-gram."""
    return np.bitwise_or.reduceat(np.uint64(1) << (grams >> _TOP_SIX_BITS), bounds[:-1])


@stsframe.kernel
def intersect(
    bounds: Array, grams: Array, masks: Array, left: Array, right: Array
) -> tuple[Array, Array]:
    """Which of the word pairs share n-grams, and how many.

    IN   bounds, grams, masks  from `split` and `masks`
    IN   left, right           (pairs,) words
    OUT  found, shared         the pairs that share any, and their counts; returned
    """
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
