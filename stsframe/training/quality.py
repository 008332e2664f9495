"""How well a trained model does on held-out pairs, beside the default model."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import (
    f1_score,
    precision_recall_curve,
    precision_recall_fscore_support,
    roc_auc_score,
)
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from stsframe.text.dataset import Dataset
from stsframe.training.metrics import pearson

Split = tuple[NDArray[Any], NDArray[Any]]


def compare(
    data: Dataset, held_out: list[NDArray[Any]], predicted: NDArray[Any], default: NDArray[Any]
) -> dict[str, Any]:
    """The default's score is mapped to the user's scale or classes on each fold's training part."""
    splits = [(np.setdiff1d(np.arange(len(data)), rows), rows) for rows in held_out]
    if data.scores is None:
        kind, gold = "classes", np.asarray(data.labels)
        mapping = make_pipeline(StandardScaler(), LogisticRegression())
        mapped = cross_val_predict(mapping, default[:, None], gold, cv=splits)
        figures = [_classes(labels.astype(str), gold) for labels in (predicted, mapped)]
    elif data.labels is None:
        kind, gold = "scores", np.asarray(data.scores)
        mapped = cross_val_predict(LinearRegression(), default[:, None], gold, cv=splits)
        figures = [_scores(predicted, predicted, gold), _scores(default, mapped, gold)]
    else:
        kind, gold = "yes-no", np.asarray(data.scores) == 1
        figures = [_answers(scores, gold, splits) for scores in (predicted, default)]
    model, other = ({k: None if np.isnan(v) else float(v) for k, v in f.items()} for f in figures)
    return {"kind": kind, "model": model, "default": other}


def _scores(scores: NDArray[Any], on_scale: NDArray[Any], gold: NDArray[Any]) -> dict[str, float]:
    return {
        "pearson": pearson(scores, gold),
        "spearman": pearson(rankdata(scores), rankdata(gold)),
        "mse": np.mean((on_scale - gold) ** 2),
    }


def _classes(labels: NDArray[Any], gold: NDArray[Any]) -> dict[str, float]:
    return {
        "accuracy": np.mean(labels == gold),
        "macro_f1": f1_score(gold, labels, average="macro", zero_division=0),
    }


def _answers(scores: NDArray[Any], gold: NDArray[Any], splits: list[Split]) -> dict[str, float]:
    """Each fold is judged by a threshold from the others, so that choosing it flatters nothing."""
    said = np.empty(len(gold), bool)
    for rest, rows in splits:
        said[rows] = scores[rows] >= best_threshold(scores[rest], gold[rest])
    precision, recall, f1, _ = precision_recall_fscore_support(
        gold, said, average="binary", zero_division=0
    )
    return {
        "auc": roc_auc_score(gold, scores),
        "f1": f1,
        "precision": precision,
        "recall": recall,
        "accuracy": np.mean(said == gold),
        "threshold": best_threshold(scores, gold),
    }


def best_threshold(scores: NDArray[Any], gold: NDArray[Any]) -> float:
    """The cut with the best F1, halfway between the scores on either side of it."""
    precision, recall, cuts = precision_recall_curve(gold, scores)
    best = int(np.argmax((precision * recall / np.maximum(precision + recall, 1e-12))[:-1]))
    return float(cuts[best] + cuts[max(best - 1, 0)]) / 2
