"""What users would run instead: each goes from strings to scores, untrained on these tasks."""

import functools
import itertools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Scorer = Callable[[Sequence[str], Sequence[str]], NDArray[Any]]

MINILM_COMMIT = "751bff37182d3f1213fa05d7196b954e230abad9"


def _by_vectors(embed: Callable[[list[str]], NDArray[Any]]) -> Scorer:
    """Each distinct text is embedded once, as stsframe analyses each once."""

    def score(a: Sequence[str], b: Sequence[str]) -> NDArray[Any]:
        rows = {text: row for row, text in enumerate(sorted({*a, *b}, key=lambda t: (len(t), t)))}
        vectors = embed(list(rows))
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return np.asarray((vectors[[rows[t] for t in a]] * vectors[[rows[t] for t in b]]).sum(1))

    return score


def _token_ids(path: str | Path, markers: bool) -> Callable[[list[str]], list[list[int]]]:
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_file(str(path))
    if hasattr(tokenizer, "compile"):  # from tokenizers 1.0
        tokenizer.padding = tokenizer.truncation = None
        encode = tokenizer.compile().encode_batch
    else:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        encode = tokenizer.encode_batch_fast
    return lambda texts: [one.ids for one in encode(texts, add_special_tokens=markers)]


def minilm(threads: int = 1) -> Scorer:
    return _by_vectors(minilm_vectors(threads))


def minilm_vectors(threads: int = 1) -> Callable[[list[str]], NDArray[Any]]:
    """all-MiniLM-L6-v2 at its fastest: int8 on ONNX Runtime, in batches of 32 sorted by length."""
    import onnxruntime
    from huggingface_hub import hf_hub_download

    fetch = functools.partial(hf_hub_download, "Xenova/all-MiniLM-L6-v2", revision=MINILM_COMMIT)
    token_ids = _token_ids(fetch("tokenizer.json"), markers=True)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(fetch("onnx/model_quantized.onnx"), options)

    def embed(texts: list[str]) -> NDArray[Any]:
        # The model reads 256 tokens, the last of which is the end marker.
        tokens = [ids[:-1][:255] + ids[-1:] for ids in token_ids(texts)]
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

    return embed


def multilingual_minilm(threads: int = 1) -> Scorer:
    """The encoder of `multilingual` and the Spanish `best` runs, alone, on PyTorch."""
    from sentence_transformers import SentenceTransformer

    from stsframe_transformers.hub import REVISIONS

    name = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    return _by_vectors(SentenceTransformer(name, revision=REVISIONS[name]).encode)


def wordllama(threads: int = 1) -> Scorer:
    """WordLlama's `embed`: the mean of a text's token vectors, here as one sparse product.

    Its package has no wheel for some platforms, so this reads stsframe's copy of its files.
    """
    from safetensors.numpy import load_file
    from scipy.sparse import csr_array

    from stsframe_vectors.wordllama import FOLDER, VOCABULARY, WEIGHTS

    token_ids = _token_ids(FOLDER / VOCABULARY, markers=False)
    table = load_file(FOLDER / WEIGHTS)["embedding.weight"].astype(np.float32)

    def embed(texts: list[str]) -> NDArray[Any]:
        tokens = token_ids(texts)
        ids = np.fromiter(itertools.chain.from_iterable(tokens), np.int32)
        counts = np.ones(len(ids), np.float32), ids, np.cumsum([0, *map(len, tokens)])
        return csr_array(counts, shape=(len(texts), len(table))) @ table

    return _by_vectors(embed)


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
