"""A whole copy of a model's files from the Hugging Face hub."""

import contextlib
import json
import logging
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from stsframe.runtime.atomic import new_file
from stsframe.runtime.downloads import cache_dir, sha256
from stsframe.runtime.errors import UserError

log = logging.getLogger(__name__)

Wanted = Callable[[Collection[str]], Collection[str]]
Listing = dict[str, int | None]
"""The files of one commit, with the sizes of those that were wanted."""

_PATIENCE = 30  # seconds for the hub to list them


def from_hub(
    model: str,
    revision: str | None,
    wanted: Wanted,
    *,
    usual: str | None = None,
    checksums: Mapping[str, str] | None = None,
) -> Path:
    """A folder with those of a hub model's files that `wanted` picks from their names.

    A copy in the hub's cache comes first, so that a newer upload changes no score. What it lacks
    or has damaged is fetched. `usual` is the commit to fetch without a `revision`. `checksums`
    has the SHA-256 of every file that is needed, where they are known.
    """
    here = _cached(model, revision or usual) or _cached(model, revision)
    listing = _remembered(here) if here else None
    if here and (listing or checksums) and not _faulty(here, listing, wanted, checksums):
        return here
    try:
        return _fetch(model, here.name if here else revision or usual, wanted, checksums)
    except UserError:
        raise
    except Exception as error:  # the hub's client raises those of its HTTP library too
        if here and not listing and not checksums:  # a cache that was copied to this machine
            return here
        cause = str(error).strip().partition("\n")[0][:200]
        raise UserError(
            f"'{model}' is not a folder, and could not be fetched from the Hugging Face hub "
            f"({cause}); check the name and the network, or copy another machine's hub cache"
        ) from error


def _cached(model: str, revision: str | None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    for name in ("config.json", "tokenizer.json"):
        with contextlib.suppress(ValueError):  # no hub name, which fetching will report
            if isinstance(path := try_to_load_from_cache(model, name, revision=revision), str):
                return Path(path).parent
    return None


def _listing_file(commit: str) -> Path:
    """A folder cannot tell what it lacks: without modules.json a model opens, and pools wrongly."""
    return cache_dir() / "hub" / f"{commit}.json"


def _remembered(folder: Path) -> Listing | None:
    try:
        return dict(json.loads(_listing_file(folder.name).read_bytes()))
    except (OSError, ValueError):
        return None


def _faulty(
    folder: Path, listing: Listing | None, wanted: Wanted, checksums: Mapping[str, str] | None
) -> list[str]:
    def is_whole(name: str) -> bool:
        if not (path := folder / name).is_file():
            return False
        if checksums:
            return sha256(path) == checksums[name]
        return (listing or {})[name] in (None, path.stat().st_size)

    return [name for name in checksums or wanted(listing or ()) if not is_whole(name)]


def _fetch(
    model: str, revision: str | None, wanted: Wanted, checksums: Mapping[str, str] | None
) -> Path:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, model_info

    info = model_info(model, revision=revision, timeout=_PATIENCE)
    listing: Listing = {one.rfilename: None for one in info.siblings or ()}
    if not (names := wanted(listing)):
        raise UserError(f"the model {model} has none of the files that are needed")
    log.info("getting %s, at commit %s", model, info.sha)
    for name in names:
        listing[name] = get_hf_file_metadata(hf_hub_url(model, name, revision=info.sha)).size
    # Without this file, the next run only asks the hub again.
    with contextlib.suppress(OSError), new_file(_listing_file(str(info.sha))) as draft:
        draft.write_text(json.dumps(listing))
    for name in names:
        path = Path(hf_hub_download(model, name, revision=revision))
        folder = path.parents[name.count("/")]
    for name in _faulty(folder, listing, wanted, checksums):
        hf_hub_download(model, name, revision=revision, force_download=True)
    if faulty := _faulty(folder, listing, wanted, checksums):
        raise UserError(f"{faulty[0]} of the model {model} arrived with the wrong size or checksum")
    return folder
