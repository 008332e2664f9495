"""Grafting from the all-tests-but-one partition (Webb 1999).

A leaf's region is wider than its training rows. Where rows that miss the leaf by one test speak
for another class in such an empty part, a new cut gives the part to that class.
"""

from typing import NamedTuple

import numba
import numpy as np

from stsframe_trees.growing import Order, restrict
from stsframe_trees.tree import LEAF, Floats, Tree

# The one-sided normal deviate for 5%.
_SIGNIFICANT = 1.64


class Graft(NamedTuple):
    support: float
    column: int
    threshold: float
    above: bool
    label: int


def grafted(tree: Tree, columns: Floats, order: Order, targets: Floats) -> Tree:
    labels = targets.argmax(axis=1)
    nodes = [list(node) for node in zip(*tree, strict=True)]
    weight, failed = np.zeros(len(labels)), np.zeros(len(labels), np.bool_)
    region = np.tile([-np.inf, np.inf], (len(columns), 1))
    waiting = [(0, order, np.ones(len(labels)), failed.copy(), region)]
    while waiting:
        # A node's rows are those that have failed at most one test on the way to it.
        node, order, weights, missed, region = waiting.pop()
        rows = order[0]
        if tree.left[node] == LEAF:
            weight[rows], failed[rows] = weights, missed
            own = int(tree.value[node].argmax())
            found = cuts(columns, order, labels, weight, failed, region, own, targets.shape[1])
            _insert(nodes, node, [Graft(*cut) for cut in found], own)
            continue
        column = tree.column[node]
        for side, part in enumerate(tree.branches(node, columns[column, rows])):
            weight[rows] = weights * np.where(part > 0, part, ~missed)
            failed[rows] = missed | (part == 0)
            near, narrower = restrict(order, weight), region.copy()
            narrower[column, 1 - side] = tree.threshold[node]
            child = (tree.right if side else tree.left)[node]
            waiting.append((child, near, weight[near[0]], failed[near[0]], narrower))
    return Tree(*(np.array(part) for part in zip(*nodes, strict=True))).compact()


def _insert(nodes: list[list], leaf: int, grafts: list[Graft], own: int) -> None:
    """Put the cuts above a leaf, strongest first. One of the leaf's own class only shields it."""
    grafts.sort(key=lambda graft: -graft.support)
    while grafts and grafts[-1].label == own:
        grafts.pop()
    original = nodes[leaf]
    value = original[-1]
    for graft in grafts:
        rest, new = len(nodes), len(nodes) + 1
        nodes += [original, [LEAF, LEAF, 0, 0.0, 0.0, np.eye(len(value))[graft.label]]]
        children = [rest, new] if graft.above else [new, rest]
        nodes[leaf] = [*children, graft.column, graft.threshold, float(graft.above), value]
        leaf = rest


@numba.njit(cache=True, nogil=True)
def cuts(
    columns: Floats,
    order: Order,
    labels: np.ndarray,
    weight: Floats,
    failed: np.ndarray,
    region: Floats,
    own: int,
    classes: int,
) -> list[tuple[float, int, float, bool, int]]:
    """For each end of each column, the best cut beyond the leaf's rows, if it is good enough."""
    right = total = 0.0
    for row in order[0]:
        if not failed[row]:
            total += weight[row]
            right += weight[row] * (labels[row] == own)
    p = (right + 1) / (total + 2)
    found = []
    hits = np.empty(classes)
    for column in range(len(columns)):
        values = columns[column]
        for above in (False, True):
            rows = order[column, ::-1] if above else order[column]
            hits[:] = n = 0.0
            best, best_n, cut, label = 0.0, 0.0, 0.0, 0
            previous = np.nan
            for row in rows:
                value = values[row]
                if not region[column, 0] < value <= region[column, 1]:
                    continue
                if n and value != previous and (hits.max() + 1) / (n + 2) > best:
                    best, best_n, label = (hits.max() + 1) / (n + 2), n, hits.argmax()
                    cut = np.nextafter(previous, -np.inf) if above else previous
                if not failed[row]:
                    break
                hits[labels[row]] += weight[row]
                n += weight[row]
                previous = value
            excess = best * (best_n + 2) - 1 - 0.5 - best_n * p
            if best > p and excess > _SIGNIFICANT * np.sqrt(best_n * p * (1 - p)):
                found.append((best, column, cut, above, label))
    return found
