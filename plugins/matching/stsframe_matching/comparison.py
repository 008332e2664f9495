"""One pass over a batch of pairs, which gives the alignment and the sums behind the features."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching import lexicon, linking, tally

_MATRIX_ENTRIES = 1 << 20  # held at once, so that long texts take little memory
_TYPICAL_LENGTH, _LONGEST = 15.0, 1.4  # of a content word's vector; and the most, as a multiple


class Comparison(NamedTuple):
    links: linking.Links
    sums: NDArray[Any]
    """`tally.SUMS`, by pair and text."""


def compare(
    pairs: stsframe.Pairs, tokenizer: stsframe.Tokenizer, word_sim: stsframe.WordSim, language: str
) -> Comparison:
    tokens = pairs.tokens(tokenizer)
    forms, lemmas, pos = (tokens.strings(name) for name in ("form", "lemma", "pos"))
    kinds = np.array([tally.KIND_OF_POS.get(tag, tally.OTHER) for tag in pos.values], np.uint8)
    kind = kinds[pos.ids]
    kind[tokens.array("stop") & (kind != tally.MARK)] = tally.STOP
    english = lexicon.english()
    rows = english.rows(lemmas.values if language == "english" else [""] * len(lemmas.values))
    words = linking.Words(
        forms.ids,
        lemmas.ids,
        tokens.strings("stem").ids,
        rows[lemmas.ids],
        kind < tally.STOP,
        kind == tally.NUMBER,
    )
    rarity = english.rarity[words.row]
    if language != "english":
        rarity = np.where(words.content, np.float32(0.65), np.float32(0.25))
    if hasattr(word_sim, "word_vectors"):
        vectors = pairs.vectors(tokenizer, word_sim)
        lengths = linking.lengths(vectors)
        salience = np.minimum(lengths / np.float32(_TYPICAL_LENGTH), np.float32(_LONGEST))
        mass = np.sqrt(salience[forms.ids] * rarity)
    else:
        vectors, mass = None, rarity
    traits = tally.Traits(kind, mass, english.relations.family[words.row])

    links = _unlinked(tokens.bounds, pairs)
    starts = tokens.bounds[pairs.a], tokens.bounds[pairs.b]
    linking.link_equal(*starts, words, len(lemmas.values), links)
    chosen = forms.ids[links.token[links.chosen[: links.choices[-1]]]]
    spellings = linking.signatures(*stsframe.code_points(lemmas.values))
    sums = np.zeros((len(pairs), 2), tally.SUMS)
    for first, last, entries in _chunks(np.diff(links.choices) ** 2):
        choices = links.choices[first : last + 1]
        if vectors is None:
            close = _asked(word_sim, forms.values, chosen, choices)
        else:
            close = np.empty(entries, np.float32)
            linking.cosines(chosen, choices, vectors, lengths, close)
        similar, why = close.copy(), np.zeros(entries, np.uint8)
        linking.link_similar(
            (first, last), words, spellings, english.relations, links, similar, why
        )
        squares = tally.Squares(close, similar, why)
        tally.add_similarities((first, last), traits, links, squares, sums)
    tally.add_links(traits, links, sums)
    return Comparison(links, sums)


def _unlinked(token_bounds: NDArray[np.int64], pairs: stsframe.Pairs) -> linking.Links:
    sizes = np.diff(token_bounds)
    bounds = np.concatenate([[0], np.cumsum(sizes[pairs.a] + sizes[pairs.b])])
    places = bounds[-1]
    return linking.Links(
        bounds=bounds,
        middle=bounds[:-1] + sizes[pairs.a],
        token=np.empty(places, np.int32),
        partner=np.full(places, -1, np.int32),
        weight=np.zeros(places, np.float32),
        reason=np.zeros(places, np.uint8),
        shared=np.empty(places, np.bool_),
        chosen=np.empty(places, np.int32),
        choices=np.zeros(len(pairs) + 1, np.int64),
    )


def _chunks(entries: NDArray[Any]) -> Iterator[tuple[int, int, int]]:
    """Runs of pairs: the first, the one past the last, and how many matrix entries they have."""
    ends = np.concatenate([[0], np.cumsum(entries)])
    first = 0
    while first < len(entries):
        last = int(np.searchsorted(ends, ends[first] + _MATRIX_ENTRIES, "right")) - 1
        yield first, last, int(ends[last] - ends[first])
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
