"""Features from encoding each text on its own."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_transformers import windows
from stsframe_transformers.checkpoints import Checkpoint

log = logging.getLogger(__name__)

_BLOCK_CHARACTERS = 200_000  # bounds the token vectors held at once
_BLOCK_TOKENS = 1024  # bounds the matrix of cosines between two long texts


class Encoded(NamedTuple):
    sentence: NDArray[np.float32]
    tokens: NDArray[np.float32]


@dataclass
class BiEncoder(Checkpoint):
    """The cosine of two texts' sentence vectors, and how well their token vectors match.

    `model` is a hub name, at `revision` if given, or a folder. `device` defaults to a GPU if
    there is one. A long text is encoded window by window, and every window counts. A prompt that
    the model puts before each text shapes the vectors, but its own tokens are not matched.
    """

    model: str = "sentence-transformers/all-MiniLM-L6-v2"

    def prepare(self) -> None:
        self._open("SentenceTransformer")

    def columns(self) -> list[stsframe.Column]:
        whole, parts = "closeness in meaning, by a transformer", "words matched in context"
        return [
            stsframe.Column("cosine", whole, 1),
            stsframe.Column("distance", whole, -1),
            stsframe.Column("cover_low", parts, 1),
            stsframe.Column("cover_high", parts, 1),
            stsframe.Column("worst_low", parts, 1),
            stsframe.Column("worst_high", parts, 1),
        ]

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        rows = []
        sizes = [len(a) + len(b) for a, b in pairs]
        for block in _blocks(sizes):
            a, b = pairs.a[block].tolist(), pairs.b[block].tolist()
            used = sorted({*a, *b})
            encoded = dict(zip(used, self._encode([pairs.texts[i] for i in used]), strict=True))
            rows += [_compare(encoded[i], encoded[j]) for i, j in zip(a, b, strict=True)]
        return np.array(rows, np.float64).reshape(len(pairs), len(self.columns()))

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        blocks = _blocks([len(text) for text in texts])
        return np.array([one.sentence for block in blocks for one in self._encode(texts[block])])

    def _encode(self, texts: Sequence[str]) -> list[Encoded]:
        network = self._open("SentenceTransformer")
        added = network.tokenizer.num_special_tokens_to_add() + _prompt_length(network)
        limit = network.max_seq_length - added
        pieces = [
            windows.cut(text, starts, windows.count(len(starts), limit))
            for text, starts in zip(
                texts, windows.token_starts(network.tokenizer, texts), strict=True
            )
        ]
        if long := sum(len(parts) > 1 for parts in pieces):
            log.info("%d texts are over %d tokens, and are encoded in windows", long, limit)
        outputs = iter(self._forward([part for parts in pieces for part in parts]))
        return [_joined([next(outputs) for _ in parts]) for parts in pieces]

    def _forward(self, texts: list[str]) -> list[Encoded]:
        network = self._open("SentenceTransformer")
        prompt = _prompt_length(network)
        encoded = []
        for output in network.encode(texts, output_value=None, show_progress_bar=False):
            tokens = (
                output["token_embeddings"][output["attention_mask"].bool()].float().cpu().numpy()
            )
            sentence = output["sentence_embedding"].float().cpu().numpy()
            # The start marker comes first, then the prompt.
            encoded.append(Encoded(sentence, np.delete(tokens, np.s_[1 : 1 + prompt], axis=0)))
        return encoded


def _prompt_length(network: Any) -> int:
    """The tokens of the model's default prompt. A space at its end belongs to the next word."""
    prompt = network.prompts.get(network.default_prompt_name) or ""
    return len(network.tokenizer(prompt.rstrip(), add_special_tokens=False)["input_ids"])


def _blocks(sizes: Sequence[int]) -> Iterator[slice]:
    start = total = 0
    for end, size in enumerate(stsframe.progress(sizes, "encoding"), 1):
        total += size + 10
        if total > _BLOCK_CHARACTERS or end == len(sizes):
            yield slice(start, end)
            start, total = end, 0


def _unit(vectors: NDArray[Any]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))


def _joined(parts: list[Encoded]) -> Encoded:
    """A text's windows as one, without the markers at each window's ends."""
    sentence = np.sum([part.sentence * len(part.tokens) for part in parts], axis=0)
    tokens = [part.tokens[1:-1] if len(part.tokens) > 2 else part.tokens for part in parts]
    return Encoded(_unit(sentence), np.vstack(tokens))


def _compare(a: Encoded, b: Encoded) -> list[float]:
    """Each token takes its nearest in the other text. A longer vector marks a weightier token."""
    unit_a, unit_b = _unit(a.tokens), _unit(b.tokens)
    best_a, best_b = np.empty(len(unit_a)), np.full(len(unit_b), -1.0)
    for start in range(0, len(unit_a), _BLOCK_TOKENS):
        cosines = unit_a[start : start + _BLOCK_TOKENS] @ unit_b.T
        best_a[start : start + _BLOCK_TOKENS] = cosines.max(1)
        best_b = np.maximum(best_b, cosines.max(0))
    covers = [
        float(np.average(best, weights=np.linalg.norm(side.tokens, axis=1) ** 2 + 1e-12))
        for best, side in [(best_a, a), (best_b, b)]
    ]
    distance = float(np.linalg.norm(a.sentence - b.sentence))
    return [1 - distance**2 / 2, distance, *sorted(covers), *sorted([best_a.min(), best_b.min()])]
