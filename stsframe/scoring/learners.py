"""From the feature matrix to scores and labels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.components import contracts
from stsframe.components.capabilities import GivesProbabilities, ReadsColumns, offers
from stsframe.components.protocols import Column, State
from stsframe.components.specs import Spec, check, clone, construct
from stsframe.runtime.errors import UserError, describe


class Learners:
    """One copy of a model's learner for scores and one for labels, as far as there is gold."""

    def __init__(self, config: Spec, columns: Sequence[Column]) -> None:
        self.prototype = construct("learner", config["learner"], {})
        check(self.prototype, config["language"], "learner")
        self.columns = columns
        self.regressor: Any = None
        self.classifier: Any = None
        self.classes: list[str] = []

    def targets(self, scores: bool, labels: bool) -> list[str]:
        """What will be learnt from data with these kinds of gold."""
        gold = [target for target, there in [("score", scores), ("label", labels)] if there]
        learnt = [target for target in gold if target in self.prototype.targets]
        if not learnt:
            gives = " and ".join(f"{target}s" for target in self.prototype.targets)
            has = " and ".join(f"{target}s" for target in gold) or "no gold"
            raise UserError(f"{describe(self.prototype)} predicts {gives}; the data has {has}")
        return learnt

    def fit(
        self,
        matrix: NDArray[Any],
        scores: NDArray[Any] | None,
        labels: Sequence[str] | None,
        groups: NDArray[Any],
    ) -> None:
        targets = self.targets(scores is not None, labels is not None)
        self.regressor, self.classifier, self.classes = None, None, []
        if "score" in targets:
            self.regressor = self._fresh()
            self.regressor.fit(matrix, scores, groups)
        if "label" in targets:
            classes, numbers = np.unique(np.asarray(labels, str), return_inverse=True)
            self.classes = classes.tolist()
            if len(classes) < 2:
                raise UserError(f"every training pair has the label '{classes[0]}'; two are needed")
            self.classifier = self._fresh()
            self.classifier.fit(matrix, numbers.astype(np.int64), groups)

    def _fresh(self) -> Any:
        learner = clone(self.prototype)
        if offers(learner, ReadsColumns):
            learner.describe(self.columns)
        return learner

    def scores(self, matrix: NDArray[Any]) -> NDArray[np.float64]:
        return contracts.scores(self.regressor, matrix)

    def labels(self, matrix: NDArray[Any]) -> list[str]:
        numbers = contracts.classes(self.classifier, matrix, len(self.classes))
        return [self.classes[number] for number in numbers.tolist()]

    def chances(self, matrix: NDArray[Any], label: str) -> NDArray[np.float64]:
        """How likely a label is: 0 or 1 if the classifier gives no probabilities."""
        number = self.classes.index(label)
        if offers(self.classifier, GivesProbabilities):
            return np.asarray(self.classifier.predict_proba(matrix), np.float64)[:, number]
        return (contracts.classes(self.classifier, matrix, len(self.classes)) == number) * 1.0

    def get_state(self) -> State:
        fitted = {"regressor": self.regressor, "classifier": self.classifier}
        states = {role: contracts.state(one) for role, one in fitted.items() if one is not None}
        return {"classes": self.classes, **states}

    def set_state(self, state: State) -> None:
        self.classes = list(state["classes"])
        for role in {"regressor", "classifier"} & set(state):
            setattr(self, role, self._fresh())
            getattr(self, role).set_state(state[role])
