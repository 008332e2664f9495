"""Records compared field by field, each by its kind, and weighed as the table itself teaches."""

import functools
import logging
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from stsframe.components import contracts
from stsframe.components.capabilities import Fits, HasPrior, offers
from stsframe.link import field_kinds
from stsframe.link.comparison import Compared, Comparison, expit
from stsframe.link.correction import Correction, design
from stsframe.link.fellegi_sunter import FellegiSunter, Field
from stsframe.link.graded import Grades
from stsframe.link.rows import Rows, filled
from stsframe.runtime.errors import UserError, describe
from stsframe.scoring.scorer import Scorer
from stsframe.text.collection import Array, Ints, Records
from stsframe.text.fields import FieldValues, Prior
from stsframe.text.pairs import Pairs
from stsframe.text.records import record_text
from stsframe.text.tokens import Strings

log = logging.getLogger(__name__)

_RANDOM_PAIRS = 8000
_TEMPER, _USUALLY_PARTNERED = 0.6, 0.2  # set on the development tables of task=linking
_FOR, _AGAINST, _UNPROVEN = 4.0, -6.5, -0.5  # the most that a pair counts for in a group's mean


class _Term(NamedTuple):
    """A field, or a feature's column. `grades` turns its numbers into levels, if they are none."""

    name: str
    kind: str
    prior: Prior
    grades: Grades | None


class FieldComparison(Comparison):
    """`split` is where the right table's records begin, or 0 if there is one table.

    `lessons` are a trained model's labelled pairs, which correct what the table teaches.
    """

    def __init__(
        self,
        scorer: Scorer,
        written: Records,
        split: int,
        kinds: Mapping[str, Any],
        features: Mapping[str, Any],
        lessons: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(scorer, written)
        self._typed: dict[str, field_kinds.Typed] = {}
        # By name, so that no result depends on the order in which the fields were given.
        for name, column in sorted(written.columns.items()):
            self._typed |= field_kinds.split(
                name, column, kinds.get(name), scorer.config["language"]
            )
        self._lessons = lessons
        self._taught: Correction | None = None
        self.kinds = {one.field: one.whole for one in self._typed.values()}
        self._given = Records({name: one.written for name, one in self._typed.items()})
        self.records = Records(
            {name: one.plain for name, one in self._typed.items()}, written.blocks
        )
        self._features, self._ids = features, [filled(one.plain) for one in self._typed.values()]
        self._swaps = _swaps(self._given)
        (a, b), pairs = _random_pairs(written.blocks, split)
        self._terms = self._graded(a, b)
        self.measured = [term.name for term in self._terms]
        fields = [
            Field(term.prior, ids, within)
            for term, ids, within in zip(
                self._terms, self._ids, _repeats(self.records), strict=False
            )
        ]
        nothing = np.full(len(written), -1)
        fields += [Field(term.prior, nothing) for term in self._terms[len(fields) :]]
        self.model = FellegiSunter(fields, pairs, self.compare(a, b))
        self._alike = Rows.of(self.records.columns, [written.blocks], []).record + 1

    def _graded(self, a: Ints, b: Ints) -> list[_Term]:
        """A plain likeness or distance gets levels from how strangers and equals fare in it."""
        own = np.arange(min(len(self.written), 200))

        def graded(name: str, kind: str, direction: int, measure: Callable[..., Array]) -> _Term:
            grades = Grades.of(measure(a, b), measure(own, own), direction, len(self.written))
            return _Term(name, kind, grades.prior, grades)

        terms = [
            _Term(name, one.name, one.kind.prior, None)
            if offers(one.kind, HasPrior)
            else graded(
                name,
                one.name,
                getattr(one.kind, "direction", 1),
                functools.partial(self._field, name),
            )
            for name, one in self._typed.items()
        ]
        for key, extractor in self._features.items():
            columns = contracts.columns(extractor)
            if offers(extractor, Fits) or not any(column.direction for column in columns):
                raise UserError(
                    f"{describe(extractor)} needs labels, since it must be fitted or gives no "
                    "column a direction; train a run that has it"
                )
            random, equal = self._feature(key, a, b), self._feature(key, own, own)
            for k, column in enumerate(column for column in columns if column.direction):
                grades = Grades.of(random[:, k], equal[:, k], column.direction, len(self.written))
                terms.append(_Term(f"{key}.{column.name}", "feature", grades.prior, grades))
        return terms

    def _field(self, name: str, a: Ints, b: Ints) -> Array:
        kind, ids = self._typed[name].kind, self._ids[list(self._typed).index(name)]
        a, b = np.where(ids[a] <= ids[b], [a, b], [b, a])
        found, given = np.full(len(a), np.nan), ids[a] >= 0
        if offers(kind, HasPrior):
            found[given & (ids[a] == ids[b])] = 0
            given &= ids[a] != ids[b]
        rows = np.flatnonzero(given)
        keys = rows if getattr(kind, "reads_others", False) else (ids[a] << 32 | ids[b])[rows]
        _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
        field = FieldValues(name, self.records, self._given, self._same)
        found[rows] = contracts.comparisons(kind, field, a[rows[first]], b[rows[first]])[inverse]
        return found

    @property
    def _same(self) -> Any:
        return self.scorer.same if self.scorer.is_fitted else None

    def _feature(self, key: str, a: Ints, b: Ints) -> Array:
        extractor, names = self._features[key], list(self.written.columns)
        sides = (zip(*map(self.written.take(side).values, names), strict=True) for side in (a, b))
        pairs = Pairs(*([record_text(names, row) for row in side] for side in sides))
        directed = [bool(column.direction) for column in contracts.columns(extractor)]
        found = contracts.features(extractor, pairs) if len(a) else np.empty((0, len(directed)))
        return found[:, directed]

    def measure(self, a: Ints, b: Ints) -> Array:
        a, b = np.minimum(a, b), np.maximum(a, b)
        columns = [self._field(name, a, b) for name in self._typed]
        columns += [column for key in self._features for column in self._feature(key, a, b).T]
        columns = [
            term.grades.levels(column) if term.grades else column
            for term, column in zip(self._terms, columns, strict=True)
        ]
        for f, g, one, other in self._swaps:
            forth, back = one[a] == other[b], other[a] == one[b]
            swapped = (forth | back) & (columns[f] > 1) & (columns[g] > 1)
            # As near as values can be without being equal. If only one has moved, one counts.
            columns[f][swapped], columns[g][swapped] = 1, np.where(forth & back, 1, np.nan)[swapped]
        return np.array(columns, np.float32).T

    def learn(self, pairs: Compared, groups: Ints | None, rivals: bool = False) -> None:
        self.model.fit(pairs, self._alike if groups is None else groups, rivals)
        if self._lessons:
            levels = np.array(self._lessons["levels"], float)
            self.teach(np.where(levels < 0, np.nan, levels), np.array(self._lessons["same"], bool))

    def teach(self, levels: Array, same: Array) -> None:
        """From labelled pairs of other records, whose values are taken to be rare."""
        nobody = np.full(len(same), -1)
        pairs = Compared(nobody, nobody, levels)
        odds = self.model.odds(pairs)
        fitted = Correction.fit(design(odds, self.signs(pairs)), odds, same)
        self._taught = fitted._replace(reach=(np.inf, np.inf))  # labels are of sure pairs too

    def odds(self, pairs: Compared) -> Array:
        odds = self.model.odds(pairs)
        return self._taught.odds(design(odds, self.signs(pairs)), odds) if self._taught else odds

    def chances(self, pairs: Compared) -> Array:
        """To stand out from its rivals shows a partner, but not where a field really differs."""
        from stsframe.link.decoys import confidences

        odds = merit = self.odds(pairs)
        worded = [f for f, one in enumerate(self._typed.values()) if self._terms[f].prior.graded]
        if worded and len(odds) and not any(term.prior.personal for term in self._terms):
            # Among poor titles the odds are all but level, yet the closest is the likeliest.
            f = max(worded, key=lambda f: self._ids[f].max())
            middle, level = len(self._terms[f].prior.levels) / 2, pairs.matrix[:, f]
            real = [k for k, one in enumerate(self._terms[f].prior.levels) if one.real]
            closeness = np.nan_to_num(middle - 1.5 - np.where(np.isin(level, real), middle, level))
            partnered = self.model.same / len(np.unique(pairs.a))
            merit = _TEMPER * (odds + closeness) + min(np.log(partnered / _USUALLY_PARTNERED), 0.5)
        chances = confidences(pairs.a, pairs.b, merit.clip(-9, 12))
        return np.where(self.model.differ(pairs), np.minimum(chances, expit(odds)), chances)

    def ties(self, pairs: Compared, odds: Array) -> Array:
        """Two sparse records of one group may share too little to tell, which is no dispute."""
        ties, doubted = odds.copy(), np.flatnonzero(odds <= 0)
        own = pairs.take(doubted)
        against = self.model.against_relatives(own) + odds[doubted] - self.model.odds(own)
        ties[doubted] = np.maximum(odds[doubted], np.minimum(against, _UNPROVEN))
        return ties.clip(_AGAINST, _FOR)

    def vague(self, pairs: Compared) -> Array:
        blanks = np.isnan(self.model.levels(pairs))
        return np.asarray(blanks.any(axis=1) & (self.odds(pairs) < 0))

    def signs(self, pairs: Compared) -> dict[str, Array]:
        signs = {}
        for term, level in zip(self._terms, self.model.levels(pairs).T, strict=True):
            distance = level / (len(term.prior.levels) - 1)
            signs[f"{term.name}: equal"] = np.nan_to_num(np.where(level > 0, -1, 1 - level))
            signs[f"{term.name}: close"] = np.nan_to_num(1 - 2 * distance)
        return signs

    def terms(self, pairs: Compared) -> dict[str, list[tuple[float, str] | None]]:
        """For each field and pair: its move of the log-odds and its level's name, unless blank."""
        found, levels = {}, np.nan_to_num(self.model.levels(pairs).T, nan=-1)
        for term, moves, own in zip(self._terms, self.model.moves(pairs), levels, strict=True):
            names = [level.name for level in term.prior.levels]
            shown = zip(moves.tolist(), np.rint(own).astype(int).tolist(), strict=True)
            found[term.name] = [None if at < 0 else (move, names[at]) for move, at in shown]
        return {name: found[name] for name in self._shown()}

    def _shown(self) -> list[str]:
        """The terms in the order of the user's fields."""
        given = [
            name
            for field in self.written.columns
            for name in self._typed
            if self._typed[name].field == field
        ]
        return list(dict.fromkeys([*given, *self.measured]))

    def evidence(self, pairs: Compared) -> list[str]:
        terms = (
            [
                f"{name} {round(one[0], 1) + 0.0:+} ({one[1]})" if one else f"{name} blank"
                for one in own
            ]
            for name, own in self.terms(pairs).items()
        )
        return list(map("; ".join, zip(*terms, strict=True)))

    def report(self, pairs: Compared) -> None:
        kinds = {term.name: term.kind for term in self._terms}
        shown = (f"{name} ({kinds[name]})" for name in self._shown())
        log.info("fields: %s", ", ".join(shown))


def _random_pairs(blocks: Ints, split: int) -> tuple[Array, float]:
    """A sample of the pairs that could be compared, and how many those are."""
    left, right = blocks[: split or None], blocks[split:]
    first = right.searchsorted(left)
    sizes = right.searchsorted(left, "right") - first if split else np.arange(len(left)) - first
    ends, total = np.cumsum(sizes), int(sizes.sum())
    picks = np.random.default_rng(0).choice(total, min(total, _RANDOM_PAIRS), replace=False)
    a = ends.searchsorted(picks, "right")
    return np.array([a, split + first[a] + picks - (ends - sizes)[a]], np.int64), total


def _swaps(written: Records) -> list[tuple[int, int, Ints, Ints]]:
    """Each two fields that have values in common, with their values in one numbering."""
    columns = list(written.columns.values())
    shared = Strings.intern(value.lower() for _, values in columns for value in values).ids
    numbers = np.split(shared, np.cumsum([len(values) for _, values in columns]))
    ids = [np.where(filled(one) < 0, -1 - f, numbers[f][one.ids]) for f, one in enumerate(columns)]
    return [
        (f, g, ids[f], ids[g])
        for f in range(len(ids))
        for g in range(f)
        if len(np.intersect1d(numbers[f], numbers[g])) > 1
    ]


def _repeats(records: Records) -> list[list[int]]:
    """For each field, those that mostly hold its value too, as a full name does a surname."""
    sample = records.take(np.arange(0, len(records), len(records) // 300 + 1))
    columns = list(map(sample.values, records.columns))

    def inside(f: int, g: int) -> bool:
        both = [x in y for x, y in zip(columns[f], columns[g], strict=True) if len(x) > 1 and y]
        return sum(both) > 0.4 * len(both)

    places = range(len(columns))
    return [[g for g in places if inside(f, g) and (g < f or not inside(g, f))] for f in places]
