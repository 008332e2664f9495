"""Word vectors from a sentence encoder."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe import Reason
from stsframe_transformers.checkpoints import MULTILINGUAL, Checkpoint

_MOST_KEPT = 100_000  # words; 150 MB of MiniLM's vectors
_LENGTH = 15.0  # a vector's length is its word's weight, and this is a typical word's in WordLlama


@dataclass
class EncodedWords(Checkpoint):
    """The cosine of two words, each encoded alone by a sentence encoder, or 0 if it is negative.

    A multilingual encoder thus matches a word with its translation. All that an encoder gives
    lies near its vector for no text at all, so that direction is taken out. `model`, `revision`
    and `device` are as for `bi_encoder`.
    """

    model: str = MULTILINGUAL

    reason = Reason.CLOSE_VECTORS

    def __post_init__(self) -> None:
        self._kept: dict[str, NDArray[np.float32]] = {}

    def prepare(self) -> None:
        self._open("SentenceTransformer")

    def word_vectors(self, words: Sequence[str]) -> NDArray[np.float32]:
        kept = self._kept = self._kept if len(self._kept) < _MOST_KEPT else {}
        if new := [word for word in dict.fromkeys(words) if word not in kept]:
            vectors = self._encode(new)
            vectors -= np.outer(vectors @ self._blank, self._blank)
            lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
            # What is left of a word that the encoder cannot see is rounding.
            kept |= zip(new, vectors * (lengths > 0.01) * _LENGTH / (lengths + 1e-9), strict=True)
        found = [kept[word] for word in words]
        return np.array(found, np.float32).reshape(len(words), len(self._blank))

    def __call__(self, a: str, b: str) -> float:
        one, other = self.word_vectors([a, b]) / _LENGTH
        return 1.0 if a == b else float(np.clip(one @ other, 0, 1))

    @functools.cached_property
    def _blank(self) -> NDArray[np.float32]:
        return np.asarray(self._encode([""])[0])

    def _encode(self, words: list[str]) -> NDArray[Any]:
        network = self._open("SentenceTransformer")
        options = {"batch_size": 256, "normalize_embeddings": True, "show_progress_bar": False}
        return np.asarray(network.encode(words, **options))
