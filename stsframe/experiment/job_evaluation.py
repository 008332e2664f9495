"""Evaluates a whole job, by a model or by any system."""

import logging
from collections.abc import Iterator
from typing import Any

import numpy as np

from stsframe.components.capabilities import ChecksClaims
from stsframe.components.specs import Spec
from stsframe.data import sources
from stsframe.documents.judge import judge_of
from stsframe.experiment import jobs
from stsframe.experiment.evaluation import Evaluation
from stsframe.experiment.plans import Plan
from stsframe.model import Model
from stsframe.runtime.errors import UserError
from stsframe.runtime.progress import progress
from stsframe.scoring.scorer import Scorer
from stsframe.text.dataset import Entities
from stsframe.training import metrics

log = logging.getLogger(__name__)


class JobEvaluation(Evaluation):
    """`system` stands in for the config's model. Without either, the run is trained first."""

    def __init__(self, config: Spec, system: Any = None) -> None:
        super().__init__(config, system._scorer if isinstance(system, Model) else None)
        self._system = None if isinstance(system, Model) else system
        self.job = config["task"]["job"] or "similarity"
        self.unmeasured = [] if self._system is None else ["mse"]

    def run(self) -> "JobEvaluation":
        task = self.config["task"]
        if self.config["folds"]:
            raise UserError("a system that is no model needs a test set, and takes no folds")
        with self.workspace.stage("reading"):
            tests = {name: self._checked(source) for name, source in task["sets"].items()}
        given = [f"{key}={value}" for key, value in self.config["job"].items()]
        settings = {"overrides": given} if given else {}
        settings |= {key: task[key] for key in ("answers", "wrong") if key in task}
        for plan in self._plans:
            system = Model(self._scorer(plan)) if self._system is None else self._system
            for name in progress(plan.sets, self.job, unit="set"):
                for shown, data in self._forms(name, tests[name]):
                    with self.workspace.stage(self.job):
                        self.outcomes.append(jobs.JOBS[self.job](system, shown, data, **settings))
        if self.trained_on:
            sets = ", ".join(self.trained_on)
            log.warning("the model was trained on %s, so its figures there are too high", sets)
        return self

    def _checked(self, source: Spec) -> Any:
        data, checksums = sources.read(source, self.config["task"]["scale"])
        self.checksums |= checksums
        name, tables = source["name"], self.job in ("linking", "lookup")
        if isinstance(data, Entities) != tables or (self.job == "lookup" and data.right is None):
            wanted = {"linking": "tables", "lookup": "two tables"}.get(self.job, "pairs")
            raise UserError(f"the set '{name}' does not hold {wanted}, which {self.job} needs")
        if tables and not data.repeated():
            raise UserError(
                f"the gold of the set '{name}' has no true pair, so nothing can be found"
            )
        if not tables and self.job != "similarity" and not metrics.is_yes_no(data):
            raise UserError(f"the gold of the set '{name}' must be yes and no")
        size = self.config["task"].get("sample") or source.get("sample")
        return data.sample(size) if size else data

    def _forms(self, name: str, data: Any) -> Iterator[tuple[str, Any]]:
        for form in self.config["task"].get("forms") or ["whole"]:
            if form == "whole":
                yield name, data
            elif (thinned := data.thinned(jobs.FORMS[form])).repeated() or form == "none":
                yield f"{name}-{form}", thinned

    def _scorer(self, plan: Plan) -> Scorer:
        if self.config["model"] or plan.untrained:
            scorer = self._ready.get(plan.model, plan.sets[0])
        else:
            scorer, (train, sets) = Scorer(plan.model, self.workspace), self._training(plan)
            if self.job == "support" and not scorer.pipeline.offering(ChecksClaims):
                raise UserError("this run checks no claims; build on support/fast")
            examples = self._examples(scorer, self._pairs(scorer, [train]), train, sets)
            self._fit(plan, scorer, examples, train, self._sample(np.arange(len(train))))
            # The job's texts are its own matter, and would only fill the cache.
            self.workspace.cache = None
        self.models |= dict.fromkeys(plan.sets, scorer)
        parts = [scorer, scorer.sameness, judge_of(scorer) if self.job == "support" else None]
        known = {own["name"] for part in parts if part for own in part.training_sets}
        for name in plan.sets:
            seen = self.config["task"]["sets"][name]["name"] in known
            self.overlap[name] = None if seen else 0
        return scorer
