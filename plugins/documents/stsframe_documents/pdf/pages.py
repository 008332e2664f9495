"""What PDFium finds on each page: lines of words, and what is no text."""

import contextlib
import ctypes
import itertools
import re
import threading
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

import stsframe
from stsframe_documents.inline import Look, digest

MAX_PAGES = 3000

_LOCK = threading.Lock()  # PDFium is not thread-safe
_GAP = 1.6  # ems between two words that part them into columns
_BREAK = "\x02\ufffe\u00ad"  # a hyphen at the end of a line
_LABEL = re.compile(r"\(?\w{1,4}(\.\w{1,3})*[.)]|\d+(\.\d+)*|[^\w\s]|o")

Box = tuple[float, float, float, float]


class Word(NamedTuple):
    """`y` is its baseline, from the page's foot. It is `spaced` from the word before."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: str
    spaced: bool
    look: Look
    link: str


@dataclass
class Line:
    words: list[Word]
    page: int

    def __post_init__(self) -> None:
        usual = max(self.words, key=lambda word: (len(word.text) > 2, word.size))
        self.y, self.size = usual.y, usual.size
        self.left, self.right = self.words[0].left, self.words[-1].right
        self.text = "".join(" " * word.spaced + word.text for word in self.words).strip()
        self.labelled = len(self.words) > 1 and bool(_LABEL.fullmatch(self.words[0].text))


@dataclass
class Page:
    """`notes` are the texts of comments and form fields; the last two hold hashes."""

    height: float
    lines: list[Line]
    notes: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)
    drawings: list[str] = field(default_factory=list)


def pages(content: bytes) -> list[Page]:
    with _LOCK:
        try:
            with contextlib.closing(pypdfium2.PdfDocument(content)) as document:
                if len(document) > MAX_PAGES:
                    raise stsframe.UserError(
                        f"it has more than {MAX_PAGES:,} pages, the limit; compare it in parts"
                    )
                document.init_forms()
                found = [_page(document, number) for number in range(len(document))]
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise stsframe.UserError(
                    "it is an encrypted PDF; save a copy without the password"
                ) from None
            raise stsframe.UserError(f"it is a damaged PDF ({error})") from None
    # A scanner may stamp a few words on each page.
    scans = sum(bool(p.pictures) and sum(len(one.words) for one in p.lines) < 5 for p in found)
    if 2 * scans > len(found) or not any(page.lines for page in found):
        raise stsframe.UserError("it is a scanned PDF, or has no text; run OCR on it first")
    return found


def _page(document: Any, number: int) -> Page:
    with contextlib.closing(document[number]) as page:
        found, rules, links = Page(page.get_height(), []), list[Box](), list[tuple[Box, str]]()
        for one in page.get_objects([raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE]):
            left, bottom, right, top = box = one.get_bounds()
            width, height = right - left, top - bottom
            if one.type == raw.FPDF_PAGEOBJ_IMAGE:
                found.pictures.append(digest(bytes(one.get_data())))
            elif height < 2.5 < width:
                rules.append(box)
            elif min(width, height) > 6:  # which no bullet is
                corners = raw.FPDFPath_CountSegments(one)
                cell = corners in (4, 5) and width > 15
                found.drawings += [] if cell else [f"{corners} {width:.0f} {height:.0f}"]
        for place in range(raw.FPDFPage_GetAnnotCount(page)):
            annotation = raw.FPDFPage_GetAnnot(page, place)
            _annotation(document, annotation, found, rules, links)
            raw.FPDFPage_CloseAnnot(annotation)
        with contextlib.closing(page.get_textpage()) as text:
            words = list(_words(text, rules, links))
        found.lines = [Line(own, number + 1) for own in _lines(words)]
        return found


def _string(getter: Callable[..., int], *arguments: Any, encoding: str = "utf-16-le") -> str:
    buffer = ctypes.create_string_buffer(size := getter(*arguments, None, 0))
    wide = encoding != "utf-8"
    getter(
        *arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)) if wide else buffer, size
    )
    return buffer.raw.decode(encoding, "replace").rstrip("\0")


def _annotation(
    document: Any, annotation: Any, page: Page, rules: list[Box], links: list[tuple[Box, str]]
) -> None:
    kind, at = raw.FPDFAnnot_GetSubtype(annotation), raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, at)
    box = at.left, min(at.bottom, at.top), at.right, max(at.bottom, at.top)

    def entry(key: bytes) -> str:
        return _string(raw.FPDFAnnot_GetStringValue, annotation, key)

    if kind == raw.FPDF_ANNOT_LINK:
        if action := raw.FPDFLink_GetAction(raw.FPDFAnnot_GetLink(annotation)):
            target = _string(raw.FPDFAction_GetURIPath, document, action, encoding="utf-8")
            links.append((box, target))
    elif kind == raw.FPDF_ANNOT_WIDGET:
        name, filled = entry(b"T"), entry(b"V")
        if form := document.formenv:
            name = _string(raw.FPDFAnnot_GetFormFieldName, form, annotation)
            filled = _string(raw.FPDFAnnot_GetFormFieldValue, form, annotation)
        page.notes.append(f"{name}: {entry(b'AS') or filled}")
    elif kind == raw.FPDF_ANNOT_STRIKEOUT:
        rules.append((box[0], middle := (box[1] + box[3]) / 2, box[2], middle))
    elif kind != raw.FPDF_ANNOT_POPUP:
        page.notes.append(entry(b"Contents"))
        look = _string(raw.FPDFAnnot_GetAP, annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL)
        page.drawings.append(f"{kind} {box[2] - box[0]:.0f} {box[3] - box[1]:.0f} {digest(look)}")


def _words(text: Any, rules: list[Box], links: list[tuple[Box, str]]) -> Iterator[Word]:
    """In the order in which they are drawn. A change of size or baseline starts another."""
    handle, fonts = text.raw, dict[int, tuple[float, str, bool]]()
    x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    letters = "".join(
        chr(min(raw.FPDFText_GetUnicode(handle, k), 0x10FFFF)) for k in range(text.count_chars())
    )

    def style(at: int) -> tuple[float, float, str, bool]:
        owner = raw.FPDFText_GetTextObject(handle, at)
        if (key := ctypes.cast(owner, ctypes.c_void_p).value or 0) not in fonts:
            fonts[key] = _font(handle, at)
        raw.FPDFText_GetCharOrigin(handle, at, x, y)
        return round(y.value, 1), *fonts[key]

    for found in re.finditer(rf"[^\s{_BREAK}]+[{_BREAK}]?", letters):
        start, end = found.span()
        cuts, first = [start, end], style(start)
        if first != style(end - 1) or (end - start > 2 and not found[0].isalpha()):
            styles = list(map(style, range(start, end)))
            cuts[1:1] = [start + k for k in range(1, end - start) if styles[k] != styles[k - 1]]
        for a, b in itertools.pairwise(cuts):
            base, size, font, unseen = style(a)
            left = x.value
            raw.FPDFText_GetLooseCharBox(handle, b - 1, box)
            middle = (left + box.right) / 2
            struck = any(
                r[0] <= middle <= r[2] and 0.15 < ((r[1] + r[3]) / 2 - base) / size < 0.5
                for r in rules
            )
            level = base + size / 3
            link = next((t for r, t in links if r[0] <= middle <= r[2] and r[1] < level < r[3]), "")
            spaced = a == start and (not a or letters[a - 1] not in _BREAK)
            look = Look("", struck, unseen)
            yield Word(_spelt(letters[a:b]), left, box.right, base, size, font, spaced, look, link)


def _font(handle: Any, at: int) -> tuple[float, str, bool]:
    """A character's size on the page, its font, and whether it is too small to see."""
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(200)
    raw.FPDFText_GetMatrix(handle, at, matrix)
    raw.FPDFText_GetFontInfo(handle, at, name, len(name), None)
    size = raw.FPDFText_GetFontSize(handle, at) * abs(complex(matrix.c, matrix.d))
    return (
        max(round(size, 1), 0.1),
        name.value.decode(errors="replace").rpartition("+")[2],
        size < 3,
    )


def _spelt(word: str) -> str:
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    word = re.sub("[\ufb00-\ufb06]", lambda found: unicodedata.normalize("NFKC", found[0]), word)
    return re.sub(f"[{_BREAK}]", "-", word)


def _lines(words: list[Word]) -> Iterator[list[Word]]:
    line: list[Word] = []
    for word in words:
        if line:
            last = line[-1]
            size = max(word.size, last.size)
            gap = (word.left - last.right) / size
            label = len(line) == 1 and _LABEL.fullmatch(last.text) and gap < 4
            if abs(word.y - last.y) > 0.6 * size or gap < -1 or (gap > _GAP and not label):
                yield line
                line = []
            elif abs(word.y - last.y) > 0.1 * size and gap < 0.12:  # PDFium spaces a superscript
                word = word._replace(spaced=False)
        line.append(word)
    if line:
        yield line
