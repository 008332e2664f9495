"""Each English form's likeliest lemma and part of speech, whatever its context."""

import functools
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_words.table import StringTable

Array = NDArray[Any]

TAGS = ("X", "NOUN", "VERB", "ADJ", "ADV", "PROPN", "NUM", "PUNCT")
TABLE = Path(__file__).with_name("english.npz")
SPECIAL = 255
"""In place of the letters that a stem keeps: the form is a stop word, or has an irregular stem."""


class English:
    """The table that benchmarks/build_word_tables.py derives from WordNet and Wikipedia.

    The last of `tags` and of `stems` is an unknown word's. A form's Snowball stem is its first
    `stems[row, 0]` letters, and then the letter `stems[row, 1]` unless that is 0.
    """

    def __init__(self) -> None:
        with np.load(TABLE) as arrays:
            self.forms = StringTable.of_lines(arrays["forms"])
            self.tags = np.append(arrays["tags"], np.uint8(0))
            self.stems = np.vstack([arrays["stems"], np.array([SPECIAL, 0], np.uint8)])
            self._lemmas = arrays["lemmas"]  # a line is empty where it is the form itself
        breaks = np.flatnonzero(self._lemmas == ord("\n"))
        self._lines = np.concatenate([[0], breaks + 1, [len(self._lemmas) + 1]])

    def lemmas(self, chars: Array, bounds: Array, rows: Array) -> tuple[Array, Array]:
        """The lemmas of some lower-case words that have these rows, or -1."""
        chars, bounds = _lemmas(chars, bounds, rows, self._lemmas, self._lines)
        chars.flags.writeable = False
        return chars, bounds


english = functools.cache(English)


@stsframe.kernel(interpret=True)
def listed_stems(
    chars: Array, bounds: Array, rows: Array, stems: Array
) -> tuple[Array, Array, Array]:
    """Replace each word by its stem, where the table gives one.

    IN   chars, bounds  the words; rows: each one's row or -1; stems: `English.stems`
    OUT  the stems' chars and bounds; and the places of the words that were left as they are
    """
    found, ends = np.empty(len(chars) + len(rows), np.uint32), np.zeros(len(bounds), np.int64)
    left, count, size = np.empty(len(rows), np.int64), 0, np.int64(0)
    for k in range(len(rows)):
        kept, added = np.int64(stems[rows[k], 0]), stems[rows[k], 1]
        if kept == SPECIAL:
            kept, left[count] = bounds[k + 1] - bounds[k], k
            count += 1
        for at in range(kept):
            found[size + at] = chars[bounds[k] + at]
        found[size + kept] = added
        size += kept + (1 if added else 0)
        ends[k + 1] = size
    return found[:size], ends, left[:count]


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
