"""Running a job's batches in order, here or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from stsframe.model import Model
from stsframe.runtime.errors import UserError

K = TypeVar("K")

Setup = Callable[[Model], Callable[[Any], Any]]
"""Makes, from a model, the function that does one batch. It is called once a process."""


def mapped(
    setup: Setup, model: Model, batches: Iterable[tuple[K, Any]], scheduler: str | None
) -> Iterator[tuple[K, Any]]:
    """For each `(kept, batch)`, `kept` and the batch's result. Only the batch leaves here."""
    if scheduler is None:
        work = setup(model)
        return ((kept, work(batch)) for kept, batch in batches)
    try:
        from stsframe.runtime import dask_workers as workers
    except ModuleNotFoundError:
        raise UserError(
            "a scheduler needs Dask; in stsframe's folder, run: pip install '.[dask]'"
        ) from None
    return workers.mapped(setup, model, batches, scheduler)
