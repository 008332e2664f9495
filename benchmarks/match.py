"""match beside character TF-IDF: top-1 accuracy, the threshold's quality, and candidate recall.

    python benchmarks/match.py [--develop] [--model NAME_OR_DIR]

The test data is the titles of amazon-google. Settings are chosen with `--develop`, which never
reads them: it tries thresholds and shares of the ranking on made-up products and on sentences.
"""

import argparse
import random
import re
import time
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
import shop
from sklearn.feature_extraction.text import TfidfVectorizer
from tabulate import tabulate

import stsframe
from stsframe.search import match
from stsframe.search.similarity import Judge


class Job(NamedTuple):
    """`gold` has each left text's right answers. Some left texts have none."""

    left: list[str]
    right: list[str]
    gold: dict[str, set[str]]


def job(rows: list[tuple[str, str, bool]]) -> Job:
    gold = defaultdict(set)
    for left, right, same in rows:
        if same:
            gold[left].add(right)
    return Job(sorted({row[0] for row in rows}), sorted({row[1] for row in rows}), dict(gold))


def amazon_google() -> Job:
    rows = []
    for part in ("train", "valid", "test"):
        for line in stsframe.data_file(f"amazon-google/{part}.txt").read_text("utf-8").splitlines():
            left, right = re.findall(r"COL title VAL (.*?) COL manufacturer", line)
            rows.append((left.strip(), right.strip(), line.endswith("1")))
    return job(rows)


def made_up() -> Job:
    rng = random.Random(1)
    products = shop.products(2200, rng)
    rng.shuffle(products)
    lefts = [shop.title(product, rng, 0.3) for product in products[:800]]
    rights = [shop.title(product, rng, 0.6) for product in products[200:]]
    return Job(lefts, rights, {a: {b} for a, b in zip(lefts[200:], rights, strict=False)})


def sentences(name: str) -> Job:
    data = stsframe.dataset(name)
    scores = data.scores or []
    rows = zip(data.texts_a, data.texts_b, scores, strict=True)
    whole = job([(a, b, score >= 4) for a, b, score in rows])
    left = sorted(set(whole.left) - set(whole.right))[::2][:800]
    return Job(left, whole.right, {text: whole.gold[text] for text in left if text in whole.gold})


def quality(task: Job, found: list[str | None]) -> dict[str, float]:
    """Recall is top-1 accuracy, over the left texts that have a right answer."""
    right = sum(b in task.gold.get(a, ()) for a, b in zip(task.left, found, strict=True))
    offered = sum(text is not None for text in found)
    return {"top-1 (recall)": right / len(task.gold), "precision": right / max(offered, 1)}


def ours(model: stsframe.Model, task: Job, threshold: float | None) -> list[str | None]:
    return [found.right_text for found in model.match(task.left, task.right, threshold=threshold)]


def tfidf(task: Job) -> list[str | None]:
    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4)).fit(task.left + task.right)
    cosines = vectors.transform(task.left) @ vectors.transform(task.right).T
    return [task.right[row] for row in cosines.toarray().argmax(axis=1)]


def kept(model: stsframe.Model, task: Job, sample: int) -> list[dict[str, Any]]:
    """The share of an exhaustive search's top K above the threshold that are candidates."""
    left = random.Random(1).sample(task.left, sample)
    scores = np.array([model.score([text] * len(task.right), task.right) for text in left])
    threshold = Judge(model).threshold(None, match.THRESHOLD)
    rows = []
    for top in (1, 5, 10):
        matcher = match.Matcher(model, task.right, top, threshold)
        chosen = np.zeros(scores.shape, bool)
        chosen[matcher.candidates(left, matcher.index.locate(left))] = True
        best = (np.argsort(np.argsort(-scores, axis=1), axis=1) < top) & (scores >= threshold)
        rows.append({"K": top, "kept": chosen[best].mean(), "pairs scored": chosen.mean()})
    return rows


def develop(model: stsframe.Model, sample: int) -> None:
    tasks = {"products": made_up()}
    tasks |= {name: sentences(name) for name in ("sick/train", "sts2012/MSRvid.train")}
    chosen = match.SCORE_SHARE
    for name, task in tasks.items():
        rows = [{"setting": "character TF-IDF", **quality(task, tfidf(task))}]
        for match.SCORE_SHARE in (0, 0.25, 0.5, 0.75, 1):
            figures = quality(task, ours(model, task, 0))
            rows.append({"setting": f"score's share {match.SCORE_SHARE}", **figures})
        match.SCORE_SHARE = chosen
        for threshold in (0.3, 0.4, 0.5, 0.6, 0.7):
            figures = quality(task, ours(model, task, threshold))
            rows.append({"setting": f"threshold {threshold}", **figures})
        print(name, tabulate(rows, "keys", floatfmt=".3f"), sep="\n")
        print(tabulate(kept(model, task, sample), "keys", floatfmt=".3f"), end="\n\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--develop", action="store_true")
    parser.add_argument("--model", default="default")
    parser.add_argument("--sample", type=int, default=150, help="left texts searched exhaustively")
    options = parser.parse_args()
    model = stsframe.load(options.model)
    model.threads = 1
    if options.develop:
        develop(model, options.sample)
        return
    task = amazon_google()
    print(f"{len(task.left)} left titles, {len(task.gold)} with a match; {len(task.right)} right")
    rows = []
    for name, run in {
        "character TF-IDF": lambda: tfidf(task),
        "match --threshold 0": lambda: ours(model, task, 0),
        "match": lambda: ours(model, task, None),
    }.items():
        start = time.process_time()
        rows.append({"": name, **quality(task, run()), "CPU s": time.process_time() - start})
    print(tabulate(rows, "keys", floatfmt=".3f"), end="\n\n")
    print(tabulate(kept(model, task, options.sample), "keys", floatfmt=".3f"))


if __name__ == "__main__":
    main()
