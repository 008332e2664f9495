"""Each English form's likeliest lemma and part of speech, whatever its context."""

import functools
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe_words.packing import Packed, StringTable

TAGS = ("X", "NOUN", "VERB", "ADJ", "ADV", "PROPN", "NUM", "PUNCT")
TABLE = Path(__file__).with_name("english.npz")
SPECIAL = 255
"""In place of the letters that a stem keeps: the form is a stop word, or has an irregular stem."""


class English:
    """The table that benchmarks/build_word_tables.py derives from WordNet and Wikipedia.

    The last row is an unknown word's. A form's Snowball stem is its first `stems[row, 0]` letters,
    and then the letter `stems[row, 1]` unless that is 0. A lemma is empty where it is the form.
    """

    def __init__(self) -> None:
        with np.load(TABLE) as arrays:
            self.forms = StringTable(Packed.of_lines(arrays["forms"]))
            self.tags = np.append(arrays["tags"], np.uint8(0))
            self._stems = np.vstack([arrays["stems"], np.array([SPECIAL, 0], np.uint8)])
            self._lemmas = Packed.of_lines(np.append(arrays["lemmas"], ord("\n")))

    def stems(self, words: Packed, rows: NDArray[Any]) -> tuple[Packed, NDArray[Any]]:
        """The stems of the words with these rows, and the places of those that are `SPECIAL`."""
        kept, added = self._stems.take(rows, axis=0).T
        chars, cuts = words.chars.copy(), words.starts + np.minimum(kept, words.sizes)
        chars[cuts] = added
        return Packed(chars, words.starts, cuts + (added > 0)), np.flatnonzero(kept == SPECIAL)

    def lemmas(self, words: Packed, rows: NDArray[Any]) -> Packed:
        listed = np.flatnonzero(self._lemmas.sizes.take(rows))
        return words.replaced(listed, self._lemmas.take(rows[listed]))


english = functools.cache(English)
