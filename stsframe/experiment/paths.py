"""A run folder names files relative to itself, so that it can be moved and shared."""

import json
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from stsframe.components.specs import Spec

_ABSOLUTE = re.compile(r"""(?<![^\s=\['",(])(?:[A-Za-z]:[\\/]|/)(?:[^\s,'"\]}]*[\\/])+""")
_VALUE = re.compile(r"""(?<=[=\['",:])(?:[A-Za-z]:[\\/]|/(?!/))(?:[^,'"\]}]*[\\/])?""")


def relative(file: str, folder: Path) -> str:
    """A leading dot tells a path from the name of a benchmark's or a plugin's file."""
    if not Path(file).is_absolute():
        return file
    try:
        found = Path(os.path.relpath(file, folder.resolve())).as_posix()
    except ValueError:  # it is on another drive
        found = Path(file).name
    return found if found.startswith("../") else f"./{found}"


def absolute(file: str, folder: Path) -> str:
    """If the folder has moved away from a file, one of its name in the working folder will do."""
    if not file.startswith(("./", "../")):
        return file
    path, here = (folder.resolve() / file).resolve(), Path(Path(file).name).resolve()
    return str(here if here.is_file() and not path.exists() else path)


def model_name(given: str) -> str:
    path = Path(given)
    if not path.is_absolute():
        return given
    return f"{path.parent.name}/model" if path.name == "model" else path.name


def portable(config: Spec, folder: Path) -> Spec:
    """The config to store. A model needs no path, since the folder has a copy of it."""
    stored = _with_files(json.loads(json.dumps(config)), lambda file: relative(file, folder))
    stored.pop("model_copy", None)
    stored["model"] = stored["model"] and model_name(stored["model"])
    stored["overrides"] = [_VALUE.sub(".../", line) for line in stored["overrides"]]
    return dict(stored)


def located(config: Spec, folder: Path) -> Spec:
    return dict(_with_files(config, lambda file: absolute(file, folder)))


def _with_files(node: Any, change: Callable[[str], str]) -> Any:
    if isinstance(node, list):
        return [_with_files(item, change) for item in node]
    if not isinstance(node, dict):
        return node
    if "reader" in node and isinstance(node.get("files"), list):
        return node | {"files": [change(str(file)) for file in node["files"]]}
    return {key: _with_files(value, change) for key, value in node.items()}


def shortened(messages: str, files: Iterable[str]) -> str:
    """Messages with only the last part of each absolute path."""
    for file in files:
        if Path(file).is_absolute():
            messages = messages.replace(file, f".../{Path(file).name}")
    return _ABSOLUTE.sub(".../", messages)
