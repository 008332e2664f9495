"""Our bagged trees beside Weka's, on the features of SICK's run1.

    python benchmarks/weka.py [--bags 20] [--features FILE.npz]

Needs Debian's `weka`, which runs as a program. The two must agree within 0.01 Pearson and 1 point
of accuracy. With `--features`, the matrices are kept in that file for the next time.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

JAR = Path("/usr/share/java/weka.jar")
Array = NDArray[Any]


def weka(learner: str, x: Array, y: Array, unseen: Array, bags: int = 0) -> Array:
    """What one of Weka's trees, bagged or alone, predicts. Integers in `y` are classes."""
    labels = y.dtype.kind != "f"
    kind = f"{{{','.join(map(str, range(y.max() + 1)))}}}" if labels else "numeric"
    columns = [f"@attribute x{column} numeric" for column in range(x.shape[1])]
    header = "\n".join(["@relation pairs", *columns, f"@attribute y {kind}", "@data"])
    tree = f"weka.classifiers.trees.{learner}"
    scheme = ["weka.classifiers.meta.Bagging", "-I", str(bags), "-W", tree] if bags else [tree]
    with tempfile.TemporaryDirectory() as folder:
        for name, table in ("train", np.c_[x, y]), ("test", np.c_[unseen, np.zeros(len(unseen))]):
            np.savetxt(
                Path(folder, f"{name}.arff"), table, "%.17g", ",", header=header, comments=""
            )
        command = [
            "java",
            "-cp",
            str(JAR),
            *scheme,
            "-t",
            "train.arff",
            "-T",
            "test.arff",
            "-p",
            "0",
        ]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    # A row is its number, the gold, and the prediction, which for a class is "index:name".
    rows = [line.split() for line in done.stdout.splitlines()]
    answers = [row[2].rpartition(":")[2] for row in rows if row and row[0].isdigit()]
    if len(answers) != len(unseen):
        raise RuntimeError(f"Weka failed: {done.stderr}")
    return np.array(answers).astype(y.dtype)


def sick_matrices() -> dict[str, Array]:
    train, trial, test = (stsframe.dataset(f"sick/{part}") for part in ("train", "trial", "test"))
    a, b, scores, labels = (
        [*getattr(train, column), *getattr(trial, column)]
        for column in ("texts_a", "texts_b", "scores", "labels")
    )
    model = stsframe.Model.from_run("sick/run1", ["learner=linear"]).fit(a, b, scores=scores)
    classes = np.unique(labels)
    return {
        "x": model.features(a, b),
        "unseen": model.features(test.texts_a, test.texts_b),
        "scores": np.array(scores),
        "labels": np.searchsorted(classes, labels),
        "test_scores": np.array(test.scores),
        "test_labels": np.searchsorted(classes, np.array(test.labels)),
    }


def cpu_time() -> float:
    """Of this process and the programs that it has run."""
    return sum(os.times()[:4])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bags", type=int, default=20)
    parser.add_argument("--features", type=Path)
    options = parser.parse_args()
    if not JAR.exists():
        sys.exit(f"{JAR} is missing: apt-get install weka")
    kept = options.features and options.features.exists()
    data = dict(np.load(options.features)) if kept else sick_matrices()
    if options.features and not kept:
        np.savez(options.features, **data)  # type: ignore[arg-type]

    x, unseen, agreed = data["x"], data["unseen"], True
    print(f"{x.shape[0]} rows of {x.shape[1]} features, {options.bags} bags")
    for tree, target, figure in (
        ("REPTree", "scores", "Pearson"),
        ("J48graft", "labels", "accuracy"),
    ):
        y, gold = data[target], data[f"test_{target}"]
        bagged = stsframe.build("learner", {"name": "bagging", "bags": options.bags})
        bagged.fit(x[:50], y[:50], np.zeros(50)).predict(unseen[:50])  # compiles the kernels
        start = cpu_time()
        ours = bagged.fit(x, y, np.zeros(len(y))).predict(unseen)
        middle = cpu_time()
        theirs = weka(tree, x, y, unseen, options.bags)
        end = cpu_time()
        own, peer = (
            np.corrcoef(answers, gold)[0, 1] if target == "scores" else np.mean(answers == gold)
            for answers in (ours, theirs)
        )
        agreed &= abs(own - peer) <= 0.01
        print(
            f"{tree}: {figure} {own:.4f}, Weka {peer:.4f}; "
            f"CPU {middle - start:.1f} s, Weka {end - middle:.1f} s"
        )
    if not agreed:
        sys.exit("the learners differ by more than 0.01")


if __name__ == "__main__":
    main()
