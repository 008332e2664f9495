"""The retriever that finds records which agree in a rare value, or in two fields."""

import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe import Records

Ints = NDArray[np.int64]

_MOST_FIELDS = 8
_MOST_WORDS = 5  # on average, of a field whose values can be expected to agree whole


@dataclass
class Keys:
    """Blocks on each field and on each two, and pairs the neighbours within a small block.

    `spelling` searches as well, unless there are over `large` records, with three fields or more
    and no long text: those are found by their keys alone, which is many times quicker.
    """

    spelling: stsframe.Retriever = stsframe.slot("nearest")
    large: int = 10_000

    def candidates(self, queries: Records, records: Records, count: int) -> tuple[Ints, Ints]:
        words = [_mean_words(values) for _, values in records.columns.values()]
        keyed = len(records) > self.large and len(words) > 2 and sorted(words)[-1] <= _MOST_WORDS
        parts = [] if keyed else [np.array(self.spelling.candidates(queries, records, count))]
        if len(words) > 1:
            parts += _neighbours(queries, records, count)
        query, row = np.hstack(parts)
        return query, row


def _mean_words(values: Any) -> float:
    sample = values[:: len(values) // 500 + 1]
    return sum(len(value.split()) for value in sample) / max(len(sample), 1)


def _neighbours(queries: Records, records: Records, count: int) -> list[Ints]:
    present = np.flatnonzero(records.present)
    alone = queries is records
    sides = [(records, present), *([] if alone else [(queries, np.arange(len(queries)))])]
    columns = sorted((_ids(sides, name) for name in records.columns), key=lambda ids: -ids.max())
    blocks = np.concatenate([side.blocks[rows] for side, rows in sides])
    places = np.concatenate([rows for _, rows in sides])
    by_value = np.lexsort(columns[::-1])  # so that neighbours are alike in the other fields too
    columns, blocks = [ids[by_value] for ids in columns[:_MOST_FIELDS]], blocks[by_value]
    found = []
    for one, other in itertools.combinations_with_replacement(columns, 2):
        filled = np.flatnonzero((one > 0) & (other > 0))
        order = filled[
            np.lexsort((one[filled] * (other.max() + 1) + other[filled], blocks[filled]))
        ]
        new = np.diff(np.array([own[order] for own in (one, other, blocks)]), prepend=-1).any(
            axis=0
        )
        block = np.cumsum(new)
        size = np.bincount(block)[block]
        # A large block says little, so there only the next record is tried, and in a vast one none.
        reach = np.select(
            [size <= count // 2, size <= 2 * count, size <= 20 * count], [count, 2, 1]
        )
        reach *= (one is not other) | (size <= count // 2)
        for step in range(1, count // 2 + 1):
            near = np.flatnonzero((block[step:] == block[:-step]) & (reach[step:] >= step))
            row, query = np.sort([by_value[order[near]], by_value[order[near + step]]], axis=0)
            across = alone | ((row < len(present)) & (query >= len(present)))
            found.append(np.array([places[query[across]], places[row[across]]]))
    return found


def _ids(sides: list[tuple[Records, Ints]], name: str) -> Ints:
    """The sides' values of a field as numbers in alphabetical order, with 0 for a blank."""
    columns = [(side.columns[name], rows) for side, rows in sides]
    first = columns[0][0].values
    if all(own.values is first for own, _ in columns):  # the job's own are in order already
        return np.concatenate([own.ids[rows] for own, rows in columns]) + np.int64(first[0] != "")
    number = {
        v: k for k, v in enumerate(sorted({"", *(v for own, _ in columns for v in own.values)}))
    }
    return np.array(
        [number[own.values[i]] for own, rows in columns for i in own.ids[rows]], np.int64
    )
