"""A document's text, from a file of plain text, Markdown or Word."""

import io
import re
import zipfile
from collections.abc import Callable
from html.parser import HTMLParser
from pathlib import Path

from stsframe.runtime.errors import UserError

MAX_CHARACTERS = 10_000_000
_MAX_XML = 60_000_000  # bytes, unpacked: the reader holds them all as a tree

_ADVICE = {
    b"%PDF": "it is a PDF; save it as .docx or text, for instance with pdftotext",
    b"\xd0\xcf\x11\xe0": "it is an old or password-protected Office file; save it as .docx",
    b"{\\rtf": "it is in Rich Text Format; save it as .docx or text",
}


def read_document(path: str, read_text: Callable[[str], str]) -> str:
    """`read_text` decodes whatever is not a Word file, and reports a file that is not there."""
    if Path(path).is_file():
        with Path(path).open("rb") as file:
            start = file.read(8)
        for signature, advice in _ADVICE.items():
            if start.startswith(signature):
                raise UserError(f"{path}: {advice}")
        if start.startswith(b"PK\x03\x04"):
            return checked(_word(path), path)
        if Path(path).stat().st_size > 4 * MAX_CHARACTERS:
            raise too_long(path, f"{MAX_CHARACTERS:,} characters")
    try:
        return checked(read_text(path), path)
    except UserError as error:
        raise UserError(str(error).replace("CSV or xlsx", "text or .docx")) from None


def checked(text: object, name: str) -> str:
    if not isinstance(text, str):
        raise UserError(f"{name} must be a string, not {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise too_long(name, f"{MAX_CHARACTERS:,} characters")
    if not text.strip():
        raise UserError(f"{name}: it is empty")
    if len(re.findall(r"[\x00-\x08\x0e-\x1a]", text[:10_000])) > len(text[:10_000]) / 50:
        raise UserError(f"{name}: it is binary; save it as text or .docx")
    return text


def too_long(name: str, limit: str) -> UserError:
    return UserError(f"{name}: it has more than {limit}, the limit; compare it in parts")


def _word(path: str) -> str:
    """The body, tables, text boxes and notes as Markdown, with tracked changes accepted."""
    import mammoth

    try:
        with zipfile.ZipFile(path) as archive:
            parts = [p for p in archive.infolist() if p.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > _MAX_XML:
            raise too_long(path, f"{_MAX_XML // 10**6} MB of markup")
        with Path(path).open("rb") as file:
            page = mammoth.convert_to_html(
                file, include_embedded_style_map=False, convert_image=lambda _: []
            )
    except UserError:
        raise
    except (
        Exception
    ):  # a damaged file fails in the archive, the XML or the reader, each its own way
        raise UserError(f"{path}: it is damaged or not a Word file; save it as .docx") from None
    writer = _Markdown()
    writer.feed(page.value)
    return re.sub(r"\n\s*\n", "\n\n", writer.text.getvalue()).strip()


class _Markdown(HTMLParser):
    """Writes mammoth's HTML with a paragraph to a line, and a table's row to a line."""

    def __init__(self) -> None:
        super().__init__()
        self.text = io.StringIO()
        self._rows = 0
        self._note_mark = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "a":  # a note's number changes whenever a note is added before it
            target = dict(attrs).get("href") or ""
            self._note_mark = target.startswith(("#footnote-", "#endnote-"))
        elif tag in ("td", "th"):
            self.text.write("| ")
        elif tag == "s":
            self.text.write("~~")
        elif tag == "br":
            self.text.write(" " if self._rows else "\n")
        elif re.fullmatch(r"p|li|tr|h\d", tag) and not self._rows:
            self.text.write("\n\n" + ("#" * int(tag[1]) + " " if tag[0] == "h" else ""))
        self._rows += tag == "tr"

    def handle_endtag(self, tag: str) -> None:
        self._note_mark &= tag != "a"
        self._rows -= tag == "tr"
        if tag == "s":
            self.text.write("~~")
        elif re.fullmatch(r"p|li|h\d", tag):
            self.text.write(" " if self._rows else "\n\n")

    def handle_data(self, data: str) -> None:
        if not self._note_mark:
            self.text.write(data)
