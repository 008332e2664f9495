"""Scoring and explaining given pairs of records."""

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from stsframe.runtime.errors import UserError
from stsframe.scoring import explain as texts
from stsframe.scoring.explanation import Explanation
from stsframe.scoring.scorer import Scorer
from stsframe.search.records.candidates import Distinct
from stsframe.search.records.comparison import Comparison, Floats
from stsframe.search.records.match import link
from stsframe.text.records import record_words


class Scored(NamedTuple):
    """NaN and empty texts stand for a pair with a blank record."""

    scores: Floats
    labels: list[str] | None
    evidence: list[str]


def score(scorer: Scorer, sides: Sequence[Sequence[str]], scheduler: str | None) -> Scored:
    """A scorer that is not trained learns from the two sides, as if they were to be matched."""
    a, b = sides
    if len(a) != len(b):
        raise UserError(f"{len(a)} records cannot be paired with {len(b)}")
    left, right = Distinct.of(a, None), Distinct.of(b, None)
    rows = np.flatnonzero((left.of_row >= 0) & (right.of_row >= 0))
    scores, evidence = np.full(len(a), np.nan), np.full(len(a), "", object)
    if len(rows):
        if scorer.is_fitted:
            comparison = Comparison(scorer, left.texts + right.texts, scheduler)
        else:
            comparison = link(scorer, left, right, 0, scheduler).comparison
        matrix = comparison.features(left.of_row[rows], right.of_row[rows] + len(left.texts))
        scores[rows], evidence[rows] = comparison.scores(matrix), comparison.evidence(matrix)
    labels = None
    if rule := scorer.decision:
        labels = [
            "" if np.isnan(s) else [rule.no, rule.yes][s >= rule.threshold] for s in scores.tolist()
        ]
    return Scored(scores, labels, evidence.tolist())


def explain(scorer: Scorer, sides: Sequence[Sequence[str]]) -> Explanation:
    """One pair teaches nothing, so a scorer that is not trained keeps its starting weights."""
    if any(len(side) != 1 for side in sides):
        raise UserError("explain takes one pair: two records")
    [a], [b] = sides
    fields = Comparison(scorer, [a, b], None).fields
    weighed = texts.explain(scorer, a, b)
    worded = texts.explain(scorer, record_words(fields, a), record_words(fields, b))
    return dataclasses.replace(
        worded,
        score=weighed.score,
        label=weighed.label,
        contributions=weighed.contributions,
        notes=[],
    )
