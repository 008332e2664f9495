"""Which words are said alike."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_words.packing import Packed

Array = NDArray[Any]

# Letters that sound alike in names, and the usual transcriptions of ä, ö, ü, å and ø. The first
# rule that fits is used. Vowels stay, or Jane would be June.
_SOUNDS = """sch:sh tch:ch chr:kr ch:ch ph:f ck:k ce:se ci:si cy:si c:k qu:kw q:k x:ks z:s dt:t
    tz:ts th:t wh:w wr:r v:f ght:t kn:n gh:g mac:mk geo:je aa:a ae:a oe:o ue:u ee:i ea:i ie:i ei:i
    ey:i ay:ai oo:u ou:u y:i ah:a oh:o"""


def _rules() -> Array:
    """For each three letters, by their low five bits: how many are read, and up to two sounds."""
    table = np.zeros((32, 32, 32, 3), np.uint8)
    table[..., 0], table[..., 1] = 1, np.arange(96, 128)[:, None, None]
    for written, said in (rule.split(":") for rule in reversed(_SOUNDS.split())):
        table[tuple(ord(c) & 31 for c in written)] = len(written), *said.encode().ljust(2, b"\0")
    return table.ravel()


_RULES, _E = _rules(), ord("e")


def sounds(words: Packed, spoken: Array) -> Array:
    """Number by their sound the `spoken` words, which have only the letters a to z. Else -1."""
    said, ends = np.zeros(2 * len(words.chars), np.int32), 2 * words.starts
    _say(words.chars, words.starts, words.starts + words.sizes * spoken, _RULES, said, ends)
    return np.where(spoken, Packed(said, 2 * words.starts, ends).numbers()[0], -1)


@stsframe.kernel(interpret="elements")
def _say(chars: Array, starts: Array, ends: Array, rules: Array, said: Array, done: Array) -> None:
    """Spell words by their sound. `ll` sounds as `l`, and a last `e` is silent in a long word.

    IN      chars ... ends  the words
    IN OUT  said, done      each word's sounds are added from `done[w]` on, which moves along
    """
    for w in range(len(starts)):
        at, end, last = starts[w], ends[w], 0
        while at < end:
            long = at > starts[w] + 3 or (at > starts[w] + 1 and chars[at - 1] == chars[at - 2])
            if long and at == end - 1 and chars[at] == _E:
                break
            rule = 0
            for k in range(at, at + 3):
                rule = rule << 5 | (chars[k] & 31 if k < end else 0)
            for k in range(3 * rule + 1, 3 * rule + 3):
                if rules[k] and rules[k] != last:
                    said[done[w]] = last = rules[k]
                    done[w] += 1
            at += rules[3 * rule]
