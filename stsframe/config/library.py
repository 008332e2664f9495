"""The YAML files on offer: the core's, those of plugins, and those of the user."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from stsframe.components.registry import Plugin, clash, registry
from stsframe.runtime.errors import UserError, unknown

log = logging.getLogger(__name__)


class Library:
    """Files by group and name. The user's own folders win; two plugins may not claim one name."""

    def __init__(self, own: Sequence[Path] = (), said: set[str] | None = None) -> None:
        self._own = list(own)
        self._said = set() if said is None else said
        self._plugins = {
            folder: plugin for plugin in registry().plugins for folder in plugin.config_dirs
        }
        self._catalogue: dict[str, list[tuple[Path, Any]]] = {}
        self.folders = [*self._own, *self._plugins]

    def _files(self, group: str, pattern: str = "*.yaml") -> dict[str, list[tuple[Path, Path]]]:
        found: dict[str, list[tuple[Path, Path]]] = {}
        for folder in self.folders:
            for path in sorted((folder / group).glob(pattern)):
                name = path.relative_to(folder / group).with_suffix("").as_posix()
                found.setdefault(name, []).append((folder, path))
        return found

    def warn(self, message: str) -> None:
        """Once, though a sweep composes each config several times."""
        if message not in self._said:
            self._said.add(message)
            log.warning("%s", message)

    def is_bundled(self, group: str, name: str) -> bool:
        return self._files(group, "**/*.yaml")[name][0][0] in registry().plugins[0].config_dirs

    def defaults(self) -> dict[str, Any]:
        return _read(registry().plugins[0].config_dirs[0] / "config.yaml")

    def names(self, group: str) -> list[str]:
        return sorted(self._files(group))

    def all_runs(self) -> list[str]:
        return sorted(self._files("run", "**/*.yaml"))

    def _chosen(self, what: str, claims: list[tuple[Path, Any]]) -> Any:
        if len(claims) > 1 and claims[0][0] not in self._own:
            owners: list[Plugin] = [self._plugins[folder] for folder, _ in claims]
            raise clash(what, owners)
        return claims[0][1]

    def read(self, group: str, name: str) -> dict[str, Any]:
        files = self._files(group, "**/*.yaml")
        if name not in files:
            raise unknown(group, name, files)
        return _read(self._chosen(f"{group} '{name}'", files[name]))

    def datasets(self) -> dict[str, list[tuple[Path, Any]]]:
        """The catalogue: all the files of `datasets/` together, with each name's claims."""
        catalogue = self._catalogue
        for claims in () if catalogue else self._files("datasets").values():
            for folder, path in claims:
                for key, entry in _read(path).items():
                    catalogue.setdefault(key, []).append((folder, (path, entry)))
        return catalogue

    def dataset(self, name: str) -> Any:
        catalogue = self.datasets()
        if name not in catalogue:
            raise unknown("data set", name, catalogue)
        claims = sorted(catalogue[name], key=lambda claim: self.folders.index(claim[0]))
        if len(files := [str(own[0]) for folder, own in claims if folder == claims[0][0]]) > 1:
            raise UserError(
                f"{' and '.join(files)} each name a data set '{name}'; names hold across files, "
                f"so start each with its file's, as in {Path(files[0]).stem}/{name}"
            )
        return self._chosen(f"data set '{name}'", claims)[1]


_PARSED: dict[bytes, dict[str, Any]] = {}


def _read(path: Path) -> dict[str, Any]:
    """A file's mapping, parsed once for each content. Callers do not change it."""
    content = path.read_bytes()
    if content not in _PARSED:
        try:
            loaded = OmegaConf.to_container(OmegaConf.load(path))
        except (yaml.YAMLError, OmegaConfBaseException, UnicodeError, OSError) as error:
            raise UserError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
        if not isinstance(loaded, dict):
            raise UserError(f"{path} must hold a mapping of settings")
        _PARSED[content] = {str(key): value for key, value in loaded.items()}
    return _PARSED[content]
