"""The model: what a user fits, scores with, saves and loads."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from stsframe.components.capabilities import ChecksClaims
from stsframe.components.protocols import Column
from stsframe.runtime.errors import UserError, unknown
from stsframe.scoring import records
from stsframe.scoring.explain import explain
from stsframe.scoring.explanation import Explanation
from stsframe.scoring.scorer import Prediction, Scorer, load_scorer
from stsframe.text import columns

if TYPE_CHECKING:  # the jobs are imported on use, for the sake of a quick first score
    from stsframe.documents.diff import Diff
    from stsframe.documents.support import Support
    from stsframe.link.dedupe import Member
    from stsframe.link.index import Index
    from stsframe.link.linkage import Linkage
    from stsframe.link.match import Match
    from stsframe.link.review import Review

Names = str | Sequence[str] | None
_OPTIONS = {"top", "threshold", "min_confidence", "one_to_one", "conflicts", "scheduler"}
_OPTIONS |= {"block", "must_agree", "identifier", "overrides"}


def _setting(name: str, about: str) -> Any:
    """An attribute that the model's scorer holds."""
    return property(
        lambda model: getattr(model._scorer, name),
        lambda model, value: setattr(model._scorer, name, value),
        doc=about,
    )


class Model:
    """Scores pairs of texts. Get one from `stsframe.load`, `stsframe.train` or `Model.from_run`.

    Wherever a method takes texts, it takes a list, an array, a data frame's column or a dict's
    values. A model can be pickled, copied, and used after a fork.
    """

    scale: tuple[float, float] = _setting("scale", "The lowest and the highest score.")
    training_sets: list[dict[str, Any]] = _setting("training_sets", "Each one's `name` and `n`.")
    info: dict[str, Any] = _setting("info", "Free JSON that is saved with the model.")
    threads: int | None = _setting(
        "threads", "The most threads that score. None means `STSFRAME_THREADS`, or else the cores."
    )

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer

    @classmethod
    def from_run(cls, run: str = "fast", overrides: Sequence[str] = ()) -> "Model":
        """An unfitted model of a shared run (`fast`) or a task's (`sick/run2`).

        `overrides` are written as on the command line: `["learner=linear", "seed=3"]`.
        """
        from stsframe.config.compose import compose_model

        return cls(Scorer(compose_model(run, overrides)))

    @property
    def config(self) -> dict[str, Any]:
        """Every component and setting."""
        return self._scorer.config

    @property
    def columns(self) -> list[Column]:
        """The features, in order."""
        return self._scorer.pipeline.columns

    @property
    def classes(self) -> list[str]:
        """The labels that the model was trained on, if any."""
        return self._scorer.classes

    @property
    def fields(self) -> list[str] | None:
        """The fields that the model compares, if it was trained on records."""
        own = records.own_fields(self._scorer)
        return own.names if own else None

    @property
    def threshold(self) -> float | None:
        """The score from which the label is yes, if `stsframe.train` learnt from yes and no."""
        rule = records.decision(self._scorer)
        return rule.threshold if rule else None

    def fit(
        self,
        texts_a: Any,
        texts_b: Any,
        scores: Any = None,
        labels: Any = None,
        groups: Any = None,
        scale: tuple[float, float] | None = None,
    ) -> "Model":
        """Learn from scores, labels or both. `groups` names each pair's data set.

        `scale` defaults to the range of the scores.
        """
        from stsframe.training.fitting import Examples

        a, b, missing = columns.paired(texts_a, texts_b)
        if missing:
            raise UserError(f"training pair {missing[0] + 1} lacks a text")
        for name, column in [("scores", scores), ("labels", labels), ("groups", groups)]:
            if column is not None and len(column) != len(a):
                raise UserError(f"there are {len(a)} pairs but {len(column)} {name}")
        Examples(self._scorer.pairs(a, b), scores, labels, groups, scale).fit(self._scorer)
        return self

    def _job(self, fields: Any, *tables: Any, **options: Any) -> tuple[Scorer, Any, Any]:
        from stsframe.link.linkage import Options

        sources = records.sources(tables, records.chosen_fields(self._scorer, fields))
        chosen = records.chosen_fields(self._scorer, fields, [n for s in sources for n in s.names])
        return self._scorer, sources, Options(chosen, **options)

    def _linkage(self, fields: Any, *tables: Any, **options: Any) -> "Linkage":
        from stsframe.link.linkage import Linkage

        return Linkage(*self._job(fields, *tables, **options))

    def score(
        self,
        texts_a: Any,
        texts_b: Any,
        *,
        fields: Sequence[str] | None = None,
        scheduler: str | None = None,
    ) -> Any:
        """An array with each pair's score, or one number for two plain strings.

        A pair with a blank or missing text gets NaN. `scheduler` is the address of a Dask
        scheduler, whose workers then do the work. With `fields`, the sides are tables of records.
        """
        if fields is not None or self.fields:
            from stsframe.link.given_pairs import score

            scores = score(self._linkage(fields, texts_a, texts_b, scheduler=scheduler)).scores
            return float(scores[0]) if records.is_one(texts_a) else scores
        scores = self._scorer.scores(*columns.paired(texts_a, texts_b)[:2], scheduler)
        return float(scores[0]) if isinstance(texts_a, str) and isinstance(texts_b, str) else scores

    def same(self, texts_a: Any, texts_b: Any) -> Any:
        """The chance, from 0 to 1, that each pair's texts say or name the same thing.

        Strawberry yoghurt has a high score against raspberry yoghurt, and a low `same`. As with
        `score`, two plain strings give one number, and a blank or missing text gives NaN.
        """
        if self.fields:
            return self.score(texts_a, texts_b)
        same = self._scorer.same(*columns.paired(texts_a, texts_b)[:2])
        return float(same[0]) if isinstance(texts_a, str) and isinstance(texts_b, str) else same

    def predict(self, texts_a: Any, texts_b: Any) -> Prediction:
        """Scores, labels, conflicts and `same`, as far as the model gives them."""
        if self.fields:
            from stsframe.link.given_pairs import score

            scores, labels, _ = score(self._linkage(None, texts_a, texts_b))
            return Prediction(scores, labels, [""] * len(scores), scores)
        return self._scorer.predict(*columns.paired(texts_a, texts_b)[:2])

    def features(self, texts_a: Any, texts_b: Any) -> NDArray[np.float64]:
        """The feature matrix: a row a pair, in the order of `columns`."""
        self._scorer.check_fitted()
        if own := records.own_fields(self._scorer):
            texts_a, texts_b = _as_records(own, False, texts_a, texts_b)
        return self._scorer.features(*columns.paired(texts_a, texts_b)[:2])

    def embed(self, texts: Any) -> NDArray[np.float32]:
        """The unit vector by which an index finds each text, as a row; zeros for a blank one."""
        from stsframe.link.similarity import encoder_of

        return (encoder_of(self._scorer) or self._scorer).embed(columns.tidy_column(texts))

    def explain(
        self,
        text_a: Any,
        text_b: Any,
        *,
        fields: Sequence[str] | None = None,
        tables: Sequence[Any] = (),
        **options: Any,
    ) -> Explanation:
        """Why a pair has its score. Print it, or use its `to_dict()` or `to_html()`.

        With `fields`, each side is a record: a dict, or a data frame's row. A job's weights come
        from its tables. To get its very figures, give positions for the sides, the one or two
        `tables`, and the job's `options`, such as `block`.
        """
        if fields is None and not (self.fields and not isinstance(text_a, str)):
            return explain(self._scorer, text_a, text_b)
        from stsframe.link import given_pairs

        if len(tables):
            return given_pairs.explain(self._linkage(fields, *tables, **options), text_a, text_b)
        sides = (s.to_dict() if hasattr(s, "to_dict") else s for s in (text_a, text_b))
        linkage = self._linkage(fields, *sides, **options)
        if linkage.sizes != [1, 1]:
            raise UserError("explain takes one pair: two records")
        return given_pairs.explain(linkage, 0, 0)

    def index(self, texts: Any, ids: Any = None, labels: Any = None) -> "Index":
        """An index of the texts, to search many times.

        `ids` are whole numbers or strings. They default to the positions, or to a dict's keys.
        Texts with one of the `labels` share an answer, and so do not lower each other's confidence.
        """
        from stsframe.link.index import Index, contents_of

        return Index(contents_of(self._scorer, texts, ids, labels))

    def match(
        self,
        left: Any,
        right: Any,
        *,
        fields: Sequence[str] | None = None,
        top: int = 1,
        threshold: float | None = None,
        min_confidence: float | None = None,
        one_to_one: bool = False,
        block: Names = None,
        must_agree: Names = None,
        identifier: Names = None,
        overrides: Sequence[str] = (),
        scheduler: str | None = None,
    ) -> "list[Match]":
        """For each left text, its match among the right texts, if the confidence reaches 0.5.

        `min_confidence` moves that cut. `threshold`, the least score, replaces it, and so does
        asking for the `top` few. `one_to_one` uses each right text once. A left text with no match
        has one entry, whose `right_index` is None. `pandas.DataFrame` takes the list as it is.

        With `fields`, such as `["title", "brand=maker", "born:date"]`, the sides are tables of
        records: data frames, dicts of columns or lists of dicts. Only rows that agree in the
        columns `block` are compared. Two filled values that differ in a column of `must_agree`
        keep rows apart, and two that agree in one of `identifier` join them. `overrides` choose
        the job's steps, as in `["retriever=nearest"]`.
        """
        from stsframe.link.match import Matching

        options = {name: value for name, value in locals().items() if name in _OPTIONS}
        return Matching(self._linkage(fields, left, right, **options)).matches()

    def dedupe(
        self,
        texts: Any,
        *,
        fields: Sequence[str] | None = None,
        threshold: float | None = None,
        min_confidence: float | None = None,
        conflicts: str | Collection[str] | None = None,
        block: Names = None,
        must_agree: Names = None,
        identifier: Names = None,
        overrides: Sequence[str] = (),
        scheduler: str | None = None,
    ) -> "list[Member]":
        """Each text's group, which it joins at a confidence of 0.5, or else `min_confidence`.

        `threshold`, the least score, replaces that test. Texts that conflict stay apart;
        `conflicts` chooses the kinds that count, or `"all"` or `"none"`.

        With `fields`, `texts` is a table of records, and no conflict counts unless `conflicts`
        names it. The other arguments are those of `match`.
        """
        from stsframe.link.dedupe import Grouping

        options = {name: value for name, value in locals().items() if name in _OPTIONS}
        linkage = self._linkage(fields, texts, **options)
        with linkage.comparison.on(scheduler):
            return Grouping(linkage).members()

    def review(
        self, left: Any, right: Any = None, *, fields: Sequence[str] | None = None, **options: Any
    ) -> "Review":
        """Questions about `dedupe` of one table or list of texts, or `match` of two.

        `options` are that job's own, but for `scheduler`.
        """
        from stsframe.link.review import Review

        for name in options.keys() - (_OPTIONS - {"scheduler"}):
            raise unknown("option", name, _OPTIONS - {"scheduler"})
        return Review(*self._job(fields, *([left] if right is None else [left, right]), **options))

    def diff(
        self,
        text_a: str | os.PathLike[str],
        text_b: str | os.PathLike[str],
        *,
        overrides: Sequence[str] = (),
    ) -> "Diff":
        """What changed in meaning from one version of a document to another.

        A string is the text itself, as Markdown or HTML. A `Path` is a file in any format that a
        reader knows. `overrides` are those of `stsframe diff --set`.
        """
        from stsframe.documents.diff import diff

        return diff(self._scorer, text_a, text_b, overrides)

    def support(
        self, sources: Any, claims: Any, *, overrides: Sequence[str] = ()
    ) -> "list[Support]":
        """How likely each source bears out its claim. One string may be the source of all.

        A source may be a list of chunks, which count together. A claim may be a list of
        references, of which any will do. `overrides` are those of `support --set`.
        """
        from stsframe.documents.judge import Judge
        from stsframe.documents.support import support

        return support(Judge(self._scorer, overrides), sources, claims)

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the model as a folder of data, replacing a model that is there."""
        self._scorer.save(Path(folder))


def _as_records(fields: records.Fields, strict: bool, *tables: Any) -> list[list[str]]:
    sides = zip(records.sources(tables, fields), fields[:2], strict=True)
    return [source.records(names, fields.left, strict) for source, names in sides]


def load(name_or_dir: str | os.PathLike[str] = "default") -> Model:
    """Open `default`, `balanced`, `multilingual` or `best`, or a saved model's folder."""
    return Model(load_scorer(name_or_dir))


def load_index(folder: str | os.PathLike[str], model: Model | None = None) -> "Index":
    """Open a saved index, which holds its own model. It is refused if `model` is another."""
    from stsframe.link import index, index_storage

    return index.Index(index_storage.read(Path(folder), model._scorer if model else None))


def train(
    texts_a: Any,
    texts_b: Any,
    target: Any,
    *,
    fields: Sequence[str] | None = None,
    kind: str | None = None,
    run: str | None = None,
    overrides: Sequence[str] = (),
    folds: int = 5,
    groups: Any = None,
) -> Model:
    """A model of your `target`: graded scores, yes and no, or classes, as `kind` can insist.

    `run` and `overrides` are those of `Model.from_run`; the default run is `custom/fast`, or
    `custom/classes` for classes. `model.info["quality"]` holds the cross-validated figures,
    beside the default model's on the same pairs. Pairs of one of the `groups` share a fold.

    With `fields`, the sides are tables of records. Yes and no then correct what each table teaches
    by itself, as a review's answers do; scores, or `overrides`, train the run `records/trained`.
    With the run `support/fast` or `support/balanced`, the sides are sources and claims.
    """
    from stsframe.link import lessons
    from stsframe.training import train as training

    chosen = None if fields is None else records.Fields.of(fields)
    if chosen:
        sides = _as_records(chosen, True, texts_a, texts_b)
        texts_a, texts_b = ([text or None for text in side] for side in sides)
    correcting = chosen is not None and run is None and not overrides
    data = training.examples(texts_a, texts_b, target, kind, one_sided=correcting)
    groups = None if groups is None else columns.texts(groups)[0]
    if groups is not None and len(groups) != len(data):
        raise UserError(f"there are {len(data)} pairs but {len(groups)} groups")
    if chosen and correcting and data.scores and data.labels:
        return Model(lessons.train(data, chosen, folds, groups)[0])
    scorer = training.trainee(run, overrides, not data.scores, chosen)
    trainer(scorer)(data, scorer, folds, groups)
    return Model(scorer)


def trainer(scorer: Scorer) -> Any:
    """The function that fits a scorer to a user's data, and measures it on held-out pairs."""
    from stsframe.documents import support_training
    from stsframe.training import train as training

    return support_training.train if scorer.pipeline.offering(ChecksClaims) else training.train
