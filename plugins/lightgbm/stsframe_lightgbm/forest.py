"""Boosted trees as flat arrays, and the kernels that evaluate them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Floats = NDArray[np.float64]
Places = NDArray[np.uint32]

_BLOCK = 64  # rows that go down a tree together; their features stay in the nearest caches


class Forest:
    """Node `n` sends a row to `left[n]` if `row[column[n]] <= threshold[n]`, else to the next node.

    A leaf is its own `left`, with an infinite threshold. `value` is a node's mean output over the
    training rows. With k outputs, tree `t` starts at `roots[t]` and adds to output `t % k`.
    """

    def __init__(
        self, width: int, roots: Any, left: Any, column: Any, threshold: Any, value: Any
    ) -> None:
        self.width = int(width)
        self.roots, self.left, self.column = (np.array(a, np.uint32) for a in (roots, left, column))
        self.value = np.array(value, np.float64)
        nodes = np.arange(self.left.size)
        arrays = self.left, self.column, threshold, self.value
        if not (
            all(np.shape(array) == nodes.shape for array in arrays)
            and self.roots.ndim == 1
            and (self.roots < len(nodes)).all()
            and (self.column < self.width).all()
            and ((self.left == nodes) | ((self.left > nodes) & (self.left < len(nodes) - 1))).all()
        ):
            raise stsframe.UserError("the boosted trees are damaged: their arrays do not agree")
        self.threshold = np.where(self.left == nodes, np.inf, np.asarray(threshold, np.float64))
        self.depths = _heights(self.left)[self.roots]

    @classmethod
    def from_dump(cls, trees: list[dict[str, Any]], width: int) -> "Forest":
        """From the `tree_structure`s of LightGBM's `dump_model`."""
        nodes: list[dict[str, Any]] = []
        roots, left = [], list[int]()
        for tree in trees:
            roots.append(len(nodes))
            nodes.append(tree)
            while len(left) < len(nodes):
                node = nodes[len(left)]
                left.append(len(nodes) if "left_child" in node else len(left))
                nodes += [node[side] for side in ("left_child", "right_child") if side in node]
        value = [node.get("leaf_value", 0.0) for node in nodes]
        rows: list[Any] = [node.get("leaf_count", node.get("internal_count")) for node in nodes]
        for parent, child in reversed(list(enumerate(left))):
            if child != parent:
                share = rows[child] / max(1, rows[child] + rows[child + 1])
                value[parent] = share * value[child] + (1 - share) * value[child + 1]
        column = [node.get("split_feature", 0) for node in nodes]
        return cls(width, roots, left, column, [node.get("threshold", 0) for node in nodes], value)

    def state(self) -> dict[str, Any]:
        arrays = {name: getattr(self, name) for name in ("roots", "left", "column", "value")}
        return arrays | {"width": self.width, "threshold": np.nan_to_num(self.threshold, posinf=0)}

    def outputs(self, features: NDArray[Any], base: Floats) -> Floats:
        sums = np.tile(base, (len(features), 1))
        _add_leaves(self._rows(features), *self._trees(), sums)
        return sums

    def contributions(self, features: NDArray[Any]) -> Floats:
        parts = np.zeros((len(features), self.width + 1))
        _add_steps(self._rows(features), *self._trees(), parts)
        return parts

    def _trees(self) -> tuple[Places, Places, Places, Places, Floats, Floats]:
        return self.roots, self.depths, self.left, self.column, self.threshold, self.value

    def _rows(self, features: NDArray[Any]) -> Floats:
        if features.shape[1] != self.width:
            raise stsframe.UserError(
                f"the trees were fitted on {self.width} features, not {features.shape[1]}"
            )
        return np.ascontiguousarray(features, np.float64)


@stsframe.kernel
def _heights(left: Places) -> Places:
    """The steps from each node down to its farthest leaf.

    IN   left     (nodes,) as in `Forest`
    OUT  heights  (nodes,), returned
    """
    heights = np.zeros_like(left)
    for node in range(len(left) - 1, -1, -1):
        if left[node] != node:
            heights[node] = 1 + max(heights[left[node]], heights[left[node] + 1])
    return heights


@stsframe.kernel
def _add_leaves(
    x: Floats,
    roots: Places,
    depths: Places,
    left: Places,
    column: Places,
    threshold: Floats,
    value: Floats,
    sums: Floats,
) -> None:
    """Add the value of the leaf that each row reaches in each tree.

    A block of rows goes down a tree in step, with no branch for the processor to mispredict.

    IN      x                               (rows, features)
    IN      roots, depths                   (trees,)
    IN      left, column, threshold, value  (nodes,) as in `Forest`
    IN/OUT  sums                            (rows, outputs)
    """
    at = np.empty(_BLOCK, np.uint32)
    for start in range(0, len(x), _BLOCK):
        block = x[start : start + _BLOCK]
        for tree in range(len(roots)):
            at[:] = roots[tree]
            for _ in range(depths[tree]):
                for row in range(len(block)):
                    node = at[row]
                    at[row] = left[node] + (block[row, column[node]] > threshold[node])
            output = tree % sums.shape[1]
            for row in range(len(block)):
                sums[start + row, output] += value[at[row]]


@stsframe.kernel
def _add_steps(
    x: Floats,
    roots: Places,
    depths: Places,
    left: Places,
    column: Places,
    threshold: Floats,
    value: Floats,
    parts: Floats,
) -> None:
    """Credit each split on a row's paths to its column, with the change in value that it makes.

    IN      x ... value  as in `_add_leaves`
    IN/OUT  parts        (rows, features + 1); the last column takes the roots' values
    """
    for row in range(len(x)):
        for tree in range(len(roots)):
            node = np.int64(roots[tree])
            parts[row, -1] += value[node]
            for _ in range(depths[tree]):
                child = np.int64(left[node]) + (x[row, column[node]] > threshold[node])
                parts[row, column[node]] += value[child] - value[node]
                node = child
