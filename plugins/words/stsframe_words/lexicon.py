"""Each English form's likeliest lemma and part of speech, whatever its context."""

import functools
from pathlib import Path

import numpy as np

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
            self.stems = np.vstack([arrays["stems"], np.array([SPECIAL, 0], np.uint8)])
            self.lemmas = Packed.of_lines(np.append(arrays["lemmas"], ord("\n")))


english = functools.cache(English)
