"""Scoring and explaining given pairs of records, with what the job on their tables learns."""

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from stsframe.link.comparison import Compared, TextComparison, TrainedComparison, expit
from stsframe.link.dedupe import Grouping
from stsframe.link.linkage import Linkage
from stsframe.link.match import Matching
from stsframe.runtime.errors import UserError
from stsframe.scoring import explain as texts
from stsframe.scoring.explanation import Contribution, Explanation
from stsframe.scoring.scorer import load_scorer
from stsframe.text.collection import Array
from stsframe.text.records import record_text


class Scored(NamedTuple):
    """NaN and empty texts stand for a pair with a blank record."""

    scores: Array
    labels: list[str] | None
    evidence: list[str]


def learnt(linkage: Linkage, a: Sequence[int] | Array, b: Sequence[int] | Array) -> Compared:
    """Pairs of records, compared once the job has been run."""
    comparison = linkage.comparison
    if not isinstance(comparison, TrainedComparison):
        (Matching if len(linkage.tables) > 1 else Grouping)(linkage)
    with comparison.on(linkage.options.scheduler):
        return comparison.compare(np.asarray(a, np.int64), np.asarray(b, np.int64))


def score(linkage: Linkage) -> Scored:
    """Each left row against the right row beside it."""
    if len(set(linkage.sizes)) > 1:
        raise UserError("{} records cannot be paired with {}".format(*linkage.sizes))
    a, b = linkage.rows.record.reshape(2, -1)
    rows, comparison = np.flatnonzero((a >= 0) & (b >= 0)), linkage.comparison
    scores, evidence = np.full(len(a), np.nan), np.full(len(a), "", object)
    pairs = learnt(linkage, a[rows], b[rows])
    scores[rows], evidence[rows] = linkage.scores(pairs), comparison.evidence(pairs)
    labels = None
    if rule := linkage.decision:
        labels = [
            "" if np.isnan(s) else [rule.no, rule.yes][s >= rule.threshold] for s in scores.tolist()
        ]
    return Scored(scores, labels, evidence.tolist())


def explain(linkage: Linkage, row_a: int, row_b: int) -> Explanation:
    """`row_b` counts within the right table, if there is one."""
    rows = [row_a, row_b + sum(linkage.sizes[:-1])]
    for row, size in [(row_a, linkage.sizes[0]), (row_b, linkage.sizes[-1])]:
        if not 0 <= row < size:
            raise UserError(f"the table has no row at position {row}")
    records, comparison = linkage.rows.record[rows], linkage.comparison
    if (records < 0).any():
        raise UserError("one of the two records is blank")
    if isinstance(comparison, TextComparison):
        return texts.explain(comparison.scorer, *comparison.words(records))
    pair, scorer = learnt(linkage, records[:1], records[1:]), comparison.scorer
    if isinstance(comparison, TrainedComparison):
        own = comparison.written.take(records)
        sides = zip(*map(own.values, own.columns), strict=True)
        return texts.explain(scorer, *(record_text(list(own.columns), side) for side in sides))
    worded = texts.explain(
        scorer if scorer.is_fitted else load_scorer(), *comparison.words(records)
    )
    [score] = linkage.scores(pair).tolist()
    return dataclasses.replace(
        worded,
        score=score,
        scale=(0, 1),
        label=None,
        conflicts=[],
        same=None,
        difference=None,
        contributions=_contributions(linkage, pair, score),
        notes=[f"In log-odds, against a blank: {comparison.evidence(pair)[0]}"],
    )


def _contributions(linkage: Linkage, pair: Compared, score: float) -> list[Contribution]:
    """The move from the score of a blank pair, shared out as the log-odds are."""
    names = linkage.comparison.measured
    steps = np.tri(len(names) + 1, len(names), -1, bool)  # the fields come in one by one
    a, b = (np.repeat(side, len(steps)) for side in pair[:2])
    forth, back = (
        linkage.odds(Compared(a, b, np.where(on, pair.matrix, np.nan))) for on in (steps, ~steps)
    )
    moves, start = (np.diff(forth) - np.diff(back)) / 2, float(expit(forth[0]))
    moves *= (score - start) / (moves.sum() or 1)
    found = zip(names, moves.tolist(), np.isnan(pair.matrix[0]), strict=True)
    return [
        Contribution("two records of which nothing is known", start),
        *(Contribution(name, move) for name, move, blank in found if not blank),
    ]
