"""Which model does which part of a job on documents, so that a costly one reads little."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from stsframe.components.capabilities import GivesEntailment
from stsframe.link.similarity import Similarity, fallback_of
from stsframe.scoring.scorer import Scorer
from stsframe.text.pairs import Pairs

_DOUBT = 0.1  # how far a costly model's score is likely to be from a cheap one's


class Cascade:
    """The model that the user chose, `own`, and those that work for it.

    `words` links words, and `rules` finds conflicts. `reader` is the own model's inference model,
    if it has one. `affordable` may score any number of pairs: it is `own`, unless that is costly.
    """

    def __init__(self, scorer: Scorer, sample: Sequence[str]) -> None:
        self.own = Similarity(scorer, sample)
        self.words = fallback_of(scorer) or scorer
        self.reader = next(iter(scorer.pipeline.offering(GivesEntailment).values()), None)
        self.affordable = self.own.cheap or self.own
        if self.reader and self.affordable is self.own:
            self.affordable = Similarity(self.words, sample)
        self.rules = self.affordable.scorer if self.affordable.scorer.conflict_rules else self.words

    def alike(
        self, a: Sequence[str], b: Sequence[str], least: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        """Scores from 0 to 1. A costly model gives those that are near the `least` that counts."""
        scores = self.affordable.unit(self.affordable.scores(a, b))
        if self.affordable is not self.own:
            rows = np.flatnonzero(abs(scores - least) < _DOUBT).tolist()
            scores[rows] = self.own.unit(self.own.scores(*([s[k] for k in rows] for s in (a, b))))
        return scores

    def entailment(self, a: Sequence[str], b: Sequence[str]) -> NDArray[np.float64]:
        """The chance that each of `b` follows from its `a`."""
        assert self.reader
        if not a:  # the network need not even be loaded
            return np.empty(0)
        self.own.scorer.pipeline.prepare()
        return self.reader.entailment(Pairs(a, b))
