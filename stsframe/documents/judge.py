"""The model that judges a claim's sentences, which every model has or borrows."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from stsframe.components import model_config
from stsframe.components.capabilities import ChecksClaims, Fits, GivesEntailment, offers
from stsframe.components.specs import Spec
from stsframe.config.compose import compose_job
from stsframe.runtime.errors import UserError
from stsframe.scoring.pipeline import Pipeline
from stsframe.scoring.scorer import Scorer, load_scorer, log_odds
from stsframe.text.pairs import Pairs

FAST, _READING = "support/fast", "support/balanced"


class Verdict(NamedTuple):
    """A sentence's chance, the spans of its evidence in the source, and its kinds of conflict."""

    chance: float
    spans: Sequence[tuple[int, int]]
    conflicts: list[str]


@functools.cache
def shipped(name: str) -> Scorer:
    return load_scorer(name)


def judge_of(scorer: Scorer) -> Scorer:
    """The scorer itself if it checks claims, or else the shipped one that it names."""
    if scorer.pipeline.offering(ChecksClaims):
        return scorer
    reads = scorer.pipeline.offering(GivesEntailment)
    return shipped(scorer.search.support or (_READING if reads else FAST))


class Judge:
    """A fitted model of pairs of a source and a sentence, with the parts that `scorer` lends it."""

    def __init__(self, scorer: Scorer, overrides: Sequence[str] = ()) -> None:
        self._model = judge_of(scorer)
        self._model.check_fitted()
        config = self._model.config if self._model is scorer else _lent(self._model.config, scorer)
        steps = compose_job("support", overrides, {"features": config["features"]})
        try:
            self._doubt = msgspec.convert(steps["doubt"], tuple[float, float])
        except msgspec.ValidationError:
            raise UserError("doubt is two chances, as in doubt=[0.1,0.9]") from None
        self.language: str = config["language"]
        self.pipeline = self._model.pipeline
        if steps["features"] != self._model.config["features"]:
            config = model_config.resolve(config | steps, self.language, config["seed"])
            self.pipeline = Pipeline(config, None, scorer.pipeline)
            self.pipeline.set_state(self._fitted_state())
        names = [column.name for column in self.pipeline.columns]
        if lacking := [c.name for c in self._model.pipeline.columns if c.name not in names]:
            raise UserError(f"the model needs the feature {lacking[0]}; train one without it")
        self._known = [names.index(column.name) for column in self._model.pipeline.columns]
        self._directions = np.array([column.direction for column in self.pipeline.columns], float)
        self._directions[self._known] = 0
        self.checker = next(iter(self.pipeline.offering(ChecksClaims).values()))
        reads = any(offers(part, GivesEntailment) for part in self._model.pipeline.parts)
        self._fast = Judge(shipped(FAST)) if reads else None

    def _fitted_state(self) -> Any:
        state = self._model.pipeline.get_state()
        if unfitted := self.pipeline.offering(Fits).keys() - state.keys():
            raise UserError(f"the feature {min(unfitted)} must be fitted; give it to train")
        return state

    def features(self, pairs: Pairs) -> NDArray[np.float64]:
        return self.pipeline.matrix(pairs)[:, self._known]

    def verdicts(self, sources: Sequence[str], sentences: Sequence[str]) -> list[Verdict]:
        """An inference model reads only what the fast features leave in doubt."""
        if self._fast is None:
            return self._read(Pairs(sources, sentences))
        found, (low, high) = self._fast.verdicts(sources, sentences), self._doubt
        rows = [row for row, one in enumerate(found) if low < one.chance < high]
        doubted = Pairs([sources[row] for row in rows], [sentences[row] for row in rows])
        for row, one in zip(rows, self._read(doubted), strict=True):
            found[row] = one
        return found

    def _read(self, pairs: Pairs) -> list[Verdict]:
        if not len(pairs):  # a network need not even be loaded
            return []
        matrix = self.pipeline.matrix(pairs)
        chances = self._model.learners.scores(matrix[:, self._known]).clip(0, 1)
        if self._directions.any():
            chances = expit(log_odds(chances) + matrix @ self._directions)
        kinds: list[set[str]] = [set() for _ in pairs]
        for finding in self.pipeline.findings(pairs):
            kinds[finding.pair].add(finding.kind)
        found = []
        for (source, sentence), chance, spans, own in zip(
            pairs, chances.tolist(), self.checker.evidence(pairs), kinds, strict=True
        ):
            quoted = any(source[start:end].strip() == sentence for start, end in spans)
            found.append(Verdict(1.0, spans, []) if quoted else Verdict(chance, spans, sorted(own)))
        return found


def _lent(config: Spec, scorer: Scorer) -> Spec:
    """A shipped judge's config with a model's own inference, and its aligner for its language."""
    own = scorer.config
    readers = [own["features"][key] for key in scorer.pipeline.offering(GivesEntailment)]
    slots = {"reader": readers[0]} if readers else {}
    if own["language"] != config["language"]:
        config = model_config.in_language(config, own["language"])
        slots |= {"aligner": own["aligner"]} if own["aligner"] else {}

    def filled(node: Any) -> Any:
        if not isinstance(node, dict):
            return node
        return {key: slots.get(key) or filled(value) for key, value in node.items()}

    return config | {"features": filled(config["features"])}
