"""Groups of texts in which no two conflict."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

Pair = tuple[int, int]

_FIRST_SAMPLED = 20
MOST_SAMPLED = 100


class Candidate(NamedTuple):
    """A text that is close enough to a representative. Both are places in the collection."""

    text: int
    representative: int
    score: float


class Groups:
    """Keeps "2 pills" and "8 pills" apart, though neither conflicts with their group's "pills".

    A candidate is checked against a sample of the group: its first members, and each later one
    that brought a new word or sign. So a large group does not cost the square of its size.
    """

    def __init__(self, texts: list[str], conflicting: Callable[[list[Pair]], set[Pair]]) -> None:
        self._texts, self._conflicting = texts, conflicting
        self.joined: list[Candidate] = []
        self._samples: dict[int, list[int]] = defaultdict(list)
        self._words: dict[int, set[str]] = defaultdict(set)
        self.overfull: set[int] = set()

    def admit(self, waiting: list[Candidate]) -> list[Candidate]:
        """Add, in order, those that conflict with no sampled member, and return the others."""
        refused = []
        checked: Counter[int] = Counter()
        while waiting:
            pairs = []
            for text, first, _ in waiting:
                pairs += [(text, member) for member in self._samples[first][checked[text] :]]
                checked[text] = len(self._samples[first])
            conflicting = {text for text, _ in self._conflicting(pairs)}
            candidates, waiting = waiting, []
            for one in candidates:
                if one.text in conflicting:
                    refused.append(one)
                elif checked[one.text] < len(self._samples[one.representative]):
                    waiting.append(one)
                else:
                    self._add(one)
        return refused

    def _add(self, one: Candidate) -> None:
        self.joined.append(one)
        sample, known = self._samples[one.representative], self._words[one.representative]
        words = set(re.findall(r"\w+|[^\w\s.,;:!'-]", self._texts[one.text].casefold()))
        if len(sample) < _FIRST_SAMPLED or not words <= known:
            if len(sample) < MOST_SAMPLED:
                sample.append(one.text)
                known |= words
            else:
                self.overfull.add(one.representative)
