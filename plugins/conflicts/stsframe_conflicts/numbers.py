"""Numbers: each text gives an amount that the other does not, however it is written."""

from typing import NamedTuple

import numpy as np

import stsframe
from stsframe_conflicts.places import Array, Places
from stsframe_conflicts.vocabulary import ARTICLE, CONTENT, INFLECTED, JOINER, MULTIPLIER, NUMBER

_COMPARED = 64  # amounts of each text that are tried each against each
_ROUNDING = 0.03  # allowed between amounts in different units


class Marks(NamedTuple):
    """The vocabulary's rows for the words that shape an amount."""

    hyphen: int
    slash: int
    percent: int
    percent_sign: int
    dollar: int
    m: int
    am: int
    pm: int
    one: int
    a: int
    an: int


MARKS = ("-", "/", "percent", "%", "$", "m", "am", "pm", "one", "a", "an")


class Amounts(NamedTuple):
    """At an amount's first place: its last place, value, other reading and unit's row."""

    last: Array
    value: Array
    other: Array
    unit: Array


@stsframe.kernel(interpret=True)
def read(places: Places, values: Array, quantity: Array, marks: Marks) -> Amounts:
    """Join `twenty-five`, `two hundred and six`, `1.5 million` and `3/4`, and find their units."""
    bounds, flags, form, row = places.bounds, places.flags, places.form, places.row
    lemma_row = places.lemma_row
    last, unit = np.full(len(flags), -1, np.int32), np.zeros(len(flags), np.int32)
    value, other = np.empty(len(flags)), np.empty(len(flags))
    for text in range(len(bounds) - 1):
        start, end = bounds[text], bounds[text + 1]
        i = start
        while i < end:
            counted = flags[i] & MULTIPLIER and i > start and flags[i - 1] & ARTICLE
            if not (flags[i] & NUMBER or counted):
                i += 1
                continue
            total, part, j = 0.0, values[form[i]], i + 1
            room = part if counted else 10 * (row[i] > 0 and part >= 20)  # for what may be added
            while j < end:
                skip = j + 1 < end and (row[j] == marks.hyphen or (flags[j] & JOINER and room > 10))
                n = values[form[j + skip]]
                if flags[j] & MULTIPLIER:
                    part, room = max(part, 1.0 * (total > 0)) * n, n
                    if n >= 1000:
                        total, part = total + part, 0.0
                elif flags[j + skip] & NUMBER and row[j + skip] and n < room:
                    part, room, j = part + n, 10 * (n >= 20), j + skip
                else:
                    break
                j += 1
            value[i] = other[i] = total + part
            if (
                j + 1 < end
                and row[j] == marks.slash
                and flags[j + 1] & NUMBER
                and values[form[j + 1]]
            ):
                other[i] = value[i] / values[form[j + 1]]
            last[i], at = j - 1, j + (j + 1 < end and row[j] == marks.hyphen)
            after = (row[at] or lemma_row[at]) if at < end else 0
            if i > start and quantity[row[i - 1]] == quantity[marks.dollar]:
                unit[i] = row[i - 1]
                other[i] *= 1e6 if after == marks.m else 1
            elif quantity[after] or (at < end and quantity[lemma_row[at]]):
                unit[i], last[i] = after if quantity[after] else lemma_row[at], at
            elif after in (marks.am, marks.pm):
                value[i] = value[i] % 12 + 12 * (after == marks.pm)
                unit[i], last[i] = after, at
            elif after in (marks.percent, marks.percent_sign):
                other[i] /= 100
            elif row[i] == marks.one and j == i + 1 and not (j < end and flags[j] & CONTENT):
                # `the red one`, `no one`: an amount only if a number stands there in the other text
                other[i] = np.nan
            i = last[i] + 1
    return Amounts(last, value, other, unit)


@stsframe.kernel(interpret=True)
def _agree(amounts: Amounts, quantity: Array, size: Array, i: int, j: int) -> bool:
    _, value, other, unit = amounts
    u, w = unit[i], unit[j]
    if quantity[u] and quantity[u] == quantity[w] and size[u] != size[w]:
        x, y = value[i] * size[u], value[j] * size[w]
        return bool(abs(x - y) <= _ROUNDING * abs(x))
    if u and w and not (quantity[u] or quantity[w]):  # two times of day
        return bool(value[i] == value[j])
    for x in (value[i], other[i]):
        for y in (value[j], other[j]):
            if x == y or abs(x - y) < 1e-15 * min(abs(x), 1e12):
                return True
    return False


@stsframe.kernel(interpret=True)
def find(
    places: Places, amounts: Amounts, quantity: Array, size: Array, marks: Marks, found: Array
) -> None:
    bounds, flags, partner, row = places.bounds, places.flags, places.partner, places.row
    last, value, other, _ = amounts
    ending = np.full(len(flags), -1, np.int32)  # at an amount's last place, its first
    for i in range(len(flags)):
        if last[i] >= 0:
            ending[last[i]] = i
    left = np.empty((2, _COMPARED), np.int32)
    count = np.zeros(2, np.int32)
    for k in range(len(found)):
        x = y = -1
        for side in range(2):
            count[side], end = 0, bounds[2 * k + side + 1]
            facing = bounds[2 * k + 1 - side]
            for i in range(bounds[2 * k + side], end):
                if last[i] < 0:
                    continue
                # The same thing counted differently: `2 cats, 3 dogs` and `3 cats, 2 dogs`.
                thing, j = last[i] + 1, partner[i]
                if thing < end and flags[thing] & CONTENT and partner[thing] > facing:
                    before = partner[thing] - 1
                    rival = ending[before]
                    if rival >= 0 and j != rival and not _agree(amounts, quantity, size, i, rival):
                        x, y = i, rival
                    elif row[before] in (marks.a, marks.an) and value[i] > 1:
                        x, y = (
                            (i, before)
                            if flags[thing] & INFLECTED and places.weight[thing] == 1
                            else (x, y)
                        )
                settled = j >= 0 and last[j] >= 0 and _agree(amounts, quantity, size, i, j)
                if not settled and count[side] < _COMPARED:
                    left[side, count[side]] = i
                    count[side] += 1
        for p in range(count[0]):
            for q in range(count[1]):
                i, j = left[0, p], left[1, q]
                if i >= 0 and j >= 0 and _agree(amounts, quantity, size, i, j):
                    left[0, p] = left[1, q] = -1
        for p in range(count[0]):
            for q in range(count[1]):
                i, j = left[0, p], left[1, q]
                if i >= 0 and j >= 0 and (x < 0 or _same_slot(partner, bounds[2 * k :], i, j)):
                    vague = np.isnan(other[i]) or np.isnan(other[j])
                    if not vague or _same_slot(partner, bounds[2 * k :], i, j):
                        x, y = i, j
        if x >= 0:
            found[k, 0], found[k, 1] = x, max(x, last[x])
            found[k, 2], found[k, 3] = y, max(y, last[y])


@stsframe.kernel(interpret=True)
def _same_slot(partner: Array, limits: Array, i: int, j: int) -> bool:
    return bool(j == limits[1] if i == limits[0] else partner[i - 1] == j - 1)
