"""Fitting `support` to a user's labelled claims."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.components.capabilities import Adapts, Fits, offers
from stsframe.documents.judge import FAST, Judge, shipped
from stsframe.documents.support import assertions
from stsframe.runtime.errors import UserError
from stsframe.scoring import storage
from stsframe.scoring.scorer import Scorer
from stsframe.text.dataset import Dataset
from stsframe.text.outcome import Outcome
from stsframe.text.pairs import Pairs
from stsframe.training import metrics, splits
from stsframe.training.job_metrics import LIKELY
from stsframe.training.train import held_out_folds

_FIGURES = ("auc", "balanced_accuracy", "calibration_error")


def train(
    data: Dataset, scorer: Scorer, folds: int, groups: Sequence[str] | None
) -> tuple[Outcome, list[splits.Split]]:
    """As `training.train`, for a scorer that checks claims. A claim counts by its weakest sentence.

    If a shipped model has the scorer's columns and learner, the cases only correct that.
    """
    if not metrics.is_yes_no(data):
        raise UserError("support learns from yes and no: whether each source bears out its claim")
    if scorer.pipeline.offering(Fits):
        raise UserError("support's features may not be fitted on a user's cases; choose others")
    held_out = held_out_folds(data, folds, scorer.config["seed"], groups)
    names = storage.shipped_names("*/*")
    start = next((shipped(name) for name in names if _starts(name, scorer)), None)
    judge = Judge(start or shipped(FAST))
    stated = [[*assertions(judge, claim).values()] or [claim] for claim in data.texts_b]
    row = np.repeat(np.arange(len(data)), list(map(len, stated)))
    pairs = Pairs([data.texts_a[k] for k in row.tolist()], [text for own in stated for text in own])
    matrix, gold = scorer.pipeline.matrix(pairs), np.array(data.scores)
    if start:
        before = start.learners.scores(matrix)
    else:
        before = np.array([v.chance for v in judge.verdicts(*zip(*pairs, strict=True))])
    firsts = np.searchsorted(row, np.arange(len(data)))
    weakest = np.lexsort((before, row))[firsts]

    def fitted(rows: NDArray[Any]) -> NDArray[Any]:
        """Each claim's chance, after learning from some."""
        if start:
            scorer.learners.set_state(start.learners.get_state())
            scorer.learners.regressor.adapt(matrix[weakest[rows]], gold[rows])
        else:
            scorer.learners.fit(matrix[weakest[rows]], gold[rows], None, np.zeros_like(rows))
        return np.minimum.reduceat(scorer.learners.scores(matrix).clip(0, 1), firsts)

    chances = np.zeros(len(data))
    for rest, rows in held_out:
        chances[rows] = fitted(rest)[rows]
    fitted(np.arange(len(data)))
    scorer.training_sets = [
        *(start.training_sets if start else ()),
        {"name": "train", "n": len(data)},
    ]
    no, yes = metrics.answer_names(data)
    ours, theirs = (
        Outcome("held out", data, own, [yes if one else no for one in own >= LIKELY])
        for own in (chances, before[weakest])
    )
    scorer.info["quality"] = {"pairs": len(data), "folds": len(held_out), "kind": "yes-no"}
    for key, outcome in [("model", ours), ("default", theirs)]:
        scorer.info["quality"][key] = {
            name: metrics.measure(outcome, [name])[name] for name in _FIGURES
        }
    return ours, held_out


def _starts(name: str, scorer: Scorer) -> bool:
    """Opening a model would fetch its network, so only its header is read."""
    saved, _ = storage.read(storage.SHIPPED / name)
    ours, theirs = (dict(own["learner"], pull=None) for own in (scorer.config, saved.config))
    same = saved.features == [column.name for column in scorer.pipeline.columns]
    return same and ours == theirs and offers(scorer.learners.prototype, Adapts)
