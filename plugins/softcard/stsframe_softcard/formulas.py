"""What is worked out from three cardinalities: A = |A|, B = |B| and U = |A ∪ B|."""

import numpy as np

from stsframe import Column
from stsframe_softcard.tversky import Floats

_SIZE, _SHARED, _UNSHARED = "the length of the texts", "shared {}", "unshared {}"

FEATURES = {
    "a": (_SIZE, 0),
    "b": (_SIZE, 0),
    "union": (_SIZE, 0),
    "both": (_SHARED, 1),
    "either_only": (_UNSHARED, -1),
    "a_only": (_UNSHARED, -1),
    "b_only": (_UNSHARED, -1),
    "a_over_union": (_SHARED, 0),
    "a_only_over_a": (_UNSHARED, -1),
    "a_only_over_union": (_UNSHARED, -1),
    "b_over_union": (_SHARED, 0),
    "b_only_over_b": (_UNSHARED, -1),
    "b_only_over_union": (_UNSHARED, -1),
    "both_over_a": (_SHARED, 1),
    "both_over_b": (_SHARED, 1),
    "both_over_union": (_SHARED, 1),
    "either_only_over_both": (_UNSHARED, -1),
}
"""The name of each row of `features`, with its meaning and direction."""

_MOST = 20.0  # the cap on (U - I) / I, reached when a twenty-first of the union is shared


def columns(prefix: str, what: str) -> list[Column]:
    """The 17 columns, for elements that are `what`."""
    return [
        Column(prefix + name, meaning.format(what), direction)
        for name, (meaning, direction) in FEATURES.items()
    ]


def ratio(top: Floats, bottom: Floats) -> Floats:
    """A ratio that is 0 where there is nothing to divide by."""
    return top / np.where(bottom > 0, bottom, np.inf)


def features(a: Floats, b: Floats, u: Floats) -> list[Floats]:
    """The 7 cardinalities of Table 1, then the 10 ratios of Table 2."""
    i = a + b - u
    table_1 = [a, b, u, i, u - i, a - i, b - i]
    table_2 = [
        *(ratio(a, u), ratio(a - i, a), ratio(a - i, u)),
        *(ratio(b, u), ratio(b - i, b), ratio(b - i, u)),
        *(ratio(i, a), ratio(i, b), ratio(i, u)),
        ratio(u - i, np.maximum(i, (u - i) / _MOST)),  # capped, as the texts may share nothing
    ]
    return table_1 + table_2


def dice(a: Floats, b: Floats, u: Floats) -> Floats:
    return ratio(2 * (a + b - u), a + b)
