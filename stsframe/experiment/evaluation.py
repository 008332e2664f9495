"""Trains a resolved config's models, and tests or validates them."""

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from stsframe.components import model_config
from stsframe.components.specs import Spec
from stsframe.data import sources
from stsframe.experiment.workspace import CachedPairs, CachedWorkspace
from stsframe.runtime.errors import UserError
from stsframe.runtime.progress import progress
from stsframe.scoring.pipeline import Pipeline
from stsframe.scoring.scorer import Scorer
from stsframe.text.dataset import Dataset
from stsframe.text.outcome import Outcome
from stsframe.text.pairs import Pairs
from stsframe.training import splits
from stsframe.training.fitting import Examples

log = logging.getLogger(__name__)


@dataclass
class Plan:
    """One model's config and its training data, and the test sets that it serves."""

    model: Spec
    train: list[Spec]
    drop_overlap: bool
    sets: list[str] = field(default_factory=list)


def plans(config: Spec) -> list[Plan]:
    found: dict[str, Plan] = {}
    for name in config["task"]["sets"] or [None]:
        own = config | config["sets"].get(name, {})
        recipe = {key: own[key] for key in ("language", "seed", *model_config.KEYS)}
        plan = Plan(recipe, own["train"], own["drop_overlap"])
        plan = found.setdefault(json.dumps(vars(plan)), plan)
        plan.sets += [name] if name else []
    return list(found.values())


class Evaluation:
    """Checks the components, reads the data, and only then does the work."""

    def __init__(self, config: Spec) -> None:
        self.config = config
        self.workspace = CachedWorkspace(config["cache"])
        self.outcomes: list[Outcome] = []
        self.models: dict[str, Scorer] = {}
        self.checksums: dict[str, str] = {}
        self.overlap: dict[str, int] = {}
        self._plans = plans(config)
        self._pipelines = [Pipeline(plan.model, self.workspace) for plan in self._plans]
        self._read: dict[str, Dataset] = {}

    def run(self) -> "Evaluation":
        wanted = self.config["task"]["sets"]
        with self.workspace.stage("reading"):
            tests = {} if self.config["folds"] else {k: self._data(v) for k, v in wanted.items()}
            for source in (source for plan in self._plans for source in plan.train):
                self._data(source)
        for plan, pipeline in zip(self._plans, self._pipelines, strict=True):
            own = {name: tests[name] for name in plan.sets if name in tests}
            if own and all(data.links is not None for data in own.values()):
                self._align(pipeline, own)
            elif not plan.train:
                raise UserError(f"the task '{self.config['task']['name']}' has no training data")
            elif self.config["folds"]:
                self._validate(plan, Scorer(plan.model, self.workspace))
            else:
                self._test(plan, Scorer(plan.model, self.workspace), own)
        if tests:
            self.outcomes.sort(key=lambda outcome: list(tests).index(outcome.name))
        return self

    def _data(self, source: Spec) -> Dataset:
        key = json.dumps(source)
        if key not in self._read:
            self._read[key], checksums = sources.read(source, self.config["task"]["scale"])
            self.checksums |= checksums
        return self._read[key]

    def _align(self, pipeline: Pipeline, tests: dict[str, Dataset]) -> None:
        if pipeline.aligner is None:
            raise UserError("this task scores word links, and the run has none; add aligner=NAME")
        pipeline.prepare()
        for name, data in tests.items():
            pairs = CachedPairs(data.texts_a, data.texts_b, self.workspace, pretokenized=True)
            with self.workspace.stage("aligning"):
                self.outcomes.append(Outcome(name, data, links=pairs.links(pipeline.aligner)))

    def _training(self, plan: Plan) -> tuple[Dataset, list[str]]:
        return splits.joined([(source["name"], self._data(source)) for source in plan.train])

    def _pairs(self, scorer: Scorer, parts: Sequence[Dataset]) -> Pairs:
        """All of a model's pairs in one batch, so that each distinct text is analysed once."""
        a = [text for data in parts for text in data.texts_a]
        b = [text for data in parts for text in data.texts_b]
        return CachedPairs(*scorer.ordered(a, b), self.workspace)

    def _examples(self, pairs: Pairs, train: Dataset, sets: list[str]) -> Examples:
        return Examples(pairs, train.scores, train.labels, sets, self.config["task"]["scale"])

    def _trainee(self, plan: Plan) -> Scorer:
        """A fresh model for the language of the training data."""
        language = self.config["task"]["train_language"] or plan.model["language"]
        return Scorer(model_config.in_language(plan.model, language), self.workspace)

    def _fit(self, plan: Plan, scorer: Scorer, examples: Examples, rows: Any = None) -> None:
        """Fit the model that is kept, in the training data's language if that is another."""
        if self.config["task"]["train_language"] in (None, plan.model["language"]):
            examples.fit(scorer, rows)
        else:
            fitted = examples.fit(self._trainee(plan), rows)
            scorer.set_state(fitted.get_state())
            scorer.scale, scorer.training_sets = fitted.scale, fitted.training_sets
        self.models |= dict.fromkeys(plan.sets or ["all"], scorer)

    def _test(self, plan: Plan, scorer: Scorer, tests: dict[str, Dataset]) -> None:
        train, groups = self._training(plan)
        seen = splits.keys(train)
        known, tested = set(seen), set()
        for name, data in tests.items():
            keys = splits.keys(data)
            tested.update(keys)
            self.overlap[name] = count = sum(key in known for key in keys)
            if count:
                fate = (
                    "dropped from training" if plan.drop_overlap else "drop_overlap=true drops them"
                )
                log.warning(
                    "%d of the %d pairs of the set '%s' are also in the training data (%s)",
                    *(count, len(data), name, fate),
                )
        rows = np.flatnonzero([not (plan.drop_overlap and key in tested) for key in seen])
        apart = self.config["task"]["train_language"] not in (None, plan.model["language"])
        pairs = self._pairs(scorer, [*([] if apart else [train]), *tests.values()])
        log.info("training on %d pairs for %s", len(rows), ", ".join(tests))
        own = self._pairs(scorer, [train]) if apart else pairs.take(np.arange(len(train)))
        self._fit(plan, scorer, self._examples(own, train, groups), rows)
        start = 0 if apart else len(train)
        for name, data in progress(tests.items(), "testing", unit="set"):
            with self.workspace.stage("predicting"):
                predicted = scorer.batch_answers(pairs.take(np.arange(start, start + len(data))))
            self.outcomes.append(Outcome(name, data, *predicted))
            start += len(data)

    def _validate(self, plan: Plan, scorer: Scorer) -> None:
        train, groups = self._training(plan)
        examples = self._examples(self._pairs(scorer, [train]), train, groups)
        keys, count = splits.keys(train), self.config["folds"]
        if count == "sets":
            by_set = splits.by_set(keys, groups)
            folds, reported = [*by_set.values()], {name: rows for name, (_, rows) in by_set.items()}
        elif count > len(set(keys)):
            raise UserError(
                f"folds={count} is more than the {len(set(keys))} distinct training pairs"
            )
        else:
            folds = splits.folds(keys, count, self.config["seed"])
            reported = {"validation": np.arange(len(train))}
        scores, labels = examples.cross_validate(lambda: self._trainee(plan), folds)
        for name, rows in reported.items():
            self.outcomes.append(
                Outcome(
                    f"{plan.sets[0]}: {name}" if len(self._plans) > 1 else name,
                    train.take(rows.tolist()),
                    None if scores is None else scores[rows],
                    None if labels is None else labels[rows].tolist(),
                )
            )
        self._fit(plan, scorer, examples)
