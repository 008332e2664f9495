"""Levels of agreement for a measure that says only which way is closer."""

from typing import NamedTuple

import numpy as np

from stsframe.text.collection import Array
from stsframe.text.fields import Level, Prior

_NEIGHBOURS = 3
_NAMES = ["equal", "very close", "very close", "close", "near", "apart", "far"]
_SAME = [0.3, 0.3, 0.22, 0.12, 0.04, 0.015, 0.005]
_RELATED = [0, 0.002, 0.01, 0.05, 0.25, 0.3, 0.39]
_STEPS = np.array([1 / 40, 1 / 10, 1 / 3, 1, 3, 9])


class Grades(NamedTuple):
    """The unit is the distance within which a record has its few nearest strangers.

    A pair far inside that is closer than chance would make it, on whatever scale it is measured.
    """

    direction: int
    best: float
    unit: float
    prior: Prior

    @classmethod
    def of(cls, random: Array, equal: Array, direction: int, size: int) -> "Grades":
        best = float(np.nanmax(np.append(direction * np.append(equal, random), -np.inf)))
        distances = best - direction * random[~np.isnan(random)]
        share = min(_NEIGHBOURS / max(size, 1), 0.3)
        unit = float(np.quantile(distances[distances > 0], share)) if distances.any() else 1.0
        chances = np.minimum(share * np.append(_STEPS[0] / 3, _STEPS[:-1]), 0.3).tolist()
        levels = list(map(Level, _NAMES, _SAME, _RELATED, [*chances, 1]))
        return cls(direction, best, unit, Prior(levels, graded=True))

    def levels(self, measures: Array) -> Array:
        distances = (self.best - self.direction * measures) / self.unit
        graded = np.interp(np.log(np.maximum(distances, 1e-9)), np.log(_STEPS), np.arange(1, 7))
        return np.where(distances <= 1e-9, 0, graded)
