"""Bytes to lines of text, a block at a time."""

import codecs
import io
import logging
import re
from collections.abc import Iterator
from typing import BinaryIO

from stsframe.runtime.errors import UserError

log = logging.getLogger(__name__)

MAX_LINE = 20_000_000
_BLOCK = 1 << 16
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")

# Left to choose among all that it knows, the library reads a short Windows-1252 file as
# Central European or Chinese.
_DETECTED = ["utf_8", "utf_16", "utf_32", "cp1252"]


def lines(name: str, stream: BinaryIO, encoding: str | None) -> Iterator[str]:
    """The lines, with their ends. The first block that is not ASCII settles the encoding."""
    decoder = _decoder(encoding) if encoding else None
    count, rest, first = 0, "", True
    while True:
        block = stream.read(_BLOCK) + stream.readline(MAX_LINE)
        try:
            if decoder is None and not block.isascii():
                encoding = _detect(block)
                decoder = _decoder(encoding)
                if encoding == "cp1252" and not _CONTROL.search(block.decode("latin-1")):
                    log.info("%s: read as Windows-1252; --encoding names another", name)
            text = decoder.decode(block, not block) if decoder else block.decode("ascii")
        except UnicodeError as error:
            line = count + 1 + block.count(b"\n", 0, getattr(error, "start", 0))
            raise UserError(
                f"line {line} is not {encoding} text; name the file's encoding with --encoding"
            ) from None
        if first:
            text, first = text.removeprefix("\ufeff"), False
            if len(_CONTROL.findall(text)) > max(1, len(text) // 20):
                raise _binary()
        found = io.StringIO(rest + text, newline="").readlines()
        rest = found.pop() if block and found and not found[-1].endswith("\n") else ""
        yield from found
        count += len(found)
        if len(rest) > MAX_LINE:
            raise UserError(f"line {count + 1} is longer than {MAX_LINE:,} characters")
        if not block:
            return


def _detect(block: bytes) -> str:
    from charset_normalizer import from_bytes

    # A block ends at the byte of a line feed, which in UTF-16 may be half a character.
    whole = block[: len(block) // 4 * 4] if len(block) > _BLOCK and b"\n\0" in block else block
    found = from_bytes(whole, cp_isolation=_DETECTED, threshold=99, preemptive_behaviour=False)
    # Bytes are never valid UTF-8 by chance, however odd the library finds the text.
    if any("utf_8" in one.could_be_from_charset for one in found):
        return "utf-8"
    best = found.best()
    if best is None or (best.chaos >= 1 and not best.bom):
        raise _binary()
    return best.encoding


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "a".encode(encoding)  # also refuses codecs that are not for text, such as base64
    except LookupError:
        raise UserError(f"unknown encoding '{encoding}'; try utf-8, utf-16 or cp1252") from None
    return codecs.getincrementaldecoder(encoding)()


def _binary() -> UserError:
    return UserError(
        "it is binary, or text in an encoding other than UTF-8, UTF-16 and Windows-1252; "
        "save it as CSV or xlsx, or name its encoding with --encoding"
    )
