"""Shortest paths through shared ancestors, compiled."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]

_FAR = 1 << 20  # no path: longer than any, yet two of them add up without overflow


@stsframe.kernel
def path_similarities(
    bounds: Array,
    synsets: Array,
    steps: Array,
    size: int,
    identity: Array,
    left: Array,
    right: Array,
) -> NDArray[np.float64]:
    """One over the synsets on each pair's shortest path, or 0. Quickest with `left` in runs.

    IN   bounds, synsets, steps  word w lies steps[k] below synsets[k], one of `size`, for each k
                                 from bounds[w] up to bounds[w + 1]
    IN   identity                (words,) equal for two spellings of one word
    IN   left, right             (pairs,) words
    OUT  result                  (pairs,), returned
    """
    result = np.zeros(len(left))
    from_left = np.full(size, _FAR, np.int32)
    marked = -1
    for pair in range(len(left)):
        if left[pair] != marked:
            if marked >= 0:
                for k in range(bounds[marked], bounds[marked + 1]):
                    from_left[synsets[k]] = _FAR
            marked = left[pair]
            for k in range(bounds[marked], bounds[marked + 1]):
                from_left[synsets[k]] = steps[k]
        shortest = 0 if identity[marked] == identity[right[pair]] else _FAR
        for k in range(bounds[right[pair]], bounds[right[pair] + 1]):
            shortest = min(shortest, from_left[synsets[k]] + steps[k])
        if shortest < _FAR:
            result[pair] = 1 / (shortest + 1)
    return result
