"""The files in a pretrained model's folder: which decide its output, and whether they are whole."""

import json
from pathlib import Path

_SETTINGS = (
    "added_tokens.json",
    "config.json",
    "config_sentence_transformers.json",
    "modules.json",
    "sentence_bert_config.json",
    "special_tokens_map.json",
    "tokenizer.json",
    "tokenizer_config.json",
)
# These are read only where there is no tokenizer.json, and many copies of a model leave them out.
_VOCABULARIES = ("vocab.txt", "vocab.json", "merges.txt", "*.model")


def settings(folder: Path) -> list[Path]:
    """The files besides the weights that decide the output, pooling's among them."""
    names = _SETTINGS if (folder / "tokenizer.json").exists() else _SETTINGS + _VOCABULARIES
    places = sorted({"", *_modules(folder)})
    return [path for p in places for name in names for path in sorted((folder / p).glob(name))]


def _modules(folder: Path) -> dict[str, str]:
    """Each module's folder, and its type."""
    listed = folder / "modules.json"
    modules = json.loads(listed.read_bytes()) if listed.is_file() else []
    return {module["path"]: module["type"] for module in modules}


def is_whole(path: Path) -> bool:
    """Whether a file is there and, where its format can tell, not cut short."""
    from safetensors import SafetensorError, safe_open

    try:
        if path.suffix == ".json":
            json.loads(path.read_bytes())
        elif path.suffix == ".safetensors":
            with safe_open(path, "numpy"):
                pass
    except (OSError, ValueError, SafetensorError):
        return False
    return path.is_file()


def fault(folder: Path) -> str | None:
    """What keeps a folder from being a model, if anything does."""
    for pattern in "config.json", "*.safetensors", "tokenizer*":
        if not any(folder.glob(pattern)):
            return f"it has no {pattern}"
    for path in [*folder.glob("*.safetensors"), *(folder / name for name in _SETTINGS)]:
        if path.exists() and not is_whole(path):
            return f"its {path.name} is cut short or damaged"
    for place, kind in _modules(folder).items():
        if kind.endswith(("Pooling", "Dense")) and not is_whole(folder / place / "config.json"):
            return f"its {place}/config.json is missing or damaged"
    return None
