"""WordNet's relations between English lemmas, and how rare each is in Wikipedia."""

import enum
import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_words import Packed, StringTable

TABLE = Path(__file__).with_name("relations.npz")
_PRIOR = 5  # uses added to each lemma's, since the sample is small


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
    VALUE = 10
    TERM = 11
    JOINED = 12
    TYPO = 13
    SOUND = 14
    SHORT_FORM = 15
    INITIAL = 16
    ACRONYM = 17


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
            self._lemmas = StringTable(Packed.of_lines(table["lemmas"]))
            self.unknown = len(table["sizes"])
            bounds = np.cumsum(np.concatenate([[0], table["sizes"], [0]]), dtype=np.int64)
            family = np.append(table["family"], np.int32(0))
            self.relations = Relations(
                bounds, table["target"], table["kind"], table["percent"], family
            )
            counts = self.counts = np.append(table["counts"], 0)
        # From about 0.2 for `the` to 1 for a word that was never seen.
        self.rarity = (
            np.log(counts.sum() / (counts + _PRIOR)) / np.log(counts.sum() / _PRIOR)
        ).astype("f")

    def rows(self, lemmas: Sequence[str], language: str) -> NDArray[Any]:
        """The row of each lemma. Only English has rows."""
        if not stsframe.Language.named(language).english:
            return np.full(len(lemmas), self.unknown, np.int32)
        return self._lemmas.rows(lemmas, self.unknown)


english = functools.cache(Lexicon)
