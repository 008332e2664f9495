"""Character n-grams that two texts share."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_words import Ngrams, Packed

_MEANING = "shared spelling"


@dataclass
class CharNgrams:
    """The overlap of two texts' distinct character n-grams, for each of `sizes` (1 to 8).

    A text is its tokens in lower case, without punctuation, joined by spaces. Each size gives the
    share of the smaller set that is in the larger, and of the larger that is in the smaller.
    """

    sizes: tuple[int, ...] = (2, 4)
    tokenizer: stsframe.Tokenizer = stsframe.slot("words")

    needs = ("pos",)
    threadsafe = True

    def __post_init__(self) -> None:
        if not self.sizes or not all(1 <= size <= 8 for size in self.sizes):
            raise ValueError("sizes must be one or more numbers from 1 to 8")
        if len(set(self.sizes)) < len(self.sizes):
            raise ValueError("sizes must differ")

    def columns(self) -> list[stsframe.Column]:
        return [
            stsframe.Column(f"{size}_{end}", _MEANING, 1)
            for size in self.sizes
            for end in ("low", "high")
        ]

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        tokens = pairs.tokens(self.tokenizer)
        forms, pos = tokens.strings("form"), tokens.strings("pos")
        kept = np.array([tag != "PUNCT" for tag in pos.values], np.bool_)[pos.ids].nonzero()[0]
        # All the words in one string, with a space before and after each.
        words = Packed.of(forms.values).lower.take(forms.ids[kept])
        chars = np.append(np.int32(ord(" ")), words.chars)
        chars[words.ends + 1] = ord(" ")
        edges = np.append(0, words.ends + 1)[kept.searchsorted(tokens.bounds)]
        texts = Packed(chars, edges[:-1], edges[1:] + 1)
        matrix = np.zeros((len(pairs), len(self.sizes), 2))
        for column, n in enumerate(self.sizes):
            grams = Ngrams(texts, n)
            rows, shared = grams.shared(pairs.a, pairs.b)
            sizes = np.sort([grams.sizes[side[rows]] for side in (pairs.a, pairs.b)], axis=0)
            matrix[rows, column] = (shared * (texts.sizes[pairs.a[rows]] >= n) / sizes[::-1]).T
        return matrix.reshape(len(pairs), 2 * len(self.sizes))
