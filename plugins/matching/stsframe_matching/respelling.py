"""Whether two words are one word: by their spelling, by their sound, or as one is a short form."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching.lexicon import Relation
from stsframe_words import Shape

Array = NDArray[Any]

_SPELLING, _SOUND, _SHORT_FORM, _INITIAL = (
    int(Relation[name]) for name in ("TYPO", "SOUND", "SHORT_FORM", "INITIAL")
)
_CAPITAL, _UPPER, _COMMON, _KNOWN, _GIVEN_NAME, _ABBREVIATION, _ALTERED = (
    int(Shape[name])
    for name in ("CAPITAL", "UPPER", "COMMON", "KNOWN", "GIVEN_NAME", "ABBREVIATION", "ALTERED")
)
_VOWELS = tuple(b"aeiouy")
# Each letter's place along the rows of a keyboard, with a gap between rows.
_KEY = np.array(["qwertyuiop asdfghjkl zxcvbnm".find(chr(code)) for code in range(128)])

_LONGEST = 32  # letters of a word that may hold a typo
_TWO_TYPOS = 8  # letters, from which a dictionary word is known through two slips
RARE, _FAMILIAR = 3, 20  # uses in the three million words of the Wikipedia sample
_CLIPPED, _CONTRACTED = 5, 7  # the most letters of `agric` and of `bldgs`, with no full stop


class Word(NamedTuple):
    """A token, whose plain spelling lies from `start` to `end`.

    `uses` is how common its lemma is. `dotted` says that a full stop follows it, and `named` that
    its neighbours show it to be a name.
    """

    start: int
    end: int
    shape: int
    sound: int
    uses: int
    stop: bool
    dotted: bool
    named: bool


@stsframe.kernel(interpret=True)
def respelt(plain: Array, x: Word, y: Word, listed: bool, beside: int) -> tuple[float, int]:
    """The weight and the reason of a link between two words, or zeros. `x` is not the longer.

    `listed` says that the vocabulary has `x` as a form of `y`. `beside` counts the sides, 0 to 2,
    on which the two have linked neighbours.
    """
    size, other = x.end - x.start, y.end - y.start
    both, either = x.shape & y.shape, x.shape | y.shape
    common = _common_start(plain, x, y)
    if common == other:
        return 1.0, _SPELLING
    # `or` is Oregon and `bill` is William only where their writing shows it.
    shown = x.dotted or x.shape & (_UPPER if x.stop else _CAPITAL) or size == 1
    if listed and (shown or not (x.stop or (x.shape & _COMMON and both & _GIVEN_NAME))):
        return 0.95, _SHORT_FORM
    if size == 1:
        is_letter = x.dotted or (x.shape & _CAPITAL and not x.stop)
        fits = common and is_letter and not y.stop and beside >= (1 if y.shape & _CAPITAL else 2)
        return (0.85, _INITIAL) if fits else (0.0, 0)
    if x.sound < 0 or y.sound < 0:
        return 0.0, 0
    if not both & _COMMON and _differ_in_gender(plain, x, y, common):
        return 0.0, 0
    if are_counterparts(plain, x.start, x.end, y.start, y.end):
        return 0.0, 0
    are_names = (not both & _COMMON or x.named or y.named) and not (x.stop or y.stop)
    if x.sound == y.sound and other > 2 and are_names:
        return 0.9, _SOUND
    near = other - size <= 2 and size >= 3 and other <= _LONGEST and not both & _GIVEN_NAME
    if near and _is_typo(plain, x, y, common, beside):
        return 0.9, _SPELLING
    unusual = x.uses <= RARE and (x.dotted or not x.shape & _COMMON) and not x.stop
    if unusual and common and beside and other >= size + 2 and not (either & _UPPER and size < 3):
        is_short = size <= _CLIPPED and (y.shape & _KNOWN or not x.shape & _KNOWN)
        is_part = size >= 3 and (is_short or (y.shape & _COMMON and not x.shape & _KNOWN))
        if common == size and (x.dotted or is_part) and not x.shape & _GIVEN_NAME:
            return 0.9, _SHORT_FORM
        if size <= _CONTRACTED and not x.shape & _ABBREVIATION and _contracts(plain, x, y, common):
            return 0.9, _SHORT_FORM
    return 0.0, 0


@stsframe.kernel(interpret=True, inline="always")
def _common_start(plain: Array, x: Word, y: Word) -> int:
    """How many first letters two words share."""
    k = 0
    while x.start + k < x.end and plain[x.start + k] == plain[y.start + k]:
        k += 1
    return k


@stsframe.kernel(interpret=True)
def _differ_in_gender(plain: Array, x: Word, y: Word, common: int) -> bool:
    """Whether two names differ as Robert and Roberta, Mario and Maria, or Denis and Denise do."""
    size, other, last = x.end - x.start, y.end - y.start, plain[y.end - 1]
    if last == ord("e"):
        careful = x.shape & y.shape & (_GIVEN_NAME | _ALTERED)
        return bool(careful and common == size > 3)
    if (x.shape | y.shape) & _COMMON or common < other - 1:
        return False
    return bool(last == ord("a") or (size == other and plain[x.end - 1] == ord("a")))


@stsframe.kernel(interpret=True)
def _is_typo(plain: Array, x: Word, y: Word, common: int, beside: int) -> bool:
    """Two words that the dictionary has are two words, unless one is very rare and out of place."""
    size, other = x.end - x.start, y.end - y.start
    both, either = x.shape & y.shape, x.shape | y.shape
    swapped = (
        size == other > common + 1
        and plain[x.start + common] == plain[y.start + common + 1]
        and plain[x.start + common + 1] == plain[y.start + common]
    )
    if not (common or swapped):  # people seldom miss the first letter
        return False
    if both & _KNOWN:
        unlikely = min(x.uses, y.uses) <= 1 and max(x.uses, y.uses) >= _FAMILIAR
        most = 1 if unlikely and other > 4 and beside == 2 and either & _COMMON else 0
    elif either & _COMMON or x.stop or y.stop:
        most = 2 if other >= _TWO_TYPOS else 1 if other > 3 or swapped else 0
    else:  # a short name or an acronym has too many neighbours
        most = 1 if other > (5 if either & _UPPER else 4) else 0
        if size == other and not swapped:  # Corwin is not Corbin, nor Müller Möller
            slip = _is_slip(plain[x.start + common], plain[y.start + common])
            most = most if slip and not both & _ALTERED else 0
    return (
        most > 0 and edit_distance(plain, x.start + common, x.end, y.start + common, y.end) <= most
    )


@stsframe.kernel(interpret=True, inline="always")
def _is_slip(a: int, b: int) -> bool:
    """Whether one ASCII letter is often typed for another: a vowel for a vowel, or the next key."""
    return bool((a in _VOWELS and b in _VOWELS) or abs(_KEY[a] - _KEY[b]) == 1)


@stsframe.kernel(interpret=True)
def are_counterparts(plain: Array, a: int, a_end: int, b: int, b_end: int) -> bool:
    """Whether two words name the two sides of one act, as `licensor` and `licensee` do."""
    a_end -= 1 if plain[a_end - 1] == ord("s") else 0
    b_end -= 1 if plain[b_end - 1] == ord("s") else 0
    same = a_end - a == b_end - b > 4
    for k in range(a_end - a - 2 if same else 0):
        same = same and plain[a + k] == plain[b + k]
    if not same:
        return False
    giver, taker = (a_end, b_end) if plain[a_end - 1] == ord("r") else (b_end, a_end)
    gives = plain[giver - 1] == ord("r") and plain[giver - 2] in (ord("e"), ord("o"))
    return bool(gives and plain[taker - 1] == plain[taker - 2] == ord("e"))


@stsframe.kernel(interpret=True)
def edit_distance(plain: Array, a: int, a_end: int, b: int, b_end: int) -> int:
    """The fewest letters to add, drop, change or swap (optimal string alignment), or 3 if more.

    With so low a limit, trying each edit at the first difference is quicker than the usual table.
    """
    best = 3
    for edits in range(16):  # two edits of four kinds, as two digits in base 4
        i, j, made = a, b, 0
        while made < best:
            while i < a_end and j < b_end and plain[i] == plain[j]:
                i, j = i + 1, j + 1
            if i == a_end or j == b_end:
                best = min(best, made + a_end - i + b_end - j)
                break
            edit = edits >> 2 * made & 3
            if edit < 3:
                i, j = i + (edit != 0), j + (edit != 1)
            elif (
                i + 1 < a_end
                and j + 1 < b_end
                and plain[i] == plain[j + 1]
                and plain[i + 1] == plain[j]
            ):
                i, j = i + 2, j + 2
            else:
                break
            made += 1
    return best


@stsframe.kernel(interpret=True)
def _contracts(plain: Array, x: Word, y: Word, common: int) -> bool:
    """Whether `x` is the start of `y` and then some of its consonants, as `govt` and `mfg` are."""
    at = y.start + common
    for k in range(x.start + common, x.end):
        last = k == x.end - 1 > x.start + common + 1 and plain[k] == plain[y.end - 1]  # `whse`
        if plain[k] in (ord("a"), ord("e"), ord("i"), ord("o"), ord("u")) and not last:
            return False
        while at < y.end and plain[at] != plain[k]:
            at += 1
        if at == y.end:
            return False
        at += 1
    return common < x.end - x.start and (x.end - x.start > 2 or at == y.end)
