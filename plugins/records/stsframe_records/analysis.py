"""A batch of records as words and character n-grams, and how rare those are in the tables."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_records import cleaning, forms
from stsframe_records.overlap import Words

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

# Words and n-grams are counted by their hashes, so a saved model holds no record.
BUCKETS = 2**20


def folded_columns(fields: Sequence[str], texts: Sequence[str]) -> list[stsframe.Strings]:
    """For each field, every record's value."""
    rows = [stsframe.record_values(fields, text) for text in texts]
    columns = [stsframe.Strings.intern([row[f] for row in rows]) for f in range(len(fields))]
    return [stsframe.Strings(ids, list(map(cleaning.folded, values))) for ids, values in columns]


class Records(Words):
    """`values[f]` holds each record's plain value of field f."""

    def __init__(self, columns: Sequence[stsframe.Strings], kinds: Sequence[Any]) -> None:
        self.values = [
            stsframe.Strings(ids, [forms.plain(value, *form) for value in values])
            for (ids, values), form in zip(columns, kinds, strict=True)
        ]
        super().__init__(self.values)

    @functools.cached_property
    def word_hashes(self) -> NDArray[np.int64]:
        from sklearn.utils import murmurhash3_32

        return np.array([murmurhash3_32(word) % BUCKETS for word in self.words], np.int64)

    @functools.cached_property
    def _grams_of_words(self) -> "csr_matrix":
        from sklearn.feature_extraction.text import HashingVectorizer

        hasher = HashingVectorizer(
            analyzer="char_wb",
            ngram_range=(2, 3),
            n_features=BUCKETS,
            norm=None,
            alternate_sign=False,
            dtype=np.float32,
        )
        return hasher.transform(self.words or [""])[: len(self.words)]

    def counts(self, field: int | None) -> "csr_matrix":
        """The words of one field, or of the whole records."""
        return sum(self.word_counts) if field is None else self.word_counts[field]

    def grams(self, field: int | None) -> "csr_matrix":
        grams = self.counts(field) @ self._grams_of_words
        grams.sort_indices()
        return grams


@dataclass(frozen=True)
class Rarity:
    """In how many of `total` records each hash occurs. `hashes` are sorted."""

    hashes: NDArray[Any]
    counts: NDArray[Any]
    total: int

    @classmethod
    def of(cls, found: NDArray[Any], total: int) -> "Rarity":
        counts = np.bincount(found)
        hashes = np.flatnonzero(counts)
        return cls(hashes.astype(np.int32), counts[hashes].astype(np.int32), total)

    @functools.cached_property
    def weights(self) -> NDArray[Any]:
        """Each hash's inverse document frequency, scaled so that an unseen one has 1.

        Twenty imagined records keep a tiny table from making a word that occurs twice common.
        """
        counts = np.zeros(BUCKETS, np.float32)
        counts[self.hashes] = self.counts
        most = self.total + 20
        return (np.log(most / (counts + 1)) + 0.5) / np.float32(np.log(most) + 0.5)

    def vectors(self, counts: "csr_matrix") -> "csr_matrix":
        """Unit TF-IDF rows, made in place."""
        from sklearn.preprocessing import normalize

        counts.data = np.sqrt(counts.data) * self.weights[counts.indices]
        return normalize(counts, copy=False) if counts.shape[0] else counts
