from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import diskcache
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


@pytest.mark.parametrize("pattern", ["*.val", "cache.db"])
@pytest.mark.parametrize(
    "harm", [lambda old: b"", lambda old: old[:-30], lambda old: old[:200] + b"?" + old[201:]]
)
def test_a_damaged_cache_never_gives_a_wrong_result(harm, pattern):
    cache = Cache()
    cache.get("key", lambda: np.arange(50_000))
    [path] = cache.folder.rglob(pattern)
    path.write_bytes(harm(path.read_bytes()))
    assert (cache.get("key", lambda: np.arange(50_000)) == np.arange(50_000)).all()
    cache.clear()
    assert cache.get("key", lambda: "new") == cache.get("key", pytest.fail)


def test_the_least_recently_used_entries_go_first(monkeypatch):
    monkeypatch.setenv("STSFRAME_FEATURE_CACHE_MB", "1")
    cache = Cache()
    for key in "ab":
        cache.get(key, lambda: np.zeros(50_000))
    cache.get("a", pytest.fail)
    cache.get("c", lambda: np.zeros(50_000))
    for key in "ac":
        cache.get(key, pytest.fail)
    assert cache.get("b", lambda: "gone") == "gone"


def test_a_pickle_in_the_cache_is_not_loaded():
    cache = Cache()
    with diskcache.Cache(str(cache.folder / "entries")) as store:
        store["key"] = Planted()
    assert cache.get("key", lambda: "computed") == "computed"


class Planted:
    def __reduce__(self):
        return pytest.fail, ("the cache ran a pickle",)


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
    assert 0 < Cache().usage()[1] <= 1_000_000
