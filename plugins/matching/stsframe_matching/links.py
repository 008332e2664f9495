"""A batch's alignment as flat arrays, ways to read it, and its first step: equal lemmas."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching.lexicon import Relation

Array = NDArray[Any]

WORD = int(Relation.WORD)
SAME_TERM, JOINED = int(Relation.TERM), int(Relation.JOINED)
FIRST_TYPED = int(Relation.VALUE)
"""The reasons from this one on say that two spans are one thing, typed in two ways."""


class Links(NamedTuple):
    """One place for each token of each pair. Pair `k` has the texts `2k` and `2k + 1`.

    Text `t` owns the places `bounds[t]` to `bounds[t + 1]`. A place has its `token`, its `text`,
    its `partner`'s place or -1, and the link's `weight` and `reason`. Several places have one
    partner where the other text says them in one word.
    """

    token: Array
    bounds: Array
    partner: Array
    weight: Array
    reason: Array
    text: Array

    @property
    def second(self) -> Array:
        """By place, whether it is in a pair's second text."""
        bounds = self.bounds
        return np.asarray((np.arange(len(bounds) - 1) & 1 == 1).repeat(bounds[1:] - bounds[:-1]))

    def per_text(self, values: Array) -> Array:
        """The sum of some values over each text's places."""
        sums, filled = np.zeros(len(self.bounds) - 1), self.bounds[:-1] < self.bounds[1:]
        sums[filled] = np.add.reduceat(np.asarray(values, float), self.bounds[:-1][filled])
        return sums

    def per_pair(self, values: Array) -> Array:
        sums = self.per_text(values)
        return np.asarray(sums[::2] + sums[1::2])

    def earliest(self, chosen: Array, most: Any) -> Array:
        """The chosen places, up to `most` of each text. That is a number, or one for each text."""
        places = chosen.nonzero()[0]
        starts = places.searchsorted(self.bounds)
        sizes = starts[1:] - starts[:-1]
        if (sizes <= most).all():
            return places
        return places[stsframe.ranges(starts[:-1], np.clip(most, 0, sizes))]

    def by_pair(self, places: Array) -> Iterator[tuple[int, list[int], list[int]]]:
        """Each pair that has any of some ascending places in both its texts, with those of each."""
        starts, listed = places.searchsorted(self.bounds), places.tolist()
        filled = starts[:-1] < starts[1:]
        for k in (filled[::2] & filled[1::2]).nonzero()[0].tolist():
            first, middle, last = starts.data[2 * k : 2 * k + 3]
            yield k, listed[first:middle], listed[middle:last]

    def facing(self, places: Array, *keys: Array) -> tuple[Array, Array]:
        """Each two of some ascending places that lie in a pair's two texts and share any key.

        Each of `keys` has an entry for each of `places`. One below 0 is no key.
        """
        starts = places.searchsorted(self.bounds)
        sizes = starts[1:] - starts[:-1]
        found = np.empty((sizes[::2] @ sizes[1::2], 2), np.int32)
        if len(found):
            found = found[: _meet(np.array(keys, np.int32).ravel(), starts, found.ravel()) // 2]
        return places.take(found[:, 0]), places.take(found[:, 1])

    def beside(self, i: int, m: int, j: int, n: int) -> int:
        """On how many sides two spans have linked neighbours, or both have their text's edge.

        The `m` places from `i` are in a pair's first text, and the `n` from `j` in its second.
        """
        t, partner = self.text[i], self.partner
        first, middle, last = self.bounds[t : t + 3]
        if i == first or j == middle:
            before = i == first and j == middle
        else:
            before = partner[i - 1] == j - 1 or partner[j - 1] == i - 1
        i, j = i + m, j + n
        if i == middle or j == last:
            return int(before) + (i == middle and j == last)
        return int(before) + (partner[i] == j or partner[j] == i)


def each(*columns: Array) -> Iterator[tuple[Any, ...]]:
    """The rows of some arrays of one length, as plain numbers."""
    return itertools.zip_longest(*(column.tolist() for column in columns))


def unlinked(pairs: stsframe.Pairs, tokens: stsframe.Tokens) -> Links:
    texts = np.array([pairs.a, pairs.b]).T.ravel()
    starts = tokens.bounds.take(texts)
    sizes = tokens.bounds.take(texts + 1) - starts
    token, bounds = stsframe.ranges(starts, sizes), np.concatenate([[0], sizes.cumsum()])
    partner, weight = np.full(len(token), -1, np.int32), np.zeros(len(token), np.float32)
    text = np.arange(len(texts)).repeat(sizes)
    return Links(token, bounds, partner, weight, np.zeros(len(token), np.uint8), text)


def link_equal(links: Links, lemma: Array, lemmas: int) -> tuple[Array, Array]:
    """Link equal lemmas, which are given by place.

    For each place, this tells whether the other text has its lemma, and whether its own has it
    more than once.
    """
    shared, repeated = np.zeros((2, len(lemma)), np.bool_)
    free, latest = np.full((2, lemmas), -1, np.int32)
    following = np.empty(len(lemma), np.int32)
    _link_equal(lemma, links.bounds, free, latest, following, links.partner, shared, repeated)
    linked = links.partner >= 0
    links.weight[:], links.reason[:] = linked, linked * np.uint8(WORD)
    return shared, repeated


@stsframe.kernel(interpret="elements")
def _link_equal(
    lemma: Array, bounds: Array, free: Array, latest: Array, following: Array, partner: Array,
    shared: Array, repeated: Array,
) -> None:  # fmt: skip
    """Link each word to the next equal one, or to one that extends a run of links.

    Places only grow, so an entry left by an earlier pair is known by being too low.

    IN OUT  free, latest  by lemma: its first free place in a second text; its last in a first
    OUT     following     by place in a second text: the next with its lemma
    OUT     partner, shared, repeated
    """
    for t in range(0, len(bounds) - 1, 2):
        first, middle, last = bounds[t], bounds[t + 1], bounds[t + 2]
        for j in range(last - 1, middle - 1, -1):
            own = lemma[j]
            following[j], free[own] = free[own], j
            if following[j] >= middle:
                repeated[j] = repeated[following[j]] = True
        j = -1
        for i in range(first, middle):
            own = lemma[i]
            if latest[own] >= first:
                repeated[i] = repeated[latest[own]] = True
            latest[own], shared[i] = i, free[own] >= middle
            if middle <= j < last - 1 and partner[j + 1] < 0 and lemma[j + 1] == own:
                j += 1
            else:
                j = free[own]
                while j >= middle and partner[j] >= 0:
                    free[own], j = j, following[j]
            if j >= middle:
                partner[i], partner[j] = j, i
        for j in range(middle, last):
            shared[j] = latest[lemma[j]] >= first


@stsframe.kernel(interpret="elements")
def _meet(keys: Array, starts: Array, found: Array) -> int:
    """The work of `Links.facing`.

    IN   keys, starts  each kind of key in turn, for all the words; and each text's words
    OUT  found         the two words of each meeting; returns how many words that is
    """
    count, size = 0, starts[-1]
    for t in range(0, len(starts) - 1, 2):
        for x in range(starts[t], starts[t + 1]):
            for y in range(starts[t + 1], starts[t + 2]):
                at = 0
                while at < len(keys) and not keys[at + x] == keys[at + y] >= 0:
                    at += size
                if at < len(keys):
                    found[count], found[count + 1] = x, y
                    count += 2
    return count
