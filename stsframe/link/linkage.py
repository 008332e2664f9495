"""A job's tables made ready: their distinct records, the job's steps and the user's rules."""

import itertools
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from stsframe.link import field_kinds
from stsframe.link.collection import check_size
from stsframe.link.comparison import Compared, Comparison, TextComparison, TrainedComparison, expit
from stsframe.link.constraints import Constraints
from stsframe.link.field_comparison import FieldComparison
from stsframe.link.ranking import batch_size
from stsframe.link.rows import Rows, filled, interned
from stsframe.link.steps import Steps
from stsframe.runtime.errors import UserError, unknown
from stsframe.scoring.records import LESSONS, Fields, Source, decision, field_names, own_fields
from stsframe.scoring.scorer import Scorer
from stsframe.text.collection import TEXT, Array, Ints, Records, ranks
from stsframe.text.columns import block_key, tidy
from stsframe.text.tokens import Strings

MOST_VALUES = 50_000_000
"""Rows times fields."""

Names = str | Sequence[str] | None


@dataclass(frozen=True)
class Options:
    """What the user asks of `match` or `dedupe`. `fields` is None for plain texts.

    `origins` numbers each row's file, if no two rows of one file may share a group.
    """

    fields: Fields | None = None
    block: Names = None
    must_agree: Names = None
    identifier: Names = None
    overrides: Sequence[str] = ()
    threshold: float | None = None
    min_confidence: float | None = None
    conflicts: str | Collection[str] | None = None
    top: int = 1
    one_to_one: bool = False
    scheduler: str | None = None
    origins: Ints | None = None

    def __post_init__(self) -> None:
        batch_size(self.top)
        if self.min_confidence is not None and not 0 <= self.min_confidence <= 1:
            raise UserError(
                f"the least confidence must be from 0 to 1, not {self.min_confidence:g}"
            )
        if self.one_to_one and self.top > 1:
            raise UserError("one-to-one gives each row one match, so top must be 1")


class Linkage:
    """One table to deduplicate, or a left and a right one, whose rows are numbered on from it.

    The records of the right table begin at `split`. Rows that differ in `marks` are other records,
    however alike they are. `adjust` is what the user's answers make of the model's log-odds.
    """

    def __init__(
        self, scorer: Scorer, tables: Sequence[Source], options: Options, marks: Sequence[Ints] = ()
    ) -> None:
        self.tables, self.options, fields = tables, options, options.fields
        self.steps = Steps.of(scorer, fields is not None, options.overrides)
        self.sizes = [table.size for table in tables]
        check_size(max(self.sizes))
        if fields and sum(self.sizes) * len(fields.left) > MOST_VALUES:
            raise UserError(
                f"{sum(self.sizes):,} records of {len(fields.left)} fields are over the limit of "
                f"{MOST_VALUES:,} values; split the table by a column that matches agree in"
            )
        trained = bool(field_names(scorer.config)) and scorer.is_fitted
        own_names, self.decision = (
            own_fields(scorer),
            decision(scorer) if own_fields(scorer) else None,
        )
        if fields:
            for table, names in zip(tables, fields[:2], strict=False):
                table.check_fields(names, strict=not own_names)
            names = (own_names or fields).left
            columns = dict(zip(names, self._columns(fields, tidy).values(), strict=True))
        else:
            columns = {TEXT: interned(itertools.chain(*(t.column(None) for t in tables)), tidy)}
        side = np.repeat(np.arange(len(tables)), self.sizes)
        keys = self._columns(self._named(options.block), block_key).values()
        blocks = (
            np.unique([side * 0, *(key.ids for key in keys)], axis=1, return_inverse=True)[1]
            if keys
            else side * 0
        )
        agree, identify = (
            self._ruled(scorer, names) for names in (options.must_agree, options.identifier)
        )
        if options.origins is not None:
            marks = [
                *marks,
                options.origins,
                _copy_numbers([options.origins, *(own.ids for own in columns.values())]),
            ]
        self.rows = Rows.of(
            columns, [side, blocks.ravel()], [*agree.values(), *identify.values(), *marks]
        )
        first = self.rows.first
        self.split = int((side[first] == 0).sum()) if len(tables) > 1 else 0
        own = {name: Strings(ids[first], values) for name, (ids, values) in columns.items()}
        self.comparison = self._comparison(scorer, Records(own, blocks.ravel()[first]), trained)
        self.constraints = Constraints(
            len(first), self.called, {name: ids[first] for name, ids in agree.items()}
        )
        if options.origins is not None:
            self.constraints.source = options.origins[first]
        self.identifiers = {
            f"--identifier {name}": np.where(ids < 0, -1, blocks.ravel() << 32 | ids)[first]
            for name, ids in identify.items()
        }
        self.adjust: Callable[[Compared, Array], Array] | None = None

    def _named(self, given: Names) -> Fields:
        names = [name for table in self.tables for name in table.names]
        return Fields.of(given, names) if given else Fields([], [], {})

    def _columns(self, fields: Fields, form: Callable[[str], str]) -> dict[str, Strings]:
        return {
            names[0]: interned(
                itertools.chain(*map(lambda t, n: t.column(n), self.tables, names)), form
            )
            for names in zip(fields.left, fields.right, strict=True)
        }

    def _ruled(self, scorer: Scorer, given: Names) -> dict[str, Ints]:
        """Columns of a rule, in which two ways to write a date, say, are one value."""
        fields, language = self._named(given), scorer.config["language"]
        kinds = (self.options.fields.kinds if self.options.fields else {}) | fields.kinds
        return {
            name: filled(field_kinds.typed(name, column, kinds.get(name), language).plain)
            for name, column in self._columns(fields, tidy).items()
        }

    def _comparison(self, scorer: Scorer, written: Records, trained: bool) -> Comparison:
        fields, steps = self.options.fields, self.steps
        kinds = (fields.kinds if fields else {}) | steps.kinds
        for name in kinds.keys() - written.columns.keys():
            raise UserError(f"kinds: {unknown('field', name, written.columns)}")
        lessons = scorer.info.get(LESSONS)
        if (trained or lessons) and (kinds or steps.features):
            raise UserError("this model has its own features, so it takes no kinds or features")
        if trained:
            return TrainedComparison(scorer, written)
        if lessons:
            return FieldComparison(scorer, written, self.split, lessons["kinds"], {}, lessons)
        if fields or kinds or steps.features:
            return FieldComparison(scorer, written, self.split, kinds, steps.features)
        return TextComparison(scorer, written, self.options.threshold)

    def called(self, record: int) -> str:
        row = int(self.rows.first[record])
        side = int(row >= self.sizes[0])
        return self.tables[side].called(row - side * self.sizes[0])

    def odds(self, pairs: Compared) -> Array:
        odds = self.comparison.odds(pairs)
        return self.adjust(pairs, odds) if self.adjust else odds

    def scores(self, pairs: Compared) -> Array:
        """A score of fields is the chance itself, and so moves with the answers."""
        weighed = isinstance(self.comparison, FieldComparison)
        return expit(self.odds(pairs)) if weighed else self.comparison.scores(pairs)


def _copy_numbers(keys: Sequence[Array]) -> Ints:
    """For each row, how many earlier ones have all the same keys."""
    kinds = np.unique(keys, axis=1, return_inverse=True)[1].ravel()
    return ranks(kinds, np.zeros(len(kinds)))
