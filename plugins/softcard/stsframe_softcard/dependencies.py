"""DEP: section 3.1.4 of the UNAL-NLP paper."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

import stsframe
from stsframe import Column, Pairs
from stsframe_softcard import formulas
from stsframe_softcard.cardinality import SoftCardinality
from stsframe_softcard.words import PARSER, is_word, text_of

if TYPE_CHECKING:
    from stsframe_softcard.views import Words


@dataclass
class DependencyCardinality(SoftCardinality):
    """The 17 soft cardinality features of two texts' dependencies: UNAL-NLP's DEP.

    A dependency is a label, a head and a dependent, and weighs the mean of its words' weights.

    - `tokenizer`: gives a dependency parse.
    - `label_weight`, `head_weight`, `dependent_weight`: the paper's γ, δ and λ. Two dependencies
      are as alike as the mean of their parts' similarities under these weights.
    - `word_sim`, `p`, `idf`, `refit`: as in `soft_cardinality`; `refit` tunes the weights too.
    """

    tokenizer: stsframe.Tokenizer = stsframe.slot(PARSER)
    label_weight: float = -3.0
    head_weight: float = 10.0
    dependent_weight: float = 3.0

    needs = ("head", "dep")
    _layer = "form"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 < self.label_weight + self.head_weight + self.dependent_weight < math.inf:
            raise ValueError("the three weights must add up to a number above 0")

    @property
    def tunable(self) -> dict[str, tuple[float, float]]:
        # Within these bounds the sum stays above 0.
        weights = {
            "label_weight": (-4.0, 8.0),
            "head_weight": (3.0, 15.0),
            "dependent_weight": (2.0, 14.0),
        }
        return super().tunable | weights

    def columns(self) -> list[Column]:
        return formulas.columns("", "grammatical relations")

    def _views(self, pairs: Pairs) -> "list[Words]":
        from stsframe_softcard.views import Dependencies, alphabetical

        tokens = pairs.tokens(self.tokenizer)
        text, words, label = text_of(tokens), self._words(tokens), tokens.strings("dep")
        kept = np.flatnonzero(is_word(words))
        heads = (tokens.bounds[text] + tokens.array("head"))[kept]
        labels = alphabetical(label.values, label.ids[kept])
        ends = alphabetical(words.values, words.ids[np.concatenate([heads, kept])])
        return [Dependencies(pairs, text[kept], labels, ends)]
