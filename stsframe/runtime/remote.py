"""Running a job's batches in order, here or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from stsframe.runtime.errors import UserError

K = TypeVar("K")


def mapped(
    setup: Callable[[int | None], Callable[[Any], Any]],
    batches: Iterable[tuple[K, Any]],
    scheduler: str | None,
) -> Iterator[tuple[K, Any]]:
    """For each `(kept, batch)`, `kept` and the batch's result. Only the batch leaves here.

    `setup` makes the function that does one batch. It is called once a process, with a worker's
    number of threads, or with None here.
    """
    if scheduler is None:
        work = setup(None)
        return ((kept, work(batch)) for kept, batch in batches)
    try:
        from stsframe.runtime import dask_workers
    except ModuleNotFoundError:
        raise UserError(
            "a scheduler needs Dask; in stsframe's folder, run: pip install '.[dask]'"
        ) from None
    return dask_workers.mapped(setup, batches, scheduler)
