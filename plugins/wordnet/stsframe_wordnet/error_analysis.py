"""The error analysis of section 3.1.7 of the UNAL-NLP paper, with rules in place of a reader."""

import csv
import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import stsframe
from stsframe import Outcome, Pairs

log = logging.getLogger(__name__)

KINDS = {
    "NP": "paraphrase not detected: the texts use different words, and an entailment was missed "
    "or a negated contradiction was called neutral",
    "NN": "negation not detected: a contradiction was missed, and just one text is negated",
    "NSS": "false similarity between words: the texts use different words, and a neutral pair "
    "was not called so or a contradiction was called an entailment",
    "NA": "antonym not detected: a contradiction was missed, and the texts hold antonyms",
}


def entailment_errors(outcome: Outcome, folder: Path) -> None:
    """Write the wrong pairs with heuristic tags, their co-occurrence and the confusion matrix."""
    gold, predicted = outcome.gold.labels, outcome.labels
    if gold is None or predicted is None:
        return
    rows = [row for row in range(len(gold)) if gold[row] != predicted[row]]
    wrong = outcome.gold.take(rows)
    clues = _clues(Pairs(wrong.texts_a, wrong.texts_b))
    tags = [
        _tags(gold[row].lower(), predicted[row].lower(), *clue)
        for row, clue in zip(rows, clues, strict=True)
    ]

    with (folder / f"errors_{outcome.name}.tsv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, delimiter="\t", lineterminator="\n")
        table.writerow(["id", "gold_label", "label", "heuristic_tags", "text_a", "text_b"])
        for k, row in enumerate(rows):
            cells = [
                gold[row],
                predicted[row],
                " ".join(tags[k]),
                wrong.texts_a[k],
                wrong.texts_b[k],
            ]
            table.writerow([wrong.ids[k], *cells])

    lines = [
        f"# Entailment errors on {outcome.name}",
        f"{len(rows)} of {len(gold)} pairs have the wrong label. "
        f"errors_{outcome.name}.tsv lists them.",
        "## Confusion matrix",
        _matrix(
            "gold \\ predicted", sorted({*gold, *predicted}), zip(gold, predicted, strict=True)
        ),
        "## Kinds of error",
        "The tags are heuristic: rules assign them, where the paper's authors read each pair. "
        f"A pair can have several tags, and {tags.count([])} have none.",
        "\n".join(f"- **{kind}**, {rule}." for kind, rule in KINDS.items()),
        _matrix(
            "co-occurrence", list(KINDS), ((a, b) for found in tags for a in found for b in found)
        ),
    ]
    (folder / f"errors_{outcome.name}.md").write_text("\n\n".join(lines) + "\n", "utf-8")


def _clues(pairs: Pairs) -> Iterable[tuple[bool, bool, bool]]:
    """For each pair: whether its words differ, just one text is negated, and it has antonyms."""
    tokenizer = stsframe.build("tokenizer", "nltk")
    negated = {found.pair for found in stsframe.build("features", "negation").findings(pairs)}
    words = [
        {token.stem for token in text if not token.stop and token.form.isalnum()}
        for text in map(pairs.tokens(tokenizer).__getitem__, range(len(pairs.texts)))
    ]
    try:
        across, in_a, in_b = stsframe.build("features", "antonyms").extract(pairs).T
        # Antonyms that each text holds by itself also count across the two.
        opposed = (across > in_a + in_b).tolist()
    except stsframe.UserError as error:  # a run that needed no WordNet is not lost for its report
        log.warning("no error is tagged NA: %s", error)
        opposed = [False] * len(pairs)
    return [
        (words[pairs.a[k]] != words[pairs.b[k]], k in negated, opposed[k])
        for k in range(len(pairs))
    ]


def _tags(gold: str, predicted: str, reworded: bool, negated: bool, opposed: bool) -> list[str]:
    missed = gold == "contradiction"
    rules = {
        "NP": reworded
        and (gold == "entailment" or (missed and predicted == "neutral" and negated)),
        "NN": missed and negated,
        "NSS": reworded and (gold == "neutral" or (missed and predicted == "entailment")),
        "NA": missed and opposed,
    }
    return [kind for kind, holds in rules.items() if holds]


def _matrix(corner: str, names: Sequence[str], cells: Iterable[tuple[str, str]]) -> str:
    counts = Counter(cells)
    rows = [[corner, *names], ["---", *["---:"] * len(names)]]
    rows += [[row, *(str(counts[row, column]) for column in names)] for row in names]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
