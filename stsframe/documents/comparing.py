"""The user's model, as the steps of `diff` may ask it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from stsframe.components.protocols import Finding
from stsframe.documents.cascade import Cascade
from stsframe.runtime.threads import spans
from stsframe.scoring.scorer import Scorer
from stsframe.text.languages import Language
from stsframe.text.pairs import Pairs

Scores = NDArray[np.float64]


def language_of(scorer: Scorer, text: str) -> str:
    """A model for English, or for any language, may be given a document in another."""
    spoken = Language.named(scorer.config["language"])
    if spoken.english or spoken.varies:
        spoken = Language.of(text[max(0, len(text) // 2 - 200) :][:2000])
    return spoken.name


class Comparison:
    def __init__(self, scorer: Scorer, language: str, sample: Sequence[str]) -> None:
        self.language, self._scorer, self._models = language, scorer, Cascade(scorer, sample)

    def alike(self, a: Sequence[str], b: Sequence[str], least: Scores) -> Scores:
        return self._models.alike(a, b, least)

    def same(self, a: Sequence[str], b: Sequence[str]) -> Scores:
        return np.nan_to_num(self._models.words.same(a, b)) if a else np.empty(0)

    def follows(self, a: Sequence[str], b: Sequence[str]) -> Scores:
        if not self._models.reader:
            return np.ones(len(a))
        return self._models.entailment([*a, *b], [*b, *a]).reshape(2, -1).min(axis=0)

    def findings(self, a: Sequence[str], b: Sequence[str]) -> list[Finding]:
        return [
            found._replace(pair=span.start + found.pair)
            for span in (spans(a, b, 1) if a else ())
            for found in self._models.rules.pipeline.findings(Pairs(a[span], b[span]))
        ]

    def scores(self, a: Sequence[str], b: Sequence[str]) -> Scores:
        """On the user's model's scale, though a cheaper one may give them."""
        (low, high), cheap = self._scorer.scale, self._models.affordable
        return low + (high - low) * cheap.unit(cheap.scores(a, b))
