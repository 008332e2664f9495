"""A folder of results by key, with a size cap, safe under parallel jobs and kills."""

import contextlib
import logging
import os
import struct
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from stsframe.runtime.atomic import new_file
from stsframe.runtime.downloads import cache_dir
from stsframe.runtime.errors import UserError
from stsframe.runtime.state import pack, unpack

log = logging.getLogger(__name__)

_DEFAULT_MEGABYTES = 2000
_ABANDONED_SECONDS = 3600
_HEADER = struct.Struct("<QI")  # the length of the JSON, and a checksum of all that follows


class Cache:
    """Entries are written whole and renamed into place. The least recently used go first."""

    def __init__(self) -> None:
        self.folder = Path(os.environ.get("STSFRAME_FEATURE_CACHE") or cache_dir() / "features")
        megabytes = os.environ.get("STSFRAME_FEATURE_CACHE_MB", str(_DEFAULT_MEGABYTES))
        if not megabytes.isdecimal():
            raise UserError(f"STSFRAME_FEATURE_CACHE_MB must be a whole number, not '{megabytes}'")
        self.limit = int(megabytes) * 1_000_000

    def get(self, key: str, compute: Callable[[], Any]) -> Any:
        """The state stored under `key`; or else `compute()`, which is then stored."""
        path = self.folder / f"{key}.entry"
        try:
            content = path.read_bytes()
            length, checksum = _HEADER.unpack_from(content)
            body = content[_HEADER.size :]
            if zlib.crc32(body) != checksum:
                raise ValueError("damaged")
            state = unpack(body[:length], body[length:])
        except (OSError, ValueError, struct.error):
            pass  # absent, evicted by another job, or damaged
        else:
            with contextlib.suppress(OSError):
                os.utime(path)
            return state
        state = compute()
        try:
            self._put(path, *pack(state))
        except (OSError, TypeError) as error:
            log.warning("going on without caching a result: %s", error)
        return state

    def _put(self, path: Path, text: bytes, npz: bytes) -> None:
        if len(text) + len(npz) < self.limit:
            with new_file(path) as draft:
                draft.write_bytes(_HEADER.pack(len(text), zlib.crc32(text + npz)) + text + npz)
        self.trim(self.limit)

    def entries(self) -> list[tuple[float, int, Path]]:
        """Each entry's time of last use, size and path, the newest first."""
        return self._files("*.entry")

    def _files(self, pattern: str) -> list[tuple[float, int, Path]]:
        found = []
        for path in self.folder.glob(pattern):
            with contextlib.suppress(FileNotFoundError):
                status = path.stat()
                found.append((status.st_mtime, status.st_size, path))
        return sorted(found, reverse=True)

    def trim(self, limit: int) -> None:
        total = 0
        for _, size, path in self.entries():
            total += size
            if total > limit:
                path.unlink(missing_ok=True)
        for written, _, path in self._files(".*.entry.*.part"):
            if time.time() - written > _ABANDONED_SECONDS:
                path.unlink(missing_ok=True)
