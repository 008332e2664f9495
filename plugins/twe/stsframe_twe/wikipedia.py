"""The prose of the articles in a Wikipedia dump."""

import html
import re
from collections.abc import Iterator
from typing import IO
from xml.etree import ElementTree

_ARTICLES = "0"  # the namespace that is not talk, users, templates and so on
# Links that the page does not show as text: pictures, categories, and other languages' pages.
_HIDDEN_LINK = re.compile(r"(?i:file|image|category):|[a-z]{2,3}(-[a-z]+)*:")
_NOTE = re.compile(r"(?si)<!--.*?-->|<ref\b[^<>]*/>|<(ref|math|gallery)\b.{0,5000}?</\1>")
_BRACKET = re.compile(r"(?m)(\{\{|\}\}|\[\[|\]\]|^\{\||^\|\}(?!\}))")
_CLOSING = {"{{": "}}", "[[": "]]", "{|": "|}"}
_MARKUP = re.compile(r"''+|</?\w[^<>]*>|\[?https?://[^\s\]]+|==+|__[A-Z]+__")


def articles(file: IO[bytes]) -> Iterator[str]:
    """The markup of each article that is no redirect."""
    events = ElementTree.iterparse(file, ("start", "end"))
    _, root = next(events)
    for event, element in events:
        if event == "end" and element.tag.rpartition("}")[2] == "page":
            markup = element.findtext("{*}revision/{*}text") or ""
            if element.findtext("{*}ns") == _ARTICLES and markup[:9].upper() != "#REDIRECT":
                yield markup
            root.clear()  # or the tree would grow with the dump


def prose(markup: str) -> str:
    """Without templates, footnotes, tables and pictures, and with each link as its label."""
    kept, opened = [""], list[str]()
    for piece in _BRACKET.split(_NOTE.sub(" ", markup)):
        if piece in _CLOSING:
            kept.append("")
            opened.append(piece)
        elif opened and piece == _CLOSING[opened[-1]]:
            inner = kept.pop()
            shown = opened.pop() == "[[" and not _HIDDEN_LINK.match(inner)
            kept[-1] += inner.rpartition("|")[2] if shown else " "
        else:
            kept[-1] += piece
    return html.unescape(_MARKUP.sub("", " ".join(kept)))
