"""The `inference` and `model_odds` extractors, which together correct a fast model's chance."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_support.grounding import Grounding


def _odds(chances: NDArray[Any], surest: float) -> NDArray[np.float64]:
    chances = np.clip(chances, surest, 1 - surest)
    return np.asarray(np.log(chances / (1 - chances)))


@dataclass
class Inference:
    """Whether a sentence follows from, or contradicts, the evidence that `grounding` picks.

    `reader` is any extractor that gives entailment, such as `onnx_nli` or `nli`. If it cannot tell
    contradiction too, half of what does not follow counts as that.
    """

    reader: stsframe.FeatureExtractor = stsframe.slot("onnx_nli")
    grounding: stsframe.FeatureExtractor = stsframe.slot("grounding")

    threadsafe = True

    def __post_init__(self) -> None:
        if not (hasattr(self.reader, "entailment") and isinstance(self.grounding, Grounding)):
            raise ValueError("reader must give entailment, and grounding must be `grounding`")
        self._reader: Any = self.reader
        self._grounding = self.grounding

    def columns(self) -> list[stsframe.Column]:
        follows, denied = "the claim following from its evidence", "the evidence contradicting it"
        return [
            *(stsframe.Column(name, follows, 1) for name in ("follows", "follows_odds")),
            *(stsframe.Column(name, denied, -1) for name in ("denied", "denied_odds")),
            *(stsframe.Column(name, "the claim's length") for name in ("length", "short")),
        ]

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        readings = self._grounding.read(pairs)
        asked = stsframe.Pairs([one.premise for one in readings], [claim for _, claim in pairs])
        follows = self._reader.entailment(asked)
        told = hasattr(self._reader, "contradiction")
        denied = self._reader.contradiction(asked) if told else (1 - follows) / 2
        sizes = ([one.row[name] for one in readings] for name in ("length", "short"))
        return np.column_stack([follows, _odds(follows, 1e-4), denied, _odds(denied, 1e-4), *sizes])

    def evidence(self, pairs: stsframe.Pairs) -> list[list[tuple[int, int]]]:
        return self._grounding.evidence(pairs)

    def asserted(self, sentence: str, alone: bool) -> str:
        return self._grounding.asserted(sentence, alone)

    def findings(self, pairs: stsframe.Pairs) -> Iterable[stsframe.Finding]:
        return self._grounding.findings(pairs)


@dataclass
class ModelOdds:
    """The log odds of a shipped or saved `model` whose score is a chance."""

    model: str = "support/fast"

    threadsafe = True

    def columns(self) -> list[stsframe.Column]:
        return [stsframe.Column("odds", "what the words alone suggest", 1)]

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        chances = _loaded(self.model).score([a for a, _ in pairs], [b for _, b in pairs])
        return _odds(np.nan_to_num(chances), 0.01)[:, None]


@functools.cache
def _loaded(name: str) -> stsframe.Model:
    return stsframe.load(name)
