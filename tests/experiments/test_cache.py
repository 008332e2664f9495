import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

from stsframe.experiment.cache import Cache

COUNTED = """
    import sys
    from dataclasses import dataclass
    import stsframe

    @dataclass
    class Lengths:
        unit: int = 1

        def columns(self):
            return ["gap"]

        def fit(self, pairs, scores):
            self.texts_ = len(pairs.texts)

        def get_state(self):
            return {"texts": self.texts_}

        def set_state(self, state):
            self.texts_ = state["texts"]

        def extract(self, pairs):
            print("extracting", file=sys.stderr)
            return [[abs(len(a) - len(b)) // self.unit] for a, b in pairs]

    @stsframe.hookimpl
    def stsframe_feature_extractors():
        return {"lengths": Lengths}
"""


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("STSFRAME_FEATURE_CACHE", str(tmp_path / "cache"))


def test_features_are_reused_until_something_that_decides_them_changes(cli, installed):
    env = installed("lengths", COUNTED)

    def extractions(*overrides):
        return cli("features=lengths", *overrides, env=env).stderr.count("extracting")

    assert extractions() == 2
    assert extractions("learner=reptree") == 0
    assert extractions("features.lengths.unit=2") == 2
    # The same texts as before, but another fitted state.
    assert extractions("train=[demo/test]") == 1
    installed("lengths", COUNTED.replace("abs(", "2 * abs("))
    assert extractions() == 2
    assert " 0 entries" in cli("cache", "--clear").stdout


def test_cached_runs_equal_uncached_ones(experiment):
    runs = [
        experiment(),
        experiment(),
        experiment("features.sm.p=1.0000001"),
        experiment("cache=false"),
    ]
    first, cached, reanalysed, plain = ((run / "predictions.tsv").read_text() for run in runs)
    assert first == cached == plain != reanalysed


@pytest.mark.parametrize(
    "harm", [lambda old: b"", lambda old: old[:-30], lambda old: old[:200] + b"?" + old[201:]]
)
def test_a_damaged_entry_is_computed_again(harm):
    cache = Cache()
    cache.get("key", lambda: {"words": ["w"] * 100, "array": np.arange(500)})
    path = cache.entries()[0][2]
    path.write_bytes(harm(path.read_bytes()))
    assert cache.get("key", lambda: "new") == "new"


def test_the_least_recently_used_entries_go_first(monkeypatch):
    monkeypatch.setenv("STSFRAME_FEATURE_CACHE_MB", "1")
    cache = Cache()
    for age, key in enumerate("ab"):
        cache.get(key, lambda: np.zeros(50_000))
        os.utime(cache.folder / f"{key}.entry", (age, age))
    cache.get("a", pytest.fail)
    cache.get("c", lambda: np.zeros(50_000))
    assert {path.stem for *_, path in cache.entries()} == {"a", "c"}


def test_what_a_killed_job_left_is_ignored_and_then_removed():
    cache = Cache()
    cache.folder.mkdir()
    left = cache.folder / ".key.entry.0a0b.part"
    left.write_bytes(b"half")
    os.utime(left, (0, 0))
    assert cache.get("key", lambda: 1) == 1
    assert not left.exists()


WORKER = """
import numpy as np
from stsframe.experiment.cache import Cache
for key in np.random.default_rng({seed}).integers(8, size=150).tolist():
    assert (Cache().get(str(key), lambda: np.full(30_000, key)) == key).all()
"""


def test_parallel_jobs_read_and_evict_without_harm(monkeypatch):
    monkeypatch.setenv("STSFRAME_FEATURE_CACHE_MB", "1")
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        list(pool.map(exec, [WORKER.format(seed=seed) for seed in range(2)], [{}, {}]))
    assert 0 < sum(size for _, size, _ in Cache().entries()) <= 1_000_000
