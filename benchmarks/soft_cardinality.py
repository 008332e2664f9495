"""The compiled SM features beside equations 1 and 2 in plain, memoised Python.

    python benchmarks/soft_cardinality.py

Both start from SICK's 9,927 tokenised pairs and the fitted idf, and remember nothing between
repeats. The results must be equal, and the compiled ones at least 20 times as quick in CPU time.
"""

import functools
import math
import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

import stsframe

TVERSKY = {"alpha": 1.9, "beta": 2.36, "bias": -0.97}
P = 0.39
REPEATS = 7


def tversky(
    a: str, b: str, alpha: float, beta: float, bias: float, n: int = 3, pad: int = 1
) -> float:
    """Equation 2."""
    if a == b:
        return 1.0
    x, y = grams(a, n, pad), grams(b, n, pad)
    shared = (x & y).total()
    c = shared + bias
    if not shared or c <= 0:
        return 0.0
    w_min, w_max = sorted([x.total() - shared, y.total() - shared])
    bottom = beta * (alpha * w_min + (1 - alpha) * w_max) + c
    return min(max(c / bottom, 0.0), 1.0) if bottom else 1.0


@functools.cache
def grams(word: str, n: int, pad: int) -> Counter[str]:
    word = " " * pad + word + " " * pad
    return Counter(word[k : k + n] for k in range(max(len(word) - n + 1, 1)))


def features(
    bags: Sequence[tuple[tuple[Any, ...], tuple[Any, ...]]],
    sim: Callable[[Any, Any], float],
    weights: Mapping[Any, float],
    p: float,
) -> list[list[float]]:
    """Tables 1 and 2 for each pair of bags."""
    soft = functools.cache(lambda a, b: sim(a, b) ** p)

    @functools.cache
    def cardinality(bag: tuple[Any, ...]) -> float:
        """Equation 1."""
        return sum(weights[a] / sum(soft(a, b) for b in bag) for a in bag)

    rows = []
    for first, second in bags:
        a, b, u = cardinality(first), cardinality(second), cardinality(first + second)
        i = a + b - u
        ratios = [(a, u), (a - i, a), (a - i, u), (b, u), (b - i, b), (b - i, u)]
        ratios += [(i, a), (i, b), (i, u), (u - i, max(i, (u - i) / 20))]
        rows.append([a, b, u, i, u - i, a - i, b - i, *(x / y if y > 0 else 0 for x, y in ratios)])
    return rows


def stems(tokens: Sequence[stsframe.Token]) -> tuple[str, ...]:
    words = [t.stem for t in tokens if not t.stop and any(map(str.isalnum, t.stem))]
    return tuple(words or (token.stem for token in tokens))


def idf(texts: Sequence[Sequence[str]]) -> dict[str, float]:
    frequency = Counter(word for text in texts for word in set(text))
    return {word: math.log((len(texts) + 1) / n) for word, n in frequency.items()}


def main() -> None:
    os.environ["STSFRAME_COMPILE"] = "always"
    parts = [stsframe.dataset(f"sick/{part}") for part in ("train", "trial", "test")]
    pairs = stsframe.Pairs(
        [text for part in parts for text in part.texts_a],
        [text for part in parts for text in part.texts_b],
    )
    spec = {"name": "soft_cardinality", "p": P, "word_sim": {"name": "tversky", **TVERSKY}}
    sm = stsframe.build("features", spec)
    sm.fit(pairs, None)
    tokens = pairs.tokens(sm.tokenizer)
    texts = [stems(tokens[text]) for text in range(len(tokens))]
    bags, weights = (
        [(texts[a], texts[b]) for a, b in zip(pairs.a, pairs.b, strict=True)],
        idf(texts),
    )

    def plain() -> Any:
        grams.cache_clear()
        return features(bags, functools.partial(tversky, **TVERSKY), weights, P)

    difference = np.abs(sm.extract(pairs) - np.array(plain())).max()
    seconds: dict[str, list[float]] = {"plain": [], "compiled": []}
    for _ in range(REPEATS):
        for name, work in ("plain", plain), ("compiled", lambda: sm.extract(pairs)):
            start = time.process_time()
            work()
            seconds[name].append(time.process_time() - start)
    slow, quick = (np.median(taken) for taken in seconds.values())
    print(f"{len(pairs):,} pairs, median of {REPEATS}; largest difference {difference:.1e}")
    print(f"plain {slow * 1000:.0f} ms, compiled {quick * 1000:.1f} ms: {slow / quick:.1f} times")
    if difference > 1e-9 or slow < 20 * quick:
        sys.exit("the compiled features differ, or are too slow")


if __name__ == "__main__":
    main()
