"""Matching each record of one table to its partner in another."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from stsframe.scoring.scorer import Scorer
from stsframe.search.match import Match, Rules, assign
from stsframe.search.records.candidates import Distinct, Search, keys_of, pairs_of, ranks
from stsframe.search.records.comparison import Comparison, Floats
from stsframe.search.records.confidence import Standing, confidences
from stsframe.search.segment import Ints
from stsframe.text.records import record_words

LEAST_CONFIDENCE = 0.5

_CANDIDATES, _RIVALS = 12, 4
_SURE_MARGIN = 1.5
_ROUNDS = 2
_SECOND_CHOICES = 4


class RecordMatch(Match):
    """A `Match` of two records. `evidence` says what each field added to its log-odds."""

    evidence: str | None = None

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | {"evidence": self.evidence}


class _Hit(NamedTuple):
    id: int
    pair: int
    score: float
    confidence: float


class Linked(NamedTuple):
    """The candidates: places in two tables' distinct records, their features and log-odds."""

    comparison: Comparison
    a: Ints
    b: Ints
    matrix: Floats
    odds: Floats


def link(
    scorer: Scorer, left: Distinct, right: Distinct, count: int, scheduler: str | None
) -> Linked:
    """Find the candidates, and teach the scorer from them unless it is trained."""
    comparison, split = Comparison(scorer, left.texts + right.texts, scheduler), len(left.texts)
    lefts, rights = comparison.plain[:split], comparison.plain[split:]
    a, b = Search(rights, right.blocks).nearest(lefts, left.blocks, _CANDIDATES + count)
    # A right record's own nearest show whether another left record has a better claim to it.
    found = np.unique(b)
    plain, blocks = ([column[j] for j in found.tolist()] for column in (rights, right.blocks))
    query, rival = Search(lefts, left.blocks).nearest(plain, blocks, _RIVALS)
    a, b = pairs_of(keys_of(np.append(a, rival), np.append(b, found[query])))
    matrix = comparison.features(a, b + split)
    odds = comparison.odds(matrix) if comparison.trained else _taught(comparison, a, b, matrix)
    comparison.report(matrix)
    return Linked(comparison, a, b, matrix, odds)


def _taught(comparison: Comparison, a: Ints, b: Ints, matrix: Floats) -> Floats:
    """Pairs that are each other's best by a wide margin teach as matches, their rivals as not."""
    odds = first = comparison.odds(matrix)
    for _ in range(_ROUNDS):
        left, right, *margins = Standing.of(a, b, odds)
        sure = (left == 0) & (np.minimum(*margins) > _SURE_MARGIN) & (odds > -4)
        rivals = (np.isin(a, a[sure]) & (left < 3)) | (np.isin(b, b[sure]) & (right < 3))
        if not (rivals & ~sure).any():
            break
        comparison.learn(matrix[rivals], sure[rivals])
        odds, near = comparison.odds(matrix), left < 2
        # Examples that were picked for being clear make any model too sure: keep the priors' scale.
        stretch = first[near].std() / (odds[near].std() or 1)
        odds = first[near].mean() + (odds - odds[near].mean()) * stretch
    return odds


def match(
    scorer: Scorer,
    texts: Sequence[Sequence[str]],
    rules: Rules,
    blocks: Sequence[Sequence[str]] | None,
    scheduler: str | None,
) -> list[RecordMatch]:
    """`texts` and `blocks` hold the left table's and the right one's."""
    left, right = map(Distinct.of, texts, blocks or (None, None))
    linked = link(scorer, left, right, 2 * (rules.top - 1), scheduler)
    choices = _choices(linked, left, right, rules)
    pairs = sorted({hit.pair for hits in choices for hit in hits})
    evidence = dict(zip(pairs, linked.comparison.evidence(linked.matrix[pairs]), strict=True))
    result, fields = [], linked.comparison.fields
    for i, hits in enumerate(choices):
        start = i, record_words(fields, texts[0][i])
        for rank, hit in enumerate(hits, 1):
            found: Any = hit.id, record_words(fields, texts[1][hit.id]), rank, hit.score, ""
            result.append(RecordMatch(*start, *found, confidence=hit.confidence))
            result[-1].evidence = evidence[hit.pair]
        if not hits:
            result.append(RecordMatch(*start, *[None] * 5))
    return result


def _choices(linked: Linked, left: Distinct, right: Distinct, rules: Rules) -> list[list[_Hit]]:
    """Each left row's hits, the best first."""
    comparison, a, b, matrix, odds = linked
    chances = expit(odds) if comparison.trained else confidences(a, b, odds)
    scores, rank = comparison.scores(matrix), ranks(a, odds)
    most = rules.top + _SECOND_CHOICES * rules.one_to_one
    least = LEAST_CONFIDENCE if rules.min_confidence is None else rules.min_confidence
    sure = chances >= least
    if rules.min_confidence is None and rules.top > 1:  # the runners-up of a match were asked for
        sure = np.isin(a, a[sure])
    if rules.threshold is not None:
        sure &= scores >= comparison.checked(rules.threshold)
    copies: dict[int, list[int]] = {}
    for row, record in enumerate(right.of_row.tolist()):
        copies.setdefault(record, []).append(row)
    hits: dict[int, list[_Hit]] = {}
    kept = np.flatnonzero(sure & (rank < most))
    wanted = np.bincount(left.of_row + 1)[1:] * most if rules.one_to_one else None
    for k in kept[np.argsort(rank[kept], kind="stable")].tolist():
        rows = copies[b[k]][: most if wanted is None else wanted[a[k]]]
        found = (_Hit(row, k, float(scores[k]), float(chances[k])) for row in rows)
        hits.setdefault(a[k], []).extend(found)
    records = left.of_row.tolist()
    if not rules.one_to_one:
        return [hits.get(record, [])[: rules.top] for record in records]
    choices = [list(hits.get(record, [])) for record in records]
    assign([choices[row] for row in np.argsort(records, kind="stable").tolist()])
    return choices
