"""Antonyms: each text has a word that the other lacks, and the two are opposites."""

import numpy as np

import stsframe
from stsframe_conflicts.places import Array, Places
from stsframe_conflicts.vocabulary import CONTENT, MARK, NEGATOR, NUMBER

_SYNONYM = 0.7  # the least weight of a link between words that can stand for each other
_SETTING = 4  # tokens on either side of a word


@stsframe.kernel(interpret=True)
def _in_one_setting(partner: Array, flags: Array, i: int, j: int, limits: Array) -> bool:
    """Whether words near `i` link to words near `j`. Small words need the very same neighbour."""
    first, middle, last = limits[0], limits[1], limits[2]
    if middle - first <= 2 and last - middle <= 2:
        return True
    reach = _SETTING if (flags[i] | flags[j]) & CONTENT else 1
    for near in range(max(i - reach, first), min(i + reach + 1, middle)):
        if near != i and partner[near] >= 0 and not flags[near] & MARK:
            gap = partner[near] - j
            if gap == near - i or (reach > 1 and abs(gap) <= reach and flags[near] & CONTENT):
                return True
    return False


@stsframe.kernel(interpret=True)
def find(places: Places, denied: Array, reach: Array, opposed: Array, found: Array) -> None:
    """Find the first unmatched word whose opposite stands in its setting in the other text.

    IN   denied          by clause, whether it is negated
    IN   reach, opposed  the vocabulary's antonyms
    OUT  found           (pairs, 4): each word's place, twice
    """
    bounds, flags, partner, weight = places.bounds, places.flags, places.partner, places.weight
    row, lemma_row, stem, base = places.row, places.lemma_row, places.stem, places.base
    clause = places.clause
    # The last unmatched place with each key. Places only grow, so stale entries are too low.
    by_row = np.full(len(reach), -1, np.int32)
    stems = 1
    for i in range(len(stem)):
        stems = max(stems, stem[i] + 1, base[i] + 1)
    by_stem, by_base = np.full(stems, -1, np.int32), np.full(stems, -1, np.int32)
    for k in range(len(found)):
        first, middle, last = bounds[2 * k], bounds[2 * k + 1], bounds[2 * k + 2]
        for j in range(middle, last):
            if weight[j] < 1:
                by_row[row[j]] = by_row[lemma_row[j]] = by_stem[stem[j]] = j
                if base[j] >= 0:
                    by_base[base[j]] = j
        for i in range(first, middle):
            if weight[i] == 1 or found[k, 0] >= 0:
                continue
            j = max(by_base[stem[i]], by_stem[base[i]] if base[i] >= 0 else -1)
            for own in (row[i], lemma_row[i]):
                for entry in range(reach[own], reach[own + 1]):
                    other = by_row[opposed[entry]]
                    if other >= middle and (j < middle or partner[i] == other):
                        j = other
            if j < middle or flags[i] & flags[j] & NUMBER:
                continue
            if (flags[i] & NEGATOR and denied[clause[i]]) or (
                flags[j] & NEGATOR and denied[clause[j]]
            ):
                continue
            # A word that has a synonym in the other text is not contradicted there.
            spoken_for = partner[i] != j and max(weight[i], weight[j]) >= _SYNONYM
            if not spoken_for and _in_one_setting(partner, flags, i, j, bounds[2 * k :]):
                found[k, 0] = found[k, 1] = i
                found[k, 2] = found[k, 3] = j
