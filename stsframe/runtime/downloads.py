"""The cache folder, checked downloads into it, and what is said when one fails."""

import contextlib
import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs

from stsframe.runtime.atomic import new_file
from stsframe.runtime.errors import UserError
from stsframe.runtime.progress import progress

_RETRIES = 2  # pooch waits one second before the first, and two before the second
_PATIENCE = 30  # seconds of silence before a try is given up
_WORTH_RETRYING = (408, 429)  # of the statuses that blame the request: time-out, and too many


@dataclass(frozen=True)
class Resource:
    """A folder of files that a plugin needs.

    `fetch` fills an empty folder, checking what it gets against a pinned hash, or raises; it gets
    that many `tries`. `find` gives the user's own copy, if there is one. `files` says what a copy
    made by hand must hold. With `prefetch` off, `stsframe resources --fetch` gets it only by name.
    """

    description: str
    licence: str
    files: str
    fetch: Callable[[Path], object]
    find: Callable[[], Path | None] = lambda: None
    prefetch: bool = True
    tries: int = 1


def cache_dir() -> Path:
    """`STSFRAME_CACHE`, or else the user's cache folder."""
    return Path(os.environ.get("STSFRAME_CACHE") or platformdirs.user_cache_dir("stsframe"))


def sha256(path: Path) -> str:
    """A file's SHA-256, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextlib.contextmanager
def writing_cache(what: str) -> Iterator[None]:
    """Report a cache folder that is read-only, full or no folder at all as one line."""
    try:
        yield
    except OSError as error:
        raise UserError(
            f"cannot keep {what} in the cache folder {cache_dir()} ({error.strerror or error}); "
            "set STSFRAME_CACHE to a folder that you can write to"
        ) from error


class DownloadError(Exception):
    """The source did not give the file. A fault of the disk is an `OSError` instead."""


def download(url: str, checksum: str, target: Path) -> None:
    """Put the file with this SHA-256 at `target`, whole or not at all, trying again if need be."""
    import pooch
    import requests

    pooch.get_logger().setLevel("ERROR")  # it prints each step, past our own logging
    with new_file(target) as draft:
        name, scratch = target.name, draft.with_name("fetched")
        source = pooch.Pooch(
            scratch, "", {name: f"sha256:{checksum}"}, {name: url}, retry_if_failed=_RETRIES
        )
        try:
            fetched = source.fetch(name, downloader=_transfer)
        except requests.RequestException as error:
            cause: BaseException = error
            while cause.__context__:  # the innermost says it best: "Connection refused"
                cause = cause.__context__
            raise DownloadError(cause) from error
        except ValueError as error:
            raise DownloadError("the download does not have the pinned checksum") from error
        shutil.copyfile(fetched, draft)  # pooch's own file is for its owner only


def _transfer(url: str, path: str, _: Any) -> None:
    """A downloader for pooch, which tries again after an error of `requests` and after no other."""
    import urllib.parse
    import urllib.request

    import pooch
    import requests

    if url.startswith("file:"):  # a mirror on a disk
        source = Path(urllib.request.url2pathname(urllib.parse.urlsplit(url).path))
        if not source.is_file():
            raise DownloadError(f"there is no file {source}")
        shutil.copyfile(source, path)
        return
    # pooch asks whether there is a bar, which tqdm answers only once it has a total.
    with progress(None, url.rpartition("/")[2], 1, "B") as bar:
        try:
            pooch.HTTPDownloader(progressbar=bar, chunk_size=1 << 16, timeout=_PATIENCE)(
                url, path, None
            )
        except requests.HTTPError as error:
            status = getattr(error.response, "status_code", 0)
            if 400 <= status < 500 and status not in _WORTH_RETRYING:
                raise DownloadError(error) from error
            raise


def missing(what: str, cause: Exception, where: str) -> UserError:
    reason = " ".join(str(cause).split())[:200] or type(cause).__name__
    return UserError(
        f"{what} is missing and could not be fetched ({reason}). Put {where}. "
        "The demo works meanwhile: python -m stsframe"
    )
