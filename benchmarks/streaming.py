"""score on a file and on one ten times as long: ten times the time, and the same memory.

    python benchmarks/streaming.py [--rows 50000] [--formats csv jsonl parquet xlsx]

Every row brings new words. A file of one row gives the start-up time, which is taken off.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Generator
from pathlib import Path

import shop
from tabulate import tabulate

from stsframe.tables.output import write_table
from stsframe.tables.table import Field, Style


def pairs(rows: int) -> Generator[list[list[str]], None, None]:
    rng = random.Random(1)
    for start in range(0, rows, 1000):
        products = shop.products(min(1000, rows - start), rng)
        yield [[shop.title(one, rng), shop.title(one, rng, 0.5)] for one in products]


def cost(folder: Path, rows: int, suffix: str) -> tuple[float, int]:
    """The command's CPU seconds and peak megabytes."""
    source, result = folder / f"in.{suffix}", folder / f"out.{suffix}"
    write_table(source, [Field("text_a", str), Field("text_b", str)], pairs(rows), Style("csv"))
    command = [sys.executable, "-m", "stsframe", "score", str(source), "-o", str(result)]
    process = subprocess.Popen(command, env=os.environ | {"STSFRAME_THREADS": "1"})
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("score failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=50_000)
    parser.add_argument("--formats", nargs="+", default=["csv"])
    options = parser.parse_args()
    table = []
    with tempfile.TemporaryDirectory() as folder:
        for suffix in options.formats:
            sizes = (1, 1, options.rows, 10 * options.rows)  # the first run only warms the caches
            _, (start, _), short, long = (cost(Path(folder), rows, suffix) for rows in sizes)
            times = short[0] - start, long[0] - start
            table.append([suffix, *times, times[1] / times[0], short[1], long[1]])
    names = ["format", "CPU s", "CPU s, x10", "ratio", "peak MB", "peak MB, x10"]
    print(tabulate(table, names, floatfmt=".1f"))


if __name__ == "__main__":
    main()
