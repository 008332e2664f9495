"""The user's own vectors: word2vec's text and binary formats, GloVe's, and fastText's .vec."""

import codecs
import functools
import gzip
import itertools
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

import stsframe

_LONGEST_LINE = 1 << 20
Entry = tuple[bytes, NDArray[np.float32]]


@dataclass
class VectorFile:
    """The first `limit` vectors of a file, read on first use."""

    path: Path
    limit: int

    def __post_init__(self) -> None:
        if not self.path.is_file():
            raise stsframe.UserError(f"there is no vector file {self.path}")

    @functools.cached_property
    def digest(self) -> str:
        return stsframe.sha256(self.path)

    def vectors(self, words: Sequence[str]) -> tuple[NDArray[np.float32], int]:
        """A row for each word, and how many words have none."""
        rows, table = self._table
        found = [
            rows.get(word) or rows.get(word.lower()) or rows.get(word.capitalize(), 0)
            for word in words
        ]
        return table[found], found.count(0)

    @functools.cached_property
    def _table(self) -> tuple[dict[str, int], NDArray[np.float32]]:
        """Each word's row. Row 0 holds zeros, for the words that the file lacks."""
        opener: Any = gzip.open if self.path.suffix == ".gz" else open
        rows: dict[str, int] = {}
        values, count = bytearray(), 0
        try:
            with opener(self.path, "rb") as file, np.errstate(over="ignore"):
                for word, vector in itertools.islice(_entries(file), self.limit):
                    if not np.isfinite(vector).all():
                        raise ValueError("a number is not finite")
                    if not count:
                        values += bytes(vector.nbytes)
                    values += vector.tobytes()
                    count += 1
                    rows.setdefault(word.decode(errors="replace"), count)
                if not count:
                    raise ValueError("it is empty")
        except (ValueError, EOFError, OSError, zlib.error) as error:
            raise stsframe.UserError(
                f"{self.path} is truncated, or is no word2vec or GloVe file: at vector "
                f"{count + 1}, {error}. Get a whole copy, or leave out the path for the default."
            ) from None
        return rows, np.frombuffer(values, np.float32).reshape(count + 1, -1)


def _entries(file: IO[bytes]) -> Iterator[Entry]:
    """word2vec's files open with their count and size; GloVe's have no header."""
    top = len(codecs.BOM_UTF8) if file.read(3) == codecs.BOM_UTF8 else 0
    file.seek(top)
    first = file.readline(_LONGEST_LINE).split()
    if len(first) != 2 or not all(field.isdigit() for field in first):
        file.seek(top)
        yield from _lines(file, len(first) - 1)
        return
    count, size = map(int, first)
    if not 0 < size <= _LONGEST_LINE // 32:
        raise ValueError(f"its header gives each vector {size} numbers")
    start = file.tell()
    numbers = file.readline(_LONGEST_LINE).partition(b" ")[2]
    text = len(numbers) >= 2 * size - 1 and not numbers.strip(b"0123456789+-.eE \r\n")
    file.seek(start)
    entries = _lines(file, size) if text else _records(file, size)
    for _ in range(count):
        entry = next(entries, None)
        if entry is None:
            raise ValueError(f"it ends, though its header promises {count} vectors")
        yield entry


def _lines(file: IO[bytes], size: int) -> Iterator[Entry]:
    while line := file.readline(_LONGEST_LINE):
        if line.strip():
            # Split from the right, since some of GloVe's words hold spaces.
            word, *numbers = line.rstrip().rsplit(None, max(size, 1))
            if len(numbers) != size or not size:
                raise ValueError(f"there are {len(numbers)} numbers, not {size or 'a vector'}")
            try:
                yield word, np.array(numbers, np.float32)
            except ValueError:
                raise ValueError("there is text in place of a number") from None


def _records(file: IO[bytes], size: int) -> Iterator[Entry]:
    while word := b"".join(itertools.takewhile(b" ".__ne__, iter(lambda: file.read(1), b""))):
        numbers = file.read(4 * size)
        if len(numbers) < 4 * size:
            return
        yield word.lstrip(b"\n"), np.frombuffer(numbers, "<f4")
