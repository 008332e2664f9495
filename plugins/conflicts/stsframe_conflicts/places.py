"""A batch of aligned pairs as flat arrays, which is what each kind's compiled rule reads."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_conflicts.vocabulary import (
    BREAK,
    CALENDAR,
    CAPITAL,
    CODE,
    CONTENT,
    DIGITS,
    HINT,
    INFLECTED,
    JOINER,
    MARK,
    MODIFIER,
    NAMED,
    NEGATIVE,
    NEGATOR,
    NUMBER,
    PARTICIPLE,
    PRONOUN,
    PROPER,
    REPEATS,
    TITLE,
    VALUED,
    VERB,
    vocabulary,
)
from stsframe_matching import FIRST_TYPED, SAME_TERM, Links
from stsframe_words import TERM_KINDS, Shape, StringTable, Typed, code_points, find_rows, intern

Array = NDArray[Any]

SAME = 0.8  # the least weight of a link between two words that say the same
_FLAGS_OF_POS = {"VERB": VERB, "ADJ": MODIFIER, "ADV": MODIFIER, "PROPN": PROPER, "PUNCT": MARK}
_LETTERS, _DIGITS, _CAPITAL, _UPPER, _NUMERAL, _IDEOGRAPH, _KNOWN = (
    int(Shape[name])
    for name in ("LETTERS", "DIGITS", "CAPITAL", "UPPER", "NUMERAL", "IDEOGRAPH", "KNOWN")
)
_NEGATION, _SIGN = TERM_KINDS.index("negation"), TERM_KINDS.index("sign")

# Prefixes that reverse a word. The first two also deny it, and the last three are Slavic.
_PREFIXES = np.array(
    [
        [*map(ord, p.ljust(5, "\0"))]
        for p in ("un", "non", "dis", "de", "mis", "anti", "ne", "nie", "не")
    ]
)
_DENYING, _ENGLISH_PREFIXES = 2, 6
_SHORTEST_BASE = 3
# Listings that share a code of this length are likely one product, as if they had more words spare.
_PART_NUMBER, _IDENTIFIED = 6, 4
_PROSE, _VERB_AS_SMALL = 0.22, 2  # the least stop words to a content word; what a verb counts as


class Places(NamedTuple):
    """One place for each token of each pair. Pair `k` has the texts `2k` and `2k + 1`.

    Text `t` owns places `bounds[t]` to `bounds[t + 1]`. `weight` is the link's, and 1 where two
    spans are one thing typed in two ways. `row` and `lemma_row` are the vocabulary's for the form
    and the lemma. `base` is the stem left without a prefix such as `un`, or -1.
    """

    token: Array
    bounds: Array
    partner: Array
    weight: Array
    flags: Array
    lemma: Array
    stem: Array
    base: Array
    row: Array
    lemma_row: Array
    clause: Array


def gather(tokens: stsframe.Tokens, typed: Typed, links: Links, language: str) -> Places:
    table, spoken = vocabulary(language), stsframe.Language.named(language)
    forms, lemmas, stems, pos = map(tokens.strings, ("form", "lemma", "stem", "pos"))
    pos_flags = np.array([_FLAGS_OF_POS.get(tag, 0) for tag in pos.values], np.int32)
    layers = _Layers(forms.ids, lemmas.ids, stems.ids, pos.ids, typed.text.stop, typed.text.shape)
    spelt = code_points(lemmas.values), code_points(stems.values)
    places: Places = _gather(
        links, typed, layers, *spelt, pos_flags, table.words, table.flags, spoken.english
    )
    # In German a capital marks a noun, so only its neighbours can show a word to be a name.
    if spoken.capital_nouns or "language" in tokens.layers:
        nouns = ~typed.named
        if not spoken.capital_nouns:
            own = tokens.strings("language")
            marked = [stsframe.Language.named(name).capital_nouns for name in own.values]
            nouns &= np.array(marked, np.bool_)[own.ids]
        places.flags[nouns[places.token] & (places.flags & CODE == 0)] &= ~(CAPITAL | NAMED)
    return places


class _Layers(NamedTuple):
    """By token."""

    form: Array
    lemma: Array
    stem: Array
    pos: Array
    stop: Array
    shape: Array


@stsframe.kernel(interpret=True)
def _gather(
    links: Links,
    typed: Typed,
    layers: _Layers,
    lemmas: tuple[Array, Array],
    stems: tuple[Array, Array],
    pos_flags: Array,
    words: StringTable,
    listed: Array,
    english: bool,
) -> Places:
    """Take each step in turn.

    IN  lemmas, stems  the distinct ones, as `code_points` gives them; pos_flags: by distinct tag
    IN  words, listed  the vocabulary, and its flags by row
    """
    forms, options = typed.forms, typed.alternatives
    rows, form_flags = _form_flags(forms.lower, forms.lower_bounds, forms.shape, words, listed)
    lemma_rows = find_rows(lemmas[0], lemmas[1], words, np.int64(0))
    lemma_flags = np.zeros(len(lemma_rows), np.int32)
    for k in range(len(lemma_rows) if english else 0):  # elsewhere a lemma may be any word's stem
        lemma_flags[k] = listed[lemma_rows[k]]
    bases, prefixes = _bases(stems[0], stems[1])
    flags, base = _token_flags(layers, form_flags, lemma_flags, pos_flags, bases, prefixes, english)
    value, term, size = typed.value, typed.term, typed.size
    _add_spans(flags, layers.stop, value, term, size, typed.named, options.kind, options.first)
    places: Places = _lay_out(links, layers, flags, base, rows, lemma_rows)
    return places


@stsframe.kernel(interpret=True)
def _form_flags(
    chars: Array, bounds: Array, shapes: Array, words: StringTable, listed: Array
) -> tuple[Array, Array]:
    """Look each form up, and add what its characters show.

    IN   chars, bounds, shapes  the forms, in lower case, and their `Shape`
    IN   words, listed          the vocabulary, and its flags by row
    OUT  int32 (forms,), twice: the row, and the flags
    """
    rows, flags = find_rows(chars, bounds, words, np.int64(0)), np.empty(len(shapes), np.int32)
    for k in range(len(shapes)):
        shape, own, size = shapes[k], listed[rows[k]], bounds[k + 1] - bounds[k]
        last = chars[bounds[k + 1] - 1] if size else 0
        letter = size == 1 and shape & (_LETTERS | _IDEOGRAPH) == _LETTERS
        own |= (CAPITAL if shape & _CAPITAL else 0) | (CODE if letter else 0)
        own |= INFLECTED if last in (ord("s"), ord("d")) and not shape & _UPPER else 0
        own |= 0 if last in (ord("g"), ord("s")) else PARTICIPLE
        if own & PRONOUN and shape & _UPPER:  # US
            own = PROPER
        elif shape & _DIGITS:
            own = (NUMBER if shape & _NUMERAL else own | CODE) | DIGITS
        elif shape & (_CAPITAL | _KNOWN) == _CAPITAL:  # nothing but its spelling says what it is
            own |= NAMED
        flags[k] = own
    return rows, flags


@stsframe.kernel(interpret=True)
def _bases(chars: Array, bounds: Array) -> tuple[Array, Array]:
    """Take any reversing prefix off each of the distinct stems.

    OUT  int32 (stems,), twice: the stem that is left, or -1; and the prefix, or -1
    """
    count = len(bounds) - 1
    starts, ends = np.empty(2 * count, np.int64), np.empty(2 * count, np.int64)
    prefixes, size = np.full(count, -1, np.int32), count
    for k in range(count):
        starts[k], ends[k] = bounds[k], bounds[k + 1]
        for p in range(len(_PREFIXES)):
            at = bounds[k]
            while at + _SHORTEST_BASE < ends[k] and _PREFIXES[p, at - bounds[k]] == chars[at] > 0:
                at += 1
            if not _PREFIXES[p, at - bounds[k]]:
                prefixes[k], starts[size], ends[size] = p, at, ends[k]
                size += 1
                break
    ids, bases = intern(chars, starts[:size], ends[:size])[0], np.full(count, -1, np.int32)
    size = count
    for k in range(count):
        if prefixes[k] >= 0:
            bases[k] = ids[size] if ids[size] < count else -1
            size += 1
    return bases, prefixes


@stsframe.kernel(interpret=True)
def _token_flags(
    layers: _Layers,
    form_flags: Array,
    lemma_flags: Array,
    pos_flags: Array,
    bases: Array,
    prefixes: Array,
    english: bool,
) -> tuple[Array, Array]:
    """Combine what each token's layers say.

    IN   form_flags ... prefixes  by distinct form, lemma, part of speech, stem and stem
    OUT  int32 (tokens,), twice: the flags, and the base
    """
    form, lemma, stem, pos, _, shape = layers
    flags, base = np.empty(len(form), np.int32), np.full(len(form), -1, np.int32)
    for t in range(len(form)):
        own, prefix = form_flags[form[t]] | pos_flags[pos[t]], prefixes[stem[t]]
        if form_flags[form[t]] != PROPER:  # only a form can be a month: `marched` is none
            own |= lemma_flags[lemma[t]] & ~CALENDAR
        if prefix >= 0 and (english if prefix < _ENGLISH_PREFIXES else not shape[t] & _KNOWN):
            base[t] = bases[stem[t]]
            own |= NEGATIVE if prefix < _DENYING else 0
        flags[t] = own | (NUMBER if shape[t] & _NUMERAL else 0)
    return flags, base


@stsframe.kernel(interpret=True)
def _add_spans(
    flags: Array,
    stop: Array,
    value: Array,
    term: Array,
    size: Array,
    named: Array,
    kind: Array,
    negates: Array,
) -> None:
    """Add what the values, terms and names say, and then which tokens are content words.

    IN OUT  flags           int32 (tokens,)
    IN      stop ... named  by token
    IN      kind, negates   by alternative: its kind, and whether it is the first of its set
    """
    past = own = 0
    for t in range(len(flags)):
        if size[t]:
            past, own = t + size[t], term[t]
        if t >= past or own >= 0:
            flags[t] &= ~NUMBER if flags[t] & CAPITAL and not stop[t] else -1  # `Xi`
        if t < past and own < 0:
            flags[t] |= VALUED | (NUMBER if size[t] == 1 and value[t] >= 0 else 0)
        elif t < past and kind[own] == _SIGN:  # `no more than` denies nothing
            flags[t] &= ~NEGATOR
        elif t < past and kind[own] == _NEGATION:
            flags[t] |= NEGATOR | REPEATS if negates[own] and size[t] else 0
        if not (stop[t] or flags[t] & (MARK | NEGATOR | HINT)):
            flags[t] |= CONTENT | (NAMED if named[t] and not flags[t] & TITLE else 0)


@stsframe.kernel(interpret=True)
def _lay_out(
    links: Links, layers: _Layers, flags: Array, base: Array, rows: Array, lemma_rows: Array
) -> Places:
    """Give each place its token's facts, and number the clauses.

    IN  flags, base       by token
    IN  rows, lemma_rows  by distinct form, and by distinct lemma
    """
    token, bounds, partner, given, reason = links
    columns, weight = np.empty((7, len(token)), np.int32), np.empty(len(token))
    own, lemma, stem, bases = columns[0], columns[1], columns[2], columns[3]
    row, lemma_row, clause = columns[4], columns[5], columns[6]
    count = 0
    for text in range(len(bounds) - 1):
        for i in range(bounds[text], bounds[text + 1]):
            t = token[i]
            own[i], lemma[i], stem[i], bases[i] = flags[t], layers.lemma[t], layers.stem[t], base[t]
            row[i], lemma_row[i] = rows[layers.form[t]], lemma_rows[lemma[i]]
            weight[i] = 1.0 if reason[i] >= FIRST_TYPED else np.float64(given[i])
            if i == bounds[text] or own[i - 1] & BREAK or (own[i - 1] & JOINER and layers.stop[t]):
                count += 1
            clause[i] = count
    for i in range(len(token)):
        # The `non` of `non-stop` is no negator beside `nonstop`. `dont` is, beside `do n't`.
        if own[i] & (NEGATOR | REPEATS) == NEGATOR and reason[i] >= FIRST_TYPED:
            j = partner[i]
            denied = (own[j] | own[min(j + 1, len(token) - 1)]) & NEGATOR
            if not (denied or reason[i] == SAME_TERM):
                own[i] &= ~NEGATOR
    return Places(token, bounds, partner, weight, own, lemma, stem, bases, row, lemma_row, clause)


@stsframe.kernel(interpret=True)
def spare_words(places: Places, length: Array) -> Array:
    """Tell listings from prose, and count a listing's unmatched words.

    A listing, such as a product's title, has few stop words and no verb. Sellers add makers, codes
    and their own names to one product's title, so there two leftovers are seldom rivals.

    IN   length  each token's, in characters
    OUT  int32 (pairs,): the content words with no link, and more for a shared code; -1 for prose
    """
    bounds, flags, partner = places.bounds, places.flags, places.partner
    spare = np.full(len(bounds) // 2, -1, np.int32)
    for k in range(len(spare)):
        words = small = unlinked = verbs = identified = 0
        for i in range(bounds[2 * k], bounds[2 * k + 2]):
            if flags[i] & CONTENT:
                words, unlinked = words + 1, unlinked + (1 if partner[i] < 0 else 0)
                verbs += 1 if flags[i] & (VERB | INFLECTED | CAPITAL) == VERB | INFLECTED else 0
                if (
                    flags[i] & CODE
                    and places.weight[i] == 1
                    and length[places.token[i]] >= _PART_NUMBER
                ):
                    identified = _IDENTIFIED
            elif not flags[i] & (MARK | CODE):
                small += 1
        if small + _VERB_AS_SMALL * verbs < _PROSE * words:
            spare[k] = unlinked + (identified if unlinked > 2 else 0)
    return spare
