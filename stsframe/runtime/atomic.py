"""Writing that takes effect whole or not at all, whatever interrupts it."""

import contextlib
import glob
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def locked(lock: Path) -> Iterator[None]:
    """Wait for the other writers who use this lock file, and leave no file behind."""
    from filelock import FileLock

    with FileLock(lock):
        try:
            yield
        finally:
            with contextlib.suppress(OSError):  # on Windows, releasing removes it
                lock.unlink()


def remove_drafts(target: Path) -> None:
    """Remove what killed writers left beside `target`."""
    for draft in target.parent.glob(f".{glob.escape(target.name[:100])}.{'[0-9a-z_]' * 8}.part"):
        with contextlib.suppress(OSError):
            shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


@contextlib.contextmanager
def _draft(target: Path) -> Iterator[Path]:
    """A path in a scratch folder beside `target`, which only its owner can read."""
    target.parent.mkdir(parents=True, exist_ok=True)
    prefix = f".{target.name[:100]}."
    with locked(target.with_name(f"{prefix}lock")):
        remove_drafts(target)
        with tempfile.TemporaryDirectory(".part", prefix, target.parent, True) as scratch:
            yield Path(scratch, "draft")


def move_over(source: Path, target: Path) -> None:
    """Replace a file in one step. It keeps its permissions."""
    if target.is_file():
        shutil.copymode(target, source)
    source.replace(target)


@contextlib.contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """Yield a path to write, which replaces `target` if the block succeeds.

    Other files may be put in its folder meanwhile, and are removed with it.
    """
    target = target.resolve()
    with _draft(target) as draft:
        yield draft
        move_over(draft, target)


@contextlib.contextmanager
def new_folder(target: Path) -> Iterator[Path]:
    """Yield an empty folder to fill. It becomes `target`, which must be new or empty."""
    target = target.resolve()
    with _draft(target) as draft:
        draft.mkdir()
        yield draft
        if target.is_dir():  # it stays, since it may be the working folder
            for path in draft.iterdir():
                path.rename(target / path.name)
        else:
            draft.rename(target)
