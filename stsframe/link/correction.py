"""What a user's answers change in a model: a logistic regression that shrinks towards no change."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from stsframe.link.comparison import expit
from stsframe.text.collection import Array

# How far each weight may be expected to be from 0. Set on the development tables of task=linking.
_SHIFT, _SLOPE, _SIGN = 1.0, 0.4, 0.8
_SLIPS = 0.08  # the share of answers that are taken to be wrong
_BEYOND = 1.5  # log-odds past the surest pair that an answer has overturned
_ROUNDS = 12


def squashed(odds: Array) -> Array:
    """A model that has seen no labels is far too sure, and one answer must be able to say so."""
    return np.asarray(2 * np.arcsinh(odds / 2))


def design(odds: Array, signs: Mapping[str, Array]) -> Array:
    return np.column_stack([np.ones(len(odds)), np.tanh(odds / 6), *signs.values()])


class Correction(NamedTuple):
    """The weights of a `design`'s columns, and how uncertain they still are.

    Questions are about doubtful pairs, and tell little of sure ones. So `reach` bounds how far down
    and up any log-odds may move, by the surest pairs that the answers have overturned.
    """

    weights: Array
    covariance: Array
    reach: tuple[float, float]

    @classmethod
    def fit(
        cls, rows: Array, odds: Array, same: Array, counts: Array | float = 1.0
    ) -> "Correction":
        """By Fisher scoring. With no answers, all the weights are 0."""
        prior = np.diag(np.array([_SHIFT, _SLOPE, *[_SIGN] * (rows.shape[1] - 2)]) ** -2.0)
        weights, start = np.zeros(rows.shape[1]), squashed(odds)
        for _ in range(_ROUNDS):
            chance = expit(start + rows @ weights)
            # An answer that the rest make very unlikely is more likely a slip, and counts for less.
            given = np.where(same, chance, 1 - chance)
            meant = (1 - _SLIPS) * given / ((1 - _SLIPS) * given + _SLIPS * (1 - given))
            gradient = rows.T @ (counts * (meant - given) * np.where(same, 1, -1)) - prior @ weights
            information = (rows.T * counts * np.maximum(chance * (1 - chance), 0.05)) @ rows + prior
            weights = weights + np.linalg.solve(information, gradient)
        down, up = odds[~same].max(initial=0) + _BEYOND, _BEYOND - odds[same].min(initial=0)
        return cls(weights, np.linalg.inv(information), (down, up))

    def odds(self, rows: Array, odds: Array) -> Array:
        moved = squashed(odds) + np.einsum("ij,j->i", rows, self.weights)
        return np.asarray(
            np.clip(2 * np.sinh(moved / 2), odds - self.reach[0], odds + self.reach[1])
        )

    def doubt(self, rows: Array, odds: Array) -> Array:
        """The chance that each pair is on the wrong side, allowing for what is not yet known."""
        variance = np.einsum("ij,ij->i", rows @ self.covariance, rows)
        moved = squashed(odds) + rows @ self.weights
        return expit(-np.abs(moved) / np.sqrt(1 + np.pi * variance / 8))
