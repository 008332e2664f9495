"""Hashes of plugins' code, which tell when a stored result came from other code."""

import functools
import hashlib
import sys
from collections.abc import Collection, Mapping
from importlib import metadata
from pathlib import Path

from stsframe.components.registry import CORE, registry


@functools.cache
def of_package(package: str) -> str | None:
    """A hash of every file in an imported package, its data too. None if it has no file."""
    module = sys.modules.get(package)
    if folders := list(getattr(module, "__path__", [])):
        files = [path for folder in folders for path in Path(folder).rglob("*") if path.is_file()]
    elif file := getattr(module, "__file__", None):
        files = [Path(file)]
    else:
        return None
    total = hashlib.sha256()
    for path in sorted(files, key=Path.as_posix):
        if "__pycache__" not in path.parts and not path.name.startswith("."):
            content = path.read_bytes()
            if path.suffix == ".py":  # a checkout on Windows holds the same code
                content = content.replace(b"\r\n", b"\n")
            total.update(path.name.encode(errors="replace") + hashlib.sha256(content).digest())
    return total.hexdigest()


@functools.cache
def _bundled() -> set[str]:
    return {point.value for point in metadata.distribution(CORE).entry_points}


def hashes(names: Collection[str]) -> dict[str, str]:
    """Each of these plugins' code hash. stsframe's own are left out, as upgrades change them."""
    found = {}
    for plugin in registry().plugins:
        module = getattr(plugin.module, "__name__", "")
        outside = plugin.name in names and plugin.distribution != CORE and module not in _bundled()
        if outside and (own := of_package(module.partition(".")[0])):
            found[plugin.name] = own
    return found


def edited(recorded: Mapping[str, str]) -> list[str]:
    """The installed plugins whose code is not what was recorded."""
    return [name for name, own in hashes(recorded).items() if own != recorded[name]]
