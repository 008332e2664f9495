"""Checks for learners, each made for every target that the learner declares."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.components import contracts
from stsframe.components.capabilities import (
    GivesContributions,
    GivesProbabilities,
    ReadsColumns,
    offers,
)
from stsframe.components.protocols import Column
from stsframe.testing.subject import Subject, expect, saved_state

_CLASSES = 3


def _matrix(subject: Subject, rows: int, seed: int) -> NDArray[np.float64]:
    return np.random.default_rng(seed).random((rows, subject.n_features))


def _unseen(subject: Subject) -> list[list[float]]:
    return list(_matrix(subject, 12, seed=1).tolist())


def _blank(subject: Subject) -> Any:
    learner = subject.fresh()
    if offers(learner, ReadsColumns):
        learner.describe([Column(f"x{i}") for i in range(subject.n_features)])
    return learner


def _fitted(subject: Subject, target: str, matrix: NDArray[Any] | None = None) -> Any:
    signal = _matrix(subject, 90, seed=0)
    gold = signal[:, 0] + 0.1 * np.random.default_rng(2).random(90)
    if target == "label":
        gold = (gold / 1.1 * _CLASSES).astype(np.int64)
    learner = _blank(subject)
    learner.fit(signal if matrix is None else matrix, gold, np.arange(90) % 2)
    return learner


def _each(subject: Subject) -> Iterator[tuple[str, Any]]:
    targets = subject.component.targets
    expect(targets and set(targets) <= {"score", "label"}, "targets must be 'score' or 'label'")
    return ((target, _fitted(subject, target)) for target in targets)


def _predict(target: str, learner: Any, rows: Sequence[Any]) -> list[Any]:
    if target == "label":
        return list(contracts.classes(learner, np.array(rows), _CLASSES).tolist())
    return list(contracts.scores(learner, np.array(rows)).tolist())


def valid_predictions(subject: Subject) -> None:
    for target, learner in _each(subject):
        _predict(target, learner, _unseen(subject))
        if target == "label" and offers(learner, GivesProbabilities):
            shares = np.asarray(learner.predict_proba(np.array(_unseen(subject))))
            expect(
                shares.shape[1] == _CLASSES and shares.min() >= 0 and np.allclose(shares.sum(1), 1),
                "predict_proba must give a share for each class, adding up to 1",
            )


def odd_features(subject: Subject) -> None:
    """Constant columns in training, and values far from it afterwards."""
    extreme = [[value] * subject.n_features for value in (0.0, -1e6, 1e6)]
    for target, learner in _each(subject):
        _predict(target, learner, extreme)
        _predict(target, _fitted(subject, target, np.ones((90, subject.n_features))), extreme)


def contributions_add_up(subject: Subject) -> None:
    if "score" in subject.component.targets and offers(subject.component, GivesContributions):
        learner, matrix = _fitted(subject, "score"), np.array(_unseen(subject))
        if (parts := learner.contributions(matrix)) is not None:
            expect(
                np.shape(parts) == (len(matrix), subject.n_features + 1)
                and np.allclose(np.sum(parts, 1), learner.predict(matrix), atol=1e-6),
                "a row of contributions must be the features' and the base, adding up to the score",
            )


def batch_independence(subject: Subject) -> None:
    for target, learner in _each(subject):
        subject.expect_alone(functools.partial(_predict, target, learner), _unseen(subject))


def order_independence(subject: Subject) -> None:
    for target, learner in _each(subject):
        subject.expect_any_order(functools.partial(_predict, target, learner), _unseen(subject))


def determinism(subject: Subject) -> None:
    for target, learner in _each(subject):
        copies = [learner, learner, _fitted(subject, target)]
        first, *others = (_predict(target, copy, _unseen(subject)) for copy in copies)
        expect(all(subject.same(first, other) for other in others), f"{target}s do not repeat")


def save_and_load(subject: Subject) -> None:
    for target, learner in _each(subject):
        loaded = _blank(subject)
        loaded.set_state(saved_state(learner))
        before, after = (_predict(target, one, _unseen(subject)) for one in (learner, loaded))
        expect(subject.same(before, after), f"a copy with the saved state gives other {target}s")


CHECKS = [
    valid_predictions,
    odd_features,
    contributions_add_up,
    batch_independence,
    order_independence,
    determinism,
    save_and_load,
]
