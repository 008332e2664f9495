"""WordNet's relations between English lemmas, and how rare each is in Wikipedia."""

import enum
import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stsframe_words import StringTable

TABLE = Path(__file__).with_name("relations.npz")


class Relation(enum.IntEnum):
    """Why two words match. The table holds `SYNONYM` to `ANTONYM`."""

    NONE = 0
    WORD = 1
    STEM = 2
    VECTORS = 3
    SPELLING = 4
    SYNONYM = 5
    DERIVED = 6
    NARROWER = 7
    ANTONYM = 8
    BROADER = 9


class Relations(NamedTuple):
    """Lemma `k` is related to `target[bounds[k] : bounds[k + 1]]`. The last lemma is the unknown.

    Lemmas whose commonest senses have one hypernym share a `family`, unless it is 0.
    """

    bounds: NDArray[np.int64]
    target: NDArray[np.int32]
    kind: NDArray[np.uint8]
    percent: NDArray[np.uint8]
    family: NDArray[np.int32]


class Lexicon:
    """The table that benchmarks/build_word_tables.py writes."""

    def __init__(self) -> None:
        with np.load(TABLE) as table:
            self._lemmas = StringTable.of_lines(table["lemmas"])
            bounds = np.cumsum(np.concatenate([[0], table["sizes"], [0]]), dtype=np.int64)
            family = np.append(table["family"], np.int32(0))
            self.relations = Relations(
                bounds, table["target"], table["kind"], table["percent"], family
            )
            counts = np.append(table["counts"], 0)
        # From about 0.2 for `the` to 1 for a word that was never seen.
        self.rarity = (np.log(counts.sum() / (counts + 5)) / np.log(counts.sum() / 5)).astype("f")

    def rows(self, lemmas: Sequence[str]) -> NDArray[Any]:
        return self._lemmas.rows(lemmas, absent=self._lemmas.size)


english = functools.cache(Lexicon)
