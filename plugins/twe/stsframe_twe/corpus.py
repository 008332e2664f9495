"""A corpus as a stream of paragraphs, from text files or a Wikipedia dump."""

import bz2
import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import stsframe
from stsframe_twe import wikipedia

_WORD = re.compile(r"[^\W_]+")
_LONGEST_LINE = 1 << 16  # characters read at once, so that a file with no line ends still streams
_LONGEST_PARAGRAPH = 1000  # words; a longer line is a document, with more topics than a paragraph
_OPENERS: dict[str, Any] = {".bz2": bz2.open, ".gz": gzip.open}


def words(text: str) -> list[str]:
    """Runs of letters and digits, in lower case. Training and use must split text alike."""
    return _WORD.findall(text.lower())


def files(sources: Iterable[Path]) -> list[Path]:
    """The files named, and those in the folders named, hidden ones aside."""
    found = []
    for source in sources:
        if not source.exists():
            raise stsframe.UserError(f"there is no corpus file or folder {source}")
        inside = sorted(source.rglob("[!.]*")) if source.is_dir() else [source]
        found += [path for path in inside if not path.is_dir()]
    return found


def paragraphs(path: Path) -> Iterator[list[str]]:
    """The words of each line that has two or more. A very long line comes in parts."""
    try:
        for line in _lines(path):
            found = words(line)
            for start in range(0, len(found) - 1, _LONGEST_PARAGRAPH):
                yield found[start : start + _LONGEST_PARAGRAPH]
    except (ValueError, EOFError, OSError, SyntaxError, zlib.error) as error:
        raise stsframe.UserError(
            f"{path} is truncated, or is neither UTF-8 text nor a Wikipedia dump ({error})"
        ) from None


def _lines(path: Path) -> Iterator[str]:
    opener = _OPENERS.get(path.suffix, open)
    if ".xml" in path.name:
        with opener(path, "rb") as file:
            for markup in wikipedia.articles(file):
                yield from wikipedia.prose(markup).splitlines()
    else:
        with opener(path, "rt", encoding="utf-8") as file:
            while line := file.readline(_LONGEST_LINE):
                if not line.startswith(("<doc ", "</doc>")):  # WikiExtractor's markers
                    yield line
