"""What passes between the steps of `diff`: a file, its blocks, its passages, and their changes."""

import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal, NamedTuple

Shift = Literal["", "part", "heading", "lead-in", "row", "column", "rank"]


@dataclass(frozen=True)
class Source:
    """A file's `content`, and its `text()`, decoded as the user asked. A string has no `name`."""

    name: str
    content: bytes
    text: Callable[[], str]

    @property
    def suffix(self) -> str:
        """The name's ending in lower case, such as `.pdf`."""
        return PurePath(self.name).suffix.lower()


class Mark(NamedTuple):
    """What belongs to the character `at` but is no text: a link's target, or a picture's hash.

    `kind` names it for the user, as `link` or `picture` does. Passages whose marks differ have
    changed.
    """

    at: int
    kind: str
    value: str = ""


class Cell(NamedTuple):
    """A place in a document's table number `table`, and how many columns and rows it spans."""

    table: int
    row: int
    column: int
    width: int = 1
    height: int = 1


class Block(NamedTuple):
    """A paragraph as it reads, without markup. A line feed in it may be mere wrapping.

    `label` is its number or bullet, unless that is in the text. `level` is greater for a deeper
    heading or list. `part` names what lies outside the body, such as `footer`. Code is compared
    letter by letter. A reader of text may give the block's `span` in it, and a `line`; others a
    `page`.
    """

    text: str
    role: Literal["text", "heading", "code"] = "text"
    level: int = 0
    label: str = ""
    part: str = ""
    cell: Cell | None = None
    marks: tuple[Mark, ...] = ()
    span: tuple[int, int] | None = None
    line: int = 0
    page: int = 0


class Passage(NamedTuple):
    """A sentence, or a whole heading or piece of code, in its place.

    `section` has its `headings` and then its lead-ins, outermost first, and `clause` their labels
    and its own. `parent` is the position of the passage that it stands under, and `heads` are those
    of a cell's row heading and column heading; -1 is none. `broken` has the words that a hyphen
    broke at a line's end.
    """

    text: str
    role: Literal["text", "heading", "code"] = "text"
    label: str = ""
    paragraph: int = 0
    section: tuple[str, ...] = ()
    headings: int = 0
    clause: tuple[str, ...] = ()
    parent: int = -1
    part: str = ""
    cell: Cell | None = None
    heads: tuple[int, int] = (-1, -1)
    marks: tuple[tuple[str, str], ...] = ()
    broken: tuple[str, ...] = ()
    span: tuple[int, int] = (0, 0)
    line: int = 0
    page: int = 0


class Group(NamedTuple):
    """Passages of the old version and of the new. One range is empty if they have no partner."""

    a: range
    b: range
    moved: bool = False


class Change(NamedTuple):
    """A group that is not simply the same. One side is empty if it was added or removed.

    `edited` says whether the words differ, and `marks` has the kinds of mark that do. `shift`
    says what it now stands under another of, and `places` names the old one and the new.
    """

    old: Sequence[Passage]
    new: Sequence[Passage]
    edited: bool = True
    moved: bool = False
    marks: tuple[str, ...] = ()
    shift: Shift = ""
    places: tuple[str, str] = ("", "")

    @property
    def texts(self) -> tuple[str, str]:
        return " ".join(one.text for one in self.old), " ".join(one.text for one in self.new)


class Verdict(NamedTuple):
    """Whether a change leaves the meaning as it was, and how much it matters, from 0 to 1.

    Each conflict is a kind and a message. A change that only `repeats` an earlier one, as a
    renamed term does, gets no entry of its own in a report.
    """

    harmless: bool
    importance: float
    conflicts: Sequence[tuple[str, str]] = ()
    notes: Sequence[str] = ()
    repeats: bool = False


def unmoved(groups: Sequence[Group]) -> list[Group]:
    """The most groups that are in the same order in both versions."""
    ordered = sorted(groups, key=lambda group: group.a.start)
    tails: list[int] = []
    ends: list[int] = []
    before = []
    for number, group in enumerate(ordered):
        length = bisect.bisect_left(tails, group.b.start)
        before.append(ends[length - 1] if length else -1)
        tails[length : length + 1], ends[length : length + 1] = [group.b.start], [number]
    chain, number = [], ends[-1] if ends else -1
    while number >= 0:
        chain.append(ordered[number])
        number = before[number]
    return chain[::-1]
