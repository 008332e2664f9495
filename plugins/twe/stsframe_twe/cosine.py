"""The cosine of two texts, each the sum of its words' topical vectors."""

import functools
import logging
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_twe import corpus
from stsframe_twe.embeddings import TopicalVectors, locate

log = logging.getLogger(__name__)

# The frequency at which a word counts half, in the smooth inverse frequency of Arora et al. 2017.
_HALF_WEIGHT = 1e-3


@dataclass
class TopicalCosine:
    """The cosine of the sums of two texts' topical word vectors (TWE-2).

    - `path`: a file from `stsframe train-twe`. The default vectors are English, and are trained
      on first use from a sample of Wikipedia.
    - `weighted`: compose by a weighted sum, in which words count less the commoner they are.
    - `topical`: with this off, every word takes its plain skip-gram vector, whatever its topic.

    A word with no vector in its topic takes its plain one. A word with none at all is left out,
    and counted in the log.
    """

    path: str | None = None
    weighted: bool = False
    topical: bool = True

    threadsafe = True

    @property
    def languages(self) -> tuple[str, ...] | None:
        return ("english",) if self.path is None else None

    @functools.cached_property
    def _model(self) -> TopicalVectors:
        return TopicalVectors.load(self.path)

    @functools.cached_property
    def _digest(self) -> str:
        return stsframe.sha256(locate(self.path))

    def prepare(self) -> None:
        self._model.lookup([])

    def pins(self) -> dict[str, str]:
        return {"twe": self._digest}

    def columns(self) -> list[stsframe.Column]:
        return [stsframe.Column("cosine", "the meaning of the words in their topics", 1)]

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        model = self._model
        weights = _HALF_WEIGHT / (_HALF_WEIGHT + model.counts / model.counts.sum())
        sums = np.zeros((len(pairs.texts), model.table.shape[1]))
        total = unknown = 0
        for row, text in enumerate(pairs.texts):
            numbers = model.lookup(corpus.words(text))
            known = numbers[numbers >= 0]
            total, unknown = total + len(numbers), unknown + len(numbers) - len(known)
            vectors = model.table[
                model.senses[known, model.topics(known)] if self.topical else known
            ]
            sums[row] = (vectors * weights[known, None] if self.weighted else vectors).sum(axis=0)
        if unknown:
            log.info("%d of %d words have no topical vector, and were left out", unknown, total)
        sums /= np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-30)
        cosines = (sums[pairs.a] * sums[pairs.b]).sum(axis=1).clip(-1, 1)
        return np.where(pairs.a == pairs.b, 1.0, cosines)[:, None]
