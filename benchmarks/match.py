"""match beside character TF-IDF: top-1 accuracy, and what the default threshold costs.

    python benchmarks/match.py [--develop] [--model NAME_OR_DIR]

Settings are chosen with `--develop`, which tries thresholds and the ranking's shares on the
development jobs of lookups.py, and never reads the reported ones.
"""

import argparse
import time
from collections.abc import Sequence

import lookups
import msgspec
import numpy as np
from lookups import Job
from tabulate import tabulate

import stsframe
from stsframe.link import ranking
from stsframe.scoring.scorer import load_scorer


def recall(job: Job, found: Sequence[str | None]) -> float:
    """Top-1 accuracy, over the left texts that have a right answer."""
    return sum(b in job.gold.get(a, ()) for a, b in zip(job.left, found, strict=True)) / len(
        job.gold
    )


def ours(model: stsframe.Model, job: Job, threshold: float | None = 0) -> list[str | None]:
    return [found.right_text for found in model.match(job.left, job.right, threshold=threshold)]


def tfidf(job: Job) -> list[str | None]:
    return [job.right[row] for row in lookups.tfidf_cosines(job).argmax(axis=1)]


def exhaustive(model: stsframe.Model, job: Job) -> list[str | None]:
    """The ranking of every pair, with no search."""
    sizes, ranking.sizes = ranking.sizes, lambda top: (len(job.right), len(job.right))
    try:
        return ours(model, job)
    finally:
        ranking.sizes = sizes


def develop(name: str) -> None:
    jobs, scorer, rows = lookups.development(), load_scorer(name), []
    jobs |= {table: lookups.autofj(table, 200) for table in lookups.autofj_tables()[::4]}
    model, chosen = stsframe.Model(scorer), scorer.search
    for key, shares in {"spelling": (0.2, 0.35, 0.5, 0.65), "meaning": (0, 0.3, 0.7, 1)}.items():
        for share in shares:
            scorer.search = msgspec.structs.replace(chosen, **{key: share})
            figures = [recall(job, ours(model, job)) for job in jobs.values()]
            rows.append([f"search.{key} {share}", *figures])
    scorer.search = chosen
    for threshold in (0.1, 0.2, 0.25, 0.3, 0.4, 0.5):
        figures = [recall(job, ours(model, job, threshold)) for job in jobs.values()]
        rows.append([f"threshold {threshold}", *figures])
    rows = [[label, np.mean(figures), *figures] for label, *figures in rows]
    print(tabulate(zip(["", "mean", *jobs], *rows, strict=True), "firstrow", floatfmt=".3f"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--develop", action="store_true")
    parser.add_argument("--model", default="default")
    options = parser.parse_args()
    model = stsframe.load(options.model)
    model.threads = 1
    if options.develop:
        develop(options.model)
        return
    jobs = {name: job for name, job in lookups.reported().items() if "autofj" not in name}
    jobs |= {f"autofj {name}": lookups.whole_autofj(name) for name in lookups.autofj_tables()}
    rows, products = [], next(iter(jobs.values()))
    ours(model, products)  # loads the compiled code
    for name, job in jobs.items():
        start, found = time.process_time(), ours(model, job, None)
        middle, peer = time.process_time(), tfidf(job)
        times = (middle - start) / (time.process_time() - middle)
        rows.append(
            [name, recall(job, found), recall(job, ours(model, job)), recall(job, peer), times]
        )
    rows.append(["autofj, mean", *np.mean([r[1:] for r in rows if "autofj" in r[0]], axis=0)])
    heads = ["", "match", "--threshold 0", "TF-IDF", "CPU time, in times TF-IDF's"]
    print(tabulate(rows, heads, floatfmt=".3f"))
    sample = products._replace(left=products.left[:100])
    same = np.mean(np.array(ours(model, sample)) == exhaustive(model, sample))
    print(f"\nThe first match is that of ranking every pair for {same:.0%} of 100 product titles.")


if __name__ == "__main__":
    main()
