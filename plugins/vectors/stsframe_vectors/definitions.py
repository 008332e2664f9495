"""Word vectors mixed with those of the words' WordNet definitions."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_vectors.subwords import Subwords
from stsframe_vectors.sums import dots
from stsframe_words import Packed, StringTable, table_pin

Array = NDArray[Any]

TABLE = Path(__file__).with_name("definitions.npz")
_MIDDLE = np.float32(1.5)  # of the four levels that two bits hold
_AGAINST_OWN = np.float32(2)  # the table's vectors were made with the word's own at half length


class Defined:
    """Subword vectors, with each English word's moved toward the vector of its definitions.

    The table has those vectors in four levels that lie one step apart. Byte `d` of a row of codes
    holds two bits for number `d` of each quarter of the vector.
    """

    def __init__(self, plain: Subwords) -> None:
        self._plain = plain
        self.digest = f"{plain.digest}+{table_pin(TABLE)}"
        with np.load(TABLE) as table:
            self._forms = StringTable(Packed.of_lines(table["forms"]))
            self._rows, self._codes, self._steps = table["rows"], table["codes"], table["steps"]

    def vectors(self, words: Sequence[str]) -> tuple[NDArray[np.float32], int]:
        """Each vector keeps its length."""
        lower = Packed.of(words).lower
        sums, forms = self._plain.sums(lower), self._forms.rows(lower)
        listed = np.flatnonzero(forms >= 0)
        rows, lengths = self._rows[forms[listed]], np.sqrt(dots(sums, listed, listed))
        _add_levels(listed, self._codes[rows], _AGAINST_OWN * self._steps[rows] * lengths, sums)
        factors = np.ones((len(sums), 1), np.float32)
        factors[listed, 0] = lengths / np.sqrt(dots(sums, listed, listed))
        return np.multiply(sums, factors, out=sums), 0


def _numpy_add_levels(words: Array, codes: Array, steps: Array, sums: Array) -> None:
    levels = np.hstack([codes >> shift & 3 for shift in (0, 2, 4, 6)])
    sums[words] += (levels - _MIDDLE) * steps[:, None]


@stsframe.kernel(interpret=_numpy_add_levels)
def _add_levels(words: Array, codes: Array, steps: Array, sums: Array) -> None:
    """IN OUT  sums: the row `words[k]` gains the vector of `codes[k]` and `steps[k]`."""
    quarter = codes.shape[1]
    for k in range(len(words)):
        for part in range(4):
            numbers = sums[words[k], part * quarter :]
            for d in range(quarter):
                level = np.float32(np.uint8(codes[k, d] >> 2 * part & 3))
                numbers[d] += (level - _MIDDLE) * steps[k]
