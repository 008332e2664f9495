"""The `differences` extractor."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_sameness import network
from stsframe_sameness.signs import Described, describe
from stsframe_words import prepare_typed

Array = NDArray[Any]

_MOST = 8.0  # of the log odds, either way
_MEANING = "the differences that matter"


@dataclass
class Differences:
    """Learns how much each word that `aligner` leaves over, or finds moved, matters.

    A word may be replaced, added, inflected, respelt or moved. A network of `width` hidden units
    gives each such difference a cost, from the kind of its words, their link and their neighbours.
    Costs add up, and shared text takes nothing from them. Words that differ in `least_uses`
    training pairs or more also get weights of their own; the others are judged by their kind.

    It is fitted in `epochs` passes, on scores: 1 for the same, and 0 for different.
    """

    aligner: stsframe.Aligner = stsframe.slot("greedy")
    language: str = "english"
    width: int = 24
    epochs: int = 40
    least_uses: int = 40
    seed: int = 1

    needs = ("stem", "stop", "lemma", "pos")
    threadsafe = True
    learns_from_gold = True

    def __post_init__(self) -> None:
        if min(self.width, self.epochs, self.least_uses) < 1:
            raise ValueError("width, epochs and least_uses must be 1 or more")

    def prepare(self) -> None:
        prepare_typed(self.language)

    def columns(self) -> list[stsframe.Column]:
        return [
            stsframe.Column("odds", _MEANING, 1),
            stsframe.Column("worst", _MEANING, -1),
            stsframe.Column("count", "the number of differences"),
        ]

    def fit(self, pairs: stsframe.Pairs, scores: Array | None) -> None:
        if scores is None:
            raise stsframe.UserError("differences learns from scores or yes and no, not classes")
        found = self._describe(pairs)
        uses = np.unique(found.text // 2 * len(found.spellings) + found.words[0])
        counts = Counter((uses % len(found.spellings)).tolist())
        words = sorted(found.spellings[k] for k, n in counts.items() if n >= self.least_uses)
        self.rows_ = {word: row for row, word in enumerate(words, 1)}
        size = len(found.words) * len(words) + 1, self.width, self.epochs
        given = found.signs.T.copy(), self._rows(found), found.text // 2, scores
        self.network_ = network.fitted(*given, size, self.seed)

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        found, costs = self._describe(pairs), self._costs(pairs)
        pair, worst = found.text // 2, np.zeros(len(pairs))
        total = (np.bincount(pair, costs, len(pairs)) + network.LEAST).clip(max=_MOST)
        np.maximum.at(worst, pair, costs)
        count = np.log1p(np.bincount(pair, minlength=len(pairs)).clip(max=30))
        return np.column_stack([-np.log(np.expm1(total)), -np.expm1(-worst), count])

    def twins(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        found, worst = self._describe(pairs), np.zeros(len(pairs))
        np.maximum.at(worst, found.text // 2, self._costs(pairs) * found.grammar)
        adds = np.bincount(found.text[found.added] // 2, minlength=len(pairs)) > 0
        return np.stack([found.near, np.where(adds, -np.expm1(-worst), 1)])

    def differences(self, pairs: stsframe.Pairs) -> Iterator[stsframe.Finding]:
        found = self._describe(pairs)
        costs, forms = self._costs(pairs), pairs.tokens(self.aligner.tokenizer).strings("form")
        order = np.lexsort((-costs, found.text // 2))
        for k in order[np.unique(found.text[order] // 2, return_index=True)[1]].tolist():
            pair, side = divmod(int(found.text[k]), 2)
            words = [forms.values[forms.ids[t]] for t in (found.token[k], found.other[k])]
            if found.moved[k]:
                yield stsframe.Finding(pair, "moved", f"“{words[0]}” stands in another place")
            elif found.other[k] < 0:
                yield stsframe.Finding(pair, "added", f"only one text has “{words[0]}”")
            else:
                a, b = words[:: -1 if side else 1]
                yield stsframe.Finding(pair, "replaced", f"one text has “{a}” and the other “{b}”")

    def get_state(self) -> stsframe.State:
        return {"words": list(self.rows_), "network": self.network_._asdict()}

    def set_state(self, state: stsframe.State) -> None:
        self.rows_ = {word: row for row, word in enumerate(state["words"], 1)}
        parts = {name: np.asarray(part, np.float32) for name, part in state["network"].items()}
        self.network_ = network.Network(**parts)

    def _describe(self, pairs: stsframe.Pairs) -> Described:
        key = describe, repr(self.aligner), self.language
        return pairs.memo(key, lambda: describe(pairs, self.aligner, self.language))

    def _rows(self, found: Described) -> Array:
        """Each role of a known word has a row of its own."""
        rows = np.array([self.rows_.get(word, 0) for word in found.spellings])[found.words]
        return np.where(rows > 0, rows + np.arange(len(rows))[:, None] * len(self.rows_), 0)

    def _costs(self, pairs: stsframe.Pairs) -> Array:
        found, fitted = self._describe(pairs), self.network_

        def costs() -> tuple[Array, network.Network]:  # holding it keeps its id from being reused
            return fitted.costs(found.signs.T, self._rows(found)), fitted

        return pairs.memo((Differences, id(fitted)), costs)[0]
