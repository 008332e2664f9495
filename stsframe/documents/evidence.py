"""The few passages of a source that may bear on a sentence."""

import math
from collections import defaultdict

import numpy as np

from stsframe.scoring.scorer import Scorer
from stsframe.text.overlap import words
from stsframe.text.passages import split

_BY_WORDS, _BY_MEANING = 4, 2


class Source:
    """A source's distinct passages, ready to be searched."""

    def __init__(self, text: str, scorer: Scorer) -> None:
        found = [passage.text for passage in split(text, scorer.config["language"])]
        self.passages = list(dict.fromkeys(found)) or [text]
        self._scorer = scorer
        few = len(self.passages) <= _BY_WORDS + _BY_MEANING
        self._vectors = None if few or not scorer.encoder else scorer.embed(self.passages)
        self._holders: dict[str, list[int]] = defaultdict(list)
        for place, passage in enumerate(self.passages):
            for term in _terms(passage):
                self._holders[term].append(place)

    def candidates(self, sentence: str) -> list[int]:
        """In the source's order. Each pick by words favours those that earlier picks lack."""
        count = len(self.passages)
        if count <= _BY_WORDS + _BY_MEANING:
            return list(range(count))
        holders = {t: self._holders[t] for t in _terms(sentence) if t in self._holders}
        weights = {t: math.log1p(count / len(h)) / (1 + (" " in t)) for t, h in holders.items()}
        picked: list[int] = []
        for _ in range(_BY_WORDS):
            merit = np.zeros(count)
            for term, weight in weights.items():
                merit[holders[term]] += weight
            merit[picked] = -1
            picked.append(int(merit.argmax()))
            for term in weights.keys() & _terms(self.passages[picked[-1]]):
                weights[term] /= 4
        if self._vectors is not None:
            cosines = self._vectors @ self._scorer.embed([sentence])[0]
            cosines[picked] = -2
            picked += np.argsort(-cosines, kind="stable")[:_BY_MEANING].tolist()
        return sorted(picked)


def _terms(text: str) -> dict[str, None]:
    stems = [word[:5] if word.isalpha() else word for word in words(text)]
    return dict.fromkeys([*stems, *map(" ".join, zip(stems, stems[1:], strict=False))])  # noqa: RUF007
