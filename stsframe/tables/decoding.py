"""Bytes to lines of text, a block at a time, so that a pipe is read as it fills."""

import codecs
import io
import logging
from collections.abc import Iterator
from typing import BinaryIO

from stsframe.runtime.errors import UserError

log = logging.getLogger(__name__)

MAX_LINE = 20_000_000
ERRORS = ("strict", "replace")
_BLOCK = 1 << 16

# Left to choose among all that it knows, chardet takes one short Windows-1252 file in ten for
# another Latin encoding. These differ in their script.
_CANDIDATES = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252
    cp1251 cp1253 cp1255 cp1256 cp932 cp949 gb18030 big5""".split()  # noqa: SIM905


def lines(name: str, stream: BinaryIO, encoding: str | None, errors: str) -> Iterator[str]:
    """The lines, with their ends. The first block that is not ASCII settles the encoding."""
    decoder, count, rest, lost, block = None, 0, "", 0, b"start"
    while block:
        block = stream.read(_BLOCK) + stream.readline(MAX_LINE)
        if not encoding and (not block.isascii() or b"\0" in block):
            encoding = _detect(name, block)
        if encoding and not decoder:
            decoder = codecs.getincrementaldecoder(encoding)(errors)
        try:
            text = decoder.decode(block, not block) if decoder else block.decode()
        except UnicodeError as error:
            before = block[: getattr(error, "start", 0)].decode(str(encoding), "replace")
            line = count + len(io.StringIO(f"{rest}{before}.", newline="").readlines())
            raise UserError(
                f"line {line} is not {encoding} text; name the file's encoding with --encoding, "
                "or read on with --encoding-errors replace"
            ) from None
        text = rest + text if count else (rest + text).removeprefix("\ufeff")
        found = io.StringIO(text, newline="").readlines()
        rest = found.pop() if block and found and not found[-1].endswith("\n") else ""
        if len(rest) > MAX_LINE:
            raise UserError(f"line {count + len(found) + 1} is longer than {MAX_LINE:,} characters")
        if errors == "replace" and not lost:
            lost = next((n for n, line in enumerate(found, count + 1) if "\ufffd" in line), 0)
            if lost:
                log.warning("%s: unreadable bytes became \ufffd, first in line %d", name, lost)
        yield from found
        count += len(found)


def _detect(name: str, block: bytes) -> str:
    # A detector takes UTF-8 with one broken character for another encoding, and garbles the rest.
    text = block.decode(errors="ignore")
    if len(text.encode()) - len(text) >= max(1, len(block) - len(text.encode())):
        return "utf-8"
    import chardet

    found = chardet.detect(block, max_bytes=len(block), include_encodings=_CANDIDATES)["encoding"]
    if found is None:
        raise UserError(
            "it is binary; save it as CSV or xlsx, or name its encoding with --encoding"
        )
    if not found.lower().startswith("utf-8"):
        log.info("%s: read as %s; --encoding names another", name, found)
    return found
