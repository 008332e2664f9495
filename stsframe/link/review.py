"""Asking the user about the pairs that matter most, and holding the result to the answers."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from stsframe.link.comparison import Compared, expit
from stsframe.link.constraints import Pair
from stsframe.link.correction import Correction, design, squashed
from stsframe.link.dedupe import Grouping, pair_keys
from stsframe.link.linkage import Linkage, Options
from stsframe.link.match import Matching
from stsframe.runtime.errors import UserError
from stsframe.scoring.records import Source
from stsframe.scoring.scorer import Scorer
from stsframe.text.collection import Array, Ints, ranks

_MOST_DOUBTS = 30_000
_HOPELESS = -7.0  # squashed log-odds
_ASKED_AGAIN = 0.2  # what a question is worth for each of its groups that an earlier one was about
_REGROUP_EVERY, _QUICK_PAIRS = 5, 60_000
_DRAWS = 300
_Z = 1.96


class Answer(NamedTuple):
    """Positions of two rows, `j` in the right table if there is one. None is for unsure."""

    i: int
    j: int
    same: bool | None
    audit: bool = False


class Review:
    """Questions about one job of `dedupe` or `match`. Get one from `Model.review`.

    An answer is a fact: its rows are together, or apart, whatever else happens. It also moves the
    model, as far as the answers so far justify. `answers` lists them.
    """

    def __init__(
        self,
        scorer: Scorer,
        tables: Sequence[Source],
        options: Options,
        answers: Sequence[Answer] = (),
    ) -> None:
        self._given, self._two = (scorer, tables, options), len(tables) > 1
        self._offset = tables[0].size * self._two
        self.answers: list[Answer] = []
        self._audits: dict[Pair, int] = {}  # each question, and the vouched pairs drawn before it
        self._audited = 0  # how many pairs were joined when the audit began
        self._random = np.random.default_rng(0)
        self._prepare(answers)
        self._apply(list(answers))

    def _prepare(self, answers: Sequence[Answer]) -> None:
        """Rows that the user has told apart are two records, however alike they are."""
        self.linkage = Linkage(*self._given)
        if copies := self._copies(answers):
            marks = np.zeros(len(self.linkage.rows.record), np.int64)
            marks[copies] = np.arange(1, len(copies) + 1)
            self.linkage = Linkage(*self._given, [marks])
        with self.linkage.comparison.on(None if self._two else self.linkage.options.scheduler):
            self.job: Any = Matching(self.linkage) if self._two else Grouping(self.linkage)
        self._rules = dict(self.linkage.constraints.together)
        self._pool: tuple[Compared, Array, Array] | None = None
        self._groups: Ints | None = None

    def _copies(self, answers: Sequence[Answer]) -> list[int]:
        pairs = [(i, j + self._offset) for i, j, same, _ in answers if same is not None]
        record = self.linkage.rows.record
        return sorted({row for pair in pairs if record[pair[0]] == record[pair[1]] for row in pair})

    def _records(self, i: int, j: int) -> Pair:
        record, sizes = self.linkage.rows.record, self.linkage.sizes
        for row, size in [(i, sizes[0]), (j, sizes[-1])]:
            if not (isinstance(row, int | np.integer) and 0 <= row < size):
                raise UserError(f"there is no row at position {row!r}; the table has {size:,}")
        a, b = sorted(record[[i, j + self._offset]].tolist())
        if a < 0 or (i == j and not self._two):
            raise UserError("an answer is about two rows, neither of them blank")
        return a, b

    def _apply(self, answers: list[Answer]) -> None:
        """Make these the answers, or refuse them whole if they contradict each other."""
        linkage, rules = self.linkage, self.linkage.constraints
        before = rules.together, rules.apart
        facts = {
            (self._records(i, j), same): (i, j) for i, j, same, _ in answers if same is not None
        }
        rules.together, rules.apart = dict(self._rules), {}
        for (pair, same), (i, j) in facts.items():
            rows = f"{linkage.tables[0].called(i)} and {linkage.tables[-1].called(j)}"
            said = f"the answer that {rows} are {'the same' if same else 'different'}"
            (rules.together if same else rules.apart)[pair] = said
        try:
            self._known = rules.check()
        except UserError:
            rules.together, rules.apart = before
            raise
        self.answers, self._stale = answers, bool(facts or self.answers)
        a, b = np.array([pair for pair, _ in facts], np.int64).reshape(-1, 2).T
        pairs, odds = self.job.base(a, b)
        # Many answers about one row, as when it is taken out of a group, teach as much as two do.
        degree = np.bincount(np.append(a, b))
        counts = np.minimum(2 / np.maximum(degree[a], degree[b]), 1)
        labels = np.array([alike for _, alike in facts], bool)
        signs = self._design(pairs, odds)
        if (
            not self._two
        ):  # an answer that bears out the groups is no news, whatever its pair's odds
            unaided = self.job.unaided
            odds = np.where(unaided[a] == unaided[b], np.maximum(odds, 1), np.minimum(odds, -1))
        self._correction = Correction.fit(signs, odds, labels, counts)
        linkage.adjust = self._adjusted if facts else None

    def _design(self, pairs: Compared, odds: Array) -> Array:
        return design(odds, self.linkage.comparison.signs(pairs))

    def _adjusted(self, pairs: Compared, odds: Array) -> Array:
        return self._correction.odds(self._design(pairs, odds), odds)

    def answer(self, i: int, j: int, same: bool | None) -> None:
        """Say whether two rows are one thing, or with None that you are unsure.

        It replaces an earlier answer about the same two. One that contradicts others is refused.
        """
        if same not in (True, False, None):
            raise UserError(f"an answer is True, False or None, not {same!r}")
        self._records(i, j)
        new = Answer(int(i), int(j), None if same is None else bool(same), (i, j) in self._audits)
        rows = [(i, j)] if self._two else [(i, j), (j, i)]
        self.replace([*(one for one in self.answers if one[:2] not in rows), new])

    def replace(self, answers: list[Answer]) -> None:
        """Set all the answers at once, as undoing one does."""
        if self._copies(answers):
            self._prepare(answers)
        earlier = self.answers
        self._apply(answers)
        if self._groups is None or answers[: len(earlier)] != earlier:
            self._groups = None
            return
        for i, j, same, _ in answers[len(earlier) :]:  # until the next grouping, a yes just joins
            a, b = self._groups[list(self._records(i, j))]
            self._groups[self._groups == b] = a if same else b

    def settle(self) -> None:
        """Bring the groups up to date with the answers, as `result` does."""
        if self._stale and not self._two:
            self.job.regroup()
            self._groups = None
        self._stale = False

    def result(self) -> list[Any]:
        """What `dedupe` or `match` gives, with the answers."""
        self.settle()
        return list(self.job.matches() if self._two else self.job.members())

    def _doubts(self) -> tuple[Compared, Array, Array]:
        """The candidates that an answer could be needed for, their odds and their design."""
        if self._pool is None:
            if self._two:
                rows = np.flatnonzero(ranks(self.job.a, self.job.chances) < 3)
                pairs, odds = self.job.base(self.job.a[rows], self.job.b[rows])
            else:
                pairs, odds = self.job.found, self.linkage.comparison.odds(self.job.found)
            rows = np.flatnonzero(squashed(odds) > _HOPELESS)
            rows = np.sort(rows[np.argsort(np.abs(odds[rows]), kind="stable")[:_MOST_DOUBTS]])
            self._pool = pairs.take(rows), odds[rows], self._design(pairs.take(rows), odds[rows])
        return self._pool

    def _worth(self) -> tuple[Array, Array]:
        """For each doubt: the chance that it is now wrong, and how many pairs hang on it."""
        (a, b, _), odds, rows = self._doubts()
        wrong, rules = self._correction.doubt(rows, odds), self.linkage.constraints
        leaning = self._correction.odds(rows, odds)
        record = self.linkage.rows.record
        copies = np.bincount(record + 1, None, len(self._known) + 1)[1:]
        if self._two:
            groups, pairs = np.arange(len(copies)), copies[a] * 1.0
            wrong = wrong * np.where(ranks(a, leaning) == 0, 1, 0.3)
            wrong[np.isin(a, [pair[0] for pair in rules.together])] = 0
        else:
            if len(self.answers) % _REGROUP_EVERY == 0 and len(self.job.found.a) < _QUICK_PAIRS:
                self.settle()
            groups = self._groups = self.job.groups.copy() if self._groups is None else self._groups
            sizes, joined = np.bincount(groups, copies)[groups], groups[a] == groups[b]
            # A pair within a group matters only as far as its other links leave room for doubt.
            links = np.bincount(groups[a[joined]], None, len(groups))[groups[a]]
            members = np.bincount(groups)[groups[a]]
            pairs = np.where(
                joined,
                (sizes[a] - 1) * np.minimum(members / np.maximum(links, 1), 1),
                sizes[a] * sizes[b],
            )
            # Of the links between two groups, the best stands for all.
            between = pair_keys(groups[a], groups[b])
            wrong = wrong * (joined | (ranks(between, leaning) == 0))
        asked = np.array([self._records(i, j) for i, j, *_ in self.answers], np.int64).reshape(
            -1, 2
        )
        closed = self._implied(a, b) | np.isin(a << 32 | b, asked[:, 0] << 32 | asked[:, 1])
        again = np.bincount(groups[asked.ravel()], None, len(groups))
        return wrong * ~closed, pairs * _ASKED_AGAIN ** np.minimum(
            again[groups[a]] + again[groups[b]], 3
        )

    def _implied(self, a: Ints, b: Ints) -> Array:
        """The pairs that the rules and the answers so far decide."""
        known, rules = self._known, self.linkage.constraints
        apart = [known[x] << 32 | known[y] for pair in rules.apart for x, y in (pair, pair[::-1])]
        decided = (known[a] == known[b]) | np.isin(known[a] << 32 | known[b], apart)
        return np.asarray(decided | rules.forbids(a, b))

    def ask(self, audit: bool = False) -> Pair | None:
        """The positions of the two rows whose answer would change the result most, or None.

        With `audit`, it is a random one of the pairs that are now joined, for `precision`.
        """
        if audit:
            return self._audit()
        wrong, pairs = self._worth()
        if not (wrong > 0).any():
            return None
        best, doubts = (wrong * pairs).argmax(), self._doubts()[0]
        i, j = self.linkage.rows.first[[doubts.a[best], doubts.b[best]]].tolist()
        return (i, j - self._offset) if self._two else (min(i, j), max(i, j))

    def outlook(self) -> tuple[float, float]:
        """How many links the answers have turned round, and how many more may be wrong."""
        _, odds, rows = self._doubts()
        turned = (self._correction.odds(rows, odds) > 0) != (odds > 0)
        wrong = self._worth()[0]
        return float(turned.sum()), float(wrong[wrong > 0.15].sum())

    def chance(self, i: int, j: int) -> tuple[float, str | None]:
        """That two rows are one thing, as the model now has it, and the evidence."""
        a, b = np.array([self._records(i, j)], np.int64).T
        pairs, odds = self.job.base(a, b)
        return float(expit(self._adjusted(pairs, odds))[0]), self.linkage.comparison.evidence(
            pairs
        )[0]

    def _joined(self) -> tuple[list[list[int]], Array]:
        """Each group's rows, or each match's two, and the number of pairs in it."""
        self.settle()
        if self._two:
            found = [[i, own[0].id] for i, own in enumerate(self.job.choices()) if own]
            return found, np.ones(len(found))
        groups = self.job.row_groups()
        rows = np.flatnonzero((groups >= 0) & (np.bincount(groups + 1)[groups + 1] > 1))
        rows = rows[np.argsort(groups[rows], kind="stable")]
        found = [
            own.tolist()
            for own in np.split(rows, np.flatnonzero(np.diff(groups[rows])) + 1)
            if len(own)
        ]
        return found, np.array([len(own) * (len(own) - 1) / 2 for own in found])

    def _audit(self) -> Pair | None:
        """A drawn pair that earlier answers vouch for is counted as right, and not asked about."""
        groups, sizes = self._joined()
        unsure, vouched = {one[:2] for one in self.answers if one.same is None}, 0
        for k in self._random.choice(len(groups), _DRAWS, p=sizes / sizes.sum()) if groups else ():
            i, j = (
                groups[k]
                if self._two
                else sorted(self._random.choice(groups[k], 2, False).tolist())
            )
            a, b = self._records(i, j)
            if a != b and self._known[a] == self._known[b]:
                vouched += 1
            elif (i, j) not in unsure:
                self._audits[i, j] = vouched
                self._audited = self._audited or int(sizes.sum())
                return i, j
        return None

    def precision(self) -> tuple[float, float]:
        """A 95% interval for the share of joined pairs that are right, from the audit's answers.

        It is Wilson's, widened by as much as the answers have changed the result since.
        """
        audited = [one for one in self.answers if one.audit and one.same is not None]
        counts = Counter(one.same for one in audited)
        right = counts[True] + sum(self._audits.get(one[:2], 0) for one in audited)
        if not (total := right + counts[False]):
            return 0.0, 1.0
        centre = (right + _Z**2 / 2) / (total + _Z**2)
        spread = _Z * np.sqrt(right * (total - right) / total + _Z**2 / 4) / (total + _Z**2)
        shrunk = self._audited / max(self._joined()[1].sum(), 1) if self._audited else 1
        low, high = (centre - spread) * min(shrunk, 1), (centre + spread) * max(shrunk, 1)
        return float(max(low, 0)), float(1 if right == total else min(high, 1))
