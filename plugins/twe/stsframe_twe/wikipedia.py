"""The prose of the articles in a Wikipedia dump."""

import re
from collections.abc import Iterator
from typing import IO
from xml.etree import ElementTree

_ARTICLES = "0"  # the namespace that is not talk, users, templates and so on
# Links that the page does not show as text: pictures, categories, and other languages' pages.
_HIDDEN_LINK = re.compile(r"(?i:file|image|category):|[a-z]{2,3}(-[a-z]+)*:")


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
    import mwparserfromhell
    from mwparserfromhell.nodes import Tag, Wikilink

    def is_hidden(node: object) -> bool:
        if isinstance(node, Wikilink):
            return bool(_HIDDEN_LINK.match(str(node.title)))
        return isinstance(node, Tag) and str(node.tag).lower() in ("ref", "table")

    # One unclosed pair of quotes would hide the structure of all that follows, so they stay text.
    page = mwparserfromhell.parse(markup, skip_style_tags=True)
    for node in filter(is_hidden, page.filter()):
        if isinstance(node, Tag):
            node.contents = " "
        elif isinstance(node, Wikilink):
            node.text = " "
    return re.sub("''+", "", page.strip_code())
