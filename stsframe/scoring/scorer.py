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

from stsframe.components.capabilities import (
    ComparesRecords,
    Embeds,
    FindsConflicts,
    FindsDifferences,
    GivesLabels,
    is_threadsafe,
)
from stsframe.components.model_config import Output, Search, in_language
from stsframe.components.protocols import Finding, State
from stsframe.components.specs import Spec, walk
from stsframe.runtime.errors import UserError, unknown
from stsframe.runtime.remote import mapped
from stsframe.runtime.threads import in_threads, spans, thread_count
from stsframe.scoring import storage
from stsframe.scoring.foreign import LanguageAdvice
from stsframe.scoring.learners import Learners
from stsframe.scoring.pipeline import Pipeline, Workspace, pins
from stsframe.scoring.shared_text import KEPT, without_shared
from stsframe.text.columns import tidy
from stsframe.text.languages import Language
from stsframe.text.pairs import Pairs

if TYPE_CHECKING:
    from stsframe.scoring.long_texts import Partners

log = logging.getLogger(__name__)

T = TypeVar("T")
Texts = Sequence[str]

# Characters. From the first number to the second, a score passes from the learner to the passages.
_BOTH_LONG, _ONE_LONG = (200, 450), (800, 1600)
# With nothing else to go by, `same` is even at this share of the scale, and this steep there.
_EVEN, _STEEP = 0.8, 20.0


@dataclass(frozen=True)
class Prediction:
    """One entry a pair. `conflicts` holds the kinds found, space-separated.

    `same` is the chance that the texts say or name the same thing. A pair with a blank or missing
    text (None or NaN) has NaN for both numbers, and an empty label. `scores` or `labels` is None
    if the model gives none.
    """

    scores: NDArray[np.float64] | None
    labels: list[str] | None
    conflicts: list[str]
    same: NDArray[np.float64]


@dataclass(frozen=True)
class Judgement(Prediction):
    """`near` is how far two texts agree but for a word or two, or after a long shared stretch.

    `replaced` is the part of 1 - `same` that is due to more than words that one text adds.
    """

    near: NDArray[np.float64]
    replaced: NDArray[np.float64]


class Scorer:
    """A pipeline, its learners, and the rules that turn their answers into scores and labels.

    Methods that take `Pairs` do one batch. Those that take two lists of texts cut them into
    batches, and use threads if every component allows it.

    `sameness` is the scorer whose score is this one's `same`, if one was fitted for it, and
    `confidence` likewise holds the weights of a match's confidence.
    """

    def __init__(
        self, config: Spec, workspace: Workspace | None = None, beside: "Scorer | None" = None
    ) -> None:
        self.config = config
        self.pipeline: Pipeline = Pipeline(config, workspace, beside.pipeline if beside else None)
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
        self.sameness: Scorer | None = None
        self.confidence: dict[str, dict[str, float]] = {}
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
        read = documents(map(pairs.__getitem__, rows), self.config["language"], embed)
        found = {}
        for row in rows:
            one, other = map(read.get, pairs[row])
            if one and other and len(one.texts) + len(other.texts) > 2:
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

    @functools.cached_property
    def _borrowed(self) -> "Scorer | None":
        """The `sameness` of its cascade's model or the default, reading this model's language."""
        if not self.search.fallback or self.pipeline.offering(ComparesRecords):
            return None
        folder = storage.SHIPPED / (self.search.cascade or "default")
        saved, state = storage.read(folder)
        assert saved.same
        if not Language.named(language := self.config["language"]).english:
            saved.same.config, saved.same.pins = in_language(saved.same.config, language), {}
        return _restored(saved.same, state["same"], folder, self)

    def batch_sameness(self, pairs: Pairs) -> NDArray[np.float64] | None:
        """`same`, `near` and `replaced` by its own `sameness`, or else a borrowed one."""
        judge = self.sameness or self._borrowed
        if judge is None:
            return None
        finders = judge.pipeline.offering(FindsDifferences).values()

        def judged(pairs: Pairs) -> NDArray[np.float64]:
            twins = next((one.twins(pairs) for one in finders), np.zeros((2, len(pairs))))
            return np.vstack([judge.whole_scores(pairs), twins])

        if not self.output.symmetric:
            pairs = judge.pairs(*([pairs.texts[k] for k in side] for side in (pairs.a, pairs.b)))
        cut = _cut(pairs)
        found = judged(pairs) if len(cut) < len(pairs) else np.empty((3, len(pairs)))
        if cut:
            found[:, list(cut)] = judged(judge.pairs(*zip(*cut.values(), strict=True)))
            found[1, list(cut)] = 1
        return found

    def batch_same(self, pairs: Pairs) -> NDArray[np.float64]:
        return self._same(pairs, None)[0]

    def _same(self, pairs: Pairs, scores: NDArray[Any] | None) -> tuple[NDArray[Any], ...]:
        """A model that learnt from its user what counts as the same goes by that."""
        known, rule, (low, high) = self.batch_sameness(pairs), self.decision, self.scale
        if not self.gives_scores:
            [label] = [self.same_label] if self.same_label else self._labels(Pairs(["0"], ["0"]))
            same = self.learners.chances(self.pipeline.matrix(pairs), label)
        elif rule is None and known is not None:
            same = known[0]
        else:
            even = rule.threshold if rule else low + _EVEN * (high - low)
            steep, borrowed, bias = rule.same if rule else (_STEEP, 0, 0)
            scores = self.batch_scores(pairs) if scores is None else scores
            odds = steep * (scores - even) / (high - low) + bias
            odds += 0 if known is None else borrowed * log_odds(known[0])
            same = np.where(pairs.a == pairs.b, 1.0, (1 + np.tanh(odds / 2)) / 2)
        near, replaced = np.zeros((2, len(pairs))) if known is None else known[1:]
        return same, near, np.minimum(replaced, 1 - same)

    def _labels(self, pairs: Pairs) -> list[str]:
        return self.learners.labels(self.pipeline.matrix(pairs))

    def difference(self, a: str, b: str) -> str | None:
        """In words, what most keeps two tidy texts from being the same."""
        judge = self.sameness or self._borrowed
        finders = judge.pipeline.offering(FindsDifferences).values() if judge else ()
        a, b = without_shared(a, b)
        return next((f.message for one in finders for f in one.differences(Pairs([a], [b]))), None)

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

    def same(self, a: Texts, b: Texts) -> NDArray[np.float64]:
        """The chance that each pair's texts say or name the same thing; NaN where one is blank."""

        def same(a: Texts, b: Texts) -> "NDArray[np.float64]":
            pairs = self.pairs(a, b)
            return _blanked(self.batch_same(pairs), pairs, np.nan)

        self.check_fitted()
        return np.concatenate([np.empty(0), *self.in_batches(same, a, b)])

    def conflicts(self, a: Texts, b: Texts) -> list[str]:
        """The kinds of conflict in each pair, space-separated."""
        parts = self.in_batches(lambda a, b: self.batch_conflicts(self.pairs(a, b)), a, b)
        return [kinds for part in parts for kinds in part]

    def judge(self, a: Texts, b: Texts, labeller: GivesLabels | None = None) -> Judgement:
        """Scores, `same` and conflicts from one pass. `labeller` stands in for a classifier."""
        self.check_fitted()

        def judge(a: Texts, b: Texts) -> list[Any]:
            pairs = self.pairs(a, b)
            scores, labels = self.batch_answers(pairs)
            if labeller:  # entailment has a direction: keep the texts in their order
                labels = list(labeller.labels(Pairs(a, b) if self.output.symmetric else pairs))
            words = [_blanked(one, pairs, "") for one in (labels, self.batch_conflicts(pairs))]
            numbers = scores, *self._same(pairs, scores)
            return [*words, *(_blanked(one, pairs, np.nan) for one in numbers)]

        parts = self.in_batches(judge, a, b)

        def joined(k: int) -> NDArray[np.float64]:
            return np.concatenate([np.empty(0), *(part[k] for part in parts)])

        return Judgement(
            joined(2) if self.gives_scores else None,
            [label for part in parts for label in part[0]] if self.classes or labeller else None,
            [kinds for part in parts for kinds in part[1]],
            *map(joined, (3, 4, 5)),
        )

    def predict(self, a: Texts, b: Texts) -> Prediction:
        labellers = () if self.classes else self.pipeline.offering(GivesLabels).values()
        found = self.judge(a, b, next(iter(labellers), None))
        return Prediction(found.scores, found.labels, found.conflicts, found.same)

    def predictor(self, threads: int | None) -> Callable[[Sequence[Texts]], Prediction]:
        """`predict` as a job for `runtime.remote`."""
        self.threads = threads or self.threads
        return lambda sides: self.predict(sides[0], sides[1])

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
            plugins=storage.plugins(self._parts + (self.sameness._parts if self.sameness else [])),
            features=[column.name for column in self.pipeline.columns],
            scale=self.scale,
            training_sets=self.training_sets,
            pins=pins(self.pipeline.parts),
            seen=self.seen,
            info=self.info,
            decision=self.decision,
            same_label=self.same_label,
            confidence=self.confidence,
            same=self.sameness.header() if self.sameness else None,
        )

    def _whole_state(self) -> State:
        return {
            **self.get_state(),
            **({"same": self.sameness.get_state()} if self.sameness else {}),
        }

    def save(self, folder: Path) -> None:
        storage.write(folder, self.header(), self._whole_state())

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is built from plain data, since components hold locks and loaded resources."""
        state = self._whole_state() if self.is_fitted else None
        return _restored, (self.header(), state, Path("(a copy)")), {"threads": self.threads}


def log_odds(chances: NDArray[Any]) -> NDArray[np.float64]:
    """Kept finite, as if no chance were nearer to 0 or 1 than a thousandth."""
    chances = chances.clip(1e-3, 1 - 1e-3)
    return np.asarray(np.log(chances / (1 - chances)))


def _cut(pairs: Pairs) -> dict[int, tuple[str, str]]:
    """The pairs that start or end alike for long, without that."""
    long = np.fromiter(map(len, pairs.texts), np.int64, len(pairs.texts)) > KEPT
    found = {}
    for row in np.flatnonzero(long[pairs.a] & long[pairs.b] & (pairs.a != pairs.b)).tolist():
        if (cut := without_shared(*(whole := pairs[row]))) != whole:
            found[row] = cut
    return found


def _some(pairs: Pairs, rows: list[int]) -> Pairs:
    """Unlike `Pairs.take`, this does not have the other pairs' texts analysed."""
    if len(rows) == len(pairs):
        return pairs
    return Pairs(*([pairs.texts[k] for k in side[rows].tolist()] for side in (pairs.a, pairs.b)))


def _blanked(column: Any, pairs: Pairs, blank: object) -> Any:
    """The column, with `blank` for each pair that has a blank text."""
    if column is not None and "" in pairs.texts:
        column, empty = column.copy(), pairs.texts.index("")
        for row in np.flatnonzero((pairs.a == empty) | (pairs.b == empty)).tolist():
            column[row] = blank
    return column


def _restored(
    saved: storage.Saved, state: State | None, folder: Path, beside: Scorer | None = None
) -> Scorer:
    with storage.damage(folder):
        scorer = Scorer(saved.config, None, beside)
        if [column.name for column in scorer.pipeline.columns] != saved.features:
            raise ValueError("the installed plugins give other features than it was trained on")
        if state is not None:
            scorer.set_state(state)
    storage.check_pins(folder, saved.pins, pins(scorer.pipeline.parts))
    scorer.scale, scorer.training_sets, scorer.info = saved.scale, saved.training_sets, saved.info
    scorer.decision, scorer.same_label = saved.decision, saved.same_label or scorer.same_label
    scorer.seen, scorer.confidence = saved.seen, saved.confidence
    if saved.same and state:
        scorer.sameness = _restored(saved.same, state.get("same", {}), folder, scorer)
    return scorer


def load_scorer(name_or_dir: str | os.PathLike[str] = "default") -> Scorer:
    """A shipped model, or a saved one."""
    folder = storage.find(name_or_dir)
    scorer = _restored(*storage.read(folder), folder)
    if name_or_dir == "default":
        scorer.advice = LanguageAdvice()
    return scorer
