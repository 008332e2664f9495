"""Record matching and deduplication with no labels, beside Splink, SemHash and TF-IDF.

python benchmarks/records.py [TABLE ...]   F1, CPU time and peak memory, each in a fresh process
python benchmarks/records.py --scale       100,000 people beside Splink, and then a million alone

The peers need `pip install splink semhash`; `--systems stsframe` leaves them out.
"""

import argparse
import multiprocessing
import resource
import sys
import time
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import numpy as np
from record_peers import PEERS, Found
from record_tables import TABLES, Dedupe, Link, crowd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from tabulate import tabulate

import stsframe

LEAST = {"amazon-google": 0.73, "dblp-acm": 0.98, "febrl2": 0.98, "childcare": 0.95, "cora": 0.83}
SYSTEMS = ["stsframe", *PEERS]


def ours(table: Link | Dedupe) -> Found:
    def columns(rows: list[list[str]]) -> dict[str, Any]:
        return dict(zip(table.fields, zip(*rows, strict=True), strict=True))

    model = stsframe.load()
    if isinstance(table, Dedupe):
        members = model.dedupe(columns(table.rows), fields=table.fields)
        return [(i, m.duplicate_of, 1) for i, m in enumerate(members) if m.score is not None], 0.5
    sides = columns(table.left), columns(table.right)
    found = model.match(*sides, fields=table.fields, min_confidence=0)
    return [(m.left_index, m.right_index, m.confidence) for m in found if m.rank], 0.5


def pairs_within(groups: Iterable[Hashable]) -> float:
    return sum(size * (size - 1) / 2 for size in Counter(groups).values())


def f1(table: Link | Dedupe, pairs: Sequence[tuple[int, int, float]]) -> float:
    """Of each left row's best match, or of the pairs within the groups that `pairs` connect."""
    if isinstance(table, Link):
        best = {i: j for i, j, _ in sorted(pairs, key=lambda pair: pair[2])}
        return 2 * len(table.gold & set(best.items())) / (len(best) + len(dict(table.gold)))
    ends = np.array([pair[:2] for pair in pairs], int).reshape(-1, 2).T
    graph = coo_array((np.ones(len(pairs)), tuple(ends)), (len(table.rows),) * 2)
    groups = connected_components(graph, directed=False)[1]
    right = pairs_within(zip(groups, table.gold, strict=True))
    return 2 * right / (pairs_within(groups) + pairs_within(table.gold))


def measure(system: str, table: Link | Dedupe, tune: bool) -> dict[str, float]:
    start = time.process_time()
    pairs, usual = PEERS.get(system, ours)(table)
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    if tune and system.startswith("SemHash"):  # only its usual threshold is timed
        pairs, _ = PEERS[system](table, (0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.55))

    def at(least: float) -> float:
        exact = system.startswith("SemHash") and isinstance(table, Dedupe)
        return f1(table, [p for p in pairs if (p[2] == least if exact else p[2] >= least)])

    scores = np.unique([usual, *(pair[2] for pair in pairs)])
    cuts = {usual, *np.quantile(scores, np.linspace(0, 1, 41), method="nearest")}
    cuts |= {*np.linspace(scores[0], scores[-1], 41)}
    return {
        "F1": at(usual),
        "F1, best threshold": max(map(at, cuts)) if tune and system in PEERS else np.nan,
        "CPU s": seconds,
        "GB": peak / (1e9 if sys.platform == "darwin" else 1e6),
    }


def apart(system: str, name: str, table: Link | Dedupe, tune: bool = False) -> dict[str, Any]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        row = {
            "table": name,
            "system": system,
            **pool.submit(measure, system, table, tune).result(),
        }
    print(row, file=sys.stderr)
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=[*LEAST, "companies"])
    parser.add_argument("--scale", action="store_true")
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=SYSTEMS)
    options = parser.parse_args()
    # So that no time is spent compiling. A child's peak memory starts from its parent's.
    apart("stsframe", "warming up", crowd(500))
    if options.scale:
        rows = [apart(system, "100,000", crowd(100_000)) for system in ("stsframe", "Splink")]
        rows.append(apart("stsframe", "1,000,000", crowd(1_000_000)))
        own, peer, large = (row["CPU s"] for row in rows)
        missed = own > 2.5 * peer or large > 12 * own or rows[-1]["GB"] > 6
    else:
        rows = [apart(s, n, TABLES[n](), True) for n in options.tables for s in options.systems]
        own = [row for row in rows if row["system"] == "stsframe"]
        missed = any(row["F1"] < LEAST.get(row["table"], 0) for row in own)
    print(tabulate(rows, "keys", "github", floatfmt=".3f"))
    sys.exit("a target was missed" if missed else 0)


if __name__ == "__main__":
    main()
