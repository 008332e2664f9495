"""The chance that a match is right, from how good it is and how far it stands out.

`benchmarks/confidence.py --fit` learns the weights in confidence.json.
"""

import functools
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from stsframe.search.kernels import Array

WEIGHTS = Path(__file__).with_name("confidence.json")
SIGNS = (
    "score", "meaning", "spelling", "share of the query", "share of the text",
    "lead in score", "lead in meaning", "lead in spelling", "lead in merit", "lead over the crowd",
    "spelling against its rival", "length", "conflict",
)  # fmt: skip

_CROWD = 9  # the rank, from 0, that stands for texts which are merely on the same topic
# What a missing rival is taken to have, in a very small collection: about what chance gives.
_CHANCE = 0.1


def rivals(rank: Array) -> Array:
    """The place of each candidate's rival: its query's best other one, or itself if it is alone."""
    place = np.arange(len(rank))
    has_next = np.append(rank[1:] > 0, False)[: len(rank)]
    return np.asarray(np.where(rank > 0, place - rank, place + has_next))


def signs(
    rank: Array,
    merit: Array,
    score: Array,
    meaning: Array,
    overlap: Array,
    twin: Array,
    size: Array,
) -> Array:
    """A row for each candidate. They come query by query, the best first.

    `overlap` is that of the spellings, `twin` the cosine of a candidate's spelling with its
    rival's, and `size` the number of the query's spelling features.
    """
    if not len(rank):
        return np.empty((0, len(SIGNS) - 1))
    query, first = np.cumsum(rank == 0) - 1, np.flatnonzero(rank == 0)
    own = np.column_stack([score, meaning, overlap[:, 0], merit])
    table = np.full((len(first), max(rank.max(), _CROWD) + 1, own.shape[1]), _CHANCE)
    table[query, rank] = own
    second, best = np.moveaxis(np.sort(table[:, : _CROWD + 1], axis=1)[query, -2:], 1, 0)
    leads = own - np.where(own == best, second, best)
    twin = np.where(rivals(rank) == np.arange(len(rank)), _CHANCE, twin)
    crowd = merit - table[query, _CROWD, -1]
    # Beyond about 40 words, the training data says nothing of length.
    return np.column_stack([score, meaning, overlap, leads, crowd, twin, np.log(size.clip(1, 250))])


def inputs(signs: Array, conflicts: Sequence[str]) -> Array:
    return np.column_stack([signs, np.array([bool(kinds) for kinds in conflicts])])


@functools.cache
def _layers() -> list[Array]:
    return [np.array(layer) for layer in json.loads(WEIGHTS.read_bytes())["layers"]]


def chances(signs: Array, conflicts: Sequence[str]) -> Array:
    """A network with one hidden layer. einsum, unlike BLAS, sums alike in a batch of any size."""
    hidden_weights, hidden_bias, weights, bias = _layers()
    hidden = np.tanh(np.einsum("ij,jk->ik", inputs(signs, conflicts), hidden_weights) + hidden_bias)
    return np.asarray(1 / (1 + np.exp(-((hidden * weights).sum(axis=1) + bias))))
