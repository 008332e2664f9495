"""Trains a resolved config's models, and tests or validates them."""

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.components import model_config as system
from stsframe.components.specs import Spec
from stsframe.data import sources
from stsframe.experiment.workspace import Bench, BenchPairs, BenchPipeline
from stsframe.model import Model
from stsframe.runtime.errors import UserError
from stsframe.runtime.progress import progress
from stsframe.text.dataset import Dataset
from stsframe.text.outcome import Outcome
from stsframe.text.pairs import Pairs
from stsframe.training import splits

log = logging.getLogger(__name__)


@dataclass
class Plan:
    """One system and its training data, and the test sets that it serves."""

    system: Spec
    train: list[Spec]
    drop_overlap: bool
    sets: list[str] = field(default_factory=list)


def plans(config: Spec) -> list[Plan]:
    found: dict[str, Plan] = {}
    for name in config["task"]["sets"] or [None]:
        own = config | config["sets"].get(name, {})
        recipe = {key: own[key] for key in ("language", "seed", *system.KEYS)}
        plan = Plan(recipe, own["train"], own["drop_overlap"])
        plan = found.setdefault(json.dumps(vars(plan)), plan)
        plan.sets += [name] if name else []
    return list(found.values())


class Evaluation:
    """Checks the components, reads the data, and only then does the work."""

    def __init__(self, config: Spec) -> None:
        self.config = config
        self.bench = Bench(config["cache"])
        self.outcomes: list[Outcome] = []
        self.models: dict[str, Model] = {}
        self.checksums: dict[str, str] = {}
        self.overlap: dict[str, int] = {}
        self._plans = plans(config)
        self._pipelines = [BenchPipeline(plan.system, self.bench) for plan in self._plans]
        self._read: dict[str, Dataset] = {}

    def run(self) -> "Evaluation":
        wanted = self.config["task"]["sets"]
        with self.bench.stage("reading"):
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
                self._validate(plan, Model(pipeline))
            else:
                self._test(plan, Model(pipeline), own)
        if tests:
            self.outcomes.sort(key=lambda outcome: list(tests).index(outcome.name))
        return self

    def _data(self, source: Spec) -> Dataset:
        key = json.dumps(source)
        if key not in self._read:
            self._read[key], checksums = sources.read(source, self.config["task"]["scale"])
            self.checksums |= checksums
        return self._read[key]

    def _align(self, pipeline: BenchPipeline, tests: dict[str, Dataset]) -> None:
        if pipeline.aligner is None:
            raise UserError("this task scores word links, and the run has none; add aligner=NAME")
        pipeline.prepare()
        for name, data in tests.items():
            pairs = BenchPairs(data.texts_a, data.texts_b, self.bench, pretokenized=True)
            with self.bench.stage("aligning"):
                self.outcomes.append(Outcome(name, data, links=pairs.links(pipeline.aligner)))

    def _training(self, plan: Plan) -> tuple[Dataset, list[str]]:
        return splits.joined([(source["name"], self._data(source)) for source in plan.train])

    def _pairs(self, model: Model, parts: Sequence[Dataset]) -> Pairs:
        """All of a model's pairs in one batch, so that each distinct text is analysed once."""
        a = [text for data in parts for text in data.texts_a]
        b = [text for data in parts for text in data.texts_b]
        return BenchPairs(*model._ordered(a, b), self.bench, pretokenized=False)

    def _trainee(self, plan: Plan) -> Model:
        """A fresh model for the language of the training data."""
        language = self.config["task"]["train_language"] or plan.system["language"]
        return Model(BenchPipeline(system.in_language(plan.system, language), self.bench))

    def _fit(
        self, model: Model, pairs: Pairs, train: Dataset, groups: list[str], rows: NDArray[Any]
    ) -> Model:
        part = train.take(rows.tolist())
        with self.bench.stage("learning"):
            names = [groups[row] for row in rows.tolist()]
            scale = self.config["task"]["scale"]
            model._fit(pairs.take(rows), part.scores, part.labels, names, scale)
        return model

    def _final(self, plan: Plan, model: Model, *training: Any) -> None:
        """Fit the model that is kept, in the training data's language if that is another."""
        if self.config["task"]["train_language"] in (None, plan.system["language"]):
            self._fit(model, *training)
        else:
            model._adopt(self._fit(self._trainee(plan), *training))
        self.models |= dict.fromkeys(plan.sets or ["all"], model)

    def _test(self, plan: Plan, model: Model, tests: dict[str, Dataset]) -> None:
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
        apart = self.config["task"]["train_language"] not in (None, plan.system["language"])
        pairs = self._pairs(model, [*([] if apart else [train]), *tests.values()])
        log.info("training on %d pairs for %s", len(rows), ", ".join(tests))
        self._final(
            plan, model, self._pairs(model, [train]) if apart else pairs, train, groups, rows
        )
        start = 0 if apart else len(train)
        for name, data in progress(tests.items(), "testing", unit="set"):
            with self.bench.stage("predicting"):
                predicted = model._predict(pairs.take(np.arange(start, start + len(data))))
            self.outcomes.append(Outcome(name, data, *predicted))
            start += len(data)

    def _validate(self, plan: Plan, model: Model) -> None:
        train, groups = self._training(plan)
        pairs = self._pairs(model, [train])
        keys = splits.keys(train)
        held: dict[str, list[Any]] = {}
        folds = list(splits.folds(train, groups, self.config["folds"], self.config["seed"]))
        for name, rows in progress(folds, "validating", unit="fold"):
            tested = {keys[row] for row in rows.tolist()}
            rest = np.flatnonzero([key not in tested for key in keys])
            fitted = self._fit(self._trainee(plan), pairs, train, groups, rest)
            with self.bench.stage("predicting"):
                held.setdefault(name, []).append((rows, *fitted._predict(pairs.take(rows))))
        for name, parts in held.items():
            rows, scores, labels = (
                None if column[0] is None else np.concatenate(column)
                for column in zip(*parts, strict=True)
            )
            assert rows is not None
            order = np.argsort(rows)
            self.outcomes.append(
                Outcome(
                    f"{plan.sets[0]}: {name}" if len(self._plans) > 1 else name,
                    train.take(rows[order].tolist()),
                    None if scores is None else scores[order],
                    None if labels is None else labels[order].tolist(),
                )
            )
        self._final(plan, model, pairs, train, groups, np.arange(len(train)))
