"""A corpus as numbers in a scratch file, which training reads again and again, block by block."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Block = NDArray[np.int32]
"""Whole paragraphs of word numbers, with `END` after each."""

END = -1
_SIZE = 100_000  # tokens: enough that a kernel's call costs nothing, and Ctrl-C is still prompt


def gather(paragraphs: Iterable[Iterable[int]]) -> Iterator[Block]:
    tokens: list[int] = []
    for paragraph in paragraphs:
        tokens += [*paragraph, END]
        if len(tokens) >= _SIZE:
            yield np.array(tokens, np.int32)
            tokens = []
    if tokens:
        yield np.array(tokens, np.int32)


def write(path: Path, blocks: Iterable[Block]) -> None:
    with path.open("wb") as file:
        for block in blocks:
            np.save(file, block)


def read(path: Path) -> Iterator[Block]:
    with path.open("rb") as file:
        while file.peek(1):
            yield np.load(file)


def paragraphs(path: Path) -> Iterator[Block]:
    """Each paragraph's words, without its `END`."""
    for block in read(path):
        for paragraph in np.split(block, np.flatnonzero(block == END)[:-1] + 1):
            yield paragraph[:-1]
