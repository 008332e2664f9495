"""A costly model reads few pairs. Here it is the default model, with the default to shortlist."""

import json
from pathlib import Path

import msgspec
import pytest

import stsframe
from stsframe.scoring.scorer import load_scorer

DEMO = stsframe.dataset("demo/train")
TEXTS = list(dict.fromkeys(DEMO.texts_b))
QUERIES = list(dict.fromkeys(DEMO.texts_a))[:30]


def counted(cascade):
    """A model, and the pairs that it has scored."""
    scorer, read = load_scorer(), []
    scorer.search = msgspec.structs.replace(scorer.search, cascade=cascade)
    judge = scorer.judge
    scorer.judge = lambda a, b: read.extend(zip(a, b, strict=True)) or judge(a, b)
    return stsframe.Model(scorer), read


@pytest.mark.parametrize(
    "job",
    [
        lambda model: model.match(QUERIES, TEXTS),
        lambda model: model.match(QUERIES, TEXTS, top=3),
        lambda model: model.dedupe(QUERIES + TEXTS),
    ],
    ids=["match", "top 3", "dedupe"],
)
def test_the_result_is_the_full_runs_from_far_fewer_pairs(job):
    (full, all_read), (cascaded, read) = counted(None), counted("default")
    assert job(cascaded) == job(full)
    assert 0 < len(read) < len(all_read) / 3


def test_best_is_shipped_with_a_cascade():
    saved = json.loads((Path(stsframe.__file__).parent / "models/best/model.json").read_bytes())
    assert saved["config"]["search"]["cascade"] == "balanced"
