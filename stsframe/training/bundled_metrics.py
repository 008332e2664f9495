"""The metrics that come with stsframe, and their quick forms for thousands of resamples."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.components.hookspecs import Metric

Array = NDArray[Any]
OfRows = Callable[[Array], Any]
"""Gives a figure for each list of row numbers along the last axis."""


def pearson(gold: Array, predicted: Array) -> Any:
    """NaN where either side is constant."""
    x, y = (side - side.mean(-1, keepdims=True) for side in (predicted, gold))
    varies = (np.ptp(predicted, axis=-1) > 0) & (np.ptp(gold, axis=-1) > 0)
    spread = np.sqrt((x * x).sum(-1) * (y * y).sum(-1))
    return (x * y).sum(-1) / np.where(varies, spread, np.nan)


def spearman(gold: Array, predicted: Array) -> Any:
    return _spearman(gold, predicted)(np.arange(len(gold)))


def mse(gold: Array, predicted: Array) -> Any:
    return ((predicted - gold) ** 2).mean(-1)


def accuracy(gold: Array, predicted: Array) -> Any:
    return (gold == predicted).mean(-1)


def kendall(gold: Array, predicted: Array) -> Any:
    """Tau-b, which allows for ties."""
    from scipy.stats import kendalltau

    return kendalltau(gold, predicted, method="asymptotic").statistic if len(gold) > 2 else np.nan


def auc(gold: Array, predicted: Array) -> Any:
    from sklearn.metrics import roc_auc_score

    return roc_auc_score(gold, predicted) if 0 < gold.sum() < len(gold) else np.nan


def average_precision(gold: Array, predicted: Array) -> Any:
    from sklearn.metrics import average_precision_score

    return average_precision_score(gold, predicted) if gold.any() else np.nan


def _retrieval(place: int) -> Callable[[Array, Array], Any]:
    """Precision, recall or F1: of the yeses, or else the mean over the classes."""

    def figure(gold: Array, predicted: Array) -> Any:
        from sklearn.metrics import precision_recall_fscore_support as figures

        average = "binary" if gold.dtype == bool else "macro"
        return figures(gold, predicted, average=average, zero_division=0)[place]

    return figure


precision, recall, f1 = map(_retrieval, range(3))

METRICS = {
    "pearson": Metric(pearson),
    "spearman": Metric(spearman),
    "kendall": Metric(kendall),
    "mse": Metric(mse, higher_is_better=False),
    "auc": Metric(auc, "yes-no"),
    "average_precision": Metric(average_precision, "yes-no"),
    "accuracy": Metric(accuracy, "labels"),
    "f1": Metric(f1, "labels"),
    "precision": Metric(precision, "labels"),
    "recall": Metric(recall, "labels"),
}


def _counts(levels: Array, size: int) -> Array:
    """How often each number below `size` occurs, along the last axis."""
    rows = np.atleast_2d(levels)
    cells = rows + size * np.arange(len(rows))[:, None]
    return np.bincount(cells.ravel(), minlength=len(rows) * size).reshape(*levels.shape[:-1], size)


def _ranker(values: Array) -> OfRows:
    """Gives ranks within `values[rows]`, ties averaged. Counting spares each resample a sort."""
    distinct, levels = np.unique(values, return_inverse=True)

    def ranks(rows: Array) -> Array:
        counts = _counts(levels[rows], len(distinct))
        return np.take_along_axis(counts.cumsum(-1) - (counts - 1) / 2, levels[rows], -1)

    return ranks


def _spearman(gold: Array, predicted: Array) -> OfRows:
    theirs, ours = _ranker(gold), _ranker(predicted)
    return lambda rows: pearson(theirs(rows), ours(rows))


def _ratio(part: Array, whole: Array, otherwise: float) -> Array:
    return np.where(whole > 0, part / np.maximum(whole, 1), otherwise)


def _auc(gold: Array, predicted: Array) -> OfRows:
    """Mann and Whitney's U, as a share of the pairs of a yes and a no."""
    ranks = _ranker(predicted)

    def figure(rows: Array) -> Array:
        yes = gold[rows].sum(-1)
        wins = (ranks(rows) * gold[rows]).sum(-1) - yes * (yes + 1) / 2
        return _ratio(wins, yes * (rows.shape[-1] - yes), np.nan)

    return figure


def _average_precision(gold: Array, predicted: Array) -> OfRows:
    distinct, levels = np.unique(-predicted, return_inverse=True)
    cells = 2 * levels + gold.astype(int)

    def figure(rows: Array) -> Array:
        counts = _counts(cells[rows], 2 * len(distinct))
        no, yes = counts[..., ::2], counts[..., 1::2]
        precisions = _ratio(yes.cumsum(-1), (yes + no).cumsum(-1), 0)
        return _ratio((precisions * yes).sum(-1), yes.sum(-1), np.nan)

    return figure


def share(function: object, hits: Array, found: Array, sure: Array) -> Array:
    """Precision, recall or F1, from the numbers of right, of predicted and of gold items."""
    if function is f1:
        return _ratio(2 * hits, found + sure, 0)
    return _ratio(hits, found if function is precision else sure, 0)


def _by_class(function: object) -> Callable[[Array, Array], OfRows]:
    def quick(gold: Array, predicted: Array) -> OfRows:
        classes, numbers = np.unique([gold, predicted], return_inverse=True)
        theirs, ours = numbers.reshape(2, -1)
        sides = np.where(ours == theirs, ours, len(classes)), ours, theirs

        def figure(rows: Array) -> Any:
            hits, found, sure = (_counts(s[rows], len(classes) + 1)[..., :-1] for s in sides)
            counted = classes if gold.dtype == bool else found + sure > 0
            return _ratio(
                (share(function, hits, found, sure) * counted).sum(-1), counted.sum(-1), 0
            )

        return figure

    return quick


def _batched(function: Callable[[Array, Array], Any]) -> Callable[[Array, Array], OfRows]:
    return lambda gold, predicted: lambda rows: function(gold[rows], predicted[rows])


def _accuracy(gold: Array, predicted: Array) -> OfRows:
    right = gold == predicted
    return lambda rows: right[rows].mean(-1)


SHARES = (precision, recall, f1)
QUICK: list[tuple[object, Callable[[Array, Array], OfRows]]] = [
    *((function, _batched(function)) for function in (pearson, mse)),
    *((function, _by_class(function)) for function in SHARES),
    (accuracy, _accuracy),
    (spearman, _spearman),
    (auc, _auc),
    (average_precision, _average_precision),
]
"""A library call for each of 2,000 resamples takes seconds. A test holds these equal to them."""
