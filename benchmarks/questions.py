"""How often the first hit for a question has its intent, beside `balanced`'s encoder and TF-IDF.

    python benchmarks/questions.py [--develop] [--models default balanced]

The ranking's shares were chosen on the training and validation questions that `--develop` asks.
"""

import argparse
from collections.abc import Iterable

import lookups
import numpy as np
from tabulate import tabulate

import stsframe


def top1(job: lookups.Job, rows: Iterable[int]) -> float:
    found = zip(job.left, rows, strict=True)
    return float(np.mean([job.right[row] in job.gold[text] for text, row in found]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", nargs="+", default=["default", "balanced"])
    parser.add_argument("--develop", action="store_true")
    options = parser.parse_args()
    part = "val" if options.develop else "test"
    jobs = {
        "Banking77, ten examples": lookups.banking(10, 1500, options.develop),
        "CLINC, one example": lookups.clinc(part, 1),
        "CLINC, ten examples": lookups.clinc(part, 10),
    }
    if not options.develop:
        jobs |= {"Banking77, 10,003": lookups.banking(None, 1500), "COVID FAQ": lookups.covid()}
    models = {name: stsframe.load(name) for name in [*options.models, "balanced"]}
    rows = []
    for name, whole in jobs.items():
        job = whole._replace(left=list(whole.gold))
        hits = (models[one].index(job.right).search(job.left) for one in options.models)
        found = [[own[0].id for own in each] for each in hits]
        left, right = map(models["balanced"].embed, (job.left, job.right))
        found += [(left @ right.T).argmax(axis=1), lookups.tfidf_cosines(job).argmax(axis=1)]
        rows.append([name, len(job.left), *(top1(job, own) for own in found)])
    heads = ["Top-1", "Questions", *options.models, "MiniLM-L6 alone", "Character TF-IDF"]
    print(tabulate(rows, heads, "github", floatfmt=".3f"))


if __name__ == "__main__":
    main()
