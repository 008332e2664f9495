"""Texts as TF-IDF vectors of their spelling. Saved indexes hold these features' hashes."""

import functools
import itertools
import re
import string
import unicodedata
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stsframe.runtime.kernels import kernel
from stsframe.runtime.threads import spans
from stsframe.text.tokens import Strings

Array = NDArray[Any]

FEATURE_BITS = 28
WORD = 1 << FEATURE_BITS - 1
"""Features from here on are words, and those below are trigrams."""

WORD_SHARE = 0.3
"""The share of whole words and numbers in the cosine. The rest is character trigrams."""

_UNSEEN = dict.fromkeys([*map(ord, string.punctuation + "‘’“”–—"), *range(0x300, 0x370)])
_RUN = re.compile(r"\d+(?:\.\d+)*|[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+")
_LONGEST_KEPT = 30  # longer words seldom recur, and would make the cache large


class Sparse(NamedTuple):
    """Row `i` has the sorted `features[bounds[i] : bounds[i + 1]]`, each with a weight."""

    bounds: NDArray[np.int64]
    features: NDArray[np.int32]
    weights: NDArray[np.float64]


def _word_features(word: str) -> list[int]:
    """Hashes of the word's trigrams, of the word, and of its runs of letters and of digits.

    Punctuation and accents are left out, so that XJ-200 is spelt as XJ200 is, and meets XJ 200.
    """
    # Letter by letter, since normalising a long run of marks at once takes quadratic time.
    plain = word if word.isascii() else "".join(unicodedata.normalize("NFKD", c) for c in word)
    bare = plain.translate(_UNSEEN) or word
    padded = f" {bare} "
    trigrams = [zlib.crc32(padded[i : i + 3].encode()) % WORD for i in range(len(bare))]
    return trigrams + [WORD | zlib.crc32(w.encode()) % WORD for w in {bare, *_RUN.findall(word)}]


_known_features = functools.lru_cache(1 << 16)(_word_features)


def _counts(texts: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """Each text's distinct features, in order: the text's number, the feature, and its count."""
    split = [text.casefold().split() for text in texts]
    ids, words = Strings.intern(itertools.chain.from_iterable(split))
    found = [_word_features(w) if len(w) > _LONGEST_KEPT else _known_features(w) for w in words]
    sizes = np.fromiter(map(len, found), np.int64, len(found))
    own = np.fromiter(itertools.chain.from_iterable(found), np.int64, sizes.sum())
    ends, sizes = sizes.cumsum()[ids], sizes[ids]
    rows = np.repeat(np.repeat(np.arange(len(texts)), list(map(len, split))), sizes)
    features = own[np.repeat(ends - sizes.cumsum(), sizes) + np.arange(len(rows))]
    keys, counts = np.unique(rows << FEATURE_BITS | features, return_counts=True)
    return keys >> FEATURE_BITS, keys & (1 << FEATURE_BITS) - 1, counts


class Rarity(NamedTuple):
    """In how many of `size` texts each of the sorted `features` occurs."""

    features: NDArray[np.int32]
    frequency: NDArray[np.int32]
    size: int

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Rarity":
        parts = [_counts(texts[span])[1].astype(np.int32) for span in spans(texts, texts, 1)]
        last = np.array([1 << FEATURE_BITS], np.int32)  # so that every look-up lands somewhere
        features, frequency = np.unique(np.concatenate([*parts, last]), return_counts=True)
        return cls(features, frequency.astype(np.int32), len(texts))

    def vectors(self, texts: Sequence[str]) -> Sparse:
        """A unit row for each text."""
        rows, wide, counts = _counts(texts)
        features = wide.astype(np.int32)
        place = self.features.searchsorted(features)
        frequency = np.where(self.features[place] == features, self.frequency[place], 0)
        weights = (1 + np.log(counts)) * (1 + np.log((1 + self.size) / (1 + frequency)))
        is_word = features >= WORD
        part = 2 * rows + is_word
        share = np.where(is_word, WORD_SHARE, 1 - WORD_SHARE)
        weights *= np.sqrt(share / np.bincount(part, weights**2)[part])
        return Sparse(rows.searchsorted(np.arange(len(texts) + 1)), features, weights)


@kernel(interpret="elements")
def _overlaps(left: Array, right: Array, one: Sparse, other: Sparse, found: Array) -> None:
    """How the spellings of pairs of rows overlap.

    left, right IN  (pairs,) int64: each pair's row in `one`, and in `other`
    found       OUT (pairs, 3) float64 zeros: the cosine, and each side's share that the other has
    """
    for pair in range(len(left)):
        i, i_end = one.bounds[left[pair]], one.bounds[left[pair] + 1]
        j, j_end = other.bounds[right[pair]], other.bounds[right[pair] + 1]
        while i < i_end and j < j_end:
            mine, theirs = one.features[i], other.features[j]
            if mine == theirs:
                found[pair, 0] += one.weights[i] * other.weights[j]
                found[pair, 1] += one.weights[i] * one.weights[i]
                found[pair, 2] += other.weights[j] * other.weights[j]
            i += mine <= theirs
            j += mine >= theirs


def overlaps(one: Sparse, left: Array, other: Sparse, right: Array) -> NDArray[np.float64]:
    """For each pair of rows: the cosine, and the share of each side that the other has too."""
    found = np.zeros((len(left), 3))
    _overlaps(left, right, one, other, found)
    return found
