"""How the training pairs that differ in a similar way were rated."""

import hashlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_vectors.cosine import SummedVectors

Array = NDArray[Any]

# Directions are whole numbers up to this, so their products are exact whatever the batch.
_UNIT = 1024
_ROWS = 256  # of the kernel matrix, held at once while scoring


@dataclass
class Precedents(SummedVectors):
    """How training pairs with a similar change of words were rated, such as `man` for `woman`.

    A change is the difference of the two texts' summed vectors. A Gaussian process learns how far
    each moves the score from what the cosine alone predicts. It pays where the same changes recur,
    as in SICK. `noise` is its variance, and `width` how far apart two cosines may be. It keeps at
    most `limit` training pairs, and gives each of those what the others predict of it.
    """

    noise: float = 0.7
    width: float = 0.2
    limit: int = 6000

    def __post_init__(self) -> None:
        if self.noise <= 0 or self.width <= 0 or self.limit < 1:
            raise ValueError("noise, width and limit must be above 0")
        self._learnt: dict[str, Array] = {}

    def columns(self) -> list[stsframe.Column]:
        meaning = "how similar changes of words were rated"
        return [stsframe.Column("score", meaning, 1), stsframe.Column("shift", meaning, 1)]

    def fit(self, pairs: stsframe.Pairs, scores: Array | None) -> None:
        from scipy.linalg import inv

        if scores is None:
            raise stsframe.UserError("precedents learns from scores, and this data has only labels")
        # Copies of a pair become one, or each would give away the other's score.
        keys, first, copy = np.unique(_keys(pairs), return_index=True, return_inverse=True)
        gold = (np.bincount(copy, scores) / np.bincount(copy))[: self.limit]
        direction, distance = self._changes(pairs.take(first[: self.limit]))
        trend = np.linalg.lstsq(np.vander(distance, 4), gold, rcond=None)[0]
        residual = gold - np.polyval(trend, distance)

        kernel = self._kernel(direction, distance, direction, distance)
        kernel[np.diag_indices_from(kernel)] += self.noise
        inverse = inv(kernel, overwrite_a=True, check_finite=False)
        weight = inverse @ residual
        self._learnt = {
            "keys": keys[: self.limit],
            "direction": direction.astype(np.int16),
            "distance": distance,
            "trend": trend,
            "weight": weight,
            "left_out": residual - weight / inverse.diagonal(),
        }

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        if not self._learnt:
            raise stsframe.UserError("precedents is not fitted yet; call fit first")
        learnt, keys = self._learnt, _keys(pairs)
        direction, distance = self._changes(pairs)
        place = np.searchsorted(learnt["keys"], keys).clip(max=len(learnt["keys"]) - 1)
        shift = learnt["left_out"][place]
        new, known = np.flatnonzero(learnt["keys"][place] != keys), learnt["direction"].astype("f4")
        for start in range(0, len(new), _ROWS):
            rows = new[start : start + _ROWS]
            kernel = self._kernel(direction[rows], distance[rows], known, learnt["distance"])
            shift[rows] = (kernel * learnt["weight"]).sum(axis=1)
        return np.column_stack([np.polyval(learnt["trend"], distance) + shift, shift])

    def held_out(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        """A Gaussian process has its leave-one-out predictions in closed form: no folds needed."""
        return self.extract(pairs)

    def get_state(self) -> stsframe.State:
        return dict(self._learnt)

    def set_state(self, state: stsframe.State) -> None:
        self._learnt = dict(state)

    def _changes(self, pairs: stsframe.Pairs) -> tuple[Array, Array]:
        """The direction from each pair's one text to its other, and how far apart they are."""
        sums = self._sums(pairs)
        change = sums[pairs.a] - sums[pairs.b]
        length = np.linalg.norm(change, axis=1, keepdims=True)
        return np.rint(_UNIT * change / np.maximum(length, 1e-3)), np.sqrt(1 - self._cosines(pairs))

    def _kernel(self, direction: Array, distance: Array, others: Array, far: Array) -> Array:
        """(1 + cos² of the directions) · exp(-(difference of the distances)² / width)."""
        kernel = np.exp(-(np.subtract.outer(distance, far) ** 2) / self.width)
        kernel *= 1 + (direction @ others.T / _UNIT**2) ** 2
        return np.asarray(kernel)


def _keys(pairs: stsframe.Pairs) -> Array:
    """A hash of each pair, the same in either order. Sorting by it also shuffles the pairs."""
    texts = (repr(sorted(pairs[k])).encode() for k in range(len(pairs)))
    return np.frombuffer(b"".join(hashlib.sha256(text).digest()[:8] for text in texts), "<i8")
