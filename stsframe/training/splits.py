"""Training data: joining data sets, finding pairs that the test data has too, and folds."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.runtime.errors import UserError
from stsframe.text.dataset import Dataset

Key = tuple[str, ...]


def keys(data: Dataset) -> list[Key]:
    """What makes two pairs the same: their texts, in any order, case and spacing."""
    return [
        tuple(sorted(" ".join(text.casefold().split()) for text in pair))
        for pair in zip(data.texts_a, data.texts_b, strict=True)
    ]


def joined(parts: Sequence[tuple[str, Dataset]]) -> tuple[Dataset, list[str]]:
    """Data sets as one, with the gold that all of them have, and each row's set."""
    columns: dict[str, Any] = {}
    for field in dataclasses.fields(Dataset):
        pieces = [getattr(data, field.name) for _, data in parts]
        if all(piece is not None for piece in pieces):
            columns[field.name] = [value for piece in pieces for value in piece]
    if len(parts) > 1:
        columns["ids"] = [f"{name}:{pair}" for name, data in parts for pair in data.ids]
    return Dataset(**columns), [name for name, data in parts for _ in data.ids]


def folds(
    data: Dataset, groups: Sequence[str], how: int | str, seed: int
) -> Iterator[tuple[str, NDArray[Any]]]:
    """The held-out rows of each fold, with the name of the set that they are reported in."""
    if isinstance(how, str):
        names = list(dict.fromkeys(groups))
        if len(names) < 2:
            raise UserError("folds=sets needs two or more training sets; use folds=5")
        for name in names:
            yield name, np.flatnonzero(np.asarray(groups) == name)
        return
    # Copies of a pair stay in one fold, or the model would be tested on what it has seen.
    numbers: dict[Key, int] = {}
    pair = np.array([numbers.setdefault(key, len(numbers)) for key in keys(data)])
    if how > len(numbers):
        raise UserError(f"folds={how} is more than the {len(numbers)} distinct training pairs")
    fold = (np.random.default_rng(seed).permutation(len(numbers)) % how)[pair]
    for number in range(how):
        yield "validation", np.flatnonzero(fold == number)
