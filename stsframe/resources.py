"""Things that arrive on first use: into the user's cache, checked, whole or not at all."""

import hashlib
import logging
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from stsframe.atomic import new_folder
from stsframe.errors import UserError
from stsframe.registry import registry

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Resource:
    """A folder of files that a plugin needs.

    `fetch` fills an empty folder, checking what it gets against a pinned hash, or raises. `find`
    gives the user's own copy, if there is one. `files` says what a copy made by hand must hold.
    With `prefetch` off, `stsframe resources --fetch` gets it only when it is named.
    """

    description: str
    licence: str
    files: str
    fetch: Callable[[Path], object]
    find: Callable[[], Path | None] = lambda: None
    prefetch: bool = True


def cache_dir() -> Path:
    """`STSFRAME_CACHE`, or else the user's cache folder."""
    return Path(os.environ.get("STSFRAME_CACHE") or platformdirs.user_cache_dir("stsframe"))


def sha256(path: Path) -> str:
    """A file's SHA-256, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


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


def missing(what: str, cause: Exception, where: str) -> UserError:
    reason = " ".join(str(cause).split())[:200] or type(cause).__name__
    return UserError(
        f"{what} is missing and could not be fetched ({reason}). Put {where}. "
        "The demo works meanwhile: python -m stsframe"
    )
