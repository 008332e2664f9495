"""What a run's learners made of each feature, and the features themselves."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.components.capabilities import GivesContributions, offers
from stsframe.experiment.evaluation import Evaluation
from stsframe.scoring.learners import Learners
from stsframe.scoring.scorer import Scorer
from stsframe.text.dataset import Dataset

WEIGHTS = ("model", "column", "weight", "importance", "method", "meaning")

_ROWS = 200
_SHUFFLED_CELLS = 1_000_000


def weights(evaluation: Evaluation) -> Iterator[Sequence[Any]]:
    """A row for each column of each model, from an even sample of the pairs that it learnt from."""
    for name, scorer in _distinct(evaluation).items():
        if name in evaluation.training:
            matrix = evaluation.training[name][1]
            matrix = matrix[_evenly(len(matrix), _ROWS)]
        elif (gold := _tested(evaluation, name)).links is None:
            matrix = _matrix(scorer, gold.take(_evenly(len(gold), _ROWS)))
        else:
            continue
        slopes, importances, method = _effects(scorer.learners, matrix)
        for column, *figures in zip(scorer.pipeline.columns, slopes, importances, strict=True):
            yield [name, column.name, *figures, method, column.meaning]


def _evenly(count: int, most: int) -> list[int]:
    return np.linspace(0, count - 1, min(count, most)).astype(int).tolist()


def _effects(learners: Learners, matrix: NDArray[Any]) -> tuple[list[Any], list[float], str]:
    """Each column's weight if the learner is linear, its importance, and how that was found."""
    learner, width = learners.regressor, matrix.shape[1]
    parts: Any = learner.contributions(matrix) if offers(learner, GivesContributions) else None
    if np.shape(parts) == (len(matrix), width + 1):
        parts = np.asarray(parts)
        steps = (np.asarray(learner.contributions(matrix + 1)) - parts)[:, :-1]
        linear = len(matrix) > 1 and np.allclose(steps, steps[0], rtol=1e-6, atol=1e-9)
        slopes = steps[0].tolist() if linear else [""] * width
        return slopes, np.abs(parts[:, :-1]).mean(0).tolist(), "contributions"

    def answers(rows: NDArray[Any]) -> NDArray[Any]:
        return np.array(learners.labels(rows)) if learner is None else learners.scores(rows)

    matrix = matrix[_evenly(len(matrix), max(20, _SHUFFLED_CELLS // width**2))]
    before, order = answers(matrix), np.random.default_rng(0).permutation(len(matrix))
    importances = []
    for column in range(width):
        shuffled = matrix.copy()
        shuffled[:, column] = matrix[order, column]
        after = answers(shuffled)
        importances.append(
            float(np.mean(after != before if learner is None else abs(after - before)))
        )
    return [""] * width, importances, "permutation"


def features(evaluation: Evaluation) -> tuple[list[str], Iterator[Sequence[Any]]]:
    """The header and rows of the matrices that were learnt from and tested on."""
    models = _distinct(evaluation).values()
    names = list(dict.fromkeys(column.name for one in models for column in one.pipeline.columns))
    parts = [("train", name, *own) for name, own in evaluation.training.items()]
    split = evaluation.config["task"]["split"]
    # The pairs that a run is validated on are those that it learns from.
    for outcome in evaluation.outcomes if split != "validation" or not parts else ():
        matrix = evaluation.features.get(outcome.name)
        if matrix is None:
            matrix = _matrix(_model(evaluation, outcome.name), outcome.gold)
        parts.append((split, outcome.name, outcome.gold, matrix))

    def rows() -> Iterator[Sequence[Any]]:
        for part, name, gold, matrix in parts:
            own = [column.name for column in _model(evaluation, name).pipeline.columns]
            for row, values in enumerate(matrix):
                cells = dict(zip(own, values.tolist(), strict=True))
                known = ["" if side is None else side[row] for side in (gold.scores, gold.labels)]
                yield [part, name, gold.ids[row], *known, *(cells.get(key, "") for key in names)]

    return ["split", "set", "id", "gold_score", "gold_label", *names], rows()


def _distinct(evaluation: Evaluation) -> dict[str, Scorer]:
    """Each model, under the first set that it serves."""
    first = {scorer: name for name, scorer in reversed(evaluation.models.items())}
    return {name: scorer for name, scorer in evaluation.models.items() if first[scorer] == name}


def _model(evaluation: Evaluation, name: str) -> Scorer:
    """A validated set is called `SET: PART` where the sets have different models."""
    return evaluation.models.get(name.partition(": ")[0]) or next(iter(evaluation.models.values()))


def _tested(evaluation: Evaluation, name: str) -> Dataset:
    own = [one for one in evaluation.outcomes if one.name.partition(": ")[0] == name]
    return (own or evaluation.outcomes)[0].gold


def _matrix(scorer: Scorer, pairs: Dataset) -> NDArray[np.float64]:
    return scorer.features(pairs.texts_a, pairs.texts_b)
