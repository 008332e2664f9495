"""The two tree learners. The compiled parts load on use."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

import stsframe

if TYPE_CHECKING:
    from stsframe_trees.tree import Tree

Floats = NDArray[np.float64]


class _TreeLearner:
    threadsafe = True

    def _induce(self, x: Floats, targets: Floats) -> "Tree":
        raise NotImplementedError

    def fit(self, features: NDArray[Any], target: NDArray[Any], groups: object = None) -> Self:
        self.width_, self.labels_ = features.shape[1], target.dtype.kind != "f"
        targets = np.eye(target.max() + 1)[target] if self.labels_ else target[:, None]
        self.tree_ = self._induce(self._rows(features), np.array(targets, np.float64, order="C"))
        return self

    def predict(self, features: NDArray[Any]) -> NDArray[Any]:
        means = self.tree_.predict(self._rows(features))
        return means.argmax(axis=1) if self.labels_ else means[:, 0]

    def predict_proba(self, features: NDArray[Any]) -> Floats:
        if not self.labels_:
            raise ValueError("a learner that was fitted on scores has no class probabilities")
        return self.tree_.predict(self._rows(features))

    def contributions(self, features: NDArray[Any]) -> Floats | None:
        return None if self.labels_ else self.tree_.contributions(self._rows(features))

    def get_state(self) -> stsframe.State:
        return {"width": self.width_, "labels": self.labels_, "tree": self.tree_._asdict()}

    def set_state(self, state: stsframe.State) -> None:
        from stsframe_trees.tree import Tree

        self.width_, self.labels_ = int(state["width"]), bool(state["labels"])
        self.tree_ = Tree.checked(state["tree"], self.width_)

    def _rows(self, features: NDArray[Any]) -> Floats:
        if features.shape[1] != self.width_:
            raise stsframe.UserError(
                f"the tree was fitted on {self.width_} features, not {features.shape[1]}"
            )
        return np.require(features, np.float64, ["C", "W"])


@dataclass
class REPTree(_TreeLearner):
    """A decision tree with reduced-error pruning and backfitting, for scores and labels.

    - `folds`, `seed`: one fold of the shuffled rows is held out to prune on.
    - `min_leaf`: a node becomes a leaf if its best split leaves a side with fewer rows.
    - `min_variance`: for scores, so does one with less than this share of the root's variance.
    - `depth`: the most tests on a path; 0 sets no limit.
    - `prune`: turn it off to grow on all the rows and keep the whole tree.
    """

    folds: int = 3
    min_leaf: int = 2
    min_variance: float = 0.001
    depth: int = 0
    prune: bool = True
    seed: int = 1

    targets = ("score", "label")

    def __post_init__(self) -> None:
        if self.folds < 2 or self.min_leaf < 1:
            raise ValueError("folds must be 2 or more, and min_leaf 1 or more")
        if not (self.min_variance >= 0 and self.depth >= 0 and self.seed >= 0):
            raise ValueError("min_variance, depth and seed must be 0 or more")

    def _induce(self, x: Floats, targets: Floats) -> "Tree":
        from stsframe_trees.reduced_error import reptree

        return reptree(x, targets, **asdict(self))


@dataclass
class J48graft(_TreeLearner):
    """A C4.5 decision tree with grafting, for labels.

    - `confidence`: of the error estimates in pruning; a lower value prunes more.
    - `min_leaf`: the fewest rows on each side of a split.
    - `raising`: pruning may replace a subtree by its larger branch.
    - `graft`: after pruning, give empty parts of a leaf to the class that nearby rows support.
      Without it, this is J48.
    """

    confidence: float = 0.25
    min_leaf: int = 2
    raising: bool = True
    graft: bool = True

    targets = ("label",)

    def __post_init__(self) -> None:
        if not 0 < self.confidence <= 0.5 or self.min_leaf < 1:
            raise ValueError("confidence must be above 0 and at most 0.5, and min_leaf 1 or more")

    def _induce(self, x: Floats, targets: Floats) -> "Tree":
        from stsframe_trees.grafting import grafted
        from stsframe_trees.growing import Sample, grow
        from stsframe_trees.pessimistic import collapsed, pruned

        if not self.labels_:
            raise stsframe.UserError("j48graft learns labels only; for scores use reptree")
        sample = Sample.of(x, targets)
        tree = collapsed(grow(sample, self.min_leaf, c45=True), sample)
        tree = pruned(tree, sample, self.confidence, self.raising)
        return grafted(tree, sample) if self.graft else tree
