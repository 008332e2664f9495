"""Runs everything that the two papers report, and writes docs/results.md.

    python benchmarks/results.py [--runs DIR] [--keep]

The papers' figures come from the run files, and the causes of shortfalls from shortfalls.yaml.
"""

import argparse
import csv
import sys
from collections import Counter
from pathlib import Path

import runs
import yaml
from tabulate import tabulate

ROOT = Path(__file__).parents[1]
TABLES = {
    "sick": ("UNAL-NLP, Table 5: SICK", ["run1", "run2", "run3", "run4", "run5"]),
    "clss": ("UNAL-NLP, Table 7: cross-level similarity", ["run1", "run2"]),
    "sts2014": ("UNAL-NLP, Table 10: STS 2014, English", ["run1", "run2", "run3"]),
    "sts2014_es": ("UNAL-NLP, Table 10: STS 2014, Spanish", ["run1", "run2", "run3"]),
    "sts2016": ("ISCAS_NLP, Tables 2 and 3: STS 2016", ["s1", "s2", "align", "vectors", "twe"]),
}
TABLE_6 = {
    ("NP", "NP"): 420, ("NP", "NN"): 5, ("NP", "NSS"): 125, ("NP", "NA"): 0, ("NN", "NN"): 94,
    ("NN", "NSS"): 1, ("NN", "NA"): 0, ("NSS", "NSS"): 413, ("NSS", "NA"): 22, ("NA", "NA"): 40,
}  # fmt: skip
INTRODUCTION = """\
# The papers' results beside ours

`python benchmarks/results.py` runs everything here on the test sets and writes this page. One row
is `python -m stsframe task=TASK run=RUN`. Means are weighted by the number of pairs. Where we are
more than 0.02 worse than a paper, the likely cause follows the table. [UNAL-NLP](unal.md) and
[ISCAS_NLP](iscas.md) list each departure from the papers."""


def section(task: str, options: argparse.Namespace, causes: dict[str, str]) -> str:
    title, names = TABLES[task]
    rows, notes = [], []
    for name in names:
        ours = runs.metrics(task, name, options)
        paper = yaml.safe_load((ROOT / "conf/run" / task / f"{name}.yaml").read_bytes())["paper"]
        for part, printed in paper.items():
            for measure, theirs in printed.items():
                difference = ours[part][measure] - theirs
                rows.append([name, part, measure, theirs, ours[part][measure], difference])
                if (difference if measure == "mse" else -difference) > 0.02:
                    notes.append(f"- **{name}, {part}.** {causes.get(f'{task}/{name} {part}')}")
                    if f"{task}/{name} {part}" not in causes:
                        sys.exit(f"{rows[-1]}: give the cause in shortfalls.yaml, and use --keep")
    header = ["Run", "Set", "Measure", "Paper", "Ours", "Difference"]
    table = tabulate(rows, header, "github", floatfmt=["", "", "", ".4f", ".4f", "+.4f"])
    return f"## {title} (`task={task}`)\n\n{table}\n\n" + "\n".join(dict.fromkeys(notes))


def errors(folder: Path) -> str:
    with (folder / "errors_test.tsv").open(encoding="utf-8", newline="") as file:
        tags = [row["heuristic_tags"].split() for row in csv.DictReader(file, delimiter="\t")]
    ours = Counter((a, b) for found in tags for a in found for b in found)
    rows = [["all errors", 835, len(tags), len(tags) - 835]]
    rows += [
        [a if a == b else f"{a} and {b}", count, ours[a, b], ours[a, b] - count]
        for (a, b), count in TABLE_6.items()
    ]
    table = tabulate(rows, ["Kind", "Paper", "Ours", "Difference"], "github")
    return (
        "## UNAL-NLP, Table 6: kinds of entailment error in SICK's run1\n\nOur tags are "
        f"[heuristic](unal.md#error-analysis); the paper's authors read each pair.\n\n{table}"
    )


def alignment(options: argparse.Namespace) -> str:
    found = runs.metrics("align", "sultan", options)
    rows = [[k, v["precision"], v["recall"], v["f1"]] for k, v in found.items() if k != "mean"]
    table = tabulate(rows, ["Set", "Precision", "Recall", "F1"], "github", floatfmt=".4f")
    return f"## Word alignment (`task=align`)\n\nNeither paper reports it.\n\n{table}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    runs.add_options(parser)
    options = parser.parse_args()
    for task, (_, names) in TABLES.items():
        for name in names:
            runs.metrics(task, name, options)
    aligned, options.keep = alignment(options), True
    causes = yaml.safe_load(Path(__file__).with_name("shortfalls.yaml").read_bytes())
    parts = [section(task, options, causes) for task in TABLES]
    parts.insert(1, errors(options.runs / "sick" / "run1"))
    page = "\n\n".join(part.strip() for part in [INTRODUCTION, *parts, aligned])
    (ROOT / "docs" / "results.md").write_text(page + "\n", "utf-8")


if __name__ == "__main__":
    main()
