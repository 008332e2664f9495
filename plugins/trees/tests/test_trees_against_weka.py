"""Weka 3.6.14's answers are recorded here. Where it is installed, it is run to confirm them."""

import runpy
from pathlib import Path

import numpy as np
import pytest

import stsframe

BENCHMARK = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "weka.py"))

RANDOM = np.random.RandomState(0)  # the legacy generator never changes
X = RANDOM.random_sample((3600, 12)).round(3)
SCORES = 3 * X[:, 0] + np.sin(5 * X[:, 1]) + X[:, 2] * X[:, 3] + RANDOM.normal(0, 0.4, len(X))
LABELS = np.digitize(SCORES, [1.2, 2.5])
TRAIN, TEST = slice(1000), slice(1000, None)


def confirmed(recorded, measure, tree, gold, bags=0):
    if BENCHMARK["JAR"].exists():
        answers = BENCHMARK["weka"](tree, X[TRAIN], gold[TRAIN], X[TEST], bags)
        assert measure(answers) == pytest.approx(recorded, abs=1e-4)
    return recorded


def ours(spec, gold):
    learner = stsframe.build("learner", spec)
    return learner.fit(X[TRAIN], gold[TRAIN], np.zeros(1000, int)).predict(X[TEST])


def pearson(answers):
    return np.corrcoef(answers, SCORES[TEST])[0, 1]


def accuracy(answers):
    return np.mean(answers == LABELS[TEST])


def checksum(answers):
    return int(answers @ np.arange(len(answers)))


@pytest.mark.parametrize(
    "tree, graft, recorded", [("J48", False, 3421432), ("J48graft", True, 3454226)]
)
def test_a_single_c45_tree_gives_the_same_labels(tree, graft, recorded):
    answers = ours({"name": "j48graft", "graft": graft}, LABELS)
    assert checksum(answers) == confirmed(recorded, checksum, tree, LABELS)


def test_bagged_reptree_is_within_a_hundredth():
    theirs = confirmed(0.9231, pearson, "REPTree", SCORES, 20)
    answers = ours({"name": "bagging", "bags": 20}, SCORES)
    assert pearson(answers) == pytest.approx(theirs, abs=0.01)


def test_bagged_j48graft_is_within_a_point():
    theirs = confirmed(0.7712, accuracy, "J48graft", LABELS, 20)
    answers = ours({"name": "bagging", "bags": 20}, LABELS)
    assert accuracy(answers) == pytest.approx(theirs, abs=0.01)
