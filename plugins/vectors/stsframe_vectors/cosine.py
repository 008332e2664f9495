"""The cosine of two texts, each the sum of its words' vectors."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_vectors.similarity import Vectors
from stsframe_vectors.sums import row_cosines, sum_rows


@dataclass
class SummedVectors:
    """The settings of an extractor that reads each text as the sum of its words' vectors."""

    stop_words: bool = True
    tokenizer: stsframe.Tokenizer = stsframe.slot("words")
    word_sim: stsframe.WordSim = stsframe.slot("vectors")

    threadsafe = True

    @property
    def needs(self) -> tuple[str, ...]:
        return () if self.stop_words else ("stop",)

    @functools.cached_property
    def _source(self) -> Any:
        return self.word_sim if hasattr(self.word_sim, "word_vectors") else Vectors()

    def pins(self) -> dict[str, str]:
        return {} if self._source is self.word_sim else dict(self._source.pins())

    def _sums(self, pairs: stsframe.Pairs) -> NDArray[np.float32]:
        tokens = pairs.tokens(self.tokenizer)
        words = tokens.strings("form").ids
        vectors = pairs.vectors(self.tokenizer, self._source)
        texts = np.arange(len(tokens)).repeat(np.diff(tokens.bounds))
        counted = slice(None) if self.stop_words else ~tokens.array("stop")
        return sum_rows(vectors, words[counted], texts[counted], len(tokens))

    def _cosines(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        cosines = row_cosines(self._sums(pairs), pairs.a, pairs.b)
        cosines[pairs.a == pairs.b] = 1
        return cosines


@dataclass
class VectorCosine(SummedVectors):
    """The cosine of the sums of two texts' word vectors.

    The vectors are those of `word_sim`, or the default ones if it has no `word_vectors` method.
    With `stop_words` off, they are left out of the sums. `embed` gives each sum as a unit vector.
    """

    def columns(self) -> list[stsframe.Column]:
        return [stsframe.Column("cosine", "the overall meaning of the words", 1)]

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        return self._cosines(pairs)[:, None]

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        pairs = stsframe.Pairs(texts, texts)
        sums = self._sums(pairs)[pairs.a]
        lengths = np.linalg.norm(sums, axis=1, keepdims=True)
        return np.divide(sums, lengths, out=sums, where=lengths > 0)
