"""How well `support` tells supported claims from others, as the area under the ROC curve.

    python benchmarks/support.py [--split dev] [--model NAME_OR_DIR] [--sample N]

Its constants were chosen on `dev`: SummEdits' `evaluation`, the `dev` of WiCE and of FEVER
Symmetric, and NQ301's odd questions.
"""

import argparse
import csv
import itertools
import json
import os
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score
from tabulate import tabulate

from stsframe.documents.support import support
from stsframe.scoring.scorer import load_scorer
from stsframe.text.overlap import words
from stsframe.text.passages import split

DATA = Path(os.environ.get("STSFRAME_DATA", "data"))

Case = tuple[str, list[str], bool]
"""A source, claims of which one will do, and whether it is supported."""


def lines(name: str) -> list[dict]:
    with (DATA / name).open(encoding="utf-8") as file:
        return list(map(json.loads, file))


def cases(part: str) -> dict[str, list[Case]]:
    summaries = [
        (row["doc"], [row["summary"]], bool(row["label"]))
        for path in sorted(DATA.glob("summedits/*.json"))
        for row in json.loads(path.read_text("utf-8"))
        if (row["split"] == "evaluation") == (part == "dev")
    ]
    citations = [
        ("\n\n".join(row["evidence"]), [row["claim"]], row["label"] == "supported")
        for row in lines(f"wice/{part}.jsonl")
    ]
    facts = [
        (row["evidence"], [row["claim"]], row["label"] == "SUPPORTS")
        for row in lines(f"fever-symmetric/fever_symmetric_{part}.jsonl")
    ]
    gold = lines("nq301/NQ301_text-davinci-003_zeroshot.jsonl")
    references = {" ".join(words(row["question"])): row["answer"] for row in gold}
    with (DATA / "nq301/NQ301_human.tsv").open(encoding="utf-8", newline="") as file:
        answers = [
            (row["Model answer"], references[question], row["Acceptable?"] == "Yes")
            for row in csv.DictReader(file, delimiter="\t")
            if (question := " ".join(words(row["Question"]))) in references
            and int(row["id"]) % 2 == (part == "dev")
            and row["Model answer"].strip()
        ]
    return {"SummEdits": summaries, "WiCE": citations, "FEVER Symmetric": facts, "NQ301": answers}


def containment(source: str, claim: str) -> float:
    """The share of the claim's pairs of words that the source has; of one word, that word."""
    known, asked = words(source), words(claim)
    if len(asked) < 2:
        return float(set(asked) <= set(known))
    pairs = set(itertools.pairwise(known))
    return float(np.mean([pair in pairs for pair in itertools.pairwise(asked)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--model", action="append", help="may be repeated")
    parser.add_argument("--sample", type=int, help="use this many cases of each set")
    options = parser.parse_args()
    default = load_scorer()

    def best_sentence(source: str, claim: str) -> float:
        """Each of the claim's sentences against its best in the source; the lowest counts."""
        known, asked = ([p.text for p in split(text)] or [text] for text in (source, claim))
        a, b = zip(*itertools.product(known, asked), strict=True)
        return float(default.scores(a, b).reshape(len(known), -1).max(axis=0).min())

    methods: dict[str, Callable] = {
        "Bigram containment": lambda a, b: list(map(containment, a, b)),
        "Best sentence's score": lambda a, b: list(map(best_sentence, a, b)),
    }
    for name in options.model or ["default"]:
        scorer = load_scorer(name)
        methods[f"`support`, {name}"] = lambda a, b, s=scorer: [x[0] for x in support(s, a, b)]
    sets = cases(options.split)
    if options.sample:
        sets = {name: random.Random(0).sample(one, options.sample) for name, one in sets.items()}
    table = []
    for name, method in methods.items():
        areas, start = [], time.process_time()
        for found in sets.values():
            a, b = zip(*((s, claim) for s, claims, _ in found for claim in claims), strict=True)
            firsts = np.cumsum([0, *(len(claims) for _, claims, _ in found)])[:-1]
            values = np.maximum.reduceat(method(a, b), firsts)
            areas.append(roc_auc_score([case[2] for case in found], values))
        table.append([name, *areas, np.mean(areas), round(time.process_time() - start)])
    names = [f"{name} ({len(found):,})" for name, found in sets.items()]
    print(tabulate(table, ["", *names, "Mean", "CPU s"], "github", floatfmt=".3f"))
    sys.exit(int(table[2][-2] < max(table[0][-2], table[1][-2])))


if __name__ == "__main__":
    main()
