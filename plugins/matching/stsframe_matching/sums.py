"""The sums over each text's words, from which the features are worked out.

A word's `best` is its similarity to the most alike word of the other text, and its `link` is its
alignment's weight.
"""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching import similar
from stsframe_matching.comparison import Comparison
from stsframe_matching.links import FIRST_TYPED, Links
from stsframe_vectors import dots, sum_rows

Array = NDArray[Any]


class Sums:
    """Each method gives a number for each pair and text. The attributes are by place."""

    def __init__(self, comparison: Comparison) -> None:
        self._found, self._links = comparison.found, comparison.links
        self._compared, self._kind = comparison.compared, comparison.kind
        self.mass, self.shared, self.link = comparison.mass, comparison.shared, self._links.weight
        self.key = self.mass**2
        self.best = self._by_place(similar.BEST, self.shared.astype(float))
        self.best = np.maximum(self.best, self.shared)

    def _by_place(self, row: int, default: Array) -> Array:
        default[self._compared] = self._found[row]
        return default

    def total(self, values: Array) -> Array:
        return self._links.per_text(values).reshape(-1, 2)

    def of_kind(self, kind: int, values: Any = 1) -> Array:
        """Of mass times some values, over one kind of word."""
        return self.total(self.mass * (self._kind == kind) * values)

    @functools.cached_property
    def _rest(self) -> tuple[Array, Array]:
        """The text of each compared word, and its mass unless the other text has the word."""
        return self._links.text.take(self._compared), (self.mass * ~self.shared).take(
            self._compared
        )

    def of_rest(self, row: int) -> Array:
        """Of mass times a row of `compare_words`, over the words that the other text lacks."""
        texts, mass = self._rest
        return np.bincount(texts, mass * self._found[row], len(self._links.bounds) - 1).reshape(
            -1, 2
        )

    def cardinalities(self) -> tuple[Array, Array]:
        """Each text's soft cardinality, and its part of that of the union."""
        within = self._by_place(similar.WITHIN, np.ones(len(self.mass)))
        across = self._by_place(similar.ACROSS, self.shared.astype(float))
        return self.total(self.key / within), self.total(self.key / (within + across))

    def heaviest_miss(self) -> Array:
        found = np.zeros(len(self._links.bounds) - 1)
        np.maximum.at(found, self._links.text, self.mass * (1 - self.best))
        return found.reshape(-1, 2)

    def ordered(self) -> Array:
        """Of mass times link, times the share of its sides on which a word's neighbours link."""
        partner, bounds = self._links.partner, self._links.bounds
        step = partner[1:] - partner[:-1]
        before, after = np.zeros((2, len(partner)), np.uint8)
        before[1:] = after[:-1] = (step >= 0) & (step <= 1) & (partner[:-1] >= 0)
        texts = np.flatnonzero(bounds[1:] > bounds[:-1])
        first, last = bounds[texts], bounds[texts + 1] - 1
        before[first] = partner[first] == bounds[texts ^ 1]
        after[last] = partner[last] == bounds[(texts ^ 1) + 1] - 1
        return self.total(self.mass * (self.link * (before + after))) / 2


def respelling_gains(links: Links, form: Array, vectors: Array) -> Array:
    """How far the cosine of two texts rises if the spans that are typed in two ways are alike.

    Both texts then have the mean of the two spellings' vectors. `form` is by token.
    """
    gains, respelt = np.zeros(len(links.bounds) // 2), links.reason >= FIRST_TYPED
    pairs = np.bincount(links.text[respelt] // 2).nonzero()[0]
    if not len(pairs):
        return gains
    sizes = links.bounds[2 * pairs + 2] - links.bounds[2 * pairs]
    places, firsts = stsframe.ranges(links.bounds[2 * pairs], sizes), 4 * np.arange(len(pairs))
    # For each pair: each text's other words, and then each text's spans.
    groups = firsts.repeat(sizes) + 2 * respelt[places] + links.text[places] % 2
    parts = sum_rows(vectors, form[links.token[places]], groups, 4 * len(pairs))
    left, right = (np.add.outer(firsts, side.ravel()).ravel() for side in np.indices((4, 4)))
    products = dots(parts, left, right).reshape(-1, 16)

    def cosine(u: list[float], v: list[float]) -> Array:
        uv, uu, vv = (
            (products * np.outer(*two).ravel()).sum(1) for two in ((u, v), (u, u), (v, v))
        )
        return np.asarray(uv / np.sqrt(np.where((uu > 0) & (vv > 0), uu * vv, np.inf)))

    gains[pairs] = cosine([1, 0, 0.5, 0.5], [0, 1, 0.5, 0.5]) - cosine([1, 0, 1, 0], [0, 1, 0, 1])
    return gains
