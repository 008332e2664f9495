"""How well a model tells a paraphrase from a contrast, and how often it flags true paraphrases.

    python benchmarks/conflicts.py [TRIPLES.tsv] [--model NAME_OR_DIR] [--errors]

The triples in contrasts/ are model-written and model-labelled. The rules were developed, and the
shipped models trained, on development.tsv; held_out.tsv is for reporting.
"""

import argparse
import csv
from pathlib import Path

import numpy as np
from tabulate import tabulate

import stsframe

FOLDER = Path(__file__).parent / "contrasts"
REAL = ("stsb/test", "sick/test", "sts2016/question-question", "sts2015/answers-students")


def triples(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=FOLDER / "held_out.tsv")
    parser.add_argument("--model", default="default")
    parser.add_argument("--errors", action="store_true", help="list the triples that go wrong")
    options = parser.parse_args()
    model, rows = stsframe.load(options.model), triples(options.file)
    texts, kinds = [row["text"] for row in rows], np.array([row["kind"] for row in rows])
    same, other = (model.predict(texts, [r[c] for r in rows]) for c in ("paraphrase", "contrast"))
    assert same.scores is not None and other.scores is not None
    outcomes = {
        "Paraphrase first": same.scores > other.scores,
        "Contrast flagged": np.array(other.conflicts) != "",
        "With its kind": np.array([k in c for k, c in zip(kinds, other.conflicts, strict=True)]),
        "Paraphrase flagged": np.array(same.conflicts) != "",
    }
    parts = {kind: kinds == kind for kind in dict.fromkeys(kinds)} | {"all": kinds != ""}
    table = [
        [k, own.sum(), *(o[own].mean() for o in outcomes.values())] for k, own in parts.items()
    ]
    print(tabulate(table, ["Kind", "Triples", *outcomes], "github", floatfmt=".0%"), end="\n\n")
    if options.errors:
        first, flagged, _, false = outcomes.values()
        for k in np.flatnonzero(~first | ~flagged | false):
            print(f"{texts[k]}\n  {same.scores[k]:.2f} {rows[k]['paraphrase']} {same.conflicts[k]}")
            print(f"  {other.scores[k]:.2f} {rows[k]['contrast']} {other.conflicts[k]}")

    table = []
    for name in REAL:
        data = stsframe.dataset(name)
        alike = data.take(np.flatnonzero(np.asarray(data.scores) >= 4.5).tolist())
        found = model.predict(alike.texts_a, alike.texts_b).conflicts
        table.append([name, len(found), np.mean(np.array(found) != "")])
    print(tabulate(table, ["Gold of 4.5 or more", "Pairs", "Flagged"], "github", floatfmt=".1%"))


if __name__ == "__main__":
    main()
