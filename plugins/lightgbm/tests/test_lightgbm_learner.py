import sys

import lightgbm
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stsframe
from stsframe_lightgbm.forest import Forest


def table(rows, seed=0):
    random = np.random.default_rng(seed)
    x = random.random((rows, 4))
    return x, 2 * x[:, 0] + np.sin(9 * x[:, 1]) + random.normal(0, 0.1, rows)


def fitted(x, y, groups=None, directions=(), **chosen):
    learner = stsframe.build("learner", {"name": "lightgbm", "trees": 100, **chosen})
    learner.describe([stsframe.Column(f"x{k}", "", way) for k, way in enumerate(directions)])
    return learner.fit(x, y, np.zeros(len(y), int) if groups is None else groups)


@settings(max_examples=10)
@given(st.integers(0, 1000), st.sampled_from([1, 3]))
def test_the_kernel_equals_lightgbms_own_prediction(seed, outputs):
    x, y = table(200, seed)
    task = {"objective": "multiclass", "num_class": 3} if outputs > 1 else {}
    data = lightgbm.Dataset(x, np.digitize(y, [0.5, 1.5]))
    booster = lightgbm.train(task | {"verbosity": -1, "num_threads": 1}, data, 10)
    forest = Forest.from_dump([t["tree_structure"] for t in booster.dump_model()["tree_info"]], 4)
    unseen = table(150, seed + 1)[0]
    expected = booster.predict(unseen, raw_score=True, num_threads=1).reshape(150, -1)
    assert np.allclose(forest.outputs(unseen, np.zeros(outputs)), expected, atol=1e-12)
    assert np.allclose(forest.contributions(unseen).sum(axis=1), expected.sum(axis=1))


@settings(max_examples=10)
@given(st.integers(0, 1000))
def test_contributions_equal_their_plain_twin(seed):
    x, y = table(100, seed)
    forest = fitted(x, y, trees=5).forest_
    expected = np.zeros((len(x), 5))
    for row, parts in zip(x, expected, strict=True):
        for node in forest.roots:
            parts[-1] += forest.value[node]
            while forest.left[node] != node:
                child = forest.left[node] + (row[forest.column[node]] > forest.threshold[node])
                parts[forest.column[node]] += forest.value[child] - forest.value[node]
                node = child
    assert forest.contributions(x) == pytest.approx(expected)


def test_without_openmp_training_says_what_to_install(tmp_path, monkeypatch):
    (tmp_path / "lightgbm.py").write_text("raise OSError('Library not loaded: libomp.dylib')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "lightgbm")
    with pytest.raises(stsframe.UserError, match="brew install libomp"):
        fitted(*table(50))


def test_contributions_go_to_the_columns_that_matter():
    x, y = table(500)
    parts = fitted(x, y, column_fraction=1).contributions(x)
    assert parts[:, -1] == pytest.approx(y.mean(), abs=0.03)
    assert np.corrcoef(parts[:, 0], x[:, 0])[0, 1] > 0.95
    assert parts[:, 2:4].std() < 0.03


def test_it_learns_from_thirty_rows():
    x, unseen = table(30)[0], table(200, 1)[0]
    assert np.corrcoef(fitted(x, x[:, 0]).predict(unseen), unseen[:, 0])[0, 1] > 0.85
    labels = fitted(x, (x[:, 0] > 0.5).astype(int)).predict(unseen)
    assert np.mean(labels == (unseen[:, 0] > 0.5)) > 0.8


@pytest.mark.parametrize("monotone", [False, True])
def test_monotone_follows_the_columns_directions(monotone):
    learner = fitted(*table(500), directions=[0, -1, 0, 0], monotone=monotone)
    sweep = np.full((50, 4), 0.5)
    sweep[:, 1] = np.linspace(0, 1, 50)
    assert (np.diff(learner.predict(sweep)) <= 0).all() == monotone


@pytest.mark.parametrize("centre, gap", [(False, 3), (True, 0)])
def test_centring_ignores_what_only_tells_sets_apart(centre, gap):
    x, y = table(600)
    x[:, 3] = groups = np.arange(600) % 2
    scores = fitted(x, y + 3 * groups, groups, centre=centre, trees=300).predict(x)
    assert (scores - y)[1::2].mean() - (scores - y)[::2].mean() == pytest.approx(gap, abs=0.2)
    assert scores.mean() == pytest.approx(y.mean() + 1.5)


@pytest.mark.parametrize("name, value", [("left", 10**6), ("column", 4), ("roots", -1)])
def test_damaged_trees_are_refused(name, value):
    learner = fitted(*table(50))
    state = learner.get_state()
    state["forest"][name] = np.array([value, *state["forest"][name][1:].tolist()])
    with pytest.raises(stsframe.UserError, match="damaged"):
        stsframe.clone(learner).set_state(state)
