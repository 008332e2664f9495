"""POS: section 3.1.3 of the UNAL-NLP paper."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

import stsframe
from stsframe import Column, Pairs
from stsframe_softcard import formulas
from stsframe_softcard.cardinality import SoftCardinality
from stsframe_softcard.words import PARSER, text_of

if TYPE_CHECKING:
    from stsframe_softcard.views import Words

TABLE_3 = {
    "adj": ("adjectives", "JJ JJR JJS"),
    "noun": ("nouns", "NN NNP NNPS NNS"),
    "adv": ("adverbs", "RB RBR RBS WRB"),
    "verb": ("verbs", "VB VBD VBG VBN VBP VBZ"),
    "pro": ("pronouns", "WP WP$ PRP PRP$"),
    "prep": ("prepositions", "RP IN"),
    "det": ("determiners", "PDT DT WDT"),
    "ex": ("existential 'there'", "EX"),
    "cc": ("conjunctions", "CC"),
}


@dataclass
class PosCardinality(SoftCardinality):
    """The 17 soft cardinality features for each of nine parts of speech: UNAL-NLP's POS.

    Words are compared as written, in lower case, and stop words count.

    - `tokenizer`: gives Penn Treebank tags.
    - `word_sim`, `p`, `idf`, `refit`: as in `soft_cardinality`.
    """

    tokenizer: stsframe.Tokenizer = stsframe.slot(PARSER)

    needs = ("tag",)
    _layer = "form"

    def columns(self) -> list[Column]:
        return [
            c for name, (what, _) in TABLE_3.items() for c in formulas.columns(f"{name}_", what)
        ]

    def _views(self, pairs: Pairs) -> "list[Words]":
        from stsframe_softcard.views import Words, alphabetical

        tokens = pairs.tokens(self.tokenizer)
        text, words, tag = text_of(tokens), self._words(tokens), tokens.strings("tag")
        classes = [np.isin(tag.values, tags.split())[tag.ids] for _, tags in TABLE_3.values()]
        return [Words(pairs, text[k], alphabetical(words.values, words.ids[k])) for k in classes]
