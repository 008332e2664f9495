"""The five kinds of component. Each is a dataclass of its settings with these methods.

Any component may also have:

- `languages`: the languages that it works for, such as `("english",)`. Without it, all.
- `threadsafe = True`: several batches may run through it at once.
- `prepare()`: load and check what it needs from outside. The core calls it before the first
  piece of work, so that a bad file fails before training. Methods still load on use.
- `pins() -> dict[str, str]`: the hash or revision of each thing that it needs from outside.
  A saved model refuses to open with other pins, and caches are keyed by them. Keep it quick.

A setting named `language` or `seed` takes the run's value unless it is given its own. A setting
made with `slot()` holds another component. Constructors only store and check settings, and
everything learnt lives in attributes that are not dataclass fields.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

from numpy.typing import NDArray

from stsframe.text.tokens import Tokens

if TYPE_CHECKING:
    from stsframe.text.pairs import Pairs

State: TypeAlias = Mapping[str, Any]
"""What `fit` learnt: numeric arrays and JSON values, nested in dicts and lists as needed."""


class Link(NamedTuple):
    """Token `i` of the first text matches token `j` of the second, counted within each text."""

    i: int
    j: int
    weight: float
    reason: str


class Finding(NamedTuple):
    """What makes pair number `pair` say different things: a one-word kind, and a sentence."""

    pair: int
    kind: str
    message: str


@dataclass(frozen=True)
class Column:
    """A feature's name, what it measures in plain words, and which way it should move a score.

    Columns with the same `meaning` are added up in an explanation. `direction` is 1 if more
    should never lower the score, -1 if it should never raise it, and 0 if that is not known.
    """

    name: str
    meaning: str = ""
    direction: int = 0


class Tokenizer(Protocol):
    """Splits texts into tokens, with the `layers` that it declares beside `form`.

    Optional: `annotate(words: Sequence[Sequence[str]]) -> Tokens` takes tokens as given, with
    offsets into each text's words joined by single spaces.
    """

    @property
    def layers(self) -> Collection[str]: ...

    def tokenize(self, texts: Sequence[str]) -> Tokens: ...


class WordSim(Protocol):
    """How alike two words are, from 0 to 1. A word against itself gives 1.

    Optional: `batch(words, left, right)` returns the array of similarities between
    `words[left[k]]` and `words[right[k]]`; `tunable` maps settings to their `(low, high)` bounds;
    `layer` names the layer that it is best given (`"lemma"`, say, if stems would confuse it);
    `reason` says in a few words why two words match, for alignments; `word_vectors(words)` gives a
    row for each word (zeros if it has none), if the similarity is their cosine.
    """

    def __call__(self, a: str, b: str) -> float: ...


class Aligner(Protocol):
    """Links the tokens of `pairs.tokens(self.tokenizer)`. Optional: `needs`, the layers read."""

    @property
    def tokenizer(self) -> Tokenizer: ...

    def align(self, pairs: "Pairs") -> list[list[Link]]: ...


class FeatureExtractor(Protocol):
    """Gives a finite row of named columns for each pair, whatever else is in the batch.

    Optional:

    - `needs`: the layers that it reads from its `tokenizer`, or else from its `aligner`'s.
    - `fit(pairs, scores)`, with `get_state() -> State` and `set_state(state)`. `scores` is the
      gold on a scale from 0 to 1, or None if there are only labels.
    - `findings(pairs) -> Iterable[Finding]`: conflicts, for `score` and `explain`.
    - `labels(pairs) -> Sequence[str]`: the label of a model that has no classifier.
    - `embed(texts) -> array`: a unit vector a text, with which `match` and `dedupe` search.
    """

    def columns(self) -> Sequence[str | Column]: ...

    def extract(self, pairs: "Pairs") -> NDArray[Any]: ...


class Learner(Protocol):
    """Maps rows of features to scores, labels or both, as `targets` declares.

    The core fits a fresh copy for each target. Floats in `target` are scores; integers are
    classes 0 to k - 1, and `predict` answers in kind. `groups` numbers each row's data set.

    Optional:

    - `predict_proba(features)`: one column a class.
    - `contributions(features)`: one column a feature, then the base value; a row sums to its
      score. None if these settings cannot give them.
    - `describe(columns: Sequence[Column])`: told before `fit` what the features are.
    """

    @property
    def targets(self) -> Collection[str]:
        """`"score"`, `"label"` or both."""

    def fit(self, features: NDArray[Any], target: NDArray[Any], groups: NDArray[Any]) -> Any: ...

    def predict(self, features: NDArray[Any]) -> NDArray[Any]: ...

    def get_state(self) -> State: ...

    def set_state(self, state: State) -> None: ...
