"""Analysed texts: flat arrays of interned ids underneath, plain objects on top."""

import enum
import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray


class Strings(NamedTuple):
    """A layer of strings: token `t` has `values[ids[t]]`. The values are distinct."""

    ids: NDArray[np.int32]
    values: Sequence[str]

    @classmethod
    def intern(cls, strings: Iterable[str]) -> "Strings":
        table: dict[str, int] = defaultdict(itertools.count().__next__)
        return cls(np.fromiter(map(table.__getitem__, strings), np.int32), list(table))

    def renamed(self, values: Iterable[str]) -> "Strings":
        """The layer with each distinct value replaced, as forms are by their stems."""
        merged = Strings.intern(values)
        return Strings(merged.ids.take(self.ids), merged.values)

    def take(self, tokens: NDArray[Any]) -> "Strings":
        """The layer for some tokens, holding only the values that they use."""
        used, ids = np.unique(self.ids[tokens], return_inverse=True)
        return Strings(ids.astype(np.int32), [self.values[i] for i in used.tolist()])


def code_points(
    strings: Sequence[str], *, lower: bool = False
) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    """Strings as arrays, for compiled loops: string `i` is `chars[bounds[i] : bounds[i + 1]]`."""
    joined = "".join(strings)
    if lower:
        # These two capitals would change a string's length, or depend on its neighbour.
        joined = joined.replace("İ", "i").replace("Σ", "σ").lower()
    bounds = np.zeros(len(strings) + 1, np.int64)
    np.fromiter(map(len, strings), np.int64, len(strings)).cumsum(out=bounds[1:])
    return np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32), bounds


def ranges(starts: NDArray[Any], sizes: NDArray[Any]) -> NDArray[np.int64]:
    """The `sizes[k]` numbers from `starts[k]` on, for each `k` in turn, in one array."""
    shifts = (starts - sizes.cumsum() + sizes).repeat(sizes)
    return np.asarray(shifts + np.arange(len(shifts)))


class Reason(enum.StrEnum):
    """Why two words are linked. Each is the string that an explanation shows."""

    SAME_WORD = "same word"
    SAME_LEMMA = "same lemma"
    SAME_STEM = "same stem"
    SAME_VALUE = "same value"
    SAME_MEANING = "same meaning"
    SAME_NAME = "same name"
    SAME_SOUND = "same sound"
    SPACING = "same but for spacing"
    HYPHENATED = "hyphenated"
    SIMILAR_SPELLING = "similar spelling"
    SHORT_FORM = "short form"
    INITIAL = "initial"
    ACRONYM = "acronym"
    SYNONYM = "synonym"
    PARAPHRASE = "paraphrase"
    RELATED_FORM = "related form"
    NARROWER = "narrower term"
    BROADER = "broader term"
    CLOSE_IN_WORDNET = "close in WordNet"
    CLOSE_VECTORS = "close vectors"
    SIMILAR_WORDS = "similar words"

    def __repr__(self) -> str:
        return repr(self.value)


class Link(NamedTuple):
    """Token `i` of the first text matches token `j` of the second, counted within each text.

    `reason` is a `Reason`, which `diff` and `support` act on, or else a few words that are shown.
    """

    i: int
    j: int
    weight: float
    reason: str


class Token(SimpleNamespace):
    """One token: `form`, `start`, `end`, and an attribute for each further layer."""


_ARRAY_LAYERS = {"stop": np.bool_, "head": np.int32}


@dataclass(frozen=True, eq=False)
class Tokens:
    """The tokens of a list of texts. Text `i` owns tokens `bounds[i]` to `bounds[i + 1]`.

    `start` and `end` are character offsets into the text. `layers` holds one entry a token:

    | Layer | Content |
    |---|---|
    | `form` | the token as written; always present, punctuation included |
    | `stem`, `lemma` | in lower case |
    | `stop` | array: whether the token is a stop word |
    | `tag`, `pos` | Penn Treebank and Universal part of speech |
    | `head`, `dep` | array: the head's position in its text (a root's is its own); the relation |
    | `entity` | `B-PERSON`, `I-PERSON` and so on, or empty |

    A tokenizer may add layers of its own, as `Strings` or arrays.
    """

    bounds: NDArray[np.int64]
    start: NDArray[np.int32]
    end: NDArray[np.int32]
    layers: Mapping[str, Strings | NDArray[Any]]

    @classmethod
    def from_lists(cls, texts: Sequence[Sequence[Token]], layers: Iterable[str] = ()) -> "Tokens":
        """Pack one list of `Token`s a text, keeping the form and the named layers."""
        flat = [token for text in texts for token in text]
        packed: dict[str, Strings | NDArray[Any]] = {}
        for name in ("form", *layers):
            values = [getattr(token, name) for token in flat]
            if name not in _ARRAY_LAYERS and all(isinstance(value, str) for value in values):
                packed[name] = Strings.intern(values)
            else:
                packed[name] = np.array(values, _ARRAY_LAYERS.get(name))
        return cls(
            np.cumsum([0, *map(len, texts)], dtype=np.int64),
            np.array([token.start for token in flat], np.int32),
            np.array([token.end for token in flat], np.int32),
            packed,
        )

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, text: int) -> list[Token]:
        """The tokens of one text as plain objects: handy, and slower than the arrays."""
        text = range(len(self))[text]
        span = slice(self.bounds[text], self.bounds[text + 1])
        names = ["start", "end", *self.layers]
        columns = [self.start[span].tolist(), self.end[span].tolist()]
        columns += [self.values(name, text) for name in self.layers]
        return [Token(**dict(zip(names, row, strict=True))) for row in zip(*columns, strict=True)]

    def strings(self, name: str) -> Strings:
        layer = self.layers[name]
        if not isinstance(layer, Strings):
            raise TypeError(f"the layer '{name}' is an array")
        return layer

    def array(self, name: str) -> NDArray[Any]:
        layer = self.layers[name]
        if isinstance(layer, Strings):
            raise TypeError(f"the layer '{name}' holds strings")
        return layer

    def values(self, name: str, text: int) -> list[Any]:
        """One layer of one text, as a list."""
        span = slice(self.bounds[text], self.bounds[text + 1])
        layer = self.layers[name]
        if isinstance(layer, Strings):
            return [layer.values[i] for i in layer.ids[span].tolist()]
        return list(layer[span].tolist())

    def take(self, texts: NDArray[Any]) -> "Tokens":
        """The analysis of some of the texts, in the order given."""
        lengths = np.diff(self.bounds)[texts]
        bounds = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64)
        kept = ranges(self.bounds[texts], lengths)
        layers = {
            name: layer.take(kept) if isinstance(layer, Strings) else layer[kept]
            for name, layer in self.layers.items()
        }
        return Tokens(bounds, self.start[kept], self.end[kept], layers)


@runtime_checkable
class Annotates(Protocol):
    """A tokenizer that can take tokens as given, as the task `align` needs."""

    def annotate(self, words: Sequence[Sequence[str]]) -> Tokens:
        """The offsets are into each text's words joined by single spaces."""
