"""One pass over a batch of pairs, which gives the alignment and the sums behind the features."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching import lexicon, similar, sums
from stsframe_matching.equivalents import link_equivalents
from stsframe_matching.links import Links, link_equal, unlinked
from stsframe_words import Shape, code_points, read_typed

Array = NDArray[Any]

_MATRIX_ENTRIES = 1 << 20  # held at once, so that long texts take little memory
_TYPICAL_LENGTH, _LONGEST = 15.0, 1.4  # of a content word's vector; and the most, as a multiple
_CONTENT_RARITY, _STOP_RARITY = 0.65, 0.25  # typical in English, and used where there are no counts
_LEGAL_FORM_MASS = 0.3  # of what it would be: people leave `Ltd` out


class Comparison(NamedTuple):
    """`sums` holds `SUMS` by pair and text, and `kind` each token's kind of word."""

    links: Links
    sums: Array
    kind: Array
    gains: Array
    """The `respelling_gains`; zeros unless it is typed and has vectors."""
    lemma_chars: tuple[Array, Array]
    """The distinct lemmas, as `stsframe.code_points` gives them."""


def compare(
    pairs: stsframe.Pairs,
    tokenizer: stsframe.Tokenizer,
    word_sim: stsframe.WordSim,
    language: str,
    typed: bool = False,
) -> Comparison:
    tokens, english = pairs.tokens(tokenizer), lexicon.english()
    forms, lemmas, pos = tokens.strings("form"), tokens.strings("lemma"), tokens.strings("pos")
    kind = np.array([sums.KIND_OF_POS.get(tag, sums.OTHER) for tag in pos.values], np.uint8)[
        pos.ids
    ]
    kind[tokens.array("stop") & (kind != sums.MARK)] = sums.STOP
    lemma_chars = code_points(lemmas.values)
    row, content = english.rows(lemma_chars, language)[lemmas.ids], kind < sums.STOP
    if language == "english":
        mass = english.rarity[row]
    else:
        mass = np.where(content, np.float32(_CONTENT_RARITY), np.float32(_STOP_RARITY))
    vectors = lengths = None
    if hasattr(word_sim, "word_vectors"):
        vectors = pairs.vectors(tokenizer, word_sim)
        lengths = similar.lengths(vectors)
        salience = np.minimum(lengths / np.float32(_TYPICAL_LENGTH), np.float32(_LONGEST))
        mass = np.sqrt(salience[forms.ids] * mass)

    links = unlinked(pairs.a, pairs.b, tokens.bounds)
    shared = link_equal(links, lemmas.ids, len(lemmas.values))
    if typed:
        reading = read_typed(pairs, tokenizer, language)
        link_equivalents(links, reading, forms.ids, english.counts[row])
        mass[reading.text.shape & int(Shape.LEGAL_FORM) != 0] *= _LEGAL_FORM_MASS
    chosen = similar.choose(links, content, shared)
    chosen_forms = forms.ids[links.token[chosen.places]]
    words = similar.Words(lemmas.ids, tokens.strings("stem").ids, row, kind == sums.NUMBER)
    traits = sums.Traits(kind, mass, english.relations.family[row])
    spellings = similar.signatures(*lemma_chars)
    totals = np.zeros((len(pairs), 2), sums.SUMS)
    for first, last in _chunks(chosen.squares):
        if vectors is None:
            bounds = chosen.bounds[2 * first : 2 * last + 1 : 2]
            close = _asked(word_sim, forms.values, chosen_forms, bounds)
        else:
            close = similar.cosines(chosen, first, last, chosen_forms, vectors, lengths)
        squares = similar.Squares(close, close.copy(), np.zeros(len(close), np.uint8), first, last)
        similar.add_spelling(chosen, links.token, words, spellings, english.unknown, squares)
        similar.add_relations(chosen, links.token, row, english.relations, squares)
        if typed:
            similar.part_names(chosen, links.token, reading.named, squares)
        similar.link_best(chosen, squares, links)
        sums.add_similarities(links, shared, chosen, traits, squares, totals)
    sums.add_links(links, shared, traits, totals)
    gains = np.zeros(len(pairs))
    if typed and vectors is not None:
        gains = sums.respelling_gains(links, forms.ids, vectors)
    return Comparison(links, totals, kind, gains, lemma_chars)


def _chunks(starts: Array) -> Iterator[tuple[int, int]]:
    """Runs of pairs whose matrices fit in memory: the first, and the one past the last."""
    first = 0
    while first < len(starts) - 1:
        last = int(starts.searchsorted(starts[first] + _MATRIX_ENTRIES, "right")) - 1
        yield first, last
        first = last


def _asked(
    word_sim: stsframe.WordSim, forms: Any, chosen: NDArray[Any], choices: NDArray[Any]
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
