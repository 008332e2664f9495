"""Word order between near twins: whether words have only moved, or have changed places."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching.aligner import Matcher
from stsframe_matching.comparison import STOP
from stsframe_words import StringTable

# What lies between things that may stand in any order; and first, the sign of a passive.
_SMALL_WORDS, _BY = StringTable(["by", "and", "or", "nor", *"&,/()-"]), 0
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
        found, lemmas = self.compare(pairs), pairs.tokens(self.tokenizer).strings("lemma")
        links, partner, content = found.links, found.links.partner, found.kind < STOP
        small = _SMALL_WORDS.rows(lemmas.values).take(lemmas.ids).take(links.token)
        near = (links.per_pair(links.weight * content) / links.per_pair(content).clip(1)) ** _NEAR
        first = ~links.second
        # A link is sure if it is strong, and each text has its word once.
        once = ~found.repeated
        sure = np.flatnonzero(first & (links.weight >= _SAME) & once & once.take(partner))
        # Partners grow from pair to pair, so those of other pairs are never in the way.
        own, counts = partner.take(sure), content.take(sure)
        highest = np.maximum.accumulate(np.where(counts, own, -1))
        lowest = np.minimum.accumulate(np.where(counts, own, len(partner))[::-1])[::-1]
        pivots = sure[(highest > own) & (own > lowest) & (small.take(sure) <= _BY)]
        exchanged = np.zeros(len(pairs))
        exchanged[links.text[pivots] // 2] = 1
        exchanged[links.text[(small == _BY) & (partner < 0)] // 2] = 0
        linked = first & content & (partner >= 0)
        apart = linked[1:] & linked[:-1] & (abs(partner[1:] - partner[:-1]) > 2)
        apart &= links.text[1:] == links.text[:-1]
        parted = np.bincount(links.text[1:][apart] // 2, minlength=len(pairs))
        return np.array([near * exchanged, near * np.minimum(parted, 2) / 2], np.float64).T
