"""The compiled count of shared character n-grams."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]

_BASE = np.uint64(0x9E3779B97F4A7C15)


@stsframe.kernel
def joined(
    chars: Array, spans: Array, forms: Array, kept: Array, token_bounds: Array
) -> tuple[Array, Array]:
    """Each text's kept tokens with a space on both sides of each, and where the texts start."""
    total = len(token_bounds)
    for form in forms:
        total += spans[form + 1] - spans[form] + 1
    texts, bounds, at = np.empty(total, np.uint32), np.zeros(len(token_bounds), np.int64), 0
    for text in range(len(bounds) - 1):
        texts[at] = ord(" ")
        at += 1
        for token in range(token_bounds[text], token_bounds[text + 1]):
            if kept[token]:
                for k in range(spans[forms[token]], spans[forms[token] + 1]):
                    texts[at] = chars[k]
                    at += 1
                texts[at] = ord(" ")
                at += 1
        bounds[text + 1] = at
    return texts, bounds


@stsframe.kernel
def shares(chars: Array, bounds: Array, a: Array, b: Array, n: int) -> Array:
    """For each pair, the shared n-grams as a share of the larger set, and of the smaller."""
    found, longest = np.zeros((len(a), 2)), 0
    for text in range(len(bounds) - 1):
        longest = max(longest, bounds[text + 1] - bounds[text])
    bits = 11
    while 1 << bits < 4 * longest:
        bits += 1
    # A slot's stamp is the last text that held its n-gram, so the table is never cleared.
    keys, stamps = np.empty(1 << bits, np.uint64), np.full(1 << bits, -1, np.int32)
    leaving = np.uint64(1)
    for _ in range(n):
        leaving *= _BASE
    for k in range(len(a)):
        size_a = size_b = both = 0
        for stamp, text in ((2 * k, a[k]), (2 * k + 1, b[k])):
            key, size = np.uint64(0), 0
            for at in range(bounds[text], bounds[text + 1]):
                key = (key + np.uint64(chars[at])) * _BASE
                if at - bounds[text] < n - 1:
                    continue
                slot = np.int64(key >> np.uint64(64 - bits))
                while (stamps[slot] >= 2 * k) & (keys[slot] != key):
                    slot = (slot + 1) & (len(keys) - 1)
                size += stamps[slot] != stamp
                both += (stamps[slot] == 2 * k) & (stamp != 2 * k)
                keys[slot], stamps[slot] = key, stamp
                key -= np.uint64(chars[at - n + 1]) * leaving
            size_a, size_b = size_b, size
        if both:
            found[k, 0], found[k, 1] = both / max(size_a, size_b), both / min(size_a, size_b)
    return found
