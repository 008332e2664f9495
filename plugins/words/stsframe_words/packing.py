"""Lists of strings that keep their characters as arrays too, so that nobody packs them again."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_words.table import intern

Array = NDArray[Any]


class Packed(list[str]):
    """The strings of some arrays, which must hold no NUL. It is not to be changed."""

    def __init__(self, chars: Array, bounds: Array) -> None:
        super().__init__(str(_ended(chars, bounds).data, "utf-32-le", "surrogatepass").split("\0"))
        self.pop()
        chars.flags.writeable = False  # as the core's are, so that kernels are compiled once
        self.chars, self.bounds = chars, bounds


def interned(chars: Array, bounds: Array) -> stsframe.Strings:
    """As `Strings.intern`."""
    ids, *distinct = intern(chars, bounds[:-1], bounds[1:])
    return stsframe.Strings(ids, Packed(*distinct))


def code_points(strings: Sequence[str], *, lower: bool = False) -> tuple[Array, Array]:
    """As `stsframe.code_points`, and quicker for the layers of the `words` tokenizer."""
    if not isinstance(strings, Packed):
        return stsframe.code_points(strings, lower=lower)
    if not lower:
        return strings.chars, strings.bounds
    chars, rare = lower_ascii(strings.chars, strings.bounds, 0)
    return replaced(chars, strings.bounds, rare, [strings[k] for k in rare.tolist()], lower=True)


def replaced(
    chars: Array, bounds: Array, places: Array, strings: Sequence[str], lower: bool = False
) -> tuple[Array, Array]:
    """Packed strings, with those at some ascending `places` replaced.

    Compiled code can so deal with the many plain strings, and Python with the few others.
    """
    chars.flags.writeable = False
    if len(places):
        chars, bounds = _splice(chars, bounds, places, *stsframe.code_points(strings, lower=lower))
        chars.flags.writeable = False
    return chars, bounds


@stsframe.kernel(interpret=True)
def lower_ascii(chars: Array, bounds: Array, marked: int) -> tuple[Array, Array]:
    """Put the ASCII letters in lower case.

    IN   marked  1 if a string that may be a contraction, or holds punctuation, needs more too
    OUT  the characters; and the places of the strings that need more, as those beyond ASCII do
    """
    lowered, rare, count = np.empty(len(chars), np.uint32), np.empty(len(bounds), np.int64), 0
    for k in range(len(bounds) - 1):
        plain, below = True, ord("0") if marked and bounds[k + 1] - bounds[k] > 1 else 0
        for at in range(bounds[k], bounds[k + 1]):
            char = np.int64(chars[at])
            lowered[at] = char + (ord("a") - ord("A") if ord("A") <= char <= ord("Z") else 0)
            plain = plain and bool(below <= char < 128 and char != 0)
        if marked and bounds[k + 1] - bounds[k] == 2:  # the `wo` of `won't`
            plain &= lowered[bounds[k]] != ord("w") or lowered[bounds[k] + 1] != ord("o")
        if not plain:
            rare[count] = k
            count += 1
    return lowered, rare[:count]


@stsframe.kernel(interpret=True)
def _splice(
    chars: Array, bounds: Array, places: Array, others: Array, other_bounds: Array
) -> tuple[Array, Array]:
    """The work of `replaced`."""
    spliced, ends = np.empty(len(chars) + len(others), np.uint32), np.zeros(len(bounds), np.int64)
    size = done = 0
    for k in range(len(bounds) - 1):
        if done < len(places) and places[done] == k:
            for at in range(other_bounds[done], other_bounds[done + 1]):
                spliced[size] = others[at]
                size += 1
            done += 1
        else:
            for at in range(bounds[k], bounds[k + 1]):
                spliced[size] = chars[at]
                size += 1
        ends[k + 1] = size
    return spliced[:size], ends


@stsframe.kernel(interpret=True)
def _ended(chars: Array, bounds: Array) -> Array:
    """The strings' characters, with a NUL after each string."""
    ended = np.zeros(len(chars) + len(bounds) - 1, np.uint32)
    for k in range(len(bounds) - 1):
        for at in range(bounds[k], bounds[k + 1]):
            ended[at + k] = chars[at]
    return ended
