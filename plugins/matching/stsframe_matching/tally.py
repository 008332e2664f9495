"""Sums over each text's tokens, of every `Value` under every `Weight`."""

import enum
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from stsframe_matching.linking import ANTONYM, BROADER, DERIVED, NARROWER, SYNONYM, WORD, Links

Array = NDArray[Any]

NOUN, VERB, MODIFIER, NAME, NUMBER, OTHER, STOP, MARK = range(8)
KIND_OF_POS = {
    "NOUN": NOUN, "VERB": VERB, "ADJ": MODIFIER, "ADV": MODIFIER, "PROPN": NAME, "NUM": NUMBER,
    "PUNCT": MARK,
}  # fmt: skip


class Weight(enum.IntEnum):
    NOUN = 0
    VERB = 1
    MODIFIER = 2
    NAME = 3
    NUMBER = 4
    OTHER = 5
    STOP = 6
    MARK = 7
    COUNT = 8
    SALIENCE = 9
    RARITY = 10
    BOTH = 11
    EARLY = 12
    CONTENT = 13
    MIX = 14


class Value(enum.IntEnum):
    ONE = 0
    EQUAL = 1
    LINK = 2
    BEST = 3
    CLOSE = 4
    SHARP = 5
    SHARED = 6
    CONTEXT = 7
    SYNONYM = 8
    NARROWER = 9
    ANTONYM = 10
    SIBLING = 11
    CARD_OWN = 12
    CARD_UNION = 13
    FUZZY_MIN = 14
    FUZZY_MAX = 15
    DOT_OWN = 16
    DOT_CROSS = 17
    SOFT_OWN = 18
    SOFT_CROSS = 19
    REST_OWN = 20
    REST_CROSS = 21
    BROADER = 22
    LINKED = 23


_VALUES = len(Value)


@njit(cache=True, nogil=True, fastmath=True)
def add(
    pairs: tuple[int, int], traits: Any, links: Links, matrices: Any, sums: Array, heaviest: Array
) -> None:
    kind, salience, rarity, family = traits
    close, similar, why = matrices
    bounds, middle, token, partner, weight, reason, shared, chosen, choices = links
    v = np.zeros(_VALUES, np.float32)
    w = np.zeros(7, np.float32)
    mass = np.zeros(256, np.float32)
    rest = np.zeros(256, np.float32)
    at = 0
    for k in range(pairs[0], pairs[1]):
        places = chosen[choices[k] : choices[k + 1]]
        size, m, x = len(places), 0, 0
        for y in range(size):
            m += places[y] < middle[k]
            mass[y] = np.sqrt(salience[token[places[y]]] * rarity[token[places[y]]])
            rest[y] = 0 if shared[places[y]] else mass[y]
        for i in range(bounds[k], bounds[k + 1]):
            side = int(i >= middle[k])
            start, end = (middle[k], bounds[k + 1]) if side else (bounds[k], middle[k])
            t = token[i]
            for c in range(_VALUES):
                v[c] = 0
            v[0], v[1], v[2], v[6] = 1, reason[i] == WORD, weight[i], shared[i]
            v[23] = partner[i] >= 0
            best = near = np.float32(shared[i])
            if partner[i] >= 0:
                p = partner[i]
                left = (i == start and (p == bounds[k] or p == middle[k])) or (
                    i > start and partner[i - 1] == p - 1
                )
                right = (i == end - 1 and (p + 1 == middle[k] or p + 1 == bounds[k + 1])) or (
                    i < end - 1 and partner[i + 1] == p + 1
                )
                v[7] = weight[i] * (int(left) + int(right)) / 2
            own = cross = np.float32(0)
            if x < size and places[x] == i:
                row = at + x * size
                top = np.float32(0)
                mine = np.float32(0)
                for y in range(m if side else 0, size if side else m):
                    s = close[row + y]
                    own += s * s
                    v[16] += s * mass[y]
                    v[18] += s * s * mass[y]
                    v[20] += s * rest[y]
                    mine = max(mine, s * mass[y])
                for y in range(0 if side else m, m if side else size):
                    s = similar[row + y]
                    best, near = max(best, s), max(near, close[row + y])
                    cross += s * s
                    v[17] += close[row + y] * mass[y]
                    v[19] += s * s * mass[y]
                    v[21] += s * rest[y]
                    top = max(top, s * mass[y])
                    if not shared[i] and not shared[places[y]]:
                        r = why[row + y]
                        if r == ANTONYM:
                            v[10] = 1
                        elif r == NARROWER:
                            v[9] = 1
                        elif r == BROADER:
                            v[22] = 1
                        elif r == SYNONYM or r == DERIVED:
                            v[8] = max(v[8], s)
                        elif family[t] and family[t] == family[token[places[y]]]:
                            v[11] = 1
                v[14], v[15] = min(top, mine), max(top, mine)
                if shared[i]:
                    v[20] = v[21] = 0
                x += 1
            else:
                own, cross = np.float32(1), best
            v[3], v[4], v[5] = best, near, best * best
            v[12], v[13] = 1 / own, 1 / (own + cross)
            mix = np.sqrt(salience[t] * rarity[t])
            for c in range(_VALUES):
                sums[k, side, kind[t], c] += v[c] * (mix if kind[t] < STOP else 1)
            if kind[t] == MARK:
                continue
            heaviest[k, side] = max(heaviest[k, side], mix * (1 - best))
            w[0], w[1], w[2], w[3] = 1, salience[t], rarity[t], salience[t] * rarity[t]
            w[4], w[5], w[6] = mix / (1 + (i - start) / 2), kind[t] < STOP, mix
            for r in range(7):
                for c in range(_VALUES):
                    sums[k, side, 8 + r, c] += w[r] * v[c]
        at += size * size
