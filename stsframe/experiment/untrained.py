"""Evaluating a model that the experiment does not train: a saved one, or one raw feature."""

import dataclasses
import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from stsframe.components.capabilities import Fits
from stsframe.components.specs import Spec
from stsframe.config import tasks
from stsframe.config.library import Library
from stsframe.data import files, sources
from stsframe.experiment import yes_no
from stsframe.runtime.errors import UserError
from stsframe.scoring.pipeline import Workspace
from stsframe.scoring.scorer import Scorer, load_scorer
from stsframe.text.dataset import Dataset
from stsframe.text.languages import Language
from stsframe.text.outcome import Outcome
from stsframe.training import metrics, splits

log = logging.getLogger(__name__)


class Models:
    """Opens each of an experiment's models once."""

    def __init__(self, config: Spec, workspace: Workspace, given: Scorer | None) -> None:
        self._config, self._workspace, self._given = config, workspace, given
        self._open: dict[str, Scorer] = {}

    def get(self, recipe: Spec, test_set: str) -> Scorer:
        """A run whose sets trained apart has a model for each."""
        if self._given:
            return self._given
        given = self._config.get("model_copy") or self._config["model"]
        if given:
            own = [Path(given, *parts, test_set) for parts in ((), ("model",))]
            given = next((str(p) for p in own if (p / "model.json").exists()), given)
        if (key := given or repr(recipe)) not in self._open:
            self._open[key] = self._saved(given) if given else self._raw(recipe)
        return self._open[key]

    def _saved(self, given: str) -> Scorer:
        with self._workspace.stage("loading"):
            scorer = load_scorer(given)
        own, wanted = scorer.config["language"], self._config["language"]
        if own != wanted and not Language.named(own).varies:
            log.warning("the model is set up for %s, and the task is in %s", own, wanted)
        return scorer

    def _raw(self, recipe: Spec) -> Scorer:
        scorer = Scorer(recipe, self._workspace)
        if recipe["learner"]["name"] != "raw" or scorer.pipeline.offering(Fits):
            raise UserError(
                "a run that is untrained needs learner=raw, and features that learn nothing; "
                "add untrained=false to train this one"
            )
        width = len(scorer.pipeline.columns)
        scorer.learners.fit(np.zeros((2, width)), np.array([0.0, 1.0]), None, np.zeros(2, np.int64))
        scorer.threads = 1  # the workspace times one stage at a time
        return scorer


def predict(scorer: Scorer, name: str, gold: Dataset, scale: Sequence[float] | None) -> Outcome:
    """Scores moved from the model's scale to the task's, and labels if they are the gold's."""
    found = scorer.predict(gold.texts_a, gold.texts_b)
    outcome = Outcome(name, gold)
    if found.scores is not None:
        if scale is None and gold.scores is not None:
            scale = (0, 1) if metrics.is_yes_no(gold) else (min(gold.scores), max(gold.scores))
        (low, high), scores = (
            scale or scorer.scale,
            np.nan_to_num(found.scores, nan=scorer.scale[0]),
        )
        if (low, high) != tuple(scorer.scale):
            scores = low + (scores - scorer.scale[0]) * (high - low) / np.ptp(scorer.scale)
        outcome = Outcome(name, gold, scores)
    if found.labels and scorer.decision and metrics.is_yes_no(gold):
        return yes_no.answered(outcome, [label == scorer.decision.yes for label in found.labels])
    spelling = {label.casefold(): label for label in gold.labels or ()}
    if found.labels and any(label.casefold() in spelling for label in found.labels):
        labels = [spelling.get(label.casefold(), label) for label in found.labels]
        return dataclasses.replace(outcome, labels=labels)
    if found.scores is None:
        raise UserError(
            f"the model gives only the labels {', '.join(scorer.classes)}, which this task lacks"
        )
    return outcome


def warn_if_seen(scorer: Scorer, name: str, gold: Dataset, sets: Sequence[str]) -> int | None:
    """Warn if the model trained on a set, made of `sets`. Gives how many pairs, if known."""
    trained = {own["name"] for own in scorer.training_sets}
    catalogue = _catalogued(trained)
    tested = splits.keys(gold)
    counts = {}
    for other, source in catalogue.items():
        if other in sets and len(sets) == 1:
            counts[other] = set(tested)
        elif all(file not in files.manifest() or files.locate(file) for file in source["files"]):
            counts[other] = set(tested) & set(splits.keys(sources.read(source, None)[0]))
    seen = set().union(*counts.values())
    count = sum(key in seen for key in tested)
    pairs = zip(gold.texts_a, gold.texts_b, strict=True)
    if count:
        log.warning(
            "the model was trained on %d of the %d pairs of the set '%s' (in %s), "
            "so its figures there are too high",
            *(count, len(gold), name, ", ".join(other for other, own in counts.items() if own)),
        )
    elif set(sets) & catalogue.keys() or set(scorer.seen) & splits.checksums(pairs):
        log.warning(
            "the model was trained on pairs of the set '%s', so its figures there are too high",
            name,
        )
        return None
    elif not scorer.seen and (unread := sorted(catalogue.keys() - counts.keys())):
        log.warning(
            "the set '%s' may share pairs with the model's training sets, of which %d are not on "
            "this machine to check, such as %s",
            *(name, len(unread), unread[0]),
        )
    return count


def _catalogued(names: set[str]) -> Mapping[str, Spec]:
    library, found = Library(), {}
    for name in sorted(names & library.datasets().keys()):
        if source := tasks.source(library, name, name):
            found[name] = source
    return found
