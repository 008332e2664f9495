"""The few passages of a source that may bear on a sentence."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Term = str | tuple[str, str]


def stems_of(texts: Sequence[str], tokenizer: Any) -> Iterator[list[str]]:
    """Each text's words, without punctuation."""
    tokens = tokenizer.tokenize(texts)
    stems, bounds = tokens.strings("stem"), tokens.bounds.tolist()
    known = [stem.lower() if any(map(str.isalnum, stem)) else "" for stem in stems.values]
    words = [known[k] for k in stems.ids.tolist()]
    return (list(filter(None, words[start:end])) for start, end in pairwise(bounds))


class Source:
    """A source's distinct passages, with those that hold each word and each pair of words."""

    def __init__(
        self, spans: dict[str, tuple[int, int]], stems: list[list[str]], vectors: NDArray[Any]
    ) -> None:
        self.passages, self.spans, self.vectors = list(spans), list(spans.values()), vectors
        self._terms: list[set[Term]] = [{*own, *pairwise(own)} for own in stems]
        self.holders: dict[Term, list[int]] = defaultdict(list)
        for place, terms in enumerate(self._terms):
            for term in terms:
                self.holders[term].append(place)

    def candidates(self, stems: list[str], cosines: NDArray[Any], most: int) -> list[int]:
        """A third are picked by meaning. A pick by words favours those that earlier ones lack."""
        count = len(self.passages)
        if count <= most:
            return list(range(count))
        weights = {
            term: math.log1p(count / len(self.holders[term])) / (1 + isinstance(term, tuple))
            for term in (*stems, *pairwise(stems))
            if term in self.holders
        }
        picked: list[int] = []
        for _ in range(most - most // 3):
            merit = np.zeros(count)
            for term, weight in weights.items():
                merit[self.holders[term]] += weight
            merit[picked] = -1
            picked.append(int(merit.argmax()))
            for term in weights.keys() & self._terms[picked[-1]]:
                weights[term] /= 4
        nearest = np.argsort(-cosines, kind="stable")[:most].tolist()
        return sorted(list(dict.fromkeys(picked + nearest))[:most])


def sources_of(texts: list[str], tokenizer: Any, encoder: Any, language: str) -> Iterator[Source]:
    """Their passages are analysed together, which is quicker."""
    spans: list[dict[str, tuple[int, int]]] = [{} for _ in texts]
    for text, own in zip(texts, spans, strict=True):
        for passage in stsframe.split(text, language):
            own.setdefault(passage.text, (passage.start, passage.end))
        if not own:
            own[text] = 0, len(text)
    if passages := [passage for own in spans for passage in own]:
        stems, vectors = list(stems_of(passages, tokenizer)), encoder.embed(passages)
        bounds = pairwise(accumulate(map(len, spans), initial=0))
        for own, (start, end) in zip(spans, bounds, strict=True):
            yield Source(own, stems[start:end], vectors[start:end])
