"""All five rules over a batch, and how they bear on each other."""

from typing import Any, NamedTuple

import numpy as np

import stsframe
from stsframe_conflicts import antonyms, names, negation, numbers, roles
from stsframe_conflicts.places import Array, gather
from stsframe_conflicts.vocabulary import CONTENT, MARK, vocabulary

_LEAST_OVERLAP = 0.5


class Detection(NamedTuple):
    """`spans[kind, pair]` holds the first and last place of two phrases, or -1 for no conflict."""

    spans: Array
    overlap: Array
    """The share of each pair's words that match, if those of one conflict are counted in."""
    bounds: Array
    token: Array


def detect(pairs: stsframe.Pairs, aligner: Any, language: str) -> Detection:
    table = vocabulary(language)
    places, values = gather(pairs, aligner, language)
    spans = np.full((5, len(pairs), 4), -1, np.int32)
    denial, antonym, number, name, role = spans

    denied = negation.find(places, language == "english", denial)
    antonyms.find(places, denied, table.reach, table.opposed, antonym)
    marks = numbers.Marks(*table.rows(numbers.MARKS).tolist())
    amounts = numbers.read(places, values, table.quantity, marks)
    numbers.find(places, amounts, table.quantity, table.size, marks, number)
    forms = pairs.tokens(aligner.tokenizer).strings("form").values
    names.find(places, stsframe.code_points(forms, lower=True), values, language != "german", name)
    possessive = int(table.rows(["'s"])[0])
    turned = roles.find_relabelled(places, *roles.label(places, table.role, possessive), role)
    roles.find_mirrored(places, table.role, possessive, role)

    # Two reversals make a paraphrase: `not safe` and `dangerous`; `A beat B` and `B lost to A`.
    opposed = np.flatnonzero(antonym[:, 0] >= 0)
    left, right = (places.clause[antonym[opposed, column]] for column in (0, 2))
    undone = opposed[denied[left] != denied[right]]
    denial[undone] = antonym[undone] = -1
    converse = opposed[(role[opposed, 0] >= 0) | turned[opposed].all(axis=1)]
    role[converse] = antonym[converse] = -1

    # A stop word counts a little, so that texts with no other words can be compared.
    mass = np.where(places.flags & CONTENT, 1, np.where(places.flags & MARK, 0, 0.1))
    edges = places.bounds[::2]
    total, linked = (
        np.diff(np.append(0, np.cumsum(np.rint(10 * part).astype(np.int64)))[edges]) / 10
        for part in (mass, mass * (places.partner >= 0))
    )
    replaced = spans[1:4, :, 0]
    unlinked = (replaced >= 0) & (np.append(places.partner, 0)[replaced] < 0)
    overlap = np.minimum((linked + 2 * unlinked.any(axis=0)) / np.maximum(total, 0.1), 1)
    spans[:, overlap < _LEAST_OVERLAP] = -1
    return Detection(spans, overlap, places.bounds, places.token)
