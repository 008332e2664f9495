"""Batches on Dask workers. Only this module imports Dask, which is optional."""

import contextlib
import functools
import logging
import pickle
import threading
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from typing import Any, TypeVar

import distributed

from stsframe.runtime.errors import UserError

log = logging.getLogger(__name__)

K = TypeVar("K")
Setup = Callable[[int | None], Callable[[Any], Any]]

CONNECT_SECONDS = 10
WORKER_SECONDS = 120


class Job(distributed.WorkerPlugin):
    """Carries a job, with its model, to every worker, those that join later too.

    So workers need no shared disk, and a batch depends on nothing that dies with a worker.
    """

    def __init__(self, setup: Setup) -> None:
        self.name = f"stsframe-{uuid.uuid4().hex}"
        self._setup = pickle.dumps(setup)  # or the scheduler would load the model too

    def setup(self, worker: Any) -> None:
        # This runs in the worker's event loop, so the slow part waits for the first batch.
        self._lock = threading.Lock()
        self._work: Callable[[Any], Any] | None = None

    def run(self, batch: Any) -> Any:
        with self._lock:  # not every component can be used by two threads
            if self._work is None:
                worker = distributed.get_worker()
                self._work = pickle.loads(self._setup)(worker.state.nthreads)
                worker.log_event("stsframe", f"loaded the model of {self.name}")
            return self._work(batch)


def _run(job: str, batch: Any) -> Any:
    return distributed.get_worker().plugins[job].run(batch)


@contextlib.contextmanager
def pool(setup: Setup, address: str) -> Iterator[Any]:
    job = Job(setup)
    with _client(address) as client:
        try:
            client.register_plugin(job)
        except ImportError as error:
            raise UserError(f"install stsframe on the scheduler and each worker: {error}") from None
        try:
            yield functools.partial(_mapped, client, job.name)
        finally:
            if client.status == "running":
                with contextlib.suppress(OSError):
                    client.unregister_worker_plugin(job.name)


def _mapped(client: Any, job: str, batches: Iterable[tuple[K, Any]]) -> Iterator[tuple[K, Any]]:
    # A few batches a worker keep them all busy, and memory flat.
    waiting: deque[tuple[K, Any]] = deque()
    for kept, batch in batches:
        waiting.append((kept, client.submit(_run, job, batch, pure=False)))
        if len(waiting) > 2 * sum(client.nthreads().values()):
            yield _result(client, *waiting.popleft())
    while waiting:
        yield _result(client, *waiting.popleft())


@contextlib.contextmanager
def _client(address: str) -> Iterator[Any]:
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise UserError(f"no Dask scheduler answers at {address}: {error}") from None
    try:
        yield client
    except distributed.KilledWorker:
        raise UserError("one batch killed several workers in turn; give them more memory") from None
    except (CancelledError, distributed.comm.CommClosedError):
        raise UserError(f"the Dask scheduler at {address} went away; start it again") from None
    finally:
        client.close()


def _result(client: Any, kept: K, future: Any) -> tuple[K, Any]:
    """Wait for a batch for as long as there is a worker, or hope of one."""
    alone = 0
    while alone < WORKER_SECONDS:
        with contextlib.suppress(TimeoutError):
            future.exception(timeout=1)
        if future.done():
            return kept, future.result()
        alone = 0 if client.nthreads() else alone + 1
        if alone == 3:
            log.warning("the scheduler has no workers; waiting for one")
    raise UserError(f"the scheduler has had no workers for {WORKER_SECONDS} s; start: dask worker")
