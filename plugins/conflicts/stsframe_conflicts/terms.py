"""Small words that decide: `must` for `may`, `when` for `why`, and a word that one text adds."""

from typing import NamedTuple

import numpy as np

import stsframe
from stsframe_conflicts.places import SAME, Array, Places
from stsframe_conflicts.vocabulary import (
    CAPITAL,
    CODE,
    CONTENT,
    GENERIC,
    MARK,
    MODIFIER,
    NUMBER,
    PROPER,
    PURPOSE,
    VALUED,
    VERB,
)
from stsframe_matching import FIRST_TYPED, Links, are_counterparts, beside
from stsframe_words import TERM_KINDS, Shape

_COMPARED = 32  # terms of each text that are tried each against each
# The share of the other words that must match, if two terms stand in one place and if they do not.
_PLACED, _UNPLACED = 0.6, 0.9
_LONGEST_TITLE = 12  # tokens
_NEGATION, _LOGIC, _SIGN = map(TERM_KINDS.index, ("negation", "logic", "sign"))
_ARTIFACT, _DESIGNATOR = int(Shape.ARTIFACT), int(Shape.DESIGNATOR)
_NO_NOUN = CAPITAL | CODE | MODIFIER | NUMBER | PROPER | VALUED | VERB
_LONGEST_ACCESSORY = 3  # words before `for`


class Terms(NamedTuple):
    """`term` and `size` are by token, as in `Typed`, and the rest by alternative."""

    term: Array
    size: Array
    group: Array
    kind: Array
    loose: Array
    alone: Array


@stsframe.kernel(interpret=True)
def _left_over(places: Places, links: Links, terms: Terms, t: int, found: Array) -> int:
    """Put in `found` the places of text `t`'s terms that the other lacks, and return how many."""
    token, bounds, partner, weight = places.token, places.bounds, places.partner, places.weight
    term, size, group, kind = terms.term, terms.size, terms.group, terms.kind
    count = 0
    for i in range(bounds[t], bounds[t + 1]):
        own = term[token[i]]
        if own < 0 or kind[own] == _NEGATION or count == _COMPARED:
            continue
        j = partner[i]
        if j > 0 and size[token[j - 1]] > 1:  # the `=` of `!=`
            j -= 1
        other = term[token[j]] if j >= 0 else -1
        met = other < 0 or group[other] != group[own] or links.reason[i] >= FIRST_TYPED
        for k in range(i, i + size[token[i]]):
            met = met and weight[k] == 1
        if not met and other != own:
            found[count] = i
            count += 1
    return count


@stsframe.kernel(interpret=True)
def _rest(places: Places, k: int, i: int, m: int, j: int, n: int) -> tuple[int, int]:
    """How many content words a pair has outside two spans, and how many have no match out there.

    The `cost` of `what does it cost` has none beside `how much is it`.
    """
    bounds, flags, partner = places.bounds, places.flags, places.partner
    words = missing = 0
    for x in range(bounds[2 * k], bounds[2 * k + 2]):
        if flags[x] & CONTENT and not (i <= x < i + m or j <= x < j + n):
            words, y = words + 1, partner[x]
            missing += 1 if y < 0 or i <= y < i + m or j <= y < j + n else 0
    return words, missing


@stsframe.kernel(interpret=True)
def find_rivals(places: Places, links: Links, terms: Terms, denied: Array, found: Array) -> None:
    """Find a term in one text, and in the other a term that excludes it.

    IN   denied  by clause, whether it is negated
    OUT  found   (`TERM_KINDS`, pairs, 4): the first and last place of the two terms
    """
    token, clause = places.token, places.clause
    term, size, group, kind, loose, _ = terms
    ours, theirs = np.empty(_COMPARED, np.int64), np.empty(_COMPARED, np.int64)
    for k in range(found.shape[1]):
        count = _left_over(places, links, terms, 2 * k, ours)
        other = _left_over(places, links, terms, 2 * k + 1, theirs) if count else 0
        for p in range(count):
            for q in range(other):
                i, j = ours[p], theirs[q]
                x, y, m, n = term[token[i]], term[token[j]], size[token[i]], size[token[j]]
                if x == y or group[x] != group[y] or found[kind[x], k, 0] >= 0:
                    continue
                sides = beside(links, 2 * k, i, m, j, n)
                words, missing = _rest(places, k, i, m, j, n)
                if loose[x] or loose[y]:
                    # `not A or B` is `not A and B`
                    negated = kind[x] == _LOGIC and (denied[clause[i]] or denied[clause[j]])
                    counts = sides and not missing and not negated
                else:  # the two terms count as words that match
                    counts = 1 - missing / (words + 2) >= (_PLACED if sides else _UNPLACED)
                if counts:
                    spans = found[kind[x], k]
                    spans[0], spans[1], spans[2], spans[3] = i, i + m - 1, j, j + n - 1


@stsframe.kernel(interpret=True)
def find_added(places: Places, terms: Terms, shape: Array, found: Array, variant: Array) -> None:
    """Find the one word by which two texts differ, if it makes another thing.

    That is a term that counts alone (`C++` and `C`; `Phone Pro` and `Phone`), or a made thing at
    the end of a title (`drill charger` and `drill`). Both spans are then that word's.

    IN      shape    by token
    IN OUT  found    as for `find_rivals`, which comes first
    IN OUT  variant  its part for that kind
    """
    token, bounds, flags, weight = places.token, places.bounds, places.flags, places.weight
    term, size, _, kind, loose, alone = terms
    for k in range(found.shape[1]):
        added, count, prose = -1, 0, False
        i, middle, last = bounds[2 * k], bounds[2 * k + 1], bounds[2 * k + 2]
        while i < last and count < 2:
            own = term[token[i]]
            step = size[token[i]] if own >= 0 else 1
            matters = own >= 0 or flags[i] & (CONTENT | GENERIC) == CONTENT
            if matters and weight[i + step - 1] < SAME:
                added, count = i, count + 1
            prose = prose or not flags[i] & (CONTENT | MARK)
            i += step
        start, end = (bounds[2 * k], middle) if added < middle else (middle, last)
        if count != 1 or added == start:
            continue
        own, before = term[token[added]], token[added - 1]
        if own >= 0 and alone[own] and not loose[own]:
            spans, past = found[kind[own], k], added + size[token[added]]
            common = flags[added] & CONTENT and not flags[added] & CAPITAL
            if prose and common and past < end and flags[past] & CONTENT:  # `the battery terminal`
                continue
        else:
            made = shape[token[added]] & (_ARTIFACT | _DESIGNATOR)
            thing = made == _ARTIFACT or not (made or flags[added] & _NO_NOUN)
            of_thing = shape[before] & _ARTIFACT and not flags[added - 1] & (
                PROPER | NUMBER | VALUED
            )
            ends = added == end - 1 and end - start <= _LONGEST_TITLE and not prose
            if not (thing and of_thing and ends):
                continue
            spans, past = variant[k], added + 1
        if spans[0] < 0:
            spans[0], spans[1], spans[2], spans[3] = added, past - 1, added, past - 1


@stsframe.kernel(interpret=True)
def find_accessory(places: Places, shape: Array, found: Array) -> None:
    """Find a title that is the other with a noun and `for` before it: `Case for Tab 5`.

    IN      shape  by token
    IN OUT  found  (pairs, 4): that noun's place, four times
    """
    token, bounds, flags, partner = places.token, places.bounds, places.flags, places.partner
    for t in range(len(bounds) - 1):
        start, end, k = bounds[t], bounds[t + 1], t // 2
        i = start
        while (
            i < min(end - 1, start + _LONGEST_ACCESSORY) and flags[i] & CONTENT and partner[i] < 0
        ):
            i += 1
        if i == start or not flags[i] & PURPOSE or partner[i] >= 0 or found[k, 0] >= 0:
            continue
        thing = shape[token[i - 1]] & _ARTIFACT or not flags[i - 1] & _NO_NOUN & ~CAPITAL
        if thing and not _rest(places, k, start, i - start, i, 0)[1]:
            for column in range(4):
                found[k, column] = i - 1


@stsframe.kernel(interpret=True)
def find_counterparts(places: Places, spelling: tuple[Array, Array, Array], found: Array) -> None:
    """Find the one who gives in one text, and in the other the one who gets: `lessor`, `lessee`.

    IN      spelling  each token's form, and the forms' plain chars and bounds
    IN OUT  found     (pairs, 4): each word's place, twice
    """
    token, bounds, flags, weight = places.token, places.bounds, places.flags, places.weight
    form, chars, ends = spelling
    left, count = np.empty((2, _COMPARED), np.int64), np.zeros(2, np.int64)
    for k in range(len(found)):
        for side in range(2):
            count[side] = 0
            for i in range(bounds[2 * k + side], bounds[2 * k + side + 1]):
                spelt = ends[form[token[i]]] < ends[form[token[i]] + 1]
                if flags[i] & CONTENT and weight[i] < 1 and spelt and count[side] < _COMPARED:
                    left[side, count[side]] = i
                    count[side] += 1
        for p in range(count[0]):
            for q in range(count[1]):
                i, j = left[0, p], left[1, q]
                x, y = form[token[i]], form[token[j]]
                if are_counterparts(chars, ends[x], ends[x + 1], ends[y], ends[y + 1]):
                    found[k, 0], found[k, 1], found[k, 2], found[k, 3] = i, i, j, j
