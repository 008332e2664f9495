"""Word order between near twins: whether words have only moved, or have changed places."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching.aligner import Matcher
from stsframe_matching.links import Links
from stsframe_matching.sums import STOP
from stsframe_words import StringTable, find_rows

Array = NDArray[Any]

# What lies between things that may stand in any order; and last, the sign of a passive.
_JOINERS = StringTable.of(["and", "or", "nor", "&", ",", "/", "(", ")", "-", "by"])
_BY = _JOINERS.size - 1
_SAME = 0.75  # the least weight of a link between two words that say the same
# The power of the share of words that match. It halves the measures where a tenth do not, since
# texts in other words have another order as a matter of course.
_NEAR = 6
_MEANING = "words that have changed places"


@dataclass
class WordOrder(Matcher):
    """Whether two texts of nearly the same words have exchanged some of them.

    A phrase that moves to the other end of a sentence seldom changes its meaning. Two words that
    change places, round a third that stays, usually do. `exchanged` marks that, unless a list or a
    passive explains it; `parted` counts neighbours that are neighbours no longer. Both fade as the
    texts' words differ. Words are compared as the `greedy` aligner does.
    """

    def columns(self) -> list[stsframe.Column]:
        return [stsframe.Column(name, _MEANING, -1) for name in ("exchanged", "parted")]

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        found, lemmas = self._compare(pairs), pairs.tokens(self.tokenizer).strings("lemma")
        joiners = find_rows(*found.lemma_chars, _JOINERS, -1)
        measures: NDArray[np.float64] = _measure(found.links, lemmas.ids, joiners, found.kind)
        return measures


@stsframe.kernel(interpret=True)
def _measure(links: Links, lemma: Array, joiners: Array, kind: Array) -> Array:
    """Measure each pair.

    IN   lemma, kind  by token; joiners: by lemma, its row in `_JOINERS` or -1
    OUT  float64 (pairs, 2): the two columns
    """
    token, bounds, partner, weight, _ = links
    found, anchors = np.zeros((len(bounds) // 2, 2)), _anchors(links, lemma, len(joiners))
    lowest = np.empty(len(token) + 1, np.int32)  # the first partner of a content word from here on
    for k in range(len(found)):
        first, middle, last = bounds[2 * k], bounds[2 * k + 1], bounds[2 * k + 2]
        words, linked, passive = 0, 0.0, False
        for i in range(first, last):
            if kind[token[i]] < STOP:
                words, linked = words + 1, linked + np.float64(weight[i])
            passive = passive or (partner[i] < 0 and joiners[lemma[token[i]]] == _BY)
        lowest[middle] = last
        for i in range(middle - 1, first - 1, -1):
            counts = anchors[i] and kind[token[i]] < STOP
            lowest[i] = min(lowest[i + 1], partner[i]) if counts else lowest[i + 1]
        highest, exchanged, parted = -1, False, 0
        for i in range(first, middle):
            j, content = partner[i], kind[token[i]] < STOP
            if anchors[i] and highest > j > lowest[i + 1]:
                exchanged = exchanged or not 0 <= joiners[lemma[token[i]]] < _BY
            if anchors[i] and content:
                highest = max(highest, j)
            if content and i + 1 < middle and kind[token[i + 1]] < STOP:
                parted += 1 if min(j, partner[i + 1]) >= 0 and abs(partner[i + 1] - j) > 2 else 0
        near = 1.0
        for _ in range(_NEAR):
            near *= linked / max(words, 1)
        found[k, 0] = near if exchanged and not passive else 0.0
        found[k, 1] = near * min(parted, 2) / 2
    return found


@stsframe.kernel(interpret=True)
def _anchors(links: Links, lemma: Array, lemmas: int) -> Array:
    """Mark the places whose link is sure: a strong one, between words that each text has once."""
    token, bounds, partner, weight, _ = links
    latest, single = np.full(lemmas, -1, np.int32), np.ones(len(token), np.bool_)
    for t in range(len(bounds) - 1):
        for i in range(bounds[t], bounds[t + 1]):
            own = lemma[token[i]]
            if latest[own] >= bounds[t]:
                single[i] = single[latest[own]] = False
            latest[own] = i
    anchors = np.zeros(len(token), np.bool_)
    for i in range(len(token)):
        anchors[i] = weight[i] >= _SAME and single[i] and single[partner[i]]
    return anchors
