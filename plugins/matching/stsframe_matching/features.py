"""Features of how two texts' words match."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching.aligner import Matcher
from stsframe_matching.sums import MODIFIER, NAME, NOUN, NUMBER, STOP, VERB

Array = NDArray[Any]

_PRIOR = 0.1  # the mass of an imagined word, which steadies the shares of few words
_SENTENCE = 10.0  # the mass of a long sentence


class _Measure(NamedTuple):
    """`of` takes `SUMS` by pair and text, and gives a number for each text, or for both."""

    meaning: str
    direction: int
    of: Callable[["_Sums"], Array]
    each_text: bool = True


class _Sums(dict[str, Array]):
    """The fields of `sums.SUMS`, by pair and text."""

    def __init__(self, sums: Array) -> None:
        self._sums = sums
        self.prior = _PRIOR * (self["best"] / np.maximum(self["mass"], 1e-6))
        self.whole = _both(self["mass"]) + _PRIOR

    def __missing__(self, name: str) -> Array:
        field = self[name] = self._sums[name]
        return field

    def share(self, part: Array, whole: Array) -> Any:
        """With little of `whole` to go by, it tends to how well the text matches in general."""
        return (part + self.prior) / (whole + _PRIOR)


def _both(values: Array) -> Any:
    return values[:, 0] + values[:, 1]


def _of_text(name: str) -> Callable[[_Sums], Array]:
    return lambda sums: sums.share(sums[name], sums["mass"])


def _of_kind(name: str, kind: int) -> Callable[[_Sums], Array]:
    return lambda sums: sums.share(sums[name][..., kind], sums["kind_mass"][..., kind])


def _of_both(name: str) -> Callable[[_Sums], Array]:
    return lambda sums: _both(sums[name]) / sums.whole


def _unlinked(kind: int) -> Callable[[_Sums], Array]:
    return lambda s: _both(s["kind_mass"][..., kind] - s["kind_link"][..., kind]) / s.whole


def _soft_intersection(sums: _Sums) -> Any:
    """|A ∩ B| over each text's soft cardinality, where |A ∩ B| = |A| + |B| - |A ∪ B|."""
    return sums.share(_both(sums["cardinality"] - sums["union"])[:, None], sums["cardinality"])


def _amount(sums: _Sums) -> Any:
    """Capped, since any two articles have more in common than a sentence holds."""
    return np.log1p(np.minimum(_both(sums["best"]) / 2, _SENTENCE))


def _rest(sums: _Sums) -> Any:
    """The soft cosine of the words that the texts do not share."""
    within = sums["rest_within"] + _PRIOR
    return _both(sums["rest_across"]) / 2 / np.sqrt(within[:, 0] * within[:, 1])


_MATCH, _MISS = "how well the words match", "words that have no match"
_ALWAYS = {
    "key_words": _Measure(_MATCH, 1, lambda s: s.share(s["key_best"], s["key"])),
    "linked": _Measure(_MATCH, 1, _of_text("link")),
    "soft": _Measure(_MATCH, 1, _soft_intersection),
    "numbers": _Measure("how well the numbers match", 1, _of_kind("kind_link", NUMBER)),
    "order": _Measure("word order", 1, _of_text("ordered")),
    "rest": _Measure("how close the differing words are", 1, _rest, False),
    "siblings": _Measure("different things of one kind", -1, _of_both("sibling"), False),
    "amount": _Measure("the amount in common", 1, _amount, False),
}
_DETAILED = {
    "shared": _Measure("words in common", 1, _of_text("shared")),
    "nouns": _Measure("how well the nouns match", 1, _of_kind("kind_best", NOUN)),
    "verbs": _Measure("how well the verbs match", 1, _of_kind("kind_best", VERB)),
    "modifiers": _Measure("how well the modifiers match", 1, _of_kind("kind_best", MODIFIER)),
    "names": _Measure("how well the names match", 1, _of_kind("kind_best", NAME)),
    "stop_words": _Measure("small words in common", 1, _of_kind("kind_link", STOP)),
    "missing": _Measure(_MISS, -1, lambda s: np.log1p(np.maximum(s["mass"] - s["best"], 0))),
    "heaviest": _Measure(_MISS, -1, lambda s: s["heaviest_miss"]),
    "narrower": _Measure("narrower and broader terms", 0, lambda s: s["narrower"]),
    "antonyms": _Measure("words of opposite meaning", -1, _of_both("antonym"), False),
    "synonyms": _Measure("synonyms", 1, _of_both("synonym"), False),
    "length": _Measure("the texts' lengths", 0, lambda s: np.log1p(s["mass"])),
}
# It takes the place of a share that is as high with no numbers as with the same ones.
_TYPED = {"numbers": _Measure("numbers that have no match", -1, _unlinked(NUMBER), False)}
_RESPELT = stsframe.Column("respelt", "the same thing typed in another way", 1)


@dataclass
class WordMatching(Matcher):
    """Soft cardinality, greedy alignment and word order, with weightier words counting for more.

    A measure of each text gives two columns, the lower and the higher value. `detailed` adds
    measures by part of speech and lexical relation, which pay where the training data is like the
    text to be scored. `directional` adds each first text's value less the second's, for learning
    entailment. Words are compared as the `greedy` aligner does.
    """

    detailed: bool = False
    directional: bool = False

    @property
    def _measures(self) -> dict[str, _Measure]:
        measures = _ALWAYS | _DETAILED if self.detailed else _ALWAYS
        return measures | _TYPED if self.typed else measures

    def columns(self) -> list[stsframe.Column]:
        return list(self._columns)

    @functools.cached_property
    def _columns(self) -> list[stsframe.Column]:
        found = []
        for name, (meaning, direction, _, each_text) in self._measures.items():
            ends = ["_low", "_high"] if each_text else [""]
            found += [stsframe.Column(name + end, meaning, direction) for end in ends]
            if each_text and self.directional:
                found.append(stsframe.Column(f"{name}_lead", meaning))
        return [*found, _RESPELT] if self.typed else found

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        found = self._compare(pairs)
        sums, columns = _Sums(found.sums), []
        for measure in self._measures.values():
            values = measure.of(sums)
            if measure.each_text:
                first, second = values[:, 0], values[:, 1]
                columns += [np.minimum(first, second), np.maximum(first, second)]
                columns += [first - second] if self.directional else []
            else:
                columns.append(values)
        if self.typed:
            columns.append(found.gains)
        return np.array(columns, np.float64).T
