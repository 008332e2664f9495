"""The paragraphs and tables of a Word file. An element that is not known here is hashed."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import stsframe
from stsframe_documents.inline import PLAIN, Look, Runs, unread
from stsframe_documents.word.package import Package, attribute, child, name_of, number, value
from stsframe_documents.word.styles import Styles, disguise, is_on, look

_HOLDERS = frozenset(
    "body sdt sdtContent customXml smartTag ins moveTo dir ruby rubyBase rt".split()  # noqa: SIM905
)
# Properties, the ends of ranges, deleted text, and marks that only show a note's number.
_UNSEEN = re.compile(
    r"\w+Pr(Ex)?|tblGrid|\w+(Start|End)|del|moveFrom|delText|delInstrText|proofErr|softHyphen"
    r"|lastRenderedPageBreak|(footnote|endnote|annotation)Ref|(continuationS|s)eparator|pgNum"
)
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_OBJECTS = {"drawing": "picture", "pict": "picture", "object": "embedded object"}
_OBJECTS |= {"oMath": "equation", "oMathPara": "equation", "altChunk": "embedded document"}
_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_NOTES |= {"commentReference": "comment"}
_PAGE_FIELDS = ("PAGE", "NUMPAGES", "SECTIONPAGES", "PAGEREF")
_PLAIN_FIELDS = (*_PAGE_FIELDS, "", "REF", "NOTEREF", "TOC", "TC", "XE", "SEQ", "FORMTEXT")
# Parts that hold no content of their own.
_SETTINGS = re.compile(
    r"\[Content_Types\]|(.*/)?_rels/|docProps/|docMetadata/|\[trash\]/|word/(theme/|fonts/|glossary/"
    r"|printerSettings/|(settings|webSettings|fontTable|styles\w*|people|comments\w*"
    r"|intelligence\d*)\.xml)"
)


class _Within(NamedTuple):
    file: str
    part: str = ""
    cell: stsframe.Cell | None = None
    style: str | None = None


@dataclass
class _Field:
    code: str = ""
    shown: bool = False

    @property
    def kind(self) -> str:
        return "".join(self.code.upper().split()[:1])


def blocks(package: Package, comments: bool) -> list[stsframe.Block]:
    walk, root = _Walk(package, comments), package.tree(package.main)
    margins = {"header": list[stsframe.Block](), "footer": []}
    for kind, found in margins.items():
        stories = (
            walk.story(package.tree(file), _Within(file, kind)) for file in package.parts(kind)
        )
        # Word repeats a header for each section, and numbers the parts anew on saving.
        for story in dict.fromkeys(tuple(story) for story in stories):
            found += [block for block in story if re.search(r"[\w☐☒]", block.text)]
    body = walk.story(root, _Within(package.main))
    body += [block for key in list(walk.notes) for block in walk.note(*key)]
    bound = root.find(".//{*}dataBinding") is not None  # a field may show what customXml holds
    others = [
        unread("part", package.hash_of_part(name), "other parts", name)
        for name in sorted(package.names)
        if name not in package.used and not _SETTINGS.match(name)
        if bound or not name.startswith("customXml/")
    ]
    return [*margins["header"], *body, *margins["footer"], *others]


class _Walk:
    def __init__(self, package: Package, comments: bool) -> None:
        self._package, self._styles = package, Styles(package)
        self._tables = itertools.count()
        self._blocks: list[stsframe.Block] = []
        self._after: list[stsframe.Block] = []
        self._runs, self._fields = Runs(), list[_Field]()
        self.notes = {
            (kind, attribute(note, "id")): (file, note)
            for kind in ("footnote", "endnote", *["comment"] * comments)
            for file in package.parts(f"{kind}s")
            for note in package.tree(file)
            if attribute(note, "type") in (None, "normal")
        }

    def story(self, holder: Any, within: _Within) -> list[stsframe.Block]:
        """The blocks of the body, a note or a text box. One may start in the midst of another."""
        outer = self._blocks, self._after, self._runs, self._fields
        self._blocks, self._after, self._runs, self._fields = [], [], Runs(), []
        self._children(holder, within)
        self._flush(within)
        found = self._blocks
        self._blocks, self._after, self._runs, self._fields = outer
        return found

    def note(self, kind: str, key: str | None) -> list[stsframe.Block]:
        file, note = self.notes.pop((kind, key), ("", None))
        return [] if note is None else self.story(note, _Within(file, kind))

    def _children(self, holder: Any, within: _Within, looks: Look = PLAIN) -> None:
        for node in holder:
            self._node(node, within, looks)

    def _node(self, node: Any, within: _Within, looks: Look) -> None:
        name = name_of(node)
        known = "wordprocessingml" in node.tag
        if name == "AlternateContent":  # the first choice is what Word shows
            for choice in node[:1]:
                self._children(choice, within, looks)
        elif name in _OBJECTS or not known:
            self._object(node, within, looks)
        elif name in ("t", *_CHARACTERS, "sym"):
            self._text(node, looks)
        elif name == "r":
            properties = self._styles.of_run(node, within.style)
            if properties and (kind := disguise(properties)) and child(node, "t") is not None:
                self._runs.mark(kind)
            self._children(node, within, look(properties))
        elif name == "p":
            self._paragraph(node, within)
        elif name == "tbl":
            self._table(node, within)
        elif name in ("fldChar", "instrText", "fldSimple"):
            self._field(node, within, looks)
        elif name == "hyperlink":
            relation = self._package.relations(within.file).get(attribute(node, "id") or "")
            self._link(relation.target if relation else "", attribute(node, "anchor"), node)
            self._children(node, within)
        elif name in _NOTES:
            if found := self.note(_NOTES[name], attribute(node, "id")):
                self._runs.mark(_NOTES[name])
                self._after += found
        elif name == "sdtPr":
            if is_on(child(node, "checkbox/checked")):
                self._runs.mark("check box")
        elif name in _HOLDERS:
            self._children(node, within, looks)
        elif not _UNSEEN.fullmatch(name):
            self._object(node, within, looks)

    def _text(self, node: Any, looks: Look) -> None:
        if any(not field.shown or field.kind in _PAGE_FIELDS for field in self._fields):
            return
        if (name := name_of(node)) == "sym":
            code = attribute(node, "char") or ""
            self._runs.unread("symbol", f"{attribute(node, 'font')} {code}", code, looks)
        else:
            self._runs.add(_CHARACTERS.get(name) or node.text or "", looks)

    def _paragraph(self, node: Any, within: _Within) -> None:
        properties = child(node, "pPr")
        self._children(node, within._replace(style=value(properties, "pStyle")))
        # Where a paragraph's end was deleted, it runs on into the next.
        if all(child(properties, f"rPr/{change}") is None for change in ("del", "moveFrom")):
            self._flush(within, *self._styles.of_paragraph(properties))

    def _flush(self, within: _Within, heading: int = 0, depth: int = 0, label: str = "") -> None:
        text, marks = self._runs.take()
        gaps = re.finditer(r"\t{2,}(?=\S)", text)  # columns that were made with tabs
        marks += tuple(stsframe.Mark(gap.end(), "column", gap[0]) for gap in gaps if gap.start())
        if text.strip():
            self._blocks.append(stsframe.Block(
                text, "heading" if heading else "text", heading or depth, label, within.part,
                within.cell, marks,
            ))  # fmt: skip
        self._blocks += self._after
        self._after = []

    def _table(self, node: Any, within: _Within) -> None:
        self._flush(within)
        table, cells, above = next(self._tables), list[list[Any]](), dict[int, list[Any]]()
        rows = [row for row in _members(node) if child(row, "trPr/del") is None]
        for row, holder in enumerate(rows):
            column = number(value(holder, "trPr/gridBefore"))
            for one in _members(holder) if name_of(holder) == "tr" else [[holder]]:
                is_cell = not isinstance(one, list) and name_of(one) == "tc"
                properties = child(one, "tcPr") if is_cell else None
                width = min(max(number(value(properties, "gridSpan"), 1), 1), 1000)
                content = one if is_cell or isinstance(one, list) else [one]
                cells.append([content, stsframe.Cell(table, row, column, width)])
                merge = child(properties, "vMerge")
                if merge is not None and attribute(merge) != "restart" and column in above:
                    top = above[column]
                    top[1] = top[1]._replace(height=row - top[1].row + 1)
                else:
                    above[column] = cells[-1]
                column += width
        for content, cell in cells:
            self._children(content, within._replace(cell=cell))
            self._flush(within._replace(cell=cell))

    def _field(self, node: Any, within: _Within, looks: Look) -> None:
        step, fields = attribute(node, "fldCharType"), self._fields
        if name_of(node) == "fldSimple":
            fields.append(_Field(attribute(node, "instr") or ""))
            self._show(fields[-1])
            self._children(node, within)
            del fields[-1:]
        elif step == "begin":
            fields.append(_Field())
            if (box := child(node, "ffData/checkBox")) is not None:
                state = child(box, "checked")
                ticked = is_on(child(box, "default") if state is None else state)
                self._runs.add("☒" if ticked else "☐", looks)
            elif (menu := child(node, "ffData/ddList")) is not None:
                at = number(value(menu, "result") or value(menu, "default"))
                for entry in menu.findall("{*}listEntry")[at : at + 1]:
                    self._runs.add(attribute(entry) or "", looks)
        elif fields and step is None:
            fields[-1].code += node.text or ""
        elif fields:
            self._show(fields[-1])
            if step == "end":
                fields.pop()

    def _show(self, field: _Field) -> None:
        """A field's code counts too, since Word may work its value out anew."""
        if field.shown:
            return
        field.shown = True
        if field.kind == "HYPERLINK":
            found = re.findall(r'(\\\w )?\s*("[^"]*"|[^\s\\]+)', field.code)[1:]
            parts = {switch.strip(): text.strip('"') for switch, text in found}
            self._link(parts.get("", ""), parts.get("\\l"), None)
        elif field.kind not in _PLAIN_FIELDS and not field.kind.startswith("FORM"):
            self._runs.mark("field", " ".join(field.code.split()))

    def _link(self, target: str, anchor: str | None, node: Any) -> None:
        # Word's own bookmarks, such as `_Toc123`, are made anew with each table of contents.
        target += f"#{anchor}" if anchor and not anchor.startswith("_") else ""
        shown = "" if node is None else "".join(node.itertext("{*}t")).strip()
        if target and target.removeprefix("mailto:") != shown:
            self._runs.mark("link", target)

    def _object(self, node: Any, within: _Within, looks: Look) -> None:
        kind = _OBJECTS.get(name_of(node), f"{name_of(node)} element")
        boxes = [box for box in node.iter("{*}txbxContent") if _is_outermost(box, node)]
        if kind == "picture" and node.find(".//{*}blip") is node.find(".//{*}imagedata") is None:
            kind = "shape"
        words = "".join(_words(node))
        self._runs.unread(kind, self._package.hash_of(node, within.file), words, looks)
        for box in boxes:
            self._after += self.story(box, _Within(within.file, within.part or "text box"))


def _members(holder: Any) -> Iterator[Any]:
    """A table's rows or a row's cells, also from within content controls."""
    for node in holder:
        if name_of(node) in _HOLDERS:
            yield from _members(node)
        elif not _UNSEEN.fullmatch(name_of(node)):
            yield node


def _is_outermost(box: Any, node: Any) -> bool:
    between = itertools.takewhile(lambda one: one is not node, box.iterancestors())
    return not any(name_of(one) in ("txbxContent", "Fallback") for one in between)


def _words(node: Any) -> Iterator[str]:
    """The text in a drawing or an equation, as one would type it."""
    name = name_of(node)
    if name in ("txbxContent", "Fallback", "del"):
        return
    yield {"den": "/", "sup": "^", "sub": "_", "rad": "√", "p": " "}.get(name, "")
    yield (node.text or "") if name == "t" else node.get("string", "")  # the latter is WordArt
    for one in node:
        yield from _words(one)
