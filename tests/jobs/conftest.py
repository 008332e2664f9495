import csv
import io
import logging
import shutil
import signal
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hydra.core.global_hydra import GlobalHydra

import stsframe
from stsframe.cli.main import main

EXAMPLES = Path(__file__).parents[2] / "docs/guides/examples"


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary):
    """Run a command in this process, in a folder that holds the guides' example files."""
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    handler = signal.getsignal(signal.SIGTERM)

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
    GlobalHydra.instance().clear()
    signal.signal(signal.SIGTERM, handler)


@pytest.fixture
def sheet(tmp_path):
    """Write rows as a CSV file, and give its name."""

    def write(rows, name="in.csv", **dialect):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, **dialect).writerows(rows)
        return name

    return write


@pytest.fixture(scope="session")
def model():
    return stsframe.load()


@pytest.fixture(scope="session")
def demo():
    return stsframe.dataset("demo/train")


@pytest.fixture(scope="session")
def paper(data, demo, tmp_path_factory):
    """The folder of UNAL-NLP's run2: another scale, labels, and no vectors or aligner."""
    folder = tmp_path_factory.mktemp("paper") / "model"
    unfitted = stsframe.Model.from_run("sick/run2")
    unfitted.fit(demo.texts_a, demo.texts_b, demo.scores, demo.labels, scale=(1, 5)).save(folder)
    return folder
