"""The cache folder, checksums, and what is said when something cannot be fetched."""

import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from stsframe.runtime.errors import UserError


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


def missing(what: str, cause: Exception, where: str) -> UserError:
    reason = " ".join(str(cause).split())[:200] or type(cause).__name__
    return UserError(
        f"{what} is missing and could not be fetched ({reason}). Put {where}. "
        "The demo works meanwhile: python -m stsframe"
    )
