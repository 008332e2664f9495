"""Each English form's likeliest lemma and part of speech, whatever its context."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_words.table import StringTable, find_rows, intern

Array = NDArray[Any]

TAGS = ("X", "NOUN", "VERB", "ADJ", "ADV", "PROPN", "NUM", "PUNCT")
TABLE = Path(__file__).with_name("english.npz")


class English:
    """The table that benchmarks/build_word_tables.py derives from WordNet and Wikipedia."""

    def __init__(self) -> None:
        with np.load(TABLE) as arrays:
            self.forms = StringTable.of_lines(arrays["forms"])
            self.tags = np.append(arrays["tags"], np.uint8(0))  # the last is an unknown word's
            self._lemmas = arrays["lemmas"]  # a line is empty where it is the form itself
        breaks = np.flatnonzero(self._lemmas == ord("\n"))
        self._lines = np.concatenate([[0], breaks + 1, [len(self._lemmas) + 1]])

    def look_up(self, words: Sequence[str]) -> tuple[stsframe.Strings, Array]:
        """Each lower-case word's lemma, and its row or -1."""
        chars, bounds = stsframe.code_points(words)
        rows = find_rows(chars, bounds, self.forms, -1)
        chars, bounds = _lemmas(chars, bounds, rows, self._lemmas, self._lines)
        ids, chars, bounds = intern(chars, bounds[:-1], bounds[1:])
        return stsframe.Strings(ids, as_strings(chars, bounds)), rows


english = functools.cache(English)


def as_strings(chars: Array, bounds: Array) -> list[str]:
    """The reverse of `stsframe.code_points`, for strings with no NUL."""
    return str(_ended(chars, bounds).data, "utf-32-le", "surrogatepass").split("\0")[:-1]


@stsframe.kernel(interpret=True)
def _ended(chars: Array, bounds: Array) -> Array:
    """The strings' characters, with a NUL after each string."""
    ended = np.zeros(len(chars) + len(bounds) - 1, np.uint32)
    for k in range(len(bounds) - 1):
        for at in range(bounds[k], bounds[k + 1]):
            ended[at + k] = chars[at]
    return ended


@stsframe.kernel(interpret=True)
def _lemmas(
    chars: Array, bounds: Array, rows: Array, listed: Array, lines: Array
) -> tuple[Array, Array]:
    """Replace each word by its lemma, where the table gives one.

    IN   chars, bounds  the words; rows: each one's row or -1
    IN   listed, lines  the lemmas' bytes, and where each line starts
    OUT  the lemmas' chars and bounds
    """
    ends = np.zeros(len(bounds), np.int64)
    for k in range(len(rows)):
        size = lines[rows[k] + 1] - lines[rows[k]] - 1 if rows[k] >= 0 else 0
        ends[k + 1] = ends[k] + (size or bounds[k + 1] - bounds[k])
    lemmas = np.empty(ends[-1], np.uint32)
    for k in range(len(rows)):
        given = rows[k] >= 0 and lines[rows[k] + 1] - lines[rows[k]] > 1
        for at in range(ends[k + 1] - ends[k]):
            lemmas[ends[k] + at] = listed[lines[rows[k]] + at] if given else chars[bounds[k] + at]
    return lemmas, ends
