"""dedupe beside string_grouper: time, memory and quality.

    python benchmarks/dedupe.py [--sizes 20000 200000] [--tickets] [--min-confidence P]

The texts are made-up product titles, of which a fifth rewrite another; or, with `--tickets`, lines
that differ only in their numbers. Each run has its own process and one thread. string_grouper
needs an older pandas, so install it apart and name its folder:

    pip install --target DIR string_grouper
    python benchmarks/dedupe.py --peer DIR
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import time
from typing import Any

import shop


def collection(size: int, tickets: bool) -> tuple[list[str], list[int]]:
    """The texts, and for each the number of the thing that it names."""
    if tickets:
        return [f"ticket {n} about printer {n % 500}" for n in range(size)], list(range(size))
    rng = random.Random(1)
    products = shop.products(size * 4 // 5, rng)
    rows = [(shop.title(product, rng), n) for n, product in enumerate(products)]
    for n in rng.choices(range(len(products)), k=size - len(rows)):
        rows.append((shop.title(products[n], rng, 0.25), n))
    rng.shuffle(rows)
    return [text for text, _ in rows], [n for _, n in rows]


def measure(tool: str, size: int, tickets: bool, least: float | None) -> dict[str, Any]:
    """Precision and recall count the pairs of texts that share a group."""
    from sklearn.metrics import pair_confusion_matrix

    texts, gold = collection(size, tickets)
    if tool == "stsframe":
        import stsframe

        model = stsframe.load()
        model.threads = 1
        model.dedupe(texts[:5000])  # compiling and importing would flatter the ratio of times
        start = time.process_time()
        groups = [member.group for member in model.dedupe(texts, min_confidence=least)]
    else:
        import pandas as pd
        from string_grouper import group_similar_strings

        start = time.process_time()
        groups = group_similar_strings(pd.Series(texts), number_of_processes=1)["group_rep_index"]
    seconds = time.process_time() - start
    (_, wrong), (missed, right) = pair_confusion_matrix(gold, groups).tolist()
    return {
        "tool": tool,
        "texts": size,
        "CPU s": seconds,
        "peak MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
        "groups": len(set(groups)),
        "precision": right / (right + wrong) if right + wrong else None,
        "recall": right / (right + missed) if right + missed else None,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[20_000, 200_000])
    parser.add_argument("--peer", help="the folder that holds string_grouper")
    parser.add_argument("--one", nargs=2, help=argparse.SUPPRESS)
    parser.add_argument("--tickets", action="store_true")
    parser.add_argument("--min-confidence", type=float)
    options = parser.parse_args()
    if options.one:
        tool, size = options.one
        if tool != "stsframe":
            sys.path.insert(0, options.peer)
        print(json.dumps(measure(tool, int(size), options.tickets, options.min_confidence)))
        return
    from tabulate import tabulate

    os.environ |= {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "RAYON")}
    rows = [
        json.loads(subprocess.check_output([sys.executable, *sys.argv, "--one", tool, str(size)]))
        for tool in ["stsframe", *["string_grouper"] * bool(options.peer)]
        for size in options.sizes
    ]
    print(tabulate(rows, "keys", floatfmt=".3f", missingval="-"))
    first, last = rows[0], rows[len(options.sizes) - 1]
    more, longer = (last[key] / first[key] for key in ("texts", "CPU s"))
    print(f"{more:g} times the texts take stsframe {longer:.1f} times as long")


if __name__ == "__main__":
    main()
