"""How `train` does as its pairs grow in number, beside the default model and the learner alone.

    python benchmarks/training.py [--develop]

Each figure is Pearson's on a test set that no shipped model has seen, as a mean over random samples
of the training set. `--develop` tests on the rest of the training set instead.
"""

import argparse

import numpy as np
from tabulate import tabulate

import stsframe
from stsframe.training.train import trainee

SIZES = {20: 5, 50: 3, 200: 2, 3000: 1}  # pairs, and samples of them


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--develop", action="store_true")
    develop, rows = parser.parse_args().develop, []
    scorer = trainee(None, [], False, None)
    specs = scorer.config["learner"], scorer.config["learner"]["learner"]
    for name in ("sick/", "sts2012/MSRpar.", "sts2012/MSRvid."):
        train, test = (stsframe.dataset(name + part) for part in ("train", "test"))
        if develop:
            train, test = (train.take(range(k, len(train), 2)) for k in (0, 1))
        x, tested = (scorer.features(data.texts_a, data.texts_b) for data in (train, test))
        default = np.corrcoef(stsframe.load().score(test.texts_a, test.texts_b), test.scores)[0, 1]
        for size, samples in SIZES.items():
            found = np.zeros((samples, len(specs)))
            for seed, k in np.ndindex(found.shape):
                some = np.random.default_rng(seed).permutation(len(x))[:size]
                gold, learner = np.array(train.scores)[some], stsframe.build("learner", specs[k])
                learner.describe(scorer.pipeline.columns)
                learner.fit(x[some], gold, np.zeros(len(some), np.int64))
                scores = learner.predict(tested).clip(gold.min(), gold.max())
                found[seed, k] = np.corrcoef(scores, test.scores)[0, 1]
            rows.append([name[:-1], len(some), default, *found.mean(axis=0)])
    headers = ["Set", "Pairs", "Default", "train", "Its learner alone"]
    print(tabulate(rows, headers, "github", floatfmt=".3f"))


if __name__ == "__main__":
    main()
