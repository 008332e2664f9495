"""REPTree: grow on most of the rows, prune on the rest, then backfit on all."""

import numpy as np

from stsframe_trees.growing import Sample, grow
from stsframe_trees.tree import LEAF, Floats, Ints, Tree


def reptree(
    x: Floats,
    targets: Floats,
    folds: int,
    min_leaf: int,
    min_variance: float,
    depth: int,
    prune: bool,
    seed: int,
) -> Tree:
    if not prune or len(x) < 2:
        return grow(Sample.of(x, targets), min_leaf, min_variance=min_variance, depth=depth)
    growing, held = hold_out(targets, folds, seed)
    sample = Sample.of(x[growing], targets[growing])
    tree = grow(sample, min_leaf, min_variance=min_variance, depth=depth)
    return pruned(tree, x[held], targets[held]).refitted(x, targets, np.ones(len(x)))


def hold_out(targets: Floats, folds: int, seed: int) -> tuple[Ints, Ints]:
    """The rows to grow on, and one fold to prune on, which has its share of each class."""
    rows = np.random.default_rng(seed).permutation(len(targets))
    rows = rows[np.argsort(targets[rows].argmax(axis=1), kind="stable")]
    return np.delete(rows, np.s_[::folds]), rows[::folds]


def pruned(tree: Tree, x: Floats, targets: Floats) -> Tree:
    """Bottom-up, make a leaf of each subtree that does no better than its root on these rows."""
    rows, nodes, weights = tree.visits(x)
    if targets.shape[1] > 1:
        losses = 1 - targets[rows, tree.value.argmax(axis=1)[nodes]]
    else:
        losses = np.square(targets[rows, 0] - tree.value[nodes, 0])
    errors = np.bincount(nodes, weights * losses, len(tree.left)).tolist()
    left = tree.left.copy()
    for node in np.flatnonzero(left != LEAF)[::-1].tolist():
        below = errors[tree.left[node]] + errors[tree.right[node]]
        if below >= errors[node]:
            left[node] = LEAF
        else:
            errors[node] = below
    return tree._replace(left=left).compact()
