"""The chance that a record's best candidate is its partner, judged with no labels.

A runner-up shows what a row's best candidate would look like if the row had no partner. So the
runners-up serve as known wrong matches, as decoys do in proteomics, and expectation-maximisation
finds how many of the best candidates look otherwise.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from stsframe.text.collection import Array, Ints, ranks

# Of the log-odds, the two margins, and a constant: rounded from a fit to FEBRL and AutoFJ.
_PRIOR = np.array([0.6, 1.2, 0.3, -1.4])
_PULL = np.array([50.0, 50.0, 20.0, 30.0])
_MOST_EXAMPLES = 500
_IMAGINED = 5  # rows with a partner, and as many without: what a tiny table falls back on
_ROUNDS = 15
_NO_RIVAL = -9.0


class Standing(NamedTuple):
    """Each pair's rank among its left record's pairs and its right one's, and its two margins.

    The left margin is over the next best pair, and the right one over the best other pair.
    """

    left_rank: Ints
    right_rank: Ints
    left_margin: Array
    right_margin: Array

    @classmethod
    def of(cls, a: Ints, b: Ints, odds: Array) -> "Standing":
        def nth(owner: Ints, rank: Ints, place: int) -> Array:
            found = np.full(owner.max(initial=0) + 1, _NO_RIVAL)
            found[owner[rank == place]] = odds[rank == place]
            return found[owner]

        left, right = ranks(a, odds), ranks(b, odds)
        next_best = np.where(left == 0, nth(a, left, 1), nth(a, left, 2))
        best_other = np.where(right == 0, nth(b, right, 1), nth(b, right, 0))
        return cls(left, right, np.maximum(odds - next_best, 0), odds - best_other)


def signs(odds: Array, standing: Standing) -> Array:
    margins = np.log1p(standing.left_margin), np.arcsinh(standing.right_margin)
    return np.column_stack([odds, *margins, np.ones(len(odds))])


def confidences(a: Ints, b: Ints, odds: Array) -> Array:
    """For each pair. They are sorted by `a`."""
    standing = Standing.of(a, b, odds)
    rows, best, second = signs(odds, standing), standing.left_rank == 0, standing.left_rank == 1
    owner = a[best].searchsorted(a)
    # A runner-up that is good in itself, and nearly as good as the best, may be its duplicate.
    twin = expit(odds[second] - 1) * np.exp(-standing.left_margin[best][owner[second]] / 3)
    fixed = expit(rows @ _PRIOR)
    chance = _adapted(rows[best], rows[second], owner[second], 1 - twin)
    # Beating the decoys shows that a row has a partner, but not that it is this variant of it.
    chance = np.minimum(chance, 0.5 + (chance - 0.5) * np.where(chance > 0.5, fixed[best], 1))
    return np.where(best, chance[owner], np.minimum(fixed * (1 - chance[owner]), chance[owner]))


def _adapted(best: Array, decoys: Array, owner: Ints, trust: Array) -> Array:
    rows, weights = np.vstack([best, best, decoys]), _PRIOR
    right = np.arange(len(rows)) < len(best)
    chance = expit(best @ weights)
    for _ in range(_ROUNDS):
        partnered, alone = chance.sum() + _IMAGINED, (1 - chance).sum() + _IMAGINED
        wrong = np.concatenate([1 - chance, chance[owner] * trust])
        # Both classes weigh the same, so the fit is a likelihood ratio, free of their shares.
        counts = np.concatenate([chance / partnered, wrong / (wrong.sum() + _IMAGINED)])
        given = rows, right, counts * min(len(best), _MOST_EXAMPLES) / 2
        bounds = [(0, None)] * 3 + [(None, None)]
        weights = minimize(_loss, weights, given, "L-BFGS-B", jac=True, bounds=bounds).x
        chance = expit(best @ weights + np.log(partnered / alone))
    return chance


def _loss(weights: Array, rows: Array, right: Array, counts: Array) -> tuple[float, Array]:
    odds, moved = rows @ weights, weights - _PRIOR
    value = counts @ (np.logaddexp(0, odds) - right * odds) + _PULL * moved @ moved / 2
    return value, rows.T @ (counts * (expit(odds) - right)) + _PULL * moved
