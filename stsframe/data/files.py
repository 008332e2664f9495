"""Benchmark files: from `STSFRAME_DATA`, the cache, or their pinned public source."""

import contextvars
import functools
import logging
import os
from pathlib import Path
from typing import NamedTuple

from stsframe.runtime.atomic import new_file
from stsframe.runtime.downloads import cache_dir, missing, sha256
from stsframe.runtime.errors import UserError, unknown
from stsframe.runtime.progress import progress

log = logging.getLogger(__name__)

_SOURCE = "https://raw.githubusercontent.com"
terms_accepted = contextvars.ContextVar("terms_accepted", default=False)


class Entry(NamedTuple):
    """A row of manifest.tsv. `terms` names a licence that each user must accept."""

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


def _cached(name: str) -> Path:
    return cache_dir() / "data" / name


def locate(name: str) -> Path | None:
    """A benchmark file, if it is here already."""
    own = os.environ.get("STSFRAME_DATA")
    places = [*([Path(own).expanduser() / name] if own else []), _cached(name)]
    return next((path for path in places if path.is_file()), None)


def data_file(name: str) -> Path:
    """A benchmark file such as `sick/SICK_train.txt`, downloaded and checked if need be."""
    if name not in manifest():
        raise unknown("data file", name, manifest())
    entry = manifest()[name]
    path = locate(name)
    if path is None:
        return _download(entry)
    if path == _cached(name) and sha256(path) != entry.sha256:
        log.warning("%s is damaged; getting it again", path)
        return _download(entry)
    return path


def _download(entry: Entry) -> Path:
    import http.client
    import urllib.request

    if entry.terms and not terms_accepted.get():
        raise UserError(
            f"{entry.file} is under {entry.terms}. To accept that and download it, add "
            "accept_terms=true to an experiment, or --accept-terms to `stsframe resources`"
        )
    host = os.environ.get("STSFRAME_MIRROR", _SOURCE).rstrip("/")
    url = f"{host}/{entry.repository}/{entry.commit}/{urllib.parse.quote(entry.path)}"
    target = _cached(entry.file)
    with new_file(target) as draft, draft.open("wb") as file:
        try:
            with (
                urllib.request.urlopen(url, timeout=30) as answer,
                progress(None, entry.file, answer.length, "B") as bar,
            ):
                while block := answer.read(1 << 16):
                    bar.update(file.write(block))
            file.close()
            if sha256(draft) != entry.sha256:
                raise ValueError("the download does not have the pinned checksum")
        except (OSError, ValueError, http.client.HTTPException) as error:
            where = f"a copy of {url} at {target}, or set STSFRAME_DATA to a folder that has it"
            raise missing(entry.file, error, where) from error
    log.info("downloaded %s (licence: %s)", entry.file, entry.licence)
    return target
