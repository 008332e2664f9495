"""Llama's byte-pair encoding, compiled, so that no word need be remembered between calls.

SentencePiece numbers pieces in the order that it learnt them, so each step joins the two
neighbours that make the lowest-numbered piece. Pieces are found by a polynomial hash, since the
hash of two joined follows from theirs.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]

_BASE = np.uint64(0x9E3779B97F4A7C15)
_NONE = 1 << 30
_WORD_START = 0x2581
_LONGEST = 48  # of a word's characters that are read; joining is quadratic in them
_PAST_LATIN = 0x250
_TYPICAL = 0.7  # size of one number in a content word's vector


@stsframe.kernel
def _slot(keys: Array, key: np.uint64) -> np.int64:
    slot = np.int64((key * _BASE) >> np.uint64(40)) & (len(keys) - 1)
    while keys[slot] != key and keys[slot] != 0:
        slot = (slot + 1) & (len(keys) - 1)
    return slot


@stsframe.kernel
def _hash(chars: Array, start: int, end: int) -> np.uint64:
    key = np.uint64(0)
    for at in range(start, end):
        key = key * _BASE + np.uint64(chars[at] + 1)
    return key


@stsframe.kernel
def hashes(chars: Array, bounds: Array) -> Array:
    keys = np.empty(len(bounds) - 1, np.uint64)
    for k in range(len(keys)):
        keys[k] = _hash(chars, bounds[k], bounds[k + 1])
    return keys


def index(keys: Array, values: Array) -> tuple[Array, Array]:
    """A hash table that is at most half full: its keys, and its values."""
    size = 2 << len(keys).bit_length()
    table = np.zeros(size, np.uint64), np.full(size, _NONE, np.int32)
    _insert(keys, values.astype(np.int32), *table)
    return table


@stsframe.kernel
def _insert(keys: Array, values: Array, table_keys: Array, table_values: Array) -> None:
    for k in range(len(keys)):
        slot = _slot(table_keys, keys[k])
        table_keys[slot], table_values[slot] = keys[k], values[k]


@stsframe.kernel
def encode(word: Array, n: int, keys: Array, ids: Array, work: Array, found: Array) -> int:
    """Put the pieces of `word[:n]` in `found`, and return how many. `work` is 3 rows of scratch."""
    found[0] = ids[_slot(keys, _hash(word, 0, n))]
    if found[0] != _NONE:
        return 1
    key, power, joined = 0, 1, 2
    for k in range(n):
        work[key, k], work[power, k] = word[k] + 1, _BASE
    for k in range(n - 1):
        work[joined, k] = ids[_slot(keys, work[key, k] * _BASE + work[key, k + 1])]
    while n > 1:
        best = 0
        for k in range(1, n - 1):
            if work[joined, k] < work[joined, best]:
                best = k
        if work[joined, best] == _NONE:
            break
        work[key, best] = work[key, best] * work[power, best + 1] + work[key, best + 1]
        work[power, best] *= work[power, best + 1]
        n -= 1
        for k in range(best + 1, n):
            for row in range(3):
                work[row, k] = work[row, k + 1]
        for k in range(max(best - 1, 0), min(best + 1, n - 1)):
            work[joined, k] = ids[_slot(keys, work[key, k] * work[power, k + 1] + work[key, k + 1])]
    for k in range(n):
        found[k] = ids[_slot(keys, work[key, k])]
    return n


@stsframe.kernel(fastmath=True)
def add_vectors(
    chars: Array, bounds: Array, keys: Array, ids: Array, table: Array, sums: Array
) -> None:
    """Add to `sums[w]` the vectors of the pieces of word `w`, which is in lower case."""
    word, work = np.empty(_LONGEST + 1, np.int64), np.empty((3, _LONGEST + 1), np.uint64)
    plain, capital = np.empty(_LONGEST + 1, np.int32), np.empty(_LONGEST + 1, np.int32)
    word[0] = _WORD_START
    blank = ids[_slot(keys, np.uint64(_WORD_START + 1))]
    for w in range(len(bounds) - 1):
        length = min(bounds[w + 1] - bounds[w], _LONGEST)
        if length == 0:
            continue
        for k in range(length):
            word[k + 1] = chars[bounds[w] + k]
        found, count = plain, encode(word, length + 1, keys, ids, work, plain)
        if count > 1 and ord("a") <= word[1] <= ord("z"):
            # Names are whole pieces only when capitalised, and a whole piece means far more.
            word[1] -= ord("a") - ord("A")
            fewer = encode(word, length + 1, keys, ids, work, capital)
            if fewer < count:
                found, count = capital, fewer
        row, known = sums[w], 0
        for k in range(count):
            if found[k] != _NONE and found[k] != blank:
                piece, known = table[found[k]], known + 1
                for d in range(len(row)):
                    row[d] += piece[d]
        # Llama spells numbers and most scripts letter by letter, so that `15` would equal `51`
        # and all Arabic words would look alike.
        if known == 0 or (known > 1 and known > 0.6 * length and word[1] >= _PAST_LATIN):
            _scramble(word, length, 0.0, row)
        elif known > 1 and ord("0") <= word[length] <= ord("9"):
            _scramble(word, length, 0.7, row)


@stsframe.kernel
def _scramble(word: Array, length: int, kept: float, row: Array) -> None:
    """Give a word a random direction of its own, added to the share `kept` of its vector."""
    state = _hash(word, 0, length + 1)
    for d in range(len(row)):
        state = (state ^ (state >> np.uint64(31))) * _BASE + np.uint64(1)
        row[d] = kept * row[d] + (_TYPICAL if state >> np.uint64(63) else -_TYPICAL)


@stsframe.kernel(fastmath=True)
def add_definitions(
    chars: Array, bounds: Array, keys: Array, rows: Array, codes: Array, steps: Array, sums: Array
) -> None:
    """Turn each listed word's vector toward its definition's, and keep its length.

    Byte `d` of a row of `codes` holds two bits for number `d` of each quarter of the vector.
    """
    quarter = codes.shape[1]
    for w in range(len(bounds) - 1):
        key = np.uint64(_WORD_START + 1)
        for at in range(bounds[w], bounds[w + 1]):
            key = key * _BASE + np.uint64(chars[at] + 1)
        row = rows[_slot(keys, key)]
        if row == _NONE:
            continue
        vector, code = sums[w], codes[row]
        length = _length(vector)
        step = np.float32(2) * steps[row] * length  # against the word's own, which counts half
        for part in range(4):
            numbers = vector[part * quarter :]
            for d in range(quarter):
                numbers[d] += (np.float32((code[d] >> 2 * part) & 3) - np.float32(1.5)) * step
        scale = length / _length(vector)
        for d in range(len(vector)):
            vector[d] *= scale


@stsframe.kernel(fastmath=True)
def _length(vector: Array) -> np.float32:
    total = np.float32(0)
    for d in range(len(vector)):
        total += vector[d] * vector[d]
    return np.sqrt(total)
