"""How well match's `confidence` tells right from wrong, beside TF-IDF's cosine and its margin.

    python benchmarks/confidence.py [--develop]
    python benchmarks/confidence.py --fit     # learns stsframe/search/confidence.json again

Fit again whenever the default model or the ranking changes. The jobs are in lookups.py.
"""

import argparse
import json
from collections import Counter
from typing import Any

import lookups
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from tabulate import tabulate

import stsframe
from stsframe.link import confidence, ranking
from stsframe.link.index import contents_of
from stsframe.scoring.scorer import load_scorer

RANKS = (1.0, 0.15, 0.15)  # the weights of a query's first three candidates in fitting


def fit() -> None:
    """Each kind of job counts equally, and each job also comes with small collections."""
    scorer, rows, right, weights, kinds = load_scorer(), [], [], [], []
    for kind, whole in lookups.fitting():
        for job in [whole, *(lookups.smaller(whole, size) for size in (2, 8, 60))]:
            found = contents_of(scorer, job.right)
            segments, known = found.collection.segments, [False] * len(job.left)
            listed = ranking.shortlist(found.similarity, segments, job.left, 1, known)
            rank = np.arange(len(listed.query)) - listed.query.searchsorted(listed.query)
            kept = np.flatnonzero(rank < len(RANKS))
            a, b = [job.left[q] for q in listed.query[kept]], [listed.texts[k] for k in kept]
            rows.append(confidence.inputs(listed.signs[kept], scorer.conflicts(a, b)))
            right += [text in job.gold.get(query, ()) for query, text in zip(a, b, strict=True)]
            weights += [RANKS[place] for place in rank[kept]]
            kinds += [kind] * len(kept)
    sizes = Counter(kinds)
    shares = np.array([len(kinds) / len(sizes) / sizes[kind] for kind in kinds])
    regression = LogisticRegression(C=3, fit_intercept=False, max_iter=2000)
    learnt = regression.fit(np.vstack(rows), right, shares * weights).coef_.reshape(2, -1).round(3)
    named = {
        kind: dict(zip(confidence.SIGNS, own.tolist(), strict=True))
        for kind, own in zip(confidence.KINDS, learnt, strict=True)
    }
    confidence.WEIGHTS.write_text(json.dumps(named, indent=1) + "\n")


def measure(model: stsframe.Model, job: lookups.Job) -> tuple[dict[str, Any], Any, Any]:
    found = model.match(job.left, job.right, threshold=0)
    right = np.array([one.right_text in job.gold.get(one.left_text, ()) for one in found])
    chance = np.array([one.confidence or 0 for one in found])
    cosines = lookups.tfidf_cosines(job)
    second, first = np.sort(cosines)[:, -2:].T
    best = zip(job.left, cosines.argmax(axis=1), strict=True)
    peer_right = [job.right[row] in job.gold.get(text, ()) for text, row in best]
    lonely = np.array([text not in job.gold for text in job.left])
    figures = {
        "AUC": roc_auc_score(right, chance),
        "score's": roc_auc_score(right, [one.score for one in found]),
        "TF-IDF + margin": roc_auc_score(peer_right, 2 * first - second),
        "right, of 0.85-0.95": right[abs(chance - 0.9) <= 0.05].mean(),
        "no partner, at 0.5": (chance[lonely] >= 0.5).mean(),
        "right kept, at 0.5": (chance[right] >= 0.5).mean(),
    }
    return figures, chance, right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--develop", action="store_true")
    options = parser.parse_args()
    if options.fit:
        fit()
    model = stsframe.load()
    jobs = lookups.development() if options.develop or options.fit else lookups.reported()
    results = {name: measure(model, job) for name, job in jobs.items()}
    rows = [{"": name, **figures} for name, (figures, _, _) in results.items()]
    print(tabulate(rows, "keys", floatfmt=".3f"), end="\n\n")
    chance, right = (np.concatenate([own[k] for own in results.values()]) for k in (1, 2))
    band = np.digitize(chance, [0.2, 0.4, 0.6, 0.8, 0.95])
    bands = [[sum(band == b), chance[band == b].mean(), right[band == b].mean()] for b in set(band)]
    print(tabulate(bands, ["matches", "mean confidence", "right"], floatfmt=".2f"))


if __name__ == "__main__":
    main()
