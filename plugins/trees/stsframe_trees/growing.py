"""Growing a tree, by REPTree's rule or by C4.5's. Each column is sorted once, at the root.

The kernels take `columns`, the features transposed, and `order`, in which `order[c]` lists a
node's rows by their value in column `c`, with missing values last. A row's target is a row of
`targets`: its score, or its class as a one-hot vector.
"""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from stsframe_trees.tree import LEAF, Floats, Ints, Tree

Order = NDArray[np.uint32]

# Gains closer than this differ by rounding alone, and the earlier column or cut wins.
_TIE = 1e-10


def presort(x: Floats) -> tuple[Floats, Order]:
    columns = np.ascontiguousarray(x.T)
    return columns, np.argsort(columns, axis=1).astype(np.uint32)


def grow(
    columns: Floats,
    order: Order,
    targets: Floats,
    min_leaf: int,
    *,
    c45: bool = False,
    min_variance: float = 0.0,
    depth: int = 0,
) -> Tree:
    """The unpruned tree. `min_variance` is a share of the root's, and a `depth` of 0 is no limit."""
    if targets.shape[1] == 1:
        # Standard scores make the tolerances independent of the gold's scale.
        gold = (targets[:, 0] - targets.mean()) / (targets.std() or 1)
    else:
        gold = targets.argmax(axis=1).astype(np.float64)
    settings = float(min_leaf), c45, float(min_variance), depth or len(gold)
    left, column, threshold, share, value = _grow(columns, order, gold, targets, *settings)
    return Tree(left, np.where(left == LEAF, LEAF, left + 1), column, threshold, share, value)


@numba.njit(cache=True, nogil=True)
def restrict(order: Order, weight: Floats) -> Order:
    """The order of only those rows that have some weight."""
    size = np.count_nonzero(weight[order[0]])
    kept = np.empty(len(order) * size + 1, np.uint32)
    place = np.uint64(0)
    for row in order.ravel():
        kept[place] = row  # written whether or not it stays, which spares a branch
        place += np.uint64(weight[row] != 0)
    return kept[:-1].reshape(len(order), size)


@numba.njit(cache=True, nogil=True)
def _grow(
    columns: Floats,
    order: Order,
    gold: Floats,
    targets: Floats,
    min_leaf: float,
    c45: bool,
    min_variance: float,
    max_depth: int,
) -> tuple[NDArray[Any], ...]:
    classes = targets.shape[1]
    logs = np.arange(len(gold) + 1) * np.log2(np.maximum(np.arange(len(gold) + 1), 1))
    weight = np.zeros(len(gold))
    left, column, threshold, share, value = [LEAF], [0], [0.0], [0.0], [np.zeros(classes)]
    waiting = [(0, 0, order, np.ones(len(gold)))]
    while waiting:
        node, depth, order, weights = waiting.pop()
        rows, total = order[0], weights.sum()
        mean = variance = 0.0
        for k, row in enumerate(rows):
            weight[row] = weights[k]
            mean += weights[k] * gold[row] / total
            for c in range(classes):
                value[node][c] += weights[k] * targets[row, c]
        value[node] /= total
        for row in rows:
            variance += weight[row] * (gold[row] - mean) ** 2 / total
        if total < 2 * min_leaf or depth == max_depth or variance < max(min_variance, _TIE):
            continue

        best, last, to_left = _choose(columns, order, gold, weight, classes, min_leaf, c45, logs)
        if best < 0:
            continue
        low, high = columns[best, order[best, last]], columns[best, order[best, last + 1]]
        cut = low / 2 + high / 2 if low / 2 + high / 2 < high else low
        if c45:  # the threshold snaps down to a value that training saw
            for seen in columns[best]:
                if low < seen <= cut:
                    low = seen
            cut = low
        left[node], column[node], threshold[node], share[node] = len(left), best, cut, to_left
        for side in range(2):
            for k, row in enumerate(rows):
                part = (
                    to_left if np.isnan(columns[best, row]) else 1.0 * (columns[best, row] <= cut)
                )
                weight[row] = weights[k] * (1 - part if side else part)
            child = restrict(order, weight)
            waiting.append((len(left), depth + 1, child, weight[child[0]]))
            left.append(LEAF)
            column.append(0)
            threshold.append(0.0)
            share.append(0.0)
            value.append(np.zeros(classes))
    means = np.empty((len(left), classes))
    for node in range(len(left)):
        for c in range(classes):
            means[node, c] = value[node][c]
    return np.array(left), np.array(column), np.array(threshold), np.array(share), means


@numba.njit(cache=True, nogil=True)
def _choose(
    columns: Floats,
    order: Order,
    gold: Floats,
    weight: Floats,
    classes: int,
    min_leaf: float,
    c45: bool,
    logs: Floats,
) -> tuple[int, int, float]:
    """The column to split on (or -1), the last place in its order that goes left, and the share."""
    total = weight[order[0]].sum()
    gains, merits, shares = np.zeros(len(order)), np.zeros(len(order)), np.zeros(len(order))
    lasts: Ints = np.zeros(len(order), np.int64)
    counts = np.empty((2, classes))
    for c in range(len(order)):
        values, end, known = columns[c], order.shape[1], total
        while end and np.isnan(values[order[c, end - 1]]):
            end -= 1
            known -= weight[order[c, end]]
        rows = order[c, :end]
        if end < 2 or values[rows[0]] == values[rows[-1]]:
            continue
        if classes == 1:
            gain, lasts[c], below, cuts = _squared_error_cut(values, rows, gold, weight)
        else:
            side = max(min_leaf, min(25.0, 0.1 * known / classes)) if c45 else 0.0
            gain, lasts[c], below, cuts = _entropy_cut(
                values, rows, gold, weight, side, counts, logs
            )
        shares[c] = below / known
        if not c45:
            gains[c] = merits[c] = gain / total
        elif cuts and gain - np.log2(cuts) > _TIE:  # the MDL correction
            gains[c] = (gain - np.log2(cuts)) / total
            parts = _xlogx(below, logs) + _xlogx(known - below, logs) + _xlogx(total - known, logs)
            merits[c] = gains[c] * total / (_xlogx(total, logs) - parts)  # the gain ratio

    floor = gains.sum() / max(1, np.count_nonzero(gains)) - 0.001 if c45 else 0.0
    best, merit = -1, 0.0
    for c in range(len(order)):
        if gains[c] >= floor and merits[c] > merit + _TIE:
            best, merit = c, merits[c]
    # REPTree looks at the sides' sizes only now, and makes a leaf rather than try another cut.
    if best < 0 or min(shares[best], 1 - shares[best]) * total < min_leaf - 1e-6:
        return -1, 0, 0.0
    return best, lasts[best], shares[best]


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _squared_error_cut(
    values: Floats, rows: Order, gold: Floats, weight: Floats
) -> tuple[float, int, float, int]:
    """The best cut's drop in squared error, its place, the weight below it, and the cuts tried."""
    total = whole = 0.0
    for row in rows:
        total += weight[row]
        whole += weight[row] * gold[row]
    mean = whole / total
    best, last, best_below, cuts, below, excess = 0.0, 0, 0.0, 0, 0.0, 0.0
    for k in range(len(rows) - 1):
        below += weight[rows[k]]
        excess += weight[rows[k]] * (gold[rows[k]] - mean)
        allowed = (values[rows[k]] < values[rows[k + 1]]) & (below < total)
        cuts += allowed
        gain = excess * excess * total / (below * (total - below))
        if allowed & (gain > best + _TIE):
            best, last, best_below = gain, k, below
    return best, last, best_below, cuts


@numba.njit(cache=True, nogil=True)
def _entropy_cut(
    values: Floats,
    rows: Order,
    gold: Floats,
    weight: Floats,
    min_side: float,
    counts: Floats,
    logs: Floats,
) -> tuple[float, int, float, int]:
    """As `_squared_error_cut`, for bits of information, among cuts with `min_side` each side."""
    counts[:] = 0
    for row in rows:
        counts[1, int(gold[row])] += weight[row]
    total = counts.sum()
    before = _xlogx(total, logs)
    for c in range(counts.shape[1]):
        before -= _xlogx(counts[1, c], logs)
    best, last, best_below, cuts, below = 0.0, 0, 0.0, 0, 0.0
    for k in range(len(rows) - 1):
        row = rows[k]
        below += weight[row]
        counts[0, int(gold[row])] += weight[row]
        counts[1, int(gold[row])] -= weight[row]
        if values[row] < values[rows[k + 1]] and min(below, total - below) >= min_side - 1e-6:
            cuts += 1
            gain = before - _xlogx(below, logs) - _xlogx(total - below, logs)
            for c in range(counts.shape[1]):
                gain += _xlogx(counts[0, c], logs) + _xlogx(counts[1, c], logs)
            if gain > best + _TIE:
                best, last, best_below = gain, k, below
    return best, last, best_below, cuts


@numba.njit(cache=True, nogil=True, inline="always")
def _xlogx(count: float, logs: Floats) -> float:
    """count * log2(count). Counts are whole, and so in the table, unless values were missing."""
    whole = int(count)
    if whole == count:
        return logs[whole]
    return count * np.log2(count) if count > 0 else 0.0
