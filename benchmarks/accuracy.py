"""`run=fast` and `run=best` on each task's test sets, beside peers that are not trained on them.

python benchmarks/accuracy.py [--runs DIR] [--keep]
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


def test_sets(task: str) -> list[stsframe.Dataset]:
    sets = yaml.safe_load((Path(__file__).parents[1] / f"conf/task/{task}.yaml").read_bytes())
    return [stsframe.dataset(s if isinstance(s, str) else s["test"]) for s in sets["sets"].values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    runs.add_options(parser)
    options = parser.parse_args()
    scorers, rows = [peers.PEERS[name]() for name in PEERS], []
    for task in TASKS:
        tests = test_sets(task)
        ours = [runs.metrics(task, name, options)["mean"] for name in ("fast", "best")]
        theirs = [[pearson(score(t.texts_a, t.texts_b), t) for t in tests] for score in scorers]
        means = np.average(theirs, axis=1, weights=[len(test) for test in tests])
        rows.append([task, *means, *(figures["pearson"] for figures in ours)])
        if "accuracy" in ours[0]:
            rows.append([f"{task}, accuracy", *[None] * len(PEERS), *(f["accuracy"] for f in ours)])
    header = ["Task", *(f"{name}, untrained" for name in PEERS), "`fast`", "`best`"]
    print(tabulate(rows, header, "github", floatfmt=".3f"))


if __name__ == "__main__":
    main()
