"""From characters to tokens, with their forms interned."""

import functools
import re
import string
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_words.packing import Packed

Array = NDArray[Any]

_SPACE, _LETTER, _SIGN, _ODD = range(4)
_KINDS = np.full(129, _SIGN, np.uint8)  # by ASCII code; the last is for every other character
_KINDS[[*range(33), 127]], _KINDS[[*b"0123456789'", 128]] = _SPACE, _ODD
_KINDS[list(string.ascii_letters.encode())] = _LETTER
_CANNOT = np.array(list(b"cannot"))

# The pattern reads ASCII. Any other character is replaced by one that stands for its kind.
_MARK, _JOINER, _FLAG = "\1", "\2", "\3"
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA")
_MODIFIERS = "ﾞﾟ🏻🏼🏽🏾🏿"  # they voice a narrow kana, or colour an emoji
_STAND_INS = {"’": "'", "−": "-", "\u200b": " ", "\ufeff": " ", "\u200d": _JOINER}
_BEYOND_ASCII = re.compile("[^ -~]+")

_IN_WORD = f"[a-zA-Z0-9{_MARK}{_JOINER}]"
_ENDS = f"(?!{_IN_WORD})"
_CLITIC = f"(?i:s|t|d|m|re|ve|ll){_ENDS}"
_WORD = rf"[a-zA-Z](?:(?:\.[a-zA-Z]{_ENDS})+|{_IN_WORD}*)"  # or initials: `U.S`
_NUMBER = rf"[0-9]+(?:[.,:][0-9]+)*(?:(?i:s|st|nd|rd|th){_ENDS})?"
_OTHERS = (
    _NUMBER,
    f"(?<=[^ ])'(?:{_CLITIC})?",
    f"(?<![^ ($=])[-.]{_NUMBER}",
    # A sign with its accents. A joiner makes one emoji of two, as two letters make a flag.
    f"(?:{_FLAG}{_FLAG}|[^ {_MARK}{_JOINER}])(?:[{_MARK}{_JOINER}]|(?<={_JOINER})[^ 'a-zA-Z0-9])*",
)
_WITH_ELISION = (f"(?i:can(?=not{_ENDS}))", f"{_WORD}(?:'(?=[a-zA-Z]))?")
_WITH_CONTRACTIONS = (
    f"(?i:can(?=(?:not|'t){_ENDS})|n't{_ENDS})",
    f"{_WORD}(?:'(?!{_CLITIC})[a-zA-Z]{_IN_WORD}*)*(?!(?<=[nN])'[tT]{_ENDS})",
)


@functools.cache
def _pattern(elision: bool) -> re.Pattern[str]:
    words = _WITH_ELISION if elision else _WITH_CONTRACTIONS
    return re.compile(f"({'|'.join([*words, *_OTHERS])})")


@functools.lru_cache(1 << 16)
def _stand_in(char: str) -> str:
    category = unicodedata.category(char)
    if char in _STAND_INS:
        return _STAND_INS[char]
    if category[0] == "Z" or category == "Cc":
        return " "
    if category[0] == "M" or category == "Cf" or char in _MODIFIERS:
        return _MARK
    if category[0] == "L" and not unicodedata.name(char, "").startswith(_UNSPACED):
        return "z"
    return "0" if category == "Nd" else _FLAG if "\U0001f1e6" <= char <= "\U0001f1ff" else "#"


def scan(texts: Sequence[str], elision: bool) -> tuple[Array, Array, Array, stsframe.Strings]:
    """Each text's bounds among the tokens, and each token's start, end and form.

    A run of ASCII letters is a token, as is any other sign. The pattern is needed only for the
    stretches between two spaces that hold something else.
    """
    whole = Packed.of(texts)
    kinds = _KINDS.take(whole.chars, mode="clip")
    letter, shown = kinds == _LETTER, kinds != _SPACE
    opens, closes, joined = shown.copy(), shown.copy(), ~(letter[1:] & letter[:-1])
    opens[1:] &= joined
    closes[:-1] &= joined
    odd = kinds == _ODD
    odd[:-1] |= (whole.chars[:-1] == ord(".")) & letter[1:]  # `U.S`
    first = np.flatnonzero(opens[:-5] & closes[5:] & (whole.chars[:-5] | 32 == ord("c")))
    odd[first[(whole.chars[first[:, None] + np.arange(6)] | 32 == _CANNOT).all(axis=1)]] = True
    if odd.any():
        spaces = np.append(-1, np.flatnonzero(~shown))
        after = np.bincount(spaces.searchsorted(odd.nonzero()[0])).nonzero()[0]
        places = stsframe.ranges(spaces[after - 1] + 1, spaces[after] - spaces[after - 1])
        stretches = str(whole.chars.take(places).data, "utf-32-le", "surrogatepass")
        simple = _BEYOND_ASCII.sub(lambda found: "".join(map(_stand_in, found[0])), stretches)
        edges = np.fromiter(map(len, _pattern(elision).split(simple)), np.int64).cumsum()
        opens[places] = closes[places] = False
        opens[places[edges[:-1:2]]] = closes[places[edges[1::2] - 1]] = True
    start, end = opens.nonzero()[0], closes.nonzero()[0] + 1
    bounds = np.concatenate([[0], start.searchsorted(whole.ends)])
    origin = whole.starts.repeat(bounds[1:] - bounds[:-1])
    forms = Packed(whole.chars, start, end).interned()
    return bounds, (start - origin).astype(np.int32), (end - origin).astype(np.int32), forms
