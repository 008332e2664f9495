"""From any format's blocks to passages, each under its heading, lead-in, row and column."""

import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from stsframe.documents import labels
from stsframe.documents.spans import located
from stsframe.text import passages as plain
from stsframe.text.documents import Block, Cell, Passage
from stsframe.text.languages import Language

_TITLE_LEVEL = 100  # of a line that only looks like a heading: below every real one
_LONGEST_NAME = 100
_BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]{1,40})-[ \t]*\n\s*+(?!(?:and|or|to)\s)([^\W\d_]+)")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))


@dataclass
class _Paragraph:
    """The part of block number `number` from `start` to `end`. Its label ends at `body`."""

    number: int
    block: Block
    start: int
    body: int
    end: int
    label: str
    depth: tuple[int, int]
    heading: int = 0
    stray: bool = False

    @property
    def text(self) -> str:
        return self.block.text[self.body : self.end].strip()


def outline(
    blocks: Sequence[Block], source: str | None, language: str
) -> tuple[str, list[Passage]]:
    """The passages, and the text that their spans are in: `source`, or else the blocks'."""
    blocks = list(map(labels.checked, blocks))
    paragraphs = [one for number, block in enumerate(blocks) for one in _split(number, block)]
    _read_labels(paragraphs)
    _find_titles(paragraphs)
    tree, starts, joiner = _Tree(), [], _Joiner(blocks)
    code = Language.named(language).code
    for number, one in enumerate(paragraphs):
        block = one.block
        whole = one.heading or block.role == "code"
        cuts = [] if whole else list(plain.sentences(block.text[one.body : one.end], code))[1:]
        edges = [one.start, *(one.body + start for start, _ in cuts), one.end + 1]
        found: list[Passage] = []
        for start, end in itertools.pairwise(edges):
            raw = block.text[max(start, one.body) : min(end, one.end)]
            text, broken = (raw.strip("\n"), ()) if block.role == "code" else joiner.joined(raw)
            if text.strip():
                starts.append((one.number, start))
                found.append(Passage(
                    text, "heading" if one.heading else block.role, "" if found else one.label,
                    number, part=block.part, cell=block.cell, broken=broken, page=block.page,
                    marks=tuple(mark[1:] for mark in block.marks if start <= mark.at < end),
                    line=block.line,
                ))  # fmt: skip
        if found and one.stray:
            found[0] = found[0]._replace(marks=(*found[0].marks, ("number", one.label)))
        if found:
            tree.add(one, found)
    return located(tree.passages, starts, blocks, source)


def _split(number: int, block: Block) -> Iterator[_Paragraph]:
    """A block's lines, parted where a break is not mere wrapping."""
    found = re.finditer(r"(?m)^([ \t]*)(.*\S)", block.text)
    lines = [plain.Line(line.start(2), line[2], len(line[0])) for line in found]
    runs = [lines]
    if block.role == "text" and len(lines) > 1:
        gaps = [
            k for k, line in enumerate(lines) if k and _is_apart(block.text, lines[k - 1], line)
        ]
        groups = (lines[a:b] for a, b in itertools.pairwise([0, *gaps, len(lines)]))
        runs = [run for group in groups for run in plain.paragraphs(group)]
    edges = [0, *(run[0].start for run in runs[1:]), len(block.text)]
    for run, (start, end) in zip(runs, itertools.pairwise(edges), strict=False):
        indent = run[0].width - len(run[0].text) if run else 0
        label, heading = (
            "" if start else block.label,
            max(block.level, 1) * (block.role == "heading"),
        )
        body = start if block.role == "code" or not run else run[0].start
        yield _Paragraph(
            number, block, start, body, end - (end < len(block.text)), label,
            (block.level, 0 if label else indent // 2), heading,
        )  # fmt: skip


def _is_apart(text: str, line: plain.Line, below: plain.Line) -> bool:
    return text.count("\n", line.start, below.start) > 1


def _read_labels(paragraphs: list[_Paragraph]) -> None:
    """Take the numbers and bullets that were typed out of the text."""
    typed = [
        (one, found)
        for one in paragraphs
        if not one.label and one.block.role != "code"
        if (found := plain.LABEL.match(one.block.text, one.body, one.end)) and found.end() < one.end
    ]
    known = {one.label for one in paragraphs} | {found[0].strip() for _, found in typed}
    counted = {labels.counter(label) for label in known}
    for one, found in typed:
        label = found[0].strip()
        signed = label in "+-–" and one.block.text[found.end()].isdigit() and one.block.cell
        if not signed and "*" not in label[1:] and labels.is_in_sequence(label, counted):
            one.label, one.body = label, found.end()
    # Wrapping can bring the last number of a sentence to the start of a line.
    for before, one in zip([None, *paragraphs], paragraphs, strict=False):
        cut = before and not before.heading and re.search(r".{30}[a-z]$", before.text[-31:])
        if one.label and (cut or re.search(r"\d{3}", one.label)):
            one.stray = not labels.is_in_sequence(one.label, counted, strict=True)


def _find_titles(paragraphs: list[_Paragraph]) -> None:
    """A short line above others is a heading, unless it is an item in a list of such lines."""
    body = [one for one in paragraphs if not (one.block.part or one.block.cell)]
    for before, one, after in zip([None, *body], body, body[1:], strict=False):
        if one.heading or one.block.role != "text" or not plain.is_title(one.text, one.label):
            continue
        style = labels.style(one.label)
        listed = before and not before.heading and (
            before.text.endswith(":") or (style and labels.style(before.label) == style)
        )  # fmt: skip
        if not (listed or after.heading or (style and labels.style(after.label) == style)):
            one.heading = _TITLE_LEVEL + (style.count("0") or 9)


class _Joiner:
    """Unwraps lines. A hyphen at a line's end stays, unless the document's words speak against."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._words: set[str] = set()
        if any("-\n" in block.text for block in blocks):
            whole = _BROKEN.sub(" ", " ".join(block.text for block in blocks)).casefold()
            self._words = {*re.findall(r"\w+", whole), *re.findall(r"\b(?=(\w+-\w+))", whole)}

    def joined(self, raw: str) -> tuple[str, tuple[str, ...]]:
        broken = []

        def join(found: re.Match[str]) -> str:
            head, tail = found[1].casefold(), found[2].casefold()
            broken.append(f"{found[1]}-{found[2]}")
            compound = head + tail not in self._words and {head, tail} <= self._words
            kept = compound or f"{head}-{tail}" in self._words or not found[2].islower()
            return broken[-1] if kept else found[1] + found[2]

        text = plain.unwrapped(_BROKEN.sub(join, raw) if "\n" in raw else raw)
        if not text.isascii():
            text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
        return text, tuple(broken)


@dataclass
class _Item:
    depth: tuple[int, int]
    style: str
    label: str
    last: int


@dataclass
class _Scope:
    """What is open in the body, or in one other part or cell. All of it stands under `base`."""

    base: int = -1
    headings: list[tuple[int, int]] = field(default_factory=list)
    items: list[_Item] = field(default_factory=list)
    lead_in: int = -1
    list_parents: dict[str, int] = field(default_factory=dict)

    @property
    def heading(self) -> int:
        return self.headings[-1][1] if self.headings else self.base


@dataclass
class _Table:
    base: int
    top: int
    columns: dict[int, int] = field(default_factory=dict)
    spanning: dict[int, int] = field(default_factory=dict)
    rows: dict[int, int] = field(default_factory=dict)


class _Tree:
    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self._below: dict[int, tuple[tuple[str, ...], int, tuple[str, ...]]] = {-1: ((), 0, ())}
        self._scopes: dict[tuple[str, Cell | None], _Scope] = defaultdict(_Scope)
        self._tables: dict[int, _Table] = {}

    def add(self, one: _Paragraph, found: list[Passage]) -> None:
        first, last = len(self.passages), len(self.passages) + len(found) - 1
        part, cell = one.block.part, one.block.cell
        heads = self._heads(cell, part, first) if cell else (-1, -1)
        scope = self._scopes[part, cell]
        if one.heading:
            while scope.headings and scope.headings[-1][0] >= one.heading:
                scope.headings.pop()
            parent = scope.heading
            scope.headings.append((one.heading, last))
            scope.items, scope.lead_in, scope.list_parents = [], -1, {}
        elif one.label:
            parent = self._item(scope, one, last)
        else:
            parent = self._paragraph(scope, one, last)
        above, depth, clause = self._below[parent]
        clause = (*clause, one.label) if labels.counter(one.label)[1] else clause
        names = [self._name(self.passages[head]) for head in heads if head >= 0]
        section = (*[part.capitalize()] * bool(part), *above, *names)
        self.passages += [
            passage._replace(
                parent=parent,
                section=section,
                headings=depth + bool(part),
                clause=clause,
                heads=heads,
            )
            for passage in found
        ]
        # Any paragraph above a list is its parent, but only one that leads into it is shown.
        leads = not found[-1].text.endswith((".", "。", "!", "?"))
        shown = found[-1] if leads and not one.heading else found[0]
        own = [self._name(shown)] * bool(leads or one.heading or one.label)
        self._below[last] = (*above, *own), depth + bool(one.heading), clause

    def _name(self, passage: Passage) -> str:
        label = passage.label if labels.counter(passage.label)[1] else ""
        name = f"{label} {passage.text}".strip()
        if len(name) <= _LONGEST_NAME:
            return name
        return f"{name[:48].rsplit(' ', 1)[0]} … {name[-48:].split(' ', 1)[-1]}"

    def _item(self, scope: _Scope, one: _Paragraph, last: int) -> int:
        items = scope.items
        style = labels.style(one.label, [item.label for item in items])
        while items and items[-1].depth > one.depth:
            items.pop()
        level = [item for item in items if item.depth == one.depth]
        styles = [item.style for item in level]
        if style in styles:
            del items[len(items) - len(level) + styles.index(style) :]
        elif level and ((one.block.label and not one.start) or not labels.opens(one.label)):
            items.pop()  # only typed labels nest by their style alone
        if items:
            parent = items[-1].last
        else:
            parent = scope.lead_in if scope.lead_in >= 0 else scope.heading
            if not labels.opens(one.label):  # the list goes on after a paragraph
                parent = scope.list_parents.get(style, parent)
            scope.list_parents[style] = parent
        items.append(_Item(one.depth, style, one.label, last))
        return parent

    def _paragraph(self, scope: _Scope, one: _Paragraph, last: int) -> int:
        if within := [i for i in scope.items if one.depth[0] and i.depth[0] <= one.depth[0]]:
            return within[-1].last
        follows = scope.lead_in >= 0 and not scope.items
        scope.items = []
        if follows and self.passages[scope.lead_in].text.endswith((":", "：")):
            # A list without bullets: lines that are no whole sentences, or else just the first.
            text = one.text
            if not text.endswith((":", "：")) and not (text[0].isupper() and text.endswith(".")):
                return scope.lead_in
            if scope.lead_in == len(self.passages) - 1 and not text.endswith((":", "：")):
                parent, scope.lead_in = scope.lead_in, last
                return parent
        scope.lead_in = last
        return scope.heading

    def _heads(self, cell: Cell, part: str, position: int) -> tuple[int, int]:
        if cell.table not in self._tables:
            outer = self._scopes[part, None]
            leads = outer.lead_in >= 0 and self.passages[outer.lead_in].text.endswith(":")
            self._tables[cell.table] = _Table(outer.lead_in if leads else outer.heading, cell.row)
        table = self._tables[cell.table]
        self._scopes[part, cell].base = table.base
        row = table.rows.setdefault(cell.row, position) if cell.row > table.top else -1
        if not cell.column:
            table.rows |= dict.fromkeys(range(cell.row + 1, cell.row + cell.height), position)
        column = table.columns.get(cell.column, table.spanning.get(cell.column, -1))
        if cell.row == table.top or cell.column in table.spanning:
            heads = table.columns if cell.width == 1 else table.spanning
            for place in range(cell.column, cell.column + cell.width):
                heads.setdefault(place, position)
        found = [
            head if 0 <= head < position and self.passages[head].cell != cell else -1
            for head in (row, column)
        ]
        return found[0], found[1]
