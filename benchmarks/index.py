"""An index of made-up product titles: time to build, load and search, and its size.

    python benchmarks/index.py [--sizes 10000 100000 1000000]

The peer is a search of every text's vector with NumPy, which gives no score or conflict.
"""

import argparse
import random
import resource
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import shop
from tabulate import tabulate

import stsframe


def milliseconds(search: Callable[[str], object], queries: list[str]) -> float:
    times = []
    for query in queries:
        start = time.perf_counter()
        search(query)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def measure(model: stsframe.Model, size: int) -> dict[str, Any]:
    rng = random.Random(1)
    products = shop.products(size, rng)
    texts, asked = [shop.title(product, rng) for product in products], rng.sample(range(size), 300)
    queries = [shop.title(products[n], rng, 0.3) for n in asked]
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        model.index(texts).save(folder)
        built, start = time.process_time() - start, time.perf_counter()
        index = stsframe.load_index(folder)
        loaded = time.perf_counter() - start
        megabytes = sum(path.stat().st_size for path in Path(folder).rglob("*")) / 1e6
    row = {
        "texts": size,
        "build, CPU s": built,
        "load, s": loaded,
        "on disk, MB": megabytes,
        "top-1": statistics.mean(
            h[0].id == n for h, n in zip(index.search(queries), asked, strict=True)
        ),
        "search, ms": milliseconds(index.search, queries),
        "peak MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
    }
    vectors = model.embed(texts)
    peer = milliseconds(lambda query: (vectors @ model.embed(query)[0]).argmax(), queries[:30])
    return row | {"every vector, ms": peer}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    model = stsframe.load()
    model.threads = 1
    measure(model, 1000)  # loads the compiled code
    print(
        tabulate(
            [measure(model, size) for size in parser.parse_args().sizes], "keys", floatfmt=".2f"
        )
    )


if __name__ == "__main__":
    main()
