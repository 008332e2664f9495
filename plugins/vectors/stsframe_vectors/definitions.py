"""Word vectors mixed with those of the words' WordNet definitions."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_vectors.subwords import Subwords
from stsframe_vectors.sums import dot
from stsframe_words import StringTable, code_points, find_rows, table_pin

Array = NDArray[Any]

TABLE = Path(__file__).with_name("definitions.npz")
_MIDDLE = np.float32(1.5)  # of the four levels that two bits hold
_AGAINST_OWN = np.float32(2)  # the table's vectors were made with the word's own at half length


class Defined:
    """Subword vectors, with each English word's moved toward the vector of its definitions."""

    def __init__(self, plain: Subwords) -> None:
        self._plain = plain
        self.digest = f"{plain.digest}+{table_pin(TABLE)}"
        with np.load(TABLE) as table:
            forms = StringTable.of_lines(table["forms"])
            self._table = forms, table["rows"], table["codes"], table["steps"]

    def vectors(self, words: Sequence[str]) -> tuple[NDArray[np.float32], int]:
        chars, bounds = code_points(words, lower=True)
        sums = self._plain.sums(chars, bounds)
        _add_definitions(chars, bounds, *self._table, sums)
        return sums, 0


@stsframe.kernel(interpret=True)
def _add_definitions(
    chars: Array,
    bounds: Array,
    forms: StringTable,
    rows: Array,
    codes: Array,
    steps: Array,
    sums: Array,
) -> None:
    """Move each listed word's vector toward its definitions', and keep its length.

    IN      chars, bounds  words in lower case
    IN      forms, rows    the listed words, and each one's row of `codes` and `steps`
    IN      codes, steps   the definitions' vectors, in four levels that lie one step apart
    IN OUT  sums           float32 (words, dimensions)
    """
    for w, form in enumerate(find_rows(chars, bounds, forms, -1)):
        if form >= 0:
            length = np.sqrt(dot(sums, w, w))
            _add_levels(sums, w, codes, rows[form], _AGAINST_OWN * steps[rows[form]] * length)
            _scale(sums, w, length / np.sqrt(dot(sums, w, w)))


def _numpy_add_levels(sums: Array, w: int, codes: Array, row: int, step: np.float32) -> None:
    levels = np.concatenate([codes[row] >> shift & 3 for shift in (0, 2, 4, 6)])
    sums[w] += (levels.astype(np.float32) - _MIDDLE) * step


@stsframe.kernel(interpret=_numpy_add_levels)
def _add_levels(sums: Array, w: int, codes: Array, row: int, step: np.float32) -> None:
    """Byte `d` of a row of `codes` holds two bits for number `d` of each quarter of the vector."""
    quarter = codes.shape[1]
    for part in range(4):
        numbers = sums[w, part * quarter :]
        for d in range(quarter):
            numbers[d] += (np.float32(np.uint8(codes[row, d] >> 2 * part & 3)) - _MIDDLE) * step


def _numpy_scale(sums: Array, w: int, factor: np.float32) -> None:
    sums[w] *= factor


@stsframe.kernel(interpret=_numpy_scale)
def _scale(sums: Array, w: int, factor: np.float32) -> None:
    """Multiply a row."""
    for d in range(sums.shape[1]):
        sums[w, d] *= factor
