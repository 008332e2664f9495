"""One pass over a batch of pairs, which gives the alignment and how well each word matches."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching import lexicon, similar
from stsframe_matching.equivalents import link_equivalents
from stsframe_matching.links import FIRST_TYPED, Links, link_equal, unlinked
from stsframe_vectors import dots
from stsframe_words import Shape, read_typed

Array = NDArray[Any]

NOUN, VERB, MODIFIER, NAME, NUMBER, OTHER, STOP, MARK = range(8)
"""The kinds of word. Those before `STOP` are content words."""
_KIND_OF_POS = {
    "NOUN": NOUN, "VERB": VERB, "ADJ": MODIFIER, "ADV": MODIFIER, "PROPN": NAME, "NUM": NUMBER,
    "PUNCT": MARK,
}  # fmt: skip

_MATRIX_ENTRIES = 1 << 20  # held at once, so that long texts take little memory
_TYPICAL_LENGTH, _LONGEST = 15.0, 1.4  # of a content word's vector; and the most, as a multiple
_CONTENT_RARITY, _STOP_RARITY = 0.65, 0.25  # typical in English, and used where there are no counts
_LEGAL_FORM_MASS = 0.3  # of what it would be: people leave `Ltd` out


class Comparison(NamedTuple):
    """The links, and for each of their places its `kind` of word and its `mass`.

    A mass is how much a word matters, from its vector's length and its rarity. `shared` says that
    the other text has the word, and `repeated` that its own has it again. `found` is what
    `similar.compare_words` gives for the `compared` places. Any other word matches only its equal.
    """

    links: Links
    kind: Array
    mass: Array
    shared: Array
    repeated: Array
    compared: Array
    found: Array


def compare(
    pairs: stsframe.Pairs, tokenizer: stsframe.Tokenizer, word_sim: stsframe.WordSim, language: str
) -> Comparison:
    tokens, english = pairs.tokens(tokenizer), lexicon.english()
    forms, lemmas, stems = map(tokens.strings, ("form", "lemma", "stem"))
    typed, links = read_typed(pairs, tokenizer, language), unlinked(pairs, tokens)
    lemma_rows = english.rows(lemmas.values, language)
    rows = lemma_rows.take(lemmas.ids)
    shared, repeated = link_equal(links, lemmas.ids.take(links.token), len(lemmas.values))
    link_equivalents(links, typed, forms.ids, english.counts.take(rows))
    shared |= links.reason >= FIRST_TYPED

    kind, spoken = _kinds(tokens), stsframe.Language.named(language)
    mass = np.where(kind < STOP, np.float32(_CONTENT_RARITY), np.float32(_STOP_RARITY))
    if spoken.english and not spoken.varies:
        mass = english.rarity.take(rows)
    if has_vectors := hasattr(word_sim, "word_vectors"):
        vectors, each = pairs.vectors(tokenizer, word_sim), np.arange(len(forms.values))
        lengths = np.sqrt(dots(vectors, each, each))
        mass = np.sqrt(np.minimum(lengths / _TYPICAL_LENGTH, _LONGEST).take(forms.ids) * mass)
    mass[typed.text.shape & Shape.LEGAL_FORM > 0] *= _LEGAL_FORM_MASS
    kind, mass = kind.take(links.token), (mass * (kind != MARK)).take(links.token).astype(float)

    places = _choose(links, (kind < STOP) & (links.reason < FIRST_TYPED), shared)
    own, rest = links.token.take(places), (mass * ~shared).take(places)
    own_forms, own_rows = forms.ids.take(own), rows.take(own)
    words = np.empty((len(own), 6), np.int32)
    for column, values in enumerate([
        lemmas.ids.take(own), stems.ids.take(own), own_rows, kind.take(places) == NUMBER,
        typed.named.take(own), english.relations.family.take(own_rows),
    ]):  # fmt: skip
        words[:, column] = values
    spellings, found = similar.signatures(lemmas.values), np.zeros((9, len(own)))
    for bounds, entries in _chunks(places.searchsorted(links.bounds)):
        if has_vectors:
            close, room = np.empty(entries, np.float32), np.empty(2 * similar.COMPARED, np.int64)
            similar.cosines(own_forms, bounds, vectors, lengths, room, close)
            close.clip(0, 1, out=close)
        else:
            close = _asked(word_sim, forms.values, own_forms, bounds[::2])
        matrices = close.copy(), np.zeros(entries, np.uint8)
        similar.add_spelling(words, bounds, spellings, similar.ONES, english.unknown, *matrices)
        latest = np.full(4096, -1, np.int32)
        similar.add_relations(words, bounds, *english.relations[:4], latest, *matrices)
        similar.link_best(places, bounds, *matrices, links.partner, links.weight, links.reason)
        similar.compare_words(words, bounds, rest, close, *matrices, found)
    return Comparison(links, kind, mass, shared, repeated, places, found)


def _kinds(tokens: stsframe.Tokens) -> Array:
    pos = tokens.strings("pos")
    kind = _kinds_of_tags(tuple(pos.values)).take(pos.ids)
    return np.asarray(np.maximum(kind, tokens.array("stop") * np.uint8(STOP)))


@functools.lru_cache(64)
def _kinds_of_tags(tags: tuple[str, ...]) -> Array:
    return np.array([_KIND_OF_POS.get(tag, OTHER) for tag in tags], np.uint8)


def _choose(links: Links, content: Array, shared: Array) -> Array:
    """The places of the words to compare. In a long text, those that the other lacks come first."""
    places = links.earliest(content, similar.COMPARED)
    if len(places) == np.count_nonzero(content):
        return places
    room = similar.COMPARED - links.per_text(content & ~shared).astype(int)
    new = links.earliest(content & ~shared, similar.COMPARED)
    return np.union1d(new, links.earliest(content & shared, room))


def _chunks(bounds: Array) -> Iterator[tuple[Array, int]]:
    """Runs of pairs whose matrices fit in memory: their texts' bounds, and their entries."""
    starts, first = np.concatenate([[0], ((bounds[2::2] - bounds[:-1:2]) ** 2).cumsum()]), 0
    while first < len(starts) - 1:
        last = int(starts.searchsorted(starts[first] + _MATRIX_ENTRIES, "right")) - 1
        yield bounds[2 * first : 2 * last + 1], starts[last] - starts[first]
        first = last


def _asked(
    word_sim: stsframe.WordSim, forms: Sequence[str], chosen: Array, choices: Array
) -> NDArray[np.float32]:
    """The square matrices from a word_sim that has no vectors, which sees each word pair once."""
    lower = stsframe.Strings.intern(form.lower() for form in forms)
    words = sorted(lower.values)  # so that a word_sim which is not symmetric is asked one way
    rank = {word: k for k, word in enumerate(words)}
    ranks = np.array([rank[word] for word in lower.values], np.int64)[lower.ids]
    keys = [
        (np.minimum.outer(own, own) * len(words) + np.maximum.outer(own, own)).ravel()
        for own in np.split(ranks[chosen[choices[0] : choices[-1]]], choices[1:-1] - choices[0])
    ]
    distinct, places = np.unique(np.concatenate(keys), return_inverse=True)
    left, right = np.divmod(distinct, max(len(words), 1))
    return stsframe.similarities(word_sim, words, left, right).astype(np.float32)[places]
