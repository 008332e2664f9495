"""Groups that form round one representative each."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe import Records

_FIRST_SAMPLED = 20
_WORD = re.compile(r"\w+|[^\w\s.,;:!'-]")


@dataclass
class Representatives:
    """Takes the records in order. Each joins its best representative, or becomes one.

    So groups cannot chain. Nor does a record join if its log-odds against a member are under
    `apart`, as those of "2 pills" and "8 pills" are, though both are near "pills". It is checked
    against the first members and each later one that brought a new word, `sample` at most.
    """

    apart: float = -4.0
    sample: int = 100

    def cluster(
        self, records: Records, a: NDArray[Any], b: NDArray[Any], odds: NDArray[Any], ask: Any
    ) -> NDArray[np.int64]:
        def asked(pairs: list[tuple[int, int]]) -> list[float]:
            return list(ask(*np.array(pairs, np.int64).reshape(-1, 2).T).tolist())

        earlier: dict[int, list[int]] = defaultdict(list)
        for one, later in zip(a[odds > 0].tolist(), b[odds > 0].tolist(), strict=True):
            earlier[later].append(one)
        groups = _Groups(records.texts, self.sample)
        waiting = set(earlier)
        while waiting:  # all whose earlier neighbours have their groups are placed together
            ready = [text for text in sorted(waiting) if waiting.isdisjoint(earlier[text])]
            pairs = sorted({(groups.home[one], text) for text in ready for one in earlier[text]})
            options: dict[int, list[int]] = defaultdict(list)
            for value, (home, text) in sorted(zip(asked(pairs), pairs, strict=True)):
                options[text] += [home] * (value > 0)
            checked: dict[tuple[int, int], int] = defaultdict(int)
            while offers := [(own[-1], text) for text, own in sorted(options.items()) if own]:
                pairs = [(m, t) for h, t in offers for m in groups.samples[h][checked[h, t] :]]
                checked.update({(h, t): len(groups.samples[h]) for h, t in offers})
                refused = {
                    t for (_, t), v in zip(pairs, asked(pairs), strict=True) if v < self.apart
                }
                for home, text in offers:
                    if text in refused:
                        options[text].pop()
                    elif checked[home, text] == len(groups.samples[home]):
                        groups.add(home, text)
                        del options[text]
            waiting -= set(ready)
        return np.array(groups.home, np.int64)


class _Groups:
    def __init__(self, texts: list[str], most: int) -> None:
        self._texts, self._most = texts, most
        self.home = list(range(len(texts)))
        self.samples: dict[int, list[int]] = defaultdict(list)
        self._words: dict[int, set[str]] = defaultdict(set)

    def add(self, home: int, text: int) -> None:
        self.home[text] = home
        sample, known = self.samples[home], self._words[home]
        words = set(_WORD.findall(self._texts[text].casefold()))
        if len(sample) < self._most and (len(sample) < _FIRST_SAMPLED or not words <= known):
            sample.append(text)
            known |= words
