"""Finds a pretrained model's files, pins them by hash, and opens them as data only."""

import functools
import hashlib
import importlib.util
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import stsframe
from stsframe_transformers import hub, layout

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass
class Checkpoint:
    """The settings that the components share."""

    model: str
    revision: str | None = None
    device: str | None = None

    def pins(self) -> dict[str, str]:
        return dict(_digests(_folder(self.model, self.revision)))

    def _open(self, kind: str) -> Any:
        return _opened(kind, _folder(self.model, self.revision), self.device)


@functools.cache
def _folder(model: str, revision: str | None) -> Path:
    if importlib.util.find_spec("sentence_transformers") is None:
        raise stsframe.UserError(
            "this run or model needs sentence-transformers; in stsframe's folder, run: "
            'pip install ".[transformers]"'
        )
    folder = Path(model).expanduser()
    if not folder.is_dir():
        folder = hub.snapshot(model, revision)
    if fault := layout.fault(folder):
        raise stsframe.UserError(
            f"the model {model} needs a config.json, a tokenizer and weights as safetensors, "
            f"but {fault}"
        )
    return folder


@functools.cache
def _digests(folder: Path) -> dict[str, str]:
    weights = [stsframe.sha256(path) for path in sorted(folder.rglob("*.safetensors"))]
    settings = hashlib.sha256()
    for path in layout.settings(folder):
        settings.update(path.relative_to(folder).as_posix().encode() + b"\0")
        # git on Windows may have converted the line ends of a cloned model.
        settings.update(path.read_bytes().replace(b"\r\n", b"\n") + b"\0")
    joined = hashlib.sha256("".join(weights).encode()).hexdigest()
    return {
        "weights": weights[0] if len(weights) == 1 else joined,
        "configuration": settings.hexdigest(),
    }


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
