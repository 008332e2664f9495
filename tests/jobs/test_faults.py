"""Interruptions, a full disk and a closed pipe, with real processes, signals and limits."""

import contextlib
import errno
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

import stsframe
from stsframe.cli import main

ROWS = b"".join(b"a red cat %d\ta cat\n" % n for n in range(9000))


def start(*arguments, **streams):
    return subprocess.Popen(
        [sys.executable, "-m", "stsframe", *arguments],
        stderr=subprocess.PIPE,
        # A shell starts background jobs with Ctrl-C ignored, which children inherit.
        preexec_fn=lambda: [
            signal.signal(s, signal.SIG_DFL) for s in (signal.SIGINT, signal.SIGHUP)
        ],
        **streams,
    )


@contextlib.contextmanager
def room_for(size):
    """Writes fail past `size` bytes, as on a disk that fills."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize(
    ("number", "code", "said"),
    [
        (signal.SIGINT, 130, b"stsframe: interrupted\n"),
        (signal.SIGTERM, 143, b""),
        (signal.SIGHUP, 129, b""),
        (9, -9, b""),
    ],
    ids=["ctrl-c", "terminate", "hang-up", "kill"],
)
def test_a_signal_midway_leaves_the_earlier_output(tmp_path, number, code, said):
    output = tmp_path / "out.csv"
    output.write_text("earlier")
    with start("score", "--no-header", "-o", output, stdin=subprocess.PIPE) as process:
        process.stdin.write(ROWS * 2)
        process.stdin.flush()
        deadline = time.monotonic() + 200
        while not any(draft.stat().st_size > 1000 for draft in tmp_path.glob(".*.part")):
            assert process.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.05)
        process.send_signal(number)
        assert (process.wait(60), process.stderr.read()) == (code, said)
    assert output.read_text() == "earlier"
    assert number == signal.SIGKILL or list(tmp_path.iterdir()) == [output]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("suffix", ["csv", "jsonl", "xlsx", "parquet"])
@pytest.mark.parametrize("size", [100, 3000])
def test_a_full_disk_leaves_the_earlier_output(run, suffix, size):
    Path("in.tsv").write_bytes(ROWS[: ROWS.index(b"\n", 8000)])
    output = Path(f"out.{suffix}")
    run("score", "pairs.csv", "-o", output)
    earlier, files = output.read_bytes(), sorted(Path().iterdir())
    with room_for(size):
        done = run("score", "in.tsv", "-o", output, code=2)
    assert done.err.splitlines()[-1].startswith(f"stsframe: {output} was not written: ")
    assert (output.read_bytes(), sorted(Path().iterdir())) == (earlier, files)


def test_a_full_disk_leaves_the_earlier_model(run):
    train = ["train", "answers.csv", "--target", "grade", "--folds", 2, "-o", "mine"]
    run(*train)
    earlier, files = stsframe.load("mine").config, sorted(Path().iterdir())
    with room_for(500):
        run(*train, "--set", "seed=7", code=2)
    assert (stsframe.load("mine").config, sorted(Path().iterdir())) == (earlier, files)


def test_a_fault_late_in_the_input_leaves_the_earlier_output(run):
    Path("in.tsv").write_bytes(ROWS + b"one\ttoo\tmany\n")
    Path("out.xlsx").write_text("earlier")
    assert "row 9001 has 3 cells" in run("score", "in.tsv", "-o", "out.xlsx", code=2).err
    assert Path("out.xlsx").read_text() == "earlier"


def test_standard_output_on_a_full_disk_is_one_line():
    with Path("/dev/full").open("wb") as full, start("score", "a", "b", stdout=full) as process:
        assert process.stderr.read() == b"stsframe: No space left on device\n"
    assert process.returncode == 2


def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "in.txt").write_bytes(ROWS)
    with start("score", "--no-header", tmp_path / "in.txt", stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"text_a")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_windows_reports_a_closed_pipe_as_an_invalid_argument(monkeypatch):
    pipe = SimpleNamespace(platform="win32", stdout=SimpleNamespace(seekable=lambda: False))
    monkeypatch.setattr(main, "sys", pipe)
    assert main._is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not main._is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.csv"))
