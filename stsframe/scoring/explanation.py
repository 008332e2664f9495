"""An explanation, and its wording for a terminal, for JSON and for a page."""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

_LISTED = 40
_MOVES = 8


@dataclass(frozen=True)
class Word:
    """A token, and where it is in its text."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Matched:
    """The word `a`, which is `words_a[i]`, goes with `b`, which is `words_b[j]`."""

    a: str
    b: str
    i: int
    j: int
    weight: float
    reason: str


@dataclass(frozen=True)
class Conflict:
    kind: str
    message: str


@dataclass(frozen=True)
class Contribution:
    what: str
    value: float


@dataclass(frozen=True)
class Explanation:
    """`contributions` add up to `score`. Where they are None, `notes` says why.

    Where `same` is under a half, `difference` says which difference weighed most.
    """

    text_a: str
    text_b: str
    score: float | None
    scale: tuple[float, float] | None
    label: str | None
    words_a: list[Word]
    words_b: list[Word]
    matched: list[Matched]
    unmatched_a: list[str]
    unmatched_b: list[str]
    conflicts: list[Conflict]
    contributions: list[Contribution] | None
    notes: list[str]
    same: float | None = None
    difference: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `explain --json` prints it."""
        return dataclasses.asdict(self)

    def to_html(self) -> str:
        """A page that needs no other file, with the alignment drawn."""
        from stsframe.scoring.explanation_page import render

        moves = main_moves(self.contributions) if self.contributions else []
        left_over = [listed(self.unmatched_a), listed(self.unmatched_b)]
        return render(self, by_reason(self.matched), left_over, moves)

    def __str__(self) -> str:
        lines = [f"A: {_short(self.text_a)}", f"B: {_short(self.text_b)}", ""]
        if self.score is not None and self.scale:
            lines.append(f"Score: {self.score:.2f} (from {self.scale[0]:g} to {self.scale[1]:g})")
        if self.same is not None:
            why = f" ({self.difference})" if self.difference else ""
            lines.append(f"Same: {self.same:.2f}{why}")
        if self.label:
            lines.append(f"Label: {self.label}")
        lines += [f"Conflict ({found.kind}): {found.message}" for found in self.conflicts]
        lines += ["", "Matched words" if self.matched else "No words matched"]
        lines += [f"  {reason}: {words}" for reason, words in by_reason(self.matched).items()]
        for name, words in [("A", self.unmatched_a), ("B", self.unmatched_b)]:
            if words:
                lines.append(f"Left over in {name}: {listed(words)}")
        if self.contributions:
            lines += ["", "What made the score"]
            lines += [f"  {value:+.2f}  {what}" for what, value in main_moves(self.contributions)]
        if self.notes:
            lines += ["", *self.notes]
        # A user's text must not be able to send commands to the terminal.
        return "\n".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line) for line in lines)


def listed(words: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(words))
    more = f" and {len(distinct) - _LISTED:,} more" if len(distinct) > _LISTED else ""
    return ", ".join(map(_short, distinct[:_LISTED])) + more


def by_reason(matched: Iterable[Matched]) -> dict[str, str]:
    found = defaultdict(list)
    for one in matched:
        found[one.reason].append(one.a if one.a.lower() == one.b.lower() else f"{one.a} = {one.b}")
    return {reason: listed(words) for reason, words in found.items()}


def main_moves(contributions: list[Contribution]) -> list[tuple[str, float]]:
    """The starting point and the largest moves, to two places, which still add up to the score."""
    start, *rest = contributions
    largest = sorted(rest, key=lambda move: -abs(move.value))[:_MOVES]
    shown = [start, *(move for move in rest if move in largest and round(move.value, 2))]
    moves = [(move.what, round(move.value, 2)) for move in shown]
    total = round(sum(move.value for move in contributions), 2)
    if remainder := round(total - sum(value for _, value in moves), 2):
        moves.append(("everything else", remainder))
    return moves


def _short(text: str) -> str:
    return text if len(text) <= 300 else f"{text[:200]} [...] {text[-90:]}"
