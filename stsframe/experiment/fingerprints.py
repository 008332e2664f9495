"""Digests of everything that decides a cached result: texts, settings, pins and code."""

import functools
import hashlib
import json
import re
import sys
from importlib import metadata
from typing import Any

from stsframe.components import code
from stsframe.components.registry import Plugin, registry
from stsframe.components.specs import settings, walk
from stsframe.runtime.version import __version__
from stsframe.scoring.pipeline import pins
from stsframe.text.pairs import Pairs


def digest(*parts: Any) -> str:
    total = hashlib.sha256()
    for part in parts:
        content = part if isinstance(part, bytes) else json.dumps(part, default=repr).encode()
        total.update(hashlib.sha256(content).digest())
    return total.hexdigest()


def of_pairs(pairs: Pairs) -> str:
    texts = (getattr(text, "values", text) for text in pairs.texts)  # a record has its fields
    return pairs.memo(
        "fingerprint",
        lambda: digest(list(texts), pairs.a.tobytes(), pairs.b.tobytes(), pairs.pretokenized),
    )


def of_component(component: Any) -> str | None:
    """None if some of its code has no file, as in a notebook: then nothing is cached."""
    parts = list(walk(component))
    described, packages = [], set()
    for part in parts:
        cls: type = type(part)
        values = {k: getattr(part, k) for k, setting in settings(cls).items() if not setting.slot}
        origin = registry().origin(part)
        described.append(
            [cls.__module__, cls.__qualname__, values, origin and _versions(origin[2])]
        )
        modules = [base.__module__ for base in cls.__mro__]
        modules += [getattr(origin[2].module, "__name__", cls.__module__)] if origin else []
        packages |= {module.partition(".")[0] for module in modules}
    sources = [
        code.of_package(name) for name in sorted(packages - sys.stdlib_module_names - {"stsframe"})
    ]
    return None if None in sources else digest(__version__, described, pins(parts), sources)


@functools.cache
def _versions(plugin: Plugin) -> list[str]:
    """The versions of a plugin and of the libraries that it names."""
    found = [plugin.version]
    for requirement in requirements(plugin.distribution):
        found.append(version(requirement) or "")
    return found


def requirements(distribution: str) -> list[str]:
    try:
        lines = metadata.requires(distribution) or []
    except metadata.PackageNotFoundError:
        return []
    return sorted({re.split(r"[^\w.-]", line)[0] for line in lines})


@functools.cache
def version(distribution: str) -> str | None:
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return None
