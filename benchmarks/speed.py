"""The shipped models beside their peers on the STS 2015-2016 pairs: accuracy, speed and memory.

    python benchmarks/speed.py [--ladder] [--plot docs/img/speed.png]

Each system has a process of its own and one thread, and goes from raw strings to scores in one
call; none remembers a text from an earlier call. Its time is the median of as many calls as fit
in five seconds. MiniLM is its int8 file, which is its fastest. `--ladder` adds the other three
models; the two on PyTorch are timed on every 20th pair.
Pearson is the weighted mean over STS 2016, which played no part in choosing our features; ours is
from models that left each set's source out. Run it on an idle machine with two cores or more.
"""

import argparse
import json
import multiprocessing
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import peers
import shipped_models
from tabulate import tabulate

import stsframe

OURS = "default"
MODELS = list(shipped_models.RUNS)
SETS = [name for name in shipped_models.english_sets() if name >= "sts2015"]
RATED = [name for name in SETS if name >= "sts2016"]
_THREADS = ("STSFRAME_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS")


def mean_pearson(figures: dict[str, float]) -> float:
    sizes = [len(stsframe.dataset(name)) for name in RATED]
    return float(np.average([figures[name] for name in RATED], weights=sizes))


def measure(name: str, threads: int) -> dict[str, float]:
    tests = [stsframe.dataset(own) for own in SETS]
    a, b = [t for x in tests for t in x.texts_a], [t for x in tests for t in x.texts_b]
    if name in shipped_models.EVERY:
        a, b = a[::20], b[::20]
    score = stsframe.load(name).score if name in MODELS else peers.PEERS[name](threads)
    other = stsframe.dataset("demo/train")  # enough to load what is needed, compiled code too
    score(other.texts_a, other.texts_b)
    times: list[float] = []
    while sum(times) < 5:
        if times and name in MODELS[1:]:  # they keep vectors
            score = stsframe.load(name).score
        start = time.perf_counter()
        scores = score(a, b)
        times.append(time.perf_counter() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    result = {
        "rate": len(a) / statistics.median(times),
        "megabytes": peak / (1e6 if sys.platform == "darwin" else 1e3),
    }
    if name not in MODELS:
        parts = np.split(scores, np.cumsum([len(test) for test in tests])[:-1])
        figures = dict(zip(SETS, map(shipped_models.pearson, parts, tests), strict=True))
        result["pearson"] = mean_pearson(figures)
    return result


def apart(name: str, threads: int) -> dict[str, float]:
    command = [sys.executable, __file__, "--only", name, "--threads", str(threads)]
    environment = os.environ | dict.fromkeys(_THREADS, str(threads))
    return dict(json.loads(subprocess.check_output(command, env=environment)))


def first_score() -> float:
    code = "import stsframe; print(stsframe.load().score('A cat sleeps.', 'A kitten naps.'))"
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as empty:  # as just after installing
        environment = os.environ | {"NUMBA_CACHE_DIR": empty, "STSFRAME_COMPILE": "auto"}
        subprocess.run(
            [sys.executable, "-c", code], check=True, capture_output=True, env=environment
        )
        return time.perf_counter() - start


def one_pair() -> float:
    """Seconds for a call with one pair, in a process that has made many."""
    model, test = stsframe.load(), stsframe.dataset("sts2015/headlines")
    times = []
    for a, b in [*zip(test.texts_a, test.texts_b, strict=True)] * 2:
        start = time.perf_counter()
        model.score(a, b)
        times.append(time.perf_counter() - start)
    return statistics.median(times[len(test) :])


def plot(results: dict[str, dict[str, float]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6.4, 3.6), layout="constrained")
    axes: Any = figure.subplots()
    for name, result in results.items():
        point, colour = (result["rate"], result["pearson"]), "#b3400f" if name in MODELS else "#456"
        axes.scatter(*point, color=colour, s=45, marker="o" if name in MODELS else "s")
        label, offset = name.removeprefix("Character "), (0, 8 if name in MODELS else -16)
        axes.annotate(label, point, offset, textcoords="offset points", ha="center", color=colour)
    axes.set_title("● stsframe, trained on other sets    ■ peers, untrained", size=10)
    axes.set(xscale="log", xlabel="Pairs a second, on one thread", ylabel="Pearson, STS 2016")
    axes.margins(0.2)
    axes.spines[["top", "right"]].set_visible(False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=130)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ladder", action="store_true")
    parser.add_argument("--plot", type=Path, help="draw accuracy against speed into this file")
    parser.add_argument("--only", choices=[*MODELS, *peers.PEERS], help="one system, as JSON")
    parser.add_argument("--threads", type=int, default=1, help="for --only")
    options = parser.parse_args()
    os.environ["STSFRAME_COMPILE"] = "always"  # as in a process that is well into a large job
    if options.only:
        print(json.dumps(measure(options.only, options.threads)))
        return
    # A child's peak memory starts from its parent's, so this process compiles and loads nothing.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        single = pool.submit(one_pair).result()
    models = MODELS if options.ladder else [OURS]
    results = {name: apart(name, 1) for name in [*models, *peers.PEERS]}
    threaded = apart(OURS, 2)["rate"] / results[OURS]["rate"]
    start_up = statistics.median(first_score() for _ in range(3))
    for name in models:
        data = shipped_models.training(shipped_models.EVERY.get(name, 1))
        figures = shipped_models.left_out(stsframe.load(name), data, RATED)
        results[name]["pearson"] = mean_pearson(figures)
    base = results["MiniLM-L6"]["rate"]
    rows = [
        [n, r["pearson"], r["rate"], r["rate"] / base, r["megabytes"]] for n, r in results.items()
    ]
    header = ["", "Pearson", "Pairs a second", "Times MiniLM", "Peak MB"]
    print(tabulate(rows, header, "github", floatfmt=["", ".3f", ",.0f", ",.2f", ".0f"]), flush=True)
    print(f"two threads: {threaded:.2f} times one; a new process to a score: {start_up:.2f} s")
    print(f"one pair in a warm process: {1000 * single:.2f} ms")
    if options.plot:
        plot(results, options.plot)
    met = {
        "70 times MiniLM": results[OURS]["rate"] >= 70 * base,
        "1.6 times on two threads": threaded >= 1.6,
        "5 s to the first score": start_up <= 5,
        "0.8 ms for one pair": single <= 8e-4,
    }
    if options.ladder:
        met["0.85 times MiniLM for balanced"] = results["balanced"]["rate"] >= 0.85 * base
    if missed := [target for target, reached in met.items() if not reached]:
        sys.exit(f"missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
