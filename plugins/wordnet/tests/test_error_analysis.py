import csv

import stsframe
from stsframe_wordnet.error_analysis import entailment_errors

# The paper's example of each kind of error, and a pair that is right. The second is
# also reworded, from `no one` to `someone`.
CASES = [
    ("Two groups of people are playing football", "Two teams are competing in a football match",
     "ENTAILMENT", "NEUTRAL", "NP"),
    ("There is no one playing the guitar", "Someone is playing the guitar",
     "CONTRADICTION", "NEUTRAL", "NP NN"),
    ("Two dogs are playing by a tree", "Two dogs are sleeping by a tree",
     "NEUTRAL", "ENTAILMENT", "NSS"),
    ("Three children are running down hill", "Three children are running up hill",
     "CONTRADICTION", "ENTAILMENT", "NA"),
    ("A dog runs", "A dog is running", "ENTAILMENT", "ENTAILMENT", ""),
]  # fmt: skip


def test_the_papers_examples_get_the_papers_tags(data, tmp_path):
    a, b, gold, predicted, kinds = zip(*CASES, strict=True)
    dataset = stsframe.Dataset(list("12345"), a, b, labels=gold)
    entailment_errors(stsframe.Outcome("test", dataset, labels=predicted), tmp_path)
    with (tmp_path / "errors_test.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert [(row["id"], row["heuristic_tags"]) for row in rows] == list(
        zip("1234", kinds[:4], strict=True)
    )
    report = (tmp_path / "errors_test.md").read_text("utf-8")
    assert "4 of 5 pairs" in report and "heuristic" in report
    assert "| CONTRADICTION | 0 | 1 | 1 |" in report and "| NA | 0 | 0 | 0 | 1 |" in report
