"""The first job after installing, against the same job once everything is compiled.

    python benchmarks/first_job.py

Each job is a command on 1,000 pairs or rows of the STS 2015-2016 sets, timed by the clock. The
first run has an empty cache of compiled code. The warm run is the quicker of two with everything
compiled: one loads it all, and one only what it needs. It fails if the first takes more than four
times as long. Run it on an idle machine.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from speed import SETS
from tabulate import tabulate

import stsframe

ROWS, MOST = 1000, 4
JOBS = {
    "`score`, 1,000 pairs": ["score", "pairs.csv"],
    "`dedupe`, 1,000 rows": ["dedupe", "both.csv"],
    "`match`, 1,000 rows to 1,000": ["match", "left.csv", "right.csv"],
}


def write_tables(folder: Path) -> None:
    tests = list(map(stsframe.dataset, SETS))
    pairs = [pair for test in tests for pair in zip(test.texts_a, test.texts_b, strict=True)]
    pairs = pairs[:: len(pairs) // ROWS][:ROWS]
    tables = {
        "pairs": [("text_a", "text_b"), *pairs],
        "both": [["text"], *([text] for pair in pairs[::2] for text in pair)],
        "left": [["text"], *([a] for a, _ in pairs)],
        "right": [["text"], *([b] for _, b in pairs)],
    }
    for name, rows in tables.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)


def seconds(arguments: list[str], folder: Path, cache: str, compile: str = "auto") -> float:
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / cache), "STSFRAME_COMPILE": compile}
    command, start = [sys.executable, "-m", "stsframe", *arguments], time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        write_tables(folder := Path(scratch))
        seconds(["dedupe", "both.csv"], folder, "warm", "always")
        for name, arguments in JOBS.items():
            first = seconds(arguments, folder, arguments[0])
            warm = min(seconds(arguments, folder, "warm", way) for way in ("always", "auto"))
            rows.append((name, first, warm, first / warm))
    print(tabulate(rows, ["", "First, s", "Warm, s", "Times"], "github", floatfmt=".1f"))
    if any(row[3] > MOST for row in rows):
        sys.exit(f"missed: {MOST} times the warm run")


if __name__ == "__main__":
    main()
