"""Topical vectors beside plain skip-gram from the same corpus, on words in context (SCWS).

    python benchmarks/scws.py [VECTORS.npz]

Also shows the nearest words to a few words, each in two contexts.
"""

import argparse
import re

import numpy as np
from numpy.typing import NDArray
from scipy.stats import spearmanr

import stsframe
from stsframe_twe import TopicalVectors

Vector = NDArray[np.float32]

CONTEXTS = {
    "bank": [
        "The bank raised the interest rate on loans and deposits.",
        "They camped on the east bank of the river, near the lake.",
    ],
    "star": [
        "The star has twice the mass of the Sun, and a planet in orbit.",
        "The film made the actor a star in Hollywood.",
    ],
    "plant": [
        "The plant has green leaves, flowers and seeds.",
        "The company opened a plant for the production of cars.",
    ],
}


def target(model: TopicalVectors, context: str, topical: bool) -> Vector | None:
    """The unit vector of the word marked `<b>`, if it has one."""
    before, word, _ = re.split("</?b>", context)
    if [word.strip().lower()] != [known for known, _ in model.vectors(word, topical=False)]:
        return None
    place = len(model.vectors(before, topical=False))
    vector = model.vectors(re.sub("</?b>", "", context), topical)[place][1]
    return vector / np.linalg.norm(vector)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vectors", nargs="?")
    model = TopicalVectors.load(parser.parse_args().vectors)
    with stsframe.data_file("scws/ratings.txt").open(encoding="utf-8") as file:
        rows = [line.split("\t") for line in file]
    gold = np.array([float(row[7]) for row in rows])
    cosines = {}
    for name, topical in ("skip-gram", False), ("TWE-2", True):
        vectors = [[target(model, context, topical) for context in row[5:7]] for row in rows]
        cosines[name] = np.array([np.nan if a is None or b is None else a @ b for a, b in vectors])
    covered = ~np.isnan(cosines["TWE-2"])
    same = np.array([row[1].lower() == row[3].lower() for row in rows])
    print("Spearman on SCWS; a pair with an unknown word scores 0")
    for part, kept in ("all", same | ~same), ("known", covered), ("one word twice", covered & same):
        figures = []
        for name, values in cosines.items():
            scores = np.nan_to_num(values[kept]).round(5)
            rho = f"{spearmanr(scores, gold[kept])[0]:.3f}" if np.ptp(scores) else "constant"
            figures.append(f"{name} {rho}")
        print(f"{part} ({kept.sum()} pairs): {', '.join(figures)}")

    plain = model.table[: len(model.words)]
    plain = plain / np.linalg.norm(plain, axis=1, keepdims=True)
    for word in filter(model.words.__contains__, CONTEXTS):
        u, v = (dict(model.vectors(text))[word] for text in CONTEXTS[word])
        print(f"{word}: cosine {u @ v / np.linalg.norm(u) / np.linalg.norm(v):.2f}")
        for text, vector in zip(CONTEXTS[word], (u, v), strict=True):
            nearest = [model.words[row] for row in np.argsort(-(plain @ vector))[:6]]
            print(f"  {text} ->", ", ".join(near for near in nearest if near != word))


if __name__ == "__main__":
    main()
