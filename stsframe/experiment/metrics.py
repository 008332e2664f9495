"""The figures of a run. Those for scores and labels work along the last axis, for resampling."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.experiment.outcome import Outcome

Figures = dict[str, Any]


def pearson(predicted: NDArray[Any], gold: NDArray[Any]) -> Any:
    """NaN where either side is constant."""
    x, y = (side - side.mean(-1, keepdims=True) for side in (predicted, gold))
    varies = (np.ptp(predicted, axis=-1) > 0) & (np.ptp(gold, axis=-1) > 0)
    spread = np.sqrt((x * x).sum(-1) * (y * y).sum(-1))
    return (x * y).sum(-1) / np.where(varies, spread, np.nan)


def spearman(predicted: NDArray[Any], gold: NDArray[Any]) -> Any:
    from scipy.stats import rankdata

    return pearson(rankdata(predicted, axis=-1), rankdata(gold, axis=-1))


def mse(predicted: NDArray[Any], gold: NDArray[Any]) -> Any:
    return ((predicted - gold) ** 2).mean(-1)


def accuracy(predicted: NDArray[Any], gold: NDArray[Any]) -> Any:
    return (predicted == gold).mean(-1)


SCORE_METRICS: dict[str, Callable[[NDArray[Any], NDArray[Any]], Any]] = {
    "pearson": pearson,
    "spearman": spearman,
    "mse": mse,
}


def link_figures(right: Any, predicted: Any, gold: Any) -> Figures:
    """Precision, recall and F1 from counts of links."""
    return {
        "precision": right / np.maximum(predicted, 1),
        "recall": right / np.maximum(gold, 1),
        "f1": 2 * right / np.maximum(predicted + gold, 1),
    }


def measure(outcome: Outcome) -> Figures:
    """One set's figures. An undefined one is None."""
    gold, figures = outcome.gold, {}
    if outcome.scores is not None and gold.scores is not None:
        for name, metric in SCORE_METRICS.items():
            figures[name] = metric(outcome.scores, np.asarray(gold.scores))
    if outcome.labels is not None and gold.labels is not None:
        figures["accuracy"] = accuracy(np.asarray(outcome.labels), np.asarray(gold.labels))
    if outcome.links is not None and gold.links is not None:
        found = [{link[:2] for link in links} for links in outcome.links]
        right = sum(len(ours & sure) for ours, sure in zip(found, gold.links, strict=True))
        figures |= link_figures(right, sum(map(len, found)), sum(map(len, gold.links)))
    return {"n": len(gold)} | {k: None if np.isnan(v) else float(v) for k, v in figures.items()}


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
