"""From scores to yes and no, at a threshold that the pairs which it judges did not choose."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.scoring.scorer import Scorer
from stsframe.text.dataset import Dataset
from stsframe.text.outcome import Outcome
from stsframe.training import metrics, splits
from stsframe.training.fitting import Examples

_FOLDS = 5


def threshold(
    examples: Examples, new_scorer: Callable[[], Scorer], train: Dataset, rows: NDArray[Any]
) -> float:
    """The cut with the best F1 on the training `rows`, each scored while it was held out."""
    part = train.take(rows.tolist())
    keys = splits.keys(part)
    gold = dict(zip(keys, part.scores or (), strict=True))
    rarer = min(list(gold.values()).count(answer) for answer in (0, 1))
    if rarer < 2:
        folds = [(rows, rows)]  # no fold could spare the only example
    else:
        strata, seed = [gold[key] for key in keys], new_scorer().config["seed"]
        found = splits.folds(keys, count := min(_FOLDS, rarer), seed, strata)
        if len(set(part.groups or ())) >= count:
            found = splits.by_group(keys, part.groups or (), count, seed)
        folds = [(rows[a], rows[b]) for a, b in found]
    scores, _ = examples.cross_validate(new_scorer, folds)
    return best(Outcome("", part, np.asarray(scores)[rows]))


def best(outcome: Outcome) -> float:
    return metrics.best_threshold(np.asarray(outcome.scores), np.asarray(outcome.gold.scores) == 1)


def answered(outcome: Outcome, said: Sequence[bool] | NDArray[Any]) -> Outcome:
    """The outcome with these answers, spelt as its gold spells them."""
    no, yes = metrics.answer_names(outcome.gold)
    return dataclasses.replace(outcome, labels=[yes if one else no for one in said])


def decided(outcome: Outcome, cut: float | None) -> Outcome:
    if cut is None or outcome.scores is None or not metrics.is_yes_no(outcome.gold):
        return outcome
    return answered(outcome, outcome.scores >= cut)


def decided_in_folds(outcome: Outcome, folds: Sequence[splits.Split]) -> Outcome:
    gold = np.asarray(outcome.gold.scores) == 1
    return answered(outcome, metrics.held_out_answers(np.asarray(outcome.scores), gold, folds))
