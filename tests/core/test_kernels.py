"""Kernels: interpreted and compiled alike, never stale, and with no folder to write to."""

import importlib
import itertools
import os
import pickle
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numba
import numpy as np
import pytest

import stsframe
from stsframe.runtime import kernels

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


@pytest.fixture
def fresh(monkeypatch):
    """As in a process that has just started."""
    monkeypatch.delenv("STSFRAME_COMPILE", raising=False)
    monkeypatch.setattr(kernels, "_allowance", kernels._Allowance())


@pytest.fixture
def modules(tmp_path, monkeypatch):
    """Writes modules, and imports the last afresh, as a new process would."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    names = set()

    def write(**sources):
        names.update(sources)
        for name, source in sources.items():
            path = tmp_path / f"{name}.py"
            source = f"import numba, numpy as np, stsframe, typing\n{source}"
            if not path.exists() or path.read_text() != source:
                path.write_text(source)
            sys.modules.pop(name, None)
        importlib.invalidate_caches()
        return importlib.import_module(name)

    yield write
    for name in names:
        sys.modules.pop(name, None)


def which_way():
    @stsframe.kernel(interpret=lambda values: "interpreted")
    def way(values):
        return len(values) * 0

    return lambda size: way(np.zeros(size)) or "compiled"


def test_small_inputs_are_interpreted_until_a_large_one_comes(fresh):
    way = which_way()
    assert [way(5), way(10**6), way(5)] == ["interpreted", "compiled", "compiled"]


def test_a_loop_of_small_calls_is_compiled(fresh, monkeypatch):
    way, clock = which_way(), itertools.count(step=0.1)
    monkeypatch.setattr(kernels, "time", SimpleNamespace(thread_time=clock.__next__))
    ways = [way(5) for _ in range(100)]
    assert (ways[0], ways[-1]) == ("interpreted", "compiled")


def test_a_kernel_of_little_work_is_loaded_but_not_compiled(fresh, modules):
    source = "@stsframe.kernel(interpret=lambda values: 0)\ndef compiled(values):\n    return 1"
    kernels._allowance.total = kernels._TO_LOAD
    plugin = modules(plugin=source)
    assert [plugin.compiled(np.zeros(size)) for size in (5, 10**6)] == [0, 1]
    kernels._allowance.large = False
    assert modules(plugin=source).compiled(np.zeros(5)) == 1


def test_compilation_can_be_forced(fresh, monkeypatch):
    monkeypatch.setenv("STSFRAME_COMPILE", "yes")
    with pytest.raises(stsframe.UserError, match="auto or always"):
        which_way()(5)
    monkeypatch.setenv("STSFRAME_COMPILE", "always")
    assert which_way()(5) == "compiled"


def test_the_default_model_gives_the_same_bits_both_ways(fresh, monkeypatch):
    demo = stsframe.dataset("demo/train")
    a, b = list(demo.texts_a[:40]), list(demo.texts_b[:40])
    for path in BENCHMARKS.glob("*/development.tsv"):
        for line in path.read_text("utf-8").splitlines()[1::3]:
            _, text, *others = line.split("\t")
            a, b = [*a, text, text], [*b, *others]
    a, b = (
        [*a, "", "猫が 👩‍🔬 كتاب", "x" * 70, "..."],
        [*b, "a", "İß 12345678901234567890", "x", "?"],
    )
    model = stsframe.load()
    model.threads = 1
    results = []
    for interpreted in (True, False):
        monkeypatch.setattr(kernels._Allowance, "admits", lambda *_, answer=interpreted: answer)
        results.append((model.features(a, b).tolist(), model.predict(a, b).conflicts))
    assert results[0] == results[1]


def test_a_small_job_needs_no_compiler():
    code = (
        "import stsframe, sys; model = stsframe.load();"
        "model.explain('Take 5 mg of it on 3 May', 'Do not take 5 ml');"
        "demo = stsframe.dataset('demo/train'); model.score(demo.texts_a[:50], demo.texts_b[:50]);"
        " sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, env=os.environ | AUTO)


AUTO = {"STSFRAME_COMPILE": "auto"}
CALLER = "import low\n@stsframe.kernel\ndef answer():\n    return low.{}"


@pytest.mark.parametrize(
    ("low", "use"),
    [
        ("VALUE = {}", "VALUE"),
        ("VALUES = np.array([{}])", "VALUES[0]"),
        ("@stsframe.kernel\ndef value():\n    return {}", "value()"),
        ("@numba.njit\ndef value():\n    return LATE\nLATE = {}", "value()"),
    ],
)
def test_a_change_in_another_module_is_seen(modules, low, use):
    for number in (1, 2):
        high = modules(low=low.format(number), high=CALLER.format(use))
        assert high.answer() == number and not high.answer.stats.cache_hits
    high = modules(low=low.format(2), high=CALLER.format(use))
    assert high.answer() == 2 and high.answer.stats.cache_hits


def test_reordered_fields_are_seen(modules):
    for fields in ("a: int; b: int", "b: int; a: int"):
        high = modules(
            low=f"class Both(typing.NamedTuple): {fields}",
            high="import low\n@stsframe.kernel\ndef first(both):\n    return both.a",
        )
        assert high.first(high.low.Both(a=1, b=2)) == 1


def test_code_that_an_earlier_release_cached_is_not_used(modules, monkeypatch):
    sources = {"low": "VALUE = 1", "high": CALLER.format("VALUE")}
    with monkeypatch.context() as earlier:
        earlier.setattr(stsframe, "kernel", numba.njit(cache=True, nogil=True))
        assert modules(**sources).answer() == 1
    assert modules(**sources | {"low": "VALUE = 2"}).answer() == 2


def test_a_plugins_kernels_keep_numbas_ways(fresh, modules):
    plugin = modules(
        plugin="""
@stsframe.kernel(inline="always")
def doubled(x):
    return x * 2
@stsframe.kernel(error_model="numpy")
def wrapped(x):
    return doubled(x), x / 0
@stsframe.kernel
def factorial(n):
    return 1 if n < 2 else n * factorial(n - 1)
@numba.njit
def own(n):
    return factorial(n)
"""
    )
    assert plugin.wrapped(2**62) == (-(2**63), np.inf)
    assert plugin.own(5) == plugin.factorial(5) == plugin.factorial.py_func(5) == 120
    assert pickle.loads(pickle.dumps(plugin.wrapped)) is plugin.wrapped


def test_nowhere_to_keep_compiled_code(modules, tmp_path, monkeypatch, caplog):
    # A file in each folder's place stops even root.
    for name in ("__pycache__", "home"):
        (tmp_path / name).touch()
    for variable in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    kernels._advise_on_cache.cache_clear()
    assert modules(low="VALUE = 7", high=CALLER.format("VALUE")).answer() == 7
    assert "NUMBA_CACHE_DIR" in caplog.text
