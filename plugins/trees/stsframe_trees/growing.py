"""Growing a tree, by REPTree's rule or by C4.5's. Each column is sorted once, at the root.

The kernels take `columns`, the features transposed, and `order`, in which `order[c]` lists a
node's rows by their value in column `c`, with missing values last.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_trees.tree import LEAF, Floats, Tree

Order = NDArray[np.uint32]

# Gains closer than this differ by rounding alone, and the earlier column or cut wins.
_TIE = 1e-8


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
    rule = classes, float(min_leaf), c45, float(max(min_variance, _TIE)), depth or len(x)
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
    """The order of only those rows that have some weight."""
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
    """Each split's node, left child, column, threshold and share."""
    splits = [(0.0, 0.0, 0.0, 0.0, 0.0)][:0]
    waiting = [(0, 0, order, weights)]
    while waiting:
        node, depth, order, weight = waiting.pop()
        total = mean = square = 0.0
        for row in order[0]:
            total += weight[row]
            mean += weight[row] * gold[row]
            square += weight[row] * gold[row] ** 2
        variance = square / total - (mean / total) ** 2
        if total < 2 * min_leaf or depth == max_depth or variance < min_variance:
            continue
        best, last, share = _choose(columns, order, gold, weight, logs, classes, min_leaf, c45)
        if best < 0:
            continue
        values = columns[best]
        low = values[order[best, last]]
        cut = midpoint(low, values[order[best, last + 1]])
        if c45:  # the threshold snaps down to a value that training saw
            for seen in values:
                if low < seen <= cut:
                    low = seen
            cut = low
        left = 2 * len(splits) + 1
        splits.append((float(node), float(left), float(best), cut, share))
        for side in range(2):
            child = np.empty(len(gold))
            for row in order[0]:
                part = share if np.isnan(values[row]) else 1.0 * (values[row] <= cut)
                child[row] = weight[row] * (1 - part if side else part)
            waiting.append((left + side, depth + 1, restrict(order, child), child))
    return splits


@stsframe.kernel
def _choose(
    columns: Floats,
    order: Order,
    gold: Floats,
    weight: Floats,
    logs: Floats,
    classes: int,
    min_leaf: float,
    c45: bool,
) -> tuple[int, int, float]:
    """The column to split on (or -1), the last place in its order that goes left, and the share."""
    # What the targets add up to: the sum of the scores, or each class's weight.
    sums, known_sums, total = np.zeros(classes), np.zeros(classes), 0.0
    for row in order[0]:
        total += weight[row]
        _add(sums, gold[row], weight[row])
    options = []
    total_gain = 0.0
    for c in range(len(order)):
        values, end, known = columns[c], order.shape[1], total
        for k in range(classes):
            known_sums[k] = sums[k]
        while end and np.isnan(values[order[c, end - 1]]):
            end -= 1
            known -= weight[order[c, end]]
            _add(known_sums, gold[order[c, end]], -weight[order[c, end]])
        if end < 2 or values[order[c, 0]] == values[order[c, end - 1]]:
            continue
        rows = order[c, :end]
        if classes == 1:
            gain, last, below = _squared_error_cut(values, rows, gold, weight, known, known_sums[0])
        else:
            side = max(min_leaf, min(25.0, 0.1 * known / classes)) if c45 else 0.0
            gain, last, below = _entropy_cut(values, rows, gold, weight, logs, known_sums, side)
        if gain > _TIE:
            merit = gain
            if c45:  # the gain ratio
                parts = _xlogx(below, logs) + _xlogx(known - below, logs)
                merit /= _xlogx(total, logs) - parts - _xlogx(total - known, logs)
            options.append((gain / total, merit, (c, last, below / known)))
            total_gain += gain / total

    floor = total_gain / max(1, len(options)) - 0.001 if c45 else 0.0
    best, best_merit = (-1, 0, 0.0), 0.0
    for gain, merit, option in options:
        if gain >= floor and merit > best_merit + _TIE:
            best, best_merit = option, merit
    # REPTree looks at the sides' sizes only now, and makes a leaf rather than try another cut.
    return best if min(best[2], 1 - best[2]) * total >= min_leaf - _TIE else (-1, 0, 0.0)


@stsframe.kernel
def _add(sums: Floats, gold: float, weight: float) -> None:
    if len(sums) == 1:
        sums[0] += weight * gold
    else:
        sums[int(gold)] += weight


@stsframe.kernel(error_model="numpy")
def _squared_error_cut(
    values: Floats, rows: Order, gold: Floats, weight: Floats, total: float, gold_sum: float
) -> tuple[float, int, float]:
    """The best cut's drop in squared error, its place, and the weight below it."""
    mean = gold_sum / total
    best, last, best_below, below, excess = 0.0, 0, 0.0, 0.0, 0.0
    for k in range(len(rows) - 1):
        below += weight[rows[k]]
        excess += weight[rows[k]] * (gold[rows[k]] - mean)
        gain = excess * excess * total / (below * (total - below))
        if gain > best + _TIE and values[rows[k]] < values[rows[k + 1]] and below < total:
            best, last, best_below = gain, k, below
    return best, last, best_below


@stsframe.kernel
def _entropy_cut(
    values: Floats,
    rows: Order,
    gold: Floats,
    weight: Floats,
    logs: Floats,
    counts: Floats,
    min_side: float,
) -> tuple[float, int, float]:
    """As `_squared_error_cut`, in bits of information.

    With a `min_side`, this is C4.5's search: each side must weigh that much, and the gain pays
    for naming one of the cuts that were tried (the MDL correction).
    """
    passed, terms = np.zeros(len(counts)), np.zeros(len(counts))
    total = 0.0
    for label in range(len(counts)):
        total += counts[label]
        terms[label] = _xlogx(counts[label], logs)
    change = _xlogx(total, logs)
    best, last, best_below, cuts, below = 0.0, 0, 0.0, 0, 0.0
    for k in range(len(rows) - 1):
        row = rows[k]
        c = np.uint64(np.int64(gold[row]))
        below += weight[row]
        passed[c] += weight[row]
        term = _xlogx(passed[c], logs) + _xlogx(counts[c] - passed[c], logs)
        change += term - terms[c]
        terms[c] = term
        gain = change - _xlogx(below, logs) - _xlogx(total - below, logs)
        allowed = (values[row] < values[rows[k + 1]]) & (
            min(below, total - below) > min_side - _TIE
        )
        cuts += allowed
        if allowed & (gain > best + _TIE):
            best, last, best_below = gain, k, below
    return best - np.log2(cuts) if min_side and cuts else best, last, best_below


@stsframe.kernel
def _xlogx(count: float, logs: Floats) -> float:
    """count * log2(count). Counts are whole, and so in the table, unless values were missing."""
    whole = np.int64(count)
    if whole == count:
        return logs[np.uint64(whole)]
    return count * np.log2(count) if count > 0 else 0.0
