"""What a paragraph or a run inherits from its styles, and the numbers of lists."""

import functools
import re
from collections import defaultdict
from typing import Any

from stsframe_documents.inline import Look, numeral
from stsframe_documents.word.package import Package, attribute, child, name_of, number, value

_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
# The last are the dots, squares and arrows of the fonts Symbol and Wingdings.
BULLETS = "•◦▪▫■□●○‣⁃·*o-–—§\uf0b7\uf0a7\uf0d8\uf076\uf02d\uf06c\uf06e"


def is_on(switch: Any) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off")


class Styles:
    def __init__(self, package: Package) -> None:
        styles, numbering = (
            [node for part in package.parts(kind) for node in package.tree(part)]
            for kind in ("styles", "numbering")
        )
        self._styles = {attribute(one, "styleId"): one for one in styles}
        self._lists = {attribute(n, "numId"): n for n in numbering if name_of(n) == "num"}
        self._kinds = {attribute(n, "abstractNumId"): n for n in numbering}
        self._counts: dict[Any, dict[int, int]] = defaultdict(dict)
        self._started: set[tuple[str, int]] = set()
        self._chain = functools.cache(self._inherited)

    def _inherited(self, name: str | None, kind: str) -> dict[str, Any]:
        """The properties, `pPr` or `rPr`, of a style and of those that it is based on."""
        found: dict[str, Any] = {}
        for _ in range(20):  # styles may be based on each other
            if name is None or (style := self._styles.get(name)) is None:
                break
            found = _properties(child(style, kind)) | found
            name = value(style, "basedOn")
        return found

    def of_run(self, run: Any, paragraph_style: str | None) -> dict[str, Any]:
        own = _properties(child(run, "rPr"))
        styled = self._chain(attribute(own.get("rStyle")), "rPr")
        return self._chain(paragraph_style, "rPr") | styled | own

    def of_paragraph(self, properties: Any) -> tuple[int, int, str]:
        """Its level as a heading, its depth in lists, and its label. Each call counts the item."""
        style, own = value(properties, "pStyle"), _properties(properties)
        found = self._chain(style, "pPr") | own
        name = value(self._styles.get(style), "name") or style or ""
        named = re.fullmatch(r"(?i)heading ?([1-9])", name)
        outline = number(attribute(found.get("outlineLvl")), 9)
        heading = int(named[1]) if named else outline + 1 if outline < 9 else 0
        heading = heading + 1 if heading else int(name.lower() == "title")
        inherited = self._chain(style, "pPr").get("numPr")
        chosen, level = (
            value(own.get("numPr"), k) or value(inherited, k) for k in ("numId", "ilvl")
        )
        label, form = "", None
        if chosen not in (None, "0"):
            label, form = self._count(str(chosen), number(level))
        indents = [own.get("ind"), child(form, "pPr/ind"), found.get("ind")]
        lefts = [attribute(one, side) for one in indents for side in ("left", "start")]
        left = number(next(filter(None, lefts), None), 720 * (number(level) + 1) if label else 0)
        depth = max(left, 0) // 100 * 10 + (number(level) + 1 if label else 9 * (left >= 100))
        return heading, depth, label

    def _count(self, chosen: str, level: int) -> tuple[str, Any]:
        instance = self._lists.get(chosen)
        kind = self._kinds.get(value(instance, "abstractNumId"))
        if instance is None or kind is None:
            return "•", None
        forms = {number(attribute(one, "ilvl")): one for one in kind.iterchildren("{*}lvl")}
        counts = self._counts[kind]
        for override in instance.iterchildren("{*}lvlOverride"):
            own = number(attribute(override, "ilvl"))
            if child(override, "lvl") is not None:
                forms[own] = child(override, "lvl")
            start = value(override, "startOverride")
            if start and own == level and (chosen, own) not in self._started:
                counts[own] = number(start) - 1
        self._started.add((chosen, level))
        form = forms.get(level)
        counts[level] = counts.get(level, number(value(form, "start"), 1) - 1) + 1
        for deeper in [one for one in counts if one > level]:
            del counts[deeper]

        def counter(found: re.Match[str]) -> str:
            own = int(found[1]) - 1
            style = _NUMERALS.get(value(forms.get(own), "numFmt") or "", "1")
            return numeral(counts.get(own, number(value(forms.get(own), "start"), 1)), style)

        text = value(form, "lvlText")
        label = "•" if text is None else re.sub(r"%(\d)", counter, text).strip()
        return "•" if label and label in BULLETS else label, form


def look(properties: dict[str, Any]) -> Look:
    if not properties:
        return Look()
    raised = number(attribute(properties.get("position")))  # in half points
    script = (attribute(properties.get("vertAlign")) or "").removesuffix("script")
    if script not in ("super", "sub"):
        script = "super" if raised > 3 else "sub" if raised < -3 else ""
    struck = is_on(properties.get("strike")) or is_on(properties.get("dstrike"))
    return Look(script, struck, is_on(properties.get("vanish")))


def disguise(properties: dict[str, Any]) -> str:
    """What else can keep a run from being read, or change its letters."""
    font = attribute(properties.get("rFonts"), "ascii") or ""
    colour = (attribute(properties.get("color")) or "").upper()
    cover = attribute(properties.get("highlight")) or attribute(properties.get("shd"), "fill")
    if colour == "FFFFFF" or cover in ("black", "000000"):
        return "white or blacked-out text"
    if number(attribute(properties.get("sz")), 20) < 8:
        return "tiny text"
    return "symbol font" if re.match("Symbol|W..?[gb]dings", font) else ""


def _properties(holder: Any) -> dict[str, Any]:
    return {} if holder is None else {name_of(one): one for one in holder}
