"""The figures of a run, computed the same way for the run and for its resamples."""

import functools
import inspect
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
from stsframe.training import job_metrics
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
    kinds |= {"similarities": "task=sameness", "hits": "task=lookup", "partners": "whole tables"}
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


def _arrays(name: str, outcome: Outcome) -> tuple[Any, Array, Array] | None:
    """A metric's function and its two arguments. None if the outcome is not of its kind."""
    metric, gold = get(name), outcome.gold
    if outcome.kind != "pairs":
        return _of_job(metric, outcome)
    if metric.on == "similarities" and outcome.similarities is not None:
        return metric.function, np.asarray(gold.scores, float), outcome.similarities
    if not applies(name, gold):
        return None
    if outcome.links is not None and (metric.on == "links" or metric.function in bundled.SHARES):
        found = [frozenset(link[:2] for link in links) for links in outcome.links]
        sure, ours = (np.array(side, object) for side in (gold.links, found))
        if metric.on == "links":
            return metric.function, sure, ours
        true, *sizes = (list(map(len, side)) for side in (sure, ours, sure & ours))
        return job_metrics.PAIRWISE[metric.function], np.array(true), np.transpose(sizes)
    if metric.on == "labels" and outcome.labels is not None:
        return metric.function, *label_arrays(outcome)
    if metric.on in ("scores", "yes-no") and outcome.scores is not None:
        return metric.function, np.asarray(gold.scores, float), outcome.scores
    return None


def _of_job(metric: Metric, outcome: Outcome) -> tuple[Any, Array, Array] | None:
    if metric.on == "partners" or metric.function in bundled.SHARES:
        true, ours = job_metrics.partners(outcome)
        # A table without duplicates has only the one figure, which the others then go without.
        if (metric.function is job_metrics.wrongly_marked) != true.any():
            shared = metric.function in bundled.SHARES
            return job_metrics.PAIRWISE[metric.function] if shared else metric.function, true, ours
    elif outcome.kind == "hits" and metric.on in ("hits", "yes-no"):
        true, ranked = job_metrics.hits(outcome)
        if metric.on == "hits":
            return metric.function, true, ranked
        return metric.function, ranked[:, 0].astype(float), np.asarray(outcome.scores)
    return None


def units(gold: Dataset) -> Array:
    """Each row's unit of resampling, numbered from 0: its group, or else itself."""
    return np.unique(gold.groups, return_inverse=True)[1] if gold.groups else np.arange(len(gold))


def _of_units(name: str, outcome: Outcome) -> OfRows | None:
    if (arrays := _arrays(name, outcome)) is None:
        return None
    (function, gold, ours), unit = arrays, units(outcome.gold)
    if isinstance(function, job_metrics.Tally):
        sums = [np.bincount(unit, term) for term in function.terms(gold, ours)]
        return lambda chosen: function.formula(*(own[chosen].sum(-1) for own in sums))
    quick = next((own(gold, ours) for one, own in bundled.QUICK if one is function), None)
    wants_groups = not quick and "groups" in inspect.signature(function).parameters
    order, sizes = np.argsort(unit, kind="stable"), np.bincount(unit)
    ends = sizes.cumsum()

    def call(chosen: Array, resampled: bool = False) -> float:
        drawn = np.repeat(np.arange(len(chosen)), sizes[chosen])
        rows = order[np.arange(len(drawn)) + (ends[chosen] - sizes[chosen].cumsum())[drawn]]
        if quick and resampled:
            return float(quick(rows))
        # A group that is drawn twice is two groups.
        groups = drawn if resampled else np.asarray(outcome.gold.groups or outcome.gold.ids)[rows]
        more = {"groups": groups} if wants_groups else {}
        try:
            return float(function(gold[rows], ours[rows], **more))
        except Exception as error:
            if resampled and isinstance(error, ValueError | ArithmeticError):
                return np.nan  # a resample may hold only one class, say
            raise PluginError(
                f"the metric '{name}' failed on the set '{outcome.name}': "
                f"{type(error).__name__}: {error}"
            ) from error

    def figure(chosen: Array) -> Any:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of undefined figures, which are reported as such
            if chosen.ndim == 1:
                return call(chosen)
            if quick and len(sizes) == len(unit):
                return quick(order[chosen])
            return np.apply_along_axis(functools.partial(call, resampled=True), -1, chosen)

    return figure


def measurer(outcome: Outcome, names: Sequence[str]) -> Callable[[Array], Figures]:
    """A function from numbers of `units` to the figures on those, along the last axis."""
    parts = {name: part for name in names if (part := _of_units(name, outcome))}
    return lambda chosen: {name: part(chosen) for name, part in parts.items()}


def measure(outcome: Outcome, names: Sequence[str] | None = None) -> Figures:
    """One set's figures, as far as it has them. An undefined one is None."""
    names = names or (_GRADED if outcome.links is None else _LINKS)
    figures = measurer(outcome, names)(np.unique(units(outcome.gold)))
    defined = {
        name: float(value) if np.isfinite(value) else None for name, value in figures.items()
    }
    return {"n": len(outcome.gold)} | defined


def mean(sets: Mapping[str, Figures], weighted: bool) -> Figures:
    """Each figure that all the sets have, `weighted` by their sizes.

    Or else each figure's plain mean, over the sets on which it is defined.
    """
    found: Figures = {"n": sum(figures["n"] for figures in sets.values())}
    for name in dict.fromkeys(name for own in sets.values() for name in own if name != "n"):
        if weighted and not all(name in own for own in sets.values()):
            continue
        having = [own for own in sets.values() if weighted or own.get(name) is not None]
        values, sizes = ([own[key] for own in having] for key in (name, "n"))
        if None in values or len(values) < 2:
            found[name] = values[0] if len(values) == 1 else None
        else:
            found[name] = float(np.average(values, weights=sizes if weighted else None))
    return found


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
