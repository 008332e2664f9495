"""The figures of a run, computed the same way for the run and for its resamples."""

import functools
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.components.hookspecs import Metric
from stsframe.components.registry import registry
from stsframe.runtime.errors import PluginError
from stsframe.text.dataset import Dataset
from stsframe.text.outcome import Outcome
from stsframe.training import bundled_metrics as bundled
from stsframe.training.bundled_metrics import Array, OfRows

Figures = dict[str, Any]

_GRADED = ["pearson", "spearman", "mse", "accuracy"]
_LINKS = ["precision", "recall", "f1"]
_YES_NO = ["auc", "f1", "accuracy"]


def get(name: str) -> Metric:
    metric: Metric = registry().get("metric", name)
    return metric


def sign(name: str) -> int:
    """1 if more is better, and -1 if less is."""
    return 1 if get(name).higher_is_better else -1


def needs(name: str) -> str:
    kinds = {"yes-no": "scores, and gold that is yes and no", "links": "word links"}
    return f"it needs {kinds.get(get(name).on, get(name).on)}"


def is_yes_no(gold: Dataset) -> bool:
    """Whether the gold scores are 0 and 1, and any labels are only their names."""
    if gold.scores is None or not set(gold.scores) <= {0, 1}:
        return False
    return len(set(zip(gold.scores, gold.labels or gold.scores, strict=True))) <= 2


def answer_names(gold: Dataset) -> tuple[str, str]:
    """How yes-no gold spells no and yes."""
    names = dict(zip(gold.scores or (), gold.labels or (), strict=False))
    no, yes = names.get(0, "0"), names.get(1, "1")
    return no, yes


def headline(gold: Dataset) -> list[str]:
    """The metrics that a comparison shows unless told otherwise. It ranks by the first."""
    if gold.links is not None:
        return ["f1", *_LINKS[:2]]
    return _YES_NO if is_yes_no(gold) else _GRADED


def defaults(gold: Dataset) -> list[str]:
    """The metrics that a run records unless told otherwise."""
    return _LINKS if gold.links is not None else list(dict.fromkeys(headline(gold) + _GRADED))


def label_arrays(outcome: Outcome) -> tuple[Array, Array]:
    """The gold labels and the predicted ones. Yes and no are true and false."""
    gold, predicted = outcome.gold, np.asarray(outcome.labels, str)
    if not is_yes_no(gold):
        return np.asarray(gold.labels, str), predicted
    truth, (no, yes) = np.asarray(gold.scores) == 1, answer_names(gold)
    lower = np.char.lower(predicted)  # a classifier spells them as its training file does
    return truth, lower == yes.lower() if truth.any() else lower != no.lower()


def applies(name: str, gold: Dataset) -> bool:
    """Whether there is the gold for a metric."""
    metric = get(name)
    if gold.links is not None and (metric.on == "links" or metric.function in bundled.SHARES):
        return True
    labelled = gold.labels is not None or is_yes_no(gold)
    kinds = {"scores": gold.scores is not None, "yes-no": is_yes_no(gold), "labels": labelled}
    return kinds.get(metric.on, False)


def _of_rows(name: str, outcome: Outcome) -> OfRows | None:
    """None if the gold or the predictions are not of the metric's kind."""
    metric = get(name)
    if not applies(name, outcome.gold):
        return None
    if outcome.links is not None and (metric.on == "links" or metric.function in bundled.SHARES):
        found = [frozenset(link[:2] for link in links) for links in outcome.links]
        gold, ours = (np.array(side, object) for side in (outcome.gold.links, found))
        if metric.on != "links":
            sizes = np.array([list(map(len, side)) for side in (gold & ours, ours, gold)])
            return lambda rows: bundled.share(metric.function, *sizes[:, rows].sum(-1))
    elif metric.on == "labels" and outcome.labels is not None:
        gold, ours = label_arrays(outcome)
    elif metric.on in ("scores", "yes-no") and outcome.scores is not None:
        gold, ours = np.asarray(outcome.gold.scores, float), outcome.scores
    else:
        return None
    quick = next((own(gold, ours) for one, own in bundled.QUICK if one is metric.function), None)

    def call(rows: Array, resampled: bool = False) -> float:
        try:
            return float(metric.function(gold[rows], ours[rows]))
        except Exception as error:
            if resampled and isinstance(error, ValueError | ArithmeticError):
                return np.nan  # a resample may hold only one class, say
            raise PluginError(
                f"the metric '{name}' failed on the set '{outcome.name}': "
                f"{type(error).__name__}: {error}"
            ) from error

    def figure(rows: Array) -> Any:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of undefined figures, which are reported as such
            if rows.ndim == 1:
                return call(rows)
            if quick:
                return quick(rows)
            return np.apply_along_axis(functools.partial(call, resampled=True), -1, rows)

    return figure


def measurer(outcome: Outcome, names: Sequence[str]) -> Callable[[Array], Figures]:
    """A function from row numbers to the figures on those rows, along the last axis."""
    parts = {name: part for name in names if (part := _of_rows(name, outcome))}
    return lambda rows: {name: part(rows) for name, part in parts.items()}


def measure(outcome: Outcome, names: Sequence[str] | None = None) -> Figures:
    """One set's figures, as far as it has them. An undefined one is None."""
    names = names or (_GRADED if outcome.links is None else _LINKS)
    figures = measurer(outcome, names)(np.arange(len(outcome.gold)))
    defined = {
        name: float(value) if np.isfinite(value) else None for name, value in figures.items()
    }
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


def held_out_answers(scores: Array, gold: Array, folds: Sequence[tuple[Array, Array]]) -> Array:
    """Each fold is judged by a threshold from the others, so that choosing it flatters nothing."""
    said = np.empty(len(gold), bool)
    for rest, rows in folds:
        said[rows] = scores[rows] >= best_threshold(scores[rest], gold[rest])
    return said
