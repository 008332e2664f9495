"""Training from a shipped model: its score, and its `same`, are where a user's labels start."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.components import model_config
from stsframe.components.specs import Spec
from stsframe.scoring.scorer import Scorer, load_scorer, log_odds

# The weights of `Decision.same` that leave the shipped model's `same` as it is, and how far labels
# are expected to move each.
_UNMOVED, _SPREADS = np.array([0.0, 1.0, 0.0]), np.array([4.0, 0.3, 0.7])


def anchored(config: Spec, run: str) -> Scorer:
    """An unfitted scorer that starts from the run's shipped model, if it has all its features."""
    scorer = Scorer(config)
    shipped = load_scorer(run if run in ("balanced", "best", "multilingual") else "default")
    names = [column.name for column in shipped.pipeline.columns]
    own = {column.name for column in scorer.pipeline.columns}
    if not own.issuperset(names) or any(
        spec.get(slot) != config["features"][key].get(slot)
        for key, spec in shipped.config["features"].items()
        for slot in ("name", "language", "model")
    ):
        return scorer
    bias, *sums = shipped.learners.scores(np.eye(len(names) + 1, len(names), -1)).tolist()
    start = {name: value - bias for name, value in zip(names, sums, strict=True) if value != bias}
    learner = {"name": "anchored", "start": start, "bias": bias, "learner": config["learner"]}
    given = config | {"learner": learner}
    return Scorer(model_config.resolve(given, config["language"], config["seed"]))


def same_weights(
    margins: NDArray[Any], known: NDArray[Any], gold: NDArray[Any]
) -> tuple[float, float, float]:
    """`Decision.same`, by logistic regression that shrinks to the `known` chances.

    `margins` are held-out scores less the threshold.
    """
    from scipy import optimize

    x = np.column_stack([margins, log_odds(known), np.ones(len(gold))])

    def loss(weights: NDArray[Any]) -> float:
        odds, moves = x @ weights, (weights - _UNMOVED) / _SPREADS
        return float(np.logaddexp(0, odds).sum() - gold @ odds + moves @ moves / 2)

    score, borrowed, bias = optimize.minimize(
        loss, _UNMOVED, bounds=[(0, None)] * 2 + [(None, None)]
    ).x
    return float(score), float(borrowed), float(bias)
