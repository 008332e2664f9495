"""Running headers and footers, and page numbers."""

import re
from collections import defaultdict

from stsframe_documents.pdf.pages import Line, Page

_MARGIN = 0.14  # of the page's height
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:(?:page|p\.) ?)?(?:#|[ivx]{1,5})(?: ?(?:/|of) ?#)?\W*")


def take_running(pages: list[Page]) -> dict[str, list[str]]:
    """Remove them from the pages. Returns each different one, without its page number."""
    groups: dict[tuple[str, int, str], list[Line]] = defaultdict(list)
    for page in pages:
        for part, sign in [("header", 1), ("footer", -1)]:
            for line in _apart(page, sign):
                groups[part, round(line.y / 4), re.sub(r"\d+", "#", line.text)].append(line)
    found: dict[str, list[str]] = {"header": [], "footer": []}
    for (part, _, form), lines in groups.items():
        if len({line.page for line in lines}) < max(2, min(3, len(pages) - 1)):
            first = lines[0]
            counts = str(first.page) in re.findall(r"\d+", first.text)
            if not (counts and _PAGE_NUMBER.fullmatch(form)):
                continue
        for line in lines:
            page = pages[line.page - 1]
            page.lines = [other for other in page.lines if other is not line]
        if not _PAGE_NUMBER.fullmatch(form) or not _counting(lines):
            found[part] += _unnumbered(lines, len(pages))
    return {part: list(dict.fromkeys(texts)) for part, texts in found.items()}


def _apart(page: Page, sign: int) -> list[Line]:
    """The outermost lines at the head (1) or the foot (-1), as far as a gap sets them apart."""
    lines, found = sorted(page.lines, key=lambda line: -sign * line.y), 0
    for count, line in enumerate(lines[:8], 1):
        if sign * (line.y / page.height - 0.5) < 0.5 - _MARGIN:
            break
        if count == len(lines) or abs(lines[count].y - line.y) > 1.1 * line.size:
            found = count
    return lines[:found]


def _counting(lines: list[Line]) -> set[int]:
    """Which of the lines' numbers go up with the page."""
    rows = [[int(n[:9]) - line.page for n in re.findall(r"\d+", line.text)] for line in lines]
    return {k for k, column in enumerate(zip(*rows, strict=False)) if len(set(column)) == 1}


def _unnumbered(lines: list[Line], total: int) -> list[str]:
    counting, found = _counting(lines), []
    for line in lines:
        pieces = re.split(r"(\d+)", line.text)
        for k in counting:
            pieces[2 * k + 1] = ""
            if pieces[2 * k + 3 : 2 * k + 4] == [str(total)]:  # as in `2 of 9`
                pieces[2 * k + 3] = ""
        found.append(" ".join("".join(pieces).split()))
    return found
