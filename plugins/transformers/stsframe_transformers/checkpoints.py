"""Finds a pretrained model's files, pins them by hash, and opens them as data only."""

import functools
import hashlib
import importlib.util
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import stsframe

_FILES = ["*.json", "*.txt", "*.model", "*.safetensors"]
_OTHER_RUNTIMES = ["onnx/*", "openvino/*"]


@dataclass
class Checkpoint:
    """The settings that both extractors share."""

    model: str
    revision: str | None = None
    device: str | None = None

    def pins(self) -> dict[str, str]:
        return {"weights": _digest(_folder(self.model, self.revision))}

    def _open(self, kind: str) -> Any:
        return _opened(kind, _folder(self.model, self.revision), self.device)


def _complete(folder: Path) -> bool:
    return all(any(folder.glob(name)) for name in ("config.json", "*.safetensors", "tokenizer*"))


@functools.cache
def _folder(model: str, revision: str | None) -> Path:
    if importlib.util.find_spec("sentence_transformers") is None:
        raise stsframe.UserError(
            "this run or model needs sentence-transformers; in stsframe's folder, run: "
            'pip install ".[transformers]"'
        )
    folder = Path(model).expanduser()
    if not folder.is_dir():
        folder = _snapshot(model, revision)
    if not _complete(folder):
        raise stsframe.UserError(
            f"the model {model} needs a config.json, a tokenizer and weights as safetensors"
        )
    return folder


def _snapshot(model: str, revision: str | None) -> Path:
    """The copy that is here already comes first, so that a newer upload changes no score."""
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    try:
        config = try_to_load_from_cache(model, "config.json", revision=revision)
        if isinstance(config, str) and _complete(Path(config).parent):
            return Path(config).parent
        patterns = {"allow_patterns": _FILES, "ignore_patterns": _OTHER_RUNTIMES}
        return Path(snapshot_download(model, revision=revision, **patterns))  # type: ignore[call-overload]
    except Exception as error:  # the hub's client raises those of its HTTP library too
        cause = str(error).strip().partition("\n")[0][:200]
        raise stsframe.UserError(
            f"'{model}' is not a folder, and could not be fetched from the Hugging Face hub "
            f"({cause}); give a hub name or a model's folder"
        ) from error


@functools.cache
def _digest(folder: Path) -> str:
    hashes = [stsframe.sha256(path) for path in sorted(folder.rglob("*.safetensors"))]
    return hashes[0] if len(hashes) == 1 else hashlib.sha256("".join(hashes).encode()).hexdigest()


@functools.lru_cache(maxsize=6)
def _opened(kind: str, folder: Path, device: str | None) -> Any:
    import sentence_transformers
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        network = getattr(sentence_transformers, kind)(
            str(folder),
            device=device,
            trust_remote_code=False,
            local_files_only=True,
            model_kwargs={"use_safetensors": True},
        )
    except Exception as error:  # torch, safetensors and transformers each have their own
        raise stsframe.UserError(f"cannot open the model in {folder}: {error}") from error
    return network.eval()
