"""A set of distinct texts that can be searched while texts come and go."""

import numpy as np

from stsframe.link.similarity import Similarity
from stsframe.runtime.errors import UserError
from stsframe.text.collection import Records, Vectors
from stsframe.text.spelling import Rarity

MAX_TEXTS = 10_000_000
DRIFT = 0.05
"""The share of the texts that may come or go before rarity is counted again."""


def check_size(count: int) -> None:
    if count > MAX_TEXTS:
        raise UserError(f"{count:,} texts are too many to search; the limit is {MAX_TEXTS:,}")


class Collection:
    """One large segment, and ever smaller ones for later texts, which are merged as they grow.

    `segments` is replaced and never changed, so a search may go on during an update.
    """

    def __init__(self, similarity: Similarity, segments: list[Records], changes: int = 0) -> None:
        self._similarity, self.segments, self.changes = similarity, segments, changes
        self._rows: dict[Records, dict[str, int]] = {}

    @classmethod
    def of(cls, similarity: Similarity, texts: list[str]) -> "Collection":
        texts = sorted(texts)
        return cls(similarity, [Records(texts, None, similarity.vectors(texts))])

    def add(self, texts: list[str]) -> None:
        if texts:
            new = Records(texts, None, self._similarity.vectors(texts), self.segments[0].rarity)
            segments = [*self.segments, new]
            while len(segments) > 2 and 2 * len(segments[-1].texts) >= len(segments[-2].texts):
                segments[-2:] = [_merged(segments[-2:], new.rarity)]
            self._update(segments, len(texts))

    def remove(self, texts: list[str]) -> None:
        for segment in self.segments:
            if segment not in self._rows:
                self._rows[segment] = {text: row for row, text in enumerate(segment.texts)}
            rows = self._rows[segment]
            segment.present[[rows[text] for text in texts if text in rows]] = False
        self._update(self.segments, len(texts))

    def _update(self, segments: list[Records], changes: int) -> None:
        self.changes += changes
        if self.changes > DRIFT * segments[0].rarity.size:
            segments, self.changes = [_merged(segments, None)], 0
        self.segments = segments
        self._rows = {segment: rows for segment, rows in self._rows.items() if segment in segments}


def _merged(segments: list[Records], rarity: Rarity | None) -> Records:
    """The segments' present texts as one, sorted, so that it is just what a fresh one would be."""
    texts = [text for segment in segments for text in segment.texts]
    present = np.flatnonzero(np.concatenate([segment.present for segment in segments]))
    rows = sorted(present.tolist(), key=texts.__getitem__)
    kept = [texts[row] for row in rows]
    vectors = Vectors.joined([segment.vectors for segment in segments])
    return Records(kept, None, vectors.take(np.array(rows, np.int64)), rarity)
