"""A batch's alignment as flat arrays, and the first step of making it: equal lemmas."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching.lexicon import Relation

Array = NDArray[Any]

WORD = int(Relation.WORD)
SAME_TERM, JOINED = int(Relation.TERM), int(Relation.JOINED)
FIRST_TYPED = int(Relation.VALUE)
"""The reasons from this one on say that two spans are one thing, typed in two ways."""


class Links(NamedTuple):
    """One place for each token of each pair. Pair `k` has the texts `2k` and `2k + 1`.

    Text `t` owns the places `bounds[t]` to `bounds[t + 1]`. A place has its `token`, its
    `partner`'s place or -1, and the link's `weight` and `reason`. Several places have one partner
    where the other text says them in one word.
    """

    token: Array
    bounds: Array
    partner: Array
    weight: Array
    reason: Array


@stsframe.kernel(interpret=True)
def unlinked(a: Array, b: Array, token_bounds: Array) -> Links:
    """Lay the pairs out.

    IN  a, b          int32 (pairs,): the texts
    IN  token_bounds  (texts + 1,): each text's tokens
    """
    bounds = np.zeros(2 * len(a) + 1, np.int64)
    for t in range(2 * len(a)):
        text = b[t // 2] if t % 2 else a[t // 2]
        bounds[t + 1] = bounds[t] + token_bounds[text + 1] - token_bounds[text]
    size = bounds[-1]
    token = np.empty(size, np.int32)
    for t in range(2 * len(a)):
        first = token_bounds[b[t // 2] if t % 2 else a[t // 2]]
        for i in range(bounds[t], bounds[t + 1]):
            token[i] = first + i - bounds[t]
    partner = np.full(size, -1, np.int32)
    return Links(token, bounds, partner, np.zeros(size, np.float32), np.zeros(size, np.uint8))


@stsframe.kernel(interpret=True)
def link_equal(links: Links, lemma: Array, lemmas: int) -> Array:
    """Link equal lemmas, extending a run of links where it can.

    IN OUT  links
    IN      lemma  int32 (tokens,), each under `lemmas`
    OUT     bool (places,): whether the other text has the place's lemma
    """
    token, bounds, partner, weight, reason = links
    # Places only grow, so an entry left by an earlier pair is known by being too low.
    free, in_a, in_b = np.full(lemmas, -1), np.full(lemmas, -1), np.full(lemmas, -1)
    following, shared = np.empty(len(token), np.int32), np.empty(len(token), np.bool_)
    for t in range(0, len(bounds) - 1, 2):
        first, middle, last = bounds[t], bounds[t + 1], bounds[t + 2]
        for j in range(last - 1, middle - 1, -1):
            own = lemma[token[j]]
            following[j], free[own], in_b[own] = free[own], j, j
        j = -1
        for i in range(first, middle):
            own = lemma[token[i]]
            in_a[own], shared[i] = i, in_b[own] >= middle
            if middle <= j < last - 1 and partner[j + 1] < 0 and lemma[token[j + 1]] == own:
                j += 1
            else:
                j = free[own]
                while j >= middle and partner[j] >= 0:
                    j = following[j]
                free[own] = j
            if j >= middle:
                partner[i], partner[j] = j, i
                weight[i] = weight[j] = 1
                reason[i] = reason[j] = WORD
        for j in range(middle, last):
            shared[j] = in_a[lemma[token[j]]] >= first
    return shared
