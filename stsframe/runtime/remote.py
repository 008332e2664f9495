"""Running a job's batches in order, here or on a Dask cluster."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from stsframe.runtime.errors import UserError

K = TypeVar("K")
Setup = Callable[[int | None], Callable[[Any], Any]]
Map = Callable[[Iterable[tuple[Any, Any]]], Iterator[tuple[Any, Any]]]


def pool(setup: Setup, scheduler: str | None) -> contextlib.AbstractContextManager[Map]:
    """Gives a function that turns each `(kept, batch)` into `kept` and the batch's result.

    Only the batch leaves this process. `setup` makes the function that does one batch. It is
    called once a process, with a worker's number of threads, or with None here.
    """
    if scheduler is None:
        work = setup(None)
        return contextlib.nullcontext(lambda batches: ((k, work(batch)) for k, batch in batches))
    try:
        from stsframe.runtime import dask_workers
    except ModuleNotFoundError:
        raise UserError(
            "a scheduler needs Dask; in stsframe's folder, run: pip install '.[dask]'"
        ) from None
    return dask_workers.pool(setup, scheduler)


def mapped(
    setup: Setup, batches: Iterable[tuple[K, Any]], scheduler: str | None
) -> Iterator[tuple[K, Any]]:
    """One round of a `pool`."""
    with pool(setup, scheduler) as run:
        yield from run(batches)
