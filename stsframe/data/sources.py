"""Turns a data set's entry in the config into its pairs."""

import dataclasses
import inspect
import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from stsframe.components.registry import registry
from stsframe.data.files import data_file, manifest
from stsframe.runtime.downloads import sha256
from stsframe.runtime.errors import PluginError, UserError
from stsframe.text.columns import MAX_CHARACTERS
from stsframe.text.dataset import Dataset, Entities

log = logging.getLogger(__name__)


def _path(file: str) -> Path:
    if file in manifest():
        return data_file(file)
    folders = [folder for plugin in registry().plugins for folder in plugin.config_dirs]
    for path in (folder / file for folder in folders):  # an absolute name ignores the folder
        if path.is_file():
            return path
    raise UserError(f"there is no file {file}")


def read(source: Mapping[str, Any], scale: Sequence[float] | None) -> tuple[Any, dict[str, str]]:
    """A source's pairs, with their scores moved to `scale`, and its files' checksums."""
    if "pooled" in source:
        parts = {own["name"]: read(own, scale) for own in source["pooled"]}
        whole = Dataset.joined([(name, data) for name, (data, _) in parts.items()])
        return whole, {file: own for _, sums in parts.values() for file, own in sums.items()}
    reader = registry().get("reader", source["reader"])
    paths = [_path(file) for file in source["files"]]
    options = dict(source.get("options", {}))
    own = source.get("scale") or scale
    if own and "scale" in inspect.signature(reader).parameters:
        options["scale"] = own
    try:
        inspect.signature(reader).bind(*paths, **options)
    except TypeError as error:
        raise UserError(f"the reader '{source['reader']}' of '{source['name']}': {error}") from None
    data = reader(*paths, **options)
    checksums = {}
    for file, path in zip(source["files"], paths, strict=True):
        checksums[file] = sha256(path)
        if file in manifest() and checksums[file] != manifest()[file].sha256:
            log.warning("%s differs from the published file; figures may not compare", path)
    if isinstance(data, Entities):
        return data, checksums
    columns = vars(data).values() if isinstance(data, Dataset) else None
    if columns is None or any(c is not None and len(c) != len(data) for c in columns):
        raise PluginError(f"the reader '{source['reader']}' must return a Dataset of equal columns")
    if not len(data):
        raise UserError(f"{paths[0]} holds no pairs with gold")
    for pair, *texts in zip(data.ids, data.texts_a, data.texts_b, strict=True):
        if max(map(len, texts)) > MAX_CHARACTERS:
            raise UserError(
                f"{paths[0]}, pair {pair}: a text is over {MAX_CHARACTERS:,} characters"
            )
    if own and scale and data.scores is not None and list(own) != list(scale):
        stretch = (scale[1] - scale[0]) / (own[1] - own[0])
        scores = [min(scale[0] + (score - own[0]) * stretch, scale[1]) for score in data.scores]
        data = dataclasses.replace(data, scores=scores)
    return data, checksums
