"""Values: each text gives an amount, a date or a version that the other does not."""

import itertools
from collections.abc import Iterator

import numpy as np

from stsframe_conflicts.places import Places, Spans
from stsframe_conflicts.vocabulary import Is
from stsframe_matching import FIRST_TYPED, JOINED
from stsframe_words import Value

_COMPARED = 64  # values of each text that are tried each against each
_SPARE = 8  # a listing's other unmatched words; with more, a shop is naming its other goods


def find(places: Places, at: Places, values: list[Value]) -> Iterator[Spans]:
    """For each pair, the two values that are left over and most surely stand for the same thing."""
    starts = np.flatnonzero(places.close & (places.value >= 0))
    partners = places.partner[starts]
    left = starts[(partners < 0) | (places.value[partners] != places.value[starts])]
    for k, *sides in places.links.by_pair(left):
        ours, theirs = ([i for i in side if _is_left(at, values, i)][:_COMPARED] for side in sides)
        best, found, alone = 1, None, len(ours) == len(theirs) == 1
        for i, j in itertools.product(ours, theirs):
            if (evidence := _evidence(at, values, k, i, j, alone)) > best:
                best, found = evidence, (i, i + at.size[i] - 1, j, j + at.size[j] - 1)
        if found:
            yield found
    past = starts + places.size[starts]
    thing, label = places.partner.take(past, mode="clip"), places.partner[starts - 1]
    differs = places.value[partners] != places.value[starts]
    # A rival would stand before the thing's partner, or after the label's, and be no partner.
    doubtful = (thing >= 0) & (places.flags[thing - 1] & (Is.VALUED | Is.ARTICLE) > 0)
    doubtful &= differs | (thing != places.partner[past - 1] + 1)
    labelled = (label >= 0) & (places.value.take(label + 1, mode="clip") >= 0)
    doubtful |= labelled & (differs | (label + 1 != partners))
    for i in starts[doubtful & (places.spare[places.links.text[starts] // 2] <= 2)].tolist():
        if rival := _rival(at, values, i):
            own = i, i + at.size[i] - 1
            yield (*rival, *own) if at.links.text[i] % 2 else (*own, *rival)


def _is_left(at: Places, values: list[Value], i: int) -> bool:
    """Whether the other text lacks the value at `i`."""
    own, j, t = values[at.value[i]], at.partner[i], at.links.text[i]
    if j >= 0 and at.value[j] >= 0:
        m, n, span = at.size[i], at.size[j], slice(i, i + at.size[i])
        # `4B` and `4 B`; `555 0142` and `5550142`
        regrouped = m > n or (m == n == 1 and at.links.reason[i] == JOINED)
        copied = regrouped and min(at.weight[span]) == 1
        if (copied and list(at.partner[span]) == sorted(at.partner[span])) or own.agrees(
            values[at.value[j]]
        ):
            return False
    elif at.links.reason[i] >= FIRST_TYPED:  # it is part of a code: `XJ 200` and `XJ200`
        return False
    if at.spare[t // 2] < 0:
        return True
    facing = at.value[at.links.bounds[t ^ 1] : at.links.bounds[(t ^ 1) + 1]][:_COMPARED]
    return not any(own.agrees(values[v]) for v in facing if v >= 0)  # a title may repeat a value


def _evidence(at: Places, values: list[Value], k: int, i: int, j: int, alone: bool) -> int:
    """Points for two values being rivals. `alone` says that no other is left over."""
    v, w, m, n = values[at.value[i]], values[at.value[j]], at.size[i], at.size[j]
    sides, measure, linked = at.links.beside(i, m, j, n), v.dimension(w), at.partner[i] == j
    vague = _is_vague(at, v, i) or _is_vague(at, w, j)
    # One number with two units stands for one thing, wherever it is.
    relabelled = linked and v.number == w.number and not vague and min(v.unit, w.unit) > 0
    if at.spare[k] >= 0:
        others = at.spare[k] - m * (at.partner[i] < 0) - n * (at.partner[j] < 0)
        alike = v.unit == w.unit > 0 or (measure >= 0 and sides)
        if others > (_SPARE if alike else sides + 2 * relabelled):
            return 0
    points = 2 * sides + min(measure + 1, 2) + alone + linked + relabelled - 2 * vague
    return 0 if v.agrees(w) else int(points)


def _is_vague(at: Places, value: Value, i: int) -> bool:
    """`one` is a number before a content word: `one cat`, but `the red one`."""
    if not value.vague:
        return False
    is_word = at.size[i] == 1 and not at.flags[i] & Is.CODE
    goes_on = i + 1 < at.links.bounds[at.links.text[i] + 1]
    return not (is_word and goes_on and at.flags[i + 1] & Is.CONTENT)


def _rival(at: Places, values: list[Value], i: int) -> tuple[int, int] | None:
    """The other text's value for the thing that has this one, though it has this one elsewhere.

    As in `2 cats, 3 dogs` and `3 cats, 2 dogs`; `Block 4, Floor 2` and `Block 2, Floor 4`; and
    `2 cats` and `a cat`.
    """
    flags, partner, bounds, t = at.flags, at.partner, at.links.bounds, at.links.text[i]
    own, past, rival = values[at.value[i]], i + at.size[i], -1
    ends = past == bounds[t + 1]
    counts = not ends and flags[past] & (Is.CONTENT | Is.VALUED) == Is.CONTENT
    thing = partner[past] if counts else -1
    if thing > bounds[t ^ 1]:
        before = thing - 1
        while before >= bounds[t ^ 1] and flags[before] & Is.VALUED and at.value[before] < 0:
            before -= 1
        if at.value[before] >= 0 and before + at.size[before] == thing:
            rival = before
        elif flags[thing - 1] & Is.ARTICLE and flags[thing - 1] & Is.CODE:
            plural = flags[past] & ~flags[thing] & Is.INFLECTED and at.weight[past] == 1
            return (thing - 1, thing - 1) if plural and own.number > 1 else None
    elif i > bounds[t] and flags[i - 1] & Is.CONTENT and (ends or flags[past] & Is.MARK):
        after = partner[i - 1] + 1
        rival = after if 0 < after < bounds[(t ^ 1) + 1] and at.value[after] >= 0 else -1
    elsewhere = rival >= 0 and partner[rival] >= 0 and partner[i] >= 0
    if elsewhere and not own.agrees(values[at.value[rival]]):
        return rival, rival + at.size[rival] - 1
    return None


def differ_in_unit(at: Places, values: list[Value], spans: Spans) -> bool:
    """Whether a conflict is of one number with two kinds of unit."""
    v, w = at.value[spans[0]], at.value[spans[2]]
    same_number = min(v, w) >= 0 and values[v].number == values[w].number
    return bool(same_number and values[v].dimension(values[w]) < 0)
