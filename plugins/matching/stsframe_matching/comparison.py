"""One pass over a batch of pairs, which gives the alignment and the sums behind the features."""

import functools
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
_NO_NAMES, _NO_SHAPES = np.zeros(0, np.bool_), np.zeros(0, np.int32)
_NO_VECTORS = np.zeros((0, 0), np.float32)
_LEGAL_FORM = int(Shape.LEGAL_FORM)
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
    lemma_chars, has_vectors = code_points(lemmas.values), hasattr(word_sim, "word_vectors")
    vectors = pairs.vectors(tokenizer, word_sim) if has_vectors else _NO_VECTORS
    reading = read_typed(pairs, tokenizer, language) if typed else None
    named, shape = (reading.named, reading.text.shape) if reading else (_NO_NAMES, _NO_SHAPES)
    spoken = stsframe.Language.named(language)
    lengths, rows = similar.lengths(vectors), english.rows(lemma_chars, language)
    words, traits, content = _describe(
        forms.ids, lemmas.ids, tokens.strings("stem").ids, pos.ids, tokens.array("stop"), shape,
        _kinds(tuple(pos.values)), rows, lengths, english.rarity, english.relations.family,
        spoken.english and not spoken.varies,
    )  # fmt: skip
    links = unlinked(pairs.a, pairs.b, tokens.bounds)
    shared = link_equal(links, lemmas.ids, len(lemmas.values))
    if reading:
        link_equivalents(links, reading, forms.ids, english.counts[words.row])
    chosen = similar.choose(links, content, shared)
    chosen_forms = forms.ids.take(links.token.take(chosen.places))
    spellings = similar.signatures(*lemma_chars)
    totals = np.zeros((len(pairs), 2), sums.SUMS)
    for first, last in _chunks(chosen.squares):
        if not has_vectors:
            bounds = chosen.bounds[2 * first : 2 * last + 1 : 2]
            close = _asked(word_sim, forms.values, chosen_forms, bounds)
        else:
            close = similar.cosines(chosen, first, last, chosen_forms, vectors, lengths)
        _link_and_sum(
            links, shared, chosen, close, first, last, words, spellings, named, english.relations,
            traits, totals,
        )  # fmt: skip
    sums.add_links(links, shared, traits, totals)
    gains = np.zeros(len(pairs))
    if typed and has_vectors:
        gains = sums.respelling_gains(links, forms.ids, vectors)
    return Comparison(links, totals, traits.kind, gains, lemma_chars)


@stsframe.kernel(interpret=True)
def _describe(
    form: Array,
    lemma: Array,
    stem: Array,
    pos: Array,
    stop: Array,
    shape: Array,
    kinds: Array,
    rows: Array,
    lengths: Array,
    rarity: Array,
    families: Array,
    counted: bool,
) -> tuple[similar.Words, sums.Traits, Array]:
    """Give each token its kind, its mass and its facts from the lexicon.

    IN   form ... shape        by token; `shape` is empty unless the comparison is typed
    IN   kinds, rows, lengths  by distinct tag, lemma and form; `lengths` is empty with no vectors
    IN   rarity, families      by row; counted: whether the rarities are this language's
    OUT  the words, their traits, and whether each is a content word
    """
    kind, mass = np.empty(len(form), np.uint8), np.empty(len(form), np.float32)
    row, family = np.empty(len(form), np.int32), np.empty(len(form), np.int32)
    content, number = np.empty(len(form), np.bool_), np.empty(len(form), np.bool_)
    for t in range(len(form)):
        kind[t] = sums.STOP if stop[t] and kinds[pos[t]] != sums.MARK else kinds[pos[t]]
        row[t], content[t], number[t] = rows[lemma[t]], kind[t] < sums.STOP, kind[t] == sums.NUMBER
        family[t] = families[row[t]]
        mass[t] = rarity[row[t]] if counted else _CONTENT_RARITY if content[t] else _STOP_RARITY
        if len(lengths):
            salience = min(lengths[form[t]] / np.float32(_TYPICAL_LENGTH), np.float32(_LONGEST))
            mass[t] = np.sqrt(salience * mass[t])
        if len(shape) and shape[t] & _LEGAL_FORM:
            mass[t] *= np.float32(_LEGAL_FORM_MASS)
    return similar.Words(lemma, stem, row, number), sums.Traits(kind, mass, family), content


@stsframe.kernel(interpret=True)
def _link_and_sum(
    links: Links,
    shared: Array,
    chosen: similar.Chosen,
    close: Array,
    first: int,
    last: int,
    words: similar.Words,
    spellings: Array,
    named: Array,
    relations: lexicon.Relations,
    traits: sums.Traits,
    totals: Array,
) -> None:
    """Take in turn each step that needs the square matrices, for the pairs `first` to `last`.

    IN      close  the word_sim's matrices; named: by token, or empty
    IN OUT  links, totals
    """
    squares = similar.Squares(close, close.copy(), np.zeros(len(close), np.uint8), first, last)
    similar.add_spelling(chosen, links.token, words, spellings, len(relations.family) - 1, squares)
    similar.add_relations(chosen, links.token, words.row, relations, squares)
    if len(named):
        similar.part_names(chosen, links.token, named, squares)
    similar.link_best(chosen, squares, links)
    sums.add_similarities(links, shared, chosen, traits, squares, totals)


@functools.lru_cache(64)
def _kinds(tags: tuple[str, ...]) -> Array:
    """For each part of speech, the kind of its words."""
    return np.array([sums.KIND_OF_POS.get(tag, sums.OTHER) for tag in tags], np.uint8)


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
