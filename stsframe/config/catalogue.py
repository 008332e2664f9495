"""Data sets by name."""

from typing import Any

from stsframe.config import tasks
from stsframe.config.library import Library
from stsframe.data.sources import read


def dataset(name: str, *more: str) -> Any:
    """A whole data set of the catalogue, such as `sick/train`, on its own scale.

    It is a `Dataset` or, under `linking/` and `lookup/`, `Entities`. `more` pairs are pooled.
    """
    return read(tasks.source(Library(), [name, *more] if more else name, name) or {}, None)[0]


def datasets(prefix: str = "") -> dict[str, dict[str, Any]]:
    """The catalogue's entries whose names start with `prefix`, such as `sameness/`."""
    found = Library().datasets().items()
    return {name: dict(claims[0][1][1]) for name, claims in found if name.startswith(prefix)}
