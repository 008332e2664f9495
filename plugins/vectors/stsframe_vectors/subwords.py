"""Word vectors as sums of subword vectors, by Llama's byte-pair encoding.

SentencePiece numbers subwords in the order that it learnt them, so each step of the encoding joins
the two neighbours that make the lowest-numbered subword. It is compiled here, and not left to the
`tokenizers` library, because that takes many times as long: see benchmarks/subwords.py.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_vectors.sums import add_row
from stsframe_words import StringTable, find_row

Array = NDArray[Any]

WORD_START = "▁"
_START = ord(WORD_START)
_LONGEST = 48  # of a word's characters that are read; joining is quadratic in them
_PAST_LATIN = 0x250  # the first code point after the Latin letters
_SPELT_OUT = 0.6  # subwords a character, above which a word is spelt nearly letter by letter
_TYPICAL = 0.7  # size of one number in a content word's vector
_NUMBER_KEEPS = 0.7  # of its digits' vectors, which say that it is a number
_BASE = np.uint64(0x9E3779B97F4A7C15)  # of the random numbers


class Subwords:
    """`ids` gives each subword's row in `table`, and `digest` is the pin of them both."""

    def __init__(self, ids: Mapping[str, int], table: Array, digest: str) -> None:
        self.vocabulary = StringTable.of(sorted(ids, key=ids.__getitem__))
        self.table, self.digest = np.asarray(table, np.float32), digest

    def vectors(self, words: Sequence[str]) -> tuple[NDArray[np.float32], int]:
        """A row for each word, whatever its case, and how many words have none."""
        return self.sums(*stsframe.code_points(words, lower=True)), 0

    def sums(self, chars: Array, bounds: Array) -> NDArray[np.float32]:
        sums: NDArray[np.float32] = _sum_subwords(chars, bounds, self.vocabulary, self.table)
        return sums


@stsframe.kernel(interpret=True)
def encode(word: Array, size: int, vocabulary: StringTable, work: Array, found: Array) -> int:
    """Split a word into subwords.

    IN   word   uint32, of which `size` characters count
    -    work   int64 (2, size + 1), scratch
    OUT  found  each subword's row, or -1 for an unknown character; returns how many
    """
    found[0] = find_row(word, 0, size, vocabulary)
    if found[0] >= 0:
        return 1
    start, joined = 0, 1  # where each part starts, and the subword that it makes with the next
    for k in range(size + 1):
        work[start, k] = k
    for k in range(size - 1):
        work[joined, k] = find_row(word, k, k + 2, vocabulary)
    count = size
    while True:
        best = -1
        for k in range(count - 1):
            if work[joined, k] >= 0 and (best < 0 or work[joined, k] < work[joined, best]):
                best = k
        if best < 0:
            break
        for k in range(best + 1, count):
            work[start, k], work[joined, k] = work[start, k + 1], work[joined, k + 1]
        count -= 1
        for k in range(max(best - 1, 0), min(best + 1, count - 1)):
            work[joined, k] = find_row(word, work[start, k], work[start, k + 2], vocabulary)
    for k in range(count):
        found[k] = find_row(word, work[start, k], work[start, k + 1], vocabulary)
    return count


@stsframe.kernel(interpret=True)
def _sum_subwords(chars: Array, bounds: Array, vocabulary: StringTable, table: Array) -> Array:
    """Give each word the sum of its subwords' vectors.

    IN   chars, bounds  words in lower case
    IN   table          float32 (subwords, dimensions)
    OUT  float32 (words, dimensions)
    """
    sums = np.zeros((len(bounds) - 1, table.shape[1]), np.float32)
    word, work = np.empty(_LONGEST + 1, np.uint32), np.zeros((2, _LONGEST + 2), np.int64)
    plain, capital = np.empty(_LONGEST + 1, np.int64), np.empty(_LONGEST + 1, np.int64)
    word[0] = _START
    blank = find_row(word, 0, 1, vocabulary)
    for w in range(len(bounds) - 1):
        length = min(bounds[w + 1] - bounds[w], _LONGEST)
        if length == 0:
            continue
        for k in range(length):
            word[k + 1] = chars[bounds[w] + k]
        found, count = plain, encode(word, length + 1, vocabulary, work, plain)
        if count > 1 and ord("a") <= word[1] <= ord("z"):
            # Names are whole subwords only when capitalised, and a whole one means far more.
            word[1] -= ord("a") - ord("A")
            fewer = encode(word, length + 1, vocabulary, work, capital)
            if fewer < count:
                found, count = capital, fewer
        known = 0
        for k in range(count):
            if found[k] >= 0 and found[k] != blank:
                add_row(sums, w, table, found[k])
                known += 1
        # Llama spells numbers and most scripts letter by letter, so that `15` would equal `51`
        # and all Arabic words would look alike.
        if known == 0 or (known > 1 and known > _SPELT_OUT * length and word[1] >= _PAST_LATIN):
            _scramble(word, length + 1, 0.0, sums[w])
        elif known > 1 and ord("0") <= word[length] <= ord("9"):
            _scramble(word, length + 1, _NUMBER_KEEPS, sums[w])
    return sums


@stsframe.kernel(interpret=True)
def _scramble(word: Array, size: int, kept: float, row: Array) -> None:
    """Give a word a random direction of its own, added to the share `kept` of its vector."""
    state = np.uint64(0)
    for k in range(size):
        state = state * _BASE + np.uint64(word[k]) + np.uint64(1)
    for d in range(len(row)):
        state = (state ^ (state >> np.uint64(31))) * _BASE + np.uint64(1)
        row[d] = kept * np.float64(row[d]) + (_TYPICAL if state >> np.uint64(63) else -_TYPICAL)
