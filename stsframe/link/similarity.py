"""Any model as a search needs it: a score, a threshold, conflicts and vectors."""

import functools
import logging
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stsframe.components.capabilities import KeepsVectors, offers
from stsframe.link.confidence import Weights
from stsframe.runtime.errors import UserError
from stsframe.runtime.progress import progress
from stsframe.runtime.threads import spans
from stsframe.scoring.scorer import Scorer, Texts, load_scorer
from stsframe.text.collection import Vectors
from stsframe.text.languages import ENGLISH, Language
from stsframe.training.fitting import same_label

log = logging.getLogger(__name__)


_shipped = functools.cache(load_scorer)


def fallback_of(scorer: Scorer) -> Scorer | None:
    """The default model, if a scorer may borrow from it. It knows only English."""
    english = Language.named(scorer.config["language"]) is ENGLISH
    return _shipped("default") if scorer.search.fallback and english else None


def finders(scorer: Scorer) -> list[Scorer]:
    """The model, and the default if that has other rules: a paper's run knows only negation."""
    other = fallback_of(scorer)
    found = [scorer, other] if other and other.conflict_rules != scorer.conflict_rules else [scorer]
    return [one for one in found if one.conflict_rules]


def encoder_of(scorer: Scorer) -> Scorer | None:
    """The model whose vectors are searched."""
    if scorer.search.cascade:
        return _shipped(scorer.search.cascade)
    return scorer if scorer.encoder else fallback_of(scorer)


class Judged(NamedTuple):
    """As a `Judgement`, but every model has scores."""

    scores: NDArray[np.float64]
    same: NDArray[np.float64]
    near: NDArray[np.float64]
    replaced: NDArray[np.float64]
    conflicts: list[str]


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
            scorer.same_label = self.label
        self.scale = (0.0, 1.0) if self.label else scorer.scale

    @property
    def encoder(self) -> Scorer | None:
        return encoder_of(self.scorer)

    @functools.cached_property
    def cheap(self) -> "Similarity | None":
        """The model that shortlists for this one, if this one is costly."""
        name = self.scorer.search.cascade
        return Similarity(_shipped(name), ()) if name else None

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "cheap"}

    def unit(self, scores: NDArray[Any]) -> NDArray[np.float64]:
        """Scores on a scale from 0 to 1."""
        low, high = self.scale
        return np.asarray(((scores - low) / (high - low)).clip(0, 1))

    def remember(self, texts: Texts, vectors: Vectors) -> None:
        """Spare the encoder texts whose vectors are known, if it would encode them to score."""
        encoder = self.encoder
        if encoder and offers(
            own := encoder.pipeline.extractors[str(encoder.encoder)], KeepsVectors
        ):
            own.remember(texts, vectors.codes.astype(np.float32))

    def threshold(self, given: float | None, share: float) -> float:
        """The threshold given, or else the model's own, or else a `share` of its scale."""
        low, high = self.scale
        if self.label:
            log.info("the score is the chance of '%s'; search.same_label names another", self.label)
        if given is None:
            own = self.scorer.decision
            return low + share * (high - low) if own is None else own.threshold
        return self.checked(given)

    def checked(self, given: float) -> float:
        low, high = self.scale
        # 0 is how people ask for no threshold, whatever the scale.
        if not (low <= given <= high or given == 0):
            raise UserError(
                f"the threshold {given:g} is off this model's scale, {low:g} to {high:g}"
            )
        return given

    @property
    def confidence(self) -> Weights:
        """The weights that were fitted for the model, or else the nearest shipped one's."""
        return (
            self.scorer.confidence or _shipped(self.scorer.search.cascade or "default").confidence
        )

    def judge(self, a: Texts, b: Texts) -> Judged:
        found = self.scorer.judge(a, b)
        scores = found.same if found.scores is None else found.scores
        return Judged(scores, found.same, found.near, found.replaced, found.conflicts)

    def vectors(self, texts: Texts) -> Vectors:
        if self.encoder is None:
            return Vectors.of(np.empty((len(texts), 0), np.float32))
        parts = spans(texts, texts, 1) or [slice(0)]
        if len(parts) > 1:
            parts = progress(parts, "embedding", unit="batch")
        return Vectors.joined([Vectors.of(self.encoder.embed(texts[part])) for part in parts])
