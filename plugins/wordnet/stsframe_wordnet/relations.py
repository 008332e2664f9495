"""Antonymy and hypernymy: section 3.1.5 of the UNAL-NLP paper."""

import functools
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe import Column, Pairs
from stsframe_wordnet.database import ANY_POS, MEMO_SIZE, UsesWordNet, wordnet
from stsframe_wordnet.lesk import content_words, disambiguate, log_missing

# WordNet has no prepositions.
_PARTICLES = (
    "up:down in:out into:out on:off onto:off over:under above:below above:under with:without "
    "inside:outside before:after for:against toward:away towards:away"
)


@dataclass
class Antonyms(UsesWordNet):
    """Counts of antonym pairs across the two texts and within each: UNAL-NLP's ANT.

    The pairs are WordNet's, widened through synonyms and similar adjectives, and particles such
    as up and down. Words count in any inflection, and stop words count too.

    - `tokenizer`: splits the texts into words.
    """

    tokenizer: stsframe.Tokenizer = stsframe.slot("nltk")

    def columns(self) -> list[Column]:
        within = "opposite words within a text"
        return [Column("ab", "opposite words"), Column("aa", within), Column("bb", within)]

    def extract(self, pairs: Pairs) -> NDArray[np.float64]:
        tokens, opposites = pairs.tokens(self.tokenizer), _opposites()
        texts = [
            frozenset().union(*map(_opposable, tokens.values("form", text)))
            for text in range(len(tokens))
        ]

        def count(a: frozenset[str], b: frozenset[str]) -> int:
            return sum(len(opposites[word] & b) for word in a)

        within = np.array([count(words, words) / 2 for words in texts])
        across = [count(texts[i], texts[j]) for i, j in zip(pairs.a, pairs.b, strict=True)]
        return np.column_stack([across, within[pairs.a], within[pairs.b]])


@functools.cache
def _opposites() -> Mapping[str, set[str]]:
    opposites = defaultdict(set)
    for a, b in [*wordnet().antonyms, *(pair.split(":") for pair in _PARTICLES.split())]:
        opposites[a].add(b)
        opposites[b].add(a)
    return dict(opposites)


@functools.lru_cache(MEMO_SIZE)
def _opposable(form: str) -> frozenset[str]:
    """The lemmas of a word that have antonyms."""
    lemmas = [form.lower(), *(lemma for pos in ANY_POS for lemma in wordnet().lemmas(form, pos))]
    return frozenset(lemma for lemma in lemmas if lemma in _opposites())


@dataclass
class Hypernyms(UsesWordNet):
    """The share of a text's senses with a hypernym in the other, or in itself: UNAL-NLP's HYP.

    - `tokenizer`: finds the content words. Its parts of speech, if any, narrow the senses.
    - `depth`: the most steps from a sense up to its hypernym.
    - `printed`: count the senses that are a hypernym of one in the other text, as the paper's
      formula does. The default is the direction of its example.
    """

    tokenizer: stsframe.Tokenizer = stsframe.slot({"name": "spacy", "entities": False})
    depth: int = 6
    printed: bool = False

    needs = ("stop",)

    def __post_init__(self) -> None:
        if self.depth < 1:
            raise ValueError("depth must be 1 or more")

    def columns(self) -> list[Column]:
        within = "more general words within a text"
        return [Column("ab", "more general words"), Column("aa", within), Column("bb", within)]

    def extract(self, pairs: Pairs) -> NDArray[np.float64]:
        words = content_words(pairs, self.tokenizer)
        log_missing(pairs, words)
        texts = [
            {ranked[0].synset for ranked in disambiguate(text).values() if ranked} for text in words
        ]

        def hyp(a: set[int], b: set[int]) -> float:
            """HYP(A, B): Monge-Elkan, over whether a sense of B is a hypernym of one of A."""
            if self.printed:
                above = {one for synset in b for one in _hypernyms(synset, self.depth)}
                return len(a & above) / max(len(a), 1)
            return sum(not _hypernyms(synset, self.depth).isdisjoint(b) for synset in a) / max(
                len(a), 1
            )

        within = np.array([hyp(senses, senses) for senses in texts])
        across = [hyp(texts[i], texts[j]) for i, j in zip(pairs.a, pairs.b, strict=True)]
        return np.column_stack([across, within[pairs.a], within[pairs.b]])


@functools.lru_cache(MEMO_SIZE)
def _hypernyms(synset: int, depth: int) -> frozenset[int]:
    return frozenset(
        above for above, steps in wordnet().ancestors(synset).items() if 0 < steps <= depth
    )
