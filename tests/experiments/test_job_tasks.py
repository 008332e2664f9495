"""The tasks that run whole jobs, their metrics, and `stsframe.evaluate`."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.metrics import balanced_accuracy_score, ndcg_score

import stsframe
from stsframe import Dataset, Metric, Outcome
from stsframe.comparison.statistics import estimates
from stsframe.config.compose import compose
from stsframe.training.metrics import measure

FIRMS = [
    ["name", "town", "firm"],
    ["Brenmoor Tarvik Ltd", "Leeds", "1"],
    ["BRENMOOR TARVIK LTD.", "Leeds", "1"],
    ["Harwick Electronics", "York", "2"],
    ["Harwick Electronics", "York", "2"],
    ["Oakhill Dairy", "Truro", "3"],
    ["Pennant Shipping", "Hull", ""],
    ["Quayside Motors", "Bath", ""],
]


def rows(kind, gold, ours, scores=None):
    ids = list(map(str, range(len(gold))))
    groups = gold if kind == "groups" else ids
    return Outcome("", Dataset(ids, ids, ids, labels=gold, groups=groups), scores, ours, kind=kind)


def shared_words(a, b):
    sets = [[set(text.lower().split()) for text in side] for side in (a, b)]
    return [len(x & y) / len(x | y) for x, y in zip(*sets, strict=True)]


class Encoder:
    def encode(self, texts):
        return HashingVectorizer(analyzer="char", n_features=256).transform(texts).toarray()


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("wxyz")), min_size=4))
def test_pairwise_and_bcubed_figures_follow_their_definitions(table):
    gold, ours = map(list, zip(*table, strict=True))
    found = measure(rows("groups", gold, ours), ["precision", "recall", "bcubed_precision"])
    pairs = list(itertools.combinations(table, 2))
    right = sum(one == other for one, other in pairs)
    assert found["recall"] == pytest.approx(right / sum(a[0] == b[0] for a, b in pairs))
    assert found["precision"] == pytest.approx(right / (sum(a[1] == b[1] for a, b in pairs) or 1))
    each = [table.count(row) / ours.count(row[1]) for row in table]
    assert found["bcubed_precision"] == pytest.approx(np.mean(each))


def test_a_table_without_duplicates_has_only_the_share_wrongly_marked():
    outcome = rows("groups", list("abcde"), list("xxxyz"))
    assert measure(outcome, ["f1", "wrongly_marked"]) == {
        "n": 5,
        "wrongly_marked": pytest.approx(0.4),
    }


def test_the_figures_of_a_look_up():
    confidences = np.array([0.95, 0.75, 0.25, 0.65])
    outcome = rows("hits", ["1", "2 3", "4", ""], ["1 2", "9 3 2", "4", "7"], confidences)
    names = ["top1", "mrr", "ndcg", "right_served", "wrong_hits", "calibration_error"]
    second = ndcg_score([[0, 1, 1]], [[3, 2, 1]])
    wanted = [4, 2 / 3, 2.5 / 3, (2 + second) / 3, 1 / 3, 2 / 3, (0.05 + 0.75 + 0.75 + 0.65) / 4]
    assert list(measure(outcome, names).values()) == pytest.approx(wanted)


def test_the_figures_of_yes_and_no():
    gold, said = [1, 1, 1, 0, 0], [1, 0, 0, 1, 0]
    outcome = Outcome("", Dataset(*["abcde"] * 3, gold), None, list(map(str, said)))
    found = measure(
        outcome, ["right_merges", "wrong_merges", "changes_hidden", "balanced_accuracy"]
    )
    wanted = [5, 1 / 3, 1 / 2, 2 / 3, balanced_accuracy_score(gold, said)]
    assert list(found.values()) == pytest.approx(wanted)


def test_groups_are_resampled_whole_and_reach_a_metric(plugin):
    seen = []

    def largest(gold, predicted, groups):
        seen.append(set(groups))
        return np.unique(groups, return_counts=True)[1].max()

    plugin(metrics={"largest": Metric(largest)})
    chance = np.random.default_rng(0)
    gold, ours = (chance.random(20).repeat(10) for _ in range(2))
    ids, groups = list(map(str, range(200))), [f"q{k // 10}" for k in range(200)]
    alone, together = (
        estimates(
            Outcome("", Dataset(ids, ids, ids, gold, groups=own), ours), ["mse", "largest"], 0, 200
        )
        for own in (None, groups)
    )
    assert together["mse"].value == pytest.approx(alone["mse"].value)
    assert together["mse"].draws.std() > 2.5 * alone["mse"].draws.std()
    assert set(together["largest"].draws) == {10} and set(groups) in seen


def test_ones_own_table_is_one_command_and_compares_with_a_peer(run, sheet, figures):
    sheet(FIRMS, "firms.csv")
    own = ["task=linking", "task.file=firms.csv", "task.entity=firm"]
    run(*own, "task.forms=[whole,none]", "hydra.run.dir=ours")
    found = figures(Path("ours"))["sets"]
    assert found["own"]["f1"] == 1 and found["own-none"] == {"n": 5, "wrongly_marked": 0}
    lines = [
        [key, n, "one"] for key, count in [("own", 7), ("own-none", 5)] for n in range(1, count + 1)
    ]
    sheet([["set", "id", "label"], *lines], "peer.csv")
    table = run("compare", "ours", "lumper=peer.csv", "--format", "csv", "--html", "page.html").rows
    peer = {
        r["metric"]: float(r["value"]) for r in table if (r["run"], r["set"]) == ("lumper", "mean")
    }
    assert (peer["precision"], peer["wrongly_marked"]) == pytest.approx((2 / 21, 4 / 5))
    assert "predictions are the same" in run("repeat", "ours", "-o", "again").err


def test_two_tables_take_a_gold_file_whose_faults_are_named(run, sheet, figures):
    sheet([["id", "name"], ["a", "Oakhill Dairy Ltd"], ["b", "Velvet curtains"]], "left.csv")
    sheet([["id", "title"], ["x", "Pennant Shipping"], ["y", "Oakhill Dairy"]], "right.csv")
    own = ["task=lookup", "task.file=left.csv", "task.right=right.csv", "task.id=id"]
    own += ["task.gold=gold.csv", "task.fields='name=title'", "hydra.run.dir=out"]
    sheet([["left", "right"], ["a", "y"]], "gold.csv")
    run(*own)
    assert [figures(Path("out"))["mean"][key] for key in ("top1", "wrong_hits")] == [1, 0]
    sheet([["left", "right"], ["a", "z"]], "gold.csv")
    assert "names the row 'z', which the right table lacks" in run(*own, code=2).err
    failed = run("task=linking", "task.file=left.csv", "task.entity=id", code=2)
    assert "has no true pair" in failed.err


@pytest.mark.parametrize("task", ["sameness", "revisions", "support"])
def test_ones_own_pairs_take_the_job_and_not_the_score(run, sheet, figures, task):
    kept, changed = ("no", "yes") if task == "revisions" else ("yes", "no")
    source = "The fee is 20 dollars, and it is due in March."
    pairs = [[source.lower(), source, kept], [source.replace("20", "90"), source, changed]]
    sheet([["answer", "context", "ok"], *pairs], "pairs.csv")
    run(f"task={task}", "task.file=pairs.csv", "task.target=ok", "hydra.run.dir=out")
    assert figures(Path("out"))["mean"]["auc"] == 1
    assert "auc" in run("compare", "out", "--html", "page.html").out


def test_a_task_selects_its_sets_by_part():
    def sets(*lines):
        return set(compose(["task=linking", *lines])["task"]["sets"])

    assert "cora" in sets("task.split=dev") - sets() and "febrl4" not in sets("task.split=dev")
    assert sets("task.split=dev", "task.select=febrl*") == {"febrl1", "febrl2", "febrl4"}
    with pytest.raises(stsframe.UserError, match=r"it is in task\.split=dev"):
        sets("task.select=cora")
    assert compose(["task=linking", "job.clusterer=x"])["job"] == {"clusterer": "x"}


def test_a_task_names_the_sets_that_the_model_trained_on(data):
    model = stsframe.load()
    model.training_sets = [{"name": "sameness/apt", "n": 1}]
    lines = ["task.select=[apt,parade]", "task.sample=20"]
    found = stsframe.evaluate(model, ["sameness"], overrides=lines)["sameness"]
    assert found["trained_on"] == ["apt"] and 20 <= found["sets"]["apt"]["n"] < 40


def test_a_function_an_encoder_and_a_model_compare(run, figures):
    systems = {"words": shared_words, "letters": Encoder(), "ours": stsframe.load()}
    found = {
        name: stsframe.evaluate(system, ["demo"], output=name, name=name)["demo"]
        for name, system in systems.items()
    }
    demo = stsframe.dataset("demo/test")
    wanted = np.corrcoef(demo.scores, shared_words(demo.texts_a, demo.texts_b))[0, 1]
    assert found["words"]["mean"]["pearson"] == pytest.approx(wanted)
    assert found["words"] == figures(Path("words/demo")) and "mse" not in found["words"]["mean"]
    assert stsframe.evaluate("default", ["demo"])["demo"]["mean"] == found["ours"]["mean"]
    table = run("compare", *systems, "--html", "page.html").out
    assert all(f"model={name}" in table for name in systems)


@pytest.mark.parametrize("system", [shared_words, Encoder()])
def test_a_plain_system_does_the_jobs_on_tables(tmp_path, sheet, system):
    path = tmp_path / sheet(FIRMS)
    lines = [f"task.file={path}", "task.entity=firm"]
    assert stsframe.evaluate(system, ["linking"], overrides=lines)["linking"]["mean"]["recall"] == 1
    both = stsframe.evaluate(
        system, ["linking", "lookup"], overrides=[*lines, f"task.right={path}"]
    )
    assert both["lookup"]["mean"]["top1"] == 1 and both["linking"]["mean"]["precision"] == 5 / 7


@pytest.mark.parametrize(
    ("system", "message"),
    [(lambda a, b: [0.5], "a number for each pair"), (7, "a system is a model")],
)
def test_a_faulty_system_is_told_what_to_give(system, message):
    with pytest.raises(stsframe.UserError, match=message):
        stsframe.evaluate(system, ["demo"])


def test_the_usual_table_pools_each_year(data):
    found = stsframe.evaluate(shared_words)["sts"]
    assert [own["n"] for own in found["sets"].values()] == [
        3108,
        1500,
        3750,
        3000,
        1186,
        1379,
        4927,
    ]
    each = [own["spearman"] for own in found["sets"].values()]
    assert found["mean"]["spearman"] == pytest.approx(np.mean(each))


def test_groups_of_ones_own_file_share_a_fold(run, sheet, tsv):
    demo = stsframe.dataset("demo/test")
    cells = zip(demo.texts_a, demo.texts_b, demo.scores, itertools.cycle("pqr"))
    sheet([["a", "b", "gold", "topic"], *cells], "pairs.csv")
    own = ["task=custom", "task.file=pairs.csv", "task.target=gold", "task.group=topic"]
    assert "5 folds need 5 groups" in run(*own, code=2).err
    run(*own, "folds=3", "hydra.run.dir=out")
    assert {row["group"] for row in tsv(Path("out/predictions.tsv"))} == set("pqr")


def test_overlap_is_that_of_the_sample_and_is_said_once(run):
    own = ["task=demo", "train=[demo/test]", "task.sets.test.dev=demo/test"]
    run(*own, "train_size=30", "hydra.run.dir=sample")
    assert json.loads(Path("sample/record.json").read_text())["overlap"] == {"test": 30}
    lines = ["task=demo", "task.sets.test.dev=demo/train", "task.split=dev", "ablation=true"]
    Path("copy.tsv").write_bytes(
        (Path(__file__).parents[2] / "conf/datasets/demo.train.tsv").read_bytes()
    )
    said = run(*lines, "train=[{reader:sick,files:[copy.tsv]}]").err
    assert said.count("also in the training data") == 1 and "of the set 'dev'" in said


def test_ones_own_pairs_of_records_take_their_fields(run, figures):
    own = [
        "task=custom",
        "task.file=reviewed.csv",
        "task.target=same",
        "task.fields='title,brand=maker'",
    ]
    run(*own, "folds=3", "hydra.run.dir=out")
    assert figures(Path("out"))["run"] == "records/trained"
    assert stsframe.load("out").fields == ["title", "brand"]
