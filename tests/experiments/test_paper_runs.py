"""The papers' main runs, whole, on a few hundred pairs. docs/results.md has the full figures.

Each floor lies a little under what the subset gives.
"""

import json

import pytest

from stsframe.data.files import manifest
from stsframe_twe.training import Training


@pytest.fixture
def thinned(data, tmp_path, monkeypatch):
    """Point STSFRAME_DATA at a copy in which the folders named keep one line in `step`."""

    def thin(**steps):
        for name in manifest():
            copy, step = tmp_path / "data" / name, steps.get(name.partition("/")[0].split("-")[0])
            if step or name.startswith(("ppdb/", "nltk-stopwords/english")):
                copy.parent.mkdir(parents=True, exist_ok=True)
                with (data / name).open("rb") as file:  # the first line, SICK's header, stays
                    copy.write_bytes(b"".join(list(file)[:: step or 1]))
        monkeypatch.setenv("STSFRAME_DATA", str(tmp_path / "data"))

    return thin


def figures(folder):
    return json.loads((folder / "metrics.json").read_bytes())


def test_unals_run1_on_sick(thinned, experiment):
    thinned(sick=12)
    folder = experiment("task=sick", "run=run1")
    mean = figures(folder)["mean"]
    assert mean["pearson"] > 0.7 and mean["accuracy"] > 0.72, mean
    assert len(json.loads((folder / "model/model.json").read_bytes())["features"]) == 214


def test_unals_run2_on_the_four_levels(thinned, experiment):
    thinned(clss2014=5)
    found = figures(experiment("task=clss", "run=run2", "learner.bags=5"))["sets"]
    pearson = {level: one["pearson"] for level, one in found.items()}
    assert pearson["paragraph2sentence"] > 0.78 and pearson["sentence2phrase"] > 0.6, pearson
    assert pearson["phrase2word"] + pearson["word2sense"] > 0.2, pearson


def test_iscas_s1_on_sts2016(data, thinned, experiment, tmp_path):
    thinned(sts2012=40, sts2013=40, sts2014=40, sts2015=40, sts2016=5)
    quick = Training(topics=4, dimensions=16, epochs=1, topic_epochs=1, iterations=5)
    quick.run([data / "enwiki-sample" / "wiki_00"], tmp_path / "twe.npz")
    folder = experiment("task=sts2016", "run=s1", f"features.twe.path='{tmp_path / 'twe.npz'}'")
    assert figures(folder)["mean"]["pearson"] > 0.69, figures(folder)["mean"]
