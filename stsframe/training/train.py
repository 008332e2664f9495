"""Training on a user's pairs, with its quality measured on pairs that were held out."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from stsframe.config.compose import compose_model
from stsframe.runtime.errors import UserError
from stsframe.scoring.records import Fields, field_names, for_fields
from stsframe.scoring.scorer import Scorer, load_scorer
from stsframe.scoring.storage import Decision
from stsframe.tables import targets
from stsframe.text import columns
from stsframe.text.dataset import Dataset
from stsframe.text.outcome import Outcome
from stsframe.training import quality, splits, start
from stsframe.training.fitting import Examples

LEAST_PAIRS = 10


def examples(
    texts_a: Any, texts_b: Any, target: Any, kind: str | None, one_sided: bool = False
) -> Dataset:
    """A user's columns as a data set."""
    a, b, missing = columns.paired(texts_a, texts_b)
    cells, blank = columns.texts(target)
    if len(cells) != len(a):
        raise UserError(f"there are {len(a)} pairs but {len(cells)} targets")
    if missing or blank:
        raise UserError(f"row {min(missing + blank) + 1} lacks a text or its target; drop it first")
    rows = range(1, len(a) + 1)
    gold = targets.parse(cells, rows, kind, one_sided=one_sided)
    return Dataset(list(map(str, rows)), a, b, gold.scores, gold.labels)


def trainee(
    run: str | None, overrides: Sequence[str], classes: bool, fields: Fields | None
) -> Scorer:
    """The unfitted scorer of a run, or of the default run for such data.

    It starts from a shipped model, unless the overrides name a learner.
    """
    if fields:
        return for_fields(compose_model(run or "records/trained", overrides), fields)
    # A class such as "entails" can depend on which text comes first.
    ordered = ["output.symmetric=false"] if classes else []
    run = run or ("custom/classes" if classes else "custom/fast")
    config = compose_model(run, [*ordered, *overrides])
    named = any(line.lstrip("+").startswith("learner=") for line in overrides)
    return Scorer(config) if named else start.anchored(config, run)


def train(
    data: Dataset,
    scorer: Scorer,
    folds: int,
    groups: Sequence[str] | None = None,
) -> tuple[Outcome, list[splits.Split]]:
    """Fit the scorer, and give what was predicted for each pair while held out, and the folds.

    Data with both scores and labels is yes and no: the scores are learnt, then a threshold.
    """
    if field_names(scorer.config) and not data.scores:
        raise UserError("the target of records must be yes and no, or scores; it holds classes")
    held_out = held_out_folds(data, folds, scorer.config["seed"], groups)
    pairs = scorer.pairs(data.texts_a, data.texts_b)
    if data.scores:
        given = Examples(pairs, data.scores, scale=(min(data.scores), max(data.scores)))
    else:
        given = Examples(pairs, labels=data.labels)
    scores, labels = given.cross_validate(lambda: scorer, held_out)
    given.fit(scorer)
    outcome = Outcome("held out", data, scores, None if labels is None else labels.tolist())
    sides = [data.texts_a, data.texts_b]
    sides = [[text[:] for text in side] for side in sides]  # a record's words alone
    baseline = np.nan_to_num(load_scorer().scores(sides[0], sides[1]))
    figures, outcome = quality.compare(outcome, held_out, baseline)
    scorer.info["quality"] = {"pairs": len(data), "folds": len(held_out), **figures}
    if data.scores and data.labels:
        names = dict(zip(data.scores, data.labels, strict=True))
        scorer.decision = rule = Decision(figures["model"]["threshold"], names[0], names[1])
        if scores is not None and (known := scorer.batch_sameness(pairs)) is not None:
            same = start.same_weights(scores - rule.threshold, known[0], np.array(data.scores))
            scorer.decision = Decision(rule.threshold, rule.no, rule.yes, same)
    return outcome, held_out


def held_out_folds(
    data: Dataset, folds: int, seed: int, groups: Sequence[str] | None
) -> list[splits.Split]:
    """Copies of a pair stay together, as do groups, and each class is spread over the folds."""
    if folds < 2:
        raise UserError(f"folds must be 2 or more, not {folds}")
    keys = splits.keys(data)
    gold = dict(zip(keys, data.labels or data.scores or (), strict=True))
    if len(gold) < (least := max(LEAST_PAIRS, folds)):
        raise UserError(f"training needs at least {least} different pairs, and has {len(gold)}")
    common, count = Counter(gold.values()).most_common(1)[0]
    if len(gold) - count < 2:
        raise UserError(f"at least two pairs must have a target other than {common}")
    if groups is None:
        return splits.folds(keys, folds, seed, [(gold[key] == common, gold[key]) for key in keys])
    found = splits.by_group(keys, groups, folds, seed)
    if any(len({gold[keys[row]] for row in rest.tolist()}) < 2 for rest, _ in found):
        raise UserError("one fold's groups hold all the pairs of a target; use smaller groups")
    return found
