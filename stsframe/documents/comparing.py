"""The user's model, as the steps of `diff` may ask it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from stsframe.components.capabilities import GivesEntailment
from stsframe.components.protocols import Finding
from stsframe.link.similarity import Similarity, fallback_of
from stsframe.runtime.threads import spans
from stsframe.scoring.scorer import Scorer
from stsframe.text.languages import Language
from stsframe.text.pairs import Pairs

Scores = NDArray[np.float64]

_DOUBT = 0.1  # how far a costly model's score is likely to be from a cheap one's


def language_of(scorer: Scorer, text: str) -> str:
    """A model for English, or for any language, may be given a document in another."""
    spoken = Language.named(scorer.config["language"])
    if spoken.english or spoken.varies:
        spoken = Language.of(text[max(0, len(text) // 2 - 200) :][:2000])
    return spoken.name


class Comparison:
    """A costly model is spared: a cheap one scores, and the default finds conflicts and `same`."""

    def __init__(self, scorer: Scorer, language: str, sample: Sequence[str]) -> None:
        self.language, self._own = language, Similarity(scorer, sample)
        self._words = fallback_of(scorer) or scorer
        self._reader = next(iter(scorer.pipeline.offering(GivesEntailment).values()), None)
        self._cheap = self._own.cheap or self._own
        if self._reader and self._cheap is self._own:
            self._cheap = Similarity(self._words, sample)

    def alike(self, a: Sequence[str], b: Sequence[str], least: Scores) -> Scores:
        scores = _unit_scores(self._cheap, a, b)
        if self._cheap is not self._own:
            rows = np.flatnonzero(abs(scores - least) < _DOUBT).tolist()
            scores[rows] = _unit_scores(self._own, [a[k] for k in rows], [b[k] for k in rows])
        return scores

    def same(self, a: Sequence[str], b: Sequence[str]) -> Scores:
        return np.nan_to_num(self._words.same(a, b)) if a else np.empty(0)

    def follows(self, a: Sequence[str], b: Sequence[str]) -> Scores:
        if not (self._reader and a):  # the network need not even be loaded
            return np.ones(len(a))
        self._own.scorer.pipeline.prepare()
        return self._reader.entailment(Pairs([*a, *b], [*b, *a])).reshape(2, -1).min(axis=0)

    def findings(self, a: Sequence[str], b: Sequence[str]) -> list[Finding]:
        rules = self._cheap.scorer if self._cheap.scorer.conflict_rules else self._words
        return [
            found._replace(pair=span.start + found.pair)
            for span in (spans(a, b, 1) if a else ())
            for found in rules.pipeline.findings(Pairs(a[span], b[span]))
        ]

    def scores(self, a: Sequence[str], b: Sequence[str]) -> Scores:
        """On the user's model's scale, though a cheaper one may give them."""
        low, high = self._own.scale
        return low + (high - low) * _unit_scores(self._cheap, a, b)


def _unit_scores(model: Similarity, a: Sequence[str], b: Sequence[str]) -> Scores:
    if not a:
        return np.empty(0)
    return model.unit(model.judge(a, b).scores if model.label else model.scorer.scores(a, b))
