"""Users' columns of text: checked, cut into batches, and spread over threads."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from stsframe.runtime.errors import UserError

T = TypeVar("T")

MAX_CHARACTERS = 250_000
_BATCH_PAIRS = 32_768
_BATCH_CHARACTERS = 1_000_000
_PAIRS_WORTH_A_THREAD = 256


def texts(column: Any) -> tuple[list[str], list[int]]:
    """A list, array or data-frame column as strings, and the positions of missing values."""
    if isinstance(column, str):
        column = [column]
    elif hasattr(column, "to_pylist"):
        column = column.to_pylist()
    if (
        isinstance(column, bytes)
        or not isinstance(column, Iterable)
        or getattr(column, "ndim", 1) != 1
    ):
        raise UserError(f"expected a text or one column of texts, not {type(column).__name__}")
    values = list(column)
    missing = []
    if set(map(type, values)) - {str}:
        missing = [i for i, value in enumerate(values) if _is_missing(value)]
        if any(isinstance(value, bytes | list | tuple | dict | np.ndarray) for value in values):
            raise UserError("each text must be a string or a number")
        values = [str(value) for value in values]
        for i in missing:
            values[i] = ""
    if max(map(len, values), default=0) > MAX_CHARACTERS:
        i = next(i for i, text in enumerate(values) if len(text) > MAX_CHARACTERS)
        raise UserError(
            f"text {i + 1} has {len(values[i]):,} characters; the limit is {MAX_CHARACTERS:,}"
        )
    return values, missing


def _is_missing(value: object) -> bool:
    # NaN and NaT differ from themselves; pandas' NA answers a comparison with NA.
    differs = value != value
    return value is None or differs is value or differs is True or differs is np.True_


def paired(texts_a: Any, texts_b: Any) -> tuple[list[str], list[str], list[int]]:
    """Both columns, and the positions at which either has a missing value."""
    (a, missing_a), (b, missing_b) = texts(texts_a), texts(texts_b)
    if len(a) != len(b):
        raise UserError(f"{len(a)} texts cannot be paired with {len(b)}")
    return a, b, sorted({*missing_a, *missing_b})


def thread_count() -> int:
    """`STSFRAME_THREADS`, or the cores that this process may use, up to 8."""
    if given := os.environ.get("STSFRAME_THREADS"):
        if not given.isdecimal() or not int(given):
            raise UserError(f"STSFRAME_THREADS must be a positive whole number, not '{given}'")
        return int(given)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 8)


def spans(a: list[str], b: list[str], threads: int) -> list[slice]:
    """Batches of about equal work, bounded in pairs and in characters."""
    if not a:
        return []
    characters = np.fromiter(map(len, a), np.int64) + np.fromiter(map(len, b), np.int64)
    work: NDArray[Any] = np.cumsum(characters / _BATCH_CHARACTERS + 1 / _BATCH_PAIRS)
    count = int(np.ceil(work[-1]))
    if len(a) >= threads * _PAIRS_WORTH_A_THREAD:
        count += -count % threads
    cuts = np.searchsorted(work, work[-1] * np.arange(1, count) / count).tolist()
    edges = sorted({0, *cuts, len(a)})
    return [slice(*edge) for edge in zip(edges[:-1], edges[1:], strict=True)]  # noqa: RUF007


def run(work: Callable[[slice], T], batches: list[slice], threads: int) -> Iterator[T]:
    """Each batch's result, in order."""
    if threads == 1 or len(batches) < 2:
        yield from map(work, batches)
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(work, batches)
    finally:
        pool.shutdown(cancel_futures=True)
