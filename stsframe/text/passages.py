"""A document's passages: its sentences, headings, list items and table rows.

This is for texts that are scored as a whole. `diff` has readers, and uses only the parts below.
"""

import html
import itertools
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import sentencex

from stsframe.text.columns import tidy
from stsframe.text.languages import Language

LONGEST = 1200
"""Characters. A longer sentence is cut at its semicolons, or else between words."""

_LINE = re.compile(r"[^\n\r\f\v\x85\u2028\u2029]*+(?:\r\n|[\s\S]|$)")
_MARGINS = re.compile(r"[\s\ufeff]*+(?:(?:>[ \t]*+)++(?!=|\d++(?![.)] ))|\* (?=.* \*\s*$))?\s*+")
_RULE = re.compile(r"[-=_*~+|:#\s]*+|(?:```|~~~)\w*+")
_FRONT_MATTER = re.compile(r"---\r?\n(?=[\w-]+:)(.{1,4000}?)\r?\n---\r?\n", re.DOTALL)
_HEADING = re.compile(r"#{1,6}\s+")
_COUNTER = r"(?:\d{1,3}|[a-zA-Z]|[ivxl]{2,6}|[IVXL]{2,6})"
LABEL = re.compile(
    rf"""(?:[-*+•◦▪‣·–—]\s+)?[*_]{{0,3}}(?:
        \(?{_COUNTER}\) | \d{{1,3}}(?:\.\d{{1,3}})*\. | (?:[a-z]|[ivxl]{{2,6}}|[IVXL]{{2,6}})\.
      | (?i:section|article|clause|chapter|part|§)\s?{_COUNTER}(?:\.\d{{1,3}})*
        (?:[.:]|\s[-–—]|(?=\s+[A-Z]))
      | (?P<decimal>\d{{1,3}}(?:\.\d{{1,2}})+)(?=[*_]*\s+[*_]*(?![KMGT]i?B\b)[A-ZÀ-Þ"“(])
      | (?P<initial>[A-Z])\.
    )[*_]{{0,3}}(?:\s+|$) | [-*+•◦▪‣·–—]\s+""",
    re.VERBOSE,
)
_OPEN = re.compile(r",$| (?:a|an|the|of|in|to|by|for|with|from)$")
_STOP = re.compile(r"""[.!?:;。！？][)\]"'”’*_]*$|[;,] (?:and|or),?$""")
# Abbreviations that the library lacks, and words that it takes for abbreviations.
_SHORT = re.compile(r"\b(?i:paras?|cl|sch|subs|ss?|pp?|reg|approx|ver|app)\. \d$")
_NOT_SHORT = re.compile(r" (?:[Mm]ay|me|art|arc|ill|no|mm|m)\. (?=[A-Z][a-z])")
_LINK = re.compile(
    r"!?\[([^\[\]]{0,500}+)\]\(((?:[^()\s]|\([^()\s]*+\)){0,999}+)(?: \"[^\"]*\")?\)"
)
_INLINE = re.compile(
    r"""(?<![\w*\\])[*_]{1,3}+(?=[^\s*_]) | (?<=[^\s*_\\])[*_]{1,3}+(?![\w*]) | `+ | \\(?=[^\w\s])
      | </?(?:b|i|u|em|strong|span|br|p|sup|a\sname=[^<>]{0,99}|a)\s?/?> | <(?=https?://)
      | [\u00ad\u200b\ufeff]""",
    re.VERBOSE,
)
_HIDDEN = "\ue000"  # stands for markup, so that offsets hold


class Passage(NamedTuple):
    """`text` is the document from `start` to `end` as it reads: unwrapped, and without markup.

    `label` is the number or bullet that stood before it. The passages of a paragraph have the same
    `paragraph`.
    """

    start: int
    end: int
    text: str
    label: str
    paragraph: int
    heading: bool


class Line(NamedTuple):
    start: int
    text: str
    width: int


def split(document: str, language: str = "english") -> Iterator[Passage]:
    """The passages in order. Only space, rules and markup lie between them."""
    spoken = Language.named(language)
    code = (Language.of(document) if spoken.varies else spoken).code
    blocks = list(_blocks(document))
    labels = [LABEL.match(lines[0].text, _after_hashes(lines[0].text)) for lines, _ in blocks]
    # `2.5 Litres` and `A. Smith` are labels only in a document that has more of their kind.
    styles = Counter(label.lastgroup for label in labels if label)
    for number, ((lines, heading), label) in enumerate(zip(blocks, labels, strict=True)):
        first = lines[0].start
        source = "".join(
            line.text.ljust(after - line.start, "\n")
            for line, after in zip(lines, [*(line.start for line in lines[1:]), 0], strict=True)
        )
        if label and (
            label.end() >= len(source) or (label.lastgroup and styles[label.lastgroup] < 2)
        ):
            label = None
        body = label.end() if label else _after_hashes(source)
        name = plain(label[0]) if label else ""
        masked = _masked(source[body:].rstrip("# ") if heading else source[body:])
        heading = heading or (
            len(lines) == 1 and source[0] != "|" and is_title(_unmasked(masked), name)
        )
        for start, end in sentences(masked, code):
            if text := _unmasked(masked[start:end]):
                begin = first + (body + start if start else 0)
                yield Passage(begin, first + body + end, text, name, number, heading)
                name = ""


def plain(source: str) -> str:
    """A stretch of a document on one line, without inline markup."""
    return _unmasked(_masked(source))


def unwrapped(source: str) -> str:
    return " ".join(re.sub(r"(?<=\w-)[\r\n]\s*+(?!(?:and|or|to)\s)", "", source).split())


def is_title(text: str, label: str) -> bool:
    """Whether a line of plain text looks like a heading."""
    item = label and not label.rstrip(".")[-1:].isalnum()
    return (
        len(text) < 70
        and text[:1].isupper()
        and not (item or re.search(r"[:\d]|[.,;!?]\W*$", text))
    )


def _after_hashes(line: str) -> int:
    return found.end() if (found := _HEADING.match(line)) else 0


def _blocks(document: str) -> Iterator[tuple[list[Line], bool]]:
    """The lines of each paragraph, and whether it is a heading."""
    run: list[Line] = []
    matter = _FRONT_MATTER.match(document)
    if matter:
        yield [Line(matter.start(1), matter[1], 0)], False
    for found in _LINE.finditer(document, matter.end() if matter else 0):
        whole = found[0].rstrip()
        margin = _MARGINS.match(whole)
        text = whole[margin.end() :] if margin else whole
        if margin and "*" in margin[0]:  # a box of asterisks
            text = text.removesuffix("*").rstrip()
        line = Line(found.start() + (margin.end() if margin else 0), text, len(whole))
        rule, heading = _RULE.fullmatch(text), bool(_HEADING.match(text))
        if not (rule or heading or text.startswith("|")):
            run.append(line)
            continue
        underlined = len(run) == 1 and text.startswith(("===", "---"))
        yield from ((lines, underlined) for lines in paragraphs(run))
        run = []
        if not rule:
            yield [line], heading
    yield from ((lines, False) for lines in paragraphs(run))


def paragraphs(run: list[Line]) -> Iterator[list[Line]]:
    """Lines with no blank one between them, parted where a break is not mere wrapping."""
    width = max((line.width for line in run), default=0)
    # A list of short entries has no full stops, and its lines all start alike.
    prose = any(
        _STOP.search(line.text[-9:]) or line.text[0].islower() != run[0].text[0].islower()
        for line in run
    )
    first = 0
    for k, (before, line) in enumerate(itertools.pairwise(run), 1):
        word = line.text.split(maxsplit=1)[0]
        full = prose and before.width + 1 + len(word) > 0.7 * width and width < 200
        if re.search(r"\w-$", before.text[-2:]) and word[0].isalnum():
            wrapped = True
        elif LABEL.match(line.text):
            next_item = LABEL.match(run[first].text) and _same_style(run[first].text, word)
            wrapped = full and not next_item and not before.text.endswith((".", ":"))
        elif word[0].islower():
            wrapped = prose or before.width > 40
        else:
            full = full and not (line.text.endswith(":") and LABEL.match(run[first].text))
            wrapped = full or bool(_OPEN.search(before.text[-9:]) or LABEL.fullmatch(before.text))
        if not wrapped:
            yield run[first:k]
            first = k
    if run:
        yield run[first:]


def _same_style(item: str, label: str) -> bool:
    one, other = (re.sub(r"\d+", "0", re.sub(r"[a-z]+", "a", s.split()[0])) for s in (item, label))
    return one == other


def _masked(source: str) -> str:
    def link(found: re.Match[str]) -> str:
        return (_HIDDEN * (found.start(1) - found.start()) + found[1]).ljust(len(found[0]), _HIDDEN)

    def markup(found: re.Match[str]) -> str:
        return (" " if found[0].startswith("<br") else _HIDDEN) * len(found[0])

    source = re.sub(f"[{_HIDDEN}\ud800-\udfff]", "\ufffd", source)
    return _INLINE.sub(markup, _LINK.sub(link, source))


def _unmasked(masked: str) -> str:
    text = re.sub(
        r"&#?\w{2,8};", lambda found: html.unescape(found[0]), masked.replace(_HIDDEN, "")
    )
    return tidy(unwrapped(text)).strip("| ")


def sentences(masked: str, code: str) -> Iterator[tuple[int, int]]:
    """Spans of a paragraph. They are found among its words, so that wrapping cannot sway them."""
    line, cuts, word_at = " ".join(masked.replace(_HIDDEN, "").split()), [0], 0
    found = [one["start_index"] for one in sentencex.get_sentence_boundaries(code, line)[1:]]
    found += [word.end() for word in _NOT_SHORT.finditer(line)]
    words = list(re.finditer(r"\S+", masked)) if found else []
    visible = [word[0].replace(_HIDDEN, "") for word in words]
    starts = itertools.accumulate((len(word) + bool(word) for word in visible), initial=0)
    places = dict(zip(starts, words, strict=False))
    for at in sorted(set(found)):
        if at in places:
            small = line[at].islower() and not line[0].islower()
            goes_on = small or _SHORT.search(line[max(0, at - 8) : at + 1])
            cuts += [] if goes_on and not LABEL.match(line, at) else [places[at].start()]
        elif line[at - 1 : at] in "。！？":  # these scripts leave no space after a sentence
            word_at = masked.find(line[at - 1 : at + 1], max(word_at, cuts[-1]))
            cuts += [word_at + 1] if word_at >= 0 else []
    for start, end in itertools.pairwise([*cuts, len(masked)]):
        for first, last in _pieces(masked, start, end):
            yield first, first + len(masked[first:last].rstrip())


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cuts that depend on the words beside them, so that an edit shifts none of the later ones."""
    if end - start > LONGEST:
        before = ""
        for word in re.compile(rf"(\S{{1,{LONGEST // 4}}})\s*").finditer(text, start, end):
            size, mark = word.end() - start, zlib.crc32(f"{before} {word[1]}".encode())
            if word.end() < end and (
                word[1].endswith(";") or size > LONGEST * 3 // 4 or (size > 200 and mark % 30 == 0)
            ):
                yield start, word.end()
                start = word.end()
            before = word[1]
    yield start, end
