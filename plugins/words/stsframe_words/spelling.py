"""Each distinct form of a batch, spelt plainly and by its sound, with what is known of it."""

import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

import stsframe
from stsframe_words import lexicon
from stsframe_words.packing import code_points, lower_ascii, replaced
from stsframe_words.table import StringTable, find_row, find_rows, intern
from stsframe_words.vocabulary import Shape, Vocabulary

Array = NDArray[Any]

_LONGEST = 64  # of a form's characters that are read
_PAST_CYRILLIC = "\u0530"  # Latin, Greek and Cyrillic come before it, and are transcribed
_VIETNAMESE = ("\u1e00", "\u1eff")
_NOUN, _ADVERB = lexicon.TAGS.index("NOUN"), lexicon.TAGS.index("ADV")
_LETTERS, _DIGITS, _CAPITAL, _UPPER, _IDEOGRAPH, _COMMON, _KNOWN, _NUMERAL = map(
    int, list(Shape)[:8]
)

_ALTERED = int(Shape.ALTERED)

# Letters that sound alike in names, and the usual transcriptions of ä, ö, ü, å and ø. The first
# rule that fits is used; `$` is the end of the word. Vowels stay, or Jane would be June.
_SOUNDS = """sch:sh tch:ch chr:kr ch:ch ph:f ck:k ce:se ci:si cy:si c:k qu:kw q:k x:ks z:s dt:t
    tz:ts th:t wh:w wr:r v:f ght:t kn:n gh:g mac:mk geo:je aa:a ae:a oe:o ue:u ee:i ea:i ie:i ei:i
    ey:i ay:ai oo:u ou:u y:i ah:a oh:o e$:"""
_RULES = np.array(
    [
        [list(side.encode().ljust(3, b"\0")) for side in rule.split(":")]
        for rule in sorted(_SOUNDS.split(), key=lambda rule: rule[0])
    ],
    np.int64,
)
_FIRST_RULE = np.array([next(iter(np.flatnonzero(_RULES[:, 0, 0] == c)), -1) for c in range(128)])


class Forms(NamedTuple):
    """For each distinct form: its `Shape`, its row in the vocabulary, and its spellings.

    `lower[lower_bounds[k] : lower_bounds[k + 1]]` is form `k` in lower case and one width.
    `plain[bounds[k] : bounds[k + 1]]` is in ASCII where it can be, without punctuation. Words
    that are said alike have the same `sound`, unless it is -1.
    """

    shape: Array
    row: Array
    lower: Array
    lower_bounds: Array
    plain: Array
    bounds: Array
    sound: Array


def describe(forms: Sequence[str], vocabulary: Vocabulary) -> Forms:
    written, english = code_points(forms), lexicon.english()
    lowered, foreign = lower_ascii(*written, 0)
    compatible = [
        unicodedata.normalize("NFKC", forms[k][:_LONGEST])
        .replace("’", "'")
        .translate(vocabulary.simplified)
        for k in foreign.tolist()
    ]
    lower = replaced(lowered, written[1], foreign, compatible, lower=True)
    shape, chars, bounds = _plain(*replaced(*written, foreign, list(map(_transcribed, compatible))))
    if len(foreign):
        shape[foreign] |= _ALTERED
    row = _look_up(
        *lower, chars, bounds, vocabulary.words, vocabulary.canonical, vocabulary.listed.shape,
        english.forms, english.tags, shape,
    )  # fmt: skip
    return Forms(shape, row, *lower, chars, bounds, _sounds(chars, bounds, shape))


def _transcribed(form: str) -> str:
    first = form[:1]
    if first.isalpha() and (first < _PAST_CYRILLIC or _VIETNAMESE[0] <= first <= _VIETNAMESE[1]):
        return anyascii(form)
    return form if first.isalnum() else ""


@stsframe.kernel(interpret=True)
def _plain(chars: Array, bounds: Array) -> tuple[Array, Array, Array]:
    """Drop case and punctuation, but for the signs within a number, and note what was there.

    IN   chars, bounds  the forms, transcribed
    OUT  int32 (forms,): the bits of `Shape` that characters show; the plain chars and bounds
    """
    shapes = np.zeros(len(bounds) - 1, np.int32)
    plain, ends, size = np.empty(len(chars), np.uint32), np.zeros(len(bounds), np.int64), 0
    for k in range(len(shapes)):
        shape = capitals = small = 0
        for at in range(bounds[k], bounds[k + 1]):
            char = np.int64(chars[at])
            if ord("A") <= char <= ord("Z"):
                shape |= _LETTERS | (_CAPITAL if at == bounds[k] else 0)
                char, capitals = char + ord("a") - ord("A"), capitals + 1
            elif ord("a") <= char <= ord("z"):
                shape, small = shape | _LETTERS, small + 1
            elif ord("0") <= char <= ord("9"):
                shape |= _DIGITS | (0 if shape & _LETTERS else _NUMERAL)
            elif char > 127 and not shape & _DIGITS:
                shape |= _LETTERS | _IDEOGRAPH
            elif shape & _LETTERS or not (at + 1 < bounds[k + 1] and chars[at + 1] <= ord("9")):
                shape |= _ALTERED
                continue
            else:
                shape |= _ALTERED
            plain[size] = char
            size += 1
        shapes[k], ends[k + 1] = shape | (_UPPER if capitals > 1 and not small else 0), size
    return shapes, plain[:size], ends


@stsframe.kernel(interpret=True)
def _look_up(
    lower: Array,
    lower_bounds: Array,
    plain: Array,
    bounds: Array,
    words: StringTable,
    canonical: Array,
    listed: Array,
    english: StringTable,
    tags: Array,
    shapes: Array,
) -> Array:
    """Find each form in the vocabulary and in the English lexicon.

    IN      lower ... bounds  as in `Forms`
    IN      words ... listed  the vocabulary, and by its rows: the row to use, and the shape
    IN      english, tags     the lexicon
    IN OUT  shapes            gains the bits that the two tables give
    OUT     int32 (forms,): the row in the vocabulary, or 0
    """
    rows, known = (
        find_rows(lower, lower_bounds, words, np.int64(0)),
        find_rows(lower, lower_bounds, english, np.int64(-1)),
    )
    chars, ends, slots, mask = words
    for k in range(len(rows)):
        size = bounds[k + 1] - bounds[k]
        if not rows[k] and lower_bounds[k + 1] - lower_bounds[k] > size > 1:  # `L.L.C`
            row = find_row(plain, bounds[k], bounds[k + 1], chars, ends, slots, mask)
            rows[k] = max(row, 0)
        rows[k] = canonical[rows[k]]
        shapes[k] |= listed[rows[k]]
        if known[k] >= 0:
            shapes[k] |= _KNOWN | (_COMMON if _NOUN <= tags[known[k]] <= _ADVERB else 0)
    return rows


@stsframe.kernel(interpret=True)
def _sounds(plain: Array, bounds: Array, shapes: Array) -> Array:
    """Number the words by their sound.

    IN   plain, bounds, shapes  as in `Forms`
    OUT  int32 (forms,): -1 for what is no word in our letters
    """
    sounds, ends = np.empty(2 * len(plain), np.uint32), np.zeros(len(bounds), np.int64)
    for w in range(len(shapes)):
        size, at, end = ends[w], bounds[w], bounds[w + 1]
        while at < end and shapes[w] & (_LETTERS | _DIGITS | _IDEOGRAPH) == _LETTERS:
            rule = _rule(plain, bounds[w], at, end) if _FIRST_RULE[plain[at]] >= 0 else -1
            for k in range(3 if rule >= 0 else 1):
                char = _RULES[rule, 1, k] if rule >= 0 else np.int64(plain[at])
                if char and not (size > ends[w] and sounds[size - 1] == char):  # `ll` sounds as `l`
                    sounds[size] = char
                    size += 1
                at += 1 if rule < 0 or _RULES[rule, 0, k] else 0
        ends[w + 1] = size
    ids = intern(sounds, ends[:-1], ends[1:])[0]
    for w in range(len(ids)):
        if ends[w] == ends[w + 1]:
            ids[w] = -1
    return ids


@stsframe.kernel(interpret=True)
def _rule(plain: Array, start: int, at: int, end: int) -> int:
    """The first of `_RULES` that fits at `at`, or -1. A short word keeps its last `e`."""
    for rule in range(_FIRST_RULE[plain[at]], len(_RULES)):
        if _RULES[rule, 0, 0] != plain[at]:
            break
        k = 1
        while k < 3 and at + k < end and _RULES[rule, 0, k] == plain[at + k]:
            k += 1
        if k == 3 or not _RULES[rule, 0, k]:
            return rule
        if _RULES[rule, 0, k] == ord("$") and at + k == end:
            return (
                rule
                if end - start > 4 or (at > start + 1 and plain[at - 1] == plain[at - 2])
                else -1
            )
    return -1
