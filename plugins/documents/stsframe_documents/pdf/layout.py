"""From a PDF's lines to paragraphs, headings, lists and tables."""

import bisect
import itertools
import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field

import stsframe
from stsframe_documents.inline import Runs, unread
from stsframe_documents.pdf.margins import take_running
from stsframe_documents.pdf.pages import Line, Page
from stsframe_documents.word.styles import BULLETS

_STEP = 8  # points
_STOP = re.compile(r"""[.!?:;。][)\]"'”’]*$|[;,] (?:and|or)$""")


@dataclass(eq=False)
class _Paragraph:
    """`full` says that its last line leaves no room, so that it may go on after a break."""

    lines: list[Line]
    full: bool = False
    cell: stsframe.Cell | None = None

    def __post_init__(self) -> None:
        self.page, self.size = self.lines[0].page, self.lines[0].size
        self.left = min(line.left for line in self.lines)
        self.right = max(line.right for line in self.lines)
        self.top, self.bottom = self.lines[0].y + self.size, self.lines[-1].y - self.size / 4


@dataclass
class _Table:
    """Each row has its cells' paragraphs. A column is from a left edge to a right one."""

    rows: list[list[_Paragraph]] = field(default_factory=list)
    columns: list[list[float]] = field(default_factory=list)

    def column(self, one: _Paragraph) -> list[float] | None:
        """The column that a paragraph lies in, if it overlaps just one."""
        found = [c for c in self.columns if min(c[1], one.right) > max(c[0], one.left)]
        return found[0] if len(found) == 1 else None

    def add(self, row: list[_Paragraph]) -> None:
        self.rows.append(row)
        for one in row:
            if column := self.column(one):
                column[:] = min(column[0], one.left), max(column[1], one.right)
            elif all(min(c[1], one.right) <= max(c[0], one.left) for c in self.columns):
                self.columns.append([one.left, one.right])


def blocks(pages: list[Page]) -> Iterator[stsframe.Block]:
    running = take_running(pages)
    yield from (stsframe.Block(text, part="header") for text in running["header"])
    lines = [line for page in pages for line in page.lines]
    styles = Counter((word.size, word.font) for line in lines for word in line.words)
    size, font = max(styles, key=styles.__getitem__, default=(0, ""))
    paragraphs = _joined(_with_cells(list(_paragraphs(lines, size))), size)
    looks = {one: look for one in paragraphs if (look := _heading(one, size, font))}
    ranks, depths = sorted(set(looks.values()), reverse=True), _depths(paragraphs, looks)
    for one in paragraphs:
        yield _block(one, ranks.index(looks[one]) + 1 if one in looks else 0, depths.get(one, 0))
    yield from (stsframe.Block(text, part="footer") for text in running["footer"])
    seen = set()
    for number, page in enumerate(pages, 1):
        yield from (stsframe.Block(note, part="annotation", page=number) for note in page.notes)
        for picture in page.pictures:
            if picture not in seen:  # a logo is on every page
                seen.add(picture)
                yield unread("picture", picture, "pictures")._replace(page=number)
    if drawings := [
        shape for one in dict.fromkeys(tuple(p.drawings) for p in pages) for shape in one
    ]:
        yield unread("drawing", " ".join(drawings), "pictures")


def _paragraphs(lines: list[Line], size: float) -> Iterator[_Paragraph]:
    """Lines that follow each other at the usual distance, parted after any that ends early."""
    pairs = [(a, b) for a, b in itertools.pairwise(lines) if a.size == b.size == size]
    steps = Counter(round((a.y - b.y) / size, 1) for a, b in pairs if b.text[0].islower())
    leading = next((step for step, _ in steps.most_common() if 0.8 < step < 3), 1.25)
    runs: list[list[Line]] = []
    for before, line in zip([None, *lines], lines, strict=False):
        follows = (
            before
            and before.page == line.page
            and abs(before.size - line.size) < 0.06 * line.size
            and 0.5 < (before.y - line.y) / line.size < leading + 0.15
            and min(before.right, line.right) > max(before.left, line.left)
        )
        runs += [] if follows else [[]]
        runs[-1].append(line)
    rights = sorted(line.right for line in lines)
    margin = rights[len(rights) * 9 // 10] if rights else 0
    for run in runs:
        edge, start = max(line.right for line in run), 0
        for k, (before, line) in enumerate(itertools.pairwise(run), 1):
            if _starts(run[start], before, line, edge, margin):
                yield _Paragraph(run[start:k])
                start = k
        reach = edge if len(run) - start > 1 else margin
        yield _Paragraph(run[start:], run[-1].right > reach - 8 * run[-1].size)


def _starts(first: Line, before: Line, line: Line, edge: float, margin: float) -> bool:
    """Whether `line` starts a paragraph, after one that runs from `first` to `before`."""
    word, stopped = line.words[0], bool(_STOP.search(before.text))
    needed = word.right - word.left + line.size
    if line.labelled and (word.text in BULLETS.replace("o", "") or re.search(r"[.)]$", word.text)):
        hanging = line.words[1].left - word.right > 0.55 * line.size or line.left < before.left - 1
        if hanging or word.text in "•◦▪" or (first.labelled and (stopped or _follows(first, line))):
            return True
    if line.text[0].islower() and not line.labelled:
        return stopped and before.right + needed < edge
    if before.right + needed + (0 if stopped else 4 * line.size) < edge:
        return True
    fonts = [{one.font for one in side.words} for side in (before, line)]
    return before.right + needed < margin and (
        stopped or line.labelled or fonts[0].isdisjoint(fonts[1])
    )


def _follows(item: Line, line: Line) -> bool:
    """Whether a line has the label after an item's, as `D.` is after `C.`."""
    one, other = (own.words[0].text.rstrip(".)") for own in (item, line))
    return bool(one) and other == one[:-1] + chr(ord(one[-1]) + 1)


def _with_cells(paragraphs: list[_Paragraph]) -> list[_Paragraph]:
    """Paragraphs that stand side by side are a table's row. Its repeated headings are dropped."""
    tables, table, repeated = list[_Table](), _Table(), set[_Paragraph]()
    for row in _rows(paragraphs):
        last = table.rows[-1][0] if table.rows else None
        near = last and (last.page != row[0].page or last.bottom - row[0].top < 12 * last.size)
        top = table.rows[0] if last and last.page != row[0].page else []
        if top and _texts(row[: len(top)]) == _texts(top):
            repeated.update(row[: len(top)])
            row = row[len(top) :]
        if len(row) == 1 and not (near and _is_within(table, row[0])):
            table = _Table()
        elif row:
            tables += [table] * (not table.rows)
            table.add(row)
    for number, table in enumerate(tables):
        while len(table.rows[-1]) == 1 and table.column(table.rows[-1][0]) == min(table.columns):
            table.rows.pop()  # it is the paragraph after the table
        columns = sorted(table.columns)
        place = -1
        for before, row in zip(
            [None, *table.rows], table.rows * (len(table.rows) > 1), strict=False
        ):
            # A row that a page's end cut goes on in mid-sentence, or without its first cell.
            cut = row[0].left > columns[0][1] or row[0].lines[0].text[0].islower()
            place += not (before and before[0].page != row[0].page and cut)
            for one in row:
                under = [k for k, c in enumerate(columns) if c[0] < one.right and one.left < c[1]]
                one.cell = stsframe.Cell(number, place, min(under, default=0), len(under) or 1)
    return [one for one in paragraphs if one not in repeated]


def _rows(paragraphs: list[_Paragraph]) -> list[list[_Paragraph]]:
    rows: list[list[_Paragraph]] = []
    for one in paragraphs:
        row = rows[-1] if rows and rows[-1][0].page == one.page else []
        beside = row and one.left > row[-1].right and one.top > min(p.bottom for p in row)
        # The next column of a page in two starts far above the last one's end.
        if beside and one.bottom < max(p.top for p in row):
            row.append(one)
        elif len(row) > 1 and one.top < row[-1].top and _is_below(one, row):
            row.append(one)  # a cell's next paragraph
        else:
            rows.append([one])
    return rows


def _is_below(one: _Paragraph, row: list[_Paragraph]) -> bool:
    """Whether it is under the row's last paragraph, and under none to the left of that."""
    return row[0].right < one.left and all(
        p.right < one.left for p in row if p.right < row[-1].left
    )


def _is_within(table: _Table, one: _Paragraph) -> bool:
    return table.column(one) is not None and one.size <= table.rows[-1][0].size


def _texts(row: list[_Paragraph]) -> list[str]:
    return [line.text for one in row for line in one.lines]


def _joined(paragraphs: list[_Paragraph], size: float) -> list[_Paragraph]:
    """A paragraph goes on in the next page or column, past any notes at the foot."""
    found: list[_Paragraph] = []
    for one in paragraphs:
        first = one.lines[0]
        earlier = (p for p in found[:-12:-1] if p.size > 0.95 * min(one.size, size))
        before = next((p for p in earlier if not one.cell or p.cell == one.cell), None)
        last = before.lines[-1] if before else first
        broken = last.page < first.page or (last.y < first.y - first.size and not one.cell)
        if before and broken and abs(before.size - one.size) < 0.06 * one.size:
            goes_on = before.cell == one.cell and (
                first.text[0].islower() or before.full or bool(one.cell)
            )
            item = first.labelled and not first.text[0].isalnum()
            if goes_on and not _STOP.search(last.text) and not item:
                before.lines, before.full = before.lines + one.lines, one.full
                continue
        found.append(one)
    return found


def _heading(one: _Paragraph, size: float, font: str) -> tuple[float, bool, bool] | None:
    """How prominent a heading is. None for any other paragraph."""
    fonts = {word.font for line in one.lines for word in line.words}
    first, ends = one.lines[0], one.lines[-1].text.endswith((".", ":", ";", ","))
    ends = ends and not (first.labelled and len(one.lines) == 1 and len(first.words) < 7)
    if one.cell or len(one.lines) > 3 or first.words[0].text in BULLETS:
        return None
    if one.size > 1.08 * size or (font not in fonts and one.size > 0.9 * size and not ends):
        names = " ".join(fonts).lower()
        return round(one.size), "bold" in names, "ital" not in names and "obli" not in names
    return None


def _depths(paragraphs: list[_Paragraph], headings: Container[_Paragraph]) -> dict[_Paragraph, int]:
    """How deep each stands in a list, by its indent within its column of the page."""
    body = [one for one in paragraphs if not one.cell and one not in headings]
    middle = (min((p.left for p in body), default=0) + max((p.right for p in body), default=0)) / 2
    edges = {
        second: min((p.left for p in body if (p.left > middle) == second), default=0)
        for second in (False, True)
    }
    indents = {one: one.left - edges[one.left > middle] for one in body}
    found = sorted(indents[one] for one in body if one.lines[0].labelled)
    # Numbers may be aligned on the right, so only a clear step is a level.
    levels = [b for a, b in zip([-99.0, *found], found, strict=False) if b - a > _STEP]
    return {
        one: bisect.bisect(levels, indent - _STEP * (not one.lines[0].labelled))
        for one, indent in indents.items()
    }


def _block(one: _Paragraph, heading: int, depth: int) -> stsframe.Block:
    runs, link, first = Runs(), "", one.lines[0]
    bullet = first.labelled and first.words[0].text in BULLETS and not one.cell
    for number, line in enumerate(one.lines):
        for place, word in enumerate(line.words[bullet and not number :]):
            shift = (word.y - line.y) / line.size if word.size < 0.9 * line.size else 0
            look = word.look._replace(script="super" if shift > 0.12 else "sub" * (shift < -0.05))
            if number and not place:
                runs.add("\n" if re.search(r"\w-$", one.lines[number - 1].text) else " ", look)
            elif place and word.spaced:
                runs.add(" ", look)
            if word.link and word.link != link:
                runs.mark("link", word.link)
            link = word.link
            runs.add(word.text, look)
    text, marks = runs.take()
    return stsframe.Block(
        text, "heading" if heading else "text", heading or depth, "•" * bullet,
        cell=one.cell, marks=marks, page=one.page,
    )  # fmt: skip
