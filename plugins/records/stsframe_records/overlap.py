"""How much of two records' words match, softly: a typo or an abbreviation counts for most."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_records.analysis import Records

MOST_WORDS = 300
"""Of a record, in the order of its fields. The time of a pair grows as the square of this."""

_LONGEST_WORD = 40
_ELSEWHERE = 0.9  # what a word counts for if its partner is in another field

# What `_overlaps` adds up for each side and field
SIZE, SHARED, RAREST_LEFT, NUMBERS, NUMBERS_LEFT = range(5)


@stsframe.kernel(interpret=True)
def _edits(letters: Any, i: int, m: int, j: int, n: int, table: Any) -> int:
    """The edits, with a swap of neighbours as one, from `letters[i:i+m]` to `letters[j:j+n]`.

    table  SCRATCH  int64 (_LONGEST_WORD + 1, _LONGEST_WORD + 1), with 0, 1, 2... along two edges
    """
    for x in range(1, m + 1):
        for y in range(1, n + 1):
            one, other = letters[i + x - 1], letters[j + y - 1]
            best = table[x - 1, y - 1] + (1 if one != other else 0)
            best = min(best, table[x - 1, y] + 1, table[x, y - 1] + 1)
            if x > 1 and y > 1 and one == letters[j + y - 2] and other == letters[i + x - 2]:
                best = min(best, table[x - 2, y - 2] + 1)
            table[x, y] = best
    return int(table[m, n])


@stsframe.kernel(interpret=True)
def _likeness(letters: Any, i: int, m: int, j: int, n: int, table: Any) -> float:
    """From 0 to 1, for two different words of which the first is no longer."""
    if n > _LONGEST_WORD:
        return 0.0
    if letters[i] < 97 or letters[j] < 97:  # a short number with a typo is another number
        return 0.6 if m > 4 and n - m < 2 and _edits(letters, i, m, j, n, table) == 1 else 0.0
    if m > 2 and n - m < 3:
        edits = _edits(letters, i, m, j, n, table)
        if edits * 4 <= n:
            return 1.0 - edits / n
    if letters[i] != letters[j]:
        return 0.0
    found = 0
    for y in range(n):
        if found < m and letters[i + found] == letters[j + y]:
            found += 1
    return 0.0 if found < m else 0.5 if m == 1 else 0.7


@stsframe.kernel(interpret=True)
def _overlaps(
    a: Any, b: Any, bounds: Any, words: Any, fields: Any, spelling: Any, weights: Any, sums: Any
) -> None:
    """Give each word its best partner in the other record, and add up by field.

    a, b      IN   int32 (pairs,): the records
    bounds    IN   int64 (records + 1,): where each record's entries are in `words` and `fields`
    spelling  IN   the words' letters end to end, where each begins, and its set of letters as bits
    weights   IN   float64 (words,): rarity
    sums      OUT  float64 (pairs, 2, fields, 5), zeroed
    """
    letters, starts, masks = spelling
    table = np.zeros((_LONGEST_WORD + 1, _LONGEST_WORD + 1), np.int64)
    table[0, :] = table[:, 0] = np.arange(_LONGEST_WORD + 1)
    best = np.zeros((2, MOST_WORDS))
    for pair in range(len(a)):
        first = (bounds[a[pair]], bounds[b[pair]])
        sizes = (bounds[a[pair] + 1] - first[0], bounds[b[pair] + 1] - first[1])
        best[0, : sizes[0]] = 0.0
        best[1, : sizes[1]] = 0.0
        for x in range(sizes[0]):
            for y in range(sizes[1]):
                u, v = words[first[0] + x], words[first[1] + y]
                beside = fields[first[0] + x] == fields[first[1] + y]
                alike = 1.0
                if u != v:
                    m, n = starts[u + 1] - starts[u], starts[v + 1] - starts[v]
                    if m > n:
                        u, v, m, n = v, u, n, m
                    lacking = masks[u] & ~masks[v]
                    lacking &= lacking - 1
                    if (lacking & (lacking - 1) if n > 7 else lacking) or not (beside or m > 3):
                        continue
                    alike = _likeness(letters, starts[u], m, starts[v], n, table)
                alike *= 1.0 if beside else _ELSEWHERE
                best[0, x], best[1, y] = max(best[0, x], alike), max(best[1, y], alike)
        for side in range(2):
            for x in range(sizes[side]):
                word, f, alike = words[first[side] + x], fields[first[side] + x], best[side, x]
                sums[pair, side, f, SIZE] += weights[word]
                sums[pair, side, f, SHARED] += weights[word] * alike
                rarest = max(sums[pair, side, f, RAREST_LEFT], weights[word] * (1.0 - alike))
                sums[pair, side, f, RAREST_LEFT] = rarest
                if letters[starts[word]] < 97:
                    sums[pair, side, f, NUMBERS] += 1.0
                    sums[pair, side, f, NUMBERS_LEFT] += 1.0 if alike == 0 else 0.0


class Overlaps:
    """Called with the two sides' records, it gives `_overlaps`' sums."""

    def __init__(self, records: Records, weights: NDArray[Any]) -> None:
        from scipy.sparse import hstack

        entries = hstack(records.word_counts, "csr")
        entries.sort_indices()
        sizes = np.diff(entries.indptr)
        kept = np.arange(entries.nnz) - np.repeat(entries.indptr[:-1], sizes) < MOST_WORDS
        fields, words = np.divmod(entries.indices[kept].astype(np.int64), len(records.words) or 1)
        bounds = np.concatenate([[0], np.cumsum(np.minimum(sizes, MOST_WORDS))]).astype(np.int64)
        letters = np.frombuffer("".join(records.words).encode(), np.uint8).astype(np.int64)
        starts = np.cumsum([0, *map(len, records.words)], dtype=np.int64)
        bits = 1 << np.where(letters < 97, letters % 16 + 26, letters - 97)
        masks = np.bitwise_or.reduceat(bits, starts[:-1]) if len(bits) else bits
        self._given = bounds, words, fields, (letters, starts, masks), weights.astype(np.float64)
        self._fields = len(records.values)

    def __call__(self, a: NDArray[Any], b: NDArray[Any]) -> NDArray[np.float64]:
        sums = np.zeros((len(a), 2, self._fields, 5))
        _overlaps(a, b, *self._given, sums)
        return sums
