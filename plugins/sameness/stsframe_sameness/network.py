"""A small network that gives each difference a cost, learnt from the labels of whole pairs.

Two texts are the same if no difference matters, so P(same) = exp(-sum of the costs): a noisy-or.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_GRID = 1024  # weights are rounded to it, so that a cost does not depend on the batch
_BATCH, _RATE, _FEWEST_STEPS = 256, 0.01, 200
_DECAY, _WORD_DECAY, _WORD_DROPOUT = 1e-3, 7e-4, 0.25
LEAST = 1e-3  # the cost of a pair with no difference


class Network(NamedTuple):
    """One hidden layer. `words` has a row for each known word in each role; row 0 is zeros."""

    signs: Array
    words: Array
    hidden: Array
    output: Array
    bias: Array

    def _hidden(self, signs: Array, words: Array) -> Array:
        sums = signs @ self.signs
        for role in words:
            sums += self.words.take(role, axis=0)
        sums += self.hidden
        return np.asarray(np.maximum(sums, 0, out=sums))

    def costs(self, signs: Array, words: Array) -> Array:
        """`signs` has a row for each difference, and `words` a column."""
        sums = np.einsum("ij,j->i", self._hidden(signs, words), self.output)
        return np.asarray(np.logaddexp(0, sums + self.bias, dtype=np.float64))

    def gradient(self, signs: Array, words: Array, pair: Array, same: Array) -> "Network":
        """Of the mean log loss of the pairs, with the penalty on the weights."""
        from scipy import sparse, special

        hidden = self._hidden(signs, words)
        sums = hidden @ self.output + self.bias
        total = (np.bincount(pair, np.logaddexp(0, sums), len(same)) + LEAST).clip(max=50)
        of_total = (same - (1 - same) / np.expm1(total)) / len(same)
        of_sums = (of_total[pair] * special.expit(sums)).astype(np.float32)
        of_hidden = np.outer(of_sums, self.output) * (hidden > 0)
        uses = sparse.csc_array(
            (words.T.ravel() > 0, words.T.ravel(), np.arange(0, words.size + 1, len(words))),
            (len(self.words), len(pair)),
        )
        return Network(
            signs.T @ of_hidden + _DECAY * self.signs,
            uses @ of_hidden + _WORD_DECAY * self.words,
            of_hidden.sum(axis=0),
            of_sums @ hidden + _DECAY * self.output,
            of_sums.sum(keepdims=True),
        )


def fitted(
    signs: Array, words: Array, pair: Array, same: Array, size: tuple[int, int, int], seed: int
) -> Network:
    """By Adam. `size` is the rows of words, the hidden units and the passes over the pairs."""
    rng, (rows, width, epochs) = np.random.default_rng(seed), size
    starts = [rng.normal(0, 0.1, (signs.shape[1], width)), np.zeros((rows, width)), np.zeros(width)]
    starts += [rng.normal(0, 0.1, width), np.array([-2.0])]
    network = Network(*(start.astype(np.float32) for start in starts))
    means, squares = ([np.zeros_like(part) for part in network] for _ in range(2))
    order, sizes = np.argsort(pair, kind="stable"), np.bincount(pair, minlength=len(same))
    ends, steps = sizes.cumsum(), max(_FEWEST_STEPS, epochs * len(same) // _BATCH)
    for step in range(1, steps + 1):
        batch = rng.integers(len(same), size=_BATCH)
        owner = np.repeat(np.arange(_BATCH), sizes[batch])
        own = order[(ends[batch] - sizes[batch].cumsum())[owner] + np.arange(len(owner))]
        # A word that is sometimes hidden leaves the signs able to judge one that was never seen.
        shown = words[:, own] * (rng.random((len(words), len(own))) > _WORD_DROPOUT)
        slopes = network.gradient(signs[own], shown, owner, same[batch])
        rate = _RATE * (1 - step / (steps + 1))
        for part, slope, mean, square in zip(network, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            part -= rate * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-5)
    return Network(*(np.rint(part * _GRID) / _GRID for part in network))
