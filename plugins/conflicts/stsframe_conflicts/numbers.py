"""Values: each text gives an amount, a date or a version that the other does not."""

import numpy as np

import stsframe
from stsframe_conflicts.places import Array, Places
from stsframe_conflicts.vocabulary import ARTICLE, CODE, CONTENT, INFLECTED, MARK, VALUED
from stsframe_matching import FIRST_TYPED, JOINED, Links, beside
from stsframe_words import Values, agree, dimension

_COMPARED = 64  # values of each text that are tried each against each
_SPARE = 8  # a listing's other unmatched words; with more, a shop is naming its other goods


@stsframe.kernel(interpret=True)
def find(
    places: Places,
    links: Links,
    value: Array,
    size: Array,
    values: Values,
    spare: Array,
    found: Array,
) -> None:
    """Find values that are left over in both texts, and that stand for the same thing.

    IN   value, size  by token, as in `Typed`
    IN   spare        from `spare_words`
    OUT  found        (pairs, 4): the first and last place of the two values
    """
    token, bounds, partner, flags = places.token, places.bounds, places.partner, places.flags
    left, count = np.empty((2, _COMPARED), np.int64), np.zeros(2, np.int64)
    for k in range(len(found)):
        for side in range(2):
            count[side] = 0
            for i in range(bounds[2 * k + side], bounds[2 * k + side + 1]):
                v, j = value[token[i]], partner[i]
                if v < 0 or count[side] == _COMPARED:
                    continue
                if j >= 0 and value[token[j]] >= 0:
                    m, n = size[token[i]], size[token[j]]
                    # `4B` and `4 B`; `555 0142` and `5550142`
                    regrouped = m > n or (m == n == 1 and links.reason[i] == JOINED)
                    settled = agree(values, v, value[token[j]]) or (
                        regrouped and _is_copied(places, i, m)
                    )
                else:  # it may be part of a code: `XJ 200` and `XJ200`
                    settled = links.reason[i] >= FIRST_TYPED
                if not settled and spare[k] >= 0:  # a title may repeat a value
                    facing = (2 * k + side) ^ 1
                    for x in range(
                        bounds[facing], min(bounds[facing + 1], bounds[facing] + _COMPARED)
                    ):
                        settled = settled or (
                            value[token[x]] >= 0 and agree(values, v, value[token[x]])
                        )
                if not settled:
                    left[side, count[side]] = i
                    count[side] += 1
        best = 0
        for p in range(count[0]):
            for q in range(count[1]):
                i, j = left[0, p], left[1, q]
                v, w, m, n = value[token[i]], value[token[j]], size[token[i]], size[token[j]]
                sides, measure = beside(links, 2 * k, i, m, j, n), dimension(values, v, w)
                vague = _is_vague(values.vague[v], flags, i + m, bounds[2 * k + 1], m)
                vague = vague or _is_vague(values.vague[w], flags, j + n, bounds[2 * k + 2], n)
                alone = count[0] == count[1] == 1
                evidence = 2 * sides + (2 if measure > 0 else 0) + (1 if measure == 0 else 0)
                evidence += (
                    (1 if alone else 0) + (1 if partner[i] == j else 0) - (2 if vague else 0)
                )
                # One number with two units stands for one thing, wherever it is.
                relabelled = partner[i] == j and values.number[v] == values.number[w]
                relabelled = relabelled and not vague and min(values.unit[v], values.unit[w]) > 0
                evidence += 1 if relabelled else 0
                if spare[k] >= 0:
                    others = spare[k] - (m if partner[i] < 0 else 0) - (n if partner[j] < 0 else 0)
                    alike = values.unit[v] == values.unit[w] > 0 or (measure >= 0 and sides)
                    most = _SPARE if alike else sides + (2 if relabelled else 0)
                    evidence = evidence if others <= most else 0
                if evidence > max(best, 1) and not agree(values, v, w):
                    best = evidence
                    found[k, 0], found[k, 1], found[k, 2], found[k, 3] = i, i + m - 1, j, j + n - 1


@stsframe.kernel(interpret=True)
def _is_copied(places: Places, first: int, size: int) -> bool:
    """Whether the other text has a span's very tokens, in their order."""
    partner, copied = places.partner, True
    for i in range(first, first + size):
        copied = copied and places.weight[i] == 1 and (i == first or partner[i] >= partner[i - 1])
    return copied


@stsframe.kernel(interpret=True)
def _is_vague(vague: bool, flags: Array, past: int, end: int, size: int) -> bool:
    """`one` is a number before a content word: `one cat`, but `the red one`."""
    counts = size == 1 and not flags[past - 1] & CODE and past < end and flags[past] & CONTENT
    return bool(vague and not counts)


@stsframe.kernel(interpret=True)
def find_exchanged(
    places: Places, value: Array, size: Array, values: Values, spare: Array, found: Array
) -> None:
    """Find one thing that has another value, though the other text has that value elsewhere.

    As in `2 cats, 3 dogs` and `3 cats, 2 dogs`; `Block 4, Floor 2` and `Block 2, Floor 4`; and
    `2 cats` and `a cat`.

    IN      value, size  by token, as in `Typed`
    IN      spare        from `spare_words`
    IN OUT  found        as for `find`, which comes first
    """
    token, bounds, partner, flags = places.token, places.bounds, places.partner, places.flags
    opening = np.full(len(token), -1, np.int32)  # at a value's last place, its first
    for i in range(len(token)):
        if value[token[i]] >= 0:
            opening[i + size[token[i]] - 1] = i
    for t in range(len(bounds) - 1):
        start, end, other_start, other_end = (
            bounds[t],
            bounds[t + 1],
            bounds[t ^ 1],
            bounds[(t ^ 1) + 1],
        )
        for i in range(start, end):
            v, past, rival = value[token[i]], i + size[token[i]], -1
            if v < 0 or found[t // 2, 0] >= 0 or spare[t // 2] > 2:
                continue
            thing = partner[past] if past < end and flags[past] & CONTENT else -1
            label = partner[i - 1] if i > start and flags[i - 1] & CONTENT else -1
            if thing > other_start and not flags[past] & VALUED:
                rival = opening[thing - 1]
                is_one = flags[thing - 1] & ARTICLE and flags[thing - 1] & CODE and rival < 0
                plural = flags[past] & INFLECTED and not flags[thing] & INFLECTED
                if is_one and plural and values.number[v] > 1 and places.weight[past] == 1:
                    _note(found, t, i, past - 1, thing - 1, thing - 1)
            elif 0 <= label < other_end - 1 and (past == end or flags[past] & MARK):
                rival = label + 1 if value[token[label + 1]] >= 0 else -1
            elsewhere = rival >= 0 and partner[rival] >= 0 and partner[i] >= 0
            if elsewhere and not agree(values, v, value[token[rival]]):
                _note(found, t, i, past - 1, rival, rival + size[token[rival]] - 1)


@stsframe.kernel(interpret=True)
def _note(found: Array, t: int, first: int, last: int, other_first: int, other_last: int) -> None:
    """Note a span of text `t` and one of the other text, with the pair's first text's first."""
    own, other = 2 * (t % 2), 2 - 2 * (t % 2)
    found[t // 2, own], found[t // 2, own + 1] = first, last
    found[t // 2, other], found[t // 2, other + 1] = other_first, other_last


@stsframe.kernel(interpret=True)
def part_units(token: Array, value: Array, values: Values, number: Array, unit: Array) -> None:
    """Move from `number` to `unit` the conflicts in which one number has two kinds of unit."""
    for k in range(len(number)):
        if number[k, 0] >= 0:
            v, w = value[token[number[k, 0]]], value[token[number[k, 2]]]
            same_number = min(v, w) >= 0 and values.number[v] == values.number[w]
            if same_number and dimension(values, v, w) < 0:
                for column in range(4):
                    unit[k, column], number[k, column] = number[k, column], -1
