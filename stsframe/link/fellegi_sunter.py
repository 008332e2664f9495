"""Fellegi and Sunter's model of record linkage, with a third class: related things.

Two records are one thing, related things (a couple, two sizes of a product), or strangers. Each
class gives each field's levels of agreement their own shares: m, d and u. A related pair is like a
pair of one thing, except that each field differs with a chance k, and at least one does:

    L(related) = (Π((1 - k) m + k d) - Π((1 - k) m)) / (1 - Π(1 - k))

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
_MOST_RELATED = 1.0  # times the prior's pairs: all that a table's related pairs can count for
_SOME_SAME, _SOME_RELATED = 0.002, 0.05  # pairs a record, imagined beside those that are found
_SOME_STRANGERS = 2000
_MOVED, _MOVES_A_FIELD = 0.05, 0.75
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
    related: Array
    strangers: Array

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
        self._differs = np.array([field.prior.differs for field in fields])
        self._start()
        self.count_values(np.arange(self._size))

    def _start(self) -> None:
        self._m, self._d, self._u = ([own[row] for own in self._priors] for row in range(3))
        self._k, self._moved = self._differs, _MOVED
        self.same, self._related = 2 + 0.05 * self._size, 4 + 0.2 * self._size

    def count_values(self, groups: Ints) -> None:
        """How common each value is, among things and not rows: a large group shares its own."""
        self._others, self._things, self._common = [], [], []
        for field in self._fields:
            held = np.unique((field.ids << 32 | groups)[field.ids >= 0]) >> 32
            holders = np.bincount(held, minlength=field.ids.max(initial=-1) + 2)
            self._others.append(np.maximum(holders - 2, 0)[field.ids])
            self._things.append(len(held))
            self._common.append((_too_common(holders) & field.prior.distinctive)[field.ids])

    def levels(self, pairs: Compared) -> Array:
        """The matrix, with a blank for a value that is far too common."""
        common = np.column_stack([own[pairs.a] | own[pairs.b] for own in self._common])
        return np.where(common, np.nan, pairs.matrix)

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
            ratios[:, f, given] = m / u, np.where(at == 0, np.maximum(d / u, 1), d / u)
        return ratios[0], ratios[1]

    def _classes(self, m: Array, d: Array) -> _Classes:
        k, weights = self._k[:, None], np.log(m)
        same = weights.sum(axis=0)
        apart = np.log1p(k * d / ((1 - k) * m)).sum(axis=0)
        alike = np.log1p(-k).sum()
        related = same + alike + apart + np.log(-np.expm1(-apart)) - np.log(-np.expm1(alike))
        if self._may_move:
            same += np.logaddexp(np.log1p(-self._moved), np.log(self._moved) + self._moving(m, d))
        # What several fields say alike counts once against strangers.
        gains = np.maximum(weights, 0)
        repeated = np.zeros_like(gains)
        for f, field in enumerate(self._fields):
            for other in field.within:
                repeated[f] = np.maximum(repeated[f], np.minimum(gains[f], gains[other]))
        gains = (gains - repeated)[self._place]
        again = repeated.sum(axis=0) + gains.sum(axis=0) - gains.max(axis=0, initial=0)
        counts = np.log([self.same, self._related, self._strangers])
        return _Classes(same + counts[0], related + counts[1], _REPEATED * again + counts[2])

    def _moving(self, m: Array, d: Array) -> Array:
        """How much likelier the fields of place are after a move."""
        changed = np.minimum(d, 1)[self._place] / m[self._place]
        return np.asarray(np.log(1 - _MOVES_A_FIELD + _MOVES_A_FIELD * changed).sum(axis=0))

    def _in_parts(self, pairs: Compared, find: Any) -> Array:
        starts = range(0, max(len(pairs.a), 1), _ROWS_AT_ONCE)
        parts = (self._ratios(pairs.take(slice(i, i + _ROWS_AT_ONCE))) for i in starts)
        return np.concatenate([find(*part) for part in parts], axis=-1)

    def odds(self, pairs: Compared) -> Array:
        return self._in_parts(pairs, lambda m, d: self._classes(m, d).odds)

    def against_relatives(self, pairs: Compared) -> Array:
        """The log-odds, were the pair known not to be strangers: low only if something differs."""
        return self._in_parts(pairs, lambda m, d: np.subtract(*self._classes(m, d)[:2]))

    def moves(self, pairs: Compared) -> Array:
        """A row a field: how far it moves each pair's log-odds from where a blank would."""

        def moves(m: Array, d: Array) -> Array:
            others = ~np.eye(len(m), dtype=bool)[:, :, None]
            without = [self._classes(np.where(on, m, 1), np.where(on, d, 1)).odds for on in others]
            return self._classes(m, d).odds - np.array(without)

        return self._in_parts(pairs, moves)

    def fit(self, pairs: Compared, rivals: bool) -> None:
        """Always from the priors, so that no mistake of an earlier round is built on."""
        self._start()
        levels = self.levels(self._random)
        strange = expit(-self.odds(self._random))
        self._u = [
            _shares(levels[:, f], strange, prior[2], _PRIOR_STRANGERS)
            for f, prior in enumerate(self._priors)
        ]
        pairs, counts = self._teachers(pairs, rivals)
        levels = self.levels(pairs)
        for _ in range(_ROUNDS):
            m, d = self._ratios(pairs)
            classes = self._classes(m, d)
            odds = classes.odds - (rivalry(pairs.a, pairs.b, classes.odds) if rivals else 0)
            same = expit(odds) * counts
            related = (counts - same) * expit(classes.related - classes.strangers)
            self.same = same.sum() + 1 + _SOME_SAME * self._size
            self._related = related.sum() + 2 + _SOME_RELATED * self._size
            self._fit_related(levels, m, d, related)
            self._fit_same(levels, m, d, same)

    def _teachers(self, pairs: Compared, rivals: bool) -> tuple[Compared, Array]:
        """A sample, mostly of hopeful pairs, and how many pairs each stands for."""
        draw = np.random.default_rng(0).random(self._size if rivals else len(pairs.a))
        hopeful = np.zeros(len(pairs.a), bool) if rivals else self.odds(pairs) > -6
        share = np.minimum(_TEACHERS / np.bincount(hopeful, minlength=2).clip(1), 1)[hopeful * 1]
        share = np.minimum(2 * share, 1) if rivals else share
        kept = (draw[pairs.a] if rivals else draw) < share  # rivals are sampled together
        return pairs.take(kept), 1 / share[kept]

    def _fit_same(self, levels: Array, m: Array, d: Array, same: Array) -> None:
        stayed = same
        if self._may_move:
            stayed = same * expit(-logit(self._moved) - self._moving(m, d))
            moved = (same - stayed).sum() + _PRIOR_PAIRS * _MOVED
            self._moved = min(moved / (same.sum() + _PRIOR_PAIRS), 0.5)
        found = [
            _shares(levels[:, f], stayed if self._place[f] else same, prior[0], _PRIOR_PAIRS)
            for f, prior in enumerate(self._priors)
        ]
        # A table whose other fields are clean has no first names that are wholly wrong either.
        errors = np.array([own[-1] for own in found])
        for f, (own, prior) in enumerate(zip(found, self._priors, strict=True)):
            elsewhere = np.median(np.delete(errors, f)) if len(errors) > 1 else 0
            most = prior[0] * max(1, min(2 * elsewhere / prior[0, -1], 300))
            found[f] = np.where(self._real[f], np.minimum(own, most), own)
        self._m = found

    def _fit_related(self, levels: Array, m: Array, d: Array, related: Array) -> None:
        k = self._k[:, None]
        ratio = k * d / ((1 - k) * m)
        differs = ratio / (1 + ratio) / -np.expm1(-np.log1p(ratio).sum(axis=0)) * related
        total = related.sum() / -np.expm1(np.log1p(-k).sum())  # with those that nothing tells apart
        found = (differs.sum(axis=1) + _PRIOR_PAIRS * self._differs) / (total + _PRIOR_PAIRS)
        start = logit(self._differs)
        self._k = expit(np.clip(logit(found), start - 1.5, start + 1.5))
        for f, prior in enumerate(self._priors):
            pull = max(_PRIOR_PAIRS, differs[f].sum() / _MOST_RELATED)
            self._d[f] = _shares(levels[:, f], differs[f], prior[1], pull)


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


def _too_common(holders: Ints) -> Array:
    """Values that stand far out from the rest, as a form's default does. A few can."""
    held = np.sort(holders[holders > 0])
    usual = held[max(len(held) - 10, len(held) // 2)] if len(held) else 0
    return np.asarray(holders > max(6, 4 * usual))
