"""Fits a shipped model's `same`, or measures it.

    python benchmarks/sameness.py MODEL [--write | --left-out | --speed]

With no option, it reports on twins/held_out.tsv, from which nothing is learnt. `--write` fits
`same` and replaces it in stsframe/models/. `--left-out` fits it without a fifth of the sources and
kinds of edit at a time, and reports on those.
"""

import argparse
import time
from typing import Any

import conflicts
import numpy as np
import twin_pairs
from sklearn.metrics import roc_auc_score
from tabulate import tabulate

import stsframe
from stsframe.components import model_config
from stsframe.config.compose import compose_model
from stsframe.scoring import storage
from stsframe.scoring.scorer import Scorer, load_scorer
from stsframe.scoring.shared_text import without_shared

# Of the pairs that the learner could have, the slow models take every Nth.
EVERY = {"default": 1, "balanced": 2, "best": 12, "multilingual": 5}
# Among the texts that a job compares, look-alikes outnumber duplicates, so they count more.
# So do the rated sentences, which are the only natural pairs that differ in many words.
_SAME, _DIFFERENT, _RATED = 2, 5, 4


class Training:
    """The learner is fitted on a quarter of the texts, while `differences` has not seen them."""

    def __init__(self, name: str) -> None:
        self.model, run = load_scorer(name), compose_model("same", [])
        config = self.model.config
        unused = compose_model("fast", [])["features"].keys() - run["features"].keys()
        own = {key: spec for key, spec in config["features"].items() if key not in unused}
        parts = {"features": own | {"differences": "differences"}}
        parts |= {"learner": run["learner"], "output": run["output"], "search": {}}
        self.many = EVERY[name] <= 2
        if not self.many:  # too few pairs for two sets of weights, or to favour a source
            parts["learner"] = run["learner"] | {"by": None}
        whole = model_config.resolve(config | parts, config["language"], config["seed"])
        self.judge = Scorer(whole, None, self.model)
        rows = twin_pairs.training(other_languages=name == "multilingual")
        self.sources = np.array([row.source for row in rows])
        self.same = np.array([row.same for row in rows], float)
        self.texts = np.array([without_shared(row.a, row.b) for row in rows], object)
        self.late = np.array([twin_pairs.is_late(row) for row in rows])
        self.sampled = np.arange(len(rows)) % EVERY[name] == 0

    def _pairs(self, rows: Any) -> stsframe.Pairs:
        return self.judge.pairs(*self.texts[rows].T)

    def fit(self, rows: Any) -> Scorer:
        judge, early, late = self.judge, rows & ~self.late, rows & self.late & self.sampled
        judge.pipeline.prepare()
        differences = judge.pipeline.extractors["differences"]
        differences.fit(self._pairs(early), self.same[early])
        rated = np.where(np.char.startswith(self.sources[late], "sts"), _RATED, 1)
        times = np.where(self.same[late], _SAME, _DIFFERENT) * rated
        counted = np.repeat(
            np.arange(late.sum()), times if self.many else 2 - self.same[late].astype(int)
        )
        matrix, same = judge.features(*self.texts[late].T)[counted], self.same[late][counted]
        judge.learners.fit(matrix, same, None, np.zeros(len(same), np.int64))
        differences.fit(self._pairs(rows), self.same[rows])
        names, sizes = np.unique(self.sources[rows], return_counts=True)
        judge.training_sets = [
            {"name": n, "n": k} for n, k in zip(names.tolist(), sizes.tolist(), strict=True)
        ]
        self.model.sameness = judge
        return self.model


def _figures(same: Any, chances: Any, scores: Any) -> list[float]:
    merged = chances >= 0.5
    areas = [roc_auc_score(same, values) for values in (chances, scores)]
    return [merged[same].mean(), merged[~same].mean(), *areas]


_HEADERS = ["Pairs", "Same, at 0.5", "Different, at 0.5", "AUC of same", "AUC of score"]


def left_out(name: str) -> str:
    data = Training(name)
    kinds = np.array([twin_pairs.kind(source) for source in data.sources])
    names, fold = np.unique(kinds, return_inverse=True)
    found, same = np.zeros((2, len(kinds))), data.same == 1
    for k in range(5):
        rows = fold % 5 == k
        answer = data.fit(~rows).judge(*data.texts[rows].T)
        found[:, rows] = answer.same, answer.scores
    parts = {kind: kinds == kind for kind in names if 0 < same[kinds == kind].mean() < 1}
    parts["all of the project's own"] = own = np.char.startswith(kinds, "own/")
    parts["all public"] = ~own
    table = [[kind, k.sum(), *_figures(same[k], *found[:, k])] for kind, k in parts.items()]
    return tabulate(table, ["Left out", *_HEADERS], "github", floatfmt=".2f")


def twins(name: str) -> str:
    model, rows = (
        stsframe.load(name),
        conflicts.triples(twin_pairs.TEMPLATES.with_name("held_out.tsv")),
    )
    texts, others = (
        [r["text"] for r in rows] * 2,
        [r[c] for c in ("same", "different") for r in rows],
    )
    found, same = model.predict(texts, others), np.arange(len(texts)) < len(rows)
    merged = [model.dedupe(pair)[1].group == 1 for pair in zip(texts, others, strict=True)]
    index = model.index(texts[: len(rows)])
    served = [
        any(hit.text == text and hit.confidence >= 0.5 for hit in index.search(query, top=1))
        for text, query in zip(texts, others, strict=True)
    ]
    table = [
        [job, np.mean(done, where=same), np.mean(done, where=~same)]
        for job, done in [
            ("same >= 0.5", found.same >= 0.5),
            ("merged", merged),
            ("served", served),
        ]
    ]
    return tabulate(table, [name, "The same thing", "Near twins"], "github", floatfmt=".2f")


def speed(name: str) -> str:
    """The least CPU time of five turns each, on one thread."""
    model, sets = stsframe.load(name), [stsframe.dataset(f"{n}/train") for n in ("stsb", "sick")]
    a, b = (
        [text for one in sets for text in getattr(one, side)] for side in ("texts_a", "texts_b")
    )
    model.threads, times = 1, np.zeros((6, 2))
    for turn, k in np.ndindex(times.shape):
        start = time.process_time()
        (model.score, model.same)[k](a, b)
        times[turn, k] = time.process_time() - start
    score, same = times[1:].min(axis=0)
    return f"on {len(a):,} pairs, same takes {same / score - 1:.0%} longer than score"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=EVERY)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--left-out", action="store_true")
    parser.add_argument("--speed", action="store_true")
    options = parser.parse_args()
    if options.write:
        data = Training(options.name)
        data.fit(np.ones(len(data.same), bool)).save(storage.find(options.name))
    else:
        print((left_out if options.left_out else speed if options.speed else twins)(options.name))


if __name__ == "__main__":
    main()
