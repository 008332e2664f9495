"""Fellegi and Sunter's model of record linkage, with a third class: related things.

Two records are one thing, related things (a couple, two sizes of a product), or strangers. Each
class gives each field's levels of agreement their own shares: m, d and u. A related pair is like a
pair of one thing, except that each field differs with a chance k, and at least one does:

    L(related) = (Π((1 - k) m + k d) - Π((1 - k) m)) / (1 - Π(1 - k))

Related things are at one place or, as a firm's branches are, at two; each sort has its own k.
So agreement that relatives would show as well proves little, and what is left over decides.
Expectation-maximisation learns the shares, and how many pairs each class has, which may be none.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from stsframe.link.comparison import Compared, expit, logit
from stsframe.text.collection import Array, Ints
from stsframe.text.fields import Prior

# Set on the development tables of task=linking. Each prior counts as so many pairs or records.
_PRIOR_PAIRS, _PRIOR_STRANGERS, _PRIOR_RECORDS = 20, 200, 100
_BRANCHES, _BRANCH_DIFFERS = 0.3, 0.85
_TILT = 0.15  # log-odds a level, for each other field that can show which pairs are one thing
_REWORDED = 0.4  # of a graded field's excess of loose pairs: what a real difference may have
_SELDOM = 2  # times its prior share
_SOME_SAME, _SOME_RELATED = 0.002, 0.05  # pairs a record, imagined beside those that are found
_SOME_STRANGERS = 2000
_MOVED, _MOVES_A_FIELD, _UNPROVEN_MOVE = 0.05, 0.75, 6
_REPEATED = 0.7  # the share of a field's weight that a field which goes with it has given already
_ROUNDS = 20
_TEACHERS = 15_000
_ROWS_AT_ONCE = 100_000


class Field(NamedTuple):
    """`ids` numbers each record's value, or is -1. `within` lists the fields that repeat this."""

    prior: Prior
    ids: Ints
    within: Sequence[int] = ()


class _Classes(NamedTuple):
    """Log-likelihoods, plus the log of the number of pairs in each class."""

    same: Array
    sorts: Array
    strangers: Array

    @property
    def related(self) -> Array:
        return np.asarray(np.logaddexp.reduce(self.sorts))

    @property
    def odds(self) -> Array:
        return np.asarray(self.same - np.logaddexp(self.related, self.strangers))


class FellegiSunter:
    """A pair's matrix row has each field's level, or NaN where it is blank."""

    def __init__(self, fields: Sequence[Field], pairs: float, random: Compared) -> None:
        """There are `pairs` pairs of records in all, of which `random` is a sample."""
        self._fields, self._random, self._size = fields, random, len(fields[0].ids)
        self._strangers = pairs + _SOME_STRANGERS
        self._place = np.array([field.prior.place for field in fields])
        self._may_move = self._place.any() and any(field.prior.personal for field in fields)
        shares = [np.array([level[1:4] for level in field.prior.levels]).T for field in fields]
        self._priors = [own / own.sum(axis=1, keepdims=True) + 1e-9 for own in shares]
        self._real = [np.array([level.real for level in field.prior.levels]) for field in fields]
        self._distinctive = np.array([field.prior.distinctive for field in fields])
        self._decisive = np.array([field.prior.decisive for field in fields])
        differs = np.array([field.prior.differs for field in fields])
        if not self._may_move:  # a household shares its door, as firms and sites seldom do
            differs[self._place & self._decisive] = _BRANCH_DIFFERS
        branches = [np.where(self._place, _BRANCH_DIFFERS, differs)] * int(self._place.any())
        self._differs = np.array([differs, *branches])
        self._sorts = np.array([1 - _BRANCHES, _BRANCHES] if branches else [1])
        self._start()
        self.count_values(np.arange(self._size))

    def _start(self) -> None:
        self._m, self._d, self._u = ([own[row] for own in self._priors] for row in range(3))
        self._k, self._moved = self._differs, _MOVED
        self.same, self._related = 2 + 0.05 * self._size, (4 + 0.2 * self._size) * self._sorts

    def count_values(self, groups: Ints) -> None:
        """How common each value is, among things and not rows: a large group shares its own."""
        self._others, self._things, self._common = [], [], []
        for field in self._fields:
            held = np.unique((field.ids << 32 | groups)[field.ids >= 0]) >> 32
            holders = np.bincount(held, minlength=field.ids.max(initial=-1) + 2)
            ids = np.append(
                field.ids, -1
            )  # so that the place -1 is a record of which nothing is known
            self._others.append(np.maximum(holders - 2, 0)[ids])
            self._things.append(len(held))
            self._common.append((_too_common(holders) & field.prior.distinctive)[ids])

    def levels(self, pairs: Compared) -> Array:
        """The matrix, with a blank for a value that is far too common."""
        common = np.column_stack([own[pairs.a] | own[pairs.b] for own in self._common])
        return np.where(common, np.nan, pairs.matrix)

    def differ(self, pairs: Compared) -> Array:
        """Which pairs show a real difference; of words, only if copies here seldom do."""
        levels = np.rint(np.nan_to_num(self.levels(pairs))).astype(np.int64)
        rare = [
            real & ((not field.prior.graded) | (m < _SELDOM * prior[0]))
            for field, real, m, prior in zip(
                self._fields, self._real, self._m, self._priors, strict=True
            )
        ]
        return np.asarray(np.any([own[at] for own, at in zip(rare, levels.T, strict=True)], axis=0))

    def _ratios(self, pairs: Compared) -> tuple[Array, Array]:
        """m / u and d / u, a row a field. Both are 1 for a blank."""
        ratios = np.ones((2, len(self._fields), len(pairs.a)))
        for f, level in enumerate(self.levels(pairs).T):
            given = np.flatnonzero(~np.isnan(level))
            shares, at = np.log([self._m[f], self._d[f], self._u[f]]), level[given]
            low = np.minimum(at.astype(np.int64), shares.shape[1] - 2)
            m, d, u = np.exp(shares[:, low] + (at - low) * np.diff(shares)[:, low])
            others = np.maximum(self._others[f][pairs.a[given]], self._others[f][pairs.b[given]])
            rate = (others + _PRIOR_RECORDS * self._u[f][0]) / (self._things[f] + _PRIOR_RECORDS)
            # To be near a common value says no more than to equal it.
            u = np.where(at == 0, rate, np.maximum(u, np.minimum(rate * m / self._m[f][0], m)))
            ratios[:, f, given] = m / u, d / u
        return ratios[0], ratios[1]

    def _classes(self, m: Array, d: Array) -> _Classes:
        weights = np.log(m)
        same, related = weights.sum(axis=0), []
        for k in self._k:
            apart, alike = np.log1p(k[:, None] * d / ((1 - k[:, None]) * m)), np.log1p(-k)
            some = -np.expm1(-apart[self._decisive].sum(axis=0)) + 1e-30
            shown = np.log(some / (1e-9 - np.expm1(alike[self._decisive].sum())))
            related.append(same + alike.sum() + apart.sum(axis=0) + shown)
        if self._may_move:
            same += np.logaddexp(np.log1p(-self._moved), np.log(self._moved) + self._moving(m))
        # What several fields say alike counts once against strangers.
        gains = np.maximum(weights, 0)
        repeated = np.zeros_like(gains)
        for f, field in enumerate(self._fields):
            for other in field.within:
                repeated[f] = np.maximum(repeated[f], np.minimum(gains[f], gains[other]))
        gains = (gains - repeated)[self._place]
        again = repeated.sum(axis=0) + gains.sum(axis=0) - gains.max(axis=0, initial=0)
        return _Classes(
            same + np.log(self.same),
            related + np.log(self._related)[:, None],
            _REPEATED * again + np.log(self._strangers),
        )

    def _moving(self, m: Array) -> Array:
        """How much likelier the fields of place are after a move. Namesakes look like movers, so
        a move needs more than a name: a distinctive field, such as an email, must agree too."""
        changed = np.log(1 - _MOVES_A_FIELD + _MOVES_A_FIELD / m[self._place]).sum(axis=0)
        return np.asarray(changed - _UNPROVEN_MOVE * ~(m[self._distinctive] > 10).any(axis=0))

    def _in_parts(self, pairs: Compared, find: Any) -> Array:
        starts = range(0, max(len(pairs.a), 1), _ROWS_AT_ONCE)
        parts = (self._ratios(pairs.take(slice(i, i + _ROWS_AT_ONCE))) for i in starts)
        return np.concatenate([find(*part) for part in parts], axis=-1)

    def odds(self, pairs: Compared) -> Array:
        return self._in_parts(pairs, lambda m, d: self._classes(m, d).odds)

    def against_relatives(self, pairs: Compared) -> Array:
        """The log-odds, were the pair known not to be strangers: low only if something differs."""
        return self._in_parts(pairs, lambda m, d: (own := self._classes(m, d)).same - own.related)

    def moves(self, pairs: Compared) -> Array:
        """A row a field: how far it moves each pair's log-odds from where a blank would."""

        def moves(m: Array, d: Array) -> Array:
            others = ~np.eye(len(m), dtype=bool)[:, :, None]
            without = [self._classes(np.where(on, m, 1), np.where(on, d, 1)).odds for on in others]
            return self._classes(m, d).odds - np.array(without)

        return self._in_parts(pairs, moves)

    def fit(self, pairs: Compared, groups: Ints, rivals: bool) -> None:
        """Always from the priors, so that the mistakes of an earlier round do not add up."""
        self.count_values(groups)
        self._start()
        self._tilt = min(_TILT * (len(self._fields) - 1 + 2 * rivals), 0.6)
        levels = self.levels(self._random)
        strange = (self.odds(self._random) < 0) * 1.0
        self._u = [
            _chances(own, strange, prior[2])
            for own, prior in zip(levels.T, self._priors, strict=True)
        ]
        pairs, counts = self._teachers(pairs, rivals)
        levels = self.levels(pairs)
        for _ in range(_ROUNDS):
            m, d = self._ratios(pairs)
            classes = self._classes(m, d)
            odds = classes.odds - (rivalry(pairs.a, pairs.b, classes.odds) if rivals else 0)
            own = expit(odds) * counts
            same = np.where(groups[pairs.a] == groups[pairs.b], counts, own)
            others = np.logaddexp(classes.related, classes.strangers)
            related = (counts - same) * np.exp(classes.sorts - others)
            self.same = same.sum() + 1 + _SOME_SAME * self._size
            self._related = related.sum(axis=1) + (2 + _SOME_RELATED * self._size) * self._sorts
            self._fit_related(levels, m, d, related)
            self._fit_same(levels, m, same, own)

    def _teachers(self, pairs: Compared, rivals: bool) -> tuple[Compared, Array]:
        """A sample, mostly of hopeful pairs, and how many pairs each stands for."""
        draw = np.random.default_rng(0).random(self._size if rivals else len(pairs.a))
        hopeful = np.zeros(len(pairs.a), bool) if rivals else self.odds(pairs) > -6
        share = np.minimum(_TEACHERS / np.bincount(hopeful, minlength=2).clip(1), 1)[hopeful * 1]
        share = np.minimum(2 * share, 1) if rivals else share
        kept = (draw[pairs.a] if rivals else draw) < share  # rivals are sampled together
        return pairs.take(kept), 1 / share[kept]

    def _fit_same(self, levels: Array, m: Array, same: Array, alone: Array) -> None:
        """`same` counts every pair within a group, so a chain of close spellings shows how far
        apart they get. A name or a year learns from `alone`, where each pair stands by itself."""
        stayed = same
        if self._may_move:
            stayed = same * expit(-logit(self._moved) - self._moving(m))
            moved = (same - stayed).sum() + _PRIOR_PAIRS * _MOVED
            self._moved = min(moved / (same.sum() + _PRIOR_PAIRS), 0.5)
        loose = [field.prior.graded or not field.prior.decisive for field in self._fields]
        found = [
            self._learnt(f, levels, stayed if self._place[f] else same if own else alone)
            for f, own in enumerate(loose)
        ]
        # A table whose other fields are clean has no first names that are wholly wrong either.
        wrong = [prior[1] > 3 * prior[0] for prior in self._priors]
        errors = np.array([own[levels].sum() for own, levels in zip(found, wrong, strict=True)])
        for f, (own, prior) in enumerate(zip(found, self._priors, strict=True)):
            usual = prior[0, wrong[f]].sum() + 1e-9
            others = np.delete(errors, f)[np.delete(self._decisive, f)]
            elsewhere = np.median(others) + others.mean() if len(others) else usual
            most = prior[0] * np.clip(1.5 * elsewhere / usual, 0.2, 100)
            if self._fields[f].prior.graded:  # where one thing is worded in many ways, words change
                excess = (own - prior[0])[(prior[1] > prior[0]) & ~self._real[f]].sum()
                most = np.maximum(most, _REWORDED * excess)
            found[f] = np.where(self._real[f], np.minimum(own, most), own)
        self._m = found

    def _fit_related(self, levels: Array, m: Array, d: Array, related: Array) -> None:
        differs, found = np.zeros_like(m), []
        for k, prior, own in zip(self._k, self._differs, related, strict=True):
            ratio = k[:, None] * d / ((1 - k[:, None]) * m)
            some = 1e-30 - np.expm1(-np.log1p(ratio[self._decisive]).sum(axis=0))
            counts = ratio / (1 + ratio) / np.where(self._decisive[:, None], some, 1) * own
            # The pairs that nothing tells apart are unseen, and count too.
            seen = np.where(self._decisive, 1e-9 - np.expm1(np.log1p(-k[self._decisive]).sum()), 1)
            share = (counts.sum(axis=1) + _PRIOR_PAIRS * prior) / (own.sum() / seen + _PRIOR_PAIRS)
            # No table may teach that a field which tells relatives apart does not.
            bounds = logit(prior) - np.where(prior > 0.8, 0.3, 1.5), logit(prior) + 1.5
            found.append(expit(np.clip(logit(share), *bounds)))
            differs += counts
        self._k = np.array(found)
        for f, own in enumerate(differs):
            shares = _shares(
                levels[:, f], own, self._priors[f][1], max(_PRIOR_PAIRS, own.sum() / 2)
            )
            if self._fields[f].prior.graded:  # a closer pair never counts for less
                steps = ~self._real[f]
                shares[steps] = (
                    np.maximum.accumulate((shares / self._m[f])[steps]) * self._m[f][steps]
                )
            same, usual, _ = self._priors[f]  # nor that a typo makes another thing
            self._d[f] = np.where(same > 3 * usual, np.minimum(shares, 2 * usual), shares)

    def _learnt(self, f: int, levels: Array, same: Array) -> Array:
        """A field's m. A graded one's prior is only tilted, so that it stays one smooth curve."""
        prior = self._priors[f][0]
        found = _shares(levels[:, f], same, prior, _PRIOR_PAIRS)
        if self._fields[f].prior.graded:
            steps = np.flatnonzero(~self._real[f])[1:]
            curves = prior[steps] * np.exp(
                np.outer(np.linspace(-self._tilt, self._tilt, 21), steps)
            )
            curves /= curves.sum(axis=1, keepdims=True)
            found[steps] = found[steps].sum() * curves[(np.log(curves) @ found[steps]).argmax()]
        return found


def rivalry(a: Ints, b: Ints, odds: Array) -> Array:
    """How far each pair is behind a likely other pair of either record."""
    best = np.zeros(max(a.max(initial=0), b.max(initial=0)) + 1)
    np.maximum.at(best, a, odds)
    np.maximum.at(best, b, odds)
    best = np.maximum(best[a], best[b])
    return np.where(best > 0, np.minimum(best - odds, best), 0)


def _shares(levels: Array, weights: Array, prior: Array, pull: float) -> Array:
    given = ~np.isnan(levels)
    counts = np.bincount(np.rint(levels[given]).astype(np.int64), weights[given], len(prior))
    return np.asarray((counts + pull * prior) / (counts.sum() + pull))


def _chances(levels: Array, weights: Array, prior: Array) -> Array:
    """A level that a sample shows once or twice may be far rarer than that, so its prior holds."""
    found = _shares(levels, weights, prior, _PRIOR_STRANGERS)
    slips = 2 / (weights[~np.isnan(levels)].sum() + _PRIOR_STRANGERS)
    return np.asarray(np.maximum(found - slips, prior / 3))


def _too_common(holders: Ints) -> Array:
    """Values that stand far out from the rest, as a form's default does. A few can."""
    held = np.sort(holders[holders > 0])
    usual = held[max(len(held) - 10, len(held) // 2)] if len(held) else 0
    return np.asarray(holders > max(6, 4 * usual))
