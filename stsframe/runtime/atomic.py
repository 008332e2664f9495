"""Writing that takes effect whole or not at all, whatever interrupts it."""

import contextlib
import ctypes
import secrets
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path


def _beside(target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    return target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.part")


@contextlib.contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """Yield a path to write. It replaces `target` if the block succeeds."""
    target = target.resolve()
    draft = _beside(target)
    try:
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def new_folder(target: Path) -> Iterator[Path]:
    """Yield an empty folder to fill. It replaces `target` if the block succeeds."""
    target = target.resolve()
    draft = _beside(target)
    draft.mkdir()
    try:
        yield draft
        replace_folder(draft, target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def replace_folder(source: Path, target: Path) -> None:
    """Move `source` to `target`, removing the folder that was there."""
    if not target.exists():
        source.rename(target)
    elif _exchange(source, target):
        shutil.rmtree(source)
    else:
        earlier = target.rename(_beside(target))
        try:
            source.rename(target)
        except BaseException:
            earlier.rename(target)
            raise
        shutil.rmtree(earlier)


def _exchange(one: Path, other: Path) -> bool:
    """Swap two folders in one step where the system can, so a kill never leaves neither."""
    if sys.platform != "linux":
        return False
    renameat2 = getattr(ctypes.CDLL(None), "renameat2", None)
    here, exchange = -100, 2  # AT_FDCWD, RENAME_EXCHANGE
    return bool(renameat2 and renameat2(here, bytes(one), here, bytes(other), exchange) == 0)
