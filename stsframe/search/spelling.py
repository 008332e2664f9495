"""Texts as TF-IDF vectors of their spelling, weighted by one collection."""

import re
import string
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.preprocessing import normalize

from stsframe.text.tokens import Strings

WORD_SHARE = 0.3
"""The share of whole words and numbers in the cosine. The rest is character trigrams."""

_BUCKETS = 1 << 20
_UNSEEN = dict.fromkeys([*map(ord, string.punctuation + "‘’“”–—"), *range(0x300, 0x370)])
_PIECE = re.compile(r"\d+(?:\.\d+)*|[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+")


def _bare(word: str) -> str:
    """Without punctuation and accents, so that XJ-200 is spelt as XJ200 is."""
    return unicodedata.normalize("NFKD", word).translate(_UNSEEN) or word


def _trigrams(word: str) -> list[str]:
    padded = f" {_bare(word)} "
    return [padded[start : start + 3] for start in range(len(padded) - 2)]


def _pieces(word: str) -> list[str]:
    """The word, and its runs of letters and of digits, so that XJ200 meets XJ 200."""
    return list({_bare(word), *_PIECE.findall(word)})


def _counts(texts: Sequence[str], analyzer: Callable[[str], list[str]]) -> Any:
    """A row a text. Each distinct word is analysed once."""
    split = [text.casefold().split() or [" "] for text in texts]
    ids, words = Strings.intern(word for text in split for word in text)
    bounds = np.cumsum([0, *map(len, split)], dtype=np.int32)
    hasher = HashingVectorizer(
        analyzer=analyzer, n_features=_BUCKETS, norm=None, alternate_sign=False, dtype=np.float32
    )
    uses = sparse.csr_matrix((np.ones(len(ids), np.float32), ids, bounds))
    return uses @ hasher.transform(words)


class Spelling:
    """`matrix` has a unit row for each text of the collection, and `vectors` gives other texts'."""

    def __init__(self, collection: Sequence[str]) -> None:
        counts = self._counts(collection)
        self.frequency = np.bincount(counts.indices, minlength=2 * _BUCKETS)
        self._idf = (np.log((1 + len(collection)) / (1 + self.frequency)) + 1).astype(np.float32)
        self.matrix = self._weighted(counts)

    def vectors(self, texts: Sequence[str]) -> Any:
        return self._weighted(self._counts(texts))

    @staticmethod
    def _counts(texts: Sequence[str]) -> Any:
        return sparse.hstack([_counts(texts, _trigrams), _counts(texts, _pieces)], "csr")

    def _weighted(self, counts: Any) -> Any:
        counts.data = (1 + np.log(counts.data)) * self._idf[counts.indices]
        grams = normalize(counts[:, :_BUCKETS], copy=False) * (1 - WORD_SHARE) ** 0.5
        words = normalize(counts[:, _BUCKETS:], copy=False) * WORD_SHARE**0.5
        return sparse.hstack([grams, words], "csr", np.float32).sorted_indices()

    def rarest(self, vectors: Any, budget: int) -> Any:
        """Each row's rarest features, up to `budget` occurrences in the collection, or the rarest.

        A search with these costs the same however large the collection is.
        """
        frequency = self.frequency[vectors.indices]
        rows = np.repeat(np.arange(vectors.shape[0]), np.diff(vectors.indptr))
        order = np.lexsort((frequency, rows))
        before = np.cumsum(frequency[order]) - frequency[order]
        kept = vectors.copy()
        kept.data[order[before - before[vectors.indptr[rows]] > budget]] = 0
        kept.eliminate_zeros()
        return kept
