"""Benchmark files: from `STSFRAME_DATA`, the cache, or their pinned public source."""

import contextvars
import functools
import hashlib
import logging
import os
import urllib.parse
import zipfile
from pathlib import Path
from typing import NamedTuple

from stsframe.runtime.atomic import new_file
from stsframe.runtime.downloads import (
    DownloadError,
    cache_dir,
    download,
    missing,
    sha256,
    writing_cache,
)
from stsframe.runtime.errors import UserError, unknown

log = logging.getLogger(__name__)

_SOURCE = "https://raw.githubusercontent.com"
terms_accepted = contextvars.ContextVar("terms_accepted", default=False)


class Entry(NamedTuple):
    """A row of manifest.tsv. `terms` names a licence that each user must accept.

    A `path` of `x.zip!y` is member `y` of an archive, which has a row of its own.
    """

    file: str
    repository: str
    commit: str
    path: str
    sha256: str
    terms: str
    licence: str
    makers: str


@functools.cache
def manifest() -> dict[str, Entry]:
    rows = Path(__file__).with_name("manifest.tsv").read_text("utf-8").splitlines()[1:]
    return {entry.file: entry for entry in (Entry(*row.split("\t")) for row in rows)}


def archive_of(entry: Entry) -> Entry | None:
    path, inside, _ = entry.path.partition("!")
    source = entry.repository, entry.commit, path
    rows = manifest().values() if inside else ()
    return next((row for row in rows if (row.repository, row.commit, row.path) == source), None)


def _cached(name: str) -> Path:
    return cache_dir() / "data" / name


def locate(name: str) -> Path | None:
    """A benchmark file, if it is here already."""
    own = os.environ.get("STSFRAME_DATA")
    places = [*([Path(own).expanduser() / name] if own else []), _cached(name)]
    # Unlike Path.is_file, this takes a folder that may not be read as lacking the file.
    return next((path for path in places if os.path.isfile(path)), None)  # noqa: PTH113


def data_file(name: str) -> Path:
    """A benchmark file such as `sick/SICK_train.txt`, downloaded and checked if need be."""
    if name not in manifest():
        raise unknown("data file", name, manifest())
    entry = manifest()[name]
    path = locate(name)
    if path is None:
        return _fetch(entry)
    if path == _cached(name) and sha256(path) != entry.sha256:
        log.warning("%s is damaged; getting it again", path)
        return _fetch(entry)
    return path


def _fetch(entry: Entry) -> Path:
    if entry.terms and not terms_accepted.get():
        raise UserError(
            f"{entry.file} is under {entry.terms}. To accept that and download it, add "
            "accept_terms=true to an experiment, or --accept-terms to `stsframe resources`"
        )
    with writing_cache(entry.file):
        if archive := archive_of(entry):
            _unpack(entry, data_file(archive.file))
        else:
            _download(entry)
    return _cached(entry.file)


def _download(entry: Entry) -> None:
    host = (os.environ.get("STSFRAME_MIRROR") or _SOURCE).rstrip("/")
    url = f"{host}/{entry.repository}/{entry.commit}/{urllib.parse.quote(entry.path)}"
    target = _cached(entry.file)
    try:
        download(url, entry.sha256, target)
    except DownloadError as error:
        where = f"a copy of {url} at {target}, or set STSFRAME_DATA to a folder that has it"
        raise missing(entry.file, error, where) from error
    log.info("downloaded %s (licence: %s)", entry.file, entry.licence)


def _unpack(entry: Entry, archive: Path) -> None:
    # A download has been checked, but an archive in STSFRAME_DATA is the user's own.
    wrong = UserError(f"{archive} does not hold the published {entry.file}; remove or replace it")
    try:
        content = zipfile.Path(archive, entry.path.partition("!")[2]).read_bytes()
    except (zipfile.BadZipFile, FileNotFoundError):
        raise wrong from None
    if hashlib.sha256(content).hexdigest() != entry.sha256:
        raise wrong
    with new_file(_cached(entry.file)) as draft:
        draft.write_bytes(content)
