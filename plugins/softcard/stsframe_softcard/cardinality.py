"""SM, and the fitting that the other extractors share with it."""

import functools
import logging
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe import Column, Pairs, State, Strings, Tokens
from stsframe_softcard import formulas
from stsframe_softcard.climb import climb
from stsframe_softcard.tversky import Floats, check_finite
from stsframe_softcard.words import is_word, text_of

if TYPE_CHECKING:
    from stsframe_softcard.views import Words

log = logging.getLogger(__name__)

_OF_WORD_SIM = "word_sim."


@dataclass
class SoftCardinality:
    """The 17 soft cardinality features of two texts' content words: UNAL-NLP's SM.

    Words are compared by their stems, unless the word_sim asks for another layer. A text with
    no content word keeps all its tokens.

    - `tokenizer`: gives stems and stop words.
    - `word_sim`: compares two words.
    - `p`: the softness. The higher it is, the less words that are only similar count as one.
    - `idf`: weigh words by their rarity in the training texts. An unseen word weighs the most.
    - `idf_sets`: data sets of the catalogue whose texts give the rarity instead.
    - `refit`: tune `p` and the word_sim's parameters by a hill climb from their settings, on
      the correlation of Dice's coefficient with the training scores.
    """

    tokenizer: stsframe.Tokenizer = stsframe.slot("nltk")
    word_sim: stsframe.WordSim = stsframe.slot("tversky")
    p: float = 1.0
    idf: bool = True
    idf_sets: tuple[str, ...] = ()
    refit: bool = False

    needs: ClassVar[tuple[str, ...]] = ("stem", "stop")
    _layer: ClassVar = "stem"
    _outer: ClassVar[tuple[str, ...]] = ()  # parameters that leave the cardinalities as they are

    def __post_init__(self) -> None:
        if not 0 < self.p < math.inf:
            raise ValueError("p must be a number above 0")
        self._texts = 0
        self._frequency: Mapping[str, int] = {}
        self._tuned: Mapping[str, float] = {}

    @property
    def tunable(self) -> dict[str, tuple[float, float]]:
        return {"p": (0.1, 4.1)}  # above 0, and past the largest that the paper found, 3.91

    def columns(self) -> list[Column]:
        return formulas.columns("", "words")

    def fit(self, pairs: Pairs, scores: NDArray[Any] | None) -> None:
        views = self._views(pairs)
        self._texts, self._frequency, self._tuned = 0, {}, {}
        if self.idf:
            frequency: Counter[str] = Counter()
            whole = stsframe.dataset(*self.idf_sets) if self.idf_sets else None
            corpus = Pairs(whole.texts_a, whole.texts_b) if whole else pairs
            for view in self._views(corpus) if self.idf_sets else views:
                counts = np.diff(view.bags.element_bounds).tolist()
                frequency.update(dict(zip(view.words, counts, strict=True)))
            self._texts = len(corpus.texts)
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
        text, words = text_of(tokens), self._words(tokens)
        kept = is_word(words) & ~tokens.array("stop")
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
        @functools.lru_cache(maxsize=32)  # the climb comes back only to recent points
        def cardinalities(values: tuple[tuple[str, float], ...]) -> Floats:
            return self._cardinalities(views, dict(values))

        def pearson(values: Mapping[str, float]) -> float:
            inner = tuple(item for item in values.items() if item[0] not in self._outer)
            similarity = self._similarity(cardinalities(inner), values)
            varies = similarity.std() > 1e-9 and scores.std() > 0
            return float(np.corrcoef(similarity, scores)[0, 1]) if varies else -1.0

        start = self._settings()
        for name in getattr(self.word_sim, "tunable", {}):
            start[_OF_WORD_SIM + name] = getattr(self.word_sim, name)
        return climb(pearson, start, self._bounds())
