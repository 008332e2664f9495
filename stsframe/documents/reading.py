"""From a file or a string to a version's passages, by the reader that claims it."""

import io
import itertools
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from stsframe.components.document_steps import DocumentReader
from stsframe.documents.outline import outline
from stsframe.runtime.errors import UserError
from stsframe.tables import decoding
from stsframe.text.documents import Block, Passage, Source

MAX_BYTES = 200_000_000
MAX_CHARACTERS = 10_000_000
MAX_PASSAGES = 150_000


class Version(NamedTuple):
    """The passages' spans are in `text`: the source if it is text, and else what was read."""

    name: str
    text: str
    passages: list[Passage]
    language: str


def opened(
    path: str | os.PathLike[str], encoding: str | None = None, errors: str | None = None
) -> Source:
    """A file, or standard input for `-`."""
    name = "standard input" if path == "-" else os.fspath(path)
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            content = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise UserError(f"{name}: there is no such file") from None
    if len(content) > MAX_BYTES:
        raise UserError(f"{name}: {_too_long(f'{MAX_BYTES // 10**6} MB')}")
    return held(name, content, encoding, errors)


def held(
    name: str, content: bytes, encoding: str | None = None, errors: str | None = None
) -> Source:
    decode, kept = decoding.decoder(name, encoding, errors), list[str]()

    def text() -> str:
        if len(content) > 4 * MAX_CHARACTERS:
            raise _too_long(f"{MAX_CHARACTERS:,} characters")
        if not kept:
            whole = "".join(decode(io.BytesIO(content)))
            kept.append(_checked(whole.replace("\r\n", "\n").replace("\r", "\n")))
        return kept[0]

    return Source(name, content, text)


def given(document: object, name: str) -> Source:
    """What a Python caller passed: the text itself, or a path."""
    if isinstance(document, os.PathLike):
        return opened(document)
    if not isinstance(document, str):
        raise UserError(f"{name} must be a string or a Path, not {type(document).__name__}")
    return Source("", document.encode(errors="replace"), lambda: _checked(document))


def read(
    source: Source,
    name: str,
    readers: Sequence[DocumentReader],
    language: Callable[[str], str],
) -> Version:
    """`language` names that of a text. `name` is for a source that has none."""
    try:
        if not source.content.strip():
            raise UserError("it is empty")
        reader = max(readers, key=lambda one: one.claim(source))
        blocks = _limited(itertools.islice(reader.read(source), MAX_PASSAGES + 1))
        written = source.text() if blocks and all(block.span for block in blocks) else None
        spoken = language(" ".join(block.text for block in blocks))
        text, passages = outline(blocks, written, spoken)
        if not passages:
            raise UserError("it has no words")
        if len(passages) > MAX_PASSAGES:
            raise _too_long(f"{MAX_PASSAGES:,} passages")
    except UserError as error:
        raise UserError(f"{source.name or name}: {error}") from None
    return Version(Path(source.name).name or name, text, passages, spoken)


def _limited(found: Iterable[Block]) -> list[Block]:
    blocks = [block for block in found if block.text.strip()]
    if len(blocks) > MAX_PASSAGES:
        raise _too_long(f"{MAX_PASSAGES:,} passages")
    if sum(len(block.text) for block in blocks) > MAX_CHARACTERS:
        raise _too_long(f"{MAX_CHARACTERS:,} characters")
    return blocks


def _checked(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise _too_long(f"{MAX_CHARACTERS:,} characters")
    if text.count("\n") > 4 * MAX_PASSAGES:
        raise _too_long(f"{4 * MAX_PASSAGES:,} lines")
    return text


def _too_long(limit: str) -> UserError:
    return UserError(f"it has more than {limit}, the limit; compare it in parts")
