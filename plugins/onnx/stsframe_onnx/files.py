"""An encoder's files: in a folder, or from the Hugging Face hub at a fixed commit."""

import functools
import hashlib
import re
from collections.abc import Collection, Container
from pathlib import Path

import stsframe

MINILM = "Xenova/all-MiniLM-L6-v2"
_MINILM_COMMIT = "751bff37182d3f1213fa05d7196b954e230abad9"
_MINILM_FILES = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_SETTINGS = ("tokenizer.json", "modules.json", "1_Pooling/config.json", "sentence_bert_config.json")
# How protobuf writes the entry of a tensor's `external_data` that names its file: the key, and then
# the value's length in one or two bytes.
_LOCATION = re.compile(rb"\x0a\x08location\x12([\x00-\x7f]|[\x80-\xff][\x00-\x7f])")


@functools.cache
def locate(model: str, revision: str | None, file: str | None) -> tuple[Path, str]:
    """The model's folder, and the name of its network there."""
    folder = Path(model).expanduser()
    if not folder.is_dir():
        folder = _from_hub(model, revision, file)
    network = _network(model, file, [n for n in (file, *_NETWORKS) if n and (folder / n).is_file()])
    if not (folder / "tokenizer.json").is_file():
        raise stsframe.UserError(f"the model {model} has no tokenizer.json")
    return folder, network


@functools.cache
def pins(folder: Path, network: str) -> dict[str, str]:
    weights = [path for name in (network, f"{network}_data") if (path := folder / name).is_file()]
    settings = [path.read_bytes() for name in _SETTINGS if (path := folder / name).is_file()]
    # git on Windows may have converted the line ends of a cloned model.
    joined = b"\0".join(settings).replace(b"\r\n", b"\n")
    found = {
        "weights": "+".join(map(stsframe.sha256, weights)),
        "configuration": hashlib.sha256(joined).hexdigest(),
    }
    if others := sorted(_external_data(folder / network) - set(weights)):
        hashes = "".join(map(stsframe.sha256, others))
        found["external weights"] = hashlib.sha256(hashes.encode()).hexdigest()
    return found


def _external_data(network: Path) -> set[Path]:
    """The files in which a network keeps weights. They may have any name."""
    content, names = network.read_bytes(), set()
    for entry in _LOCATION.finditer(content):
        size = sum((byte & 127) << 7 * place for place, byte in enumerate(entry[1]))
        names.add(content[entry.end() : entry.end() + size].decode(errors="replace"))
    return {path for name in names if (path := network.parent / name).is_file()}


def _network(model: str, file: str | None, present: Container[str]) -> str:
    wanted = [file] if file else _NETWORKS
    for name in wanted:
        if name in present:
            return name
    raise stsframe.UserError(
        f"the model {model} has no {' or '.join(wanted)}; `file` names another"
    )


def _from_hub(model: str, revision: str | None, file: str | None) -> Path:
    def wanted(present: Collection[str]) -> list[str]:
        network = _network(model, file, present)
        return [name for name in present if name in _SETTINGS or name.startswith(network)]

    if model == MINILM and revision in (None, _MINILM_COMMIT):
        known = _MINILM_FILES if file in (None, *_MINILM_FILES) else None
        return stsframe.from_hub(model, _MINILM_COMMIT, wanted, checksums=known)
    return stsframe.from_hub(model, revision, wanted)
