"""The numbers and bullets before paragraphs, which may change without changing anything."""

import re
from collections.abc import Collection, Sequence

from stsframe.text.documents import Block
from stsframe.text.passages import LABEL

_BARE = re.compile(r"[(\[]?(?:\d{1,9}|[^\W\d_]|[ivxlc]{2,7}|[IVXLC]{2,7})(?:\.\w{1,4})*[.)\]]?")
_LAST = re.compile(r"(\d+|\b[^\W\d_]|\b[ivxlc]+|\b[IVXLC]+)(\W*)$")


def checked(block: Block) -> Block:
    """A reader's label that says more than a number, such as a tick, is text."""
    if not block.label or _BARE.fullmatch(block.label) or LABEL.fullmatch(f"{block.label} "):
        return block
    shift = len(block.label) + 1
    marks = tuple(mark._replace(at=mark.at + shift) for mark in block.marks)
    return block._replace(text=f"{block.label} {block.text}", label="•", marks=marks)


def counter(label: str) -> tuple[str, str]:
    """What stands before a label's last counter, and that counter. A bullet has none."""
    found = _LAST.search(label)
    return (label[: found.start()], found[1]) if found else ("", "")


def is_in_sequence(label: str, counted: Collection[tuple[str, str]], strict: bool = False) -> bool:
    """`2.5 Litres`, `A. Smith` and `Section 9 Fees` start with labels only beside their like."""
    stem, last = counter(label)
    initial = len(last) == 1 and last.isupper() and label[-1] == "."
    if not (initial or re.search(r"\w", stem) or (strict and last.isdecimal())):
        return True
    if last.isdecimal():
        near = [str(int(last) + step) for step in (-2, -1, 1, 2)]
        return int(last) < 2 or any((stem, other) in counted for other in near)
    return any(one == stem and other != last and other.isupper() for one, other in counted)


def opens(label: str) -> bool:
    """Whether a label can be the first of its list."""
    return counter(label)[1].lower() in ("", "0", "1", "a", "i")


def style(label: str, before: Sequence[str] = ()) -> str:
    """What the labels of one list share. `(i)` is a letter only after `(h)`."""
    last = counter(label)[1]
    if not last:
        return label and "•"
    previous = label.replace(last, chr(ord(last[0]) - 1))
    roman = len(last) > 1 or (last.lower() in "ivx" and previous not in before)
    kind = "0" if last.isdecimal() else "i" if roman else "a"
    stem, _, end = label.rpartition(last)
    return re.sub(r"\d+", "0", stem) + (kind.upper() if last.isupper() else kind) + end.rstrip(".")
