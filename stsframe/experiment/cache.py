"""A folder of results by key, with a size cap, safe under parallel jobs and kills."""

import contextlib
import logging
import os
import shutil
import sqlite3
import struct
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import diskcache

from stsframe.runtime.downloads import cache_dir
from stsframe.runtime.errors import UserError
from stsframe.runtime.state import pack, unpack

log = logging.getLogger(__name__)

_DEFAULT_MEGABYTES = 2000
_HEADER = struct.Struct("<QI")  # the length of the JSON, and a checksum of all that follows
_FAULTS = (OSError, sqlite3.Error, diskcache.Timeout)


class _Bytes(diskcache.Disk):
    """Never unpickles, since a cache's folder may be shared."""

    def fetch(self, mode: int, filename: str, value: Any, read: bool) -> Any:
        return (
            None
            if mode == diskcache.core.MODE_PICKLE
            else super().fetch(mode, filename, value, read)
        )


class Cache:
    """The least recently used entries go first. A cache that cannot be used is done without."""

    def __init__(self) -> None:
        self.folder = Path(os.environ.get("STSFRAME_FEATURE_CACHE") or cache_dir() / "features")
        megabytes = os.environ.get("STSFRAME_FEATURE_CACHE_MB", str(_DEFAULT_MEGABYTES))
        if not megabytes.isdecimal():
            raise UserError(f"STSFRAME_FEATURE_CACHE_MB must be a whole number, not '{megabytes}'")
        self.limit = int(megabytes) * 1_000_000
        self._warned = False

    @contextlib.contextmanager
    def _opened(self) -> Iterator[Any]:
        # SQLite's default journal works on the network disks of clusters; diskcache's does not.
        with diskcache.Cache(
            str(self.folder / "entries"),
            disk=_Bytes,
            size_limit=self.limit,
            eviction_policy="least-recently-used",
            cull_limit=1,
            sqlite_journal_mode="delete",
            sqlite_synchronous=0,
        ) as store:
            yield store

    def get(self, key: str, compute: Callable[[], Any]) -> Any:
        """The state stored under `key`; or else `compute()`, which is then stored."""
        with contextlib.suppress(*_FAULTS, ValueError, struct.error), self._opened() as store:
            content = store.get(key) or b""
            length, checksum = _HEADER.unpack_from(content)
            if zlib.crc32(body := content[_HEADER.size :]) == checksum:
                return unpack(body[:length], body[length:])
        state = compute()
        try:
            text, npz = pack(state)
            if len(text) + len(npz) < self.limit:
                with self._opened() as store:
                    store.set(key, _HEADER.pack(len(text), zlib.crc32(text + npz)) + text + npz)
                    store.cull()  # if evicting one entry was not enough
        except (*_FAULTS, TypeError) as error:
            if not self._warned:
                log.warning("going on without caching (%s); see `stsframe cache --help`", error)
            self._warned = True
        return state

    def usage(self) -> tuple[int, int]:
        """The number of entries, and their bytes."""
        try:
            with self._opened() as store:
                return len(store), store.volume()
        except _FAULTS as error:
            raise UserError(
                f"the cache {self.folder} cannot be read ({error}); try --clear"
            ) from None

    def clear(self) -> None:
        shutil.rmtree(self.folder / "entries", ignore_errors=True)
        for path in self.folder.glob("*.entry"):  # as release 0.1 kept them
            path.unlink(missing_ok=True)
