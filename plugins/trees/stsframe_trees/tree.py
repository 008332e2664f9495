"""A binary decision tree as flat arrays, and the way rows go down it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

LEAF = -1


class Visits(NamedTuple):
    """Row `rows[k]` reaches node `nodes[k]` with the share `weights[k]` of its weight."""

    rows: Ints
    nodes: Ints
    weights: Floats


class Tree(NamedTuple):
    """Node `n` sends a row to `left[n]` if `row[column[n]] <= threshold[n]`, else to `right[n]`.

    A row whose value is missing goes both ways, with `share[n]` of its weight to the left. Node 0
    is the root, and a leaf's children are `LEAF`. `value[n]` is the mean target at a node: one
    number for scores, and a probability a class for labels.
    """

    left: NDArray[Any]
    right: NDArray[Any]
    column: NDArray[Any]
    threshold: NDArray[Any]
    share: NDArray[Any]
    value: NDArray[Any]

    @classmethod
    def checked(cls, state: stsframe.State, width: int) -> "Tree":
        """A saved tree. Kernels do not check bounds, so a damaged one is refused here."""
        links = [np.array(state[name], np.int64) for name in cls._fields[:3]]
        tree = cls(*links, *(np.array(state[name], np.float64) for name in cls._fields[3:]))
        size = tree.left.size
        if all(part.shape == (size,) for part in tree[:-1]) and tree.value.shape[:-1] == (size,):
            inner = np.flatnonzero(tree.left != LEAF)
            children = np.column_stack([tree.left, tree.right])[inner]
            if (
                tree.value.size
                and np.array_equal(np.sort(children, axis=None), np.arange(1, size))
                and (children > inner[:, None]).all()
                and ((tree.column >= 0) & (tree.column < width)).all()
            ):
                return tree
        raise stsframe.UserError("a saved tree is damaged: its arrays do not agree")

    def visits(self, x: Floats, rows: Ints | None = None, root: int = 0) -> Visits:
        """Every node that each of the rows reaches, counting the rows from 0."""
        rows = np.arange(len(x)) if rows is None else rows
        return Visits(*_descend(x, rows, root, *self[:-1]))

    def predict(self, x: Floats) -> Floats:
        rows, nodes, weights = self.visits(x)
        end = self.left[nodes] == LEAF
        return add_up(rows[end], self.value[nodes[end]] * weights[end, None], len(x))

    def contributions(self, x: Floats) -> Floats:
        """Each split on a row's path credits its column with the change in the mean score."""
        inner = np.flatnonzero(self.left != LEAF)
        parent = np.zeros_like(self.left)
        parent[self.left[inner]] = parent[self.right[inner]] = inner
        steps, credited = self.value[:, 0] - self.value[parent, 0], self.column[parent]
        steps[0], credited[0] = self.value[0, 0], x.shape[1]
        rows, nodes, weights = self.visits(x)
        parts = np.zeros((len(x), x.shape[1] + 1))
        np.add.at(parts, (rows, credited[nodes]), steps[nodes] * weights)
        return parts

    def totals(self, x: Floats, amounts: Floats) -> Floats:
        """For each node, the sum of `amounts` over the rows that reach it."""
        rows, nodes, weights = self.visits(x)
        return add_up(nodes, amounts[rows] * weights[:, None], len(self.left))

    def refitted(self, x: Floats, targets: Floats, weights: Floats) -> "Tree":
        """The tree with each node's value the mean target of these rows."""
        totals = self.totals(x, np.column_stack([targets * weights[:, None], weights]))
        return self._replace(value=totals[:, :-1] / totals[:, -1:])

    def branches(self, node: int, values: Floats) -> tuple[Floats, Floats]:
        """The share of each row's weight that goes left, and right, by its value at a node."""
        left = np.where(np.isnan(values), self.share[node], values <= self.threshold[node])
        return left, 1 - left

    def compact(self) -> "Tree":
        """The nodes that can still be reached, each after its parent."""
        kept = [0]
        for node in kept:
            if self.left[node] != LEAF:
                kept += [self.left[node], self.right[node]]
        tree = Tree(*(part[kept] for part in self))
        inner = tree.left != LEAF
        left = np.where(inner, 2 * np.cumsum(inner) - 1, LEAF)
        return tree._replace(left=left, right=np.where(inner, left + 1, LEAF))


def add_up(places: Ints, amounts: Floats, size: int) -> Floats:
    """The sum of the rows of `amounts` at each place, taken in the order given."""
    return np.column_stack([np.bincount(places, column, size) for column in amounts.T])


@stsframe.kernel
def _descend(
    x: Floats,
    rows: Ints,
    root: int,
    left: Ints,
    right: Ints,
    column: Ints,
    threshold: Floats,
    share: Floats,
) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Send rows down from the node `root`.

    IN   x, rows                                (n, features), and which of them go
    IN   left, right, column, threshold, share  (nodes,) as in `Tree`
    OUT  places, nodes, weights                 as in `Visits`, returned
    """
    places, nodes, weights = list(range(len(rows))), [root] * len(rows), [1.0] * len(rows)
    visit = 0
    while visit < len(nodes):  # the lists grow as they are read, a level of the tree at a time
        place, node, weight = places[visit], nodes[visit], weights[visit]
        visit += 1
        if left[node] != LEAF:
            value = x[rows[place], column[node]]
            to_left = share[node] if np.isnan(value) else 1.0 * (value <= threshold[node])
            for child, part in ((left[node], to_left), (right[node], 1 - to_left)):
                if part > 0:
                    places.append(place)
                    nodes.append(child)
                    weights.append(weight * part)
    return np.array(places), np.array(nodes), np.array(weights)
