"""Compiled loops, through numba."""

import functools
import logging
import sys
from typing import Any

log = logging.getLogger(__name__)


def kernel(function: Any = None, /, **options: Any) -> Any:
    """As `numba.njit(cache=True, nogil=True, **options)`, but quicker to load from the cache."""
    if function is None:
        return functools.partial(kernel, **options)
    import numba

    compiled = numba.njit(cache=True, nogil=True, **options)(function)
    cache: Any = getattr(compiled, "_cache", None)
    if hasattr(cache, "_load_overload"):
        cache.load_overload = functools.partial(_load, cache, cache.load_overload)
    return compiled


def _load(cache: Any, usual: Any, signature: Any, context: Any) -> Any:
    """Reads cached machine code without first importing the whole compiler, as numba would.

    That saves a quarter of the time to a first score. It relies on numba's internals, so on a miss
    or any fault numba goes its usual way.
    """
    try:
        from numba.core.runtime import rtsys

        rtsys.initialize(context)
        found = cache._load_overload(signature, context)
    except Exception:
        found = None
    if found is None:
        _announce()
        return usual(signature, context)
    return found


@functools.cache
def _announce() -> None:
    if sys.stderr and sys.stderr.isatty():
        log.info("compiling, which can take a minute; it is needed once after installing")
