"""Views of paired texts, as bags of words or of dependencies, and their soft cardinalities.

Elements are numbered in alphabetical order. Sums then run in the same order in any batch, and a
pair's cardinalities repeat to the last bit.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe import Pairs, Strings, WordSim
from stsframe_softcard import kernels

Array = NDArray[Any]

_ROOM = 1 << 20  # word pairs compared at once, which bounds the memory


def alphabetical(words: Sequence[str], ids: Array) -> Strings:
    """`words[ids]`, numbered by the alphabetical order of the words that occur."""
    used = np.flatnonzero(np.bincount(ids)).tolist()
    used.sort(key=words.__getitem__)
    rank = np.empty(len(words), np.int32)
    rank[used] = np.arange(len(used))
    return Strings(rank[ids], [words[i] for i in used])


class Words:
    """Bags of words: text `text[t]` holds word `t` of `words`, which is `alphabetical`."""

    def __init__(self, pairs: Pairs, text: Array, words: Strings) -> None:
        self.pairs = pairs
        self.words = words.values
        self.bags = kernels.pack(
            text, words.ids, len(self.words), pairs.a, pairs.b, len(pairs.texts)
        )

    def compare(self, word_sim: WordSim, rows: Array) -> tuple[Array, Array, Array]:
        """The bounds, partners and similarities of as many of the words `rows` as fit at once."""
        bounds, right = kernels.partners(self.bags, rows, _ROOM)
        left = np.repeat(rows[: len(bounds) - 1], np.diff(bounds))
        return bounds, right, stsframe.similarities(word_sim, self.words, left, right)

    def cardinalities(self, word_sim: WordSim, weight: Array, values: Mapping[str, float]) -> Array:
        """Equation 1 for each pair, as three rows: |A|, |B| and |A ∪ B|."""
        alone, joined = np.zeros(len(self.pairs.texts)), np.zeros(2 * len(self.pairs))
        self._add(word_sim, weight, values, alone, joined)
        return np.stack(
            [alone[self.pairs.a], alone[self.pairs.b], joined.reshape(2, -1).sum(axis=0)]
        )

    def _add(
        self, word_sim: WordSim, weight: Array, values: Mapping[str, float], *sums: Array
    ) -> None:
        rows = np.arange(len(self.words), dtype=np.int32)
        while len(rows):
            bounds, right, sims = self.compare(word_sim, rows)
            kernels.add_words(self.bags, rows, bounds, right, sims, values["p"], weight, *sums)
            rows = rows[len(bounds) - 1 :]


class Dependencies(Words):
    """Bags of dependencies. Both `labels` and `words`, heads then dependents, are alphabetical."""

    def __init__(self, pairs: Pairs, text: Array, labels: Strings, words: Strings) -> None:
        super().__init__(pairs, np.tile(text, 2), words)
        self.labels = labels.values
        head, dependent = words.ids.reshape(2, -1)
        # Heads lead the order, so that a run of dependencies needs few words' similarities.
        shape = (len(self.words) + 1, len(self.words) + 1, len(self.labels) + 1)
        keys, ids = np.unique(
            np.ravel_multi_index((head, dependent, labels.ids), shape), return_inverse=True
        )
        heads, dependents, kinds = np.unravel_index(keys, shape)
        self.triples = np.column_stack([kinds, heads, dependents]).astype(np.int32)
        self.triple_bags = kernels.pack(text, ids, len(keys), pairs.a, pairs.b, len(pairs.texts))

    def _add(
        self, word_sim: WordSim, weight: Array, values: Mapping[str, float], *sums: Array
    ) -> None:
        size = len(self.labels)
        left, right = np.indices((size, size), np.int32).reshape(2, -1)
        label_sims = stsframe.similarities(word_sim, self.labels, left, right).reshape(size, size)
        mix = np.array([values["label_weight"], values["head_weight"], values["dependent_weight"]])
        weight = weight[self.triples[:, 1:]].mean(axis=1)
        done = 0
        while done < len(self.triples):
            needed = self.triples[done:, 1:].ravel()
            rows = needed[np.sort(np.unique(needed, return_index=True)[1])]
            bounds, right, sims = self.compare(word_sim, rows)
            row_of = np.full(len(self.words), -1)
            row_of[rows[: len(bounds) - 1]] = np.arange(len(bounds) - 1)
            done = kernels.add_dependencies(
                self.triple_bags, done, self.triples, label_sims, row_of, bounds, right, sims,
                mix / mix.sum(), values["p"], weight, *sums,
            )  # fmt: skip
