"""Equation 1, compiled.

The work goes element by element, not pair by pair. An element is compared once with each of its
partners (the elements of its texts, and of the texts paired with those), and that row of
similarities then serves every text that holds it. So no matrix is ever built.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe

Array = NDArray[Any]

# Terms that cancel leave rounding error up to this, which a small p would blow up.
_ROUNDING = 1e-12


class Bags(NamedTuple):
    """Paired texts as bags of elements. Each `*_bounds` cuts the arrays after it into lists."""

    text_bounds: Array
    elements: Array  # of each text, ascending
    counts: Array
    element_bounds: Array
    texts: Array  # that hold each element
    occurrences: Array
    side_bounds: Array
    sides: Array  # that each text takes: k as pair k's first text, n + k as its second
    others: Array  # the text across from it


def _grouped(keys: Array, size: int) -> tuple[Array, Array]:
    """Where each of `size` keys starts once they are sorted, and the order that sorts them."""
    return np.append(0, np.bincount(keys, minlength=size).cumsum()), keys.argsort(kind="stable")


def pack(text: Array, element: Array, size: int, a: Array, b: Array, texts: int) -> Bags:
    """The bags in which `text[t]` holds `element[t]`, one of `size` elements."""
    keys, counts = np.unique(text.astype(np.int64) << 32 | element, return_counts=True)
    text, element = (keys >> 32).astype(np.int32), keys.astype(np.int32)
    counts = counts.astype(np.float64)
    text_bounds, _ = _grouped(text, texts)
    element_bounds, order = _grouped(element, size)
    side_bounds, sides = _grouped(np.concatenate([a, b]), texts)
    others = np.concatenate([b, a])[sides]
    return Bags(
        text_bounds,
        element,
        counts,
        element_bounds,
        text[order],
        counts[order],
        side_bounds,
        sides,
        others,
    )


@stsframe.kernel(inline="always")
def _list_partners(bags: Bags, element: int, seen: Array, out: Array, size: int) -> int:
    """Append an element's distinct partners to `out[:size]`, and return the new size.

    IN/OUT  seen  (elements,) the last element for which each was listed
    OUT     out   with room for one more than the partners: a repeat is written, then overwritten
    """
    for text in bags.texts[bags.element_bounds[element] : bags.element_bounds[element + 1]]:
        first = bags.side_bounds[text]
        for side in range(first - 1, bags.side_bounds[text + 1]):
            source = text if side < first else bags.others[side]
            for entry in range(bags.text_bounds[source], bags.text_bounds[source + 1]):
                partner = bags.elements[entry]
                out[size] = partner
                size += seen[partner] != element
                seen[partner] = element
    return size


@stsframe.kernel
def partners(bags: Bags, rows: Array, room: int) -> tuple[Array, Array]:
    """The partners of as many of `rows` as fill `room`; at least two, which a dependency needs.

    IN   rows      (n,) elements
    OUT  bounds    (done + 1,) where each row's partners start, returned
    OUT  partners  (bounds[-1],) elements, returned
    """
    seen = np.full(len(bags.element_bounds), -1, np.int32)
    out = np.empty(room + 2 * len(seen), np.int32)
    bounds = np.zeros(len(rows) + 1, np.int64)
    done = 0
    while done < len(rows) and (done < 2 or bounds[done] < room):
        bounds[done + 1] = _list_partners(bags, rows[done], seen, out, bounds[done])
        done += 1
    return bounds[: done + 1], out[: bounds[done]]


@stsframe.kernel(inline="always")
def _total(bags: Bags, text: int, soft: Array) -> float:
    """Equation 1's denominator within one text.

    IN  soft  (elements,) one element's sim^p with each of its partners
    """
    total = 0.0
    for entry in range(bags.text_bounds[text], bags.text_bounds[text + 1]):
        total += bags.counts[entry] * soft[bags.elements[entry]]
    return total


@stsframe.kernel(inline="always")
def _add(bags: Bags, element: int, weight: float, soft: Array, alone: Array, joined: Array) -> None:
    """Add an element's terms, w / sum(sim^p), to each cardinality in which it takes part.

    IN/OUT  soft    (elements,) its sim^p with each partner; its own is set to 1
    IN/OUT  alone   (texts,) each text's cardinality
    IN/OUT  joined  (2 * pairs,) each side's share of the cardinality of its pair's union
    """
    soft[element] = 1.0
    for entry in range(bags.element_bounds[element], bags.element_bounds[element + 1]):
        text = bags.texts[entry]
        w = weight * bags.occurrences[entry]
        own = _total(bags, text, soft)
        alone[text] += w / own
        for side in range(bags.side_bounds[text], bags.side_bounds[text + 1]):
            joined[bags.sides[side]] += w / (own + _total(bags, bags.others[side], soft))


@stsframe.kernel(error_model="numpy")
def add_words(
    bags: Bags,
    rows: Array,
    bounds: Array,
    right: Array,
    sims: Array,
    p: float,
    weights: Array,
    alone: Array,
    joined: Array,
) -> None:
    """Add the terms of the words `rows`.

    IN      rows, bounds, right  the words, and their partners as `partners` gives them
    IN      sims                 (len(right),) each word's similarity to each partner
    IN      weights              (words,)
    IN/OUT  alone, joined        as in `_add`
    """
    soft = np.zeros(len(weights))
    for row in range(len(bounds) - 1):
        for k in range(bounds[row], bounds[row + 1]):
            soft[right[k]] = sims[k] ** p if sims[k] > 0 else 0.0
        _add(bags, rows[row], weights[rows[row]], soft, alone, joined)


@stsframe.kernel(error_model="numpy")
def add_dependencies(
    bags: Bags,
    first: int,
    triples: Array,
    label_sims: Array,
    row_of: Array,
    bounds: Array,
    right: Array,
    sims: Array,
    mix: Array,
    p: float,
    weights: Array,
    alone: Array,
    joined: Array,
) -> int:
    """Add dependencies from `first` on, while `row_of` has both their words. Returns the next.

    IN      triples              (dependencies, 3) label, head and dependent
    IN      mix                  (3,) the weights of those three, which add up to 1
    IN      label_sims           (labels, labels)
    IN      row_of               (words,) each word's row in `bounds`, or -1
    IN      bounds, right, sims  those words' partners and similarities, as in `add_words`
    IN      weights              (dependencies,)
    IN/OUT  alone, joined        as in `_add`
    """
    seen = np.full(len(triples), -1, np.int32)
    listed = np.empty(len(triples) + 1, np.int32)
    soft = np.zeros(len(triples))
    word_sims = np.zeros((3, len(row_of)))
    for d in range(first, len(triples)):
        for part in (1, 2):
            row = row_of[triples[d, part]]
            if row < 0:
                return d
            for k in range(bounds[row], bounds[row + 1]):
                word_sims[part, right[k]] = sims[k]
        labels = label_sims[triples[d, 0]]
        for e in listed[: _list_partners(bags, d, seen, listed, 0)]:
            sim = (
                mix[0] * labels[triples[e, 0]]
                + mix[1] * word_sims[1, triples[e, 1]]
                + mix[2] * word_sims[2, triples[e, 2]]
            )
            soft[e] = min(sim, 1.0) ** p if sim > _ROUNDING else 0.0
        _add(bags, d, weights[d], soft, alone, joined)
    return len(triples)
