"""C4.5's pruning (Quinlan 1993), which estimates errors from the training rows alone."""

from statistics import NormalDist

import numpy as np

import stsframe
from stsframe_trees.growing import Sample
from stsframe_trees.tree import LEAF, Floats, Tree, add_up

# A simpler tree is preferred unless it is estimated to make this many more errors.
_MARGIN = 0.1
# C4.5's allowance for rounding when two counts of training errors are compared.
_SAME_ERRORS = 0.001


def collapsed(tree: Tree, sample: Sample) -> Tree:
    """Make a leaf of each subtree that makes no fewer training errors than its root."""
    counts = tree.totals(sample.x, sample.targets * sample.weights[:, None])
    own = counts.sum(axis=1) - counts.max(axis=1)
    below = own.copy()
    for node in np.flatnonzero(tree.left != LEAF)[::-1].tolist():
        below[node] = below[tree.left[node]] + below[tree.right[node]]
    return tree._replace(left=np.where(below >= own - _SAME_ERRORS, LEAF, tree.left)).compact()


def pruned(tree: Tree, sample: Sample, confidence: float, raising: bool) -> Tree:
    """Bottom-up, replace each subtree by a leaf or its larger branch, if that is no worse."""
    x, targets = sample.x, sample.targets
    tree = Tree(*(part.copy() for part in tree))
    z = NormalDist().inv_cdf(1 - confidence)
    estimates, sizes = np.zeros(len(tree.left)), np.zeros(len(tree.left))
    waiting = [(0, np.arange(len(x)), sample.weights, False)]
    while waiting:
        node, rows, weights, children_done = waiting.pop()
        amounts = targets[rows] * weights[:, None]
        counts = amounts.sum(axis=0, keepdims=True)
        sizes[node], estimates[node] = counts.sum(), estimated_errors(counts, confidence, z)
        if sizes[node]:
            tree.value[node] = counts / sizes[node]
        if tree.left[node] == LEAF:
            continue
        children = [tree.left[node], tree.right[node]]
        if not children_done:
            waiting.append((node, rows, weights, True))
            parts = tree.branches(node, x[rows, tree.column[node]])
            for child, part in zip(children, parts, strict=True):
                waiting.append((child, rows[part > 0], (weights * part)[part > 0], False))
            continue

        as_tree, as_branch = estimates[children].sum(), np.inf
        larger = children[sizes[children].argmax()]
        if raising:
            places, nodes, shares = tree.visits(x, rows, larger)
            end = tree.left[nodes] == LEAF
            counts = add_up(nodes[end], amounts[places[end]] * shares[end, None], 0)
            as_branch = estimated_errors(counts, confidence, z)
        if estimates[node] <= min(as_tree, as_branch) + _MARGIN:
            tree.left[node] = LEAF
        elif as_branch <= as_tree + _MARGIN:
            for part in tree:
                part[node] = part[larger]
            waiting.append((node, rows, weights, False))
        else:
            estimates[node] = as_tree
    return tree.compact()


@stsframe.kernel
def estimated_errors(counts: Floats, confidence: float, z: float) -> float:
    """The errors to expect of leaves with these class counts: N times the rate's upper limit.

    `z` is the normal deviate that is exceeded with the probability `confidence`.

    IN  counts  (leaves, classes)
    """
    total = 0.0
    for leaf in counts:
        n = right = 0.0
        for count in leaf:
            n, right = n + count, max(right, count)
        if n > 0:
            errors = n - right
            # The normal approximation fails below one error, so interpolate from the exact value.
            e = max(errors, 1.0)
            f = min((e + 0.5) / n, 1.0)  # half an error for continuity
            wilson = f + z * z / (2 * n) + z * np.sqrt(f * (1 - f) / n + z * z / (4 * n * n))
            limit = max(e, n * wilson / (1 + z * z / n))
            faultless = n * (1 - confidence ** (1 / n))
            total += limit if errors >= 1 else faultless + errors * (limit - faultless)
    return total
