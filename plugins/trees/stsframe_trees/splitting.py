"""Choosing a node's split, by REPTree's rule or by C4.5's. The kernels' arrays are:

columns  (features, rows) the features, transposed
order    (features, node's rows) the node's rows by their value in each column, missing ones last
gold     (rows,) standard scores, or class numbers
weight   (rows,) how much of each row reaches the node
logs     n * log2(n) for each whole n up to the total weight
"""

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_trees.tree import Floats

Order = NDArray[np.uint32]
Split = tuple[int, int, float]

# Gains closer than this differ by rounding alone, and the earlier column or cut wins.
TIE = 1e-8
# C4.5's: each side of a cut needs a tenth of the weight per class, but never more than 25 rows,
_SIDE_SHARE, _SIDE_ENOUGH = 0.1, 25.0
# and a column competes on gain ratio only if its gain is within this of the columns' mean.
_BELOW_MEAN = 0.001


@stsframe.kernel
def choose(
    columns: Floats,
    order: Order,
    gold: Floats,
    weight: Floats,
    logs: Floats,
    classes: int,
    min_leaf: float,
    c45: bool,
) -> Split:
    """The column to split on (or -1), the last place in its order that goes left, and the share.

    IN  columns, order, gold, weight, logs
    """
    # What the targets add up to: the sum of the scores, or each class's weight.
    sums, known_sums, total = np.zeros(classes), np.zeros(classes), 0.0
    for row in order[0]:
        total += weight[row]
        _add(sums, gold[row], weight[row])
    options = []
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
            side = max(min_leaf, min(_SIDE_ENOUGH, _SIDE_SHARE * known / classes)) if c45 else 0.0
            gain, last, below = _entropy_cut(values, rows, gold, weight, logs, known_sums, side)
        if gain > TIE:
            merit = gain
            if c45:  # the gain ratio
                parts = _xlogx(below, logs) + _xlogx(known - below, logs)
                merit /= _xlogx(total, logs) - parts - _xlogx(total - known, logs)
            options.append((gain / total, merit, (c, last, below / known)))

    best = _worthiest(options, c45)
    # REPTree looks at the sides' sizes only now, and makes a leaf rather than try another cut.
    return best if min(best[2], 1 - best[2]) * total >= min_leaf - TIE else (-1, 0, 0.0)


@stsframe.kernel
def _worthiest(options: list[tuple[float, float, Split]], c45: bool) -> Split:
    """The split of most merit; for C4.5, among those with at least the mean gain.

    IN  options  each column's gain for a unit of weight, its merit, and its best split
    """
    total_gain = 0.0
    for gain, _, _ in options:
        total_gain += gain
    floor = total_gain / max(1, len(options)) - _BELOW_MEAN if c45 else 0.0
    best, best_merit = (-1, 0, 0.0), 0.0
    for gain, merit, option in options:
        if gain >= floor and merit > best_merit + TIE:
            best, best_merit = option, merit
    return best


@stsframe.kernel
def _add(sums: Floats, gold: float, weight: float) -> None:
    """Count one row.

    IN/OUT  sums  (1,) the sum of the scores, or (classes,) each class's weight
    """
    if len(sums) == 1:
        sums[0] += weight * gold
    else:
        sums[int(gold)] += weight


@stsframe.kernel(error_model="numpy")
def _squared_error_cut(
    values: Floats, rows: Order, gold: Floats, weight: Floats, total: float, gold_sum: float
) -> tuple[float, int, float]:
    """The best cut's drop in squared error, its place, and the weight below it.

    IN  values        (rows,) one column
    IN  rows          the node's rows that have a value, in its order; they weigh `total`
    IN  gold, weight
    """
    mean = gold_sum / total
    best, last, best_below, below, excess = 0.0, 0, 0.0, 0.0, 0.0
    for k in range(len(rows) - 1):
        below += weight[rows[k]]
        excess += weight[rows[k]] * (gold[rows[k]] - mean)
        gain = excess * excess * total / (below * (total - below))
        if gain > best + TIE and values[rows[k]] < values[rows[k + 1]] and below < total:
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

    IN  values, rows, gold, weight, logs
    IN  counts  (classes,) each class's weight in `rows`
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
        allowed = (values[row] < values[rows[k + 1]]) & (min(below, total - below) > min_side - TIE)
        cuts += allowed
        if allowed & (gain > best + TIE):
            best, last, best_below = gain, k, below
    return best - np.log2(cuts) if min_side and cuts else best, last, best_below


@stsframe.kernel
def _xlogx(count: float, logs: Floats) -> float:
    """count * log2(count). Counts are whole, and so in the table, unless values were missing."""
    whole = np.int64(count)
    if whole == count:
        return logs[np.uint64(whole)]
    return count * np.log2(count) if count > 0 else 0.0
