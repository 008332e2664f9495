"""Each difference between two texts, described by numbers that hold for any word."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import distance, process

import stsframe
from stsframe_matching import lexicon, typed_links
from stsframe_matching.lexicon import Relation
from stsframe_sameness import leftovers
from stsframe_words import Shape, read_typed

Array = NDArray[Any]

STEP = 32
"""Signs are whole multiples of 1 / STEP, so that sums of them are exact in any order."""

_SHAPES = (
    "DIGITS CAPITAL UPPER IDEOGRAPH COMMON KNOWN NUMERAL LEGAL_FORM GIVEN_NAME ABBREVIATION ARTICLE"
)
_TAGS = ("NOUN", "VERB", "ADJ", "ADV", "PROPN")
_PUNCTUATION = frozenset(".,;:!?'\"()[]{}-–—‘’“”«»…`、。，！？：；（）「」¿¡")
_TRAITS = (*_SHAPES.lower().split(), *map(str.lower, _TAGS), "stop", "mark", "symbol", "letter",
           "short", "ed", "ing", "s", "named", "glued", "first", "last", "content")  # fmt: skip
_BIT = {name: 1 << k for k, name in enumerate(_TRAITS)}
_OF_NEIGHBOURS = ("digits", "capital", "noun", "stop", "mark", "glued", "content")
_SALIENT = 15.0  # the length of a typical content word's vector
_LONGEST = 40  # letters of a word whose spelling is compared
# Texts are near while this share of their words differs, and this many content words of either.
_NEAR_SHARE, _NEAR_COUNT = ((0.3, 0.5), (1, 0)), ((1, 2, 3), (1, 0.4, 0))
_FULL = 8  # words, from which a count grows no more: so shared text cannot dilute a difference
_COUNT = np.log1p(np.arange(_FULL + 1), dtype=np.float32) / np.float32(np.log1p(_FULL))


class Described(NamedTuple):
    """An entry for each difference. `signs` has a row for each sign, and a column for each.

    `token` and `other` are the word and what stands for it in the other text, or -1. `words`
    numbers those two and the word before it among `spellings`, whose last stands for no word.
    `added` marks a content word where the other text has no content word of its own, and `grammar`
    a small word or an inflection. `near` says how far each pair agrees but for a word or two.
    """

    text: Array
    token: Array
    other: Array
    moved: Array
    added: Array
    grammar: Array
    signs: Array
    words: Array
    spellings: Sequence[str]
    near: Array


def describe(pairs: stsframe.Pairs, aligner: Any, language: str) -> Described:
    tokens, links = pairs.tokens(aligner.tokenizer), typed_links(pairs, aligner, language)
    forms, lemmas = tokens.strings("form"), tokens.strings("lemma")
    words = _spelt_out(tokens)
    lower = stsframe.Strings.intern(words)
    spelling = lower.ids[forms.ids]
    traits = _traits(tokens, read_typed(pairs, aligner.tokenizer, language), words)
    lengths = np.diff(links.bounds)
    owner, at_place = np.repeat(np.arange(len(lengths)), lengths), traits[links.token]
    is_content = at_place & _BIT["content"] > 0
    changed = leftovers.changed(links, owner, spelling[links.token], at_place & _BIT["mark"] > 0)
    leads = at_place & (_BIT["stop"] | _BIT["article"]) == _BIT["stop"]
    moved = leftovers.moved(links, owner, is_content, leads)

    def both(of_changed: Any, of_moved: Any) -> Array:
        values = np.empty(len(changed.place) + len(moved.place), np.result_type(of_changed))
        values[: len(changed.place)], values[len(changed.place) :] = of_changed, of_moved
        return values

    place, text = both(changed.place, moved.place), both(changed.text, moved.text)
    is_moved = both(np.False_, True)
    # A word that moved is set against the word that it has come to follow.
    there = links.partner[moved.place]
    other = both(changed.other, np.where(there > links.bounds[moved.text ^ 1], there - 1, -1))
    token, own = links.token[place], at_place[place]
    rival = np.where(other < 0, -1, links.token[other])
    before = np.where(own & _BIT["first"], -1, token - 1)
    after = np.where(own & _BIT["last"], -1, token + 1)

    english = lexicon.english()
    rows = np.append(english.rows(lemmas.values, language), english.unknown)
    lemma = np.append(lemmas.ids, -1)
    row, other_row = rows[lemma[token]], rows[lemma[rival]]
    family = english.relations.family
    # Within a stretch of other words, which faces which is mostly chance.
    faced = both((links.partner[changed.place] >= 0) | (changed.gap + changed.other_gap < 4), False)
    faced = np.flatnonzero(faced & (own & traits[rival] & _BIT["content"] > 0))
    vectors, salience, likeness = None, np.zeros(len(place)), np.zeros((3, len(place)), np.float32)
    if hasattr(getattr(aligner, "word_sim", None), "word_vectors"):
        vectors = pairs.vectors(aligner.tokenizer, aligner.word_sim)
        salience = (np.sqrt(_dots(vectors, vectors)) / _SALIENT).clip(0, 2)[forms.ids[token]]
    likeness[:, faced] = _likeness(words, vectors, forms.ids[token[faced]], forms.ids[rival[faced]])

    def count(texts: Array) -> Array:
        return np.bincount(texts, minlength=len(lengths))

    content = is_content[changed.place]
    new = count(changed.text[content & ~changed.kept])
    unlinked = count(changed.text[content & (links.partner[changed.place] < 0)])
    contents = count(owner[is_content])
    small = count(owner[at_place & _BIT["stop"] > 0])
    edits, runs = count(changed.text[~content]), count(moved.text)
    of_texts = [_COUNT[n.clip(0, _FULL)] for n in (new, unlinked, small, edits, contents - new)]
    last = np.where(moved.before < 0, -2, links.partner[moved.before])
    reason = np.where(is_moved, -1, links.reason[place].astype(np.int64))
    signs = [
        *(reason == why for why in Relation if why != Relation.ANTONYM),
        links.weight[place] * ~is_moved,
        salience, *likeness,
        english.rarity[row], english.rarity[other_row] * (rival >= 0),
        (family[row] == family[other_row]) & (family[row] > 0),
        rival < 0,
        both(changed.framed, False),
        both(changed.gap == 1, False), both(_COUNT[changed.gap.clip(0, _FULL)], 0),
        both(changed.other_gap == 1, False), both(_COUNT[changed.other_gap.clip(0, _FULL)], 0),
        is_moved,
        both(np.False_, moved.size == 1),
        both(np.False_, last > there),
        both(np.False_, (last == there + 1) & (moved.before == moved.place - 1)),
        is_moved & (lemma[before] == lemma[rival]),
        *(side[text] for side in [*of_texts, runs > 0, runs > 2, runs > 3, new == 0, new == 1]),
        *(side[text ^ 1] for side in [*of_texts[:4], new == 0, new == 1]),
    ]  # fmt: skip
    wanted = sum(_BIT[name] for name in _OF_NEIGHBOURS)
    every = (1 << len(_TRAITS)) - 1
    for bits, mask in [(own, every), (traits[rival], every), (traits[before], wanted),
                       (traits[after], wanted)]:  # fmt: skip
        signs += [bits & bit > 0 for bit in _BIT.values() if bit & mask]
    matrix = np.empty((len(signs), len(place)), np.float32)
    for k, sign in enumerate(signs):
        matrix[k] = sign if sign.dtype == bool else np.rint(sign * STEP) / STEP
    spelling = np.append(spelling, -1)
    known = spelling[np.stack([token, rival, before])]
    added = both(content & ~changed.kept & (new[changed.text ^ 1] == 0), False)
    grammar = both(~content | (links.reason[changed.place] <= Relation.STEM), False) > added
    is_word = at_place & _BIT["mark"] == 0
    loose, whole = (
        count(texts).reshape(-1, 2).sum(axis=1)
        for texts in (changed.text[is_word[changed.place] & ~changed.kept], owner[is_word])
    )
    near = np.interp(loose / whole.clip(1), *_NEAR_SHARE)
    near *= np.interp(new.reshape(-1, 2).max(axis=1), *_NEAR_COUNT)
    return Described(
        text, token, rival, is_moved, added, grammar, matrix, known, [*lower.values, ""], near
    )


def _spelt_out(tokens: stsframe.Tokens) -> list[str]:
    """Each distinct form in lower case, and a contraction such as `n't` as the word that it is."""
    forms, stems = tokens.strings("form"), tokens.strings("stem")
    words, stem = list(map(str.lower, forms.values)), np.full(len(forms.values), -1)
    stop = tokens.array("stop")
    stem[forms.ids[stop]] = stems.ids[stop]
    for k in np.flatnonzero(stem >= 0).tolist():
        if not words[k].startswith(stems.values[stem[k]][:2]):
            words[k] = stems.values[stem[k]]
    return words


def _traits(tokens: stsframe.Tokens, read: Any, words: Sequence[str]) -> Array:
    """The bits of `_TRAITS` for each token, and a last entry of none, for no token."""
    forms, pos, stop = tokens.strings("form"), tokens.strings("pos"), tokens.array("stop")
    shape = np.zeros(len(words), np.int64)
    shape[forms.ids] = read.text.shape
    chars, bounds = stsframe.code_points(words)
    sizes, last = np.diff(bounds), np.append(chars, [0, 0])[np.add.outer([-2, -1], bounds[1:])]
    is_word = shape & (Shape.LETTERS | Shape.DIGITS | Shape.IDEOGRAPH) > 0
    mark = np.zeros(len(words), bool)
    mark[~is_word] = [_PUNCTUATION.issuperset(words[k]) for k in np.flatnonzero(~is_word).tolist()]
    flags = {name.lower(): shape & getattr(Shape, name) > 0 for name in _SHAPES.split()}
    flags |= {
        "letter": is_word & (sizes == 1),
        "short": is_word & (sizes > 1) & (sizes <= 3),
        "s": (sizes > 3) & (last[1] == ord("s")),
    }
    for ending in ("ed", "ing"):
        flags[ending] = (sizes > 3) & (last[0] == ord(ending[-2])) & (last[1] == ord(ending[-1]))
    lemmas, verbs = tokens.strings("lemma"), np.full(len(words), -1)
    is_verb = np.array([tag == "VERB" for tag in pos.values], bool)[pos.ids]
    verbs[forms.ids[is_verb]] = lemmas.ids[is_verb]
    rows = np.flatnonzero((verbs >= 0) & ~flags["s"] & ~flags["ing"])  # `ran` is as `walked` is
    flags["ed"][rows] = [words[k] != lemmas.values[verbs[k]] for k in rows.tolist()]
    of_tag = np.array([_BIT[tag.lower()] if tag in _TAGS else 0 for tag in pos.values], np.int32)
    first = np.zeros(len(stop) + 1, bool)
    first[tokens.bounds] = True
    is_mark, owner = mark[forms.ids], np.cumsum(first[:-1]) - 1
    bare = np.bincount(owner, ~is_mark)[owner] == 0  # marks are all that such a text says
    placed = {
        "mark": is_mark & ~bare,
        "symbol": (~is_word & ~mark)[forms.ids] | bare,
        "stop": stop,
        "named": read.named,
        "glued": (tokens.start == np.roll(tokens.end, 1)) & ~first[:-1],
        "first": first[:-1],
        "last": first[1:],
        "content": ~stop & ~is_mark | bare,
    }
    return np.append(_bits(flags)[forms.ids] | of_tag[pos.ids] | _bits(placed), np.int32(0))


def _bits(flags: dict[str, Array]) -> Any:
    return sum(flag * np.int32(_BIT[name]) for name, flag in flags.items())


def _likeness(words: Sequence[str], vectors: Array | None, ours: Array, theirs: Array) -> Array:
    """Three rows: two words' cosine, and the share of their letters in all and at the start."""
    keys = np.minimum(ours, theirs).astype(np.int64) * len(words) + np.maximum(ours, theirs)
    distinct, places = np.unique(keys, return_inverse=True)
    left, right = np.divmod(distinct, max(len(words), 1))
    found = np.zeros((3, len(distinct)), np.float32)
    if vectors is not None:
        u, v = vectors[left], vectors[right]
        found[0] = _dots(u, v) / np.sqrt(_dots(u, u) * _dots(v, v)).clip(1e-6)
    sides = [[words[k][:_LONGEST] for k in side.tolist()] for side in (left, right)]
    for row, measure in enumerate([distance.OSA, distance.Prefix], 1):
        found[row] = process.cpdist(*sides, scorer=measure.normalized_similarity)
    return found[:, places]


def _dots(u: Array, v: Array) -> Any:
    return np.einsum("ij,ij->i", u, v)
