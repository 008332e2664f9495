"""Tests or validates a resolved config's models, which it trains unless they come trained."""

import json
import logging
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.components import model_config
from stsframe.components.specs import Spec
from stsframe.data import sources
from stsframe.experiment import untrained, yes_no
from stsframe.experiment.plans import Plan, plans, sample
from stsframe.experiment.workspace import CachedPairs, CachedWorkspace
from stsframe.runtime.errors import UserError
from stsframe.runtime.progress import progress
from stsframe.scoring.pipeline import Pipeline
from stsframe.scoring.scorer import Scorer
from stsframe.scoring.storage import Decision
from stsframe.text.dataset import Dataset
from stsframe.text.outcome import Outcome
from stsframe.text.pairs import Pairs
from stsframe.training import metrics, splits
from stsframe.training.fitting import Examples
from stsframe.training.splits import Split

log = logging.getLogger(__name__)


class Evaluation:
    """Checks the components, reads the data, and only then does the work.

    `scorer` stands in for the config's model.
    """

    def __init__(self, config: Spec, scorer: Scorer | None = None) -> None:
        self.config = config
        self.workspace = CachedWorkspace(config["cache"])
        self.outcomes: list[Outcome] = []
        self.models: dict[str, Scorer] = {}
        self.checksums: dict[str, str] = {}
        self.overlap: dict[str, int | None] = {}
        self.thresholds: dict[str, float] = {}
        self.training_pairs = 0
        self.unmeasured: list[str] = []
        # By set, or by the first set that a model serves: features, as far as they were needed.
        self.features: dict[str, NDArray[np.float64]] = {}
        self.training: dict[str, tuple[Dataset, NDArray[np.float64]]] = {}
        self._plans = plans(config)
        self._pipelines = [Pipeline(plan.model, self.workspace) for plan in self._plans]
        self._ready = untrained.Models(config, self.workspace, scorer)
        self._read: dict[str, Dataset] = {}

    def run(self) -> "Evaluation":
        wanted = self.config["task"]["sets"]
        with self.workspace.stage("reading"):
            tests = {} if self.config["folds"] else {k: self._data(v) for k, v in wanted.items()}
            trained = [] if self.config["model"] else [p for p in self._plans if not p.untrained]
            known = [self._data(source) for plan in trained for source in plan.train]
        if self.config["train_size"] and not known:
            raise UserError("this run trains nothing, so it takes no train_size")
        self._check_metrics(list(tests.values()) or known)
        for plan, pipeline in zip(self._plans, self._pipelines, strict=True):
            own = {name: tests[name] for name in plan.sets if name in tests}
            if own and all(data.links is not None for data in own.values()):
                self._align(plan, pipeline, own)
            elif not plan.train and (plan in trained or not own):
                raise UserError(f"the task '{self.config['task']['name']}' has no training data")
            elif plan not in trained:
                self._as_it_is(plan, own)
            elif self.config["folds"]:
                self._validate(plan, Scorer(plan.model, self.workspace))
            else:
                self._test(plan, Scorer(plan.model, self.workspace), own)
        if tests:
            self.outcomes.sort(key=lambda outcome: list(tests).index(outcome.name))
        return self

    @property
    def trained_on(self) -> list[str]:
        return [name for name, count in self.overlap.items() if count != 0]

    def metric_names(self, outcome: Outcome) -> list[str]:
        names = self.config["metrics"] or metrics.defaults(outcome.gold)
        return [name for name in names if name not in self.unmeasured]

    def _data(self, source: Spec) -> Dataset:
        key = json.dumps(source)
        if key not in self._read:
            self._read[key], checksums = sources.read(source, self.config["task"]["scale"])
            self.checksums |= checksums
        return self._read[key]

    def _check_metrics(self, golds: list[Dataset]) -> None:
        for name in self.config["metrics"] or ():
            if golds and not any(metrics.applies(name, gold) for gold in golds):
                task = self.config["task"]["name"]
                raise UserError(f"the task '{task}' cannot give {name}: {metrics.needs(name)}")

    def _align(self, plan: Plan, pipeline: Pipeline, tests: dict[str, Dataset]) -> None:
        if self.config["model"]:
            scorer = self._ready.get(plan.model, plan.sets[0])
            self.models |= dict.fromkeys(plan.sets, scorer)
            pipeline = scorer.pipeline
        if pipeline.aligner is None:
            raise UserError("this task scores word links, and the run has none; add aligner=NAME")
        pipeline.prepare()
        for name, data in tests.items():
            pairs = CachedPairs(data.texts_a, data.texts_b, self.workspace, pretokenized=True)
            with self.workspace.stage("aligning"):
                self.outcomes.append(Outcome(name, data, links=pairs.links(pipeline.aligner)))

    def _called(self, name: str) -> str:
        """A task's only set is named `test`, whichever split of it is in use."""
        return str(self.config["task"]["split"] if name == "test" else name)

    def _training(self, plan: Plan) -> tuple[Dataset, list[str]]:
        parts = ((source, self._data(source)) for source in plan.train)
        return splits.joined(
            [(own["name"], data.sample(own.get("sample") or len(data))) for own, data in parts]
        )

    def _pairs(self, scorer: Scorer, parts: Sequence[Dataset]) -> Pairs:
        """All of a model's pairs in one batch, so that each distinct text is analysed once."""
        a = [text for data in parts for text in data.texts_a]
        b = [text for data in parts for text in data.texts_b]
        return CachedPairs(*scorer.ordered(a, b), self.workspace)

    def _decides(self, scorer: Scorer, train: Dataset) -> bool:
        """Whether yes and no are told apart by a threshold on the score, as `train` does it."""
        wanted = self.config["task"]["labels_from"] == "threshold" and metrics.is_yes_no(train)
        return wanted and "score" in scorer.learners.prototype.targets

    def _examples(self, scorer: Scorer, pairs: Pairs, train: Dataset, sets: list[str]) -> Examples:
        labels = None if self._decides(scorer, train) else train.labels
        return Examples(pairs, train.scores, labels, sets, self.config["task"]["scale"])

    def _sample(self, rows: NDArray[Any]) -> NDArray[Any]:
        return sample(rows, self.config["train_size"], self.config["seed"])

    def _trainee(self, plan: Plan) -> Scorer:
        """A fresh model for the language of the training data."""
        language = self.config["task"]["train_language"] or plan.model["language"]
        return Scorer(model_config.in_language(plan.model, language), self.workspace)

    def _fit(
        self, plan: Plan, scorer: Scorer, examples: Examples, train: Dataset, rows: Any
    ) -> None:
        """Fit the model that is kept, in the training data's language if that is another."""
        if self.config["task"]["train_language"] in (None, plan.model["language"]):
            examples.fit(scorer, rows)
        else:
            fitted = examples.fit(self._trainee(plan), rows)
            scorer.set_state(fitted.get_state())
            scorer.scale, scorer.training_sets = fitted.scale, fitted.training_sets
            scorer.seen = fitted.seen
        self.models |= dict.fromkeys(plan.sets or ["all"], scorer)
        self.training_pairs = max(self.training_pairs, len(rows))
        self.training[(plan.sets or ["all"])[0]] = train.take(rows.tolist()), examples.learnt_from

    def _test(self, plan: Plan, scorer: Scorer, tests: dict[str, Dataset]) -> None:
        train, groups = self._training(plan)
        seen = splits.keys(train)
        tested = {key for data in tests.values() for key in splits.keys(data)}
        rows = np.flatnonzero([not (plan.drop_overlap and key in tested) for key in seen])
        rows = self._sample(rows)
        known = {seen[row] for row in rows.tolist()} if self.config["train_size"] else set(seen)
        for name, data in tests.items():
            self.overlap[name] = count = sum(key in known for key in splits.keys(data))
            if count:
                fate = (
                    "dropped from training" if plan.drop_overlap else "drop_overlap=true drops them"
                )
                log.warning(
                    "%d of the %d pairs of the set '%s' are also in the training data (%s)",
                    *(count, len(data), self._called(name), fate),
                )
        # Larger samples share the cached features of the whole.
        if self.config["train_size"] and 10 * len(rows) < len(train):
            train, groups = train.take(rows.tolist()), [groups[row] for row in rows.tolist()]
            rows = np.arange(len(train))
        apart = self.config["task"]["train_language"] not in (None, plan.model["language"])
        pairs = self._pairs(scorer, [*([] if apart else [train]), *tests.values()])
        log.info("training on %d pairs for %s", len(rows), ", ".join(map(self._called, tests)))
        own = self._pairs(scorer, [train]) if apart else pairs.take(np.arange(len(train)))
        examples, cut = self._examples(scorer, own, train, groups), None
        if self._decides(scorer, train):
            cut = yes_no.threshold(examples, lambda: self._trainee(plan), train, rows)
        self._fit(plan, scorer, examples, train, rows)
        if cut is not None:
            scorer.decision = Decision(cut, *metrics.answer_names(train))
            self.thresholds |= dict.fromkeys(tests, cut)
        start = 0 if apart else len(train)
        for name, data in progress(tests.items(), "testing", unit="set"):
            own = pairs.take(np.arange(start, start + len(data)))
            with self.workspace.stage("predicting"):
                self.features[name] = scorer.pipeline.matrix(own)
                outcome = Outcome(name, data, *scorer.batch_answers(own, self.features[name]))
            self.outcomes.append(yes_no.decided(outcome, cut))
            start += len(data)

    def _folds(self, train: Dataset, groups: list[str]) -> tuple[list[Split], dict[str, Any]]:
        """The folds, and the rows of each set that is reported."""
        keys, count = splits.keys(train), self.config["folds"]
        if count == "sets":
            by_set = splits.by_set(keys, groups)
            return [*by_set.values()], {name: rows for name, (_, rows) in by_set.items()}
        if count > len(set(keys)):
            raise UserError(
                f"folds={count} is more than the {len(set(keys))} distinct training pairs"
            )
        seed, everything = self.config["seed"], {"validation": np.arange(len(train))}
        if train.groups:
            return splits.by_group(keys, train.groups, count, seed), everything
        return splits.folds(keys, count, seed), everything

    def _report(self, plan: Plan, whole: Outcome, reported: dict[str, Any]) -> None:
        for name, rows in reported.items():
            self.outcomes.append(
                Outcome(
                    f"{plan.sets[0]}: {name}" if len(self._plans) > 1 else name,
                    whole.gold.take(rows.tolist()),
                    None if whole.scores is None else whole.scores[rows],
                    None if whole.labels is None else [whole.labels[row] for row in rows.tolist()],
                )
            )

    def _validate(self, plan: Plan, scorer: Scorer) -> None:
        train, groups = self._training(plan)
        examples = self._examples(scorer, self._pairs(scorer, [train]), train, groups)
        folds, reported = self._folds(train, groups)
        sampled = [(self._sample(rest), rows) for rest, rows in folds]
        scores, labels = examples.cross_validate(lambda: self._trainee(plan), sampled)
        whole = Outcome("", train, scores, None if labels is None else labels.tolist())
        self._fit(plan, scorer, examples, train, self._sample(np.arange(len(train))))
        self.training_pairs = round(np.mean([len(rest) for rest, _ in sampled]))
        if self._decides(scorer, train):
            scorer.decision = Decision(yes_no.best(whole), *metrics.answer_names(train))
            whole = yes_no.decided_in_folds(whole, folds)
        self._report(plan, whole, reported)

    def _as_it_is(self, plan: Plan, tests: dict[str, Dataset]) -> None:
        """Evaluate without training. The training data serves only to choose a threshold."""
        scale = self.config["task"]["scale"]
        for name in tests or [(plan.sets or ["all"])[0]]:
            scorer = self._ready.get(plan.model, name)
            self.models[name] = scorer
            data, groups = (tests[name], []) if tests else self._training(plan)
            given = [self.config["task"]["sets"][name]] if tests else plan.train
            shown = name if tests else "validation"
            names = [own["name"] for source in given for own in source.get("pooled", [source])]
            self.overlap[shown] = untrained.warn_if_seen(scorer, self._called(shown), data, names)
            with self.workspace.stage("predicting"):
                outcome = untrained.predict(scorer, name, data, scale)
            undecided = metrics.is_yes_no(data) and outcome.labels is None
            if not tests:
                folds, reported = self._folds(data, groups)
                outcome = yes_no.decided_in_folds(outcome, folds) if undecided else outcome
                self._report(plan, outcome, reported)
                continue
            if undecided and plan.train and metrics.is_yes_no(train := self._training(plan)[0]):
                self.thresholds[name] = yes_no.best(untrained.predict(scorer, "", train, scale))
            self.outcomes.append(yes_no.decided(outcome, self.thresholds.get(name)))
