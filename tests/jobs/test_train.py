import json
import pickle
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.linear_model import Ridge
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import stsframe


@pytest.fixture(scope="module")
def unseen():
    return stsframe.dataset("demo/test")


@pytest.fixture
def examples(demo, sheet):
    def write(targets, **dialect):
        rows = zip(demo.texts_a, demo.texts_b, targets, strict=True)
        return sheet([["first", "second", "Right answer"], *rows], **dialect)

    return write


def test_graded_scores(run, examples, demo, unseen, model):
    name = examples([f"{20 * score:.1f}".replace(".", ",") for score in demo.scores], delimiter=";")
    done = run("train", name, "--target", "right answer", "-o", "mine")
    mine = stsframe.load("mine")
    quality = mine.info["quality"]
    assert mine.scale == pytest.approx((20 * min(demo.scores), 20 * max(demo.scores)))
    assert np.corrcoef(mine.score(unseen.texts_a, unseen.texts_b), unseen.scores)[0, 1] > 0.8
    default = np.corrcoef(model.score(demo.texts_a, demo.texts_b), demo.scores)[0, 1]
    assert quality["default"]["pearson"] == pytest.approx(default)
    for figure in (default, quality["model"]["pearson"]):
        assert f"{figure:.3f}" in done.out
    assert float(run("score", "a cat", "a cat", "--model", "mine").rows[0]["score"]) == 100


def test_a_few_pairs_leave_it_about_the_default(run, model, unseen):
    run("train", "answers.csv", "--target", "grade", "-o", "mine")
    mine, sides = stsframe.load("mine"), (unseen.texts_a, unseen.texts_b)
    quality = mine.info["quality"]
    assert quality["model"]["pearson"] > quality["default"]["pearson"] - 0.03
    assert np.corrcoef(mine.score(*sides), model.score(*sides))[0, 1] > 0.95
    why = mine.explain("The Moon orbits the Earth", "The Moon does not circle our planet")
    assert sum(part.value for part in why.contributions) == pytest.approx(why.score)


def test_labels_that_the_default_cannot_give_move_it_far(demo, unseen):
    def longer(data):
        return [
            len(a.split()) + len(b.split()) for a, b in zip(data.texts_a, data.texts_b, strict=True)
        ]

    mine = stsframe.train(demo.texts_a[:60], demo.texts_b[:60], longer(demo)[:60], folds=2)
    assert mine._scorer.learners.regressor.share_ > 0.7
    assert np.corrcoef(mine.score(unseen.texts_a, unseen.texts_b), longer(unseen))[0, 1] > 0.6


def test_yes_and_no_move_what_counts_as_the_same(model):
    """To this user a colour does not matter. Twelve pairs suggest it, and 120 show it."""
    things = [
        "kettle",
        "lamp",
        "chair",
        "mug",
        "rug",
        "coat",
        "sofa",
        "desk",
        "bike",
        "tent",
        "drill",
        "vase",
        "oven",
        "hat",
        "bed",
    ]
    colours = [("red", "green"), ("blue", "yellow"), ("black", "white"), ("pink", "brown")]
    rows = [
        (f"{one} {thing}", text, answer)
        for one, other in colours
        for thing, wrong in zip(things, things[1:] + things[:1], strict=True)
        for text, answer in [(f"{other} {thing}", "yes"), (f"{one} {wrong}", "no")]
    ]
    a, b = ["red towel", "red towel"], ["green towel", "red bucket"]
    few, many = (stsframe.train(*zip(*rows[:n], strict=True), folds=3) for n in (12, 120))
    colour, thing = np.transpose([one.same(a, b) for one in (model, few, many)])
    assert colour[0] < 0.1 < colour[1] < 0.8 < colour[2]
    assert (thing < 0.5).all()


def test_the_quality_is_held_out(demo):
    """Noise can be learnt by heart, but not predicted, even if every pair is there twice."""
    noise = [random.Random(text).random() for text in demo.texts_b]
    doubled = demo.texts_a + demo.texts_b, demo.texts_b + demo.texts_a
    mine = stsframe.train(*doubled, noise * 2, overrides=["learner=lightgbm"], folds=3)
    assert np.corrcoef(mine.score(*doubled), noise * 2)[0, 1] > 0.4
    assert mine.info["quality"]["model"]["pearson"] < 0.25


def test_yes_and_no_store_a_threshold(run, examples, demo, unseen):
    name = examples(["Same" if score >= 4 else "different" for score in demo.scores])
    done = run("train", name, "--target", "3", "-o", "mine")
    mine = stsframe.load("mine")
    figures = mine.info["quality"]["model"]
    assert figures["threshold"] == mine.threshold
    for key in ("threshold", "precision", "recall"):
        assert key in done.out
        assert f"{figures[key]:.3f}" in done.out
    found = mine.predict(unseen.texts_a, unseen.texts_b)
    said = found.scores >= mine.threshold
    assert found.labels == ["Same" if yes else "different" for yes in said]
    real = precision_recall_fscore_support(np.array(unseen.scores) >= 4, said, average="binary")
    assert real[:2] == pytest.approx((figures["precision"], figures["recall"]), abs=0.2)
    assert all(m.score >= mine.threshold for m in mine.match(demo.texts_a, demo.texts_b) if m.rank)


def test_classes_work_in_every_job(run, examples, demo, unseen):
    done = run("train", examples(demo.labels), "--target", "Right answer", "-o", "mine")
    assert "accuracy" in done.out
    labels = stsframe.load("mine").predict(unseen.texts_a, unseen.texts_b).labels
    assert np.mean(np.array(labels) == unseen.labels) > 0.7
    assert run("score", "pairs.csv", "--model", "mine").rows[1]["label"] == "CONTRADICTION"
    assert "Label: " in run("explain", "a cat", "a dog", "--model", "mine").out
    assert run("match", "tickets.csv", "tickets.csv", "--model", "mine").rows[0]["right_row"] == "2"
    groups = [row["group"] for row in run("dedupe", "tickets.csv", "--model", "mine").rows]
    assert groups.count(groups[-1]) == 1


def test_a_paper_run_can_be_trained(run, data):
    run("train", "answers.csv", "--target", "grade", "--run", "sick/run2", "-o", "mine")
    assert list(stsframe.load("mine").config["features"]) == ["sm", "neg"]


def test_python_gives_the_model_of_the_command(run):
    run("train", "answers.csv", "--target", "grade", "-o", "mine")
    frame = pd.read_csv("answers.csv")
    texts = frame.model_answer, frame.student_answer
    np.testing.assert_array_equal(
        stsframe.train(*texts, frame.grade).score(*texts), stsframe.load("mine").score(*texts)
    )


@pytest.mark.parametrize(
    ("targets", "message"),
    [
        ([3] * 200, "'3' in every row"),
        ([*range(150), "n/a", *range(49)], "row 152 has the target 'n/a'"),
        ([f"note {n}" for n in range(200)], "200 different values"),
        ([1, 2, 3] + [""] * 197, "at least 10 different pairs"),
        (["yes"] + ["no"] * 199, "at least two pairs"),
    ],
)
def test_an_unusable_target_leaves_the_earlier_model(run, examples, model, targets, message):
    model.save("mine")
    earlier = Path("mine/model.json").read_bytes()
    assert message in run("train", examples(targets), "--target", "3", "-o", "mine", code=2).err
    assert Path("mine/model.json").read_bytes() == earlier


def test_a_misspelt_target_lists_the_columns(run):
    done = run("train", "answers.csv", "--target", "grades", "-o", "mine", code=2)
    assert "did you mean 'grade'" in done.err


@pytest.mark.parametrize(
    ("gold", "figure"), [("scores", "pearson"), ("labels", "accuracy"), ("yes", "accuracy")]
)
def test_the_custom_task_takes_the_same_files(run, examples, demo, gold, figure):
    targets = getattr(demo, gold, None) or ["yes" if s >= 4 else "no" for s in demo.scores]
    Path(examples(targets, delimiter=";")).rename("données (v2).csv")
    task = ["task=custom", "task.file=données (v2).csv", "task.target=Right answer"]
    run(*task, "run=demo/demo", "hydra.run.dir=out")
    [found] = json.loads(Path("out/metrics.json").read_text())["sets"].values()
    assert found["n"] == 200
    assert found[figure] > 0.7
    assert len(run("score", "pairs.csv", "--model", "out").rows) == 5


def test_the_custom_task_tests_on_a_second_file(run, experiment):
    pd.read_csv("answers.csv")[:12].to_excel("later.xlsx", index=False)
    task = ["task=custom", "task.file=answers.csv", "task.target=grade"]
    folder = experiment(*task, "task.test=later.xlsx")
    assert list(pd.read_csv(folder / "predictions.tsv", sep="\t").id) == list(range(2, 14))
    with pytest.raises(stsframe.UserError, match=r"'task\.columns=\[x\]'|unknown column 'x'"):
        experiment(*task, "task.columns=[x]")


def test_the_transformer_in_a_scikit_learn_pipeline(demo):
    frame = pd.DataFrame({"a": demo.texts_a, "b": demo.texts_b})
    pipeline = make_pipeline(stsframe.PairFeatures(), StandardScaler(), Ridge(10))
    assert cross_val_score(pipeline, frame, demo.scores, cv=2).min() > 0.5
    fitted = clone(stsframe.PairFeatures("demo/demo")).fit(frame, demo.scores)
    copy = pickle.loads(pickle.dumps(fitted)).set_output(transform="pandas")
    assert list(copy.transform(frame)) == list(fitted.get_feature_names_out())
    np.testing.assert_array_equal(copy.transform(frame), fitted.transform(frame.to_numpy()))
    with pytest.raises(stsframe.UserError, match="two columns"):
        fitted.transform(frame.a)


def test_the_transformer_gives_a_saved_models_features(paper, demo):
    pairs = list(zip(demo.texts_a, demo.texts_b, strict=True))
    np.testing.assert_array_equal(
        stsframe.PairFeatures(model=paper).fit(pairs[:2]).transform(pairs),
        stsframe.load(paper).features(demo.texts_a, demo.texts_b),
    )


def test_one_of_the_texts_can_be_the_group(run):
    options = "--group", "model_answer", "--folds", "3", "--held-out", "held.csv"
    run("train", "answers.csv", "--target", "grade", "-o", "mine", *options)
    assert set(pd.read_csv("held.csv").groupby("model_answer").fold.nunique()) == {1}


def test_groups_share_a_fold_and_held_out_predictions_are_written(run, sheet, demo):
    rows = [
        [a, b, s, f"topic {k % 7}"]
        for k, (a, b, s) in enumerate(zip(demo.texts_a, demo.texts_b, demo.scores, strict=True))
    ]
    name = sheet([["first", "second", "grade", "topic"], ["a cat", "a dog", "", ""], *rows[:70]])
    options = "--group", "topic", "--held-out", "held.csv", "--run", "fast"
    run("train", name, "--target", "grade", "-o", "mine", *options)
    held = pd.read_csv("held.csv")
    assert len(held) == 71 and held.held_out_score.isna().tolist() == [True] + [False] * 70
    assert held.fold.nunique() == 5 and set(held.groupby("topic").fold.nunique()) == {1}
    reported = stsframe.load("mine").info["quality"]["model"]["pearson"]
    assert held.grade.corr(held.held_out_score) == pytest.approx(reported, abs=1e-3)


@pytest.mark.parametrize(
    "column", [list, np.array, lambda cells: pd.Series(cells, dtype="boolean")]
)
def test_false_is_a_label_and_no_missing_value(column):
    from stsframe.training.train import examples

    assert examples(["a", "b"], ["c", "d"], column([True, False]), None).scores == [1, 0]
