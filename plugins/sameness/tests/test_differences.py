import numpy as np
import pytest

import stsframe
from stsframe_sameness.network import _DECAY, _WORD_DECAY, LEAST, Network

THINGS = ["kettle", "lamp", "chair", "bottle", "jacket", "mirror", "pillow", "ladder"]


@pytest.fixture(scope="module")
def fitted():
    """A colour matters and `please` does not."""
    a = [f"send the red {thing}" for thing in THINGS] * 3
    b = [f"send the {way} {thing}" for way in ("blue", "") for thing in THINGS]
    b += [f"please send the red {thing}" for thing in THINGS]
    extractor = stsframe.build("features", {"name": "differences", "least_uses": 4})
    extractor.fit(stsframe.Pairs(a, b), np.repeat([0.0, 0.0, 1.0], len(THINGS)))
    return extractor


def test_it_learns_which_differences_matter(fitted):
    b = ["please send the red towel", "send the green towel", "please send the towel"]
    odds = fitted.extract(stsframe.Pairs(["send the red towel"] * 3, b))[:, 0]
    assert (odds > 0).tolist() == [True, False, False]


def test_it_names_the_difference(fitted):
    a = ["send the red towel", "send the towel", "the dog bit the man", "one text"]
    b = ["please send the green towel", "send the red towel", "the man bit the dog", "one text"]
    found = list(fitted.differences(stsframe.Pairs(a, b)))
    assert [one.kind for one in found] == ["replaced", "added", "moved"]
    assert found[0].message == "one text has “red” and the other “green”"
    assert found[1].message == "only one text has “red”"


def test_the_gradient_is_that_of_the_loss():
    rng = np.random.default_rng(0)
    network = Network(*(rng.normal(0, 0.5, shape) for shape in [(4, 3), (5, 3), 3, 3, 1]))
    signs, words = rng.random((9, 4)), rng.integers(1, 5, (3, 9))
    pair, same = np.arange(9) // 3, np.array([1, 0, 0.4])

    def loss():
        total = np.bincount(pair, network.costs(signs, words)) + LEAST
        squares = [(network.signs**2).sum() + (network.output**2).sum(), (network.words**2).sum()]
        errors = same * total - (1 - same) * np.log(-np.expm1(-total))
        return errors.mean() + np.dot(squares, [_DECAY, _WORD_DECAY]) / 2

    for part, slope in zip(network, network.gradient(signs, words, pair, same), strict=True):
        before = loss()
        part.flat[-1] += 1e-6
        assert (loss() - before) / 1e-6 == pytest.approx(slope.flat[-1], abs=1e-4)


def test_logistic_keeps_signs_and_leaves_columns_out():
    x = np.random.default_rng(0).normal(size=(300, 3))
    learner = stsframe.build("learner", {"name": "logistic", "without": ["c"]})
    learner.describe(
        [stsframe.Column("a", "", 1), stsframe.Column("b", "", -1), stsframe.Column("c")]
    )
    learner.fit(x, (x.sum(axis=1) > 0) * 1.0, np.zeros(300, int))
    start, a, b, c = learner.predict(np.vstack([np.zeros(3), np.eye(3)]))
    assert 1 > a > start == b == c > 0


def test_logistic_can_weigh_a_column_by_another():
    x = np.random.default_rng(0).uniform(-1, 1, (400, 2))
    learner = stsframe.build("learner", {"name": "logistic", "by": "b"})
    learner.describe([stsframe.Column("a"), stsframe.Column("b")])
    learner.fit(x, (x.prod(axis=1) > 0) * 1.0, np.zeros(400, int))
    corners = np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]])
    assert (learner.predict(corners) > 0.5).tolist() == [True, True, False, False]
