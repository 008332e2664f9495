"""Names: where one text names a person, place, date or model, the other names another."""

import numpy as np

import stsframe
from stsframe_conflicts.places import SAME, Array, Places
from stsframe_conflicts.vocabulary import (
    ARTICLE,
    CALENDAR,
    CAPITAL,
    CODE,
    CONTENT,
    NEGATOR,
    NUMBER,
    PRONOUN,
    PROPER,
    TITLE,
    VERB,
)

_COMPARED = 32  # names of each text that are tried each against each
_POSSIBLE, _SURE = 1, 2


@stsframe.kernel(interpret=True)
def _certainty(places: Places, capitals_tell: bool) -> Array:
    """How sure it is that each place holds a name."""
    bounds, flags, clause = places.bounds, places.flags, places.clause
    named = np.zeros(len(flags), np.int32)
    for text in range(len(bounds) - 1):
        start, end = bounds[text], bounds[text + 1]
        common = capitals = 0
        for i in range(start + 1, end):
            if flags[i] & CONTENT and not flags[i] & (PROPER | NUMBER | CODE | CALENDAR):
                common, capitals = common + 1, capitals + (flags[i] & CAPITAL > 0)
        headline = capitals == common > 1 or not capitals_tell
        for i in range(start, end):
            own, inside = flags[i], i > start and clause[i - 1] == clause[i]
            if own & (TITLE | PRONOUN | NUMBER | NEGATOR):
                continue
            if own & CODE:
                follows = inside and flags[i - 1] & CONTENT
                sure = not own & ARTICLE or (own & CAPITAL and follows and not headline)
                named[i] = _SURE * (sure and (own & (CONTENT | CAPITAL)) > 0)
            elif own & CONTENT and (own & PROPER or (own & CAPITAL and inside and not headline)):
                named[i] = _SURE
            elif own & CONTENT and (own & CALENDAR or (own & CAPITAL and not own & VERB)):
                named[i] = _POSSIBLE
    return named


@stsframe.kernel(interpret=True)
def _shortens(chars: Array, spans: Array, form: Array, named: Array, i: int, j: int) -> bool:
    """Whether the name at `i` is the initials of those from `j` on, or the start of that one."""
    start, end, word = spans[form[i]], spans[form[i] + 1], spans[form[j]]
    if 2 != end - start <= spans[form[j] + 1] - word - 2:
        same = True
        for k in range(end - start):
            same = same and chars[start + k] == chars[word + k] > ord("9")
        if same:
            return True
    letters = 0
    for at in range(start, end):
        if chars[at] == ord("."):
            continue
        if letters and j + 1 < len(named) and not named[j]:
            j += 1  # over `of` or `and`
        if j >= len(named) or not named[j] or chars[spans[form[j]]] != chars[at]:
            break
        letters, j = letters + 1, j + 1
    return letters >= max(2, min(3, (end - start) // 2 + 1))


@stsframe.kernel(interpret=True)
def _spelt_apart(chars: Array, spans: Array, form: Array, i: int, j: int, stop: int) -> int:
    """The place after the tokens from `j` on that spell the one at `i`, as `XJ-200` does `XJ200`.

    It is 0 if they do not.
    """
    at, end = spans[form[i]], spans[form[i] + 1]
    while at < end and j < stop:
        for k in range(spans[form[j]], spans[form[j] + 1]):
            if at < end and chars[k] == chars[at]:
                at += 1
            elif chars[k] not in (ord("-"), ord("/"), ord("."), ord("_")):
                return 0
        j += 1
    return j if at == end else 0


@stsframe.kernel(interpret=True)
def _cancel_respelt(
    chars: Array, spans: Array, form: Array, own: Array, others: Array, start: int, stop: int
) -> None:
    """Strike out each of the `own` names that the other text has in parts, and those parts."""
    for p in range(len(own)):
        j = start
        while own[p] >= 0 and j < stop:
            past = _spelt_apart(chars, spans, form, own[p], j, stop)
            if past:
                own[p] = -1
                for q in range(len(others)):
                    if j <= others[q] < past:
                        others[q] = -1
            j += 1


@stsframe.kernel(interpret=True)
def find(
    places: Places, spelling: tuple[Array, Array], values: Array, capitals_tell: bool, found: Array
) -> None:
    bounds, flags, form = places.bounds, places.flags, places.form
    partner, weight = places.partner, places.weight
    chars, spans = spelling
    named = _certainty(places, capitals_tell)
    left, count = np.empty((2, _COMPARED), np.int32), np.zeros(2, np.int32)
    for k in range(len(found)):
        first, middle, last = bounds[2 * k], bounds[2 * k + 1], bounds[2 * k + 2]
        for side in range(2):
            count[side] = 0
            for i in range(bounds[2 * k + side], bounds[2 * k + side + 1]):
                if not named[i] or count[side] == _COMPARED:
                    continue
                exact = flags[i] & (CODE | CALENDAR)
                same = weight[i] >= (1 if exact else SAME)
                if not same or (flags[i] & ARTICLE and not flags[partner[i]] & CAPITAL):
                    left[side, count[side]] = i
                    count[side] += 1
        if count[0] and count[1]:
            ours, theirs = left[0, : count[0]], left[1, : count[1]]
            _cancel_respelt(chars, spans, form, ours, theirs, middle, last)
            _cancel_respelt(chars, spans, form, theirs, ours, first, middle)
        best = 0
        for p in range(count[0]):
            for q in range(count[1]):
                i, j = left[0, p], left[1, q]
                if i < 0 or j < 0:
                    continue
                dated = flags[i] & flags[j] & CALENDAR
                if (
                    values[form[i]] == values[form[j]]
                    if dated
                    else (
                        _shortens(chars, spans, form, named[:last], i, j)
                        or _shortens(chars, spans, form, named[:middle], j, i)
                    )
                ):
                    left[0, p] = left[1, q] = -1
        for p in range(count[0]):
            for q in range(count[1]):
                i, j = left[0, p], left[1, q]
                if i < 0 or j < 0 or (flags[i] ^ flags[j]) & CALENDAR:
                    continue
                if not (flags[i] | flags[j]) & (PROPER | CODE | CALENDAR) and (
                    partner[i] == j or named[i] + named[j] < 2 * _SURE
                ):
                    continue  # common words with capitals, which may well be synonyms
                before = j == middle if i == first else partner[i - 1] == j - 1 >= middle
                after = j == last - 1 if i == middle - 1 else partner[i + 1] == j + 1
                # Doubt about the words is made up for by their standing in the same place.
                alone = count[0] <= 3 and count[1] <= 3 and named[i] == named[j] == _SURE
                evidence = named[i] + named[j] + before + after + (alone or partner[i] == j)
                evidence += 2 * (flags[i] & flags[j] & CALENDAR > 0)
                if evidence > max(best, 4):
                    best = evidence
                    found[k, 0] = found[k, 1] = i
                    found[k, 2] = found[k, 3] = j
