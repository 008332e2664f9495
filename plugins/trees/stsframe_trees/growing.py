"""Growing a tree, by REPTree's rule or by C4.5's. Each column is sorted once, at the root.

The kernels' arrays are described in `splitting`.
"""

from typing import NamedTuple

import numpy as np

import stsframe
from stsframe_trees.splitting import TIE, Order, choose
from stsframe_trees.tree import LEAF, Floats, Tree


class Sample(NamedTuple):
    """Distinct training rows, each with its copies as its weight: bootstraps have many copies.

    A row of `targets` is a score, or a class as a one-hot vector.
    """

    x: Floats
    targets: Floats
    weights: Floats
    columns: Floats
    order: Order

    @classmethod
    def of(cls, x: Floats, targets: Floats) -> "Sample":
        table = np.column_stack([x, targets])
        keys = table.view(np.dtype((np.void, table.strides[0])))
        _, rows, copies = np.unique(keys, return_index=True, return_counts=True)
        columns = np.ascontiguousarray(x[rows].T)
        order = np.argsort(columns, axis=1).astype(np.uint32)
        return cls(x[rows], targets[rows], copies.astype(np.float64), columns, order)


def grow(
    sample: Sample, min_leaf: int, *, c45: bool = False, min_variance: float = 0.0, depth: int = 0
) -> Tree:
    """The unpruned tree. `min_variance` is a share of the root's; a `depth` of 0 is no limit."""
    x, targets, weights, columns, order = sample
    classes = targets.shape[1]
    if classes == 1:  # standard scores make the tolerances independent of the gold's scale
        gold = targets[:, 0] - np.average(targets[:, 0], weights=weights)
        gold /= np.sqrt(np.average(gold**2, weights=weights)) or 1
    else:
        gold, min_variance = targets.argmax(axis=1).astype(np.float64), 0.0
    counts = np.arange(weights.sum() + 1)
    logs = counts * np.log2(np.maximum(counts, 1))
    rule = classes, float(min_leaf), c45, float(max(min_variance, TIE)), depth or len(x)
    splits = np.array(_grow(columns, order, gold, weights, logs, *rule))
    nodes = np.zeros((2 * len(splits) + 1, 4))
    nodes[:, 0] = LEAF
    if len(splits):
        nodes[splits[:, 0].astype(np.int64)] = splits[:, 1:]
    left, column, threshold, share = nodes.T.copy()
    links = np.array([left, np.where(left == LEAF, LEAF, left + 1), column], np.int64)
    tree = Tree(links[0], links[1], links[2], threshold, share, np.empty((len(left), classes)))
    return tree.refitted(x, targets, weights)


@stsframe.kernel
def midpoint(low: float, high: float) -> float:
    """A threshold that parts two values, even if no float lies between them."""
    middle = low / 2 + high / 2
    return middle if middle < high else low


@stsframe.kernel
def restrict(order: Order, weight: Floats) -> Order:
    """The order of only those rows that have some weight.

    IN   order, weight
    OUT  kept  (features, rows with weight), returned
    """
    size = 0
    for row in order[0]:
        size += weight[row] != 0
    kept = np.empty(len(order) * size + 1, np.uint32)
    place = np.uint64(0)
    for row in order.ravel():
        kept[place] = row  # written whether or not it stays, which spares a branch
        place += np.uint64(weight[row] != 0)
    return kept[:-1].reshape(len(order), size)


@stsframe.kernel
def _grow(
    columns: Floats,
    order: Order,
    gold: Floats,
    weights: Floats,
    logs: Floats,
    classes: int,
    min_leaf: float,
    c45: bool,
    min_variance: float,
    max_depth: int,
) -> list[tuple[float, float, float, float, float]]:
    """Each split's node, left child, column, threshold and share, depth first.

    IN  columns, order, gold, weights, logs
    """
    splits = [(0.0, 0.0, 0.0, 0.0, 0.0)][:0]
    waiting = [(0, 0, order, weights)]
    while waiting:
        node, depth, order, weight = waiting.pop()
        total, variance = _moments(order[0], gold, weight)
        if total < 2 * min_leaf or depth == max_depth or variance < min_variance:
            continue
        best, last, share = choose(columns, order, gold, weight, logs, classes, min_leaf, c45)
        if best < 0:
            continue
        values = columns[best]
        cut = _threshold(values, order[best, last], order[best, last + 1], c45)
        left = 2 * len(splits) + 1
        splits.append((float(node), float(left), float(best), cut, share))
        for side in range(2):
            child = _child_weights(values, order[0], weight, cut, share, side)
            waiting.append((left + side, depth + 1, restrict(order, child), child))
    return splits


@stsframe.kernel
def _moments(rows: Order, gold: Floats, weight: Floats) -> tuple[float, float]:
    """The weight of a node's rows, and the variance of their gold.

    IN  rows, gold, weight
    """
    total = mean = square = 0.0
    for row in rows:
        total += weight[row]
        mean += weight[row] * gold[row]
        square += weight[row] * gold[row] ** 2
    return total, square / total - (mean / total) ** 2


@stsframe.kernel
def _threshold(values: Floats, below: int, above: int, c45: bool) -> float:
    """Halfway between two rows' values. C4.5 snaps that down to a value that training saw.

    IN  values  (rows,) one column
    """
    low = values[below]
    cut = midpoint(low, values[above])
    if not c45:
        return cut
    for seen in values:
        if low < seen <= cut:
            low = seen
    return low


@stsframe.kernel
def _child_weights(
    values: Floats, rows: Order, weight: Floats, cut: float, share: float, side: int
) -> Floats:
    """How much of each row goes left (`side` 0) or right. A missing value sends `share` left.

    IN   values, rows, weight  one column, and the node's rows
    OUT  child                 (rows,) set only at `rows`, returned
    """
    child = np.empty(len(weight))
    for row in rows:
        part = share if np.isnan(values[row]) else 1.0 * (values[row] <= cut)
        child[row] = weight[row] * (1 - part if side else part)
    return child
