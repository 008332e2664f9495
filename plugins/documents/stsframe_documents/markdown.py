"""Markdown and plain text, which markdown-it turns into HTML that knows its lines."""

import bisect
import html
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import stsframe
from stsframe_documents.html import BLOCKS, INLINE, blocks

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")
_FRONT_MATTER = re.compile(r"---\r?\n(?=[\w-]+:)(.{1,20000}?)\r?\n---(?=\r?\n)", re.DOTALL)
_TAG = re.compile(r"\s*<(?:!--|/?([a-zA-Z][\w-]*))")
_DEEPEST = 60  # levels of elements; past it, the parser drops text in silence
_COLUMN = re.compile(r"\S+(?:  ?\S+)*")  # what three spaces or a tab set apart
_MARKUP = """emphasis strikethrough backticks link image autolink escape entity html_inline
    html_block reference blockquote""".split()  # noqa: SIM905
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "it is an old or password-protected Office file; save it as .docx",
    b"{\\rtf": "it is in Rich Text Format; save it as .docx",
    b"\x1f\x8b": "it is compressed; unpack it first",
}


@dataclass
class Markdown:
    """CommonMark with tables, struck text and front matter. A string is read as this."""

    def claim(self, source: stsframe.Source) -> float:
        return 0.2

    def read(self, source: stsframe.Source) -> Iterator[stsframe.Block]:
        return _read(source, [])


@dataclass
class Text:
    """Plain text, with its lists, underlined headings and tables. No sign in a line is markup."""

    def claim(self, source: stsframe.Source) -> float:
        return 0.5 if source.suffix == ".txt" else 0

    def read(self, source: stsframe.Source) -> Iterator[stsframe.Block]:
        return _read(source, _MARKUP)


def _read(source: stsframe.Source, disabled: list[str]) -> Iterator[stsframe.Block]:
    from markdown_it import MarkdownIt

    for signature, advice in _OTHER_FORMATS.items():
        if source.content.startswith(signature):
            raise stsframe.UserError(advice)
    text = source.text()
    if len(re.findall(r"[\x00-\x08\x0e-\x1a]", text[:10_000])) > len(text[:10_000]) / 50:
        raise stsframe.UserError("it is binary; save it as text, .docx or PDF")
    starts = [line.start() for line in _LINE.finditer(text)] + [len(text)]
    if matter := _FRONT_MATTER.match(text):
        yield stsframe.Block(matter[1], "code", part="front matter", span=matter.span(1))
        text = "\n" * matter[0].count("\n") + text[matter.end() :]
    if not disabled:  # CommonMark would take a note for a link's address, and `> 5` for a quotation
        text = re.sub(r"(?m)^( {0,3})(\[\^|>(?= ?(?:=|\d++(?![.)] ))))", r"\1\\\2", text)
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
    parser.disable(disabled).block.ruler.before("code", "columns", _columns)
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # none is ever followed
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    tokens = parser.parse(text.removeprefix("\ufeff"))
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        raise stsframe.UserError("its lists or quotations are nested too deeply")
    _annotate(tokens, _LINE.findall(text), code=source.suffix in (".md", ".markdown"))
    yield from blocks(f"<body>{parser.renderer.render(tokens, parser.options, {})}", starts)


def _annotate(tokens: list[Any], lines: list[str], code: bool) -> None:
    """Give elements their lines and numbers, and keep as text what only looks like HTML."""
    typed = ""
    for token in tokens:
        if not token.map:
            continue
        own, place = lines[slice(*token.map)], " ".join(map(str, token.map))
        token.attrSet("data-lines", place)
        token.hidden = False
        if token.type == "paragraph_open" and not token.level:
            token.attrSet("data-indent", _indent(own[0]))
        elif token.type == "list_item_open" and token.info != typed:
            token.attrSet("value", typed := token.info)
        elif token.type == "inline":
            _annotate_inline(token.children, own)
        elif token.type == "fence" or (token.type == "code_block" and code):
            token.type, token.content = "html_block", html.escape(token.content)
            token.content = f'<pre data-lines="{place}">{token.content}</pre>'
        elif token.type in ("code_block", "html_block"):
            if token.type == "code_block" or not _is_html(token.content):
                token.content = "".join(
                    f'<br data-indent="{_indent(line) + 4}">{html.escape(line)}'
                    for line in token.content.split("\n")
                )
            token.type = "html_block"
            token.content = f'<section data-lines="{place}">{token.content}</section>'
    for token in tokens:
        token.hidden = False


def _annotate_inline(children: list[Any], lines: list[str]) -> None:
    following, literal = iter(lines[1:]), []
    for before, token, after in zip(
        [None, *children], children, [*children[1:], None], strict=False
    ):
        if token.type in ("softbreak", "hardbreak"):
            token.type = "html_inline"
            token.content = f'<br data-indent="{_indent(next(following, ""))}">'
        elif token.type == "html_inline" and not _is_html(token.content):
            token.type = "text"
        elif token.tag in ("em", "strong"):  # `2*3*4` is no emphasis
            if token.nesting > 0:
                touching = before and after and before.content[-1:] + after.content[:1]
                literal.append(bool(re.fullmatch("[a-zA-Z0-9]{2}", touching or "")))
            if literal[-1] if token.nesting > 0 else literal.pop():
                token.type, token.content = "text", token.markup


def _is_html(markup: str) -> bool:
    """A placeholder such as `<name>` is text, and so is a script."""
    tag = _TAG.match(markup)
    known = (BLOCKS | INLINE) - {"title", "textarea", "select", "option", "address", "time"}
    return bool(tag and (tag[1] is None or tag[1].lower() in known))


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip(" \t"))].expandtabs(4))


def _columns(state: Any, start: int, end: int, silent: bool) -> bool:
    """A rule of markdown-it, for a table that is laid out with spaces or tabs."""

    def line(number: int) -> str:
        return str(state.src[state.bMarks[number] : state.eMarks[number]])

    def cells(text: str) -> list[tuple[int, str]]:
        if "\t" in text.strip():
            return [(k, cell) for k, cell in enumerate(text.split("\t")) if cell.strip()]
        return [(found.start() + found.end(), found[0]) for found in _COLUMN.finditer(text)]

    head = cells(line(start))
    if len(head) < 2 or re.search(r"[.:)|]$|^\W+$|^[\d.]+$", head[0][1]) or "|" in line(start):
        return False
    last = next((k for k in range(start, end) if state.isEmpty(k)), end)
    rows = [cells(line(k)) for k in range(start, last) if line(k).strip(" \t-=_")]
    if len(rows) < 2 or 2 * sum(len(row) > 1 for row in rows[1:]) < len(rows) - 1:
        return False
    # A cell is in the column of the nearest heading. The corner may have none.
    places = [place for place, _ in head]
    if line(start)[0].isspace() and any(not line(k)[0].isspace() for k in range(start, last)):
        places.insert(0, min(row[0][0] for row in rows))
    borders = [(a + b) / 2 for a, b in itertools.pairwise(places)]
    markup = ""
    for row in rows:
        found = [""] * len(places)
        for place, text in row:
            found[bisect.bisect(borders, place)] += f" {html.escape(text)}"
        markup += f"<tr><td>{'<td>'.join(found)}"
    token = state.push("html_block", "", 0)
    token.content, token.map, state.line = f"<table>{markup}</table>", [start, last], last
    return True
