import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics as sk

import stsframe
from stsframe import Dataset, Link, Metric, Outcome, PluginError, UserError
from stsframe.training.metrics import measure, measurer

PEERS = {
    "pearson": lambda gold, scores, _: stats.pearsonr(gold, scores)[0],
    "spearman": lambda gold, scores, _: stats.spearmanr(gold, scores)[0],
    "kendall": lambda gold, scores, _: stats.kendalltau(gold, scores)[0],
    "mse": lambda gold, scores, _: sk.mean_squared_error(gold, scores),
    "auc": lambda gold, scores, _: sk.roc_auc_score(gold, scores),
    "average_precision": lambda gold, scores, _: sk.average_precision_score(gold, scores),
    "accuracy": lambda gold, _, said: sk.accuracy_score(gold, said),
    "f1": lambda gold, _, said: sk.f1_score(gold, said, zero_division=0),
    "precision": lambda gold, _, said: sk.precision_score(gold, said, zero_division=0),
    "recall": lambda gold, _, said: sk.recall_score(gold, said, zero_division=0),
}


def pairs(count, **gold):
    return Dataset(*[[""] * count] * 3, **gold)


def draws(count):
    rows = np.random.default_rng(0).integers(count, size=(2, count))
    rows[:, :2] = 0, 1
    return rows


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 4), st.integers(0, 1)), min_size=1))
def test_resampled_figures_equal_the_libraries(rows):
    gold, scores, said = np.array([(0, 0, 0), (1, 4, 0), *rows], float).T
    labels = [str(int(answer)) for answer in said]
    figures = measurer(
        Outcome("", pairs(len(gold), scores=list(gold)), scores, labels), list(PEERS)
    )
    found = figures(resamples := draws(len(gold)))
    for name, peer in PEERS.items():
        expected = [peer(gold[own], scores[own], said[own]) for own in resamples]
        assert found[name] == pytest.approx(expected, abs=1e-9), name


@given(st.lists(st.tuples(*[st.sampled_from("abcd")] * 2), min_size=2))
def test_f1_of_classes_is_their_mean(rows):
    gold, ours = np.array(rows).T
    figures = measurer(Outcome("", pairs(len(gold), labels=list(gold)), None, list(ours)), ["f1"])
    resamples = draws(len(gold))
    expected = [sk.f1_score(gold[own], ours[own], average="macro") for own in resamples]
    assert figures(resamples)["f1"] == pytest.approx(expected)
    assert figures(resamples[0])["f1"] == pytest.approx(expected[0])


def test_a_constant_prediction_has_no_correlation():
    assert measure(Outcome("", pairs(3, scores=[1, 2, 3]), np.full(3, 0.1)))["pearson"] is None


def test_links_are_counted_over_all_pairs(plugin):
    plugin(metrics={"exact": Metric(lambda gold, ours: np.mean(gold == ours), on="links")})
    gold = pairs(2, links=[frozenset({(0, 0), (1, 1)}), frozenset({(0, 1), (1, 0)})])
    found = measure(Outcome("set", gold, links=[[Link(0, 0, 1, "")], [Link(0, 0, 1, "")]]))
    assert found == pytest.approx({"n": 2, "precision": 0.5, "recall": 0.25, "f1": 1 / 3})
    half = Outcome("set", gold, links=[[Link(0, 0, 1, ""), Link(1, 1, 1, "")], []])
    assert measure(half, ["exact"])["exact"] == 0.5


def test_a_plugins_metric_gets_a_ranking_an_interval_and_a_test(plugin, experiment, run, figures):
    error = Metric(lambda gold, ours: np.abs(gold - ours).mean(), higher_is_better=False)
    plugin(metrics={"mae": error, "plain": lambda gold, ours: -np.abs(gold - ours).max()})
    wanted = "metrics=[mae,plain,kendall]"
    worse, better = experiment(wanted, "features=neg"), experiment(wanted)
    assert list(figures(better)["mean"]) == ["n", "mae", "plain", "kendall"]
    first = run("compare", worse, better, "--metrics", "mae", "--format", "csv").rows[0]
    assert (first["metric"], first["run"]) == ("mae", "features=[sm,neg]")
    assert float(first["low"]) < figures(better)["mean"]["mae"] < float(first["high"])
    assert float(first["difference"]) < 0 and float(first["p_holm"]) < 0.001


def test_a_task_names_its_metrics_and_the_command_line_wins(experiment, figures):
    assert list(figures(experiment("task.metrics=[mse]"))["mean"]) == ["n", "mse"]
    assert list(figures(experiment("task.metrics=[mse]", "metrics=f1"))["mean"]) == ["n", "f1"]


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("metrics=[kendal]", "did you mean 'kendall'"),
        ("metrics=[]", "names none"),
        ("metrics=[auc]", "cannot give auc: it needs .* yes and no"),
    ],
)
def test_metrics_that_cannot_be_had(experiment, override, message):
    with pytest.raises(UserError, match=message):
        experiment(override)


def test_a_metric_that_fails_is_named(plugin, experiment):
    plugin(metrics={"broken": lambda gold, ours: {}[1]})
    with pytest.raises(PluginError, match=r"the metric 'broken' failed .* KeyError"):
        experiment("metrics=broken")


@pytest.mark.parametrize("system", ["run=demo/demo", "model=default"])
def test_a_yes_no_threshold_owes_nothing_to_the_test_set(
    experiment, yes_no, figures, tsv, tmp_path, system
):
    folder = experiment(*yes_no, system)
    rows, found = tsv(folder / "predictions.tsv"), figures(folder)["mean"]
    cut = json.loads((folder / "record.json").read_text())["thresholds"]["test"]
    gold, scores = (np.array([float(row[key]) for row in rows]) for key in ("gold_score", "score"))
    assert list(found)[1:3] == ["auc", "f1"] and found["f1"] > 0.7
    assert found["auc"] == pytest.approx(sk.roc_auc_score(gold, scores))
    assert found["f1"] == pytest.approx(sk.f1_score(gold, scores >= cut))
    assert [row["label"] for row in rows] == np.where(scores >= cut, "Yes", "No").tolist()
    test = tmp_path / "test.tsv"
    test.write_text(test.read_text().replace("\tYes", "\tNo", 20))
    again = experiment(*yes_no, system)
    assert json.loads((again / "record.json").read_text())["thresholds"] == {"test": cut}


def test_a_yes_no_run_saves_its_threshold_and_validates_in_folds(experiment, yes_no, figures):
    folder = experiment(*yes_no, "run=demo/demo", "folds=3")
    assert figures(folder)["mean"]["f1"] > 0.7
    assert (
        stsframe.load(folder).classes == ["no", "yes"] and 0 < stsframe.load(folder).threshold < 1
    )
    classified = experiment(*yes_no, "run=demo/demo", "task.labels_from=classifier")
    assert stsframe.load(classified).threshold is None
    assert figures(classified)["mean"]["accuracy"] > 0.7
