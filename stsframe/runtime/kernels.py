"""Loops that numba compiles on first need, with a cache that cannot go stale.

Compiling the default model's takes several seconds, and even loading the cached code takes one,
which is as long as Python needs for a thousand pairs. So a kernel may say that it can also be
interpreted, and a process with a small job then never imports numba.
"""

import enum
import functools
import hashlib
import logging
import os
import sys
import threading
import time
import types
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from stsframe.runtime.errors import UserError

log = logging.getLogger(__name__)

# A wait is put off until interpreting has taken as long, or a large input shows that it would.
_TO_LOAD = 1.5  # seconds, for all kernels
_TO_COMPILE, _TO_COMPILE_ALL = 0.6, 7.0  # seconds, for one kernel and for a model's
_MOST_ELEMENTS = 400_000  # in a first argument
_SLOWER = 33  # an element counts as so many where a plain loop reads NumPy's arrays

_HARMLESS_SETTINGS = ("NUMBA_CACHE_DIR", "NUMBA_NUM_THREADS", "NUMBA_DEBUG_CACHE")


def kernel(function: Any = None, /, *, interpret: Any = False, **options: Any) -> Any:
    """As `numba.njit(cache=True, nogil=True, **options)`, with a cache that is never stale.

    The cache is keyed on the function's code and on every kernel and constant that it uses, in
    any module. Where no folder is writable, the function is compiled in each process.

    With `interpret`, it runs uncompiled while its first argument, which must grow with its work,
    is small, until compiling or loading would have been quicker.
    `STSFRAME_COMPILE=always` turns this off.

    - `True` promises that it gives the same results as plain Python. Beware of narrow integers and
      of float32.
    - `"elements"` also promises that it only reads and writes single elements of the arrays that it
      is given. It is then several times quicker, on their `elements`.
    - Another function, such as one that uses NumPy, runs in its place.
    """
    if function is None:
        return functools.partial(kernel, interpret=interpret, **options)
    if "numba" in sys.modules:
        _numba()  # so that the caller's own numba functions can call it
    if interpret == "elements":
        return Kernel(function, lambda *given: function(*elements(given)), options)
    return Kernel(function, function if interpret is True else interpret or None, options)


def elements(value: Any) -> Any:
    """An array, or a tuple that holds some, with each array as a `memoryview` of it.

    Python reads and writes single elements of those several times as fast, and as plain numbers.
    """
    if isinstance(value, np.ndarray):
        return value.data
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(elements, value))
    return value


class _Interpreting(threading.local):
    active = False
    """Whether this thread is inside an interpreted kernel."""


class _Allowance:
    """How long this process has interpreted each kernel, and whether it has met a large job."""

    def __init__(self) -> None:
        self.seconds: dict[Kernel, float] = defaultdict(float)
        self.total, self.large = 0.0, False

    def admits(self, called: "Kernel", arguments: tuple[Any, ...]) -> bool:
        wanted = os.environ.get("STSFRAME_COMPILE") or "auto"
        if wanted not in ("auto", "always"):
            raise UserError(f"STSFRAME_COMPILE must be auto or always, not '{wanted}'")
        self.large = self.large or wanted == "always" or called.work(arguments) > _MOST_ELEMENTS
        if self.large or self.total > _TO_COMPILE_ALL:
            return False
        if self.total < _TO_LOAD:
            return True
        return self.seconds[called] < _TO_COMPILE and not called.is_cached(arguments)


_interpreting, _allowance = _Interpreting(), _Allowance()


def _length(value: Any) -> int:
    if isinstance(value, tuple):
        return max(map(_length, value), default=0)
    return len(value) if isinstance(value, np.ndarray) and value.ndim else 0


class Kernel:
    """A function that is compiled when it is needed. It has a numba dispatcher's attributes."""

    def __init__(
        self, function: Any, plain: Callable[..., Any] | None, options: dict[str, Any]
    ) -> None:
        self.py_func, self.targetoptions, self._plain = function, {"nogil": True, **options}, plain
        self._compiled: Any = None
        self._cached = False
        self._callee: Any = None
        functools.update_wrapper(self, function)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if self._plain:
            if _interpreting.active:
                return self._plain(*arguments, **keywords)
            if _allowance.admits(self, (*arguments, *keywords.values())):
                return self._interpret(self._plain, arguments, keywords)
        compiled = self._compiled or self._dispatcher((*arguments, *keywords.values()))
        return compiled(*arguments, **keywords)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._compiled or self._dispatcher(()), name)

    def __reduce__(self) -> str:
        return str(self.py_func.__qualname__)

    def work(self, arguments: tuple[Any, ...]) -> int:
        return _length(arguments[:1]) * (_SLOWER if self._plain is self.py_func else 1)

    def is_cached(self, arguments: tuple[Any, ...]) -> bool:
        if self._compiled is None:
            self._dispatcher(arguments)
        return self._cached

    def _interpret(self, plain: Callable[..., Any], arguments: Any, keywords: Any) -> Any:
        start, _interpreting.active = time.thread_time(), True
        try:
            with np.errstate(all="ignore"):  # hashes overflow on purpose
                return plain(*arguments, **keywords)
        finally:
            _interpreting.active = False
            spent = time.thread_time() - start
            _allowance.seconds[self] += spent
            _allowance.total += spent

    def _dispatcher(self, arguments: tuple[Any, ...]) -> Any:
        """numba names its cache files after the function, so a copy gets the key in its name."""
        numba, own = _numba(), self.py_func
        settings = sorted(
            item
            for item in os.environ.items()
            if item[0].startswith("NUMBA_") and item[0] not in _HARMLESS_SETTINGS
        )
        facts = [np.__version__, repr(settings), *_facts(self, set()), *_field_names(arguments)]
        copy = types.FunctionType(
            own.__code__, own.__globals__, own.__name__, own.__defaults__, own.__closure__
        )
        key = hashlib.sha256("\n".join(facts).encode(errors="replace")).hexdigest()[:16]
        copy.__qualname__, copy.__module__ = f"{own.__qualname__}_{key}", own.__module__
        options = {"no_cfunc_wrapper": True, **self.targetoptions}
        try:
            self._compiled = numba.njit(cache=True, **options)(copy)
            self._cached = any(Path(self._compiled.stats.cache_path).glob(f"*_{key}-*.nbi"))
        except RuntimeError:  # numba found no folder to write to
            _advise_on_cache()
            self._compiled = numba.njit(**options)(copy)
        return self._compiled

    def as_callee(self) -> Any:
        """What compiled code calls. It has no cache of its own: its callers' caches hold it."""
        if self._callee is None:
            # Leaving out the entry points for Python and C saves a third of the compiling.
            bare = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True} if self._plain else {}
            self._callee = _numba().njit(**self.targetoptions | bare)(self.py_func)
        return self._callee


def _facts(value: Any, seen: set[int], names: tuple[str, ...] = ()) -> Iterator[str]:
    """All that numba would build into machine code from a value; of a module, its `names`."""
    if isinstance(value, np.ndarray):
        yield f"{value.dtype!r} {value.shape} {hashlib.sha256(value.tobytes()).hexdigest()}"
    elif isinstance(value, types.ModuleType):
        yield value.__name__
        if value.__name__.partition(".")[0] not in ("numpy", "numba", *sys.stdlib_module_names):
            for name in names:
                if name in vars(value):
                    rest = tuple(other for other in names if other != name)
                    yield from _facts(vars(value)[name], seen, rest)
    elif isinstance(value, tuple | list):
        yield f"{getattr(value, '_fields', '')} {len(value)}"
        for item in value:
            yield from _facts(item, seen, names)
    elif isinstance(value, dict):
        yield from _facts(sorted(value.items(), key=lambda item: str(item[0])), seen)
    elif isinstance(value, set | frozenset):
        yield repr(sorted(map(repr, value)))
    elif isinstance(value, enum.EnumType):
        yield repr(list(value.__members__.items()))
    elif isinstance(value, type):
        yield f"{value.__qualname__} {getattr(value, '_fields', '')}"
    elif isinstance(value, types.CodeType):
        yield f"{value.co_code.hex()} {value.co_names} {value.co_varnames}"
        yield from _facts(value.co_consts, seen)
    elif isinstance(value, types.FunctionType):
        if id(value) not in seen:
            seen.add(id(value))
            yield from _function_facts(value, seen)
    elif callable(value) and hasattr(value, "__wrapped__"):  # a kernel, or one of numba's own
        yield from _facts([getattr(value, "targetoptions", {}), value.__wrapped__], seen)
    else:
        yield repr(value).partition(" at 0x")[0]


def _function_facts(function: types.FunctionType, seen: set[int]) -> Iterator[str]:
    names = tuple(dict.fromkeys(_names(function.__code__)))
    used = [function.__globals__[name] for name in names if name in function.__globals__]
    enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
    yield from _facts([function.__code__, function.__defaults__, *used, *enclosed], seen, names)


def _names(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names(constant)


def _field_names(value: Any) -> Iterator[str]:
    """numba tells named tuples apart by their class, and would not see its fields reordered."""
    if isinstance(value, tuple):
        yield from getattr(value, "_fields", ())
        for item in value:
            yield from _field_names(item)


@functools.cache
def _numba() -> Any:
    import numba
    from numba.core import event
    from numba.extending import typeof_impl

    @typeof_impl.register(Kernel)
    def _(value: Kernel, context: Any) -> Any:
        return typeof_impl(value.as_callee(), context)

    class Announcer(event.Listener):
        def on_start(self, _: Any) -> None:
            _announce()

        def on_end(self, _: Any) -> None:
            pass

    event.register("numba:compile", Announcer())
    return numba


@functools.cache
def _announce() -> None:
    if sys.stderr and sys.stderr.isatty():
        log.info("compiling, which takes some seconds; it is needed once after installing")


@functools.cache
def _advise_on_cache() -> None:
    log.warning(
        "compiled code cannot be kept, so each start compiles again; "
        "set NUMBA_CACHE_DIR to a writable folder"
    )
