"""Character n-grams that two texts share."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import stsframe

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
        from stsframe_matching import ngrams

        tokens = pairs.tokens(self.tokenizer)
        forms, pos = tokens.strings("form"), tokens.strings("pos")
        kept = np.array([tag != "PUNCT" for tag in pos.values], np.bool_)[pos.ids]
        spelt = stsframe.code_points(forms.values, lower=True)
        chars, bounds = ngrams.joined(*spelt, forms.ids, kept, tokens.bounds)
        return np.hstack([ngrams.shares(chars, bounds, pairs.a, pairs.b, n) for n in self.sizes])
