"""Each distinct form of a batch, spelt plainly, with what is known of it."""

import string
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

from stsframe_words import lexicon
from stsframe_words.packing import Packed, lower_case
from stsframe_words.sounds import sounds
from stsframe_words.vocabulary import Shape, Vocabulary

Array = NDArray[Any]

_LONGEST = 64  # of a form's characters that are read
_PAST_CYRILLIC = "\u0530"  # Latin, Greek and Cyrillic come before it, and are transcribed
_VIETNAMESE = ("\u1e00", "\u1eff")
_COMMON_TAGS = ("NOUN", "VERB", "ADJ", "ADV")
_SHAPE_OF_TAG = np.array(
    [Shape.KNOWN | Shape.COMMON * (tag in _COMMON_TAGS) for tag in lexicon.TAGS], np.int32
)


class Forms(NamedTuple):
    """For each distinct form: its `Shape`, its row in the vocabulary, and its spellings.

    `lower` is in lower case and one width. `plain` is in ASCII where it can be, and has no
    punctuation but that within a number. Words that are said alike have the same `sound`, unless
    it is -1.
    """

    shape: Array
    row: Array
    lower: Packed
    plain: Packed
    sound: Array


def describe(forms: Sequence[str], vocabulary: Vocabulary) -> Forms:
    written, english = Packed.of(forms), lexicon.english()
    chars = written.chars
    capitals = written.counts((chars >= ord("A")) & (chars <= ord("Z")))
    others = written.sizes - capitals - written.counts((chars >= ord("a")) & (chars <= ord("z")))
    shape = Shape.LETTERS | Shape.CAPITAL * (written.letter(0) <= ord("Z")).astype(np.int32)
    shape[(capitals == written.sizes) & (capitals > 1)] |= Shape.UPPER
    compatible = [_compatible(written[k], vocabulary) for k in written.foreign]
    lower = written.lower.replaced(written.foreign, lower_case(compatible))
    transcribed = dict(zip(written.foreign, map(_in_ascii, compatible), strict=True))
    odd = np.flatnonzero((others > 0) | (written.sizes == 0))
    spelt = [_plain(transcribed.get(k, written[k])) for k in odd.tolist()]
    plain, shape[odd] = lower.replaced(odd, [own for own, _ in spelt]), [own for _, own in spelt]
    shape[written.foreign] |= Shape.ALTERED
    rows = vocabulary.words.rows(lower, 0)
    dotted = np.flatnonzero((rows == 0) & (lower.sizes > plain.sizes) & (plain.sizes > 1))
    if len(dotted):  # `L.L.C`
        rows[dotted] = vocabulary.words.rows(plain.take(dotted), 0)
    rows, known = vocabulary.canonical.take(rows), english.forms.rows(lower)
    shape |= vocabulary.shape.take(rows)
    shape |= _SHAPE_OF_TAG.take(english.tags.take(known)) * (known >= 0)
    spoken = shape & (Shape.LETTERS | Shape.DIGITS | Shape.IDEOGRAPH) == Shape.LETTERS
    return Forms(shape, rows, lower, plain, sounds(plain, spoken))


def _compatible(form: str, vocabulary: Vocabulary) -> str:
    form = unicodedata.normalize("NFKC", form[:_LONGEST]).replace("’", "'")
    return form.translate(vocabulary.simplified)


def _in_ascii(form: str) -> str:
    first = form[:1]
    if first.isalpha() and (first < _PAST_CYRILLIC or _VIETNAMESE[0] <= first <= _VIETNAMESE[1]):
        return anyascii(form)
    return form if first.isalnum() else ""


def _plain(form: str) -> tuple[str, int]:
    """A form without case and punctuation, and the bits of `Shape` that its characters show."""
    if form.isascii() and form.isdigit():
        return form, Shape.DIGITS | Shape.NUMERAL
    shape, kept, letters = 0, "", ""
    for at, char in enumerate(form):
        if char in string.ascii_letters:
            shape |= Shape.LETTERS | Shape.CAPITAL * (not at and char <= "Z")
            letters, char = letters + char, char.lower()
        elif char in string.digits:
            shape |= Shape.DIGITS | Shape.NUMERAL * (not shape & Shape.LETTERS)
        elif not char.isascii() and not shape & Shape.DIGITS:
            shape |= Shape.LETTERS | Shape.IDEOGRAPH
        else:
            shape |= Shape.ALTERED
            if shape & Shape.LETTERS or not "" < form[at + 1 : at + 2] <= "9":
                continue
        kept += char
    return kept, shape | Shape.UPPER * (len(letters) > 1 and letters.isupper())
