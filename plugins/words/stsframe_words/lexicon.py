"""Each English form's likeliest lemma and part of speech, whatever its context."""

import functools
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

TAGS = ("X", "NOUN", "VERB", "ADJ", "ADV", "PROPN", "NUM", "PUNCT")
TABLE = Path(__file__).with_name("english.npz")


class English:
    """The table that benchmarks/build_word_tables.py derives from WordNet and Wikipedia."""

    def __init__(self) -> None:
        from stsframe_words.index import Index

        with np.load(TABLE) as arrays:
            self._forms = Index(arrays["forms"])
            lemmas = arrays["lemmas"].tobytes().decode().split("\n")
            self._tags = np.append(arrays["tags"], np.uint8(0))
        self._lemmas = np.array([*lemmas, ""], object)  # empty where it is the form itself

    def look_up(
        self, words: Sequence[str]
    ) -> tuple[list[str], NDArray[np.uint8], NDArray[np.bool_]]:
        """Each lower-case word's lemma, its place in `TAGS`, and whether the table has it."""
        rows = self._forms.find(words)
        lemmas = [
            lemma or word for lemma, word in zip(self._lemmas[rows].tolist(), words, strict=True)
        ]
        return lemmas, self._tags[rows], rows >= 0


english = functools.cache(English)
