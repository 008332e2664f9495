"""Grafting from the all-tests-but-one partition (Webb 1999).

A leaf's region is wider than its training rows. Where rows that miss the leaf by one test speak
for another class in such an empty part, a new cut gives the part to that class.
"""

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_trees.growing import Sample, midpoint, restrict
from stsframe_trees.splitting import Order
from stsframe_trees.tree import LEAF, Floats, Ints, Tree

# The one-sided normal deviate for 5%.
_SIGNIFICANT = 1.64


def grafted(tree: Tree, sample: Sample) -> Tree:
    labels, classes = sample.targets.argmax(axis=1), sample.targets.shape[1]
    pieces = [Tree(*(part.copy() for part in tree))]
    size = len(tree.left)
    region = np.tile([-np.inf, np.inf], (len(sample.columns), 1))
    waiting = [(0, sample.order, sample.weights, np.zeros(len(labels), np.bool_), region)]
    while waiting:
        # The rows with weight are those that fail at most one test on the way to the node.
        node, order, weight, failed, region = waiting.pop()
        if tree.left[node] != LEAF:
            column, order = tree.column[node], restrict(order, weight)
            for side, part in enumerate(tree.branches(node, sample.columns[column])):
                narrower = region.copy()
                narrower[column, 1 - side] = tree.threshold[node]
                kept = weight * np.where(part > 0, part, ~failed)
                child = (tree.right if side else tree.left)[node]
                waiting.append((child, order, kept, failed | (part == 0), narrower))
            continue
        own = int(tree.value[node].argmax())
        found = _cuts(sample.columns, order, labels, weight, failed, region, own, classes)
        found.sort(key=lambda cut: -cut[0])
        while found and found[-1][-1] == own:  # such a cut only shields the leaf from weaker ones
            found.pop()
        if found:
            pieces.append(_chain(np.array(found), tree.value[node], size))
            size += len(pieces[-1].left)
            for part, new in zip(pieces[0], pieces[-1], strict=True):
                part[node] = new[0]
    return Tree(*map(np.concatenate, zip(*pieces, strict=True))).compact()


def _chain(cuts: Floats, value: Floats, first: int) -> Tree:
    """The cuts one under another, each with its new leaf, and last the old leaf, from `first`."""
    _, column, threshold, above, label = cuts.T
    size = 2 * len(cuts) + 1
    links = np.full(size, LEAF), np.full(size, LEAF), np.zeros(size, np.int64)
    chain = Tree(*links, np.zeros(size), np.zeros(size), np.tile(value, (size, 1)))
    tests = np.arange(0, size - 1, 2)
    chain.left[tests], chain.right[tests] = first + tests + 1 + above, first + tests + 2 - above
    chain.column[tests], chain.threshold[tests] = column, threshold
    chain.share[tests] = above  # a missing value stays with the old leaf
    chain.value[tests + 1] = np.eye(len(value))[label.astype(np.int64)]
    return chain


@stsframe.kernel
def _cuts(
    columns: Floats,
    order: Order,
    labels: Ints,
    weight: Floats,
    failed: NDArray[np.bool_],
    region: Floats,
    own: int,
    classes: int,
) -> list[tuple[float, int, float, bool, int]]:
    """For each end of each column, the best cut beyond the leaf's rows, if it is good enough.

    A cut is its support, column and threshold, whether it takes what is above, and its class.
    Support is Laplace's estimate of the accuracy: (right + 1) / (rows + 2).

    IN  columns, order, weight  as in `splitting`, for the rows that fail at most one test
    IN  labels, failed          (rows,) each one's class, and whether it fails a test
    IN  region                  (features, 2) the leaf's bounds: above the first, up to the second
    """
    right = total = 0.0
    for row in order[0]:
        if not failed[row]:
            total += weight[row]
            right += weight[row] * (labels[row] == own)
    p = (right + 1) / (total + 2)
    found = []
    hits = np.empty(classes)
    for column in range(len(columns)):
        for above in (False, True):
            rows = order[column, ::-1] if above else order[column]
            best, best_n, cut, label = _best_cut(
                columns[column], rows, labels, weight, failed, region[column], p, hits
            )
            # A binomial test against the leaf's own support, with half a row for continuity.
            excess = best * (best_n + 2) - 1 - 0.5 - best_n * p
            if best_n and excess > _SIGNIFICANT * np.sqrt(best_n * p * (1 - p)):
                found.append((best, column, cut, above, label))
    return found


@stsframe.kernel
def _best_cut(
    values: Floats,
    rows: Order,
    labels: Ints,
    weight: Floats,
    failed: NDArray[np.bool_],
    bounds: Floats,
    least: float,
    hits: Floats,
) -> tuple[float, float, float, int]:
    """The best support above `least` before the leaf's first row, with its weight, cut and class.

    IN   values, bounds          one column, and the leaf's two bounds in it
    IN   rows                    in that column's order, from one end
    IN   labels, weight, failed  as in `_cuts`
    OUT  hits                    (classes,) scratch
    """
    hits[:] = n = previous = 0.0
    leader, best, best_n, cut, label = 0, least, 0.0, 0.0, 0
    for row in rows:
        value = values[row]
        if not (weight[row] and bounds[0] < value <= bounds[1]):
            continue
        if n and value != previous and (hits[leader] + 1) / (n + 2) > best:
            best, best_n, label = (hits[leader] + 1) / (n + 2), n, leader
            cut = midpoint(min(previous, value), max(previous, value))
        if not failed[row]:
            break
        hits[labels[row]] += weight[row]
        leader = labels[row] if hits[labels[row]] > hits[leader] else leader
        n, previous = n + weight[row], value
    return best, best_n, cut, label
