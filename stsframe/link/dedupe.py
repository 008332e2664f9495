"""Grouping the rows that are the same: retrieve, compare, cluster, and look again."""

from typing import Any, NamedTuple

import numpy as np

from stsframe.components import contracts
from stsframe.link.comparison import Compared, TextComparison, expit, logit
from stsframe.link.conflicts import chosen_kinds
from stsframe.link.constraints import Pair, keys_of
from stsframe.link.linkage import Linkage
from stsframe.runtime.progress import progress
from stsframe.text.collection import Array, Ints, ranked

CANDIDATES = 10
_ROUNDS = 3
_CROWDED = 3  # members, from which a group hides the outside from their searches
_ALWAYS, _NEVER = 1e3, -1e9
_HOPE = -4.0  # the log-odds under which a pair's conflicts cannot matter
_SURE = 4.6


class Member(NamedTuple):
    """Groups count from 1. `duplicate_of` is the index of the group's representative.

    `score` is against that row. `confidence` is the chance that the row belongs to its group. It
    comes from the link to the row `linked_to`, and for records `evidence` says what each field
    added to it. A representative has only a group, and a blank row not even that.
    """

    group: int | None
    duplicate_of: int | None = None
    score: float | None = None
    confidence: float | None = None
    linked_to: int | None = None
    evidence: str | None = None


def pair_keys(a: Ints, b: Ints) -> Ints:
    """One number for each pair, whichever of the two comes first."""
    return np.asarray(np.minimum(a, b) << 32 | np.maximum(a, b))


class Grouping:
    """The pairs that have been compared, in order, and the groups that they make."""

    def __init__(self, linkage: Linkage) -> None:
        self.linkage, self._comparison = linkage, linkage.comparison
        options, records = linkage.options, linkage.comparison.records
        default = None if options.fields is None else "none"
        given = default if options.conflicts is None else options.conflicts
        self._kinds = chosen_kinds(self._comparison.scorer, given)
        self._conflicts: dict[int, str] = {}
        self._keys = np.empty(0, np.int64)
        self.pairs = self._comparison.compare(self._keys, self._keys)
        for reason, ids in linkage.identifiers.items():
            order = np.flatnonzero(ids >= 0)[np.argsort(ids[ids >= 0], kind="stable")]
            for k in np.flatnonzero(np.diff(ids[order]) == 0).tolist():
                linkage.constraints.together[int(order[k]), int(order[k + 1])] = reason
        linkage.constraints.check()
        self.groups, joined = np.arange(len(records)), keys_of(linkage.constraints.together)
        self._add(joined >> 32, joined & 0xFFFFFFFF)
        retriever, count = linkage.steps.retriever, self._comparison.candidates(CANDIDATES)
        self._add(*contracts.candidates(retriever, records, records, count))
        for number in progress(range(_ROUNDS), "grouping", unit="round"):
            if number:
                self._add(*self._wider())
            self._comparison.learn(self.pairs, self.groups if number else None)
            self.found = self.pairs
            self._cluster(self.found)
        self.unaided = self.groups  # by no answer
        self._comparison.report(self.pairs)

    def regroup(self) -> None:
        """Group again, after answers. The result owes nothing to earlier calls."""
        together = keys_of(self.linkage.constraints.together)
        keys = np.union1d(self.found.a << 32 | self.found.b, together)
        self._cluster(self.compared(keys >> 32, keys & 0xFFFFFFFF))
        if self.linkage.adjust:
            a, b = self._wider()
            keys = np.union1d(keys, pair_keys(a, b)[a != b])
            self._cluster(self.compared(keys >> 32, keys & 0xFFFFFFFF))

    def _cluster(self, pairs: Compared) -> None:
        linkage, given = self.linkage, (pairs.a, pairs.b, self._ties(pairs))
        groups = contracts.groups(
            linkage.steps.clusterer, self._comparison.records, *given, self._ask
        )
        self.groups = linkage.constraints.enforce(groups, *given)

    def _wider(self) -> tuple[Ints, Ints]:
        """A crowded group searches again, among one record of each other group."""
        records, sizes = self._comparison.records, np.bincount(self.groups, None, len(self.groups))
        crowded = np.flatnonzero(sizes >= _CROWDED)
        given = records.take(crowded), records.among(sizes > 0), CANDIDATES
        query, found = contracts.candidates(self.linkage.steps.retriever, *given)
        return crowded[query], found

    def base(self, a: Ints, b: Ints) -> tuple[Compared, Array]:
        """Any pairs, and their log-odds before the user's answers."""
        pairs = self.compared(a, b)
        return pairs, self._comparison.odds(pairs)

    def _add(self, a: Ints, b: Ints) -> None:
        keys = np.unique(pair_keys(a, b)[a != b])
        places = self._keys.searchsorted(keys)
        new = self._keys.searchsorted(keys, "right") == places
        if new.any():
            keys, places = keys[new], places[new]
            found = self._comparison.compare(keys >> 32, keys & 0xFFFFFFFF)
            self._keys = np.insert(self._keys, places, keys)
            self.pairs = Compared(
                *(
                    np.insert(*own, axis=0)
                    for own in zip(self.pairs, [places] * 3, found, strict=True)
                )
            )

    def compared(self, a: Ints, b: Ints) -> Compared:
        """Any pairs, of a record and itself too."""
        self._add(a, b)
        matrix = np.empty((len(a), self.pairs.matrix.shape[1]), self.pairs.matrix.dtype)
        places = self._keys.searchsorted(pair_keys(a, b))
        matrix[a != b] = self.pairs.matrix[places[a != b]]
        if (a == b).any():
            matrix[a == b] = self._comparison.compare(a[a == b], a[a == b]).matrix
        return Compared(np.minimum(a, b), np.maximum(a, b), matrix)

    def _ask(self, a: Ints, b: Ints) -> Array:
        return self._ties(self.compared(np.asarray(a, np.int64), np.asarray(b, np.int64)))

    def leads(self, pairs: Compared) -> Array:
        """Log-odds from the user's cut: a pair above 0 may be joined."""
        options = self.linkage.options
        leads = np.full(len(pairs.a), np.inf)
        if options.threshold is not None:
            leads = self._comparison.lead(pairs, options.threshold)
        if options.threshold is None or options.min_confidence is not None:
            least = 0.5 if options.min_confidence is None else options.min_confidence
            leads = np.minimum(leads, np.minimum(self.linkage.odds(pairs), 20) - logit(least))
        return np.asarray(leads + 1e-9)  # a yes begins at the cut, not above it

    def _ties(self, pairs: Compared) -> Array:
        constraints, leads = self.linkage.constraints, self.leads(pairs)
        ties = self._comparison.ties(pairs, leads).copy()
        if self._kinds != set():
            hopeful = np.flatnonzero((leads > _HOPE) & self._comparison.may_conflict(pairs))
            ties[hopeful[self._conflicting(pairs.take(hopeful))]] = _NEVER
        ties[constraints.forbids(pairs.a, pairs.b)] = _NEVER
        ties[constraints.joins(pairs.a, pairs.b)] = _ALWAYS
        return ties

    def _conflicting(self, pairs: Compared) -> Array:
        keys = (pairs.a << 32 | pairs.b).tolist()
        new = np.array([key for key in keys if key not in self._conflicts], np.int64)
        found: Any = (
            self._comparison.spread("conflicts", new >> 32, new & 0xFFFFFFFF) if len(new) else []
        )
        counted = {
            own: " ".join(sorted(set(own.split()) & (self._kinds or set(own.split()))))
            for own in set(found)
        }
        self._conflicts.update(zip(new.tolist(), map(counted.__getitem__, found), strict=True))
        return np.array([bool(self._conflicts[key]) for key in keys], bool)

    def kept_apart(self) -> dict[Pair, str]:
        """The pairs of rows that only a conflict kept apart, with its kinds."""
        keys = np.array([key for key, kinds in self._conflicts.items() if kinds], np.int64)
        pairs = self.compared(keys >> 32, keys & 0xFFFFFFFF)
        keys = keys[(self.leads(pairs) > 0) & (self.groups[pairs.a] != self.groups[pairs.b])]
        rows = np.sort(self.linkage.rows.first[np.array([keys >> 32, keys & 0xFFFFFFFF])], axis=0)
        return dict(
            sorted(
                (pair, self._conflicts[key])
                for pair, key in zip(zip(*rows.tolist(), strict=True), keys.tolist(), strict=True)
            )
        )

    def row_groups(self) -> Ints:
        """Each row's group, named by its first row, or -1 for a blank row.

        Copies of a record that says too little to name one thing, such as a town alone, stay apart.
        """
        record = self.linkage.rows.record
        rows = np.flatnonzero(record >= 0)
        lone = np.bincount(self.groups, None, len(self.groups))[self.groups] == 1
        for ids in self.linkage.identifiers.values():
            lone &= ids < 0
        copied = np.flatnonzero(lone & (np.bincount(record[rows], None, len(lone)) > 1))
        vague = np.isin(record[rows], copied[self._comparison.vague(self.compared(copied, copied))])
        keys = np.where(vague, -1 - rows, self.groups[record[rows]])
        _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
        groups = np.full(len(record), -1)
        groups[rows] = rows[first][inverse]
        return groups

    def members(self, evidence: bool = True) -> list[Member]:
        """A group's first row represents it, unless a text is too far from that one."""
        (record, first), groups = self.linkage.rows, self.row_groups()
        rows = np.flatnonzero((groups >= 0) & (np.bincount(groups + 1)[groups + 1] > 1))
        heads = groups.copy()
        if isinstance(self._comparison, TextComparison):
            later = rows[record[rows] != record[heads[rows]]]
            far = later[self._ask(record[later], record[heads[later]]) <= 0]
            moved = rows[np.isin(groups[rows], groups[far])]
            heads[moved] = first[self.groups[record[moved]]]
        rows = rows[heads[rows] != rows]
        with_head = self.compared(record[rows], record[heads[rows]])
        partners = self._partners(rows, heads[rows], self._sureness(with_head))
        links = self.compared(record[rows], record[partners])
        numbers = np.unique(np.append(groups, -1), return_inverse=True)[1][:-1].tolist()
        members = [Member(number or None) for number in numbers]
        told = self._comparison.evidence(links) if evidence else [None] * len(rows)
        found = heads[rows], self.linkage.scores(with_head), expit(self._sureness(links)), partners
        for row, *own in zip(rows.tolist(), *(one.tolist() for one in found), told, strict=True):
            members[row] = Member(numbers[row], *own)
        return members

    def _sureness(self, pairs: Compared) -> Array:
        sure = self.linkage.constraints.joins(pairs.a, pairs.b)
        return np.where(sure, _ALWAYS, self.linkage.odds(pairs))

    def _partners(self, rows: Ints, heads: Ints, odds: Array) -> Ints:
        """The row whose link holds each row in its group: its representative, or a surer one."""
        if isinstance(self._comparison, TextComparison) and not self.linkage.constraints.together:
            return heads
        inside = self.pairs.take(self.groups[self.pairs.a] == self.groups[self.pairs.b])
        owner, other = np.append(inside.a, inside.b), np.append(inside.b, inside.a)
        sureness = np.tile(self._sureness(inside), 2)
        best = ranked(owner, sureness, 1)[0]
        partner, most = np.zeros(len(self.groups), np.int64), np.full(len(self.groups), -np.inf)
        partner[owner[best]], most[owner[best]] = other[best], sureness[best]
        record, first = self.linkage.rows
        better = (odds < _SURE) & (most[record[rows]] > odds)
        return np.where(better, first[partner[record[rows]]], heads)
