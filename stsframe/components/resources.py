"""Things that arrive on first use: into the user's cache, checked, whole or not at all."""

import logging
import os
import shutil
import time
from pathlib import Path

from stsframe.components.registry import registry
from stsframe.runtime.atomic import locked, new_folder
from stsframe.runtime.downloads import Resource, cache_dir, missing, writing_cache
from stsframe.runtime.errors import UserError

log = logging.getLogger(__name__)


def _home(name: str) -> Path:
    return cache_dir() / "resources" / name


def locate(name: str) -> Path | None:
    """A resource's folder, if it is here already."""
    own: Path | None = registry().get("resource", name).find()
    # Unlike Path.is_dir, this takes a cache that may not be read as empty.
    return own or (_home(name) if os.path.isdir(_home(name)) else None)  # noqa: PTH112


def resource(name: str) -> Path:
    """A resource's folder: the user's own copy, or the cache's, which is fetched if need be."""
    if found := locate(name):
        return found
    about: Resource = registry().get("resource", name)
    home = _home(name)
    with writing_cache(about.description):
        home.parent.mkdir(parents=True, exist_ok=True)
        with locked(home.with_name(f".{name}.fetching")):
            if not home.is_dir():
                _fetch(about, home)
    return home


def _fetch(about: Resource, home: Path) -> None:
    log.info("getting %s", about.description)
    with new_folder(home) as draft:
        for number in range(1, about.tries + 1):
            try:
                about.fetch(draft)
                return
            except UserError:
                raise
            except Exception as error:  # each package client has errors of its own
                if number == about.tries:
                    raise missing(about.description, error, f"{about.files} in {home}") from error
                shutil.rmtree(draft)
                draft.mkdir()
                time.sleep(number)
