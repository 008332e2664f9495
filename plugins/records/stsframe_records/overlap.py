"""How much of two records' words match, softly: a typo or an abbreviation counts for most."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]

MOST_WORDS = 300
"""Of a record, in the order of its fields. The time of a pair grows as the square of this."""

_LONGEST_WORD = 40
_ELSEWHERE = 0.9  # what a word counts for if its partner is in another field
_PAIRS_OF_WORDS = 1_000_000  # at once

# What `Overlaps` adds up for each side and field
SIZE, SHARED, RAREST_LEFT, NUMBERS, NUMBERS_LEFT, LEFT, NUMBER_SHARED = range(7)


class Words:
    """`word_counts[f]` has a row for each record, and a column for each of the sorted `words`."""

    def __init__(self, columns: Sequence[stsframe.Strings]) -> None:
        from scipy.sparse import csr_matrix

        split = [[value.split() for value in column.values] for column in columns]
        self.words = sorted({word for column in split for value in column for word in value})
        number = {word: place for place, word in enumerate(self.words)}
        self.word_counts: list[Any] = []
        for (ids, _), column in zip(columns, split, strict=True):
            bounds = np.cumsum([0, *map(len, column)])
            found = np.array([number[word] for value in column for word in value], np.int32)
            ones, shape = np.ones(len(found), np.float32), (len(column), len(self.words))
            counts = csr_matrix((ones, found, bounds), shape)
            counts.sum_duplicates()
            self.word_counts.append(counts[ids])


def _spread(starts: Array, sizes: Array) -> tuple[Array, Array]:
    """For ranges, each element's range and its place."""
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (starts - sizes.cumsum() + sizes)[owner]


class Overlaps:
    """Gives each word of the first `fields` its best partner in any field of the other record."""

    def __init__(self, records: Words, weights: Array, fields: int | None = None) -> None:
        from scipy.sparse import hstack

        entries = hstack(records.word_counts, "csr")
        entries.sort_indices()
        self._sizes = np.minimum(np.diff(entries.indptr), MOST_WORDS).astype(np.int64)
        self._starts, self._weights = self._sizes.cumsum() - self._sizes, weights
        record, kept = _spread(entries.indptr[:-1], self._sizes)
        self._field, self._word = np.divmod(
            entries.indices[kept].astype(np.int64), len(records.words) or 1
        )
        self._count = fields or len(records.word_counts)
        self._own = np.bincount(record[self._field < self._count], minlength=len(self._sizes))
        self._words = np.array(records.words, object)
        self._lengths = np.fromiter(map(len, records.words), np.int64)
        letters = np.frombuffer("".join(records.words).encode(), np.uint8).astype(np.int64)
        firsts = self._lengths.cumsum() - self._lengths
        bits = 1 << np.where(letters < 97, letters % 16 + 26, letters - 97)
        self._letters = np.bitwise_or.reduceat(bits, firsts) if len(bits) else bits
        self._first = letters[firsts]

    def __call__(self, a: Array, b: Array) -> NDArray[np.float64]:
        """By pair, side, field and what is added up."""
        sums = np.zeros((len(a), 2, self._count, 7))
        for side, (one, other) in enumerate([(a, b), (b, a)]):
            for rows in self._batches(one, other):
                pair, entry, alike = self.partners(one[rows], other[rows])
                word, cell = self._word[entry], pair * self._count + self._field[entry]
                weight, number = self._weights[word], self._first[word] < 97
                own = np.zeros((len(one[rows]) * self._count, 7))
                rarest = {RAREST_LEFT: 1 - alike, NUMBER_SHARED: number & (alike > 0.8)}
                for what, share in rarest.items():
                    np.maximum.at(own[:, what], cell, weight * share)
                added = {
                    SIZE: weight,
                    LEFT: alike == 0,
                    SHARED: weight * alike,
                    NUMBERS: number,
                    NUMBERS_LEFT: number & (alike == 0),
                }
                for what, values in added.items():
                    own[:, what] = np.bincount(cell, values, len(own))
                sums[rows, side] = own.reshape(-1, self._count, 7)
        return sums

    def _batches(self, one: Array, other: Array) -> Iterator[slice]:
        work = (self._own[one] * self._sizes[other]).cumsum() // _PAIRS_OF_WORDS
        cuts = [0, *np.flatnonzero(np.diff(work)) + 1, len(one)]
        return map(slice, cuts[:-1], cuts[1:])

    def partners(self, one: Array, other: Array) -> tuple[Array, Array, Array]:
        """For each word of the records `one`: its pair, its entry, and its partner's likeness."""
        pair, entry = _spread(self._starts[one], self._own[one])
        their_pair, theirs = _spread(self._starts[other], self._sizes[other])
        keys, their_keys = (
            (p << 8 | self._field[e]) << 32 | self._word[e]
            for p, e in [(pair, entry), (their_pair, theirs)]
        )
        best = (np.append(their_keys, -1)[their_keys.searchsorted(keys)] == keys) * 1.0
        left = np.flatnonzero(best == 0)
        mine, theirs = _spread(self._starts[other[pair[left]]], self._sizes[other[pair[left]]])
        u, v = self._word[entry[left]][mine], self._word[theirs]
        # One of two words that are alike has all but one or two of the other's letters.
        x, y = self._letters[u], self._letters[v]
        near = np.flatnonzero((_few(x & ~y, 2) | _few(y & ~x, 2)) & (x & y != 0))
        mine, u, v = left[mine[near]], u[near], v[near]
        beside = self._field[entry[mine]] == self._field[theirs[near]]
        np.maximum.at(best, mine, self._likeness(u, v, beside) * np.where(beside, 1, _ELSEWHERE))
        return pair, entry, best

    def _likeness(self, u: Array, v: Array, beside: Array) -> Array:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA, LCSseq

        u, v = np.where(self._lengths[u] <= self._lengths[v], [u, v], [v, u])
        m, n, same_start = self._lengths[u], self._lengths[v], self._first[u] == self._first[v]
        number = (self._first[u] < 97) | (self._first[v] < 97)
        lacking = self._letters[u] & ~self._letters[v]
        hope = (
            np.where(n > 7, _few(lacking, 2), _few(lacking, 1))
            & (beside | (m > 3))
            & (n <= _LONGEST_WORD)
        )
        hope &= np.where(number, (m > 4) & (n - m < 2), same_start | (m > 2) & (n - m < 3)) & (
            u != v
        )
        found, rows = (u == v) * 1.0, np.flatnonzero(hope)
        if len(rows):
            sides, m, n = (self._words[u[rows]], self._words[v[rows]]), m[rows], n[rows]
            edits = process.cpdist(*sides, scorer=OSA.distance)
            short = same_start[rows] & (process.cpdist(*sides, scorer=LCSseq.similarity) == m)
            found[rows] = np.select(
                [number[rows], (m > 2) & (n - m < 3) & (edits * 4 <= n), short],
                # A short number with a typo is another number.
                [0.6 * (edits == 1), 1 - edits / n, np.where(m == 1, 0.5, 0.7)],
            )
        return found


def _few(bits: Array, most: int) -> Array:
    for _ in range(most):
        bits = bits & (bits - 1)
    return np.asarray(bits == 0)
