import csv
import json
import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

import stsframe
from stsframe import UserError


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def figures(folder):
    return json.loads((folder / "metrics.json").read_text())


def test_the_demo_writes_the_run_folder(run, tmp_path):
    done = run("hydra.run.dir=out")
    rows, result = table(tmp_path / "out/predictions.tsv"), figures(tmp_path / "out")
    assert " ".join(rows[0]) == "set id score label gold_score gold_label text_a text_b"
    ours, gold = (np.array([float(row[key]) for row in rows]) for key in ("score", "gold_score"))
    assert (result["task"], result["run"], result["split"]) == ("demo", "demo", "test")
    assert (
        result["mean"]
        == result["sets"]["test"]
        == pytest.approx(
            {
                "n": 100,
                "pearson": stats.pearsonr(ours, gold)[0],
                "spearman": stats.spearmanr(ours, gold)[0],
                "mse": np.mean((ours - gold) ** 2),
                "accuracy": np.mean([row["label"] == row["gold_label"] for row in rows]),
            }
        )
    )
    assert result["mean"]["pearson"] > 0.8
    assert f"{result['mean']['pearson']:.4f}" in done.out
    model = stsframe.load(tmp_path / "out/model")
    assert np.array_equal(
        model.score(*([row[k] for row in rows] for k in ("text_a", "text_b"))), ours
    )


def test_sick_run2_prints_the_papers_figures_and_a_submission(data, run, tmp_path):
    assert "(paper 0.7482)" in run("task=sick", "run=run2", "hydra.run.dir=out").out
    result = figures(tmp_path / "out")["sets"]["test"]
    assert result["n"] == 4927 and result["pearson"] > 0.73 and result["accuracy"] > 0.785
    submitted, rows = (
        table(tmp_path / "out/submission.txt"),
        table(tmp_path / "out/predictions.tsv"),
    )
    assert list(submitted[0]) == ["pair_ID", "entailment_judgment", "relatedness_score"]
    assert [row["pair_ID"] for row in submitted] == [row["id"] for row in rows]


def test_sets_that_train_apart_get_a_model_each_and_overlap_is_counted(data, experiment, caplog):
    folder = experiment("task=sts2014", "run=run2", "learner=linear")
    result = figures(folder)
    assert {path.name for path in (folder / "model").iterdir()} == set(result["sets"])
    weighted = sum(own["n"] * own["pearson"] for own in result["sets"].values()) / 3750
    assert result["mean"]["pearson"] == pytest.approx(weighted)
    assert "of the 750 pairs of the set 'OnWN' are also in the training data" in caplog.text


def test_spanish_is_trained_on_english_and_saved_for_spanish(data, experiment):
    folder = experiment("task=sts2014_es", "run=run2")
    model, rows = stsframe.load(folder), table(folder / "predictions.tsv")
    assert (model.config["language"], model.scale) == ("spanish", (0, 4))
    assert model.score(rows[0]["text_a"], rows[0]["text_b"]) == float(rows[0]["score"])


def test_overlapping_pairs_are_dropped_on_request(experiment):
    folder = experiment("train=[demo/train,demo/test]", "drop_overlap=true")
    assert json.loads((folder / "record.json").read_text())["overlap"] == {"test": 100}
    assert stsframe.load(folder).training_sets == [{"name": "demo/train", "n": 200}]


def test_a_seed_decides_the_run(experiment):
    def predictions(seed):
        return table(
            experiment("learner=bagging", "cache=false", f"seed={seed}") / "predictions.tsv"
        )

    assert predictions(1) == predictions(1) != predictions(2)


def test_validation_holds_out_each_training_pair_once(experiment):
    rows = table(experiment("folds=4") / "predictions.tsv")
    assert [row["id"] for row in rows] == stsframe.dataset("demo/train").ids


def test_leaving_a_set_out_equals_testing_on_it(experiment):
    held = figures(experiment("folds=sets", "train=[demo/train,demo/test]"))["sets"]
    assert held["demo/test"] == pytest.approx(figures(experiment())["sets"]["test"])
    with pytest.raises(UserError, match="two or more training sets"):
        experiment("folds=sets")


def test_ablation_leaves_each_feature_set_out_and_alone(run, experiment, tmp_path):
    printed = run("ablation=true", "features.more=soft_cardinality", "hydra.run.dir=out").out
    assert "without neg" in printed and "features=[more]" in printed
    assert len(list((tmp_path / "out/ablation").iterdir())) == 6
    assert figures(tmp_path / "out/ablation/without-more") == figures(experiment())


def test_a_run_repeats_from_its_folder(run, experiment, tmp_path):
    folder = experiment("learner=bagging", "seed=5")
    record = json.loads((folder / "record.json").read_text())
    assert record["seed"] == 5 and "numpy" in record["versions"] and len(record["data"]) == 2
    record["versions"]["numpy"] = "0.1"
    (folder / "record.json").write_text(json.dumps(record))
    said = run("repeat", folder, "-o", "again").err
    assert "predictions are the same" in said and "numpy was 0.1" in said
    assert figures(tmp_path / "again") == figures(folder)
    config = folder / "config.yaml"
    config.write_text(config.read_text().replace("seed: 5", "seed: 6"))
    assert "predictions differ" in run("repeat", folder, "-o", "other").err


def test_a_failed_run_leaves_the_earlier_one_and_a_new_one_replaces_it(experiment):
    folder = experiment("task.reports=[sick_submission]", into="out")
    (folder / "notes.txt").write_text("mine")
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    with pytest.raises(UserError):
        experiment("learner=raw", into="out")
    assert before == {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    experiment(into="out")
    assert (folder / "notes.txt").exists() and not (folder / "submission.txt").exists()


@pytest.mark.parametrize("arguments", [["task=nope"], ["scroe"], ["--nope"], ["hydra.nope=1"]])
def test_a_mistake_is_one_line_and_writes_nothing(run, tmp_path, arguments):
    before = list(tmp_path.iterdir())
    assert len(run(*arguments, code=2).err.splitlines()) == 1
    assert list(tmp_path.iterdir()) == before


def test_hydras_own_help(run):
    assert "hydra/launcher" in run("--hydra-help").out


def test_cfg_prints_the_resolved_config(run):
    assert "bags: 30" in run("task=sick", "run=run5", "--cfg", "job").out


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "stsframe", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    heavy = {"numba", "scipy", "sklearn", "spacy", "nltk", "torch", "pandas", "pyarrow", "gensim"}
    assert "stsframe.components.registry" in loaded and not loaded & heavy
    assert "sick/run1" in done.stdout
