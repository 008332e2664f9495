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
    text, free = places.links.text, np.flatnonzero(places.close & (places.weight < 1))
    second = text[free] & 1 == 1
    ours, theirs = free[~second], free[second]

    def last(own: Array, wanted: Array, *keys: Array) -> Iterator[tuple[int, int]]:
        """Those of `own` whose pair has their `wanted` key among `theirs`, and the last such."""
        if not len(own) or not len(theirs):
            return iter(())
        size = len(text) + 1
        span = int(max(wanted.max(), *(key.max() for key in keys))) + 2
        listed = np.sort(np.concatenate(
            [((text[theirs] // 2 * span + key + 1) * size + theirs)[key >= 0] for key in keys]
        ))  # fmt: skip
        asked = text[own] // 2 * span + wanted + 1
        found, place = np.divmod(
            np.append(listed, -1)[listed.searchsorted((asked + 1) * size) - 1], size
        )
        return each(own[found == asked], place[found == asked])

    prefixed = ours[places.base[ours] >= 0]
    found = dict(last(prefixed, places.base[prefixed], places.stem[theirs]))
    if (bases := places.base[theirs]).max(initial=-1) >= 0:
        for i, j in last(ours, places.stem[ours], bases):
            found[i] = max(j, found.get(i, -1))
    row, lemma_row = places.row[ours], places.lemma_row[ours]
    own, rows = np.append(ours, ours[row != lemma_row]), np.append(row, lemma_row[row != lemma_row])
    sizes = table.reach[rows + 1] - table.reach[rows]
    opposed = table.opposed[stsframe.ranges(table.reach[rows], sizes)]
    keys = (np.where(key[theirs], key[theirs], -1) for key in (places.row, places.lemma_row))
    for i, j in last(own.repeat(sizes), opposed, *keys):
        if i not in found or places.partner[i] == j:
            found[i] = j
    return dict(sorted(found.items()))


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
