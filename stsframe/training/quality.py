"""How well a trained model does on held-out pairs, beside the default model."""

import dataclasses
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from stsframe.text.outcome import Outcome
from stsframe.training import bundled_metrics, metrics
from stsframe.training.splits import Split


def compare(
    outcome: Outcome, folds: list[Split], default: NDArray[Any]
) -> tuple[dict[str, Any], Outcome]:
    """Both models' figures, and the outcome with its labels if the gold is yes and no.

    The default's score is mapped to the user's scale or classes on each fold's training part.
    """
    data = outcome.gold
    if data.scores is None:
        mapping = make_pipeline(StandardScaler(), LogisticRegression())
        mapped = cross_val_predict(mapping, default[:, None], np.asarray(data.labels), cv=folds)
        kind, figures = "classes", [_classes(o) for o in (outcome, Outcome("", data, None, mapped))]
    elif data.labels is None:
        mapped = cross_val_predict(LinearRegression(), default[:, None], data.scores, cv=folds)
        ours, raw, scaled = (
            _figures(Outcome("", data, s)) for s in (outcome.scores, default, mapped)
        )
        kind, figures = "scores", [ours, raw | {"mse": scaled["mse"]}]
    else:
        gold = np.asarray(data.scores) == 1
        (ours, said), (theirs, _) = (_answers(s, gold, folds) for s in (outcome.scores, default))
        names = dict(zip(gold.tolist(), data.labels, strict=True))
        outcome = dataclasses.replace(outcome, labels=[names[yes] for yes in said.tolist()])
        kind, figures = "yes-no", [ours, theirs]
    return {"kind": kind, "model": figures[0], "default": figures[1]}, outcome


def _figures(outcome: Outcome) -> metrics.Figures:
    return {name: value for name, value in metrics.measure(outcome).items() if name != "n"}


def _classes(outcome: Outcome) -> metrics.Figures:
    f1 = bundled_metrics.f1(*metrics.label_arrays(outcome))
    return _figures(outcome) | {"macro_f1": float(f1)}


def _answers(scores: Any, gold: NDArray[Any], folds: list[Split]) -> tuple[metrics.Figures, Any]:
    said = metrics.held_out_answers(scores, gold, folds)
    figures = {"auc": float(bundled_metrics.auc(gold, scores))}
    for name in ("f1", "precision", "recall", "accuracy"):
        figures[name] = float(bundled_metrics.METRICS[name].function(gold, said))
    return figures | {"threshold": metrics.best_threshold(scores, gold)}, said
