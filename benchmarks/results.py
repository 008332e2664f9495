"""Runs everything that the two papers report, and writes docs/results.md.

    python benchmarks/results.py [--runs DIR] [--keep]

The papers' figures come from the run files, and the notes on shortfalls from shortfalls.yaml.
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
    "sick": ("UNAL-NLP, Table 5: SICK", ["run1", "run2", "run3", "run4", "run5", "run1_printed"]),
    "clss": ("UNAL-NLP, Table 7: cross-level similarity", ["run1", "run2"]),
    "sts2014": ("UNAL-NLP, Table 10: STS 2014, English", ["run1", "run1_printed", "run2", "run3"]),
    "sts2014_es": (
        "UNAL-NLP, Table 10: STS 2014, Spanish",
        ["run1", "run1_printed", "run2", "run3"],
    ),
    "sts2016": (
        "ISCAS_NLP, Tables 2 and 3: STS 2016",
        ["s1", "s1_skipgram", "s2", "s2_skipgram", "align", "vectors", "skipgram", "twe"],
    ),
}
ABOUT = {
    "sick": """\
SICK has 4,927 test pairs of simple sentences about pictures. Each has a relatedness score, and a
label that says whether the first sentence entails or contradicts the second. `run1_printed` has HYP
in the direction of the paper's formula, and idf from all of SICK.""",
    "clss": """\
Each pair has a longer and a shorter unit: a paragraph and a sentence, a sentence and a phrase, a
phrase and a word, or a word and a dictionary sense. Each level has 500 test pairs.""",
    "sts2014": """\
Six sets of sentence pairs, each from another source. Run1's lead in the mean comes wholly from
tweet-news, and four of the six sets are below the paper. `run1` refits its parameters, and
`run1_printed` has the authors'.""",
    "sts2014_es": """\
Two Spanish sets. As in the paper, the runs train on English pairs. `run1_printed` has the authors'
parameters.""",
    "sts2016": """\
`s1` and `s2` are the paper's two systems. `align`, `vectors` and `twe` are single features, with
nothing learnt. `s1`, `s2` and `vectors` owe most of their lead to WordLlama's vectors, which learnt
from labelled pairs, Stack Exchange's among them; `answer-answer` and `question-question` come from
that site. **`s1_skipgram`, `s2_skipgram` and `skipgram` are the like-for-like runs**: their
vectors, as the paper's, learnt from plain text alone.""",
}
TABLE_6 = {
    ("NP", "NP"): 420, ("NP", "NN"): 5, ("NP", "NSS"): 125, ("NP", "NA"): 0, ("NN", "NN"): 94,
    ("NN", "NSS"): 1, ("NN", "NA"): 0, ("NSS", "NSS"): 413, ("NSS", "NA"): 22, ("NA", "NA"): 40,
}  # fmt: skip
INTRODUCTION = """\
# The papers' results beside ours

Each table sets what a paper printed beside what stsframe gets on the same test set. To repeat a
row, run `python -m stsframe task=TASK run=RUN`. `python benchmarks/results.py` runs them all, and
writes this page. [UNAL-NLP](unal.md) and [ISCAS_NLP](iscas.md) describe the systems, and list where
we depart from the papers.

`pearson` and `spearman` are correlations with people's ratings, where 1 is perfect. `mse` is the
mean squared error, where lower is better, and `accuracy` is the share of right labels. A `mean` is
weighted by each set's number of pairs. Where we are more than 0.02 worse than a paper, a note
follows the table. It names a cause only if a run tests it."""


def published(run: str) -> dict[str, dict[str, float]]:
    """The paper's figures for a run, or for the run that it is a variant of."""
    spec = yaml.safe_load((ROOT / "conf/run" / f"{run}.yaml").read_bytes())
    return spec.get("paper") or published(spec["base"])


def section(task: str, options: argparse.Namespace, causes: dict[str, str]) -> str:
    title, names = TABLES[task]
    rows, notes = [], []
    for name in names:
        ours = runs.metrics(task, name, options)
        for part, printed in published(f"{task}/{name}").items():
            for measure, theirs in printed.items():
                difference = ours[part][measure] - theirs
                rows.append([name, part, measure, theirs, ours[part][measure], difference])
                if (difference if measure == "mse" else -difference) > 0.02:
                    if f"{task}/{name}" not in causes:
                        sys.exit(f"{rows[-1]}: give a note in shortfalls.yaml, and use --keep")
                    notes.append(f"- **{name}.** {causes[f'{task}/{name}']}")
    header = ["Run", "Set", "Measure", "Paper", "Ours", "Difference"]
    table = tabulate(rows, header, "github", floatfmt=["", "", "", ".4f", ".4f", "+.4f"])
    parts = f"## {title} (`task={task}`)", ABOUT[task], table, "\n".join(dict.fromkeys(notes))
    return "\n\n".join(parts)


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
        "[heuristic](unal.md#error-analysis); the paper's authors read each pair. NP is a missed\n"
        f"paraphrase, NN a missed negation, NSS a false similarity and NA a missed antonym."
        f"\n\n{table}"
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
