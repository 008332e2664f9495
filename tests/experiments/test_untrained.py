"""`model=...` and `run=encoder`."""

import shutil

import numpy as np
import pytest

import stsframe
from stsframe import UserError


def column(rows, key):
    return [row[key] for row in rows]


def test_a_shipped_model_is_moved_to_the_tasks_scale(experiment, tsv, figures, caplog):
    folder = experiment("model=default")
    rows = tsv(folder / "predictions.tsv")
    own = stsframe.load().score(column(rows, "text_a"), column(rows, "text_b"))
    assert np.array(column(rows, "score"), float) == pytest.approx(1 + 4 * own)
    assert figures(folder)["run"] == "model=default"
    assert "was trained on" not in caplog.text


def test_a_saved_model_scores_as_its_run_did_and_repeats_once_it_is_gone(experiment, run, figures):
    trained = experiment()
    folder = experiment(f"model='{trained}'")
    assert figures(folder)["sets"] == figures(trained)["sets"]
    shutil.rmtree(trained)
    assert "predictions are the same" in run("repeat", folder, "-o", "again").err


def test_a_model_that_has_seen_the_test_set(experiment, run, caplog):
    folder = experiment(f"model='{experiment('train=[demo/train,demo/test]')}'")
    assert "has seen pairs of demo" in run("compare", folder).out
    assert "trained on 100 of the 100 pairs of the set 'test' (in demo/test" in caplog.text


def test_pairs_that_were_seen_under_another_name(data, experiment, caplog):
    experiment("task=stsb", "model=default")
    assert "of the 1379 pairs of the set 'test' (in sts201" in caplog.text


def test_a_model_that_was_trained_on_the_users_file(run, figures, tmp_path):
    run("train", "answers.csv", "--target", "grade", "--folds", 2, "-o", "mine")
    task = ["task=custom", "task.file=answers.csv", "task.target=grade", "hydra.run.dir=out"]
    assert "was trained on pairs of the set 'validation'" in run(*task, "model=mine").err
    assert "was trained on" not in run(*task, "model=default").err
    assert figures(tmp_path / "out")["mean"]["n"] == 30


@pytest.mark.parametrize("override", ["run=fast", "learner=svr", "train_size=9", "ablation=true"])
def test_a_model_takes_no_changes(experiment, override):
    with pytest.raises(UserError, match=f"as it is, so it takes no {override.partition('=')[0]}"):
        experiment("model=default", override)


def test_an_untrained_run_is_one_raw_feature(experiment):
    with pytest.raises(UserError, match="add untrained=false"):
        experiment("untrained=true")


def test_a_bare_encoder_scores_its_cosine(experiment, tsv):
    library = pytest.importorskip("sentence_transformers", reason="needs the transformers extra")
    rows = tsv(experiment("run=encoder") / "predictions.tsv")
    encoder = library.SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    a, b = (encoder.encode(column(rows, key)) for key in ("text_a", "text_b"))
    cosines = encoder.similarity_pairwise(a, b).numpy()
    assert np.array(column(rows, "score"), float) == pytest.approx(1 + 4 * cosines, abs=1e-3)
