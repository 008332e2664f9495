"""Each job on one labelled set, through the methods that a user calls. See docs/evaluating.md.

A system is a `Model`, or anything with those methods. `settings` are further arguments for them.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.experiment import yes_no
from stsframe.text.dataset import Dataset, Entities
from stsframe.text.outcome import Outcome
from stsframe.training.job_metrics import LIKELY, TOP

FORMS = {"whole": 1.0, "few": 0.1, "none": 0.0}
"""The forms of a table for `linking`, by the share of its entities that keep their duplicates."""


def words(rows: Sequence[Mapping[str, str]]) -> list[str]:
    return [", ".join(filter(None, row.values())) for row in rows]


def rows_as_gold(tables: Entities, groups: Sequence[str] | None = None) -> Dataset:
    """An entry for each left row. Its label is its entity, or the numbers of its right rows."""
    places: dict[str, list[str]] = {}
    for number, entity in enumerate(tables.right_entities, 1):
        places.setdefault(entity, []).append(str(number))
    labels = list(tables.left_entities)
    if tables.right is not None:
        labels = [" ".join(places.get(entity, ())) for entity in labels]
    ids = [str(number) for number in range(1, len(tables) + 1)]
    return Dataset(ids, words(tables.left), [""] * len(ids), labels=labels, groups=groups or ids)


def linking(
    system: Any, name: str, tables: Entities, answers: int = 0, wrong: float = 0, **settings: Any
) -> Outcome:
    """With `answers`, the gold answers a review's questions, a share of them `wrong`."""
    settings["fields"] = tables.fields
    if answers:
        review = system.review(tables.left, tables.right, **settings)
        right = tables.right_entities or tables.left_entities
        slips = random.Random(0).sample(range(answers), round(wrong * answers))
        for number, (i, j) in zip(range(answers), iter(review.ask, None), strict=False):
            review.answer(i, j, (tables.left_entities[i] == right[j]) != (number in slips))
        return linked(name, tables, review.result())
    if tables.right is None:
        return linked(name, tables, system.dedupe(tables.left, **settings))
    return linked(name, tables, system.match(tables.left, tables.right, **settings))


def linked(name: str, tables: Entities, found: Sequence[Any]) -> Outcome:
    """What `dedupe` or `match` gave for the tables."""
    gold = rows_as_gold(tables, list(tables.left_entities))
    if tables.right is None:
        return Outcome(name, gold, labels=[str(member.group) for member in found], kind="groups")
    given: list[list[str]] = [[] for _ in tables.left]
    for match in found:
        if match.right_index is not None:
            given[match.left_index].append(str(match.right_index + 1))
    return Outcome(name, gold, labels=list(map(" ".join, given)), kind="partners")


def lookup(system: Any, name: str, tables: Entities, **settings: Any) -> Outcome:
    gold = rows_as_gold(tables)
    found = system.index(words(tables.right or ()), **settings).search(gold.texts_a, TOP)
    confidences = np.array([hits[0].confidence if hits else 0.0 for hits in found])
    ranked = [" ".join(str(hit.id + 1) for hit in hits) for hits in found]
    return Outcome(name, gold, confidences, ranked, kind="hits")


def similarity(system: Any, name: str, pairs: Dataset) -> Outcome:
    return Outcome(name, pairs, np.nan_to_num(system.score(pairs.texts_a, pairs.texts_b)))


def sameness(system: Any, name: str, pairs: Dataset, **settings: Any) -> Outcome:
    chances = scores = np.nan_to_num(system.score(pairs.texts_a, pairs.texts_b))
    if hasattr(system, "same"):
        chances = system.same(pairs.texts_a, pairs.texts_b, **settings)
    return replace(_judged(name, pairs, chances), similarities=scores)


def revisions(system: Any, name: str, pairs: Dataset, **settings: Any) -> Outcome:
    """A revision is reported if any passage is, and ranked by its most important one."""
    weights, reported = [], []
    for old, new in zip(pairs.texts_a, pairs.texts_b, strict=True):
        passages = system.diff(old, new, **settings)["passages"]
        reported.append(any(one["status"] not in ("same", "reworded") for one in passages))
        own = [one.get("importance", 1 - (one["score"] or 0)) for one in passages]
        weights.append(max(own, default=0.0))
    return yes_no.answered(Outcome(name, pairs, np.array(weights, float)), reported)


def support(system: Any, name: str, pairs: Dataset, **settings: Any) -> Outcome:
    """Pairs with one id are one case, of whose claims any will do."""
    chances = [one.support for one in system.support(pairs.texts_a, pairs.texts_b, **settings)]
    cases: dict[str, list[int]] = {}
    for row, case in enumerate(pairs.ids):
        cases.setdefault(case, []).append(row)
    known = np.nan_to_num(np.array(chances, float))
    best = np.array([known[rows].max() for rows in cases.values()])
    return _judged(name, pairs.take([rows[0] for rows in cases.values()]), best)


def _judged(name: str, pairs: Dataset, chances: NDArray[Any]) -> Outcome:
    return yes_no.decided(Outcome(name, pairs, np.nan_to_num(chances)), LIKELY)


JOBS: dict[str, Callable[..., Outcome]] = {
    job.__name__: job for job in (linking, lookup, similarity, sameness, revisions, support)
}
