"""Fixtures for every test, the plugins' too."""

import csv
import io
import itertools
import logging
import os
import shutil
import signal
import subprocess
import sys
import textwrap
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

import stsframe
from stsframe.cli.main import main
from stsframe.components.registry import registry

EXAMPLES = Path(__file__).parents[1] / "docs/guides/examples"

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


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary):
    """Run a command in this process, in a folder that holds the guides' example files."""
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    handlers = {
        number: signal.getsignal(number)
        for number in signal.Signals
        if number.name in ("SIGTERM", "SIGHUP")
    }

    def run(*args, code=0):
        monkeypatch.setattr(sys, "argv", ["stsframe", *map(str, args)])
        try:
            main()
            status = 0
        except SystemExit as stop:
            status = stop.code
        out, err = (stream.decode() for stream in capsysbinary.readouterr())
        assert status == code, err
        if code:
            assert [line for line in err.splitlines() if line.startswith("stsframe: ")] == [
                err.splitlines()[-1]
            ]
        separator = max("\t;,", key=out.partition("\n")[0].count)
        rows = list(csv.DictReader(io.StringIO(out, newline=""), delimiter=separator))
        return SimpleNamespace(out=out, err=err, rows=rows)

    yield run
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture
def sheet(tmp_path):
    """Write rows as a CSV file, and give its name."""

    def write(rows, name="in.csv", **dialect):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, **dialect).writerows(rows)
        return name

    return write


@pytest.fixture
def plugin():
    """Register components for one test: `plugin("name", word_sims={"prefix": Prefix})`."""
    modules = []

    def register(name="inline", **hooks):
        module = type(name, (), {})()
        vars(module).update({f"stsframe_{hook}": _hook(one) for hook, one in hooks.items()})
        registry().register(module, name)
        modules.append(module)

    yield register
    for module in modules:
        registry().unregister(module)


def _hook(answer):
    return stsframe.hookimpl(lambda: answer)


@pytest.fixture
def installed(tmp_path):
    """Lay out a third party's plugin as an installer would, and give the environment to run it."""
    site = tmp_path / "site"

    def install(name, source):
        info = site / f"stsframe_{name}-1.0.dist-info"
        info.mkdir(parents=True, exist_ok=True)
        (info / "METADATA").write_text(
            f"Metadata-Version: 2.1\nName: stsframe-{name}\nVersion: 1.0\n"
        )
        (info / "entry_points.txt").write_text(f"[stsframe]\n{name} = stsframe_{name}\n")
        (site / f"stsframe_{name}.py").write_text(textwrap.dedent(source))
        return {"PYTHONPATH": site, "PYTHONDONTWRITEBYTECODE": 1}

    return install


@pytest.fixture
def experiment(tmp_path):
    """Run an experiment in this process, and give its folder."""
    from stsframe.config.compose import compose
    from stsframe.experiment import job

    numbers = itertools.count()

    def run(*overrides, into=None):
        return job.run(compose(overrides), tmp_path / (into or f"run{next(numbers)}"))[0]

    return run


@pytest.fixture
def browser():
    """A real headless Chromium."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


def pytest_sessionfinish(session):
    """CI has all that any test needs, so there a skip is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("STSFRAME_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
