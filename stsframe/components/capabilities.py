"""What a component may offer beyond the methods of its kind. It needs no base class for that."""

import difflib
import functools
import inspect
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeGuard, TypeVar, cast

from numpy.typing import NDArray

from stsframe.components.protocols import Column, Finding, State
from stsframe.text.collection import Records
from stsframe.text.fields import Prior
from stsframe.text.pairs import Pairs
from stsframe.text.tokens import Annotates

T = TypeVar("T")


class Prepares(Protocol):
    """It needs something from outside, such as a file or a download."""

    def prepare(self) -> None:
        """Called before the first piece of work, so that a bad file fails before training.

        The other methods still load on use.
        """


class Pins(Protocol):
    """Its results depend on something from outside."""

    def pins(self) -> Mapping[str, str]:
        """Each such thing's hash or revision. Keep it quick.

        A saved model refuses to open with other pins, and caches are keyed by them.
        """


class Threadsafe(Protocol):
    """With `threadsafe = True`, several batches may run through it at once."""

    threadsafe: bool


class HasLanguages(Protocol):
    """It works only for some languages, such as `("english",)`."""

    languages: Collection[str] | None


class NeedsLayers(Protocol):
    """It reads these layers from its `tokenizer`, or else from its `aligner`'s."""

    needs: Collection[str]


class ComparesBatches(Protocol):
    """A word_sim that is faster on many pairs of words at once."""

    def batch(self, words: Sequence[str], left: NDArray[Any], right: NDArray[Any]) -> NDArray[Any]:
        """The similarity of `words[left[k]]` and `words[right[k]]`, for each k."""


class HasWordVectors(Protocol):
    """A word_sim that is the cosine of two vectors."""

    def word_vectors(self, words: Sequence[str]) -> NDArray[Any]:
        """A row for each word: zeros if it has none."""


class Tunable(Protocol):
    """A word_sim whose settings may be tuned, each within its `(low, high)` bounds."""

    tunable: Mapping[str, tuple[float, float]]


class PrefersLayer(Protocol):
    """A word_sim that is best given one layer: `"lemma"`, say, if stems would confuse it."""

    layer: str


class GivesReason(Protocol):
    """A word_sim that says in a few words why two words match, for alignments."""

    reason: str


class Upgrades(Protocol):
    """A component whose settings have changed since a release that users may have stored."""

    @classmethod
    def upgraded(cls, settings: dict[str, Any]) -> dict[str, Any]:
        """Today's settings for stored ones, which may be today's already."""


class GivesPartners(Protocol):
    """An aligner that can give its links as arrays, which spares `conflicts` building them."""

    def partners(self, pairs: Pairs) -> Any: ...


class Fits(Protocol):
    """An extractor that learns from the training pairs."""

    def fit(self, pairs: Pairs, scores: NDArray[Any] | None) -> Any:
        """`scores` is the gold on a scale from 0 to 1, or None if there are only labels.

        Add a parameter `labels` to get each pair's label (or None), and `groups` to get the
        number of each pair's data set.
        """

    def get_state(self) -> State: ...

    def set_state(self, state: State) -> None: ...


class LearnsFromGold(Protocol):
    """An extractor whose features of a training pair would give that pair's gold away.

    With `learns_from_gold = True`, the learner gets each training pair's features from a copy
    that was fitted on the other four fifths. That is the default if `fit` asks for `labels`.
    """

    learns_from_gold: bool


class HoldsOut(Protocol):
    """An extractor that learns from the gold, and has a cheaper way than being fitted in folds."""

    def held_out(self, pairs: Pairs) -> NDArray[Any]:
        """The features of training pairs, each as if it had been left out of `fit`."""


class FindsConflicts(Protocol):
    """An extractor that can tell what makes two texts say different things."""

    def findings(self, pairs: Pairs) -> Iterable[Finding]: ...


class FindsDifferences(Protocol):
    """An extractor that can tell what most keeps two texts from being the same."""

    def differences(self, pairs: Pairs) -> Iterable[Finding]:
        """At most one for each pair."""

    def twins(self, pairs: Pairs) -> NDArray[Any]:
        """Two rows, from 0 to 1: how far each pair agrees but for a word or two, and how far it
        differs in more than words that one text adds."""


class GivesLabels(Protocol):
    """An extractor that labels pairs, for a model that has no classifier."""

    def labels(self, pairs: Pairs) -> Sequence[str]: ...


class GivesEntailment(Protocol):
    """An extractor that can tell whether one text follows from another, as `support` asks."""

    def entailment(self, pairs: Pairs) -> NDArray[Any]:
        """For each pair, the chance that the second text follows from the first."""


class GivesContradiction(Protocol):
    """An extractor of entailment that can also tell a contradiction from what is left open."""

    def contradiction(self, pairs: Pairs) -> NDArray[Any]: ...


class ChecksClaims(Protocol):
    """An extractor for `support`: each pair is a source, and one sentence of a claim."""

    def evidence(self, pairs: Pairs) -> Sequence[Sequence[tuple[int, int]]]:
        """For each pair, the starts and ends of the passages that bear on it, the chief first."""

    def asserted(self, sentence: str, alone: bool) -> str:
        """What a sentence asserts, or nothing. It is `alone` if it is the whole claim."""


class Embeds(Protocol):
    """An extractor with whose vectors an index can search."""

    def embed(self, texts: Sequence[str]) -> NDArray[Any]:
        """A unit vector for each text."""


class KeepsVectors(Protocol):
    """An encoder that can take back the vectors that an index kept, and need not encode again."""

    def remember(self, texts: Sequence[str], vectors: NDArray[Any]) -> None:
        """Each row has the direction that `embed` gave, rounded to 8 bits."""


class NamesConflicts(Protocol):
    """An extractor that lists the kinds of its findings, so that a misspelt one is refused."""

    kinds: Collection[str]


class ComparesRecords(Protocol):
    """An extractor of records, whose setting `fields` names their fields.

    A column whose `meaning` is a field's name counts as that field's, and 0 in it as no evidence.
    """

    def field_kinds(self) -> Mapping[str, str]:
        """What each field was found to hold, in a word, once it is fitted."""

    def plain_texts(self, pairs: Pairs) -> Sequence[str]:
        """For each of `pairs.texts`, the words by which a search finds the record."""


class HasPlainForms(Protocol):
    """A field kind that writes alike the values that are the same, such as dates."""

    def plain(self, values: Sequence[str]) -> Sequence[str]:
        """The plain form of each of a column's distinct values; "" if it says nothing."""


class HasDirection(Protocol):
    """A field kind whose `compare` gives a distance, with `direction = -1`."""

    direction: int


class HasPrior(Protocol):
    """A field kind whose `compare` gives levels of agreement, and which knows what they mean.

    A level may lie between two whole numbers.
    """

    prior: Prior


class ReadsOtherFields(Protocol):
    """A field kind that looks at a record's other fields too, with `reads_others = True`.

    Any other kind is asked only once about each pair of values.
    """

    reads_others: bool


class HasParts(Protocol):
    """A field kind whose values hold several fields, which are then compared in its place."""

    def parts(self, values: Sequence[str]) -> Mapping[str, Sequence[str]]:
        """By the name of each part's kind, that part of each of a column's distinct values."""


class HasNarrowerKinds(Protocol):
    """A field kind that, when the user names it, yields to one of these that fits better."""

    narrower: Collection[str]


class KeepsIndex(Protocol):
    """A retriever whose index of some records is worth saving with them."""

    def get_index(self, records: Records) -> list[Any]:
        """Numeric arrays, in nested lists."""

    def set_index(self, records: Records, index: list[Any]) -> None:
        """Raises `ValueError` if the index does not fit the records."""


class GivesProbabilities(Protocol):
    """A learner that knows how likely each class is."""

    def predict_proba(self, features: NDArray[Any]) -> NDArray[Any]:
        """One column a class."""


class GivesContributions(Protocol):
    """A learner that can say how far each feature moved a score."""

    def contributions(self, features: NDArray[Any]) -> NDArray[Any] | None:
        """One column a feature, then the base value; a row sums to its score.

        None if these settings cannot give them.
        """


class Adapts(Protocol):
    """A fitted learner of chances that a few more examples can correct."""

    def adapt(self, features: NDArray[Any], target: NDArray[Any]) -> None: ...


class ReadsColumns(Protocol):
    """A learner that uses the features' names or directions."""

    def describe(self, columns: Sequence[Column]) -> None:
        """Called before `fit`."""


OF_ANY: tuple[type, ...] = (Prepares, Pins, Threadsafe, HasLanguages, NeedsLayers, Upgrades)
OF_KIND: dict[str, tuple[type, ...]] = {
    "tokenizer": (Annotates,),
    "word_sim": (ComparesBatches, HasWordVectors, Tunable, PrefersLayer, GivesReason),
    "aligner": (GivesPartners,),
    "features": (
        Fits,
        LearnsFromGold,
        HoldsOut,
        FindsConflicts,
        FindsDifferences,
        GivesLabels,
        GivesEntailment,
        GivesContradiction,
        ChecksClaims,
        Embeds,
        KeepsVectors,
        NamesConflicts,
        ComparesRecords,
    ),
    "learner": (GivesProbabilities, GivesContributions, Adapts, ReadsColumns),
    "field_kind": (
        HasPlainForms,
        HasDirection,
        HasPrior,
        ReadsOtherFields,
        HasParts,
        HasNarrowerKinds,
    ),
    "retriever": (KeepsIndex,),
}


@functools.cache
def members(capability: type) -> list[str]:
    names = [*inspect.get_annotations(capability), *vars(capability)]
    return [name for name in names if not name.startswith("_")]


def offers(component: object, capability: type[T]) -> TypeGuard[T]:
    """Whether a component has a capability's first member.

    `isinstance` would miss what a wrapper passes on through `__getattr__`, and is slow.
    """
    return hasattr(component, members(cast(type, capability))[0])


def is_threadsafe(component: object) -> bool:
    return offers(component, Threadsafe) and bool(component.threadsafe)


def asks_for(extractor: Fits) -> list[str]:
    """Which of `labels` and `groups` an extractor's `fit` names, after the pairs and the scores."""
    further = list(inspect.signature(extractor.fit).parameters)[2:]
    return [name for name in ("labels", "groups") if name in further]


def learns_from_gold(extractor: object) -> bool:
    if offers(extractor, LearnsFromGold):
        return bool(extractor.learns_from_gold)
    return offers(extractor, Fits) and "labels" in asks_for(extractor)


def near_misses(kind: str, names: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each of a class's members that looks like a misspelt capability, with the right spelling."""
    known = {name for one in (*OF_ANY, *OF_KIND.get(kind, ())) for name in members(one)}
    for name in sorted(set(names) - known - {"language", "layers", "predict"}):
        if not name.startswith("_") and not name.endswith("_"):
            # At 0.85, one letter of seven or more may be wrong, or one of four be missing.
            for meant in difflib.get_close_matches(name, known - set(names), 1, 0.85):
                yield name, meant
