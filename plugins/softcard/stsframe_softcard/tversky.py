"""The symmetric Tversky index, and the word similarity that applies it to character n-grams."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_words import Ngrams

Floats = NDArray[np.float64]


def tversky_index(
    a: Floats, b: Floats, shared: Floats, alpha: float, beta: float, bias: float
) -> Floats:
    """Equation 2, from the sizes of two sets and of their intersection.

    Nothing shared, or c <= 0, gives 0 before the ratio is clipped: with the paper's parameters
    both of its terms can be negative.
    """
    c = shared + bias
    w_min, w_max = np.minimum(a, b) - shared, np.maximum(a, b) - shared
    with np.errstate(divide="ignore", invalid="ignore"):
        ratio = c / (beta * (alpha * w_min + (1 - alpha) * w_max) + c)
    return np.where((shared > 0) & (c > 0), ratio.clip(0, 1), 0.0)


def check_finite(**settings: float) -> None:
    for name, value in settings.items():
        if not math.isfinite(value):
            raise ValueError(f"{name} must be a finite number")


@dataclass
class Tversky:
    """Spelling similarity: the symmetric Tversky index of two words' character n-grams.

    The defaults give Dice's coefficient. Equal words always give 1.

    - `alpha`: the weight of the smaller difference between the words, against the larger.
    - `beta`: the weight of the differences, against what the words share.
    - `bias`: added to the number of shared n-grams.
    - `n`: the characters in an n-gram.
    - `pad`: blanks added at each end of a word, from 0 to `n - 1`.
    - `bag`: count an n-gram as often as it occurs in a word, instead of once.
    """

    alpha: float = 0.5
    beta: float = 1.0
    bias: float = 0.0
    n: int = 3
    pad: int = 1
    bag: bool = True

    # Wide enough for the values that the paper's own hill climb found for SICK.
    tunable: ClassVar = {"alpha": (-1.0, 3.0), "beta": (0.0, 6.0), "bias": (-3.0, 3.0)}
    reason = stsframe.Reason.SIMILAR_SPELLING
    threadsafe = True

    def __post_init__(self) -> None:
        check_finite(alpha=self.alpha, beta=self.beta, bias=self.bias)
        if not 1 <= self.n <= 20:
            raise ValueError("n must be from 1 to 20")
        if not 0 <= self.pad < self.n:
            raise ValueError(f"pad must be from 0 to {self.n - 1}, which is n - 1")

    def __call__(self, a: str, b: str) -> float:
        return float(self.batch([a, b], np.array([0]), np.array([1]))[0])

    def batch(self, words: Sequence[str], left: NDArray[Any], right: NDArray[Any]) -> Floats:
        blank, result = " " * self.pad, np.zeros(len(left))
        grams = Ngrams([f"{blank}{word}{blank}" for word in words], self.n, self.bag)
        found, shared = grams.shared(left, right)
        left, right, size = np.take(left, found), np.take(right, found), grams.sizes
        index = tversky_index(size[left], size[right], shared, self.alpha, self.beta, self.bias)
        identity = stsframe.Strings.intern(words).ids
        result[found] = np.where(identity[left] == identity[right], 1.0, index)
        return result
