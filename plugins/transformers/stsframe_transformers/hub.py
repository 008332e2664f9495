"""A whole copy of a model from the Hugging Face hub, at a fixed commit."""

import contextlib
import json
import logging
from pathlib import Path
from typing import Any

import stsframe
from stsframe_transformers import layout

log = logging.getLogger(__name__)

REVISIONS = {
    "cross-encoder/nli-deberta-v3-base": "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
    "cross-encoder/nli-deberta-v3-xsmall": "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
}
"""The commits of the models that the shipped runs name, for when no `revision` is given."""

_PATTERNS: dict[str, Any] = {
    "allow_patterns": ["*.json", "*.txt", "*.model", "*.safetensors"],
    "ignore_patterns": ["onnx/*", "openvino/*"],
}
_PATIENCE = 30  # seconds for the hub to name a commit


def snapshot(model: str, revision: str | None) -> Path:
    """The copy that is here already comes first, so that a newer upload changes no score."""
    try:
        here = _cached(model, revision or REVISIONS.get(model)) or _cached(model, revision)
        if here and layout.is_whole(_receipt(here)) and not _changed(here):
            return here
        try:
            return _fetch(model, here.name if here else revision or REVISIONS.get(model))
        except Exception:
            if here and not _changed(here) and not layout.fault(here):
                return _offline(model, here.name)
            raise
    except Exception as error:  # the hub's client raises those of its HTTP library too
        cause = str(error).strip().partition("\n")[0][:200]
        raise stsframe.UserError(
            f"'{model}' is not a folder, and could not be fetched from the Hugging Face hub "
            f"({cause}); give a hub name or a model's folder"
        ) from error


def _cached(model: str, revision: str | None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(model, "config.json", revision=revision)
    return Path(config).parent if isinstance(config, str) else None


def _receipt(folder: Path) -> Path:
    """The size of each file of a download that finished.

    The folder alone cannot tell: a model that lacks modules.json opens, and pools in another way.
    """
    return stsframe.cache_dir() / "hub" / f"{folder.name}.json"


def _changed(folder: Path) -> list[str]:
    sizes = json.loads(_receipt(folder).read_bytes()) if layout.is_whole(_receipt(folder)) else {}
    files = {name: folder / name for name in sizes}
    return [n for n, file in files.items() if not file.is_file() or file.stat().st_size != sizes[n]]


def _fetch(model: str, revision: str | None) -> Path:
    """Get what is missing, and again what is damaged."""
    from huggingface_hub import hf_hub_download, model_info, snapshot_download

    # Offline this raises, where snapshot_download might hand back half a copy.
    commit = model_info(model, revision=revision, timeout=_PATIENCE).sha
    if revision is None:
        log.info("%s is at commit %s; give that as `revision` to keep to it", model, commit)
    folder = Path(snapshot_download(model, revision=revision, **_PATTERNS))
    names = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    for name in {*_changed(folder), *(n for n in names if not layout.is_whole(folder / n))}:
        hf_hub_download(model, name, revision=folder.name, force_download=True)
    with contextlib.suppress(OSError):  # with no receipt, the next run only asks the hub again
        _receipt(folder).parent.mkdir(parents=True, exist_ok=True)
        _receipt(folder).write_text(json.dumps({n: (folder / n).stat().st_size for n in names}))
    return folder


def _offline(model: str, commit: str) -> Path:
    """A copy that has no receipt. Recent clients know its files, and refuse one that lacks any."""
    from huggingface_hub import snapshot_download

    return Path(snapshot_download(model, revision=commit, local_files_only=True, **_PATTERNS))
