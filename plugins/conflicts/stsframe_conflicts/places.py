"""A batch of aligned pairs as flat arrays, which is what each kind's rule reads."""

import bisect
import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_conflicts.vocabulary import Is, vocabulary
from stsframe_matching import FIRST_TYPED, SAME_TERM, Links
from stsframe_words import Packed, Shape, StringTable, Typed

Array = NDArray[Any]

Spans = tuple[int, int, int, int]
"""A conflict: the first and last place of one phrase, and those of another."""

SAME = 0.8  # the least weight of a link between two words that say the same
LEAST_OVERLAP = 0.5  # unrelated texts differ in their names and numbers as a matter of course
_STOP_WORD = 0.1  # of a content word, so that texts with no other words can be compared
_FLAGS_OF_POS = {
    "VERB": Is.VERB, "ADJ": Is.MODIFIER, "ADV": Is.MODIFIER, "PROPN": Is.PROPER, "PUNCT": Is.MARK,
}  # fmt: skip
# Prefixes that reverse a word: those that also deny it, other English ones, and Slavic ones.
_PREFIXED = re.compile("(?:(un|non)|dis|de|mis|anti|(ne|nie|не))(.{3,})")
_OPENINGS = StringTable(["un", "no", "di", "de", "mi", "an", "ne", "ni", "не"])
# Listings that share a code of this length are likely one product, as if they had more words spare.
_PART_NUMBER, _IDENTIFIED = 6, 4
_PROSE, _VERB_AS_SMALL = 0.22, 2  # the least stop words to a content word; what a verb counts as


class Places(NamedTuple):
    """What is known of each place of some `links`. `at` gives the same for reading one at a time.

    `weight` is the link's, and 1 where two spans are one thing typed in two ways. `row` and
    `lemma_row` are the vocabulary's. `base` is the stem left without a prefix such as `un`, or -1.
    `value`, `term` and `size` are as in `Typed`. `close` marks the pairs that are worth a look.

    The last three are by pair: how many words match, how many there are, and `_spare_words`.
    """

    links: Links
    partner: Array
    weight: Array
    flags: Array
    clause: Array
    form: Array
    lemma: Array
    stem: Array
    base: Array
    row: Array
    lemma_row: Array
    value: Array
    term: Array
    size: Array
    close: Array
    matched: Array
    words: Array
    spare: Array

    def of_clause(self, clause: int) -> range:
        return range(bisect.bisect_left(self.clause, clause), bisect.bisect(self.clause, clause))

    def those(self, flags: int) -> Array:
        """By place, whether it has any of some flags."""
        return np.asarray(self.flags & flags > 0)


def gather(tokens: stsframe.Tokens, typed: Typed, links: Links, language: str) -> Places:
    table, spoken = vocabulary(language), stsframe.Language.named(language)
    forms, lemmas, stems, pos = map(tokens.strings, ("form", "lemma", "stem", "pos"))
    rows, lemma_rows = (table.words.rows(words, 0) for words in (typed.forms.lower, lemmas.values))
    flags = _form_flags(typed, table.flags.take(rows)).take(forms.ids)
    if spoken.english:  # elsewhere a lemma may be any word's stem
        listed = table.flags.take(lemma_rows) & ~Is.CALENDAR  # `marched` is no month
        flags |= listed.take(lemmas.ids) * (flags != Is.PROPER)
    flags |= np.array([_FLAGS_OF_POS.get(tag, 0) for tag in pos.values], np.int32).take(pos.ids)
    base = _bases(stems, typed, spoken.english, flags)
    _add_spans(typed, flags)
    # In German a capital marks a noun, so only its neighbours can show a word to be a name.
    if spoken.capital_nouns or "language" in tokens.layers:
        nouns = ~typed.named & (flags & Is.CODE == 0)
        if not spoken.capital_nouns:
            own = tokens.strings("language")
            marked = [stsframe.Language.named(name).capital_nouns for name in own.values]
            nouns &= np.array(marked, np.bool_)[own.ids]
        flags[nouns] &= ~(Is.CAPITAL | Is.NAMED)

    by_token = flags, typed.text.stop, forms.ids, lemmas.ids, stems.ids, base
    flags, stop, form, lemma, stem, base = (column.take(links.token) for column in by_token)
    value, term, size = (own.take(links.token) for own in (typed.value, typed.term, typed.size))
    respelt = links.reason >= FIRST_TYPED
    weight = np.maximum(links.weight, respelt, dtype=float)
    # The `non` of `non-stop` is no negator beside `nonstop`. `dont` is, beside `do n't`.
    for i in np.flatnonzero(respelt & (flags & (Is.NEGATOR | Is.REPEATS) == Is.NEGATOR)).tolist():
        j = links.partner[i]
        if links.reason[i] != SAME_TERM and not (flags[j : j + 2] & Is.NEGATOR).any():
            flags[i] &= ~Is.NEGATOR
    opens = np.zeros(len(flags) + 1, np.bool_)
    opens[1:-1] = (flags[:-1] & Is.BREAK > 0) | ((flags[:-1] & Is.JOINER > 0) & stop[1:])
    opens[links.bounds] = True
    counts = np.where(flags & Is.CONTENT, 1, (flags & Is.MARK == 0) * _STOP_WORD)
    matched = links.per_pair(counts * (links.partner >= 0))
    words = links.per_pair(counts).clip(_STOP_WORD)
    # The words of one conflict count as matched, and it has two spans at most.
    longest, long = np.ones(len(words), np.int32), np.flatnonzero(size > 1)
    np.maximum.at(longest, links.text[long] // 2, size[long])
    close = ((matched + 2 * longest) / words >= LEAST_OVERLAP - 1e-9).repeat(2).take(links.text)
    return Places(
        links, links.partner, weight, flags, opens[:-1].cumsum(dtype=np.int32), form, lemma, stem,
        base, rows.take(form), lemma_rows.take(lemma), value, term, size, close, matched, words,
        _spare_words(links, flags, weight, typed.text.length),
    )  # fmt: skip


def _form_flags(typed: Typed, flags: Array) -> Array:
    """Add to each distinct form's listed flags what its characters show."""
    shape, lower = typed.forms.shape, typed.forms.lower
    last, upper = lower.letter(-1), shape & Shape.UPPER > 0
    letter = (lower.sizes == 1) & (shape & (Shape.LETTERS | Shape.IDEOGRAPH) == Shape.LETTERS)
    for flag, holds in [
        (Is.CAPITAL, shape & Shape.CAPITAL > 0),
        (Is.CODE, letter | (shape & Shape.DIGITS > 0)),
        (Is.INFLECTED, ((last == ord("s")) | (last == ord("d"))) & ~upper),
        (Is.PARTICIPLE, (last != ord("g")) & (last != ord("s"))),
        (Is.DIGITS, shape & Shape.DIGITS > 0),
        # Nothing but its spelling says what it is.
        (Is.NAMED, shape & (Shape.CAPITAL | Shape.KNOWN | Shape.DIGITS) == Shape.CAPITAL),
    ]:
        flags |= holds * np.int32(flag)
    flags[(shape & Shape.DIGITS > 0) & (shape & Shape.NUMERAL > 0)] = Is.DIGITS
    flags[(flags & Is.PRONOUN > 0) & upper] = Is.PROPER  # US
    flags[shape & Shape.NUMERAL > 0] |= Is.NUMBER
    return flags


def _bases(stems: stsframe.Strings, typed: Typed, english: bool, flags: Array) -> Array:
    """By token, its stem without a reversing prefix, or -1. This flags those that it denies."""
    own = Packed.of(stems.values)
    heads = Packed(own.chars, own.starts, np.minimum(own.starts + 2, own.ends))
    some = np.flatnonzero(_OPENINGS.rows(heads) >= 0)
    matches = zip(some.tolist(), map(_PREFIXED.fullmatch, own.take(some)), strict=True)
    found = {k: one for k, one in matches if one and (english or one[2])}
    if not found:
        return np.full(len(flags), -1, np.int32)
    base, denies, foreign = np.zeros((3, len(own)), np.int32)
    base[list(found)] = own.places([one[3] for one in found.values()]) + 1
    denies[[k for k, one in found.items() if one[1]]] = Is.NEGATIVE
    foreign[[k for k, one in found.items() if one[2]]] = Shape.KNOWN
    flags |= denies.take(stems.ids)
    return np.asarray(base.take(stems.ids) * (foreign.take(stems.ids) & typed.text.shape == 0) - 1)


def _add_spans(typed: Typed, flags: Array) -> None:
    """Add what the values, terms and names say, and then which tokens are content words."""

    def within(starts: Array) -> Array:
        return stsframe.ranges(starts.nonzero()[0], typed.size[starts])

    stop, valued = typed.text.stop, typed.value >= 0
    flags[within(valued)] |= Is.VALUED
    flags[(flags & (Is.CAPITAL | Is.VALUED) == Is.CAPITAL) & ~stop] &= ~Is.NUMBER  # `Xi`
    flags[valued & (typed.size == 1)] |= Is.NUMBER
    flags[within(typed.is_term_of("sign"))] &= ~Is.NEGATOR  # `no more than` denies nothing
    for t in typed.is_term_of("negation").nonzero()[0].tolist():
        if typed.vocabulary.terms[typed.term[t]].first:
            flags[t] |= Is.NEGATOR | Is.REPEATS
    content = ~stop & (flags & (Is.MARK | Is.NEGATOR | Is.HINT) == 0)
    flags |= content * np.int32(Is.CONTENT)
    flags[content & typed.named & (flags & Is.TITLE == 0)] |= Is.NAMED


def _spare_words(links: Links, flags: Array, weight: Array, length: Array) -> Array:
    """For each pair of listings, its content words that have no link; -1 for prose.

    A listing, such as a product's title, has few stop words and no verb. Sellers add makers, codes
    and their own names to one product's title, so there two leftovers are seldom rivals.
    """

    def count(chosen: Array) -> Array:
        starts = chosen.nonzero()[0].searchsorted(links.bounds[::2])
        return np.asarray(starts[1:] - starts[:-1])

    content, verb = flags & Is.CONTENT > 0, Is.CONTENT | Is.VERB | Is.INFLECTED
    small = count(flags & (Is.CONTENT | Is.MARK | Is.CODE) == 0)
    small += _VERB_AS_SMALL * count(flags & (verb | Is.CAPITAL) == verb)
    listing = small < _PROSE * count(content)
    unlinked = count(content & (links.partner < 0))
    code = content & (flags & Is.CODE > 0) & (weight == 1)
    code[code] = length[links.token[code]] >= _PART_NUMBER
    return np.where(listing, unlinked + _IDENTIFIED * ((count(code) > 0) & (unlinked > 2)), -1)
