"""Trained topical vectors: their file, and the vector of each word in a text."""

import functools
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_twe import corpus

_FORMAT = 1
RESOURCE_NAME, DEFAULT_FILE = "twe", "twe.npz"


def locate(path: str | Path | None) -> Path:
    """The user's file of vectors, or else the default one."""
    file = (
        stsframe.resource(RESOURCE_NAME) / DEFAULT_FILE if path is None else Path(path).expanduser()
    )
    if not file.is_file():
        raise stsframe.UserError(f"there is no file {file}; make it with `stsframe train-twe`")
    return file


@dataclass(eq=False)
class TopicalVectors:
    """Word `w` of `words` has the plain skip-gram vector `table[w]`, and in topic `k` the vector
    `table[senses[w, k]]`, which is the plain one if the corpus had too few such tokens.

    `counts[w]` is its frequency. `phi[w, k]` is its probability in topic `k`, or zero for the
    commonest words, which have no topics. `alpha` is LDA's prior over topics.
    """

    words: Sequence[str]
    counts: NDArray[np.int64]
    phi: NDArray[np.float32]
    alpha: NDArray[np.float32]
    senses: NDArray[np.int32]
    table: NDArray[np.float32]

    @classmethod
    def load(cls, path: str | Path | None = None) -> "TopicalVectors":
        """A file from `stsframe train-twe`, or by default the Wikipedia sample's vectors."""
        path = locate(path)
        try:
            with np.load(path, allow_pickle=False) as saved:
                if saved["format"] != _FORMAT:
                    raise ValueError("it is in a newer format")
                loaded = cls(
                    saved["words"].tobytes().decode().split(" "),
                    saved["counts"].astype(np.int64),
                    saved["phi"].astype(np.float32),
                    saved["alpha"].astype(np.float32),
                    saved["senses"].astype(np.int32),
                    saved["table"].astype(np.float32),
                )
            loaded._check()
        except (ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile, zlib.error):
            raise stsframe.UserError(
                f"{path} is truncated, or is no file of topical vectors that this version reads; "
                "make one with `stsframe train-twe`, or remove its folder if it is in the cache"
            ) from None
        return loaded

    def _check(self) -> None:
        shape = len(self.words), len(self.alpha)
        if not (
            self.phi.shape == self.senses.shape == shape == (*self.counts.shape, *self.alpha.shape)
            and self.table.ndim == 2
            and len(self.table) >= len(self.words)
            and 0 <= self.senses.min() <= self.senses.max() < len(self.table)
            and all(np.isfinite(array).all() for array in (self.phi, self.alpha, self.table))
            and min(self.alpha.min(), self.counts.min()) > 0
            and self.phi.min() >= 0
        ):
            raise ValueError("its arrays do not agree")

    def save(self, path: Path) -> None:
        arrays = {name: vars(self)[name] for name in ("counts", "phi", "alpha", "senses", "table")}
        words = np.frombuffer(" ".join(self.words).encode(), np.uint8)
        with path.open("wb") as file:
            np.savez(file, format=_FORMAT, words=words, **arrays)

    @functools.cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def lookup(self, words: Sequence[str]) -> NDArray[np.int64]:
        """Each word's number, or -1 if it has no vector."""
        return np.array([self._numbers.get(word, -1) for word in words], np.int64)

    def topics(self, numbers: NDArray[np.int64]) -> NDArray[np.int64]:
        """The topic of each of a text's known words."""
        from stsframe_twe.gibbs import assign

        if len(numbers) and not 0 <= numbers.min() <= numbers.max() < len(self.words):
            raise IndexError("only known words have topics")
        return assign(numbers, self.phi, self.alpha)

    def vectors(self, text: str, topical: bool = True) -> list[tuple[str, NDArray[np.float32]]]:
        """Each known word of a text, with its vector in this context, or else its plain vector."""
        numbers = self.lookup(corpus.words(text))
        numbers = numbers[numbers >= 0]
        rows = self.senses[numbers, self.topics(numbers)] if topical else numbers
        return list(zip([self.words[number] for number in numbers], self.table[rows], strict=True))


def is_saved(path: Path) -> bool:
    """Whether `TopicalVectors.save` wrote this file."""
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return {"phi.npy", "senses.npy"} <= set(archive.namelist())
