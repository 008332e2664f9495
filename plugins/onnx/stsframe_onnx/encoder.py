"""Features from a sentence encoder's vectors."""

import itertools
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_onnx import files, network

_MOST_KEPT = 100_000  # texts; 60 MB of MiniLM's vectors
_LONGEST_KEPT = 2_000  # characters, or the texts would outweigh the vectors


@dataclass
class OnnxEncoder:
    """The cosine of two texts' vectors from a sentence encoder in ONNX form, and their distance.

    `model` is a hub name, at `revision` if given, or a folder; it needs a `tokenizer.json`. `file`
    is its network, by default `model_quantized.onnx` or else `model.onnx`, under `onnx/` or not.
    `pooling` is by default the model's own, or the mean. A long text is read in windows. A vector
    never depends on the batch, and those of the last 100,000 texts are kept.
    """

    model: str = files.MINILM
    revision: str | None = None
    file: str | None = None
    pooling: Literal["mean", "cls"] | None = None

    threadsafe = True

    def __post_init__(self) -> None:
        self._kept: dict[str, bytes] = {}
        self._lock = threading.Lock()

    def pins(self) -> dict[str, str]:
        return dict(files.pins(*files.locate(self.model, self.revision, self.file)))

    def prepare(self) -> None:
        self._network()

    def columns(self) -> list[stsframe.Column]:
        meaning = "closeness in meaning, by a transformer"
        return [stsframe.Column("cosine", meaning, 1), stsframe.Column("distance", meaning, -1)]

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        codes = self._codes(pairs.texts)
        a, b = codes[pairs.a], codes[pairs.b]
        ab, aa, bb = (
            np.einsum("ij,ij->i", *sides, dtype=np.int64) for sides in [(a, b), (a, a), (b, b)]
        )
        cosine = ab / np.sqrt(np.maximum(aa * bb, 1))
        return np.column_stack([cosine, np.sqrt(np.maximum(2 - 2 * cosine, 0))])

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        vectors = self._codes(texts).astype(np.float32)
        return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1))

    def remember(self, texts: Sequence[str], vectors: NDArray[Any]) -> None:
        self._keep(dict(zip(texts, map(bytes, _rounded(vectors)), strict=True)))

    def _network(self) -> network.Network:
        return network.opened(*files.locate(self.model, self.revision, self.file), self.pooling)

    def _codes(self, texts: Sequence[str]) -> NDArray[np.int8]:
        """Vectors in 8 bits, as an index holds them, so that it gives the same scores."""
        encoder = self._network()
        found = {text: self._kept.get(text, b"") for text in texts} | {"": bytes(encoder.width)}
        for text in stsframe.progress(
            [text for text, code in found.items() if not code], "encoding"
        ):
            found[text] = bytes(_rounded(encoder.vector(text)))
        self._keep(found)
        joined = b"".join(map(found.__getitem__, texts))
        return np.frombuffer(joined, np.int8).reshape(len(texts), encoder.width)

    def _keep(self, codes: dict[str, bytes]) -> None:
        with self._lock:
            for text, code in codes.items():
                if len(text) <= _LONGEST_KEPT:
                    self._kept.pop(text, None)  # so that it is the newest
                    self._kept[text] = code
            if len(self._kept) > _MOST_KEPT:
                self._kept = dict(itertools.islice(self._kept.items(), len(self._kept) // 5, None))


def _rounded(vectors: NDArray[Any]) -> NDArray[np.int8]:
    largest = np.abs(vectors).max(axis=-1, initial=1e-9, keepdims=True)
    return np.asarray(np.rint(vectors * (127 / largest)), np.int8)
