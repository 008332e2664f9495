"""Training data: joining data sets, finding pairs that the test data has too, and folds."""

import heapq
import zlib
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.runtime.errors import UserError
from stsframe.text.dataset import Dataset
from stsframe.text.tokens import Strings

Key = tuple[str, ...]
Split = tuple[NDArray[Any], NDArray[Any]]


def keys(data: Dataset) -> list[Key]:
    return list(map(_key, zip(data.texts_a, data.texts_b, strict=True)))


def _key(pair: tuple[str, str]) -> Key:
    """What makes two pairs the same: their texts, in any order, case and spacing."""
    return tuple(sorted(" ".join(text.casefold().split()) for text in pair))


def checksums(pairs: Iterable[tuple[str, str]]) -> set[int]:
    return {zlib.crc32("\t".join(_key(pair)).encode(errors="replace")) for pair in pairs}


def sketch(pairs: Iterable[tuple[str, str]]) -> list[int]:
    """A random sample of the pairs, as checksums: enough to tell a test set that holds them."""
    return heapq.nsmallest(64, checksums(pairs))


def joined(parts: Sequence[tuple[str, Dataset]]) -> tuple[Dataset, list[str]]:
    """Data sets as one, with the gold that all of them have, and each row's set."""
    return Dataset.joined(parts), [name for name, data in parts for _ in data.ids]


def folds(
    keys: Sequence[Hashable], count: int, seed: int, strata: Sequence[Any] | None = None
) -> list[Split]:
    """Each fold's training rows and held-out rows. Copies of a pair stay together.

    The distinct pairs are shuffled and dealt in turn, in order of their `strata` if there are any,
    so that each fold gets its share of each class, however rare, and of each range of scores.
    """
    from sklearn.model_selection import PredefinedSplit

    numbers: dict[Hashable, int] = {}
    unit = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
    turn = np.random.default_rng(seed).permutation(len(numbers))
    if strata is not None:
        stratum = dict(zip(unit.tolist(), strata, strict=True))
        turn = np.argsort(sorted(turn.tolist(), key=stratum.__getitem__))
    return list(PredefinedSplit(turn[unit] % count).split())


def by_set(keys: Sequence[Key], sets: Sequence[str]) -> dict[str, Split]:
    """Each set held out in turn."""
    from sklearn.model_selection import LeaveOneGroupOut

    number, names = Strings.intern(sets)
    if len(names) < 2:
        raise UserError("folds=sets needs two or more training sets; use folds=5")
    held_out = LeaveOneGroupOut().split(number, groups=number)
    return {name: _apart(keys, *split) for name, split in zip(names, held_out, strict=True)}


def by_group(keys: Sequence[Key], groups: Sequence[str], count: int, seed: int) -> list[Split]:
    """Folds that keep each of a user's groups together. A blank group is one of its own."""
    from sklearn.model_selection import GroupKFold

    number, names = Strings.intern(group.strip() or f"\0{row}" for row, group in enumerate(groups))
    if len(names) < count:
        raise UserError(f"{count} folds need {count} groups, and there are {len(names)}")
    held_out = GroupKFold(count, shuffle=True, random_state=seed).split(number, groups=number)
    return [_apart(keys, *split) for split in held_out]


def _apart(keys: Sequence[Key], rest: NDArray[Any], rows: NDArray[Any]) -> Split:
    """The split, without training on copies of the pairs that it holds out."""
    tested = {keys[row] for row in rows.tolist()}
    return rest[[keys[row] not in tested for row in rest.tolist()]], rows
