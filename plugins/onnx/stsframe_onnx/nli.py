"""Natural language inference without PyTorch."""

import functools
import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_onnx.deberta import Deberta
from stsframe_onnx.network import tokenizer_of

_XSMALL = "cross-encoder/nli-deberta-v3-xsmall"
_COMMITS = {
    _XSMALL: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    "cross-encoder/nli-deberta-v3-base": "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
}
_FILES = ("model.safetensors", "config.json", "tokenizer.json")
_LABELS = ("ENTAILMENT", "NEUTRAL", "CONTRADICTION")
_WINDOW = 254  # tokens of each text, at the least


@dataclass
class OnnxNli:
    """Whether the second text follows from the first, is left open by it, or contradicts it.

    `model` is a DeBERTa-v3 inference model of the size xsmall, small or base: a hub name, at
    `revision` if given, or a folder. Its safetensors run in 8 bits on ONNX Runtime. A long pair is
    read in windows, and every window of the second text must follow from one of the first.
    """

    model: str = _XSMALL
    revision: str | None = None

    threadsafe = True

    def pins(self) -> dict[str, str]:
        return {"weights": _pin(_folder(self.model, self.revision))}

    def prepare(self) -> None:
        _opened(_folder(self.model, self.revision))

    def columns(self) -> list[stsframe.Column]:
        return [
            stsframe.Column("entailment", "one text following from the other", 1),
            stsframe.Column("neutral", "one text leaving the other open", -1),
            stsframe.Column("contradiction", "the texts contradicting each other", -1),
        ]

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        def read() -> dict[tuple[str, str], NDArray[Any]]:
            distinct = stsframe.progress(list(dict.fromkeys(pairs)), "reading pairs")
            return {pair: self._read(*pair) for pair in distinct}

        found = pairs.memo((OnnxNli, repr(self)), read)
        return np.array([found[pair] for pair in pairs], float).reshape(-1, len(_LABELS))

    def entailment(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        return self.extract(pairs)[:, 0]

    def contradiction(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        return self.extract(pairs)[:, 2]

    def _read(self, first: str, second: str) -> NDArray[Any]:
        network, tokenizer, order = _opened(_folder(self.model, self.revision))
        (start, *a, end), (_, *b, _) = (tokenizer.encode(text).ids for text in (first, second))
        readings = []
        for claim in _windows(b, _WINDOW):
            premises = _windows(a, 2 * _WINDOW - len(claim))
            own = [network.chances([start, *one, end, *claim, end])[order] for one in premises]
            readings.append(max(own, key=lambda chances: chances[0]))
        return min(readings, key=lambda chances: chances[0])


def _windows(ids: list[int], most: int) -> list[list[int]]:
    parts = np.array_split(np.array(ids, int), max(1, -(-len(ids) // most)))
    return [part.tolist() for part in parts]


@functools.cache
def _folder(model: str, revision: str | None) -> Path:
    folder = Path(model).expanduser()
    if not folder.is_dir():
        folder = stsframe.from_hub(
            model,
            revision,
            lambda names: [n for n in names if n in _FILES],
            usual=_COMMITS.get(model),
        )
    if lacking := [name for name in _FILES if not (folder / name).is_file()]:
        raise stsframe.UserError(f"the model {model} has no {lacking[0]}")
    return folder


@functools.cache
def _pin(folder: Path) -> str:
    # git on Windows may have converted the line ends of a cloned model.
    settings = b"".join((folder / name).read_bytes() for name in _FILES[1:]).replace(b"\r\n", b"\n")
    return f"{stsframe.sha256(folder / _FILES[0])}+{hashlib.sha256(settings).hexdigest()}"


@functools.lru_cache(maxsize=2)
def _opened(folder: Path) -> tuple[Deberta, Any, list[int]]:
    try:
        network = Deberta(folder)
        if sorted(network.labels) != sorted(_LABELS):
            raise ValueError(f"its labels are not {', '.join(_LABELS)}")
        order = list(map(network.labels.index, _LABELS))
        return network, tokenizer_of(folder / "tokenizer.json"), order
    except Exception as error:  # onnxruntime, safetensors and tokenizers each have their own
        cause = " ".join(str(error).split())[:300]
        raise stsframe.UserError(f"cannot open the model {folder}: {cause}") from error
