"""What a researcher waits for between ideas: `--help`, and a second learner on cached features.

    python benchmarks/start_up_and_cache.py

`--help` must answer in under a second. After SICK's run1, the same run with another learner must
take at most 1.3 times that learner's own fit and prediction, plus start-up. The learner's own time
is measured on the bare matrix. Start-up is the whole time of the same command on 20 pairs.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import stsframe

LEARNER = "lightgbm"
REPEATS = 3


def seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "stsframe", *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def median(*arguments: str) -> float:
    return statistics.median(seconds(*arguments) for _ in range(REPEATS))


def learner_alone(model: stsframe.Model) -> float:
    parts = [stsframe.dataset(f"sick/{name}") for name in ("train", "trial", "test")]
    *training, test = (model.features(part.texts_a, part.texts_b) for part in parts)
    matrix = np.vstack(training)
    scores = np.concatenate([part.scores for part in parts[:2]])
    labels = np.unique(np.concatenate([part.labels for part in parts[:2]]), return_inverse=True)[1]
    times = []
    for _ in range(REPEATS + 1):  # the first loads the libraries
        start = time.perf_counter()
        for target in (scores, labels):
            learner = stsframe.build("learner", LEARNER)
            learner.fit(matrix, target, np.zeros(len(matrix), np.int64))
            learner.predict(test)
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def main() -> None:
    helping = median("--help")
    print(f"--help: {helping:.2f} s")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["STSFRAME_FEATURE_CACHE"] = f"{scratch}/cache"
        run1 = ["task=sick", "run=run1", f"hydra.run.dir={scratch}/run"]
        print(f"run1 with an empty cache: {seconds(*run1):.1f} s")
        second = median(*run1, f"learner={LEARNER}")
        own = learner_alone(stsframe.load(f"{scratch}/run"))

        few = Path(scratch, "few.txt")
        lines = stsframe.data_file("sick/SICK_trial.txt").read_bytes().splitlines(keepends=True)
        few.write_bytes(b"".join(lines[:21]))
        data = f"{{reader:sick,files:['{few}']}}"
        start_up = median(*run1, f"learner={LEARNER}", f"train=[{data}]", f"task.sets.test={data}")
    ratio = (second - start_up) / own
    print(f"then with {LEARNER}: {second:.1f} s, of which start-up is {start_up:.1f} s")
    print(f"the rest is {ratio:.2f} times the learner's own {own:.1f} s")
    if helping >= 1 or ratio > 1.3:
        sys.exit("over the limits")


if __name__ == "__main__":
    main()
