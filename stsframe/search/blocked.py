"""Searching only among the texts that share a query's block, such as its postcode."""

import bisect
from collections.abc import Sequence

import numpy as np

from stsframe.scoring.scorer import Scorer
from stsframe.search import ranking
from stsframe.search.collection import check_size
from stsframe.search.index import Hit, batch_size
from stsframe.search.kernels import Scope
from stsframe.search.segment import Segment
from stsframe.search.similarity import Similarity
from stsframe.search.spelling import Rarity
from stsframe.text.columns import tidy


class BlockedIndex:
    """One segment in which each block's texts lie together. Ids are positions."""

    def __init__(self, scorer: Scorer, texts: Sequence[str], blocks: Sequence[str]) -> None:
        check_size(len(texts))
        self._texts = texts
        self._ids: dict[tuple[str, str], list[int]] = {}
        for place, (block, text) in enumerate(zip(blocks, map(tidy, texts), strict=True)):
            if text:
                self._ids.setdefault((block, text), []).append(place)
        keys = sorted(self._ids)
        self._blocks, distinct = [block for block, _ in keys], [text for _, text in keys]
        self.similarity = Similarity(scorer, distinct)
        self._segment = Segment(distinct, self.similarity.vectors(distinct), Rarity.of(distinct))

    def search(
        self, query: Sequence[tuple[str, str]], top: int, threshold: float
    ) -> list[list[Hit]]:
        """The hits of each pair of a block and a text."""
        result, size = [], batch_size(top)
        for start in range(0, len(query), size):
            keys = [(block, tidy(text)) for block, text in query[start : start + size]]
            first = np.array([bisect.bisect_left(self._blocks, block) for block, _ in keys])
            end = np.array(
                [bisect.bisect(self._blocks, block) if text else 0 for block, text in keys]
            )
            scope = Scope(first, np.maximum(first, end), self._segment.present)
            texts, known = [text for _, text in keys], [key in self._ids for key in keys]
            listed = ranking.shortlist(self.similarity, [self._segment], texts, top, known, scope)
            found = ranking.best(self.similarity, listed, texts, top, threshold)
            for (block, _), own in zip(keys, found, strict=True):
                places = [(i, one) for one in own for i in self._ids[block, one.text][:top]]
                result.append([Hit(i, self._texts[i], *one[1:]) for i, one in places[:top]])
        return result
