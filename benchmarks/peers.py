"""What users would run instead: each goes from strings to scores, untrained on these tasks."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Scorer = Callable[[Sequence[str], Sequence[str]], NDArray[Any]]


def _by_vectors(embed: Callable[[list[str]], NDArray[Any]]) -> Scorer:
    """Each distinct text is embedded once, as stsframe analyses each once."""

    def score(a: Sequence[str], b: Sequence[str]) -> NDArray[Any]:
        rows = {text: row for row, text in enumerate(sorted({*a, *b}, key=lambda t: (len(t), t)))}
        vectors = embed(list(rows))
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return np.asarray((vectors[[rows[t] for t in a]] * vectors[[rows[t] for t in b]]).sum(1))

    return score


def minilm(threads: int = 1) -> Scorer:
    """all-MiniLM-L6-v2 on ONNX Runtime, in fp32, in batches of 32 sorted by length in tokens."""
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    name = "Xenova/all-MiniLM-L6-v2"
    tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(256)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(hf_hub_download(name, "onnx/model.onnx"), options)

    def embed(texts: list[str]) -> NDArray[Any]:
        tokens = [encoding.ids for encoding in tokenizer.encode_batch(texts)]
        order = np.argsort([len(ids) for ids in tokens], kind="stable")
        vectors = np.empty((len(texts), 384), np.float32)
        for start in range(0, len(order), 32):
            rows = order[start : start + 32]
            ids = np.zeros((len(rows), len(tokens[rows[-1]])), np.int64)
            for place, row in enumerate(rows):
                ids[place, : len(tokens[row])] = tokens[row]
            mask = (ids > 0).astype(np.int64)
            inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
            vectors[rows] = (session.run(None, inputs)[0] * mask[..., None]).sum(1)
        return vectors

    return _by_vectors(embed)


def wordllama(threads: int = 1) -> Scorer:
    import wordllama

    folder = Path(wordllama.__file__).parent
    return _by_vectors(wordllama.WordLlama.load(cache_dir=folder, disable_download=True).embed)


def tfidf(threads: int = 1) -> Scorer:
    """Character 2- to 4-grams within words, with idf from the texts being scored."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    def score(a: Sequence[str], b: Sequence[str]) -> NDArray[Any]:
        rows = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4)).fit_transform([*a, *b])
        return np.asarray(rows[: len(a)].multiply(rows[len(a) :]).sum(1)).ravel()

    return score


def rapidfuzz(threads: int = 1) -> Scorer:
    from rapidfuzz import fuzz, process, utils

    return lambda a, b: process.cpdist(
        a, b, scorer=fuzz.token_set_ratio, processor=utils.default_process, workers=threads
    )


PEERS = {
    "MiniLM-L6": minilm,
    "WordLlama": wordllama,
    "Character TF-IDF": tfidf,
    "RapidFuzz": rapidfuzz,
}
