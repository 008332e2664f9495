"""Any model as a search needs it: a score, a threshold, conflicts and vectors."""

import functools
import logging
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from stsframe.runtime.errors import UserError
from stsframe.scoring.scorer import Scorer, Texts, load_scorer
from stsframe.training.fitting import same_label

log = logging.getLogger(__name__)


_default = functools.cache(load_scorer)


def fallback_of(scorer: Scorer) -> Scorer | None:
    """The default model, if a scorer may borrow from it. It knows only English."""
    return _default() if scorer.search.fallback and scorer.config["language"] == "english" else None


def encoder_of(scorer: Scorer) -> Scorer | None:
    """The model whose vectors are searched."""
    return scorer if scorer.encoder else fallback_of(scorer)


class Similarity:
    """A scorer, with what its config's `search` section adds to it.

    A model that gives only labels scores by the chance of its "same" label. If the model names
    none, that is the label which `texts` get against themselves.
    """

    def __init__(self, scorer: Scorer, texts: Sequence[str]) -> None:
        self.scorer = scorer
        self.label: str | None = None
        if not scorer.gives_scores:
            self.label = scorer.same_label or same_label(scorer, [*filter(None, texts)] or ["0"])
        self.scale = (0.0, 1.0) if self.label else scorer.scale

    @functools.cached_property
    def encoder(self) -> Scorer | None:
        return encoder_of(self.scorer)

    def threshold(self, given: float | None, share: float) -> float:
        """The threshold given, or else the model's own, or else a `share` of its scale."""
        low, high = self.scale
        if self.label:
            log.info("this model gives labels, so the score is the chance of '%s'", self.label)
        if given is None:
            own = self.scorer.decision
            return low + share * (high - low) if own is None else own.threshold
        # 0 is how people ask for no threshold, whatever the scale.
        if not (low <= given <= high or given == 0):
            raise UserError(
                f"the threshold {given:g} is off this model's scale, {low:g} to {high:g}"
            )
        return given

    def scores(self, a: Texts, b: Texts) -> NDArray[np.float64]:
        if self.label is None:
            return self.scorer.scores(a, b)
        return (
            self.scorer.learners.chances(self.scorer.features(a, b), self.label)
            if a
            else np.empty(0)
        )

    def conflicts(self, a: Texts, b: Texts) -> list[str]:
        return self.scorer.conflicts(a, b)

    def clash(self, a: Texts, b: Texts) -> list[bool]:
        found = [self.conflicts(a, b)]
        other = fallback_of(self.scorer)
        if other and other.conflict_rules != self.scorer.conflict_rules:
            found.append(other.conflicts(a, b))
        return [any(kinds) for kinds in zip(*found, strict=True)]

    @property
    def finds_conflicts(self) -> bool:
        return bool(self.scorer.conflict_rules or fallback_of(self.scorer))

    def embed(self, texts: Texts) -> NDArray[np.float32] | None:
        return self.encoder.embed(texts) if self.encoder else None
