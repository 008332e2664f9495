"""Shortest paths through shared ancestors, compiled."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]

_FAR = 1 << 20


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
    """Word `w` lies `steps[k]` below `synsets[k]`, for `k` from `bounds[w]` to `bounds[w + 1]`."""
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
