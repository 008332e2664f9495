"""The compiled scanner: from characters to tokens, with their forms interned."""

import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_words.packing import Packed
from stsframe_words.table import intern

Array = NDArray[Any]

SPACE, LETTER, DIGIT, MARK, SIGN, APOSTROPHE = range(6)
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA")
_MODIFIERS = "ﾞﾟ🏻🏼🏽🏾🏿"  # they voice a narrow kana, or colour an emoji
_JOINER = 0x200D  # makes one emoji of two
_FLAG_LETTERS = (0x1F1E6, 0x1F1FF)  # two of these are a flag
_LOWER_CASE = 32  # the bit that an ASCII capital lacks


def _packed(*words: str) -> tuple[int, ...]:
    """Short lower-case words as numbers, which the kernel can compare."""
    return tuple(int.from_bytes(word.encode(), "big") for word in words)


_CLITICS = _packed("s", "t", "d", "m", "re", "ve", "ll")
_NUMBER_ENDINGS = _packed("s", "st", "nd", "rd", "th")
_T, _CAN, _CANNOT = _packed("t", "can", "cannot")


def kind_of(char: str) -> int:
    category = unicodedata.category(char)
    if char in "'’":
        return APOSTROPHE
    if category[0] == "Z" or category == "Cc" or char in "\u200b\ufeff":
        return SPACE
    if category[0] == "M" or category == "Cf" or char in _MODIFIERS:
        return MARK
    if category[0] == "L" and not unicodedata.name(char, "").startswith(_UNSPACED):
        return LETTER
    return DIGIT if category == "Nd" else SIGN


_ASCII = np.array([kind_of(chr(code)) for code in range(128)], np.uint8)


def scan(texts: Sequence[str], elision: bool) -> tuple[Array, Array, Array, Array, list[str]]:
    """Each text's bounds, each token's start, end and form's number, and the distinct forms."""
    chars, limits = stsframe.code_points(texts)
    kinds = _ASCII
    if len(rare := chars[chars > 127]):
        codes = list(set(rare.tolist()))
        kinds = np.zeros(max(codes) + 1, np.uint8)
        kinds[:128], kinds[codes] = _ASCII, [kind_of(chr(code)) for code in codes]
    bounds, start, end, firsts, lasts = _split(chars, limits, kinds, elision)
    ids, *forms = intern(chars, firsts, lasts)
    return bounds, start, end, ids, Packed(*forms)


@stsframe.kernel(interpret=True)
def _kind(text: Array, kinds: Array, at: int) -> int:
    """The kind of the character at `at`. Beyond the text there is space."""
    return int(kinds[text[at]]) if 0 <= at < len(text) else SPACE


@stsframe.kernel(interpret=True)
def _word_end(text: Array, kinds: Array, at: int) -> int:
    """The end of the letters, digits and accents from `at` on."""
    while at < len(text) and LETTER <= kinds[text[at]] <= MARK:
        at += 1
    return at


@stsframe.kernel(interpret=True)
def _short(text: Array, start: int, end: int) -> int:
    """A few ASCII letters as `_packed` gives them, whatever their case."""
    value = 0
    for at in range(start, min(end, start + 7)):
        value = value << 8 | min(np.int64(text[at]), 127) | _LOWER_CASE  # type: ignore
    return value


@stsframe.kernel(interpret=True)
def _number(text: Array, kinds: Array, at: int) -> int:
    """The end of the number that opens at `at`, with an ending such as `th`."""
    at += 1
    while _kind(text, kinds, at) == DIGIT or (
        _kind(text, kinds, at + 1) == DIGIT and text[at] in (ord("."), ord(","), ord(":"))
    ):
        at += 1
    end = _word_end(text, kinds, at)
    return end if _short(text, at, end) in _NUMBER_ENDINGS else at


@stsframe.kernel(interpret=True)
def _joined_word(text: Array, kinds: Array, start: int, at: int, elision: bool) -> int:
    """The end of a word whose first letters reach to a full stop or an apostrophe at `at`."""
    if at == start + 1:
        while (
            _kind(text, kinds, at + 1) == LETTER
            and text[at] == ord(".")
            and _word_end(text, kinds, at + 1) == at + 2
        ):
            at += 2
    while _kind(text, kinds, at) == APOSTROPHE and _kind(text, kinds, at + 1) == LETTER:
        if elision:
            return at + 1
        end = _word_end(text, kinds, at + 1)
        ending = _short(text, at + 1, end)
        if (
            ending == _T
            and text[at - 1] in (ord("n"), ord("N"))
            and _short(text, start, at) != _CAN
        ):
            return end if at == start + 1 else at - 1
        if ending in _CLITICS:
            break
        at = end
    return at


@stsframe.kernel(interpret=True)
def _sign(text: Array, kinds: Array, start: int) -> int:
    """The end of a token that opens with neither a letter nor a digit."""
    char, at, before = text[start], start + 1, _kind(text, kinds, start - 1)
    if kinds[char] == APOSTROPHE and before != SPACE:
        end = _word_end(text, kinds, at)
        return end if _short(text, at, end) in _CLITICS else at
    opens = before == SPACE or text[start - 1] in (ord("("), ord("$"), ord("="))
    if opens and char in (ord("-"), ord("−"), ord(".")) and _kind(text, kinds, at) == DIGIT:
        return _number(text, kinds, at)
    low, high = _FLAG_LETTERS
    if low <= char <= high and at < len(text) and low <= text[at] <= high:
        at += 1
    while _kind(text, kinds, at) == MARK or (
        text[at - 1] == _JOINER and _kind(text, kinds, at) == SIGN
    ):
        at += 1
    return at


@stsframe.kernel(interpret=True)
def _split(chars: Array, limits: Array, kinds: Array, elision: bool) -> tuple[Array, ...]:
    """Cut texts into tokens.

    IN   chars, limits  the texts, as `stsframe.code_points` gives them
    IN   kinds          uint8, by code point
    OUT  each text's bounds among the tokens; each token's start and end in its text, and in `chars`
    """
    bounds = np.zeros(len(limits), np.int64)
    start, end = np.empty(len(chars), np.int32), np.empty(len(chars), np.int32)
    count = 0
    for number in range(len(limits) - 1):
        text, at = chars[limits[number] : limits[number + 1]], 0
        while at < len(text):
            kind, first = kinds[text[at]], at
            if kind in (SPACE, MARK):
                at += 1
                continue
            if kind == LETTER:
                at = _word_end(text, kinds, at)
                if at - first == 6 and _short(text, first, at) == _CANNOT:
                    at -= 3
                elif at < len(text) and text[at] != ord(" "):
                    at = _joined_word(text, kinds, first, at, elision)
            else:
                at = _number(text, kinds, at) if kind == DIGIT else _sign(text, kinds, at)
            start[count], end[count] = first, at
            count += 1
        bounds[number + 1] = count
    firsts, lasts = np.empty(count, np.int64), np.empty(count, np.int64)
    for number in range(len(limits) - 1):
        for token in range(bounds[number], bounds[number + 1]):
            firsts[token], lasts[token] = limits[number] + start[token], limits[number] + end[token]
    return bounds, start[:count].copy(), end[:count].copy(), firsts, lasts
