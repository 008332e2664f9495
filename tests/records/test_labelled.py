"""Pairs of records: scoring them, and training on them."""

import json
from pathlib import Path

import pandas as pd
import pytest

import stsframe

FIELDS = ["name", "street", "town=city"]


@pytest.fixture(scope="module")
def reviewed(people):
    """People are one if their towns agree, whatever else does: no prior would say so."""
    clean = people[0][:160]
    other = clean.rename(columns={"town": "city"})
    other.loc[::2, "city"] = "Elsewhere"
    other.loc[1::4, "street"] = "7 New Lane"
    pairs = pd.concat([clean.add_prefix("left_"), other.add_prefix("right_")], axis=1)
    return pairs.assign(same=["no", "yes"] * 80), clean, other


def test_the_output_of_match_can_be_scored(run):
    fields = "--fields", "title,brand=maker,price"
    run("match", "stock.csv", "supplier.csv", *fields, "-o", "found.csv")
    done = run("score", "found.csv", *fields, "--evidence")
    assert [float(row["score_2"] or 0) > 0.5 for row in done.rows] == [True, True, True, False]
    assert "row 5" in done.err and "brand blank" in done.rows[1]["evidence_2"]


def test_a_trained_model_remembers_its_fields_and_decides(run, reviewed, model):
    pairs, left, right = reviewed
    pairs.to_csv("pairs.csv", index=False)
    options = "--fields", ",".join(FIELDS), "--target", "same", "--folds", "2"
    run("train", "pairs.csv", *options, "-o", "mine")
    mine = stsframe.load("mine")
    assert mine.fields == FIELDS
    labels = [row["label"] for row in run("score", "pairs.csv", "--model", "mine").rows]
    assert labels == list(pairs.same) == mine.predict(left, right).labels
    assert mine.info["quality"]["model"]["accuracy"] > mine.info["quality"]["default"]["accuracy"]
    found = mine.match(left[:2], right[:2])
    assert [one.right_index for one in found] == [None, 1]
    both = pd.concat([left[:2], right[:2].rename(columns={"city": "town"})])
    assert [member.group for member in mine.dedupe(both)] == [1, 2, 3, 2]
    assert (
        "name,street,town=city"
        in run("score", "pairs.csv", "--model", "mine", "--fields", "name", code=2).err
    )
    assert left.name[0].split()[0].lower() not in Path("mine/model.json").read_text().lower()


@pytest.mark.parametrize("count", [1, 5, 48])
def test_few_or_one_sided_labels_do_no_harm(model, people, count):
    clean, dirty = people
    fields = list(clean)
    mine = stsframe.train(dirty[:count], clean[1 : count + 1], [False] * count, fields=fields)
    right = [
        sum(m.left_index == m.right_index for m in own.match(dirty, clean, fields=fields))
        for own in (model, mine)
    ]
    assert right[1] >= right[0] - 2 > 230


def test_a_model_of_the_second_release_predicts_as_it_did():
    folder = Path(__file__).with_name("saved") / "format1"
    then, mine = json.loads((folder / "predicted.json").read_bytes()), stsframe.load(folder)
    found = mine.predict(then["left"], then["right"])
    assert found.scores == pytest.approx(then["scores"], abs=1e-4)
    assert found.labels == then["labels"]
    assert [one.right_index for one in mine.match(then["left"], then["right"])] == then["matches"]


def test_training_in_python_takes_frames_and_odd_names(reviewed):
    pairs, left, _ = reviewed
    left = left.rename(columns={"name": "${oc.env:HOME}"})
    fields = ["${oc.env:HOME}=name", "town=city"]
    mine = stsframe.train(left, reviewed[2], pairs.same, fields=fields, run="records", folds=2)
    assert mine.fields == fields and mine.info["quality"]["model"]["f1"] > 0.95


def test_the_task_trains_each_set_on_its_own_fields(data, experiment):
    folder = experiment("task=records", "run=linear", "train_size=250")
    sets = json.loads((folder / "metrics.json").read_text())["sets"]
    assert sets["dblp_acm"]["f1"] > 0.95 and sets["beer"]["f1"] > 0.7
