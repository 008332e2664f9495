import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe
from stsframe import Model, UserError
from stsframe.runtime.state import pack, unpack

TRAIN, TEST = stsframe.dataset("demo/train"), stsframe.dataset("demo/test")


def fitted(*overrides):
    model = Model.from_run("demo/demo", overrides)
    return model.fit(TRAIN.texts_a, TRAIN.texts_b, TRAIN.scores, TRAIN.labels)


@pytest.fixture
def folder(tmp_path):
    fitted().save(tmp_path / "model")
    return tmp_path / "model"


def edit(folder, **changes):
    header = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(json.dumps(header | changes))


@pytest.mark.parametrize("learner", ["linear", "bagging", "lightgbm", "svr"])
def test_a_loaded_model_predicts_exactly_as_the_fitted_one(tmp_path, learner):
    model = fitted(f"learner={learner}")
    model.save(tmp_path)
    before, after = (
        m.predict(TEST.texts_a, TEST.texts_b) for m in (model, stsframe.load(tmp_path))
    )
    assert np.array_equal(before.scores, after.scores)
    assert (before.labels, before.conflicts) == (after.labels, after.conflicts)


def test_blank_texts_have_no_score_and_odd_ones_a_finite_one(folder):
    scores = stsframe.load(folder).score(
        ["?", "of the", "你好", None, np.nan, 7, " "], ["a dog"] * 7
    )
    assert np.isfinite(scores).tolist() == [True, True, True, False, False, True, False]


@pytest.mark.parametrize(
    ("a", "b", "message"),
    [(["a"], ["a", "b"], "cannot be paired"), (["x" * 250_001], ["a"], "limit is 250,000")],
    ids=["lengths", "too long"],
)
def test_bad_columns_are_refused(folder, a, b, message):
    with pytest.raises(UserError, match=message):
        stsframe.load(folder).score(a, b)


@pytest.mark.parametrize("file", ["model.json", "state.json", "arrays.npz"])
@pytest.mark.parametrize(
    "harm", [lambda path: path.write_bytes(path.read_bytes()[:-20]), Path.unlink]
)
def test_a_damaged_file_is_named(folder, file, harm):
    harm(folder / file)
    with pytest.raises(UserError, match=file):
        stsframe.load(folder)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 99}, "format 99, newer"),
        ({"plugins": {"gone": "1.0"}}, "needs the plugin 'gone'"),
        ({"features": ["x"]}, "other features"),
        ({"config": {}}, "damaged"),
        ({"pins": {"word_sim x: file": ["abc"]}}, "was trained with word_sim x: file abc"),
    ],
)
def test_a_model_that_cannot_work_here_is_refused(folder, changes, message):
    edit(folder, **changes)
    with pytest.raises(UserError, match=message):
        stsframe.load(folder)


def test_loading_interpolates_nothing(plugin, tmp_path):
    @dataclass
    class Noted:
        note: str = "${oc.env:HOME}"

        def __call__(self, a, b):
            return float(a == b)

    plugin(word_sims={"noted": Noted})
    fitted("word_sim=noted").save(tmp_path)
    assert stsframe.load(tmp_path).config["word_sim"]["note"] == "${oc.env:HOME}"


def test_saving_keeps_what_is_not_the_models(folder, tmp_path):
    (folder / "notes.txt").write_text("mine")
    fitted("learner=svr").save(folder)
    assert (folder / "notes.txt").read_text() == "mine"
    assert stsframe.load(folder).config["learner"]["name"] == "svr"
    with pytest.raises(UserError, match="is not a model"):
        fitted().save(tmp_path)


def test_an_interrupted_save_leaves_the_earlier_model(folder, monkeypatch):
    def full_disk(path, content):
        raise OSError("No space left on device")

    model = fitted("learner=svr")
    monkeypatch.setattr(Path, "write_bytes", full_disk)
    with pytest.raises(OSError, match="No space"):
        model.save(folder)
    assert stsframe.load(folder).config["learner"]["name"] == "linear"
    assert [path.name for path in folder.parent.iterdir()] == ["model"]


def test_a_folder_of_models_lists_them(folder, tmp_path):
    shutil.copytree(folder, tmp_path / "other")
    with pytest.raises(UserError, match=r"several models.*model, .*other"):
        stsframe.load(tmp_path)


leaves = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
trees = st.recursive(
    leaves, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8
)


@given(trees)
def test_state_survives_packing(tree):
    state = unpack(*pack({"json": tree, "nested": [{"array": np.arange(3, dtype=np.int8)}]}))
    assert state["json"] == tree
    assert state["nested"][0]["array"].tobytes() == b"\x00\x01\x02"


@pytest.mark.parametrize(
    "value", [np.array([{}]), {1: 2}, object()], ids=["objects", "key", "object"]
)
def test_state_that_would_need_pickle_is_refused(value):
    with pytest.raises(TypeError, match="'bad'"):
        pack({"bad": value})
