"""Negation: a clause is denied in one text, and its counterpart in the other is not."""

import numpy as np

import stsframe
from stsframe_conflicts.places import SAME, Array, Places
from stsframe_conflicts.vocabulary import (
    BREAK,
    CONTENT,
    DIGITS,
    HINT,
    IDIOM,
    INFLECTED,
    JOINER,
    LABEL,
    MARK,
    NEGATIVE,
    NEGATOR,
    NUMBER,
    REPEATS,
    SYMMETRIC,
    VALUED,
)


@stsframe.kernel(interpret=True)
def _is_label(flags: Array, i: int, start: int, end: int) -> bool:
    """Whether `no` is short for number, as in `order no 1234` and `part no. AB-12`."""
    if i + 1 == end or i == start or flags[i - 1] & (CONTENT | INFLECTED) != CONTENT:
        return False
    if flags[i + 1] & BREAK:
        return i + 2 < end
    is_amount = i + 2 < end and flags[i + 2] & VALUED  # `shop has no 5 kg bags`
    return bool(flags[i + 1] & DIGITS and not is_amount)


@stsframe.kernel(interpret=True)
def _denies(flags: Array, clause: Array, i: int, start: int, end: int) -> bool:
    """Whether the negator at `i` has its force."""
    after = flags[i + 1] if i + 1 < end else MARK | BREAK
    if flags[i] & REPEATS and not after & IDIOM and not after & JOINER:  # it may end its clause
        return True
    opens = i == start or clause[i - 1] != clause[i]
    if after & IDIOM or (after & MARK and after & (BREAK | JOINER) and opens):  # `No, ...`
        return False
    if flags[i] & LABEL and _is_label(flags, i, start, end):
        return False
    if after & MARK and i + 2 < end and flags[i + 2] & NUMBER:  # `No. 5`
        return False
    if i > start and flags[i - 1] & SYMMETRIC and not flags[i - 1] & (JOINER | CONTENT):  # `or not`
        return False
    is_tag = start + 2 < i == end - 3 and flags[i - 2] & MARK and flags[end - 1] & BREAK
    return not (is_tag and not (flags[i - 1] | after) & CONTENT)  # `..., isn't it?`


@stsframe.kernel(interpret=True)
def find(places: Places, cancels: bool, found: Array) -> Array:
    """Put each pair's negator and the word that it denies in `found`; return the denied clauses.

    With `cancels`, as in English, a second negator in a clause undoes the first.

    OUT  found  (pairs, 4): the negator's place twice, and the denied word's twice
    OUT  bool, by clause
    """
    bounds, flags, clause = places.bounds, places.flags, places.clause
    partner, weight = places.partner, places.weight
    negator = np.full(len(flags) + 2, -1, np.int32)
    hints, reworded = np.zeros(len(negator), np.int32), np.zeros(len(negator), np.bool_)
    for text in range(len(bounds) - 1):
        for i in range(bounds[text], bounds[text + 1]):
            if flags[i] & NEGATOR and _denies(flags, clause, i, bounds[text], bounds[text + 1]):
                if negator[clause[i]] < 0:
                    negator[clause[i]] = i
                elif cancels and not (
                    flags[i] & SYMMETRIC  # `nor`
                    or flags[i - 1] & JOINER
                    or (flags[i] | flags[negator[clause[i]]]) & REPEATS
                ):
                    negator[clause[i]] = -1
            elif weight[i] < SAME:
                hints[clause[i]] |= flags[i] & (NEGATIVE | HINT)
                reworded[clause[i]] |= flags[i] & CONTENT > 0
    for text in range(len(bounds) - 1):
        start, end = bounds[text], bounds[text + 1]
        for i in range(start, end):
            if negator[clause[i]] != i:
                continue
            if i + 1 < end and flags[i + 1] & NEGATIVE and weight[i + 1] < SAME:  # `not unhappy`
                continue
            # The denied word is the next linked one, or else the last before the negator.
            head = spare = -1
            bare = True
            for step in (1, -1):
                j = i + step
                while head < 0 and start <= j < end and clause[j] == clause[i]:
                    bare = bare and not flags[j] & CONTENT
                    if partner[j] >= 0 and flags[j] & CONTENT:
                        head = j
                    elif partner[j] >= 0 and spare < 0 and not flags[j] & MARK:
                        spare = j
                    j = -1 if step < 0 and flags[j] & JOINER else j + step
            head = spare if bare else head
            if head >= 0:
                other = clause[partner[head]]
                implied = hints[other] & NEGATIVE or (hints[other] and reworded[clause[i]])
                if negator[other] < 0 and not implied and found[text // 2, 0] < 0:
                    found[text // 2, 0] = found[text // 2, 1] = i
                    found[text // 2, 2] = found[text // 2, 3] = head
    return negator >= 0
