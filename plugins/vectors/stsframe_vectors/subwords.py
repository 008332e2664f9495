"""Word vectors as sums of subword vectors, by Llama's byte-pair encoding.

SentencePiece numbers subwords in the order that it learnt them, so each step of the encoding joins
the two neighbours that make the lowest-numbered subword. It is done here, and not left to the
`tokenizers` library, which takes longer and gives Python lists that would then need packing.
benchmarks/subwords.py measures that.
"""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_vectors.sums import sum_rows
from stsframe_words import Packed, StringTable

Array = NDArray[Any]

WORD_START = "▁"
_LONGEST = 48  # of a word's characters that are read; joining is quadratic in them
_PAST_LATIN = 0x250  # the first code point after the Latin letters
_SPELT_OUT = 0.6  # subwords a character, above which a word is spelt nearly letter by letter
_TYPICAL = 0.7  # size of one number in a content word's vector
_NUMBER_KEEPS = 0.7  # of its digits' vectors, which say that it is a number
_NONE = 0xFFFF  # above every subword
_SLOTS, _SPREAD = (1 << 17) - 1, 1640531527  # of the table of merges, and its hash
_BASE = 0x9E3779B97F4A7C15  # of the random numbers


class Subwords:
    """`ids` gives each subword's row in `table`, and `digest` is the pin of them both.

    Each of `merges` is two subwords, with a space between, that make a third.
    """

    def __init__(
        self, ids: Mapping[str, int], merges: Sequence[str], table: Array, digest: str
    ) -> None:
        self.table, self.digest = np.asarray(table, np.float32), digest
        self.vocabulary = StringTable(sorted(ids, key=ids.__getitem__))
        self._start, self._merges = ids[WORD_START], _table_of(merges, ids)
        letters = {ord(word): row for word, row in ids.items() if len(word) == 1}
        self._letters = np.full(max(letters) + 2, -1, np.int32)
        self._letters[list(letters)] = list(letters.values())

    def vectors(self, words: Sequence[str]) -> tuple[NDArray[np.float32], int]:
        """A row for each word, whatever its case, and how many words have none."""
        return self.sums(Packed.of(words).lower), 0

    def sums(self, words: Packed) -> NDArray[np.float32]:
        """The vectors of some words in lower case."""
        words = Packed(words.chars, words.starts, np.minimum(words.ends, words.starts + _LONGEST))
        rows, owners = self._split(words)
        sums = sum_rows(self.table, rows, owners, len(words))
        # Llama spells numbers and most scripts letter by letter, so that `15` would equal `51`
        # and all Arabic words would look alike.
        known, last = np.bincount(owners, minlength=len(words)), words.letter(-1)
        foreign = (known > _SPELT_OUT * words.sizes) & (words.letter(0) >= _PAST_LATIN)
        spelt, number = foreign | (known == 0), (last >= ord("0")) & (last <= ord("9"))
        own = np.flatnonzero((spelt | number) & (known != 1) & (words.sizes > 0))
        if len(own):
            kept = np.where(spelt[own], 0, _NUMBER_KEEPS)[:, None]
            sums[own] = kept * sums[own] + _directions(words.take(own), sums.shape[1])
        return sums

    def _split(self, words: Packed) -> tuple[Array, Array]:
        """The known subwords' rows and words, in lower case or with a capital, whichever has fewer.

        Names are whole subwords only when capitalised, and a whole one means far more than parts.
        """
        small = Packed(words.chars, words.starts - 1, words.ends).take(np.arange(len(words)))
        small.chars[small.starts] = ord(WORD_START)
        whole = self.vocabulary.rows(small)
        rest = np.flatnonzero(whole < 0)
        capital = small.take(rest)
        first = capital.letter(1)
        capital.chars[capital.starts + 1] -= 32 * ((first >= ord("a")) & (first <= ord("z")))
        whole[rest] = found = self.vocabulary.rows(capital)
        rows, owners = whole, np.arange(len(words))
        if len(parted := np.flatnonzero(found < 0)):
            both = small.take(rest[parted].repeat(2))
            both.chars[both.starts[1::2] + 1] = capital.letter(1)[parted]
            parts, counts = self._letters.take(both.chars, mode="clip"), both.sizes.copy()
            _join(both.starts, self._merges, np.empty(_LONGEST + 1, np.int64), parts, counts)
            best = np.arange(0, len(counts), 2) + (counts[1::2] < counts[::2])
            rows = np.append(rows, parts[stsframe.ranges(both.starts[best], counts[best])])
            owners = np.append(owners, rest[parted].repeat(counts[best]))
        kept = (rows >= 0) & (rows != self._start)
        return rows[kept], owners[kept]


def _table_of(merges: Sequence[str], ids: Mapping[str, int]) -> Array:
    """A hash table, in which each merge takes its home slot or the next one free."""
    lines = "\0".join(merges)
    two = np.fromiter(map(ids.__getitem__, lines.replace(" ", "\0").split("\0")), np.int64)
    made = np.fromiter(map(ids.__getitem__, lines.replace(" ", "").split("\0")), np.int64)
    keys, ranks = two[::2] << 16 | two[1::2], np.arange(len(merges))
    order = np.argsort(homes := keys * _SPREAD >> 16 & _SLOTS)
    slots = np.zeros(_SLOTS + len(merges), np.int64)
    slots[np.maximum.accumulate(homes[order] - ranks) + ranks] = keys[order] << 16 | made[order]
    return slots


@stsframe.kernel(interpret="elements")
def _join(starts: Array, merges: Array, joined: Array, parts: Array, counts: Array) -> None:
    """Join each word's subwords while any two neighbours make another.

    IN      starts         of each word's parts
    IN      merges         a slot holds two subwords and the one that they make, in 16 bits each
    OUT     joined         room for what each part of one word makes with the next
    IN OUT  parts, counts  each word's subwords, or -1 for unknown letters; and how many
    """
    for w in range(len(counts)):
        at, count = starts[w], counts[w]
        first, last = 0, count - 1
        while True:
            for k in range(first, last):
                key = (parts[at + k] & _NONE) << 16 | parts[at + k + 1] & _NONE
                slot = key * _SPREAD >> 16 & _SLOTS
                while merges[slot] and merges[slot] >> 16 != key:
                    slot += 1
                joined[k] = merges[slot] & _NONE if merges[slot] else _NONE
            best, least = -1, _NONE
            for k in range(count - 1):
                if joined[k] < least:
                    best, least = k, joined[k]
            if best < 0:
                break
            parts[at + best], count = least, count - 1
            for k in range(best + 1, count):
                parts[at + k], joined[k] = parts[at + k + 1], joined[k + 1]
            first, last = best - (best > 0), best + (best + 1 < count)
        counts[w] = count


def _directions(words: Packed, size: int) -> Array:
    """A random vector of its own for each word."""
    seeds = []
    for word in words:
        seed = ord(WORD_START) + 1
        for char in word[0].upper() + word[1:] if "a" <= word < "{" else word:
            seed = (seed * _BASE + ord(char) + 1) % 2**64
        seeds.append(seed)
    states = np.empty((size + 1, len(seeds)), np.uint64)
    states[0], shift, base, one = seeds, *np.array([[31], [_BASE], [1]], np.uint64)
    for state, following in itertools.pairwise(states):
        np.add((state ^ state >> shift) * base, one, out=following)
    return np.where(states[1:].T >> np.uint64(63), _TYPICAL, -_TYPICAL)
