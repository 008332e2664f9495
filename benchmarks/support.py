"""The baselines of `task=support`, as run folders for `compare`; or `support`'s speed.

python benchmarks/support.py -o DIR [task.split=dev ...]
python benchmarks/support.py --speed default balanced
"""

import argparse
import itertools
import time
from pathlib import Path

import numpy as np

import stsframe
from stsframe.text.overlap import words


def containment(sources: list[str], claims: list[str]) -> list[float]:
    """The share of the claim's pairs of words that the source has; of one word, that word."""

    def share(known: list[str], asked: list[str]) -> float:
        if len(asked) < 2:
            return float(set(asked) <= set(known))
        pairs = set(itertools.pairwise(known))
        return float(np.mean([pair in pairs for pair in itertools.pairwise(asked)]))

    return list(map(share, map(words, sources), map(words, claims)))


def best_sentence(sources: list[str], claims: list[str]) -> list[float]:
    """Each of the claim's sentences is scored against its best in the source; the lowest counts."""
    model, found = stsframe.load(), []
    for texts in zip(sources, claims, strict=True):
        known, asked = ([p.text for p in stsframe.split(text)] or [text] for text in texts)
        scores = model.score(*zip(*itertools.product(known, asked), strict=True))
        found.append(float(np.nan_to_num(scores).reshape(len(known), -1).max(axis=0).min()))
    return found


def speed(name: str) -> None:
    """On those of SummEdits' sources that are about a page, with one summary each."""
    data = stsframe.dataset("support/summedits")
    pages = {a: b for a, b in zip(data.texts_a, data.texts_b, strict=True) if 2000 < len(a) < 5000}
    sources, claims = list(pages)[:40], list(pages.values())[:40]
    model = stsframe.load(name)
    model.support(sources[:2], claims[:2])  # loads the model
    start = time.process_time()
    model.support(sources, claims)
    print(f"{name}: {len(claims) / (time.process_time() - start):.1f} claims a CPU-second")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("overrides", nargs="*")
    parser.add_argument("-o", "--output", type=Path, default=Path("outputs/support"))
    parser.add_argument("--speed", nargs="+", metavar="MODEL")
    options = parser.parse_args()
    for model_name in options.speed or ():
        speed(model_name)
    for baseline in () if options.speed else (containment, best_sentence):
        folder = options.output / baseline.__name__
        print(stsframe.evaluate(baseline, ["support"], overrides=options.overrides, output=folder))
