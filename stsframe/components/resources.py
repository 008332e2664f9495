"""Things that arrive on first use: into the user's cache, checked, whole or not at all."""

import logging
from pathlib import Path

from stsframe.components.registry import registry
from stsframe.runtime.atomic import new_folder
from stsframe.runtime.downloads import Resource, cache_dir, missing
from stsframe.runtime.errors import UserError

log = logging.getLogger(__name__)


def _home(name: str) -> Path:
    return cache_dir() / "resources" / name


def locate(name: str) -> Path | None:
    """A resource's folder, if it is here already."""
    own: Path | None = registry().get("resource", name).find()
    return own or (_home(name) if _home(name).is_dir() else None)


def resource(name: str) -> Path:
    """A resource's folder: the user's own copy, or the cache's, which is fetched if need be."""
    if found := locate(name):
        return found
    from filelock import FileLock

    about: Resource = registry().get("resource", name)
    home = _home(name)
    home.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(home.with_name(f".{name}.lock")):
        if not home.is_dir():
            log.info("getting %s", about.description)
            with new_folder(home) as draft:
                try:
                    about.fetch(draft)
                except UserError:
                    raise
                except Exception as error:  # each package client has errors of its own
                    raise missing(about.description, error, f"{about.files} in {home}") from error
    return home
