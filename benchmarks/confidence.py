"""How well match's `confidence` tells right from wrong, beside TF-IDF's cosine and its margin.

    python benchmarks/confidence.py [--model NAME] [--develop]
    python benchmarks/confidence.py [--model NAME] --fit    # replaces it in stsframe/models/

Fit again whenever the model, its `same` or the ranking changes. The jobs are in lookups.py.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import lookups
import numpy as np
from scipy import optimize, special
from sklearn.metrics import roc_auc_score
from tabulate import tabulate

import stsframe
from stsframe.link import confidence, ranking
from stsframe.link.index import contents_of
from stsframe.scoring import storage
from stsframe.scoring.scorer import Scorer, load_scorer
from stsframe.text.columns import tidy

RANKS = np.array([1.0, 0.15, 0.15])  # the weights of a query's first three candidates in fitting
# The most queries of a job, and texts that are no answer. The slow models borrow their weights.
SIZES = {"default": (200, None), "balanced": (40, 30)}
_RIDGE = 0.3
_LONELY = 0.5  # the weight of a query with no partner, so that those count as a fifth of all

Case = tuple[str, lookups.Job, ranking.Candidates]


def candidates(scorer: Scorer, job: lookups.Job) -> ranking.Candidates:
    held, texts = contents_of(scorer, job.right), list(map(tidy, job.left))
    asked = stsframe.Records(texts, None, held.similarity.vectors(texts))
    given = held.similarity, held.retriever, held.collection.segments, asked
    return ranking.candidates(*given, 1, [False] * len(texts))


def cases(scorer: Scorer, queries: int, others: int | None) -> Iterator[Case]:
    """Each job also comes with small collections."""
    for kind, job in lookups.fitting():
        whole = lookups.thinned(job, queries, others)
        for one in [
            whole,
            *(lookups.smaller(whole, size) for size in (2, 8, 60)[: queries // 30 + 1]),
        ]:
            yield kind, one, candidates(scorer, one)


def examples(scorer: Scorer, case: Case, labelled: bool) -> list[Any]:
    """For each query's first candidates: the two factors' inputs, which are right, and weights."""
    _, job, found = case
    found, rank = ranking.in_order(scorer.search, found)
    found = ranking.with_rivals(found, rank, job.labels() if labelled else {}, ranking.sizes(1)[1])
    found, rank = found.take(rank < len(RANKS)), rank[rank < len(RANKS)]
    gold = [set(map(tidy, job.gold.get(job.left[query], ()))) for query in found.query]
    right = [text in answers for text, answers in zip(found.texts, gold, strict=True)]
    weights = RANKS[rank] * [1 if answers else _LONELY for answers in gold]
    return [confidence.inputs(found.signs), confidence.no_twin(found.signs), right, weights]


def fitted(scorer: Scorer, given: Iterable[Case]) -> dict[str, dict[str, float]]:
    """Each kind of job counts equally. Questions come both with their labels and without."""
    kinds, parts = [], []
    for case in given:
        for labelled in [False, True][: 1 + (case[0] == "questions")]:
            parts.append(examples(scorer, case, labelled))
            kinds += [case[0]] * len(parts[-1][0])
    x, no_twin, right, shares = map(np.concatenate, zip(*parts, strict=True))
    sizes = Counter(kinds)
    shares *= [len(kinds) / len(sizes) / sizes[kind] for kind in kinds]

    def loss(weights: Any) -> tuple[float, Any]:
        stands_out = special.expit(x @ weights)
        chance = (stands_out * no_twin).clip(1e-9, 1 - 1e-9)
        errors = -shares @ np.log(np.where(right, chance, 1 - chance))
        slopes = (shares * np.where(right, -1, chance / (1 - chance)) * (1 - stands_out)) @ x
        return errors + _RIDGE * weights @ weights / 2, slopes + _RIDGE * weights

    bounds = [(0 if sign == "same" else None, None) for sign in confidence.SIGNS] * 2
    learnt = optimize.minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x.round(3)
    return {
        kind: dict(zip(confidence.SIGNS, own, strict=True))
        for kind, own in zip(confidence.KINDS, learnt.reshape(2, -1).tolist(), strict=True)
    }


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
    parser.add_argument("--model", default="default")
    options = parser.parse_args()
    if options.fit:
        scorer = load_scorer(options.model)
        scorer.confidence = fitted(scorer, cases(scorer, *SIZES[options.model]))
        scorer.save(storage.find(options.model))
        return
    model = stsframe.load(options.model)
    jobs = lookups.development() if options.develop else lookups.reported()
    results = {name: measure(model, job) for name, job in jobs.items()}
    rows = [{"": name, **figures} for name, (figures, _, _) in results.items()]
    print(tabulate(rows, "keys", floatfmt=".3f"), end="\n\n")
    chance, right = (np.concatenate([own[k] for own in results.values()]) for k in (1, 2))
    band = np.digitize(chance, [0.2, 0.4, 0.6, 0.8, 0.95])
    bands = [[sum(band == b), chance[band == b].mean(), right[band == b].mean()] for b in set(band)]
    print(tabulate(bands, ["matches", "mean confidence", "right"], floatfmt=".2f"))


if __name__ == "__main__":
    main()
