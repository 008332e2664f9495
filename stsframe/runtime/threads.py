"""Cutting pairs of texts into batches, and spreading those over threads."""

import itertools
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from stsframe.runtime.errors import UserError

T = TypeVar("T")

# A batch's tokens and vectors are held at once, so these two bound the memory of a thread.
_BATCH_PAIRS = 32_768
_BATCH_CHARACTERS = 1_000_000
_PAIRS_WORTH_A_THREAD = 256


def thread_count() -> int:
    """`STSFRAME_THREADS`, or the cores that this process may use, up to 8."""
    if given := os.environ.get("STSFRAME_THREADS"):
        if not given.isdecimal() or not int(given):
            raise UserError(f"STSFRAME_THREADS must be a positive whole number, not '{given}'")
        return int(given)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 8)


def spans(a: Sequence[str], b: Sequence[str], threads: int) -> list[slice]:
    """Batches of about equal work, bounded in pairs and in characters."""
    if len(a) < 2:
        return [slice(0, 1)] * len(a)
    characters = np.fromiter(map(len, a), np.int64) + np.fromiter(map(len, b), np.int64)
    work: NDArray[Any] = np.cumsum(characters / _BATCH_CHARACTERS + 1 / _BATCH_PAIRS)
    count = int(np.ceil(work[-1]))
    if len(a) >= threads * _PAIRS_WORTH_A_THREAD:
        count += -count % threads
    cuts = np.searchsorted(work, work[-1] * np.arange(1, count) / count).tolist()
    edges = sorted({0, *cuts, len(a)})
    return [slice(*edge) for edge in itertools.pairwise(edges)]


def in_threads(work: Callable[[slice], T], batches: list[slice], threads: int) -> Iterator[T]:
    """Each batch's result, in order."""
    if threads == 1 or len(batches) < 2:
        yield from map(work, batches)
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(work, batches)
    finally:
        pool.shutdown(cancel_futures=True)
