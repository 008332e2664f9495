"""Antonyms: each text has a word that the other lacks, and the two are opposites."""

from collections.abc import Container, Iterator

import numpy as np

import stsframe
from stsframe_conflicts.places import Array, Places, Spans
from stsframe_conflicts.vocabulary import Is, Vocabulary
from stsframe_matching import each

_SYNONYM = 0.7  # the least weight of a link between words that can stand for each other
_SETTING = 4  # tokens on either side of a word


def find(places: Places, at: Places, table: Vocabulary, denied: Container[int]) -> Iterator[Spans]:
    """Each unmatched word whose opposite stands in its setting in the other text."""
    for i, j in _opposites(places, table).items():
        if at.flags[i] & at.flags[j] & Is.NUMBER:
            continue
        if any(at.flags[k] & Is.NEGATOR and at.clause[k] in denied for k in (i, j)):
            continue
        # A word that has a synonym in the other text is not contradicted there.
        spoken_for = at.partner[i] != j and max(at.weight[i], at.weight[j]) >= _SYNONYM
        if not spoken_for and _in_one_setting(at, i, j):
            yield i, i, j, j


def _opposites(places: Places, table: Vocabulary) -> dict[int, int]:
    """For each word of a first text, the second's last that is its opposite, by prefix or list."""
    free = np.flatnonzero(places.close & (places.weight < 1))
    second = places.links.second[free]
    ours, theirs, found = free[~second], free[second], dict[int, int]()
    if not (len(ours) and len(theirs)):
        return found
    stem, base = places.stem, places.base
    for own, other in ((base, stem), (stem, base)):
        for i, j in _last(places, ours, own[ours], theirs, other[theirs]):
            found[i] = max(j, found.get(i, -1))
    # Each place twice, for its form and for its lemma. Row 0 is that of unlisted words.
    both = np.array([places.row[free], places.lemma_row[free]]).T
    rows, offered = both[~second].ravel(), both[second].ravel()
    sizes = table.reach[rows + 1] - table.reach[rows]
    opposed = table.opposed[stsframe.ranges(table.reach[rows], sizes)]
    asking = ours.repeat(2).repeat(sizes)
    for i, j in _last(places, asking, opposed - 1, theirs.repeat(2), offered - 1):
        if i not in found or places.partner[i] == j:
            found[i] = j
    return dict(sorted(found.items()))


def _last(
    places: Places, ours: Array, wanted: Array, theirs: Array, keys: Array
) -> Iterator[tuple[int, int]]:
    """Each of `ours` whose pair has its wanted key among `theirs`, and the last that has it."""
    asked, offered = np.zeros((2, max(wanted.max(initial=0), keys.max()) + 2), np.bool_)
    asked[wanted] = offered[keys] = True
    both = np.append(asked[:-1] & offered[:-1], False)  # a key of -1 is none
    ours, wanted = ours[both[wanted]], wanted[both[wanted]]
    theirs, keys = theirs[both[keys]], keys[both[keys]]
    if not len(theirs):
        return iter(())
    text = places.links.text
    wanted, keys = text[ours] + 1 << 32 | wanted, text[theirs] << 32 | keys
    order = keys.argsort(kind="stable")
    last = order[keys[order].searchsorted(wanted, "right") - 1]
    return each(ours[keys[last] == wanted], theirs[last[keys[last] == wanted]])


def _in_one_setting(at: Places, i: int, j: int) -> bool:
    """Whether words near `i` link to words near `j`. Small words need the very same neighbour."""
    t, flags = at.links.text[i], at.flags
    first, middle, last = at.links.bounds[t : t + 3]
    if middle - first <= 2 and last - middle <= 2:
        return True
    reach = _SETTING if (flags[i] | flags[j]) & Is.CONTENT else 1
    for near in range(max(i - reach, first), min(i + reach + 1, middle)):
        if near != i and at.partner[near] >= 0 and not flags[near] & Is.MARK:
            gap = at.partner[near] - j
            if gap == near - i or (reach > 1 and abs(gap) <= reach and flags[near] & Is.CONTENT):
                return True
    return False
