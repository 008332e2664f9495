"""What the steps share that link one thing typed in two ways.

Each step links only what is not yet linked with the full weight. NumPy picks the few places that
are worth a look, a bounded number in each text, and the rules then read those one by one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching.lexicon import Relation
from stsframe_matching.links import FIRST_TYPED, Links
from stsframe_words import Typed

Array = NDArray[Any]

COMPARED = 64  # spans of each text that are tried each against each


class Linker:
    """`links` is for NumPy, and `at` is the same for reading and writing one place at a time.

    The arrays are by place. `head`, `second` and `length` are the first two characters of its plain
    spelling, and that spelling's length.
    """

    def __init__(self, links: Links, typed: Typed, form: Array) -> None:
        self.links, self.typed, self.plain = links, typed, typed.forms.plain
        self.at: Links = stsframe.elements(links)
        self.form, self.stop = form.take(links.token), typed.text.stop.take(links.token)
        self.shape, self.head, self.second, self.length = (
            own.astype(np.int32).take(self.form)
            for own in (typed.forms.shape, *map(self.plain.letter, (0, 1)), self.plain.sizes)
        )

    def spelt(self, i: int) -> str:
        return str(self.plain[self.form.item(i)])

    def end(self, i: int) -> int:
        """The place past the last of a place's text."""
        return int(self.at.bounds[self.at.text[i] + 1])

    def is_free(self, i: int) -> bool:
        """Whether a place may still be linked."""
        return bool(self.at.weight[i] < 1 and self.at.reason[i] < FIRST_TYPED)

    def is_linked(self, i: int, size: int) -> bool:
        """Whether every token of a span is linked for good."""
        return not any(map(self.is_free, range(i, i + size)))

    def free_words(self) -> Array:
        free = (self.links.weight < 1) & (self.links.reason < FIRST_TYPED)
        return self.links.earliest(free & (self.length > 0), COMPARED)

    def by_length(self, ours: Array, theirs: Array) -> tuple[Array, Array]:
        """Of each two places, the one with the shorter word, and the other."""
        longer = self.length[ours] > self.length[theirs]
        return np.where(longer, theirs, ours), np.where(longer, ours, theirs)

    def link(self, i: int, m: int, j: int, n: int, strength: float, why: Relation) -> None:
        """Link the `m` places from `i` to the `n` from `j`, in place of any links they have."""
        _, _, partner, weight, reason, _ = self.at
        for own in (*range(i, i + m), *range(j, j + n)):
            if (old := partner[own]) >= 0 and partner[old] == own:
                partner[old], weight[old], reason[old] = -1, 0, 0
        for first, size, other, room in ((i, m, j, n), (j, n, i, m)):
            for k in range(size):
                partner[first + k] = other + min(k, room - 1)
                weight[first + k], reason[first + k] = strength, why
