"""A real scheduler and two worker processes, all on the loopback address."""

import json
import signal
import socket
import subprocess
import sys
import threading
import time
from collections import Counter
from types import SimpleNamespace

import distributed
import numpy as np
import pytest

import stsframe
from stsframe.cli.commands import score
from stsframe.link import comparison, match
from stsframe.runtime import dask_workers as workers

LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder, processes = tmp_path_factory.mktemp("cluster"), []
    card = folder / "scheduler.json"

    def dask(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOCAL]
        processes.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
        return processes[-1]

    def staff():
        """Two live workers."""
        alive = [process for process in processes[1:] if process.poll() is None]
        options = ["--no-nanny", "--nthreads", "1", "--local-directory", str(folder)]
        alive += [dask("worker", address, *options) for _ in range(2 - len(alive))]
        client.wait_for_workers(2, timeout=300)
        return alive

    try:
        dask("scheduler", "--port", "0", "--scheduler-file", str(card))
        while not (card.exists() and card.read_text().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.1)
        address = json.loads(card.read_text())["address"]
        with distributed.Client(address, set_as_default=False) as client:
            yield SimpleNamespace(address=address, client=client, staff=staff)
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture
def pairs(sheet, demo):
    return sheet([["text_a", "text_b"], ["", "x"], *zip(demo.texts_a, demo.texts_b, strict=True)])


def test_score_equals_the_local_one_and_loads_once_a_worker(run, cluster, pairs, monkeypatch):
    cluster.staff()
    monkeypatch.setattr(score, "_BATCH", 10)
    assert run("score", pairs, "--scheduler", cluster.address) == run("score", pairs)
    loads = Counter(str(message) for _, message in cluster.client.get_events("stsframe"))
    assert sorted(loads.values()) == [2]
    assert not any(name.startswith("stsframe") for name in _plugins(cluster.client))


def _plugins(client):
    found = client.run(lambda dask_worker: list(dask_worker.plugins))
    return [name for names in found.values() for name in names]


def test_match_and_python_equal_the_local_ones(run, cluster, paper, demo, monkeypatch):
    cluster.staff()
    monkeypatch.setattr(match, "BATCH", 2)
    command = ["match", "orders.csv", "catalogue.csv", "--top", 2]
    assert run(*command, "--scheduler", cluster.address) == run(*command)
    model, texts = stsframe.load(paper), (demo.texts_a[::20], demo.texts_b[::20])
    assert model.match(*texts, scheduler=cluster.address) == model.match(*texts)
    np.testing.assert_array_equal(
        model.score(*texts, scheduler=cluster.address), model.score(*texts)
    )


def test_dedupe_equals_the_local_one(run, cluster, model, demo):
    cluster.staff()
    command = ["dedupe", "tickets.csv", "--threshold", 0.5]
    assert run(*command, "--scheduler", cluster.address) == run(*command)
    assert model.dedupe(demo.texts_b, scheduler=cluster.address) == model.dedupe(demo.texts_b)


@pytest.mark.parametrize(
    "command",
    [
        "match stock.csv supplier.csv --fields title,brand=maker,price --top 2",
        "dedupe customers.csv --fields name,street,city,born --evidence --conflicts number",
    ],
)
def test_records_equal_the_local_ones(run, cluster, command, monkeypatch):
    cluster.staff()
    monkeypatch.setattr(comparison, "_REMOTE_PAIRS", 5)
    assert run(*command.split(), "--scheduler", cluster.address) == run(*command.split())


def test_a_worker_is_killed_midway(run, cluster, pairs, monkeypatch):
    victim, _ = cluster.staff()
    monkeypatch.setattr(score, "_BATCH", 10)
    local, batches = run("score", pairs), score.batches

    def killing(*arguments):
        for number, batch in enumerate(batches(*arguments)):
            if number == 8:  # stopped, it is still given work, which then dies with it
                victim.send_signal(signal.SIGSTOP)
                threading.Timer(1, victim.kill).start()
            yield batch

    monkeypatch.setattr(score, "batches", killing)
    assert run("score", pairs, "--scheduler", cluster.address).out == local.out
    assert victim.wait() == -9


def test_no_scheduler_answers(run, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        done = run("score", "a", "b", "--scheduler", address, code=2)
    assert f"no Dask scheduler answers at {address}" in done.err
