"""The file that SemEval 2014 task 1 asked for."""

from pathlib import Path

from stsframe.text.outcome import Outcome


def sick_submission(outcome: Outcome, folder: Path) -> None:
    """Write `submission.txt`. The format marks a subtask that was not attempted with NA."""
    lines = ["pair_ID\tentailment_judgment\trelatedness_score"]
    for row, pair in enumerate(outcome.gold.ids):
        label = "NA" if outcome.labels is None else outcome.labels[row]
        score = "NA" if outcome.scores is None else f"{outcome.scores[row]:.6f}"
        lines.append(f"{pair}\t{label}\t{score}")
    (folder / "submission.txt").write_text("\n".join(lines) + "\n", "utf-8")
