"""The review: how soon the next question comes, and whether the audit's interval holds.

python benchmarks/review.py speed    from an answer to the next question, at 100,000 rows
python benchmarks/review.py audit    the interval from 40 answers, on the development tables
python benchmarks/review.py peer     30 answers beside dedupe (pip install dedupe 'btrees<6')

What the answers gain is `python -m stsframe -m task=linking task.answers=0,30`.
"""

import statistics
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from record_tables import crowd
from records import pairs_within

import stsframe

TABLES = ["splink_people", "childcare", "cora", "searches_haematology", "secondstring_universities"]
TWO_TABLES = ["amazon_google", "autofj_Hospital", "secondstring_firms", "secondstring_games"]


def speed() -> bool:
    table, seconds = crowd(100_000), []
    columns = dict(zip(table.fields, zip(*table.rows, strict=True), strict=True))
    review = stsframe.load().review(columns, fields=table.fields)
    i, j = review.ask()
    for _ in range(30):
        start = time.process_time()
        review.answer(i, j, table.gold[i] == table.gold[j])
        i, j = review.ask()
        seconds.append(time.process_time() - start)
    print(f"CPU seconds: median {statistics.median(seconds):.3f}, most {max(seconds):.3f}")
    return statistics.median(seconds) < 0.5


def answered(tables: Any, count: int, audit: bool) -> Any:
    review = stsframe.load().review(tables.left, tables.right, fields=tables.fields)
    right = tables.right_entities or tables.left_entities
    for _, (i, j) in zip(range(count), iter(lambda: review.ask(audit), None), strict=False):
        review.answer(i, j, tables.left_entities[i] == right[j])
    return review


def audit() -> bool:
    held = []
    for name in [*TABLES, "febrl1", *TWO_TABLES]:
        tables = stsframe.dataset(f"linking/{name}")
        review, gold = answered(tables, 40, True), tables.left_entities
        if tables.right is None:
            groups = [one.group or -row - 1 for row, one in enumerate(review.result())]
            true = pairs_within(zip(groups, gold, strict=True)) / pairs_within(groups)
        else:
            found = [one for one in review.result() if one.rank]
            true = statistics.mean(
                gold[m.left_index] == tables.right_entities[m.right_index] for m in found
            )
        low, high = review.precision()
        held.append(low <= true <= high)
        print(f"{name}: {true:.3f}, given {low:.3f} to {high:.3f}", flush=True)
    print(f"held on {sum(held)} of {len(held)}")
    return sum(held) >= 0.9 * len(held)


def f1(groups: Sequence[Any], gold: Sequence[str]) -> float:
    return (
        2
        * pairs_within(zip(groups, gold, strict=True))
        / (pairs_within(groups) + pairs_within(gold))
    )


def by_dedupe(tables: Any, count: int) -> list[Any]:
    """Its active learner, with every field as a string, and the threshold that suits the gold."""
    sys.path[:] = [one for one in sys.path if Path(one) != Path(__file__).parent]  # our dedupe.py
    import dedupe

    rows = [{k: v.lower().strip() or None for k, v in row.items()} for row in tables.left]
    data = {k: row | {"row": k} for k, row in enumerate(rows)}
    fields = [dedupe.variables.String(name, has_missing=True) for name in tables.fields]
    learner, gold = dedupe.Dedupe(fields, num_cores=0), tables.left_entities
    learner.prepare_training(data)
    for _ in range(count):
        a, b = learner.uncertain_pairs()[0]
        side = "match" if gold[a["row"]] == gold[b["row"]] else "distinct"
        learner.mark_pairs({"match": [], "distinct": []} | {side: [(a, b)]})
    learner.train()
    found = []
    for threshold in (0.3, 0.5, 0.7):
        home = {k: own[0] for own, _ in learner.partition(data, threshold) for k in own}
        found.append([home[k] for k in data])
    return max(found, key=lambda groups: f1(groups, gold))


def peer() -> bool:
    for name in sys.argv[2:] or TABLES:
        tables = stsframe.dataset(f"linking/{name}")
        ours = [one.group or -k - 1 for k, one in enumerate(answered(tables, 30, False).result())]
        figures = (f1(own, tables.left_entities) for own in (ours, by_dedupe(tables, 30)))
        print("{}: stsframe {:.3f}, dedupe {:.3f}".format(name, *figures), flush=True)
    return True


if __name__ == "__main__":
    sys.exit(
        0
        if {"speed": speed, "audit": audit, "peer": peer}[sys.argv[1]]()
        else "a target was missed"
    )
