"""WordNet::Similarity's path measure, as a word_sim."""

import functools
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe import Reason, Strings
from stsframe_wordnet.database import MEMO_SIZE, UsesWordNet, wordnet

log = logging.getLogger(__name__)

_VERB_ROOT = -1  # a number that no real synset has


@dataclass
class PathSimilarity(UsesWordNet):
    """One over the number of synsets on the shortest is-a path between two words' senses.

    Synonyms give 1. Verbs hang from one added root, as in WordNet::Similarity. Adjectives and
    adverbs have no hierarchy, and match their synonyms only. A word that WordNet lacks matches
    only itself.
    """

    layer = "lemma"
    reason = Reason.CLOSE_IN_WORDNET

    def __call__(self, a: str, b: str) -> float:
        return float(self.batch([a, b], np.array([0]), np.array([1]))[0])

    def batch(
        self, words: Sequence[str], left: NDArray[Any], right: NDArray[Any]
    ) -> NDArray[np.float64]:
        from stsframe_wordnet.path_kernel import path_similarities

        before = _ancestry.cache_info().misses
        tables = [_ancestry(word) for word in words]
        missing = sum(not len(table) for table in tables)
        # A hill climb asks about the same words again and again, and that is not news.
        if missing and len(words) > 2 and _ancestry.cache_info().misses > before:
            log.info(
                "%d of %d words are not in WordNet, and match only themselves", missing, len(words)
            )
        flat = np.concatenate([np.empty((0, 2), np.int32), *tables])
        synsets, ids = np.unique(flat[:, 0], return_inverse=True)
        return path_similarities(
            np.cumsum([0, *map(len, tables)]),
            ids,
            np.ascontiguousarray(flat[:, 1]),
            len(synsets),
            Strings.intern(word.lower() for word in words).ids,
            np.asarray(left, np.int32),
            np.asarray(right, np.int32),
        )


@functools.lru_cache(MEMO_SIZE)
def _ancestry(word: str) -> NDArray[np.int32]:
    """Rows of a synset at or above any of the word's senses, and the fewest steps up to it."""
    database = wordnet()
    fewest: dict[int, int] = {}
    for sense in database.senses(word):
        steps = database.ancestors(sense)
        if database.pos(sense) == "v":
            steps[_VERB_ROOT] = max(steps.values()) + 1
        for synset, count in steps.items():
            fewest[synset] = min(count, fewest.get(synset, count))
    return np.array(list(fewest.items()), np.int32).reshape(-1, 2)
