"""The figures of a run, computed the same way for the run and for its resamples."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.text.outcome import Outcome

Figures = dict[str, Any]


def pearson(predicted: NDArray[Any], gold: NDArray[Any]) -> Any:
    """NaN where either side is constant."""
    x, y = (side - side.mean(-1, keepdims=True) for side in (predicted, gold))
    varies = (np.ptp(predicted, axis=-1) > 0) & (np.ptp(gold, axis=-1) > 0)
    spread = np.sqrt((x * x).sum(-1) * (y * y).sum(-1))
    return (x * y).sum(-1) / np.where(varies, spread, np.nan)


def _ranker(values: NDArray[Any]) -> Callable[[NDArray[Any]], NDArray[Any]]:
    """Gives ranks within `values[rows]`, ties averaged. Counting spares each resample a sort."""
    distinct, levels = np.unique(values, return_inverse=True)

    def ranks(rows: NDArray[Any]) -> NDArray[Any]:
        chosen = np.atleast_2d(levels[rows])
        cells = chosen + len(distinct) * np.arange(len(chosen))[:, None]
        counts = np.bincount(cells.ravel(), minlength=len(chosen) * len(distinct))
        ends = counts.reshape(len(chosen), -1).cumsum(1).ravel()
        return np.asarray((ends - (counts - 1) / 2)[cells].reshape(rows.shape))

    return ranks


def measurer(outcome: Outcome) -> Callable[[NDArray[Any]], Figures]:
    """A function from row numbers to the figures on those rows, along the last axis."""
    gold, parts = outcome.gold, {}
    if outcome.scores is not None and gold.scores is not None:
        ours, theirs = outcome.scores, np.asarray(gold.scores)
        our_ranks, their_ranks = _ranker(ours), _ranker(theirs)
        parts["pearson"] = lambda rows: pearson(ours[rows], theirs[rows])
        parts["spearman"] = lambda rows: pearson(our_ranks(rows), their_ranks(rows))
        parts["mse"] = lambda rows: ((ours - theirs) ** 2)[rows].mean(-1)
    if outcome.labels is not None and gold.labels is not None:
        right = np.asarray(outcome.labels) == np.asarray(gold.labels)
        parts["accuracy"] = lambda rows: right[rows].mean(-1)
    if outcome.links is not None and gold.links is not None:
        sides = zip(
            ({link[:2] for link in links} for links in outcome.links), gold.links, strict=True
        )
        hits, found, sure = np.array([[len(a & b), len(a), len(b)] for a, b in sides]).T
        parts["precision"] = _share(hits, found)
        parts["recall"] = _share(hits, sure)
        parts["f1"] = _share(2 * hits, found + sure)
    return lambda rows: {name: part(rows) for name, part in parts.items()}


def _share(part: NDArray[Any], whole: NDArray[Any]) -> Callable[[NDArray[Any]], Any]:
    return lambda rows: part[rows].sum(-1) / np.maximum(whole[rows].sum(-1), 1)


def measure(outcome: Outcome) -> Figures:
    """One set's figures. An undefined one is None."""
    figures = measurer(outcome)(np.arange(len(outcome.gold)))
    defined = {name: None if np.isnan(value) else float(value) for name, value in figures.items()}
    return {"n": len(outcome.gold)} | defined


def weighted_mean(sets: Mapping[str, Figures]) -> Figures:
    """Each figure that all the sets have, weighted by their numbers of pairs."""
    sizes = [figures["n"] for figures in sets.values()]
    mean: Figures = {"n": sum(sizes)}
    for name in next(iter(sets.values())):
        if name != "n" and all(name in figures for figures in sets.values()):
            values = [figures[name] for figures in sets.values()]
            if None in values or len(values) == 1:
                mean[name] = None if None in values else values[0]
            else:
                mean[name] = float(np.average(values, weights=sizes))
    return mean


def best_threshold(scores: NDArray[Any], gold: NDArray[Any]) -> float:
    """The cut with the best F1, halfway between the scores on either side of it."""
    from sklearn.metrics import precision_recall_curve

    precision, recall, cuts = precision_recall_curve(gold, scores)
    best = int(np.argmax((precision * recall / np.maximum(precision + recall, 1e-12))[:-1]))
    return float(cuts[best] + cuts[max(best - 1, 0)]) / 2


def yes_no(scores: NDArray[Any], said: NDArray[Any], gold: NDArray[Any]) -> Figures:
    """The figures of scores, and of the answers given, against gold that is true or false."""
    from sklearn.metrics import precision_recall_fscore_support, roc_auc_score

    precision, recall, f1, _ = precision_recall_fscore_support(
        gold, said, average="binary", zero_division=0
    )
    found = {"auc": roc_auc_score(gold, scores), "f1": f1, "precision": precision, "recall": recall}
    return {name: float(value) for name, value in found.items()}


def macro_f1(labels: Any, gold: Any) -> float:
    from sklearn.metrics import f1_score

    return float(f1_score(gold, labels, average="macro", zero_division=0))
