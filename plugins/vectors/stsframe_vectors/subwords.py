"""Word vectors as sums of subword vectors, by Llama's byte-pair encoding.

SentencePiece numbers subwords in the order that it learnt them, so each step of the encoding joins
the two neighbours that make the lowest-numbered subword. It is compiled here, and not left to the
`tokenizers` library, which takes nearly twice as long and gives Python lists that would then need
packing. benchmarks/subwords.py measures that.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_vectors.sums import add_row
from stsframe_words import StringTable, code_points, find_row, find_rows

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
        return self.sums(*code_points(words, lower=True)), 0

    def sums(self, chars: Array, bounds: Array) -> NDArray[np.float32]:
        # NumPy asks the system for large pages, which numba does not.
        sums = np.zeros((len(bounds) - 1, self.table.shape[1]), np.float32)
        rows, ends = _split(chars, bounds, self.vocabulary)
        _add_subwords(chars, bounds, rows, ends, self.table, sums)
        return sums


@stsframe.kernel(interpret=True)
def encode(word: Array, size: int, vocabulary: StringTable, work: Array) -> int:
    """Split a word into subwords.

    IN   word  uint32, of which `size` characters count
    OUT  work  int64 (3, size + 1). Its first row gets each subword's row in the vocabulary, or -1
               for an unknown character; returns how many
    """
    chars, bounds, slots, mask = vocabulary
    own, start, joined = 0, 1, 2  # each part's subword, its start, and its subword with the next
    for k in range(size + 1):
        work[own, k], work[start, k] = -1, k
    count, first, last = size, 0, size - 1
    while True:
        for k in range(first, last):
            begin, end = work[start, k], work[start, k + 2]
            work[joined, k] = find_row(word, begin, end, chars, bounds, slots, mask)
        best, least = -1, len(bounds)
        for k in range(count - 1):
            if 0 <= work[joined, k] < least:
                best, least = k, work[joined, k]
        if best < 0:
            break
        work[own, best] = least
        for k in range(best + 1, count):
            for row in range(3):
                work[row, k] = work[row, k + 1]
        count -= 1
        first, last = max(best - 1, 0), min(best + 1, count - 1)
    for k in range(count):
        if work[own, k] < 0:
            at = work[start, k]
            work[own, k] = find_row(word, at, at + 1, chars, bounds, slots, mask)
    return count


@stsframe.kernel(interpret=True)
def _split(chars: Array, bounds: Array, vocabulary: StringTable) -> tuple[Array, Array]:
    """Split each word into subwords, in lower case or with a capital, whichever needs fewer.

    Names are whole subwords only when capitalised, and a whole one means far more than its parts.

    IN   chars, bounds  words in lower case
    OUT  the known subwords' rows; and where each word's start and end
    """
    count = len(bounds) - 1
    spelt, limits = (
        np.empty(2 * (len(chars) + count) + 1, np.uint32),
        np.zeros(2 * count + 2, np.int64),
    )
    for v in range(2 * count):  # each word in both ways, and last the bare start of a word
        first, at = bounds[v // 2], limits[v]
        length = min(bounds[v // 2 + 1] - first, _LONGEST)
        spelt[at], limits[v + 1] = _START, at + length + 1
        for k in range(length):
            spelt[at + k + 1] = chars[first + k]
        if v % 2 and length and ord("a") <= chars[first] <= ord("z"):
            spelt[at + 1] -= ord("a") - ord("A")
    spelt[limits[-2]], limits[-1] = _START, limits[-2] + 1
    whole = find_rows(spelt, limits, vocabulary, -1)
    rows, ends = np.empty(len(chars) + count, np.int32), np.zeros(count + 1, np.int64)
    work = np.zeros((3, _LONGEST + 2), np.int64)
    for w in range(count):
        first, size, fewest = ends[w], limits[2 * w + 1] - limits[2 * w], _LONGEST + 2
        cased = size > 1 and spelt[limits[2 * w] + 1] != spelt[limits[2 * w + 1] + 1]
        for capital in range(2 if cased else 1):
            v = 2 * w + capital
            if whole[v] >= 0:
                parts, work[0, 0] = 1, whole[v]
            elif fewest <= 2 or whole[2 * w + 1] >= 0:
                continue
            else:
                parts = encode(spelt[limits[v] :], size, vocabulary, work)
            if parts < fewest:
                fewest, ends[w + 1] = parts, first
                for k in range(parts):
                    if work[0, k] >= 0 and work[0, k] != whole[-1]:
                        rows[ends[w + 1]] = work[0, k]
                        ends[w + 1] += 1
    return rows, ends


@stsframe.kernel(interpret=True)
def _add_subwords(
    chars: Array, bounds: Array, rows: Array, ends: Array, table: Array, sums: Array
) -> None:
    """Give each word the sum of its subwords' vectors.

    IN   chars, bounds  words in lower case; rows, ends: from `_split`
    OUT  sums           float32 (words, dimensions), which comes holding zeros
    """
    for w in range(len(sums)):
        for k in range(ends[w], ends[w + 1]):
            add_row(sums, w, table, rows[k])
        first, known = bounds[w], ends[w + 1] - ends[w]
        length = min(bounds[w + 1] - first, _LONGEST)
        if length == 0 or known == 1:
            continue
        # Llama spells numbers and most scripts letter by letter, so that `15` would equal `51`
        # and all Arabic words would look alike.
        if known == 0 or (known > _SPELT_OUT * length and chars[first] >= _PAST_LATIN):
            _scramble(chars[first : first + length], 0.0, sums[w])
        elif ord("0") <= chars[first + length - 1] <= ord("9"):
            _scramble(chars[first : first + length], _NUMBER_KEEPS, sums[w])


@stsframe.kernel(interpret=True)
def _scramble(word: Array, kept: float, row: Array) -> None:
    """Give a word a random direction of its own, added to the share `kept` of its vector."""
    state = np.uint64(_START + 1)
    for k in range(len(word)):
        capital = ord("a") - ord("A") if k == 0 and ord("a") <= word[k] <= ord("z") else 0
        state = state * _BASE + np.uint64(np.int64(word[k]) - capital + 1)
    for d in range(len(row)):
        state = (state ^ (state >> np.uint64(31))) * _BASE + np.uint64(1)
        row[d] = kept * np.float64(row[d]) + (_TYPICAL if state >> np.uint64(63) else -_TYPICAL)
