"""The typed core of a model, on which search, documents, training and experiments build."""

import functools
import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from stsframe.components.capabilities import Embeds, FindsConflicts, GivesLabels, is_threadsafe
from stsframe.components.model_config import Output, Search
from stsframe.components.protocols import Finding, State
from stsframe.components.specs import Spec, walk
from stsframe.runtime.errors import UserError, unknown
from stsframe.runtime.remote import mapped
from stsframe.runtime.threads import in_threads, spans, thread_count
from stsframe.scoring import storage
from stsframe.scoring.foreign import LanguageAdvice
from stsframe.scoring.learners import Learners
from stsframe.scoring.pipeline import Pipeline, Workspace, pins
from stsframe.text.columns import tidy
from stsframe.text.pairs import Pairs

if TYPE_CHECKING:
    from stsframe.scoring.long_texts import Partners

log = logging.getLogger(__name__)

T = TypeVar("T")
Texts = Sequence[str]

# Characters. From the first number to the second, a score passes from the learner to the passages.
_BOTH_LONG, _ONE_LONG = (200, 450), (800, 1600)


@dataclass(frozen=True)
class Prediction:
    """One entry a pair. `conflicts` holds the kinds found, space-separated.

    A pair with a blank or missing text (None or NaN) has a NaN score and an empty label. `scores`
    or `labels` is None if the model gives none.
    """

    scores: NDArray[np.float64] | None
    labels: list[str] | None
    conflicts: list[str]


class Scorer:
    """A pipeline, its learners, and the rules that turn their answers into scores and labels.

    Methods that take `Pairs` do one batch. Those that take two lists of texts cut them into
    batches, and use threads if every component allows it.
    """

    def __init__(self, config: Spec, workspace: Workspace | None = None) -> None:
        self.config = config
        self.pipeline = Pipeline(config, workspace)
        if not config["features"] or not config["learner"]:
            lacking = "learner" if config["features"] else "features"
            raise UserError(f"this run has no {lacking}; add {lacking}=NAME, or choose another run")
        self.learners = Learners(config, self.pipeline.columns)
        self.output = Output(**config["output"])
        self.search = Search(**config.get("search", {}))
        self.scale: tuple[float, float] = (0.0, 1.0)
        self.training_sets: list[dict[str, Any]] = []
        self.seen: list[int] = []
        self.info: dict[str, Any] = {}
        self.threads: int | None = None
        self.decision: storage.Decision | None = None
        self.same_label = self.search.same_label
        self.advice: LanguageAdvice | None = None
        self._parts = [*self.pipeline.parts, *walk(self.learners.prototype)]
        self._threadsafe = all(map(is_threadsafe, self._parts))

    @property
    def classes(self) -> list[str]:
        return [self.decision.no, self.decision.yes] if self.decision else self.learners.classes

    @property
    def is_fitted(self) -> bool:
        return self.learners.regressor is not None or self.learners.classifier is not None

    @property
    def gives_scores(self) -> bool:
        """False for a model of labels alone. An error if it is not fitted."""
        self.check_fitted()
        return self.learners.regressor is not None

    @property
    def conflict_rules(self) -> list[Spec]:
        """The specs of the extractors that find conflicts."""
        return [self.config["features"][key] for key in self.pipeline.offering(FindsConflicts)]

    @functools.cached_property
    def encoder(self) -> str | None:
        """The key of the extractor that `embed` uses, if any can."""
        keys = list(self.pipeline.offering(Embeds))
        if self.search.encoder is not None and self.search.encoder not in keys:
            raise UserError(f"search.encoder: {unknown('encoder', self.search.encoder, keys)}")
        if self.search.encoder is None and len(keys) > 1:
            log.warning(
                "the features %s all give vectors; using '%s' (set search.encoder to choose)",
                *(", ".join(keys), keys[-1]),
            )
        return self.search.encoder or (keys[-1] if keys else None)

    def check_fitted(self) -> None:
        if not self.is_fitted:
            raise UserError("this model is not fitted yet; call fit first")

    def ordered(self, a: Texts, b: Texts) -> tuple[Texts, Texts]:
        """The texts as the model sees them: tidy, and sorted within a pair if it is symmetric."""
        a, b = list(map(tidy, a)), list(map(tidy, b))
        return (list(map(min, a, b)), list(map(max, a, b))) if self.output.symmetric else (a, b)

    def pairs(self, a: Texts, b: Texts) -> Pairs:
        return Pairs(*self.ordered(a, b))

    def long_pairs(self, pairs: Pairs) -> "dict[int, tuple[float, Partners]]":
        """The pairs that are compared passage by passage, and how much of the score that makes."""
        if not self.output.passages or max(map(len, pairs.texts), default=0) <= _BOTH_LONG[0]:
            return {}
        return pairs.memo((Scorer.long_pairs, id(self)), lambda: self._long_pairs(pairs))

    def _long_pairs(self, pairs: Pairs) -> "dict[int, tuple[float, Partners]]":
        from stsframe.scoring.long_texts import documents, partners

        lengths = np.array(list(map(len, pairs.texts)))
        shorter, longer = np.sort([lengths[pairs.a], lengths[pairs.b]], axis=0)
        shares = np.maximum(
            np.interp(shorter, _BOTH_LONG, (0, 1)), np.interp(longer, _ONE_LONG, (0, 1))
        )
        self.pipeline.prepare()
        embed = self.pipeline.extractors[self.encoder].embed if self.encoder else None
        rows = np.flatnonzero((shares > 0) & (shorter > 0)).tolist()
        read = documents((t for row in rows for t in pairs[row]), self.config["language"], embed)
        found = {}
        for row in rows:
            one, other = (read[text] for text in pairs[row])
            if len(one.texts) + len(other.texts) > 2:
                found[row] = float(shares[row]), partners(one, other)
        return found

    def batch_scores(self, pairs: Pairs, matrix: NDArray[Any] | None = None) -> NDArray[np.float64]:
        long = self.long_pairs(pairs)
        if not long:
            return self.whole_scores(pairs, matrix)
        shares = np.zeros(len(pairs))
        shares[list(long)] = [share for share, _ in long.values()]
        scores, rows = np.zeros(len(pairs)), np.flatnonzero(shares < 1)
        if len(rows):
            known = None if matrix is None else matrix[rows]
            scores[rows] = self.whole_scores(_some(pairs, rows.tolist()), known)
        a = [text for _, one in long.values() for text in one.a]
        b = [text for _, one in long.values() for text in one.b]
        parts = [self.whole_scores(self.pairs(a[span], b[span])) for span in spans(a, b, 1)]
        (low, high), done = self.scale, 0
        units = (np.concatenate([np.empty(0), *parts]) - low) / (high - low)
        for row, (share, one) in long.items():
            covered = low + (high - low) * one.coverage(units[done : done + len(one.a)])
            scores[row] += share * (covered - scores[row])
            done += len(one.a)
        return scores

    def whole_scores(self, pairs: Pairs, matrix: NDArray[Any] | None = None) -> NDArray[np.float64]:
        """The learner's scores, with each text taken as one piece."""
        scores = self.learners.scores(self.pipeline.matrix(pairs) if matrix is None else matrix)
        if self.output.clip:
            scores = scores.clip(*self.scale)
        if self.output.identical:
            scores = np.where(pairs.a == pairs.b, self.scale[1], scores)
        return scores

    def batch_answers(
        self, pairs: Pairs, matrix: NDArray[Any] | None = None
    ) -> tuple[NDArray[np.float64] | None, list[str] | None]:
        """Scores and labels, as far as the learners give them."""
        if matrix is None and self.learners.classes:
            matrix = self.pipeline.matrix(pairs)
        scores = self.batch_scores(pairs, matrix) if self.gives_scores else None
        if scores is not None and (rule := self.decision):
            return scores, [rule.yes if yes else rule.no for yes in scores >= rule.threshold]
        return scores, self.learners.labels(matrix) if matrix is not None and self.classes else None

    def batch_findings(self, pairs: Pairs) -> list[Finding]:
        """Of long texts, the conflicts between passages that are versions of each other."""
        long = {row: one for row, (share, one) in self.long_pairs(pairs).items() if share >= 0.5}
        if not long:
            return self.pipeline.findings(pairs)
        asked = [(row, *pairs[row]) for row in range(len(pairs)) if row not in long]
        for row, one in long.items():
            asked += [(row, one.a[k], one.b[k]) for k in np.flatnonzero(one.twins)]
        if not asked:
            return []
        rows, a, b = zip(*asked, strict=True)
        return [one._replace(pair=rows[one.pair]) for one in self.pipeline.findings(Pairs(a, b))]

    def batch_conflicts(self, pairs: Pairs) -> list[str]:
        conflicts = [""] * len(pairs)
        for pair, kind in sorted({found[:2] for found in self.batch_findings(pairs)}):
            conflicts[pair] = f"{conflicts[pair]} {kind}".lstrip()
        return conflicts

    def in_batches(self, work: Callable[[Texts, Texts], T], a: Texts, b: Texts) -> list[T]:
        if self.advice:
            self.advice.notice(a, b)
        threads = (self.threads or thread_count()) if self._threadsafe and len(a) > 1 else 1
        return list(in_threads(lambda span: work(a[span], b[span]), spans(a, b, threads), threads))

    def features(self, a: Texts, b: Texts) -> NDArray[np.float64]:
        parts = self.in_batches(lambda a, b: self.pipeline.matrix(self.pairs(a, b)), a, b)
        return np.vstack([np.empty((0, len(self.pipeline.columns))), *parts])

    def scores(self, a: Texts, b: Texts, scheduler: str | None = None) -> NDArray[np.float64]:
        """NaN where a text is blank."""
        if not self.gives_scores:
            raise UserError("this model predicts labels, not scores; use predict")

        def scores(a: Texts, b: Texts) -> "NDArray[np.float64]":
            pairs = self.pairs(a, b)
            return _blanked(self.batch_scores(pairs), pairs, np.nan)

        if scheduler:
            work = ((None, (a[span], b[span])) for span in spans(a, b, 1))
            parts = [found.scores for _, found in mapped(self.predictor, work, scheduler)]
        else:
            parts = self.in_batches(scores, a, b)
        return np.concatenate([np.empty(0), *parts])

    def conflicts(self, a: Texts, b: Texts) -> list[str]:
        """The kinds of conflict in each pair, space-separated."""
        parts = self.in_batches(lambda a, b: self.batch_conflicts(self.pairs(a, b)), a, b)
        return [kinds for part in parts for kinds in part]

    def predict(self, a: Texts, b: Texts) -> Prediction:
        self.check_fitted()
        labellers = [] if self.classes else list(self.pipeline.offering(GivesLabels).values())

        def predict(a: Texts, b: Texts) -> tuple[Any, Any, list[str]]:
            pairs = self.pairs(a, b)
            scores, labels = self.batch_answers(pairs)
            if labellers:  # entailment has a direction: keep the texts in their order
                labels = list(labellers[0].labels(Pairs(a, b) if self.output.symmetric else pairs))
            conflicts = _blanked(self.batch_conflicts(pairs), pairs, "")
            return _blanked(scores, pairs, np.nan), _blanked(labels, pairs, ""), conflicts

        parts = self.in_batches(predict, a, b)
        return Prediction(
            np.concatenate([np.empty(0), *(p[0] for p in parts)]) if self.gives_scores else None,
            [label for part in parts for label in part[1]] if self.classes or labellers else None,
            [kinds for part in parts for kinds in part[2]],
        )

    def predictor(self, threads: int | None) -> Callable[[Sequence[Texts]], Prediction]:
        """`predict` as a job for `runtime.remote`."""
        self.threads = threads or self.threads
        return lambda sides: self.predict(*sides)

    def embed(self, texts: Texts) -> NDArray[np.float32]:
        """A unit vector a text, from the extractor that `encoder` names."""
        if self.encoder is None:
            raise UserError("none of this model's features gives vectors")
        self.pipeline.prepare()
        embed, given = self.pipeline.extractors[self.encoder].embed, texts or [""]
        parts = self.in_batches(lambda a, _: embed(a), given, given)
        return np.concatenate(parts, dtype=np.float32)[: len(texts)]

    def get_state(self) -> State:
        self.check_fitted()
        return {"learners": self.learners.get_state(), "features": self.pipeline.get_state()}

    def set_state(self, state: State) -> None:
        self.pipeline.set_state(state["features"])
        self.learners.set_state(state["learners"])

    def header(self) -> storage.Saved:
        """All that a saved model holds beside its state."""
        return storage.Saved(
            config=self.config,
            plugins=storage.plugins(self._parts),
            features=[column.name for column in self.pipeline.columns],
            scale=self.scale,
            training_sets=self.training_sets,
            pins=pins(self.pipeline.parts),
            seen=self.seen,
            info=self.info,
            decision=self.decision,
            same_label=self.same_label,
        )

    def save(self, folder: Path) -> None:
        storage.write(folder, self.header(), self.get_state())

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is built from plain data, since components hold locks and loaded resources."""
        state = self.get_state() if self.is_fitted else None
        return _restored, (self.header(), state, Path("(a copy)")), {"threads": self.threads}


def _some(pairs: Pairs, rows: list[int]) -> Pairs:
    """Unlike `Pairs.take`, this does not have the other pairs' texts analysed."""
    return Pairs(*([pairs.texts[k] for k in side[rows].tolist()] for side in (pairs.a, pairs.b)))


def _blanked(column: Any, pairs: Pairs, blank: object) -> Any:
    """The column, with `blank` for each pair that has a blank text."""
    if column is not None and "" in pairs.texts:
        column, empty = column.copy(), pairs.texts.index("")
        for row in np.flatnonzero((pairs.a == empty) | (pairs.b == empty)).tolist():
            column[row] = blank
    return column


def _restored(saved: storage.Saved, state: State | None, folder: Path) -> Scorer:
    with storage.damage(folder):
        scorer = Scorer(saved.config)
        if [column.name for column in scorer.pipeline.columns] != saved.features:
            raise ValueError("the installed plugins give other features than it was trained on")
        if state is not None:
            scorer.set_state(state)
    storage.check_pins(folder, saved.pins, pins(scorer.pipeline.parts))
    scorer.scale, scorer.training_sets, scorer.info = saved.scale, saved.training_sets, saved.info
    scorer.decision, scorer.same_label = saved.decision, saved.same_label or scorer.same_label
    scorer.seen = saved.seen
    return scorer


def load_scorer(name_or_dir: str | os.PathLike[str] = "default") -> Scorer:
    """A shipped model, or a saved one."""
    folder = storage.find(name_or_dir)
    scorer = _restored(*storage.read(folder), folder)
    if name_or_dir == "default":
        scorer.advice = LanguageAdvice()
    return scorer
