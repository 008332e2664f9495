"""Fixtures for every test, the plugins' too."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=50, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _own_feature_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STSFRAME_FEATURE_CACHE", str(tmp_path_factory.mktemp("features")))
        yield


@pytest.fixture(scope="session")
def data():
    """The benchmark data's folder. A test that needs it skips when it is absent."""
    folder = os.environ.get("STSFRAME_DATA")
    if not folder or not Path(folder, "sick").is_dir():
        pytest.skip("needs the benchmark data: set STSFRAME_DATA (see docs/data.md)")
    return Path(folder).resolve()


@pytest.fixture
def cli(tmp_path):
    """Run `python -m stsframe ARGS` in the test's folder, and check its exit code."""

    def run(*args, code=0, env=None, **options):
        done = subprocess.run(
            [sys.executable, "-m", "stsframe", *map(str, args)],
            cwd=tmp_path,
            env=os.environ | {key: str(value) for key, value in (env or {}).items()},
            capture_output=True,
            encoding="utf-8",
            **options,
        )
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
