"""Features of how two texts' words match."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching.aligner import Matcher

_SHARES = {
    "equal": (14, 1, "words in common"),
    "linked": (14, 2, "words that match"),
    "best": (14, 3, "words that match"),
    "context": (14, 7, "word order"),
    "nouns": (0, 3, "words that match"),
    "verbs": (1, 3, "words that match"),
    "modifiers": (2, 3, "words that match"),
    "names": (3, 3, "words that match"),
}


@dataclass
class WordMatching(Matcher):
    """Features of how two texts' words match."""

    def columns(self) -> list[stsframe.Column]:
        return [
            stsframe.Column(f"{name}_{end}", meaning, 1)
            for name, (_, _, meaning) in _SHARES.items()
            for end in ("low", "high")
        ]

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        sums = self._compare(pairs).sums.astype(np.float64)
        whole = sums[:, :, 14, 3] / np.maximum(sums[:, :, 14, 0], 1e-6)
        return np.hstack(
            [
                np.sort((sums[:, :, w, v] + 0.1 * whole) / (sums[:, :, w, 0] + 0.1), axis=1)
                for w, v, _ in _SHARES.values()
            ]
        )
