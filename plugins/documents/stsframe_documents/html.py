"""HTML, as a browser shows it."""

import contextlib
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import stsframe
from stsframe_documents.inline import PLAIN, Look, Runs, digest, numeral, unread

BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details dialog div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav ol
    p pre section summary table tbody td tfoot th thead title tr ul""".split()  # noqa: SIM905
)
INLINE = frozenset(
    """a abbr b bdi big br button cite code col colgroup del dfn em font head i img input ins kbd
    label mark nobr noscript optgroup option picture q rp rt ruby s samp select small span strike
    strong sub sup textarea time tt u var wbr""".split()  # noqa: SIM905
)
_UNSEEN = {"script", "style", "template", "meta", "link", "base"}
_EMBEDDED = {"svg": "drawing", "math": "equation", "bdo": "reversed text", "canvas": "drawing"}
_START = re.compile(rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*|<!--.*?-->\s*)*<(!doctype\s+html|html)\b")
_HIDDEN = re.compile(r"display:none|visibility:hidden|(?:opacity|font-size):0(?![.\d])")
_TELLING = re.compile(rf"{_HIDDEN.pattern}|line-through|vertical-align:su|(?<![\w-])content:|url\(")


@dataclass
class Html:
    """Web pages. Styles count where they hide, strike or raise text; scripts are not run."""

    def claim(self, source: stsframe.Source) -> float:
        if _START.match(source.content[:2000].lower().replace(b"\n", b" ")):
            return 1
        whole = not source.name and re.fullmatch(
            rb"(?s)\s*<(p|h\d|div|body)\b.*>\s*", source.content
        )
        return 0.5 if whole or source.suffix in (".html", ".htm", ".xhtml") else 0

    def read(self, source: stsframe.Source) -> Iterator[stsframe.Block]:
        return blocks(source.text())


class _Within(NamedTuple):
    """What the enclosing elements say of a text."""

    look: Look = PLAIN
    role: Any = "text"
    level: int = 0
    part: str = ""
    cell: stsframe.Cell | None = None
    lines: str = ""
    line: int = 0


def blocks(page: str, starts: list[int] | None = None) -> Iterator[stsframe.Block]:
    """For Markdown, `starts` has the offset of each line, and elements say which are theirs."""
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    # A browser also shows what follows these tags.
    page = re.sub(r"(?i)</(body|html)\s*>", "", page)
    root = etree.fromstring(page.encode(errors="replace"), parser)
    if faults := parser.error_log.filter_from_fatals():
        raise stsframe.UserError(f"it cannot be read as HTML ({faults[0].message.strip()})")
    if root is None:
        return
    walk, rules = _Walk(starts), _apply_styles(root)
    try:
        walk.element(root, _Within())
    except RecursionError:
        raise stsframe.UserError("its elements are nested too deeply") from None
    yield from walk.blocks
    code = [one.get("src") or one.text or "" for one in root.iter("script")]
    code += [one.get("href", "") for one in root.iter("link") if one.get("rel") == "stylesheet"]
    if (code or rules) and starts is None:
        yield unread("script or style sheet", "\0".join(code + rules), "scripts and styles")


def _apply_styles(root: Any) -> list[str]:
    """Copy the rules that change what is seen to their elements. Returns those that it cannot."""
    from cssselect import SelectorError
    from lxml.cssselect import CSSSelector

    left = []
    sheets = re.sub(
        r"(?s)/\*.*?(\*/|$)", "", " ".join(one.text or "" for one in root.iter("style"))
    )
    for rule in sheets.split("}"):
        *_, selector, body = ["", *rule.split("{")]
        if _TELLING.search(body := "".join(body.lower().split())):
            left.append(f"{selector.strip()}{{{body}")
            if not re.search(r"content:|url\(", body) and len(left) < 200:
                with contextlib.suppress(SelectorError):
                    for element in CSSSelector(selector, translator="html")(root):
                        element.set("style", f"{body};{element.get('style', '')}")
                    left[-1] = ""
    return list(filter(None, left))


class _Walk:
    def __init__(self, starts: list[int] | None) -> None:
        self.blocks: list[stsframe.Block] = []
        self._runs, self._starts, self._label = Runs(), starts, ""
        self._tables = itertools.count()
        self._cells: dict[Any, stsframe.Cell] = {}
        self._labels: dict[Any, str] = {}

    def element(self, element: Any, outer: _Within) -> None:
        tag = element.tag
        if not isinstance(tag, str) or tag in _UNSEEN:
            return
        within = self._within(element, outer)
        if tag in BLOCKS:
            self._flush(outer)
            self._label = self._labels.get(element, self._label)
            self._runs.add(" " * int(element.get("data-indent", 0) if self._starts else 0))
        if not self._replaced(element, within):
            self._text('"' * (tag == "q") + (element.text or ""), within)
            for child in element:
                self.element(child, within)
                self._text(child.tail or "", within)
            self._text('"' * (tag == "q"), within)
        if tag in BLOCKS:
            self._flush(within)
            self._label = "" if element in self._labels else self._label

    def _within(self, element: Any, outer: _Within) -> _Within:
        tag, style = element.tag, "".join(element.get("style", "").lower().split())
        script = re.search(r"vertical-align:(super|sub)", style)
        look = Look(
            script[1] if script else {"sup": "super", "sub": "sub"}.get(tag, outer.look.script),
            outer.look.struck or tag in ("s", "strike", "del") or "line-through" in style,
            outer.look.hidden or "hidden" in element.attrib or bool(_HIDDEN.search(style)),
        )
        within = outer._replace(look=look, lines=element.get("data-lines", outer.lines))
        if "url(" in style:
            self._runs.mark("picture", digest(element.get("style")))
        if tag not in BLOCKS:
            return within
        within = within._replace(line=element.sourceline or 0)
        if re.fullmatch(r"h\d", tag):
            return within._replace(role="heading", level=int(tag[1]))
        if tag in ("ol", "ul", "menu", "dl"):
            self._labels |= _labels(element)
            return within._replace(level=outer.level + 1)
        if tag == "table":
            self._cells |= _cells(element, next(self._tables))
        elif element in self._cells:
            return within._replace(cell=self._cells[element], level=0)
        if tag == "dt":
            return within._replace(level=outer.level - 1)
        return within._replace(
            role="code" if tag == "pre" else within.role,
            part="title" if tag == "title" else within.part,
        )

    def _replaced(self, element: Any, within: _Within) -> bool:
        """Add an element that shows something other than its text. False for any other."""
        from lxml import etree

        tag, get, runs = element.tag, element.get, self._runs
        if tag == "br":
            runs.add("\n" + " " * int(get("data-indent", 0) if self._starts else 0), within.look)
        elif tag == "img":
            runs.unread("picture", get("src", "") + get("srcset", ""), get("alt", ""), within.look)
        elif tag == "input" and get("type", "").lower() in ("checkbox", "radio"):
            runs.add("☒" if "checked" in element.attrib else "☐", within.look)
        elif tag == "input":
            shown = get("type", "").lower() != "hidden"
            runs.add(f"[{get('value') or get('placeholder', '')}]" * shown, within.look)
        elif tag == "select":
            for option in element.iter("option"):
                box = "☒" if "selected" in option.attrib else "☐"
                self._text(f" {box} {''.join(option.itertext())} ", within)
        elif tag in _EMBEDDED or not (tag in BLOCKS or tag in INLINE or _has_text(element)):
            if tag in _EMBEDDED or element.attrib or len(element):
                markup = etree.tostring(element, with_tail=False)
                words = " ".join(element.itertext())
                runs.unread(_EMBEDDED.get(tag, f"{tag} element"), markup, words, within.look)
        else:
            if tag == "code" and re.search(r"""["'‘’“”–—]|--| {2}|\t""", element.text or ""):
                runs.mark("code", element.text)  # in prose, their style would not count
            target = get("href") if tag == "a" else get("src") or get("data")
            if target and target.removeprefix("mailto:") != "".join(element.itertext()).strip():
                runs.mark("link", target)
            return False
        return True

    def _text(self, text: str, within: _Within) -> None:
        if within.role != "code":
            text = re.sub(r"[ \t\n\r\f]+", " ", text)
            text = text.lstrip(" ") if self._runs.spaced else text
        self._runs.add(text, within.look)

    def _flush(self, within: _Within) -> None:
        text, marks = self._runs.take()
        if text.strip():
            span = None
            if self._starts:
                first, last = map(int, (within.lines or "0 0").split())
                span = self._starts[first], self._starts[last]
            self.blocks.append(stsframe.Block(
                text, within.role, within.level, self._label, within.part, within.cell, marks, span,
                within.line,
            ))  # fmt: skip
            self._label = ""


def _has_text(element: Any) -> bool:
    return any(text.strip() for text in element.itertext())


def _number(element: Any, name: str, default: int) -> int:
    value = element.get(name, "").strip()
    return int(value) if value.isdecimal() and len(value) < 10 else default


def _labels(holder: Any) -> dict[Any, str]:
    items, found = holder.findall("dd" if holder.tag == "dl" else "li"), {}
    step = -1 if "reversed" in holder.attrib else 1
    number = _number(holder, "start", 1 if step > 0 else len(items))
    for item in items:
        number = _number(item, "value", number)
        found[item] = f"{numeral(number, holder.get('type', '1'))}." if holder.tag == "ol" else "•"
        number += step
    return found


def _cells(table: Any, number: int) -> dict[Any, stsframe.Cell]:
    found, free_from = {}, defaultdict[int, int](int)
    for row, holder in enumerate(table.xpath("tr | */tr")):
        column = 0
        for cell in holder.iterchildren("td", "th"):
            while free_from[column] > row:
                column += 1
            width, height = (min(_number(cell, s, 1), 1000) or 1 for s in ("colspan", "rowspan"))
            found[cell] = stsframe.Cell(number, row, column, width, height)
            free_from.update(dict.fromkeys(range(column, column + width), row + height))
            column += width
    return found
