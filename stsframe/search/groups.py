"""Groups of texts in which no two conflict."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

Pair = tuple[int, int]

_FIRST_WITNESSES = 20
MOST_WITNESSES = 100


class Application(NamedTuple):
    """A text that is close enough to a representative. Both are places in the collection."""

    text: int
    representative: int
    score: float


class Groups:
    """Keeps "2 pills" and "8 pills" apart, though neither conflicts with their group's "pills".

    An applicant is checked against a group's witnesses: its first members, and each later one that
    brought a new word. So a large group does not cost the square of its size.
    """

    def __init__(self, texts: list[str], clashing: Callable[[list[Pair]], set[Pair]]) -> None:
        self._texts, self._clashing = texts, clashing
        self.joined: list[Application] = []
        self._witnesses: dict[int, list[int]] = defaultdict(list)
        self._words: dict[int, set[str]] = defaultdict(set)
        self.overfull: set[int] = set()

    def admit(self, waiting: list[Application]) -> list[Application]:
        """Take in those who conflict with no witness, in order, and return the others."""
        refused = []
        heard: Counter[int] = Counter()
        while waiting:
            pairs = []
            for text, first, _ in waiting:
                pairs += [(text, witness) for witness in self._witnesses[first][heard[text] :]]
                heard[text] = len(self._witnesses[first])
            clashing = {text for text, _ in self._clashing(pairs)}
            applications, waiting = waiting, []
            for one in applications:
                if one.text in clashing:
                    refused.append(one)
                elif heard[one.text] < len(self._witnesses[one.representative]):
                    waiting.append(one)
                else:
                    self._add(one)
        return refused

    def _add(self, one: Application) -> None:
        self.joined.append(one)
        witnesses, known = self._witnesses[one.representative], self._words[one.representative]
        words = set(re.findall(r"\w+", self._texts[one.text].casefold()))
        if len(witnesses) < _FIRST_WITNESSES or not words <= known:
            if len(witnesses) < MOST_WITNESSES:
                witnesses.append(one.text)
                known |= words
            else:
                self.overfull.add(one.representative)
