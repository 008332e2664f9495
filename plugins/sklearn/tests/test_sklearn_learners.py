import subprocess
import sys

import numpy as np
import pytest
from sklearn import linear_model, preprocessing, svm

import stsframe
from stsframe.runtime.state import pack

RANDOM = np.random.default_rng(0)
X = RANDOM.random((300, 20))
Y = 2 * X[:, 0] - X[:, 1] + RANDOM.normal(0, 0.1, len(X))
LABELS = np.digitize(Y, [0, 1])
ONE_SET = np.zeros(len(X), int)


def fitted(name, x=X, y=Y, groups=ONE_SET, directions=(), **settings):
    learner = stsframe.build("learner", {"name": name, **settings})
    if directions:
        learner.describe([stsframe.Column(f"x{k}", "", way) for k, way in enumerate(directions)])
    return learner.fit(x, y, groups[: len(y)])


def test_ridge_equals_scikit_learns():
    z = preprocessing.scale(X)
    expected = linear_model.Ridge(30).fit(z, Y).predict(z)
    assert np.allclose(fitted("linear", ridge=30, select=False).predict(X), expected)


@pytest.mark.parametrize("labels", [LABELS, (Y > 0.5).astype(int)])
def test_logistic_regression_equals_scikit_learns(labels):
    z = preprocessing.scale(X)
    expected = linear_model.LogisticRegression().fit(z, labels).predict_proba(z)
    assert np.allclose(fitted("linear", y=labels).predict_proba(X), expected, atol=1e-4)


def test_c_weighs_the_loss_against_the_penalty():
    z, labels = preprocessing.scale(X), (Y > 0.5).astype(int)
    learner = fitted("linear", y=labels, c=0.01)
    errors = labels - learner.predict_proba(X)[:, 1]
    # At the minimum of c * loss + |w|^2 / 2, the two gradients cancel.
    assert learner.weights_[1] * X.std(axis=0) == pytest.approx(0.01 * errors @ z, abs=2e-3)


def test_m5_drops_most_idle_columns():
    weights = fitted("linear").weights_[0]
    assert weights[:2] == pytest.approx([2, -1], abs=0.1)
    assert np.count_nonzero(weights[2:]) < 9


def test_collinear_columns_are_dropped():
    x = np.column_stack([X[:, 0], X[:, 0] + 1e-4 * X[:, 1], np.ones(len(X))])
    assert np.abs(fitted("linear", x, select=False).weights_).max() > 1000
    assert sorted(fitted("linear", x).weights_[0]) == pytest.approx([0, 0, 2], abs=0.2)


def test_centring_finds_the_slope_within_sets():
    groups = np.arange(len(X)) % 2
    x, y = X[:, :1] + 3 * groups[:, None], X[:, 0] - 5 * groups
    assert fitted("linear", x, y, groups).weights_[0, 0] < 0
    assert fitted("linear", x, y, groups, centre=True).weights_[0, 0] == pytest.approx(1)


def test_directions_reach_a_learner_inside_wrappers():
    inner = {"name": "bagging", "regressor": {"name": "linear", "monotone": True}}
    learner = fitted("separate", regressor=inner, directions=[1] * 20)
    parts = learner.contributions(np.ones((1, 20)))[0]
    assert parts[1] == 0 and parts[0] > 0.8 and parts.min() >= 0


@pytest.mark.parametrize("gamma", ["auto", "scale", 0.7])
def test_svr_equals_scikit_learns(gamma):
    expected = svm.SVR(gamma=gamma).fit(X, Y).predict(X)
    assert np.allclose(fitted("svr", gamma=gamma).predict(X), expected, atol=2e-3)


def test_raw_passes_one_column_and_refuses_more():
    assert np.array_equal(
        fitted("raw", X[:, :1], factor=4, offset=1).predict(X[:, :1]), X[:, 0] * 4 + 1
    )
    with pytest.raises(stsframe.UserError, match="has 20"):
        fitted("raw")


def test_bagging_averages_probabilities_though_a_bag_lacks_a_class():
    labels = np.r_[0, 1 + (X[1:40, 0] > 0.5)]
    learner = fitted("bagging", X[:40], labels, classifier="linear")
    shares = learner.predict_proba(X)
    assert [1, 2] in learner.classes_
    assert np.allclose(shares.sum(axis=1), 1) and len(np.unique(shares)) > 100
    assert np.mean(learner.predict(X) == 1 + (X[:, 0] > 0.5)) > 0.75


def test_a_blend_is_the_weighted_mean_and_leaves_labels_to_whoever_can():
    blend = {"first": "linear", "second": "svr", "weight": 0.25}
    expected = 0.25 * fitted("linear").predict(X) + 0.75 * fitted("svr").predict(X)
    assert np.allclose(fitted("blend", **blend).predict(X), expected)
    assert fitted("blend", **blend).contributions(X) is None
    alone = fitted("linear", y=LABELS).predict_proba(X)
    assert np.array_equal(fitted("blend", y=LABELS, **blend).predict_proba(X), alone)


def test_a_slot_refuses_a_learner_of_the_wrong_target():
    with pytest.raises(stsframe.UserError, match="classifier must"):
        fitted("bagging", classifier="svr")


@pytest.mark.parametrize("name", ["linear", "svr", "blend", "bagging", "separate"])
def test_a_row_scores_the_same_to_the_bit_in_any_batch(name):
    learner = fitted(name)
    alone = [learner.predict(row[None])[0] for row in X[:70]]
    assert np.array_equal(learner.predict(np.asfortranarray(X))[:70], alone)


def test_saved_state_predicts_without_the_training_libraries(tmp_path):
    slots = {"first": {"name": "blend"}, "second": {"name": "blend", "first": "svr"}}
    learner = fitted("blend", **slots)
    for name, content in zip("ab", pack(learner.get_state()), strict=True):
        (tmp_path / name).write_bytes(content)
    script = f"""
import sys, numpy, stsframe, stsframe.runtime.state
learner = stsframe.build("learner", {{"name": "blend", **{slots}}})
learner.set_state(stsframe.runtime.state.unpack(open("a", "rb").read(), open("b", "rb").read()))
print(learner.predict(numpy.ones((1, 20)))[0], {{"sklearn", "lightgbm"}} & set(sys.modules))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.split() == [str(learner.predict(np.ones((1, 20)))[0]), "set()"]


def test_least_spread_tames_a_column_that_hardly_varies_in_training():
    rng = np.random.default_rng(0)
    x = rng.random((20, 2)) * [1, 1e-6]
    y = x[:, 0] + rng.normal(0, 0.1, 20)

    def error(**settings):
        spec = {"name": "linear", "ridge": 0.1, "select": False, **settings}
        learner = stsframe.build("learner", spec).fit(x, y, np.zeros(20))
        return abs(learner.predict(np.array([[0.5, 1.0]]))[0] - 0.5)

    assert error(least_spread=0.05) < 0.1 < 100 < error()
