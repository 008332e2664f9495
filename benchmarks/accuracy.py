"""`run=fast` and `run=best` on each task's test sets, beside peers that are not trained on them.

python benchmarks/accuracy.py [--runs DIR] [--keep] [--only fast|best|peers]
"""

import argparse
from pathlib import Path

import numpy as np
import peers
import runs
import yaml
from shipped_models import pearson
from tabulate import tabulate

import stsframe

TASKS = ("sick", "sts2014", "sts2016", "stsb", "clss", "sts2014_es", "stsb_es")
PEERS = ("Character TF-IDF", "WordLlama", "MiniLM-L6")
MULTILINGUAL = "Multilingual MiniLM-L12"  # the fair peer of `best` on Spanish, which builds on it


def test_sets(task: str) -> list[stsframe.Dataset]:
    sets = yaml.safe_load((Path(__file__).parents[1] / f"conf/task/{task}.yaml").read_bytes())
    return [stsframe.dataset(s if isinstance(s, str) else s["test"]) for s in sets["sets"].values()]


def mean_pearson(score: peers.Scorer, tests: list[stsframe.Dataset]) -> float:
    found = [pearson(score(test.texts_a, test.texts_b), test) for test in tests]
    return float(np.average(found, weights=[len(test) for test in tests]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    runs.add_options(parser)
    parser.add_argument("--only", choices=["fast", "best", "peers"], help="just these columns")
    options = parser.parse_args()
    names, rows = [name for name in ("fast", "best") if options.only in (None, name)], []
    others = {}
    if options.only in (None, "peers"):
        others = {name: peers.PEERS[name]() for name in PEERS}
        others[MULTILINGUAL] = peers.multilingual_minilm()
    for task in TASKS:
        tests = test_sets(task)
        theirs = [
            mean_pearson(score, tests) if name != MULTILINGUAL or task.endswith("_es") else None
            for name, score in others.items()
        ]
        ours = [runs.metrics(task, name, options)["mean"] for name in names]
        rows.append([task, *theirs, *(figures["pearson"] for figures in ours)])
        if ours and "accuracy" in ours[0]:
            rows.append(
                [f"{task}, accuracy", *[None] * len(theirs), *(f["accuracy"] for f in ours)]
            )
    header = ["Task", *(f"{name}, untrained" for name in others)]
    print(tabulate(rows, [*header, *(f"`{name}`" for name in names)], "github", floatfmt=".3f"))


if __name__ == "__main__":
    main()
