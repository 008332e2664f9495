"""The cosine of two words' vectors."""

import functools
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_vectors.files import VectorFile
from stsframe_vectors.sums import row_cosines

if TYPE_CHECKING:
    from stsframe_vectors.definitions import Defined
    from stsframe_vectors.subwords import Subwords

log = logging.getLogger(__name__)


@dataclass
class Vectors:
    """The cosine of static word vectors, or 0 where it is negative or a word has none.

    `path` is a word2vec (text or binary) or GloVe file, which may be gzipped; only its first
    `limit` words are read. A word that it lacks is tried in lower case, then capitalised, and
    then counted in the log. With no `path`, the vectors are WordLlama's, which cover every word.
    `definitions` turns those toward each word's WordNet synonyms and definitions, which mends
    words that WordLlama knows only in pieces. It acts only where `language` is English.
    """

    path: str | None = None
    limit: int = 500_000
    definitions: bool = False
    language: str = "english"

    threadsafe = True
    reason = stsframe.Reason.CLOSE_VECTORS

    def __post_init__(self) -> None:
        if self.limit < 1:
            raise ValueError("limit must be at least 1")

    @functools.cached_property
    def _source(self) -> "VectorFile | Subwords | Defined":
        if self.path is not None:
            return VectorFile(Path(self.path).expanduser(), self.limit)
        from stsframe_vectors.wordllama import installed

        return installed(self.definitions and stsframe.Language.named(self.language).english)

    def prepare(self) -> None:
        self._source.vectors([])

    def pins(self) -> dict[str, str]:
        return {"vectors": self._source.digest}

    def word_vectors(self, words: Sequence[str]) -> NDArray[np.float32]:
        """A row for each word, at its natural length; zeros for a word that has no vector."""
        vectors, missing = self._source.vectors(words)
        if missing:
            log.info("%d of %d words have no vector in %s", missing, len(words), self.path)
        return vectors

    def __call__(self, a: str, b: str) -> float:
        vectors, _ = self._source.vectors([a, b])
        return float(_cosines([a, b], vectors, np.array([0]), np.array([1]))[0])

    def batch(self, words: Sequence[str], left: NDArray[Any], right: NDArray[Any]) -> NDArray[Any]:
        return _cosines(words, self.word_vectors(words), left, right)


def _cosines(
    words: Sequence[str], vectors: NDArray[Any], left: NDArray[Any], right: NDArray[Any]
) -> NDArray[Any]:
    cosines = row_cosines(vectors, left, right)
    spelling = stsframe.Strings.intern(word.lower() for word in words).ids
    return np.where(spelling[left] == spelling[right], 1.0, cosines.clip(0, 1))
