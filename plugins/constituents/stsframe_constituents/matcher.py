"""The eight similarities of ISCAS_NLP's section 2.3."""

import functools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_constituents.parts import CONSTITUENTS, ENTITIES, parts

_MOST_LEMMAS = 100_000


@dataclass
class Constituents:
    """Whether two texts' main constituents and named entities are aligned, and their keywords.

    `subject`, `predicate`, `object` and `complement` are 1 if the two heads are aligned; `time`,
    `location` and `person` are 1 if two entities of the kind are. Otherwise they are 0, as they
    are if a text has none. `keywords` is the aligned share of nouns, main verbs and numbers.

    - `graded`: each column is the aligned share of the whole phrases, with a word counting for
      its link's weight.
    - `weighted`: in a share, each word weighs its lemma's idf in the training texts.

    The aligner's tokenizer must parse, as `spacy` does.
    """

    graded: bool = False
    weighted: bool = False
    aligner: stsframe.Aligner = stsframe.slot("sultan")

    needs = ("stop", "lemma", "pos", "head", "dep", "entity")
    threadsafe = True

    def __post_init__(self) -> None:
        self.set_state({"texts": 0, "frequencies": {}})

    def columns(self) -> list[stsframe.Column]:
        meanings = {name: f"matching {name}s" for name in (*CONSTITUENTS, *ENTITIES)}
        meanings |= {"person": "matching people", "keywords": "matching keywords"}
        return [stsframe.Column(name, meaning, 1) for name, meaning in meanings.items()]

    def fit(self, pairs: stsframe.Pairs, scores: object = None) -> "Constituents":
        if self.weighted:
            tokens = pairs.tokens(self.aligner.tokenizer)
            seen = Counter(
                lemma
                for text in range(len(tokens))
                for lemma in sorted(set(tokens.values("lemma", text)))
            )
            self.texts_, self.frequencies_ = len(tokens), dict(seen.most_common(_MOST_LEMMAS))
        return self

    def get_state(self) -> stsframe.State:
        return {"texts": self.texts_, "frequencies": self.frequencies_}

    def set_state(self, state: stsframe.State) -> None:
        self.texts_, self.frequencies_ = int(state["texts"]), dict(state["frequencies"])

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        tokens = pairs.tokens(self.aligner.tokenizer)
        parts_of = functools.lru_cache(16)(functools.partial(parts, tokens))
        rows = np.zeros((len(pairs), len(self.columns())))
        for row, links in enumerate(pairs.links(self.aligner)):
            a, b = int(pairs.a[row]), int(pairs.b[row])
            weights = [self._weights(tokens.values("lemma", text)) for text in (a, b)]
            for column, (name, ours) in enumerate(parts_of(a).items()):
                theirs = parts_of(b)[name]
                if not (ours.heads and theirs.heads):
                    continue
                if self.graded or name == "keywords":
                    rows[row, column] = self._share(links, (ours.words, theirs.words), weights)
                else:
                    rows[row, column] = any(
                        link.i in ours.heads and link.j in theirs.heads for link in links
                    )
        return rows

    def _weights(self, lemmas: Sequence[str]) -> list[float]:
        if not self.weighted:
            return [1.0] * len(lemmas)
        return [1 + log((1 + self.texts_) / (1 + self.frequencies_.get(w, 0))) for w in lemmas]

    def _share(
        self,
        links: Sequence[stsframe.Link],
        words: tuple[set[int], set[int]],
        weights: Sequence[Sequence[float]],
    ) -> float:
        """Sim_key = 2 N_A / (N_1 + N_2), counting a word once however many links it has."""
        matched = {(side, word): 0.0 for side in (0, 1) for word in sorted(words[side])}
        for link in links:
            if link.i in words[0] and link.j in words[1]:
                for end in (0, link.i), (1, link.j):
                    matched[end] = max(matched[end], link.weight if self.graded else 1)
        total = sum(weights[side][word] for side, word in matched)
        return sum(weights[side][word] * share for (side, word), share in matched.items()) / total
