"""An encoder's files: in a folder, or from the Hugging Face hub at a fixed commit."""

import functools
import hashlib
import logging
from collections.abc import Container
from pathlib import Path

import stsframe

log = logging.getLogger(__name__)

MINILM = "Xenova/all-MiniLM-L6-v2"
_MINILM_COMMIT = "751bff37182d3f1213fa05d7196b954e230abad9"
_MINILM_FILES = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_SETTINGS = ("tokenizer.json", "modules.json", "1_Pooling/config.json", "sentence_bert_config.json")
_PATIENCE = 30  # seconds for the hub to list a model's files


@functools.cache
def locate(model: str, revision: str | None, file: str | None) -> tuple[Path, str]:
    """The model's folder, and the name of its network there."""
    folder = Path(model).expanduser()
    if not folder.is_dir():
        folder = _from_hub(model, revision or (_MINILM_COMMIT if model == MINILM else None), file)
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
    return {
        "weights": "+".join(map(stsframe.sha256, weights)),
        "configuration": hashlib.sha256(joined).hexdigest(),
    }


def _network(model: str, file: str | None, present: Container[str]) -> str:
    wanted = [file] if file else _NETWORKS
    for name in wanted:
        if name in present:
            return name
    raise stsframe.UserError(
        f"the model {model} has no {' or '.join(wanted)}; `file` names another"
    )


def _from_hub(model: str, revision: str | None, file: str | None) -> Path:
    """A copy that is here comes first, so that a newer upload changes no score."""
    from huggingface_hub import try_to_load_from_cache

    try:
        for name in [file] if file else _NETWORKS[:1] if model == MINILM else _NETWORKS:
            if isinstance(path := try_to_load_from_cache(model, name, revision=revision), str):
                folder = Path(path).parents[len(Path(name).parts) - 1]
                if (folder / "tokenizer.json").is_file() and not _damaged(folder):
                    return folder
        return _fetch(model, revision, file)
    except stsframe.UserError:
        raise
    except Exception as error:  # the hub's client raises those of its HTTP library too
        cause = str(error).strip().partition("\n")[0][:200]
        raise stsframe.UserError(
            f"'{model}' is not a folder, and could not be fetched from the Hugging Face hub "
            f"({cause}); check the name and the network, or copy another machine's hub cache"
        ) from error


def _fetch(model: str, revision: str | None, file: str | None) -> Path:
    from huggingface_hub import hf_hub_download, model_info

    listed = model_info(model, revision=revision, timeout=_PATIENCE)
    present = {one.rfilename for one in listed.siblings or ()}
    network = _network(model, file, present)
    log.info("getting %s of %s, at commit %s", network, model, listed.sha)
    # The network comes last, so that a copy which has it is whole.
    for name in filter(present.__contains__, (*_SETTINGS, f"{network}_data", network)):
        path = Path(hf_hub_download(model, name, revision=revision))
    folder = path.parents[len(Path(network).parts) - 1]
    for name in _damaged(folder):
        hf_hub_download(model, name, revision=revision, force_download=True)
    if damaged := _damaged(folder):
        raise ValueError(f"{damaged[0]} does not have the pinned checksum")
    return folder


def _damaged(folder: Path) -> list[str]:
    known = _MINILM_FILES.items() if folder.name == _MINILM_COMMIT else ()
    return [n for n, pin in known if (folder / n).is_file() and stsframe.sha256(folder / n) != pin]
