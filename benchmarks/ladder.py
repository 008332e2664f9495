"""The costlier models at finding a question's intent, and what the cascade saves.

    python benchmarks/ladder.py [--develop] [--models default balanced]
    python benchmarks/ladder.py --cascade [--rows 1000] [--full 100]

The questions are banking77's. `--cascade` matches them against its 10,003 training questions with
`best`, and the first `--full` of them again with `best` reading every candidate.
"""

import argparse
import time

import lookups
import msgspec
import numpy as np
import peers
from match import ours, recall, tfidf
from tabulate import tabulate

import stsframe
from stsframe.scoring.scorer import load_scorer


def minilm(job: lookups.Job) -> list[str | None]:
    left, right = map(peers.minilm_vectors(), (job.left, job.right))
    cosines = left @ right.T / np.linalg.norm(right, axis=1)
    return [job.right[row] for row in cosines.argmax(axis=1)]


def intents(models: list[str], develop: bool) -> None:
    job = lookups.banking(10, 2000 if develop else None, develop)
    found = {name: ours(stsframe.load(name), job) for name in models}
    found |= {"MiniLM-L6": minilm(job), "Character TF-IDF": tfidf(job)}
    rows = [[name, recall(job, own)] for name, own in found.items()]
    print(tabulate(rows, ["", f"top-1 of {len(job.left):,}"], floatfmt=".3f"))


def cascade(rows: int, full: int) -> None:
    table, answers = [], []
    for name, size in [("cascade", rows), ("every candidate", full)]:
        job, scorer = lookups.banking(None, size), load_scorer("best")
        if name != "cascade":
            scorer.search = msgspec.structs.replace(scorer.search, cascade=None)
        start = time.process_time()
        index = stsframe.Model(scorer).index(job.right)
        middle = time.process_time()
        found = [hits[0].text for hits in index.search(job.left)]
        seconds = middle - start + (time.process_time() - middle) * rows / len(found)
        answers.append(found[:full])
        right = [text in job.gold[query] for query, text in zip(job.left, found, strict=True)]
        table.append([name, len(found), seconds, np.mean(right), np.mean(right[:full])])
    heads = ["", "rows run", f"CPU s for {rows:,}", "top-1", f"top-1 of the first {full}"]
    print(tabulate(table, heads, floatfmt=".3f"))
    print(f"The two give the same text for {np.mean(np.array(answers[0]) == answers[1]):.0%}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", nargs="+", default=["default", "balanced"])
    parser.add_argument("--develop", action="store_true")
    parser.add_argument("--cascade", action="store_true")
    parser.add_argument("--rows", type=int, default=1000)
    parser.add_argument("--full", type=int, default=100)
    options = parser.parse_args()
    if options.cascade:
        cascade(options.rows, options.full)
    else:
        intents(options.models, options.develop)


if __name__ == "__main__":
    main()
