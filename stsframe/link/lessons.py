"""Training on labelled pairs of records. They correct what each table teaches, as answers do."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from stsframe.link.comparison import expit
from stsframe.link.field_comparison import FieldComparison
from stsframe.link.given_pairs import learnt
from stsframe.link.linkage import Linkage, Options
from stsframe.runtime.errors import UserError
from stsframe.scoring.records import LESSONS, Fields, Source
from stsframe.scoring.scorer import Scorer, load_scorer
from stsframe.text.collection import Array
from stsframe.text.dataset import Dataset
from stsframe.text.outcome import Outcome
from stsframe.training import bundled_metrics, splits

MOST_PAIRS = 100_000


def train(
    data: Dataset, fields: Fields, folds: int, groups: Sequence[str] | None
) -> tuple[Scorer, Outcome, list[splits.Split]]:
    """The default model, with the pairs' levels of agreement and their labels, but no record.

    `data` holds records of the left fields. Also gives each pair's held-out score, and the folds.
    """
    if len(data) > MOST_PAIRS or folds < 2:
        raise UserError(
            f"training on records takes up to {MOST_PAIRS:,} pairs, and 2 folds or more"
        )
    scorer, same = load_scorer(), np.array(data.scores) == 1
    tables = [
        Source.of_table(
            [getattr(record, "values", {}) for record in side], "the pairs", fields.left
        )
        for side in (data.texts_a, data.texts_b)
    ]
    linkage = Linkage(scorer, tables, Options(fields._replace(right=fields.left)))
    pairs, comparison = learnt(linkage, *linkage.rows.record.reshape(2, -1)), linkage.comparison
    assert isinstance(comparison, FieldComparison)
    keys, start = splits.keys(data), expit(comparison.odds(pairs))
    count = min(folds, len(set(keys if groups is None else groups)))
    held_out = (
        splits.by_group(keys, list(map(str, keys)) if groups is None else groups, count, 1)
        if count > 1
        else []
    )
    scores = start.copy()
    for rest, own in held_out:
        comparison.teach(pairs.matrix[rest], same[rest])
        scores[own] = expit(comparison.odds(pairs.take(own)))
    labels = {False: "no", True: "yes"} | dict(zip(same.tolist(), data.labels or (), strict=True))
    scorer.info = scorer.info | {
        "quality": {"pairs": len(data), "folds": len(held_out), "kind": "yes-no"}
        | {"model": _figures(same, scores), "default": _figures(same, start)},
        LESSONS: {
            "fields": fields.left,
            "right_fields": fields.right,
            "kinds": comparison.kinds,
            "labels": [labels[False], labels[True]],
            "levels": np.nan_to_num(pairs.matrix.astype(float), nan=-1).round(2).tolist(),
            "same": same.tolist(),
        },
    }
    return (
        scorer,
        Outcome("held out", data, scores, [labels[s >= 0.5] for s in scores.tolist()]),
        held_out,
    )


def _figures(same: Array, scores: Array) -> dict[str, Any]:
    """None where a figure is undefined, as with labels of one side."""
    names = ("f1", "precision", "recall", "accuracy")
    found = {name: bundled_metrics.METRICS[name].function(same, scores >= 0.5) for name in names}
    found["auc"] = bundled_metrics.auc(same, scores) if 0 < same.sum() < len(same) else np.nan
    return {name: None if np.isnan(value) else float(value) for name, value in found.items()}
