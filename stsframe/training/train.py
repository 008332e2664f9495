"""Training on a user's pairs, with its quality measured on pairs that were held out."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.model import Model, load
from stsframe.runtime.errors import UserError
from stsframe.runtime.progress import progress
from stsframe.scoring.pipeline import Pipeline
from stsframe.scoring.storage import Decision
from stsframe.tables import targets
from stsframe.text import columns as batches
from stsframe.text.dataset import Dataset
from stsframe.text.pairs import Pairs
from stsframe.training import quality, splits

LEAST_PAIRS = 10


def train(
    texts_a: Any,
    texts_b: Any,
    target: Any,
    *,
    kind: str | None = None,
    run: str | None = None,
    overrides: Sequence[str] = (),
    folds: int = 5,
) -> Model:
    """A model of your `target`: graded scores, yes and no, or classes, as `kind` can insist.

    `run` and `overrides` are those of `Model.from_run`; the default run is `custom/fast`, or
    `custom/classes` for classes. `model.info["quality"]` holds the cross-validated figures,
    beside the default model's on the same pairs.
    """
    a, b, missing = batches.paired(texts_a, texts_b)
    cells, blank = batches.texts(target)
    if len(cells) != len(a):
        raise UserError(f"there are {len(a)} pairs but {len(cells)} targets")
    if missing or blank:
        raise UserError(f"row {min(missing + blank) + 1} lacks a text or its target; drop it first")
    rows = range(1, len(a) + 1)
    gold = targets.parse(cells, rows, kind)
    return fit(Dataset(list(map(str, rows)), a, b, gold.scores, gold.labels), run, overrides, folds)


def fit(data: Dataset, run: str | None, overrides: Sequence[str], folds: int) -> Model:
    """Data with both scores and labels is yes and no: the scores are learnt, then a threshold."""
    # A class such as "entails" can depend on which text comes first.
    ordered = [] if data.scores else ["output.symmetric=false"]
    run = run or ("custom/fast" if data.scores else "custom/classes")
    model = Model.from_run(run, [*ordered, *overrides])
    held_out = _folds(data, folds, model.config["seed"])
    pairs = model._pairs(data.texts_a, data.texts_b)
    scale = (min(data.scores), max(data.scores)) if data.scores else None

    def learn(learner: Model, rows: NDArray[Any]) -> None:
        part = data.take(rows.tolist())
        labels = None if part.scores else part.labels
        learner._fit(pairs.take(rows), part.scores, labels, None, scale)

    everything = np.arange(len(data))
    model._pipeline = pipeline = _Once(model.config, pairs)
    predicted = np.empty(len(data), float if data.scores else object)
    for rows in progress(held_out, "validating", unit="fold"):
        learn(model, np.setdiff1d(everything, rows))
        scores, labels = model._predict(pairs.take(rows))
        predicted[rows] = labels if scores is None else scores
    learn(model, everything)
    pipeline.forget()
    default = load().score(data.texts_a, data.texts_b)
    figures = quality.compare(data, held_out, predicted, default)
    model.info["quality"] = {"pairs": len(data), "folds": len(held_out), **figures}
    if data.scores and data.labels:
        names = dict(zip(data.scores, data.labels, strict=True))
        model._decision = Decision(figures["model"]["threshold"], names[0], names[1])
    return model


def _folds(data: Dataset, folds: int, seed: int) -> list[NDArray[Any]]:
    """Each fold's rows. Copies of a pair stay together, and each class is spread over the folds."""
    if folds < 2:
        raise UserError(f"folds must be 2 or more, not {folds}")
    keys = splits.keys(data)
    gold = dict(zip(keys, data.labels or data.scores or (), strict=True))
    if len(gold) < max(LEAST_PAIRS, folds):
        least = max(LEAST_PAIRS, folds)
        raise UserError(f"training needs at least {least} different pairs, and has {len(gold)}")
    common, count = Counter(gold.values()).most_common(1)[0]
    if len(gold) - count < 2:
        raise UserError(f"at least two pairs must have a target other than {common}")
    distinct = list(gold)
    shuffled = [distinct[i] for i in np.random.default_rng(seed).permutation(len(distinct))]
    dealt = sorted(shuffled, key=lambda key: (gold[key] == common, gold[key]))
    place = {key: turn % folds for turn, key in enumerate(dealt)}
    fold = np.array([place[key] for key in keys])
    return [np.flatnonzero(fold == number) for number in range(folds)]


class _Once(Pipeline):
    """Extracts the features that learn nothing once for all the folds."""

    def __init__(self, system: dict[str, Any], pairs: Pairs) -> None:
        super().__init__(system)
        self._pairs: Pairs | None = pairs
        self._rows = {pairs[row]: row for row in range(len(pairs))}
        self._kept: dict[str, NDArray[np.float64]] = {}

    def _extract(self, key: str, pairs: Pairs) -> NDArray[np.float64]:
        if self._pairs is None or hasattr(self.extractors[key], "fit"):
            return super()._extract(key, pairs)
        if key not in self._kept:
            self._kept[key] = super()._extract(key, self._pairs)
        return self._kept[key][[self._rows[pairs[row]] for row in range(len(pairs))]]

    def forget(self) -> None:
        self._pairs, self._rows, self._kept = None, {}, {}
