"""The kinds of component. Each is a dataclass of its settings with these methods.

What a component may offer besides is in `capabilities`.

A setting named `language` or `seed` takes the run's value unless it is given its own. A setting
made with `slot()` holds another component. Constructors only store and check settings, and
everything learnt lives in attributes that are not dataclass fields.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeAlias

from numpy.typing import NDArray

from stsframe.text.collection import Records
from stsframe.text.fields import FieldValues
from stsframe.text.pairs import Pairs
from stsframe.text.tokens import Link, Tokens

State: TypeAlias = Mapping[str, Any]
"""What `fit` learnt: numeric arrays and JSON values, nested in dicts and lists as needed."""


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
    """Splits texts into tokens, with the `layers` that it declares beside `form`."""

    @property
    def layers(self) -> Collection[str]: ...

    def tokenize(self, texts: Sequence[str]) -> Tokens: ...


class WordSim(Protocol):
    """How alike two words are, from 0 to 1. A word against itself gives 1."""

    def __call__(self, a: str, b: str) -> float: ...


class Aligner(Protocol):
    """Links the tokens of `pairs.tokens(self.tokenizer)`."""

    @property
    def tokenizer(self) -> Tokenizer: ...

    def align(self, pairs: Pairs) -> list[list[Link]]: ...


class FeatureExtractor(Protocol):
    """Gives a finite row of named columns for each pair, whatever else is in the batch."""

    def columns(self) -> Sequence[str | Column]: ...

    def extract(self, pairs: Pairs) -> NDArray[Any]: ...


class FieldKind(Protocol):
    """Knows one kind of field, such as a date: how to tell it, and how close two values are."""

    def recognise(self, name: str, values: Sequence[str]) -> float:
        """From 0 to 1, for a column's name and a sample of its values. The highest takes it."""

    def compare(self, field: FieldValues, a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
        """A number for each pair of records `a[k]`, `b[k]`, neither blank. NaN is no evidence.

        It is a likeness on any scale, or with `direction = -1` a distance, or with a `prior` the
        number of a level. It must not depend on which record is first.
        """


class Retriever(Protocol):
    """Finds the pairs of records that are worth comparing."""

    def candidates(
        self, queries: Records, records: Records, count: int
    ) -> tuple[NDArray[Any], NDArray[Any]]:
        """The places of pairs in `queries` and in `records`: about `count` for each query.

        The job drops a pair that repeats, crosses blocks or has a record that is not present.
        """


class Clusterer(Protocol):
    """Turns pairs of records into groups."""

    def cluster(
        self,
        records: Records,
        a: NDArray[Any],
        b: NDArray[Any],
        odds: NDArray[Any],
        ask: Callable[[NDArray[Any], NDArray[Any]], NDArray[Any]],
    ) -> NDArray[Any]:
        """For each record, the place of the member that names its group.

        `a[k] < b[k]` belong together if `odds[k]`, a log-odds, is above 0. `ask(a, b)` gives the
        odds of other pairs. The job itself then enforces the user's rules and answers.
        """


class Learner(Protocol):
    """Maps rows of features to scores, labels or both, as `targets` declares.

    The core fits a fresh copy for each target. Floats in `target` are scores; integers are
    classes 0 to k - 1, and `predict` answers in kind. `groups` numbers each row's data set.
    """

    @property
    def targets(self) -> Collection[str]:
        """`"score"`, `"label"` or both."""

    def fit(self, features: NDArray[Any], target: NDArray[Any], groups: NDArray[Any]) -> Any: ...

    def predict(self, features: NDArray[Any]) -> NDArray[Any]: ...

    def get_state(self) -> State: ...

    def set_state(self, state: State) -> None: ...
