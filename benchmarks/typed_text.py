"""How well a model reads text as people type it, and word order between near twins.

    python benchmarks/typed_text.py [TRIPLES.tsv] [--model NAME_OR_DIR] [--errors]

The triples in typed/ are model-written and model-labelled. The rules were developed, and the
default model trained, on development.tsv; held_out.tsv is for reporting, and a triple that sways a
rule must move out of it. Likewise the rules saw the training parts of the product sets, and the
model the first half of PAWS-X's English pairs.
"""

import argparse
import re
from pathlib import Path
from typing import Any

import conflicts
import numpy as np
from sklearn.metrics import roc_auc_score
from tabulate import tabulate

import stsframe

FOLDER = Path(__file__).parent / "typed"
PRODUCTS = {"Amazon-Google": "amazon-google/test.txt", "WDC": "ditto-pairs/wdc/all/test.txt"}


def paws(held_out: bool) -> list[tuple[str, str, bool]]:
    """One half of the pairs. Several come from one sentence, so the second half loses any that
    shares most of its words with a pair of the first."""
    lines = stsframe.data_file("pawsx/dev-en.tsv").read_text("utf-8").splitlines()
    rows = [(a, b, label == "1") for a, b, label in (line.split("\t") for line in lines)]
    seen, unseen = rows[: len(rows) // 2], rows[len(rows) // 2 :]
    if not held_out:
        return seen
    known = [set(a.lower().split()) for a, _, _ in seen]

    def is_new(words: set[str]) -> bool:
        return all(2 * len(words & other) < len(words | other) for other in known)

    return [row for row in unseen if is_new(set(row[0].lower().split()))]


def triples_table(model: stsframe.Model, path: Path, errors: bool) -> str:
    rows = conflicts.triples(path)
    texts, kinds = [row["text"] for row in rows], np.array([row["kind"] for row in rows])
    same, other = (model.predict(texts, [r[c] for r in rows]) for c in ("same", "different"))
    assert same.scores is not None and other.scores is not None

    def merged(column: str) -> Any:
        groups = (model.dedupe([row["text"], row[column]]) for row in rows)
        return np.array([first.group == second.group for first, second in groups])

    outcomes = {
        "Same first": same.scores > other.scores,
        "Different merged": merged("different"),
        "Same flagged": np.array(same.conflicts) != "",
        "Same merged": merged("same"),
    }
    if errors:
        first, wrongly, flagged, rightly = outcomes.values()
        for k in np.flatnonzero(~first | wrongly | flagged | ~rightly):
            print(f"{texts[k]}\n  {same.scores[k]:.2f} {rows[k]['same']} {same.conflicts[k]}")
            print(f"  {other.scores[k]:.2f} {rows[k]['different']} {other.conflicts[k]}")
    parts = {kind: kinds == kind for kind in dict.fromkeys(kinds)} | {"all": kinds != ""}
    table = [
        [k, own.sum(), *(o[own].mean() for o in outcomes.values())] for k, own in parts.items()
    ]
    return tabulate(table, ["Kind", "Triples", *outcomes], "github", floatfmt=".1%")


def products_table(model: stsframe.Model) -> str:
    table = []
    for name, file in PRODUCTS.items():
        lines = stsframe.data_file(file).read_text("utf-8").strip().split("\n")
        titles = [re.findall(r"COL title VAL (.*?)(?: COL |\t)", line) for line in lines]
        flagged = np.array(model.predict(*zip(*titles, strict=True)).conflicts) != ""
        right = np.array([line.endswith("1") for line in lines])
        table.append([name, right.sum(), flagged[right].mean(), flagged[~right].mean()])
    header = ["Product titles", "Right matches", "Of those, flagged", "Of the others, flagged"]
    return tabulate(table, header, "github", floatfmt=".1%")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=FOLDER / "held_out.tsv")
    parser.add_argument("--model", default="default")
    parser.add_argument("--errors", action="store_true", help="list the triples that go wrong")
    options = parser.parse_args()
    model = stsframe.load(options.model)
    print(triples_table(model, options.file, options.errors), products_table(model), sep="\n\n")
    a, b, labels = zip(*paws(held_out=True), strict=True)
    print(f"\nAUC on {len(a)} unseen PAWS pairs: {roc_auc_score(labels, model.score(a, b)):.3f}")


if __name__ == "__main__":
    main()
