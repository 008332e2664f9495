"""The compiled sums over each text's words, from which the features are worked out.

A word's `mass` is how much it matters, from its vector's length and its rarity. Its `best` is its
similarity to the most alike word of the other text, and its `link` is its alignment's weight.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching.links import FIRST_TYPED, Links
from stsframe_matching.similar import ANTONYM, COMPARED, DERIVED, NARROWER, SYNONYM, Chosen, Squares
from stsframe_vectors import add_row, dot

Array = NDArray[Any]

NOUN, VERB, MODIFIER, NAME, NUMBER, OTHER, STOP, MARK = range(8)
KIND_OF_POS = {
    "NOUN": NOUN, "VERB": VERB, "ADJ": MODIFIER, "ADV": MODIFIER, "PROPN": NAME, "NUM": NUMBER,
    "PUNCT": MARK,
}  # fmt: skip

SUMS = np.dtype(
    [
        # Of mass, times: 1, best, link, a link between linked neighbours, having an equal lemma.
        *((name, "f4") for name in ("mass", "best", "link", "ordered", "shared")),
        # Of mass, over the words whose lemma the other text lacks, where it has one so related.
        *((name, "f4") for name in ("sibling", "antonym", "synonym", "narrower")),
        # Of mass squared: alone, times best, and the soft cardinalities of the text and the union.
        *((name, "f4") for name in ("key", "key_best", "cardinality", "union")),
        # Of mass times mass times similarity, over pairs of words that are not shared.
        ("rest_within", "f4"),
        ("rest_across", "f4"),
        ("heaviest_miss", "f4"),  # the largest mass times (1 - best)
        *((name, "f4", MARK) for name in ("kind_mass", "kind_best", "kind_link")),
    ]
)


class Traits(NamedTuple):
    """One entry a token. Words of one `family` are siblings in WordNet, unless it is 0."""

    kind: Array
    mass: Array
    family: Array


@stsframe.kernel(interpret=True)
def add_links(links: Links, shared: Array, traits: Traits, sums: Array) -> None:
    """The sums that need only the alignment.

    IN      shared  bool (places,): whether the other text has the word
    IN OUT  sums    `SUMS` (pairs, 2)
    """
    token, bounds, partner, weight, _ = links
    for k in range(len(sums)):
        edges = bounds[2 * k], bounds[2 * k + 1], bounds[2 * k + 2]
        for side in range(2):
            total, start, end = sums[k, side], edges[side], edges[side + 1]
            for i in range(start, end):
                kind, mass, p = traits.kind[token[i]], traits.mass[token[i]], partner[i]
                if kind == MARK:
                    continue
                total["mass"] += mass
                total["key"] += mass * mass
                total["kind_mass"][kind] += mass
                total["shared"] += mass * shared[i]
                if p >= 0:
                    before = (
                        p == edges[1 - side] if i == start else p >= partner[i - 1] >= max(p - 1, 0)
                    )
                    after = (
                        p + 1 == edges[2 - side] if i + 1 == end else p <= partner[i + 1] <= p + 1
                    )
                    total["link"] += mass * weight[i]
                    total["kind_link"][kind] += mass * weight[i]
                    total["ordered"] += mass * weight[i] * np.float32(before / 2 + after / 2)


@stsframe.kernel(interpret=True)
def add_similarities(
    links: Links, shared: Array, chosen: Chosen, traits: Traits, squares: Squares, sums: Array
) -> None:
    """The sums that compare each word with each. A word that was not chosen matches its equal.

    IN      shared  bool (places,): whether the other text has the word
    IN OUT  sums    `SUMS` (pairs, 2), for the pairs of `squares`
    """
    token, bounds = links.token, links.bounds
    close, similar, why, first, last = squares
    rest = np.zeros(2 * COMPARED, np.float32)  # the mass of each chosen word that is not shared
    at = 0
    for k in range(first, last):
        places = chosen.places[chosen.bounds[2 * k] : chosen.bounds[2 * k + 2]]
        size, m, x = len(places), chosen.bounds[2 * k + 1] - chosen.bounds[2 * k], 0
        for y in range(size):
            rest[y] = 0 if shared[places[y]] else traits.mass[token[places[y]]]
        for i in range(bounds[2 * k], bounds[2 * k + 2]):
            kind, mass, family = (
                traits.kind[token[i]],
                traits.mass[token[i]],
                traits.family[token[i]],
            )
            if kind == MARK:
                continue
            side = int(i >= bounds[2 * k + 1])
            total = sums[k, side]
            within, best = np.float32(1), np.float32(shared[i])
            across = best
            if x < size and places[x] == i:
                row, new = at + x * size, rest[x]
                within = across = np.float32(0)
                for y in range(m if side else 0, size if side else m):
                    within += close[row + y] * close[row + y]
                    total["rest_within"] += new * close[row + y] * rest[y]
                sibling = antonym = narrower = False
                synonym = np.float32(0)
                for y in range(0 if side else m, m if side else size):
                    value, relation = similar[row + y], why[row + y]
                    best, across = max(best, value), across + value * value
                    if not new or not rest[y]:
                        continue
                    total["rest_across"] += new * value * rest[y]
                    if relation == ANTONYM:
                        antonym = True
                    elif relation == NARROWER:
                        narrower = True
                    elif relation in (SYNONYM, DERIVED):
                        synonym = max(synonym, value)
                    elif family and family == traits.family[token[places[y]]]:
                        sibling = True
                total["sibling"] += mass * sibling
                total["antonym"] += mass * antonym
                total["narrower"] += mass * narrower
                total["synonym"] += mass * synonym
                x += 1
            total["best"] += mass * best
            total["kind_best"][kind] += mass * best
            total["key_best"] += mass * mass * best
            total["cardinality"] += mass * mass / within
            total["union"] += mass * mass / (within + across)
            total["heaviest_miss"] = max(total["heaviest_miss"], mass * (np.float32(1) - best))
        at += size * size


@stsframe.kernel(interpret=True)
def respelling_gains(links: Links, form: Array, vectors: Array) -> Array:
    """How far the cosine of two texts rises if the spans that are typed in two ways are alike.

    Both texts then have the mean of the two spellings' vectors.

    IN   form  int32 (tokens,): the row of `vectors`
    OUT  float64 (pairs,)
    """
    token, bounds, _, _, reason = links
    gains = np.zeros(len(bounds) // 2)
    parts = np.empty((4, vectors.shape[1]), np.float32)  # each text's other words, then its spans
    products = np.empty((4, 4))
    for k in range(len(gains)):
        respelt = False
        for i in range(bounds[2 * k], bounds[2 * k + 1]):
            respelt = respelt or reason[i] >= FIRST_TYPED
        if not respelt:
            continue
        parts.fill(0)
        for i in range(bounds[2 * k], bounds[2 * k + 2]):
            part = (2 if reason[i] >= FIRST_TYPED else 0) + (1 if i >= bounds[2 * k + 1] else 0)
            add_row(parts, part, vectors, form[token[i]])
        for x in range(4):
            for y in range(x + 1):
                products[x, y] = products[y, x] = dot(parts, x, y)
        before = _cosine(products, (1.0, 0.0, 1.0, 0.0), (0.0, 1.0, 0.0, 1.0))
        gains[k] = _cosine(products, (1.0, 0.0, 0.5, 0.5), (0.0, 1.0, 0.5, 0.5)) - before
    return gains


@stsframe.kernel(interpret=True)
def _cosine(products: Array, u: tuple[float, ...], v: tuple[float, ...]) -> float:
    """The cosine of two weighted sums of some vectors, from those vectors' dot products."""
    uv = uu = vv = 0.0
    for x in range(len(u)):
        for y in range(len(u)):
            uv += u[x] * v[y] * products[x, y]
            uu += u[x] * u[y] * products[x, y]
            vv += v[x] * v[y] * products[x, y]
    return float(uv / np.sqrt(uu * vv)) if uu > 0 and vv > 0 else 0.0
