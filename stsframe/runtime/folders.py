"""Saving into a folder that the user may share: only files that our manifest lists are replaced.

The folder itself stays, since it may be a working folder or a mount point. A save is written
in full into `_DRAFT`, and takes effect when that is renamed to `_READY`. Its files are then moved
into place. If it is killed before that is done, whoever next opens the folder does the rest.
"""

import contextlib
import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from stsframe.runtime.atomic import locked, move_over, remove_drafts
from stsframe.runtime.errors import UserError

T = TypeVar("T")

_LOCK, _DRAFT, _READY = SCRATCH = (".stsframe-lock", ".stsframe-draft", ".stsframe-ready")
_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini", "lost+found")  # which systems add unasked


@dataclass(frozen=True)
class Layout:
    """A kind of saved folder.

    `keys` tell its `manifest` from a stranger's JSON file of that name, and `listed` gives the
    files that the manifest's content names. `mark` is there only while the folder is whole.
    """

    noun: str
    manifest: str
    keys: frozenset[str]
    listed: Callable[[Path, dict[str, Any]], Iterable[str]]
    mark: str = ""

    def files(self, folder: Path, below: str = "") -> set[str]:
        """What we saved in a folder, or in one `below` it. Empty if it is not of this kind."""
        try:
            content = json.loads((folder / below / self.manifest).read_bytes())
            if not self.keys <= content.keys():
                return set()
            names = [self.manifest, *self.listed(folder / below, content)]
            found = {Path(below, name).as_posix() for name in names}
            return {name for name in found if _is_inside(folder, name)}
        except (OSError, ValueError, LookupError, AttributeError, TypeError, RecursionError):
            return set()

    def version(self, folder: Path) -> bytes:
        """What tells one save from another."""
        try:
            return (folder / self.manifest).read_bytes()
        except OSError:
            return b""

    def check(self, folder: Path) -> None:
        """Refuse a place where something else lives. Call it before any long work."""
        self.settle(folder)
        others = folder.is_dir() and set(os.listdir(folder)) - {*SCRATCH, *_LITTER}  # noqa: PTH208
        if folder.is_file() or (others and not self.files(folder)):
            raise UserError(f"{folder} exists and is not {self.noun}; choose a new or empty folder")

    @contextlib.contextmanager
    def saving(self, folder: Path) -> Iterator[Path]:
        """Yield an empty folder to fill, while no other save is under way."""
        self.check(folder)
        new, draft = not folder.exists(), folder / _DRAFT
        folder.mkdir(parents=True, exist_ok=True)
        try:
            with locked(folder / _LOCK):
                self._finish(folder)
                self.check(folder)
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir(0o700)
                try:
                    yield draft
                    self._commit(folder)
                finally:
                    shutil.rmtree(draft, ignore_errors=True)
                    self._finish(folder)
        finally:
            if new:
                with contextlib.suppress(OSError):
                    folder.rmdir()
        remove_drafts(folder.resolve())

    def reading(self, folder: Path, read: Callable[[], T]) -> T:
        """The result of `read`, which is called again if a save overtook it."""
        while True:
            self.settle(folder)
            before = self.version(folder)
            try:
                found = read()
            except UserError:
                if not self.settle(folder) and self.version(folder) == before:
                    raise
            else:
                if not self.settle(folder) and self.version(folder) == before:
                    return found

    def _commit(self, folder: Path) -> None:
        ours, written = self.files(folder), _files_in(folder / _DRAFT)
        for name in written:
            # The runs of releases 0.1 and 0.2 list their subfolders, and not what those hold.
            listed = name in ours or name.partition("/")[0] in ours
            if _is_blocked(folder, name) or (os.path.lexists(folder / name) and not listed):
                raise UserError(
                    f"saving would replace {folder / name}, which is not part of {self.noun} "
                    "saved there; move it, or choose another folder"
                )
        (folder / _DRAFT).rename(folder / _READY)
        for name in (ours - set(written)) | (ours & {self.mark}):
            with contextlib.suppress(OSError):  # a folder goes only with its last file
                (folder / name).unlink()
                for parent in Path(name).parents[:-1]:
                    (folder / parent).rmdir()

    def settle(self, folder: Path) -> bool:
        """Wait for a save that is taking effect, or complete it. False if there was none."""
        if not _is_ready(folder):
            return False
        with locked(folder / _LOCK):
            self._finish(folder)
        return True

    def _finish(self, folder: Path) -> None:
        if not _is_ready(folder):
            return
        names = _files_in(folder / _READY)
        for name in sorted(names, key=lambda name: (name == self.mark, name == self.manifest)):
            if not _is_blocked(folder, name):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                move_over(folder / _READY / name, folder / name)
        shutil.rmtree(folder / _READY)


def _is_ready(folder: Path) -> bool:
    return os.path.isdir(folder / _READY) and not (folder / _READY).is_symlink()  # noqa: PTH112


def _files_in(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]


def _is_inside(folder: Path, name: str) -> bool:
    """Whether a name leads to a place in the folder, by no `..` and through no link."""
    path = Path(name)
    plain = bool(path.parts) and not path.anchor and ".." not in path.parts
    return plain and not any((folder / parent).is_symlink() for parent in path.parents[:-1])


def _is_blocked(folder: Path, name: str) -> bool:
    parents = (folder / parent for parent in Path(name).parents[:-1])
    return (
        not _is_inside(folder, name) or (folder / name).is_dir() or any(map(Path.is_file, parents))
    )
