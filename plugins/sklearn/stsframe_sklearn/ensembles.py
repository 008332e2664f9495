"""Learners made of other learners. Each is a weighted mean of the members that it fits."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe


class Member(NamedTuple):
    learner: Any
    weight: float


class Ensemble(ABC):
    _columns: Sequence[stsframe.Column] = ()

    @abstractmethod
    def _members(self, labels: bool) -> list[Member]:
        """Unfitted members, whose weights add up to 1."""

    def _samples(self, rows: int) -> Iterable[Any]:
        """The rows that each member learns from."""
        return [slice(None)] * len(self.members_)

    @property
    def threadsafe(self) -> bool:
        slots = [getattr(self, field.name) for field in dataclasses.fields(self)]  # type: ignore[arg-type]
        return all(getattr(slot, "threadsafe", False) for slot in slots if hasattr(slot, "fit"))

    def describe(self, columns: Sequence[stsframe.Column]) -> None:
        self._columns = columns

    def fit(self, features: NDArray[Any], target: NDArray[Any], groups: NDArray[Any]) -> Any:
        labels = target.dtype.kind != "f"
        self.members_: list[Member] = self._members(labels)
        self.classes_: list[list[int]] = []
        work = zip(self.members_, self._samples(len(target)), strict=True)
        for (learner, _), rows in stsframe.progress(work, "fitting", len(self.members_)):
            gold = target[rows]
            if labels:  # a sample may miss a class, and a learner is promised 0 to k - 1
                classes, gold = np.unique(gold, return_inverse=True)
                self.classes_.append(classes.tolist())
            if self._columns and hasattr(learner, "describe"):
                learner.describe(self._columns)
            learner.fit(features[rows], gold, groups[rows])
        return self

    def predict(self, features: NDArray[Any]) -> NDArray[Any]:
        if self.classes_:
            return self.predict_proba(features).argmax(axis=1)
        scores = np.zeros(len(features))
        for learner, weight in self.members_:
            scores += weight * np.asarray(learner.predict(features))
        return scores

    def predict_proba(self, features: NDArray[Any]) -> NDArray[np.float64]:
        if not self.classes_:
            raise ValueError("a learner that was fitted on scores has no class probabilities")
        shares = np.zeros((len(features), max(map(max, self.classes_)) + 1))
        for k, member in enumerate(self.members_):
            shares += member.weight * self._chances(k, features, shares.shape[1])
        return shares

    def _chances(self, member: int, features: NDArray[Any], width: int) -> NDArray[np.float64]:
        learner, classes = self.members_[member].learner, self.classes_[member]
        shares = np.zeros((len(features), width))
        if hasattr(learner, "predict_proba"):
            shares[:, classes] = learner.predict_proba(features)
        else:
            shares[:, classes] = np.eye(len(classes))[np.asarray(learner.predict(features), int)]
        return shares

    def contributions(self, features: NDArray[Any]) -> NDArray[np.float64] | None:
        total = np.zeros((len(features), features.shape[1] + 1))
        for learner, weight in self.members_:
            parts = learner.contributions(features) if hasattr(learner, "contributions") else None
            if parts is None:
                return None
            total += weight * parts
        return total

    def get_state(self) -> stsframe.State:
        members = [member.learner.get_state() for member in self.members_]
        return {"members": members, "classes": self.classes_}

    def set_state(self, state: stsframe.State) -> None:
        self.classes_ = list(state["classes"])
        self.members_ = self._members(bool(self.classes_))
        if len(state["members"]) != len(self.members_):
            raise stsframe.UserError("the learner's saved members do not match its settings")
        for member, saved in zip(self.members_, state["members"], strict=True):
            member.learner.set_state(saved)


def _check_roles(regressor: stsframe.Learner, classifier: stsframe.Learner) -> None:
    if "score" not in regressor.targets:
        raise ValueError("its regressor must be a learner of scores, such as linear")
    if "label" not in classifier.targets:
        raise ValueError("its classifier must be a learner of labels, such as linear")


@dataclass
class Bagging(Ensemble):
    """The mean of one learner fitted on `bags` bootstrap samples of the training rows.

    `regressor` learns scores, and `classifier` labels. Class probabilities are averaged, not
    votes. `seed` draws the samples, and a seed for each copy of a learner that takes one.
    """

    bags: int = 10
    seed: int = 1
    regressor: stsframe.Learner = stsframe.slot("reptree")
    classifier: stsframe.Learner = stsframe.slot("j48graft")

    targets = ("score", "label")

    def __post_init__(self) -> None:
        if not (1 <= self.bags <= 10_000 and self.seed >= 0):
            raise ValueError("bags must be from 1 to 10,000, and seed 0 or more")
        _check_roles(self.regressor, self.classifier)

    def _members(self, labels: bool) -> list[Member]:
        learner = self.classifier if labels else self.regressor
        seeds = np.random.default_rng([self.seed, 1]).integers(2**31, size=self.bags).tolist()
        changes = [{"seed": seed} if hasattr(learner, "seed") else {} for seed in seeds]
        return [Member(stsframe.clone(learner, **change), 1 / self.bags) for change in changes]

    def _samples(self, rows: int) -> Iterable[Any]:
        random = np.random.default_rng(self.seed)
        return (random.integers(rows, size=rows) for _ in range(self.bags))


@dataclass
class Separate(Ensemble):
    """One learner for scores, the `regressor`, and another for labels, the `classifier`."""

    regressor: stsframe.Learner = stsframe.slot("linear")
    classifier: stsframe.Learner = stsframe.slot("j48graft")

    targets = ("score", "label")

    def __post_init__(self) -> None:
        _check_roles(self.regressor, self.classifier)

    def _members(self, labels: bool) -> list[Member]:
        return [Member(stsframe.clone(self.classifier if labels else self.regressor), 1)]


@dataclass
class Blend(Ensemble):
    """A weighted mean of two learners' scores or class probabilities.

    `first` has the share `weight`, and `second` the rest. A target that only one of them can
    learn is left to that one.
    """

    weight: float = 0.5
    first: stsframe.Learner = stsframe.slot({"name": "linear", "ridge": 10.0, "select": False})
    second: stsframe.Learner = stsframe.slot("lightgbm")

    def __post_init__(self) -> None:
        if not 0 <= self.weight <= 1:
            raise ValueError("weight must be from 0 to 1")

    @property
    def targets(self) -> Collection[str]:
        return tuple(dict.fromkeys([*self.first.targets, *self.second.targets]))

    def _members(self, labels: bool) -> list[Member]:
        shares = [(self.first, self.weight), (self.second, 1 - self.weight)]
        able = [pair for pair in shares if ("label" if labels else "score") in pair[0].targets]
        return [Member(stsframe.clone(one), share if able[1:] else 1) for one, share in able]
