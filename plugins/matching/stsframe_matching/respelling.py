"""Whether two words are one word: by their spelling, by their sound, or as one is a short form."""

import itertools
import re
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA, Prefix

from stsframe_matching.lexicon import Relation
from stsframe_matching.linker import Array, Linker
from stsframe_matching.links import each
from stsframe_words import Shape

_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_SIDES = re.compile(r"(.{3,})(?:[eo]r|(ee))s?")

_LONGEST = 32  # letters of a word that may hold a typo
_TWO_TYPOS = 8  # letters, from which a dictionary word is known through two slips
_RARE, _FAMILIAR = 3, 20  # uses in the three million words of the Wikipedia sample
_CLIPPED, _CONTRACTED = 5, 7  # the most letters of `agric` and of `bldgs`, with no full stop


class _Word(NamedTuple):
    """A token. Words that are said alike have one `sound`, which is -1 if it has other letters.

    `uses` is how common its lemma is. `dotted` says that a full stop follows it, and `named` that
    its neighbours show it to be a name.
    """

    plain: str
    shape: int
    sound: int
    uses: int
    stop: bool
    dotted: bool
    named: bool


def alike_words(linker: Linker) -> tuple[Array, Array]:
    """Each two free words that open or sound alike, or of which each has a listed short form."""
    free, forms = linker.free_words(), linker.typed.forms
    head, length, form = linker.head.take(free), linker.length.take(free), linker.form.take(free)
    # One number for a length and the first two letters, in either order
    opening = np.where(length > 2, head * linker.second.take(free) % 9973 + (length << 14), -1)
    listed = linker.typed.vocabulary.shortens.take(forms.row).take(form) - 1
    return linker.links.facing(free, head, opening, forms.sound.take(form), listed)


def link_respelt(linker: Linker, ours: Array, theirs: Array, uses: Array) -> None:
    """Link each of `ours` to that of `theirs` which is most surely the same word."""
    typed, at = linker.typed, linker.at

    def word(i: int) -> _Word:
        t, sound = at.token[i], typed.forms.sound.item(linker.form.item(i))
        dotted = i + 1 < linker.end(i) and typed.text.first.item(t + 1) == ord(".")
        facts = linker.shape.item(i), sound, uses.item(t), linker.stop.item(i)
        return _Word(linker.spelt(i), *facts, dotted, typed.named.item(t))

    near = _near(linker, ours, theirs, uses)
    for i, rivals in itertools.groupby(near, lambda row: row[0]):
        own, best = word(i), (0.0, Relation.NONE, 0)
        for _, j, listed in rivals:
            other = word(j)
            short, long = (own, other) if len(own.plain) <= len(other.plain) else (other, own)
            dot = short.dotted and not long.dotted
            sides = at.beside(i, 1 + (dot and short is own), j, 1 + (dot and short is other))
            found = _respelt(short, long, listed, sides)
            if found and found[0] > best[0] and linker.is_free(j):
                best = *found, j
        if best[0]:
            linker.link(i, 1, best[2], 1, *best[:2])


def _near(linker: Linker, ours: Array, theirs: Array, uses: Array) -> list[tuple[int, int, bool]]:
    """The twos of places that are worth a look, and whether one is a listed form of the other."""
    typed, head, second = linker.typed, linker.head, linker.second
    x, y = linker.by_length(ours, theirs)
    s, t = linker.links.token[x], linker.links.token[y]
    size, other = linker.length[x], linker.length[y]
    both, frequent = linker.shape[x] & linker.shape[y], np.minimum(uses[s], uses[t]) > _RARE
    # Two usual words are two words, unless they are names or are listed as one.
    usual = frequent & (both & Shape.COMMON > 0) & ~(typed.named[s] | typed.named[t]) & (size > 1)
    listed = typed.vocabulary.stand_for(typed.text.row[s], typed.text.row[t])
    sound = typed.forms.sound[linker.form[x]]
    sure = listed | (~usual & (sound >= 0) & (sound == typed.forms.sound[linker.form[y]]))
    opens = (head[x] == head[y]) | ((head[x] == second[y]) & (second[x] == head[y]))
    initial = typed.text.first.take(s + 1, mode="clip") == ord(".")
    initial |= ((linker.shape[x] & Shape.CAPITAL > 0) & ~linker.stop[x]) | (other == 1)
    doubtful = np.where(size == 1, initial, ~frequent | (both & Shape.KNOWN == 0))
    chosen = sure | (opens & doubtful & ~usual)
    # A typo is two edits at most, or one in a short word. A short form only leaves letters out.
    edits = np.where(sure, other, np.maximum(other - size, 1 + (other >= _TWO_TYPOS)))
    return [
        (i, j, is_listed)
        for i, j, is_listed, most in each(*(own[chosen] for own in (ours, theirs, listed, edits)))
        if OSA.distance(linker.spelt(i), linker.spelt(j)) <= most
    ]


def _respelt(x: _Word, y: _Word, listed: bool, beside: int) -> tuple[float, Relation] | None:
    """The weight and the reason of a link between two words, if any. `x` is not the longer.

    `listed` says that the vocabulary has `x` as a form of `y`. `beside` counts the sides, 0 to 2,
    on which the two have linked neighbours.
    """
    size, other, both = len(x.plain), len(y.plain), x.shape & y.shape
    if x.plain == y.plain:
        return 1.0, Relation.TYPO
    # `or` is Oregon and `bill` is William only where their writing shows it.
    shown = x.dotted or x.shape & (Shape.UPPER if x.stop else Shape.CAPITAL) or size == 1
    if listed and (shown or not (x.stop or (x.shape & Shape.COMMON and both & Shape.GIVEN_NAME))):
        return 0.95, Relation.SHORT_FORM
    common = Prefix.similarity(x.plain, y.plain)
    if size == 1:
        is_letter = x.dotted or (x.shape & Shape.CAPITAL and not x.stop)
        placed = beside >= (1 if y.shape & Shape.CAPITAL else 2)
        return (0.85, Relation.INITIAL) if common and is_letter and placed and not y.stop else None
    if x.sound < 0 or y.sound < 0:
        return None
    are_names = (not both & Shape.COMMON or x.named or y.named) and not (x.stop or y.stop)
    if x.sound == y.sound and other > 2 and are_names:
        relation = Relation.SOUND
    elif _is_typo(x, y, common, beside):
        relation = Relation.TYPO
    elif common and beside and _is_short_for(x, y, common):
        relation = Relation.SHORT_FORM
    else:
        return None
    differ = _differ_in_gender(x, y, common) or are_counterparts(x.plain, y.plain)
    return None if differ else (0.9, relation)


def are_counterparts(a: str, b: str) -> bool:
    """Whether two words name the two sides of one act, as `licensor` and `licensee` do."""
    one, other = _SIDES.fullmatch(a), _SIDES.fullmatch(b)
    return bool(one and other and one[1] == other[1] and one[2] != other[2])


def _differ_in_gender(x: _Word, y: _Word, common: int) -> bool:
    """Whether two names differ as Robert and Roberta, Mario and Maria, or Denis and Denise do."""
    size, other, both = len(x.plain), len(y.plain), x.shape & y.shape
    if both & Shape.COMMON:
        return False
    if y.plain[-1] == "e":
        return bool(both & (Shape.GIVEN_NAME | Shape.ALTERED)) and common == size > 3
    if (x.shape | y.shape) & Shape.COMMON or common < other - 1:
        return False
    return y.plain[-1] == "a" or (size == other and x.plain[-1] == "a")


def _is_typo(x: _Word, y: _Word, common: int, beside: int) -> bool:
    """Two words that the dictionary has are two words, unless one is very rare and out of place."""
    size, other, both, either = len(x.plain), len(y.plain), x.shape & y.shape, x.shape | y.shape
    if size < 3 or other > min(size + 2, _LONGEST) or both & Shape.GIVEN_NAME:
        return False
    ours, theirs = x.plain[common : common + 2], y.plain[common : common + 2]
    swapped = size == other and ours == theirs[::-1]
    if not (common or swapped):  # people seldom miss the first letter
        return False
    if both & Shape.KNOWN:
        unlikely = min(x.uses, y.uses) <= 1 and max(x.uses, y.uses) >= _FAMILIAR
        most = 1 if unlikely and other > 4 and beside == 2 and either & Shape.COMMON else 0
    elif either & Shape.COMMON or x.stop or y.stop:
        most = 2 if other >= _TWO_TYPOS else 1 if other > 3 or swapped else 0
    else:  # a short name or an acronym has too many neighbours
        most = 1 if other > (5 if either & Shape.UPPER else 4) else 0
        if size == other and not swapped:  # Corwin is not Corbin, nor Müller Möller
            most = most if _is_slip(ours[0], theirs[0]) and not both & Shape.ALTERED else 0
    return OSA.distance(x.plain, y.plain) <= most


def _is_slip(a: str, b: str) -> bool:
    """Whether one letter is often typed for another: a vowel for a vowel, or the next key."""
    return (a in "aeiouy" and b in "aeiouy") or a + b in _KEYBOARD or b + a in _KEYBOARD


def _is_short_for(x: _Word, y: _Word, common: int) -> bool:
    """Whether `x` is no usual word, but the start of `y` and perhaps some of its consonants."""
    size = len(x.plain)
    unusual = x.uses <= _RARE and (x.dotted or not x.shape & Shape.COMMON) and not x.stop
    if not unusual or len(y.plain) < size + 2 or ((x.shape | y.shape) & Shape.UPPER and size < 3):
        return False
    if common == size:
        is_short = size <= _CLIPPED and (y.shape & Shape.KNOWN or not x.shape & Shape.KNOWN)
        is_part = size >= 3 and (is_short or (y.shape & Shape.COMMON and not x.shape & Shape.KNOWN))
        return bool(x.dotted or is_part) and not x.shape & Shape.GIVEN_NAME
    kept, rest = x.plain[common:], iter(y.plain[common:])
    consonants = kept[:-1] if len(kept) > 2 and kept[-1] == y.plain[-1] else kept  # `whse`
    if size > _CONTRACTED or x.shape & Shape.ABBREVIATION or set(consonants) & set("aeiou"):
        return False
    return all(letter in rest for letter in kept) and (size > 2 or not next(rest, ""))
