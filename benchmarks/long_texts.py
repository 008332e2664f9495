"""Scores of whole documents and paragraphs, with `output.passages` and without.

python benchmarks/long_texts.py [--model NAME_OR_DIR] [--pairs N]
"""

import argparse
import itertools
import os
import random
import re
import time
from pathlib import Path

import msgspec
import numpy as np
from tabulate import tabulate

from stsframe.scoring.scorer import load_scorer

DATA = Path(os.environ.get("STSFRAME_DATA", "data"))


def groups() -> dict[str, list[tuple[str, str]]]:
    policies = {
        (path.name.replace("general-", ""), int(path.parent.name)): path.read_text("utf-8")
        for path in sorted(DATA.glob("policy-versions/*/*.md"))
    }
    both = list(itertools.combinations(policies, 2))
    wiki = (DATA / "enwiki-sample/wiki_35").read_text("utf-8")
    articles = [text for text in re.findall(r">\n(.*?)</doc>", wiki, re.DOTALL) if len(text) > 5000]
    rows = (DATA / "clss2014/paragraph2sentence.test.input.tsv").read_text("utf-8").splitlines()
    paragraphs = [row.split("\t")[0] for row in rows]
    chance = random.Random(0)

    def pairs(chosen: list[tuple]) -> list[tuple[str, str]]:
        return [(policies[a], policies[b]) for a, b in chosen]

    def cut(article: str) -> str:
        return "\n".join(line for line in article.splitlines() if chance.random() > 0.1)

    # The two terms of service are largely one text, and the privacy statement was written anew.
    revised = [(a, b) for a, b in both if a[0] == b[0] and b[1] - a[1] == 3]
    return {
        "Terms, three years apart": pairs([p for p in revised if "terms" in p[0][0]]),
        "Other policies, three years apart": pairs([p for p in revised if "terms" not in p[0][0]]),
        "An article, less a tenth of its paragraphs": [(text, cut(text)) for text in articles],
        "Different policies": pairs(
            [(a, b) for a, b in both if a[0] != b[0] and not ("terms" in a[0] and "terms" in b[0])]
        ),
        "Different articles": list(itertools.pairwise(articles)),
        "A policy and an article": list(zip(policies.values(), articles, strict=False)),
        "An article and an unrelated paragraph": list(zip(articles, paragraphs, strict=False)),
        "Unrelated paragraphs": list(zip(paragraphs[:250], paragraphs[250:], strict=True)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="default")
    parser.add_argument("--pairs", type=int, default=250, help="the most of each kind")
    options = parser.parse_args()
    scorer, table = load_scorer(options.model), []
    for name, pairs in groups().items():
        a, b = zip(*pairs[: options.pairs], strict=True)
        table.append([name, len(a)])
        for passages in (False, True):
            scorer.output = msgspec.structs.replace(scorer.output, passages=passages)
            start = time.process_time()
            scores = scorer.scores(a, b)
            table[-1] += [f"{np.median(scores):.2f} ({scores.min():.2f}-{scores.max():.2f})"]
        table[-1] += [round(1000 * (time.process_time() - start) / len(a))]
    names = ["Median (range)", "Pairs", "Whole", "By passages", "ms a pair"]
    print(tabulate(table, names, "github"))
    stem = DATA / "clss2014/paragraph2sentence.test"
    lines = Path(f"{stem}.input.tsv").read_text("utf-8").splitlines()
    a, b = zip(*(line.split("\t")[:2] for line in lines), strict=True)
    for passages in (False, True):
        scorer.output = msgspec.structs.replace(scorer.output, passages=passages)
        pearson = np.corrcoef(scorer.scores(a, b), np.loadtxt(f"{stem}.gs.tsv"))[0, 1]
        print(f"CLSS, paragraph to sentence, passages={passages}: Pearson {pearson:.3f}")


if __name__ == "__main__":
    main()
