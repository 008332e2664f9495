"""A paragraph's runs as one text, in which formatting that changes the sense can be seen."""

import hashlib
import itertools
import re
from typing import NamedTuple

import stsframe

_MARK = "\0"
_SIGNS = "0123456789+-−=()"
_SCRIPTS = {
    "super": ("^", str.maketrans(_SIGNS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")),
    "sub": ("_", str.maketrans(_SIGNS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")),
}
_SENTENCE = re.compile(r"[^\s.!?](?:(?![.!?]+(?:\s|$)|\s*$).)*|[.!?]+(?=\S)")


class Look(NamedTuple):
    """`script` is `super`, `sub` or empty. Bold, italics and the like change no sense."""

    script: str = ""
    struck: bool = False
    hidden: bool = False


PLAIN = Look()


def digest(content: str | bytes) -> str:
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()


def unread(kind: str, content: str | bytes, part: str, name: str = "") -> stsframe.Block:
    """A block that stands for what cannot be read, and changes whenever that does."""
    mark = stsframe.Mark(0, kind, digest(content))
    return stsframe.Block(f"[{name or kind}]", "code", part=part, marks=(mark,))


class Runs:
    """Collects one paragraph after another."""

    def __init__(self) -> None:
        self._runs: list[tuple[str, Look]] = []
        self._marks: list[tuple[str, str]] = []
        self.spaced = True
        """Whether it is empty or ends in white space."""

    def add(self, text: str, look: Look = PLAIN) -> None:
        if text:
            self._runs.append((text.replace(_MARK, "\ufffd"), look))
            self.spaced = text[-1] in " \t\n"

    def mark(self, kind: str, value: str = "") -> None:
        """It belongs to the next character, or to the last if a space follows."""
        self._runs.append((_MARK, self._runs[-1][1] if self._runs else PLAIN))
        self._marks.append((kind, value))

    def unread(self, kind: str, content: str | bytes, words: str = "", look: Look = PLAIN) -> None:
        """What cannot be read, with any `words` that it holds."""
        self.mark(kind, digest(content))
        words = " ".join(words.split())
        self.add(f"[{kind}: {words}]" if words else f"[{kind}]", look)

    def take(self) -> tuple[str, tuple[stsframe.Mark, ...]]:
        """The paragraph so far, and its marks. The next one starts empty."""
        groups = itertools.groupby(self._runs, lambda run: run[1])
        shown = "".join(_shown("".join(text for text, _ in runs), look) for look, runs in groups)
        pieces = shown.split(_MARK)
        text = "".join(pieces).rstrip()
        marks = []
        for at, mark in zip(itertools.accumulate(map(len, pieces)), self._marks, strict=False):
            at -= not text[at : at + 1].strip()
            marks.append(stsframe.Mark(max(0, min(at, len(text) - 1)), *mark))
        self._runs, self._marks, self.spaced = [], [], True
        return text or "".join(f"[{mark.kind}]" for mark in marks[:1]), tuple(marks)


def _shown(text: str, look: Look) -> str:
    core = text.strip(f" \t\n{_MARK}")
    if not core or look == PLAIN:
        return text
    shown = core
    if look.script and core not in ("st", "nd", "rd", "th", "®", "™", "*"):  # as in 1st
        sign, table = _SCRIPTS[look.script]
        shown = core.translate(table) if set(core) <= set(_SIGNS) else f"{sign}({core})"
    if look.struck:
        shown = _SENTENCE.sub(r"~~\g<0>~~", shown) if core.strip(".!?") else f"~~{shown}~~"
    if look.hidden:
        shown = _SENTENCE.sub(r"[hidden: \g<0>]", shown) if core.strip(".!?") else ""
    return text.replace(core, shown, 1)


def numeral(number: int, kind: str) -> str:
    """A list's counter, in the style of `1`, `a`, `A`, `i` or `I`."""
    found = str(number)
    if kind in ("a", "A") and 0 < number < 27:
        found = chr(96 + number)
    elif kind in ("i", "I") and 0 < number < 90:
        tens, ones = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx"], "i ii iii iv v vi vii"
        found = tens[number // 10] + ["", *ones.split(), "viii", "ix"][number % 10]
    return found.upper() if kind.isupper() else found
