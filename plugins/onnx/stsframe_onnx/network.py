"""From a text to its vector, through a tokenizer and an ONNX network."""

import functools
import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

_WINDOW = 256  # tokens, for a model that names no length of its own
_INPUTS = {"input_ids", "attention_mask", "token_type_ids"}


class Network:
    """Runs one text at a time, on the calling thread.

    An int8 network scales its numbers by the largest in the batch, so in a batch of several a
    cosine would move by up to 0.06 with its neighbours.
    """

    def __init__(self, folder: Path, file: str, pooling: str | None) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        self._session = onnxruntime.InferenceSession(
            folder / file, options, ["CPUExecutionProvider"]
        )
        self._inputs = [one.name for one in self._session.get_inputs()]
        if others := set(self._inputs) - _INPUTS:
            raise ValueError(f"it is no sentence encoder: it wants {', '.join(sorted(others))}")
        outputs = [one.name for one in self._session.get_outputs()]
        self._output = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]
        self._pooling = pooling or ("mean" if self._output != outputs[0] else _pooling(folder))
        self._window = _read(folder / "sentence_bert_config.json").get("max_seq_length", _WINDOW)
        self._tokenizer = tokenizer_of(folder / "tokenizer.json")
        self.width = len(self.vector("a"))

    def vector(self, text: str) -> NDArray[np.float32]:
        """A long text is read in windows, each between the markers, and every window counts."""
        ids = np.array(self._tokenizer.encode(text).ids, np.int64)
        if len(ids) <= self._window:
            return self._pooled(ids)
        windows = np.array_split(ids[1:-1], -(-(len(ids) - 2) // (self._window - 2)))
        parts = [self._pooled(np.concatenate([ids[:1], own, ids[-1:]])) for own in windows]
        return np.asarray(np.mean(parts, axis=0))

    def _pooled(self, ids: NDArray[np.int64]) -> NDArray[np.float32]:
        row = ids[None]
        given = {"input_ids": row, "attention_mask": np.ones_like(row), "token_type_ids": 0 * row}
        [[found]] = self._session.run([self._output], {name: given[name] for name in self._inputs})
        if found.ndim == 2:
            found = found[0] if self._pooling == "cls" else found.mean(axis=0)
        return np.asarray(found, np.float32)


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.is_file() else {}


def _pooling(folder: Path) -> str:
    """How sentence-transformers' files, where there are any, turn token vectors into one."""
    if any(module["type"].endswith("Dense") for module in _read(folder / "modules.json")):
        raise ValueError("it has a dense layer that is not in its ONNX file")
    config = _read(folder / "1_Pooling" / "config.json")
    modes = [key.split("_")[2] for key, on in config.items() if "pooling_mode_" in key and on]
    mode = config.get("pooling_mode") or "+".join(modes) or "mean"
    if mode not in ("mean", "cls"):
        raise ValueError(f"its pooling, {mode}, is neither mean nor cls")
    return str(mode)


def tokenizer_of(path: Path) -> Any:
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_file(str(path))
    if hasattr(tokenizer, "compile"):  # from tokenizers 1.0
        tokenizer.padding = tokenizer.truncation = None
        return tokenizer.compile()
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


@functools.lru_cache(maxsize=4)
def opened(folder: Path, file: str, pooling: str | None) -> Network:
    try:
        return Network(folder, file, pooling)
    except Exception as error:  # onnxruntime and tokenizers each have their own
        cause = " ".join(str(error).split())[:300]
        raise stsframe.UserError(f"cannot open the model {folder / file}: {cause}") from error
