"""The feature extractors. They differ in how they view a text, and in what they report."""

import functools
import logging
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe import Column, Pairs, State, Strings, Tokens
from stsframe_softcard import formulas
from stsframe_softcard.climb import climb
from stsframe_softcard.tversky import Floats, check_finite, tversky_index

if TYPE_CHECKING:
    from stsframe_softcard.views import Words

log = logging.getLogger(__name__)

_PARSER = {"name": "spacy", "entities": False}
_OF_WORD_SIM = "word_sim."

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
class SoftCardinality:
    """The 17 soft cardinality features of two texts' content words: UNAL-NLP's SM.

    Words are compared by their stems, unless the word_sim asks for another layer. A text with
    no content word keeps all its tokens.

    - `tokenizer`: gives stems and stop words.
    - `word_sim`: compares two words.
    - `p`: the softness. The higher it is, the less words that are only similar count as one.
    - `idf`: weigh words by their rarity in the training texts. An unseen word weighs the most.
    - `refit`: tune `p` and the word_sim's parameters by a hill climb from their settings, on
      the correlation of Dice's coefficient with the training scores.
    """

    tokenizer: stsframe.Tokenizer = stsframe.slot("nltk")
    word_sim: stsframe.WordSim = stsframe.slot("tversky")
    p: float = 1.0
    idf: bool = True
    refit: bool = False

    needs: ClassVar[tuple[str, ...]] = ("stem", "stop")
    _layer: ClassVar = "stem"

    def __post_init__(self) -> None:
        if not 0 < self.p < math.inf:
            raise ValueError("p must be a number above 0")
        self._texts = 0
        self._frequency: Mapping[str, int] = {}
        self._tuned: Mapping[str, float] = {}

    @property
    def tunable(self) -> dict[str, tuple[float, float]]:
        return {"p": (0.1, 4.1)}

    def columns(self) -> list[Column]:
        return _columns("", "words")

    def fit(self, pairs: Pairs, scores: NDArray[Any] | None) -> None:
        views = self._views(pairs)
        self._texts, self._frequency, self._tuned = 0, {}, {}
        if self.idf:
            frequency: Counter[str] = Counter()
            for view in views:
                counts = np.diff(view.bags.element_bounds).tolist()
                frequency.update(dict(zip(view.words, counts, strict=True)))
            self._texts = len(pairs.texts)
            # A word can stand in two views of one text.
            self._frequency = {word: min(n, self._texts) for word, n in frequency.items()}
        if self.refit and scores is None:
            log.warning("refit needs scores, so the soft cardinality keeps its settings")
        elif self.refit:
            self._tuned = self._climb(views, np.asarray(scores))
            log.info("refitted %s", ", ".join(f"{k}={v:.3g}" for k, v in self._tuned.items()))

    def extract(self, pairs: Pairs) -> Floats:
        values = self._settings() | dict(self._tuned)
        found = self._cardinalities(self._views(pairs), values)
        return np.array(self._report(found, values)).T

    def get_state(self) -> State:
        return {
            "texts": self._texts,
            "frequency": dict(self._frequency),
            "tuned": dict(self._tuned),
        }

    def set_state(self, state: State) -> None:
        texts = int(state["texts"])
        frequency = {str(word): int(n) for word, n in state["frequency"].items()}
        tuned = {str(name): float(value) for name, value in state["tuned"].items()}
        check_finite(**tuned)
        if not all(0 < n <= texts for n in frequency.values()) or set(tuned) - set(self._bounds()):
            raise ValueError("the soft cardinality's state does not fit its settings")
        self._texts, self._frequency, self._tuned = texts, frequency, tuned

    def _words(self, tokens: Tokens) -> Strings:
        layer = getattr(self.word_sim, "layer", None) or self._layer
        if layer != "form" and layer in tokens.layers:
            return tokens.strings(layer)
        form = tokens.strings("form")
        return form.renamed(word.lower() for word in form.values)

    def _views(self, pairs: Pairs) -> "list[Words]":
        from stsframe_softcard.views import Words, alphabetical

        tokens = pairs.tokens(self.tokenizer)
        text, words = _text_of(tokens), self._words(tokens)
        kept = _is_word(words) & ~tokens.array("stop")
        kept |= (np.bincount(text[kept], minlength=len(tokens)) == 0)[text]
        return [Words(pairs, text[kept], alphabetical(words.values, words.ids[kept]))]

    def _report(self, found: Floats, values: Mapping[str, float]) -> list[Floats]:
        return [row for view in found for row in formulas.features(*view)]

    def _similarity(self, found: Floats, values: Mapping[str, float]) -> Floats:
        """What the hill climb correlates with the scores."""
        return formulas.dice(*found.sum(axis=0))

    def _bounds(self) -> dict[str, tuple[float, float]]:
        inner = getattr(self.word_sim, "tunable", {})
        return self.tunable | {_OF_WORD_SIM + name: bounds for name, bounds in inner.items()}

    def _settings(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in self.tunable}

    def _cardinalities(self, views: "Sequence[Words]", values: Mapping[str, float]) -> Floats:
        changes = {
            # A word_sim's whole-number settings stay whole.
            name: round(value) if type(getattr(self.word_sim, name)) is int else value
            for key, value in values.items()
            if (name := key.removeprefix(_OF_WORD_SIM)) != key
        }
        word_sim = stsframe.clone(self.word_sim, **changes) if changes else self.word_sim
        return np.array([v.cardinalities(word_sim, self._weights(v.words), values) for v in views])

    def _weights(self, words: Sequence[str]) -> Floats:
        if not self._texts:
            return np.ones(len(words))
        return np.log((self._texts + 1) / np.array([self._frequency.get(w, 1) for w in words]))

    def _climb(self, views: "Sequence[Words]", scores: Floats) -> dict[str, float]:
        @functools.lru_cache(maxsize=32)
        def cardinalities(values: tuple[tuple[str, float], ...]) -> Floats:
            return self._cardinalities(views, dict(values))

        def pearson(values: Mapping[str, float]) -> float:
            # STS_sim's own parameters leave the cardinalities as they are.
            inner = tuple(item for item in values.items() if item[0] not in _OF_STS_SIM)
            similarity = self._similarity(cardinalities(inner), values)
            varies = similarity.std() > 1e-9 and scores.std() > 0
            return float(np.corrcoef(similarity, scores)[0, 1]) if varies else -1.0

        start = self._settings()
        for name in getattr(self.word_sim, "tunable", {}):
            start[_OF_WORD_SIM + name] = getattr(self.word_sim, name)
        return climb(pearson, start, self._bounds())


_OF_STS_SIM = {"alpha": (-1.0, 3.0), "beta": (0.0, 6.0), "bias": (-4.0, 4.0)}


@dataclass
class SoftSimilarity(SoftCardinality):
    """One similarity from 0 to 1, from the soft cardinalities of two texts' content words.

    - `coefficient`: `dice`, `overlap`, or `sts_sim`, the symmetric Tversky index of the texts.
    - `alpha`, `beta`, `bias`: those of `sts_sim`, as in the word_sim `tversky`. The defaults
      give Dice's coefficient.
    - `refit`: tune `p`, the word_sim's parameters and those of `sts_sim` by a hill climb, on
      this similarity's correlation with the training scores.
    - `tokenizer`, `word_sim`, `p`, `idf`: as in `soft_cardinality`.
    """

    coefficient: Literal["dice", "overlap", "sts_sim"] = "dice"
    alpha: float = 0.5
    beta: float = 1.0
    bias: float = 0.0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_finite(alpha=self.alpha, beta=self.beta, bias=self.bias)

    @property
    def tunable(self) -> dict[str, tuple[float, float]]:
        return super().tunable | (_OF_STS_SIM if self.coefficient == "sts_sim" else {})

    def columns(self) -> list[Column]:
        return [Column(self.coefficient, "shared words", 1)]

    def _report(self, found: Floats, values: Mapping[str, float]) -> list[Floats]:
        return [self._similarity(found, values)]

    def _similarity(self, found: Floats, values: Mapping[str, float]) -> Floats:
        a, b, u = found[0]
        if self.coefficient == "sts_sim":
            return tversky_index(a, b, a + b - u, values["alpha"], values["beta"], values["bias"])
        coefficient = formulas.dice if self.coefficient == "dice" else formulas.overlap
        return coefficient(a, b, u).clip(0, 1)


@dataclass
class PosCardinality(SoftCardinality):
    """The 17 soft cardinality features for each of nine parts of speech: UNAL-NLP's POS.

    Words are compared as written, in lower case, and stop words count.

    - `tokenizer`: gives Penn Treebank tags.
    - `word_sim`, `p`, `idf`, `refit`: as in `soft_cardinality`.
    """

    tokenizer: stsframe.Tokenizer = stsframe.slot(_PARSER)

    needs = ("tag",)
    _layer = "form"

    def columns(self) -> list[Column]:
        return [c for name, (what, _) in TABLE_3.items() for c in _columns(f"{name}_", what)]

    def _views(self, pairs: Pairs) -> "list[Words]":
        from stsframe_softcard.views import Words, alphabetical

        tokens = pairs.tokens(self.tokenizer)
        text, words, tag = _text_of(tokens), self._words(tokens), tokens.strings("tag")
        classes = [np.isin(tag.values, tags.split())[tag.ids] for _, tags in TABLE_3.values()]
        return [Words(pairs, text[k], alphabetical(words.values, words.ids[k])) for k in classes]


@dataclass
class DependencyCardinality(SoftCardinality):
    """The 17 soft cardinality features of two texts' dependencies: UNAL-NLP's DEP.

    A dependency is a label, a head and a dependent, and weighs the mean of its words' weights.

    - `tokenizer`: gives a dependency parse.
    - `label_weight`, `head_weight`, `dependent_weight`: the paper's γ, δ and λ. Two dependencies
      are as alike as the mean of their parts' similarities under these weights.
    - `word_sim`, `p`, `idf`, `refit`: as in `soft_cardinality`; `refit` tunes the weights too.
    """

    tokenizer: stsframe.Tokenizer = stsframe.slot(_PARSER)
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
        return _columns("", "grammatical relations")

    def _views(self, pairs: Pairs) -> "list[Words]":
        from stsframe_softcard.views import Dependencies, alphabetical

        tokens = pairs.tokens(self.tokenizer)
        text, words, label = _text_of(tokens), self._words(tokens), tokens.strings("dep")
        kept = np.flatnonzero(_is_word(words))
        heads = (tokens.bounds[text] + tokens.array("head"))[kept]
        labels = alphabetical(label.values, label.ids[kept])
        ends = alphabetical(words.values, words.ids[np.concatenate([heads, kept])])
        return [Dependencies(pairs, text[kept], labels, ends)]


def _columns(prefix: str, what: str) -> list[Column]:
    return [
        Column(prefix + name, meaning.format(what), direction)
        for name, (meaning, direction) in formulas.FEATURES.items()
    ]


def _text_of(tokens: Tokens) -> NDArray[np.int32]:
    return np.repeat(np.arange(len(tokens), dtype=np.int32), np.diff(tokens.bounds))


def _is_word(words: Strings) -> NDArray[np.bool_]:
    """Whether each token has a letter or a digit."""
    found = [word.isalnum() or any(map(str.isalnum, word)) for word in words.values]
    return np.array(found, bool)[words.ids]
