"""Bytes to lines of text: chardet names the encoding, and the standard text reader decodes."""

import codecs
import io
import logging
import re
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

from stsframe.runtime.errors import UserError, unknown

log = logging.getLogger(__name__)

MAX_LINE = 20_000_000
ERRORS = ("strict", "replace")
_BLOCK = 1 << 16

_USUAL = """cp1252 utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be
    cp932 cp949 gb18030 big5""".split()  # noqa: SIM905
_ALPHABETS = ["cp1251", "koi8-r", "cp1253", "cp1255", "cp1256", "cp874"]

_UNREADABLE = "\udfff"  # no text holds it, so it marks the damaged line
codecs.register_error("stsframe", lambda error: (_UNREADABLE, getattr(error, "end", 0)))


class _Resumed(io.RawIOBase):
    """A stream with its last block put back, since a pipe cannot be wound back."""

    def __init__(self, block: bytes, stream: BinaryIO) -> None:
        self._block, self._stream = io.BytesIO(block), stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        found = self._block.read(len(buffer)) or self._stream.read(len(buffer))
        buffer[: len(found)] = found
        return len(found)


def decoder(
    name: str, encoding: str | None, errors: str | None
) -> Callable[[BinaryIO], Iterator[str]]:
    if errors not in (None, *ERRORS):
        raise unknown("value of --encoding-errors", errors, ERRORS)
    try:
        "a".encode(encoding or "utf-8")  # also refuses codecs that are not for text, such as base64
    except (LookupError, ValueError):
        raise UserError(f"unknown encoding '{encoding}'; try utf-8, utf-16 or cp1252") from None
    return lambda stream: lines(name, stream, encoding, errors or "strict")


def lines(name: str, stream: BinaryIO, encoding: str | None, errors: str) -> Iterator[str]:
    """The lines, with their ends. The first block that is not ASCII settles the encoding."""
    number, warned = 0, False
    while block := stream.read(_BLOCK) + stream.readline(MAX_LINE):
        if encoding or not block.isascii() or b"\0" in block or len(block) > MAX_LINE:
            break
        for plain in block.splitlines(keepends=True):
            number += 1
            yield plain.decode()
    else:
        return
    encoding = encoding or _encoding(name, block)
    text = io.TextIOWrapper(io.BufferedReader(_Resumed(block, stream)), encoding, "stsframe", "")
    while line := text.readline(MAX_LINE + 1):
        number += 1
        if len(line) > MAX_LINE:
            raise UserError(f"line {number} is longer than {MAX_LINE:,} characters")
        if _UNREADABLE in line:
            if errors == "strict":
                raise UserError(
                    f"line {number} is not {encoding} text; name the file's encoding with "
                    "--encoding, or read on with --encoding-errors replace"
                )
            if not warned:
                log.warning("%s: unreadable bytes became \ufffd, first in line %d", name, number)
            line, warned = line.replace(_UNREADABLE, "\ufffd"), True
        yield line.removeprefix("\ufeff") if number == 1 else line


def _encoding(name: str, block: bytes) -> str:
    import chardet

    choice = _candidates(block)
    found = chardet.detect(
        block, max_bytes=len(block), include_encodings=choice, no_match_encoding=choice[0]
    )["encoding"]
    if found is None:
        raise UserError(
            "it is binary; save it as CSV or xlsx, or name its encoding with --encoding"
        )
    if not found.lower().startswith("utf-8"):
        advice = "if its letters come out wrong, --encoding names another, such as cp1250"
        log.info("%s: read as %s; %s", name, found, advice)
    return found


def _candidates(block: bytes) -> list[str]:
    """Offered every encoding, chardet reads Western accents as other letters, and damaged UTF-8
    as Windows-1252. Only another alphabet has whole words outside ASCII.
    """
    text = block.decode(errors="ignore")
    if len(text.encode()) - len(text) >= max(1, len(block) - len(text.encode())):
        return ["utf-8"]
    return _USUAL + _ALPHABETS if re.search(rb"(?<![A-Za-z])[\xc0-\xff]{4}", block) else _USUAL
