"""Features of how two texts' words match."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching.aligner import Matcher
from stsframe_matching.comparison import MODIFIER, NAME, NOUN, NUMBER, STOP, VERB, Comparison
from stsframe_matching.similar import OPPOSED, REST_ACROSS, REST_WITHIN, SAME, SIBLING, SPECIFIC
from stsframe_matching.sums import Sums, respelling_gains

Array = NDArray[Any]

_PRIOR = 0.1  # the mass of an imagined word, which steadies the shares of few words
_SENTENCE = 10.0  # the mass of a long sentence


class _Shares(Sums):
    def __init__(self, comparison: Comparison) -> None:
        super().__init__(comparison)
        self.size, self.matched = self.total(self.mass), self.total(self.mass * self.best)
        self._prior = _PRIOR * (self.matched / np.maximum(self.size, 1e-6))

    def share(self, part: Array, whole: Array) -> Any:
        """With little of `whole` to go by, it tends to how well the text matches in general."""
        return (part + self._prior) / (whole + _PRIOR)

    def in_kind(self, kind: int, values: Array) -> Any:
        return self.share(self.of_kind(kind, values), self.of_kind(kind))

    def in_pair(self, part: Array) -> Any:
        return _both(part) / (_both(self.size) + _PRIOR)


class _Measure(NamedTuple):
    """`of` gives a number for each pair and text, or for each pair."""

    meaning: str
    direction: int
    of: Callable[[_Shares], Array]
    each_text: bool = True


def _both(values: Array) -> Any:
    return values[:, 0] + values[:, 1]


def _soft_intersection(sums: _Shares) -> Any:
    """|A ∩ B| over each text's soft cardinality, where |A ∩ B| = |A| + |B| - |A ∪ B|."""
    cardinality, union = sums.cardinalities()
    return sums.share(_both(cardinality - union)[:, None], cardinality)


def _amount(sums: _Shares) -> Any:
    """Capped, since any two articles have more in common than a sentence holds."""
    return np.log1p(np.minimum(_both(sums.matched) / 2, _SENTENCE))


def _rest(sums: _Shares) -> Any:
    """The soft cosine of the words that the texts do not share."""
    within = sums.of_rest(REST_WITHIN) + _PRIOR
    return _both(sums.of_rest(REST_ACROSS)) / 2 / np.sqrt(within[:, 0] * within[:, 1])


def _unmatched_numbers(sums: _Shares) -> Any:
    return sums.in_pair(sums.of_kind(NUMBER, 1 - sums.link))


def _related(meaning: str, direction: int, row: int) -> _Measure:
    return _Measure(meaning, direction, lambda s: s.in_pair(s.of_rest(row)), False)


def _of_kind(words: str, kind: int) -> _Measure:
    return _Measure(f"how well the {words} match", 1, lambda s: s.in_kind(kind, s.best))


_MATCH, _MISS = "how well the words match", "words that have no match"
_ALWAYS = {
    "key_words": _Measure(_MATCH, 1, lambda s: s.share(s.total(s.key * s.best), s.total(s.key))),
    "linked": _Measure(_MATCH, 1, lambda s: s.share(s.total(s.mass * s.link), s.size)),
    "soft": _Measure(_MATCH, 1, _soft_intersection),
    "numbers": _Measure("numbers that have no match", -1, _unmatched_numbers, False),
    "order": _Measure("word order", 1, lambda s: s.share(s.ordered(), s.size)),
    "rest": _Measure("how close the differing words are", 1, _rest, False),
    "siblings": _related("different things of one kind", -1, SIBLING),
    "amount": _Measure("the amount in common", 1, _amount, False),
}
_DETAILED = {
    "shared": _Measure("words in common", 1, lambda s: s.share(s.total(s.mass * s.shared), s.size)),
    "nouns": _of_kind("nouns", NOUN),
    "verbs": _of_kind("verbs", VERB),
    "modifiers": _of_kind("modifiers", MODIFIER),
    "names": _of_kind("names", NAME),
    "stop_words": _Measure("small words in common", 1, lambda s: s.in_kind(STOP, s.link)),
    "missing": _Measure(_MISS, -1, lambda s: np.log1p(np.maximum(s.size - s.matched, 0))),
    "heaviest": _Measure(_MISS, -1, Sums.heaviest_miss),
    "narrower": _Measure("narrower and broader terms", 0, lambda s: s.of_rest(SPECIFIC)),
    "antonyms": _related("words of opposite meaning", -1, OPPOSED),
    "synonyms": _related("synonyms", 1, SAME),
    "length": _Measure("the texts' lengths", 0, lambda s: np.log1p(s.size)),
}
_MEASURES = _ALWAYS | _DETAILED | {
    "numbers:share": _Measure("how well the numbers match", 1, lambda s: s.in_kind(NUMBER, s.link)),
}  # fmt: skip
_RESPELT = stsframe.Column("respelt", "the same thing typed in another way", 1)


@dataclass
class WordMatching(Matcher):
    """Soft cardinality, greedy alignment and word order, with weightier words counting for more.

    A measure of each text gives two columns, the lower and the higher value. `detailed` adds
    measures by part of speech and lexical relation, which pay where the training data is like the
    text to be scored. `measures` names the ones to use instead. `directional` adds each first
    text's value less the second's, for learning entailment. Words are compared as the `greedy`
    aligner does.
    """

    detailed: bool = False
    directional: bool = False
    measures: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not {*_MEASURES, _RESPELT.name}.issuperset(self.measures):
            raise ValueError(f"measures must be among: {', '.join([*_MEASURES, _RESPELT.name])}")

    @classmethod
    def upgraded(cls, settings: dict[str, Any]) -> dict[str, Any]:
        if "measures" not in settings and not settings.get("typed"):
            names = [*_ALWAYS, *(_DETAILED if settings.get("detailed") else ())]
            settings = settings | {"measures": [n + ":share" * (n == "numbers") for n in names]}
        return super().upgraded(settings)

    @property
    def _names(self) -> tuple[str, ...]:
        return self.measures or (*_ALWAYS, *(_DETAILED if self.detailed else ()), _RESPELT.name)

    def columns(self) -> list[stsframe.Column]:
        return list(self._columns)

    @functools.cached_property
    def _columns(self) -> list[stsframe.Column]:
        found = []
        for key in self._names:
            if key == _RESPELT.name:
                found.append(_RESPELT)
                continue
            name, (meaning, direction, _, each_text) = key.partition(":")[0], _MEASURES[key]
            ends = ["_low", "_high"] if each_text else [""]
            found += [stsframe.Column(name + end, meaning, direction) for end in ends]
            if each_text and self.directional:
                found.append(stsframe.Column(f"{name}_lead", meaning))
        return found

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        sums, columns = _Shares(self.compare(pairs)), []
        for name in self._names:
            values = self._gains(pairs) if name == _RESPELT.name else _MEASURES[name].of(sums)
            if values.ndim == 1:
                columns.append(values)
            else:
                first, second = values.T
                columns += [np.minimum(first, second), np.maximum(first, second)]
                columns += [first - second] if self.directional else []
        return np.array(columns, np.float64).T

    def _gains(self, pairs: stsframe.Pairs) -> Array:
        if not hasattr(self.word_sim, "word_vectors"):
            return np.zeros(len(pairs))
        form = pairs.tokens(self.tokenizer).strings("form").ids
        vectors = pairs.vectors(self.tokenizer, self.word_sim)
        return respelling_gains(self.compare(pairs).links, form, vectors)
