"""A little real work for each library. `.ci/lowest` runs this on the oldest releases allowed."""

import pytest

import stsframe


@pytest.mark.parametrize("name", ["default", "balanced"])
def test_shipped_models(name):
    near, far = stsframe.load(name).score(["A cat sleeps."] * 2, ["A kitten naps.", "税金が上がる"])
    assert near > 0.5 > far


@pytest.mark.parametrize(
    "choices",
    [
        ["learner=lightgbm"],
        ["learner=svr", "tokenizer=nltk"],
        ["learner=bagging", "tokenizer=spacy"],
        ["-m", "seed=1,2", "hydra/launcher=joblib", "hydra.launcher.n_jobs=1", "--html", "a.html"],
    ],
    ids=" ".join,
)
def test_experiments(run, choices):
    assert "pearson" in run("task=demo", "train_size=40", *choices).out


def test_jobs(run):
    assert run("dedupe", "customers.csv", "--fields", "name,street").rows
    assert run("match", "orders.csv", "catalogue.csv").rows
    assert run("support", "claims.csv").rows
    assert "changed" in run("diff", "lease-2024.txt", "lease-2025.txt").out
