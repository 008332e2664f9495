"""One analysed text as plain lists, which is how the stages read it."""

import functools
import itertools
from collections.abc import Sequence

import stsframe
from stsframe_aligner.dependencies import collapsed

_CATEGORIES = {"NOUN": "n", "PROPN": "n", "PRON": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_NAMES = {"PERSON", "ORG", "GPE", "LOC", "FAC"}
_IGNORED = str.maketrans("’", "'", ".-,")
_VARIANTS = {"an": "a", "n't": "not", "%": "percent", "&": "and"} | dict.fromkeys(
    ["``", "''", "“", "”"], '"'
)


def spelling(word: str) -> str:
    """A word without the differences that do not count: case, stops, hyphens and commas."""
    plain = word.lower().translate(_IGNORED) or word
    return _VARIANTS.get(plain, plain)


class Text:
    def __init__(self, tokens: stsframe.Tokens, number: int, kinds: Sequence[int]) -> None:
        self._layer = functools.partial(tokens.values, text=number)
        self.kinds = kinds
        self.forms: list[str] = self._layer("form")
        self.heads: list[int] = self._layer("head")
        self.deps: list[str] = self._layer("dep")
        self.categories = [_CATEGORIES.get(pos) for pos in self._layer("pos")]

    def __len__(self) -> int:
        return len(self.forms)

    @functools.cached_property
    def neighbours(self) -> list[list[tuple[int, str, bool]]]:
        """Each token's parents and children: the token, the relation, and True for a parent."""
        found: list[list[tuple[int, str, bool]]] = [[] for _ in self.forms]
        edges = collapsed(self.heads, self.deps, self._layer("lemma"), self._layer("tag"))
        for parent, child, relation in edges:
            found[child].append((parent, relation, True))
            found[parent].append((child, relation, False))
        return found

    def names(self, span: range) -> list[range]:
        """The tokens of each name of a person, organisation or place that starts in a span."""
        return [self._names[token] for token in span if token in self._names]

    @functools.cached_property
    def _names(self) -> dict[int, range]:
        entities, found = self._layer("entity"), {}
        for first, entity in enumerate(entities):
            if entity[:2] == "B-" and entity[2:] in _NAMES:
                rest = itertools.takewhile(
                    lambda token: entities[token][:2] == "I-", range(first + 1, len(entities))
                )
                found[first] = range(first, max(rest, default=first) + 1)
        return found
