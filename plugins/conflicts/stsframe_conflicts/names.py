"""Names: where one text names a person, place, date or model, the other names another."""

import numpy as np

import stsframe
from stsframe_conflicts.places import SAME, Array, Places
from stsframe_conflicts.vocabulary import (
    ARTICLE,
    BREAK,
    CALENDAR,
    CAPITAL,
    CODE,
    CONTENT,
    JOINER,
    MARK,
    NAMED,
    NEGATOR,
    NUMBER,
    PRONOUN,
    PROPER,
    TITLE,
    VALUED,
    VERB,
)

_COMPARED = 32  # names of each text that are tried each against each
_BESIDE_ITS_LIKE, _POSSIBLE, _SURE = -2, 1, 2  # the first counts only if both words are `NAMED`
_ENOUGH = 5  # points of evidence: two sure names, and one sign that they stand for the same thing
_SPARE_BESIDE_CODES = 6  # other unmatched words; with more, a shop is naming its other goods
_FEW = 3  # names left over, among which two sure ones are rivals wherever they stand


@stsframe.kernel(interpret=True)
def _certainty(places: Places) -> Array:
    """How sure it is that each place holds a name."""
    bounds, flags, clause = places.bounds, places.flags, places.clause
    named = np.zeros(len(flags), np.int32)
    for text in range(len(bounds) - 1):
        start, end = bounds[text], bounds[text + 1]
        common = capitals = 0
        for i in range(start + 1, end):
            if flags[i] & CONTENT and not flags[i] & (PROPER | NUMBER | CODE | CALENDAR):
                common, capitals = common + 1, capitals + (flags[i] & CAPITAL > 0)
        headline = capitals == common > 1
        for i in range(start, end):
            own, inside = flags[i], i > start and clause[i - 1] == clause[i]
            if (
                own & (TITLE | PRONOUN | NUMBER | NEGATOR)
                or own & (VALUED | CALENDAR | CODE) == VALUED
            ):
                continue
            if own & CODE:
                joined = i > start + 1 and flags[i - 1] & (MARK | BREAK | JOINER) == MARK  # `USB-A`
                follows = inside and flags[i - 2 if joined else i - 1] & CONTENT
                sure = not own & ARTICLE or (own & CAPITAL and follows and not headline)
                named[i] = _SURE * (sure and (own & (CONTENT | CAPITAL)) > 0)
                if own & ARTICLE and own & CAPITAL and not sure:  # `A Block`, or `A Syrian town`
                    named[i] = _POSSIBLE * (i + 1 < end and flags[i + 1] & CAPITAL > 0)
            elif own & CONTENT and (own & PROPER or (own & CAPITAL and inside and not headline)):
                named[i] = _SURE
            elif own & CONTENT and (own & CALENDAR or (own & CAPITAL and not own & VERB)):
                named[i] = _POSSIBLE
            elif own & CONTENT and own & NAMED:
                named[i] = _BESIDE_ITS_LIKE
    return named


@stsframe.kernel(interpret=True)
def _extends(spelling: tuple[Array, Array, Array], s: int, t: int) -> bool:
    """Whether one token's word is the other's with an ending, as `Israeli` is `Israel`'s."""
    form, chars, bounds = spelling
    x, y = bounds[form[s]], bounds[form[t]]
    m, n = bounds[form[s] + 1] - x, bounds[form[t] + 1] - y
    same = min(m, n) > 2 and abs(m - n) >= 2
    for k in range(min(m, n) if same else 0):
        same = same and chars[x + k] == chars[y + k] > ord("9")
    return bool(same)


@stsframe.kernel(interpret=True)
def _lengthens(places: Places, named: Array, i: int, end: int) -> bool:
    """Whether a name stands before another that both texts have."""
    after = i + 1 < end and places.clause[i + 1] == places.clause[i]
    return bool(after and named[i + 1] == _SURE and places.weight[i + 1] == 1)


@stsframe.kernel(interpret=True)
def _rivals(
    places: Places,
    spelling: tuple[Array, Array, Array],
    k: int,
    i: int,
    j: int,
    sides: int,
    spare: int,
) -> bool:
    """Whether two names in listings stand for the same thing.

    They do if they are nearly all that differs, or are codes of one pattern in one place.
    """
    token, bounds, flags, lemma = places.token, places.bounds, places.flags, places.lemma
    form, _, ends = spelling
    for x in range(bounds[2 * k], bounds[2 * k + 2]):  # a title may repeat a name
        if lemma[x] == lemma[j if x < bounds[2 * k + 1] else i] and not flags[x] & ARTICLE:
            return False
    others = spare - (1 if places.partner[i] < 0 else 0) - (1 if places.partner[j] < 0 else 0)
    if flags[i] & flags[j] & CODE:
        x, y = form[token[i]], form[token[j]]
        if ends[x + 1] - ends[x] == ends[y + 1] - ends[y]:
            return sides > 0 and others <= _SPARE_BESIDE_CODES
    proper = flags[i] & (PROPER | NAMED | CODE) and flags[j] & (PROPER | NAMED | CODE)
    return others <= (sides if proper else 0)


@stsframe.kernel(interpret=True)
def find(
    places: Places,
    spelling: tuple[Array, Array, Array],
    spare: Array,
    found: Array,
) -> None:
    """Find the two unmatched names that most surely stand for the same thing.

    IN   spelling  each token's form, and the forms' plain chars and bounds
    IN   spare     from `spare_words`
    OUT  found     (pairs, 4): each name's place, twice
    """
    token, bounds, flags = places.token, places.bounds, places.flags
    partner, weight = places.partner, places.weight
    named = _certainty(places)
    left, count = np.empty((2, _COMPARED), np.int32), np.zeros(2, np.int32)
    for k in range(len(found)):
        first, middle, last = bounds[2 * k], bounds[2 * k + 1], bounds[2 * k + 2]
        for side in range(2):
            count[side] = 0
            for i in range(bounds[2 * k + side], bounds[2 * k + side + 1]):
                if not named[i] or count[side] == _COMPARED:
                    continue
                other = flags[partner[i]] if partner[i] >= 0 else 0
                exact = flags[i] & (CODE | CALENDAR) or flags[i] & other & NAMED
                same = weight[i] >= (1 if exact else SAME)
                if not same or (flags[i] & other & ARTICLE and not other & CAPITAL):
                    left[side, count[side]] = i
                    count[side] += 1
        for p in range(count[0]):
            for q in range(count[1]):
                i, j = left[0, p], left[1, q]
                may_extend = min(i, j) >= 0 and not flags[i] & flags[j] & NAMED
                if may_extend and _extends(spelling, token[i], token[j]):
                    left[0, p] = left[1, q] = -1
        best = _ENOUGH - 1
        for p in range(count[0]):
            for q in range(count[1]):
                i, j = left[0, p], left[1, q]
                if i < 0 or j < 0 or (flags[i] ^ flags[j]) & CALENDAR:
                    continue
                both, either = flags[i] & flags[j], flags[i] | flags[j]
                certainty = 2 * _SURE if both & NAMED else named[i] + named[j]
                is_letter = both & CODE or (both & CAPITAL and certainty == 2 * _SURE)
                if both & ARTICLE or (either & ARTICLE and not is_letter):
                    continue
                if not (both & NAMED or either & (PROPER | CODE | CALENDAR)) and (
                    partner[i] == j or certainty < 2 * _SURE
                ):
                    continue  # common words with capitals, which may well be synonyms
                before = j == middle if i == first else partner[i - 1] == j - 1 >= middle
                after = j == last - 1 if i == middle - 1 else partner[i + 1] == j + 1
                # Doubt about the words is made up for by their standing in the same place.
                alone = max(count[0], count[1]) <= _FEW and certainty == 2 * _SURE
                if not (before or after):  # `Eric Holder` only says more than `Holder`
                    fuller = _lengthens(places, named, i, middle)
                    alone = alone and not (fuller or _lengthens(places, named, j, last))
                evidence = np.int64(certainty) + before + after + (alone or partner[i] == j)
                evidence += 2 * (both & CALENDAR > 0)
                sides = (1 if before else 0) + (1 if after else 0)
                if evidence > best and (
                    spare[k] < 0 or _rivals(places, spelling, k, i, j, sides, spare[k])
                ):
                    best = evidence
                    found[k, 0] = found[k, 1] = i
                    found[k, 2] = found[k, 3] = j
