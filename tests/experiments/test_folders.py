"""What a run folder holds, and that it lasts."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import stsframe
from stsframe import UserError

RELEASED = Path(__file__).with_name("released_run")  # by release 0.1.0; never write it again


def test_a_released_run_compares_and_repeats(run, experiment, figures, tmp_path):
    said = run("compare", RELEASED, experiment("learner=svr"), "--html", "page.html").out
    assert "test split" in said and "0.9230" in said
    assert "learner=svr: learner: linear -> svr\n" in said
    assert "predictions are the same" in run("repeat", RELEASED, "-o", "again").err
    # Rounding breaks ties among the scores, which moves Spearman's correlation.
    assert figures(tmp_path / "again")["mean"] == pytest.approx(figures(RELEASED)["mean"], abs=2e-3)


def test_a_released_run_on_development_data_is_known_as_one(run, tmp_path):
    config = Path(shutil.copytree(RELEASED, tmp_path / "old"), "config.yaml")
    config.write_text(config.read_text().replace("[task=demo]", "[task=demo, task.split=dev]"))
    assert "dev split" in run("compare", "old").out


def test_a_folder_has_no_absolute_path_and_moves_with_its_data(run, yes_no, tmp_path):
    run(*yes_no, "run=demo/demo", f"hydra.run.dir={tmp_path / 'runs/one'}")
    run(*yes_no, f"model={tmp_path / 'runs/one'}", "hydra.run.dir=runs/two")
    files = [path for path in (tmp_path / "runs").rglob("*") if path.is_file()]
    assert [path for path in files if tmp_path.name.encode() in path.read_bytes()] == []
    (moved := tmp_path / "elsewhere").mkdir()
    for name in ("runs", "train.tsv", "test.tsv"):
        (tmp_path / name).rename(moved / name)
    said = run("repeat", moved / "runs", "-o", "again").err
    assert said.count("predictions are the same") == 2 and "is not the file" not in said


def test_the_weights_and_the_features_give_the_scores_back(experiment, tsv):
    folder = experiment("save_features=true", "output.clip=false")
    weights, rows = tsv(folder / "weights.tsv"), tsv(folder / "features.tsv")
    names = [column.name for column in stsframe.load(folder).columns]
    assert [row["column"] for row in weights] == names == list(rows[0])[5:]
    assert [row["split"] for row in rows] == ["train"] * 200 + ["test"] * 100
    predictions = tsv(folder / "predictions.tsv")
    for key in ("id", "gold_score", "gold_label"):
        assert [row[key] for row in rows[200:]] == [row[key] for row in predictions]
    matrix = np.array([[row[name] for name in names] for row in rows[200:]], float)
    sums = matrix @ [float(row["weight"]) for row in weights]
    assert np.ptp(sums - [float(row["score"]) for row in predictions]) < 1e-6
    assert not (experiment() / "features.tsv").exists()


@pytest.mark.parametrize(
    ("learner", "method"), [("reptree", "contributions"), ("svr", "permutation")]
)
def test_any_learner_has_importances(experiment, tsv, learner, method):
    rows = tsv(experiment(f"learner={learner}", "folds=2", "save_features=true") / "weights.tsv")
    assert {(row["method"], row["weight"]) for row in rows} == {(method, "")}
    importance = {row["column"]: float(row["importance"]) for row in rows}
    assert min(importance.values()) >= 0 and max(importance, key=importance.get)[:3] in (
        "sm.",
        "neg",
    )
    assert max(importance.values()) > 0.02


def test_a_training_sample_is_seeded_and_nested(experiment, tsv):
    def ids(size, seed):
        folder = experiment(f"train_size={size}", f"seed={seed}", "save_features=true")
        return {row["id"] for row in tsv(folder / "features.tsv") if row["split"] == "train"}

    small, large = ids(15, 1), ids(0.25, 1)
    assert (len(small), len(large)) == (15, 50)
    assert small < large and small == ids(15, 1) != ids(15, 2)


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("train=[]", "nothing to train on"),
        ("train_size=201", "more than the 200 pairs"),
        ("train_size=1", "a share such as"),
        ("train_size=1.5", "a share such as"),
    ],
)
def test_training_data_that_cannot_be_had(experiment, override, message):
    with pytest.raises(UserError, match=message):
        experiment(override)
