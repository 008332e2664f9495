"""The jobs' metrics. Each is a formula of sums over rows, so a resample only adds up again."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from stsframe.components.hookspecs import Metric
from stsframe.runtime.errors import UserError
from stsframe.text.outcome import Outcome
from stsframe.training import bundled_metrics as bundled
from stsframe.training.bundled_metrics import Array

TOP = 10
"""How many hits of a query are judged."""
LIKELY = 0.5
"""The chance from which a hit is served, a pair merged or a claim passed."""


def _share(part: Array, whole: Array) -> Any:
    return np.where(whole > 0, part / np.where(whole > 0, whole, 1), np.nan)


@dataclass(frozen=True)
class Tally:
    """`terms(gold, predicted)` gives some numbers for each row, and `formula` takes their sums."""

    terms: Callable[[Array, Array], Sequence[Array]]
    formula: Callable[..., Any] = _share

    def __call__(self, gold: Array, predicted: Array) -> float:
        return float(self.formula(*np.sum(self.terms(gold, predicted), axis=1)))


def partners(outcome: Outcome) -> tuple[Array, Array]:
    """Each row's number of true partners; and those given, those right, and if it is marked."""
    gold, ours = outcome.gold.labels or (), outcome.labels or ()
    if outcome.kind == "groups":
        sizes = [Counter(side) for side in (gold, ours, zip(gold, ours, strict=True))]
        keys = zip(gold, ours, zip(gold, ours, strict=True), strict=True)
        counts = [[size[key] - 1 for size, key in zip(sizes, own, strict=True)] for own in keys]
        true, given, right = np.array(counts).T
        # One row of each group is kept, and any of them might be that one.
        return true, np.column_stack([given, right, given / (given + 1)])
    if outcome.kind == "hits":
        true, ranked = hits(outcome)
        served = np.asarray(outcome.scores) >= LIKELY
        return np.minimum(true, 1), np.column_stack([served, served & ranked[:, 0], served]) * 1
    sides = [(set(a.split()), set(b.split())) for a, b in zip(gold, ours, strict=True)]
    found = [(len(given), len(given & true), bool(given)) for true, given in sides]
    return np.array([len(true) for true, _ in sides]), np.array(found)


def hits(outcome: Outcome) -> tuple[Array, Array]:
    """Each query's number of right answers, and whether each of its first hits is one."""
    answers = [set(own.split()) for own in outcome.gold.labels or ()]
    ranked = np.zeros((len(answers), TOP), bool)
    for row, true, given in zip(ranked, answers, outcome.labels or (), strict=True):
        found = list(dict.fromkeys(given.split()))[:TOP]
        row[: len(found)] = [one in true for one in found]
    return np.array(list(map(len, answers))), ranked


def _pairwise(function: object) -> Tally:
    return Tally(
        lambda true, ours: [ours[:, 1], ours[:, 0], true],
        lambda *sums: bundled.share(function, *sums),
    )


def _bcubed(formula: Callable[[Array, Array], Any]) -> Metric:
    """Bagga and Baldwin's precision and recall: means over rows, each counted in its own group."""

    def terms(true: Array, ours: Array) -> list[Array]:
        right = ours[:, 1] + 1
        return [right / (ours[:, 0] + 1), right / (true + 1), np.ones(len(true))]

    return Metric(Tally(terms, lambda p, r, n: formula(p / n, r / n)), "partners")


def _ndcg(true: Array, ranked: Array) -> list[Array]:
    gains = 1 / np.log2(np.arange(TOP) + 2)
    return [ranked @ gains / gains.cumsum()[true.clip(1, TOP) - 1], true > 0]


def _gaps(gold: Array, chances: Array) -> list[Array]:
    """For the expected calibration error, over ten bins of equal width."""
    bins = (10 * chances).astype(int).clip(0, 9)
    return [np.ones(len(gold)), *((chances - gold) * (bins == k) for k in range(10))]


def _answers(gold: Array, said: Array) -> list[Array]:
    """The right yeses, all true ones, the wrong yeses, and all that are not true."""
    if gold.dtype != bool:
        raise UserError("the metrics of merges, changes and balance need gold that is yes and no")
    return [gold & said, gold, ~gold & said, ~gold]


PAIRWISE: dict[object, Tally] = {function: _pairwise(function) for function in bundled.SHARES}
wrongly_marked = Tally(lambda true, ours: [ours[:, 2], true == 0])
_false_alarms = Metric(Tally(_answers, lambda _, __, *noes: _share(*noes)), "labels", False)

METRICS = {
    "bcubed_precision": _bcubed(lambda p, r: p),
    "bcubed_recall": _bcubed(lambda p, r: r),
    "bcubed_f1": _bcubed(lambda p, r: 2 * p * r / (p + r)),
    "wrongly_marked": Metric(wrongly_marked, "partners", False),
    "top1": Metric(Tally(lambda true, ranked: [ranked[:, 0], true > 0]), "hits"),
    "mrr": Metric(Tally(lambda true, r: [r.any(1) / (r.argmax(1) + 1), true > 0]), "hits"),
    "ndcg": Metric(Tally(_ndcg), "hits"),
    "right_served": Metric(Tally(lambda true, ours: [ours[:, 1], true]), "partners"),
    "wrong_hits": Metric(Tally(lambda _, o: [o[:, 0] - o[:, 1], o[:, 0]]), "partners", False),
    "calibration_error": Metric(Tally(_gaps, lambda n, *g: np.abs(g).sum(0) / n), "yes-no", False),
    "score_auc": Metric(bundled.auc, "similarities"),
    "right_merges": Metric(Tally(_answers, lambda a, b, *_: _share(a, b)), "labels"),
    "wrong_merges": _false_alarms,
    "changes_hidden": Metric(Tally(_answers, lambda a, b, *_: 1 - _share(a, b)), "labels", False),
    "rewordings_reported": _false_alarms,
    "balanced_accuracy": Metric(
        Tally(_answers, lambda a, b, c, d: (_share(a, b) + 1 - _share(c, d)) / 2), "labels"
    ),
}
