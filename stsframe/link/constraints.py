"""What the user has laid down: which records are one thing, and which never are."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from stsframe.runtime.errors import UserError
from stsframe.text.collection import Array, Ints

Pair = tuple[int, int]


@dataclass
class Constraints:
    """`agree` numbers each record's value in a column that must agree, or is -1 for a blank.

    Records of one `source` stay apart. `together` and `apart` give the reason for each pair, and
    `called` names a record in a message.
    """

    size: int
    called: Callable[[int], str]
    agree: dict[str, Ints] = field(default_factory=dict)
    source: Ints | None = None
    together: dict[Pair, str] = field(default_factory=dict)
    apart: dict[Pair, str] = field(default_factory=dict)

    def forbids(self, a: Ints, b: Ints) -> Array:
        found = np.isin(np.minimum(a, b) << 32 | np.maximum(a, b), keys_of(self.apart))
        for ids in self.agree.values():
            found |= (ids[a] != ids[b]) & (ids[a] >= 0) & (ids[b] >= 0)
        if self.source is not None:
            found |= (self.source[a] == self.source[b]) & (a != b)
        return found

    def joins(self, a: Ints, b: Ints) -> Array:
        return np.isin(np.minimum(a, b) << 32 | np.maximum(a, b), keys_of(self.together))

    def check(self) -> Ints:
        """Refuse rules and answers that cannot all hold. Give the groups that they alone make."""
        return self.sets([]).homes(self.size)

    def enforce(self, groups: Ints, a: Ints, b: Ints, odds: Array) -> Ints:
        """Join the groups that must be one. Rebuild any that breaks a rule, best link first."""
        joined = Sets(Constraints(self.size, self.called))
        for one, other in self.together:
            joined.join(int(groups[one]), int(groups[other]))
        groups = joined.homes(len(groups))[groups]
        broken = np.isin(groups, self._broken(groups))
        if not broken.any():
            return groups
        own = np.flatnonzero(broken[a] & (groups[a] == groups[b]) & (odds > 0))
        own = own[np.argsort(-odds[own], kind="stable")]
        rebuilt = self.sets(zip(a[own].tolist(), b[own].tolist(), strict=True))
        return np.where(broken, rebuilt.homes(len(groups)), groups)

    def _broken(self, groups: Ints) -> list[int]:
        found = [groups[one] for one, other in self.apart if groups[one] == groups[other]]
        for ids in self.agree.values():
            held = np.unique((groups << 32 | ids)[ids >= 0]) >> 32
            found += held[1:][np.diff(held) == 0].tolist()
        if self.source is not None:
            keys, counts = np.unique(groups << 32 | self.source, return_counts=True)
            found += (keys[counts > 1] >> 32).tolist()
        return found

    def sets(self, links: Iterable[Pair]) -> "Sets":
        sets = Sets(self)
        for one, other in self.together:
            if clash := sets.join(one, other):
                x, y, rule = clash
                chain = _chain(self.together, x, y)
                raise UserError(
                    f"{self.called(x)} and {self.called(y)} are kept apart by {rule}, but joined "
                    f"by {' and '.join(dict.fromkeys(chain))}; correct one of those"
                )
        for one, other in links:
            sets.join(one, other)
        return sets


class Sets:
    """Union-find that refuses to break a rule."""

    def __init__(self, rules: Constraints) -> None:
        self._rules = rules
        self._home: dict[int, int] = {}
        self._members: dict[int, list[int]] = {}
        self._held: dict[int, dict[tuple[str, int], int]] = {}
        self._foes: dict[int, list[tuple[int, str]]] = defaultdict(list)
        for (one, other), reason in rules.apart.items():
            self._foes[one].append((other, reason))
            self._foes[other].append((one, reason))

    def _marks(self, home: int) -> dict[tuple[str, int], int]:
        """A member for each column that must agree and is filled, and for each source."""
        if home not in self._held:
            keys = [(name, -1) for name, ids in self._rules.agree.items() if ids[home] >= 0]
            source = self._rules.source
            keys += [] if source is None else [("", int(source[home]))]
            self._held[home] = dict.fromkeys(keys, home)
        return self._held[home]

    def join(self, one: int, other: int) -> tuple[int, int, str] | None:
        """Or else give two records that may not be together, and the rule that says so."""
        homes = {self.home(one), self.home(other)}
        if len(homes) == 1:
            return None
        small, large = sorted(homes, key=lambda home: (len(self._members.get(home, "1")), -home))
        members = self._members.get(small, [small])
        for member in members:
            for foe, reason in self._foes.get(member, ()):
                if self._home.get(foe, foe) == large:
                    return member, foe, reason
        for (name, source), x in self._marks(small).items():
            if (y := self._marks(large).get((name, source))) is not None:
                if source >= 0:
                    return x, y, "--one-per-file"
                if self._rules.agree[name][x] != self._rules.agree[name][y]:
                    return x, y, f"--must-agree {name}"
        self._marks(large).update(self._held.pop(small))
        self._members.setdefault(large, [large]).extend(members)
        self._home.update(dict.fromkeys(members, large))
        return None

    def home(self, record: int) -> int:
        return self._home.get(record, record)

    def homes(self, count: int) -> Ints:
        homes = np.arange(count)
        homes[list(self._home)] = list(self._home.values())
        return homes


def keys_of(pairs: Iterable[Pair]) -> Ints:
    return np.array([min(pair) << 32 | max(pair) for pair in pairs], np.int64)


def _chain(links: dict[Pair, str], start: int, end: int) -> Sequence[str]:
    """The reasons of the links on a shortest way between two records."""
    near = defaultdict(list)
    for (one, other), reason in links.items():
        near[one].append((other, reason))
        near[other].append((one, reason))
    ways: dict[int, list[str]] = {start: []}
    for record in (queue := [start]):
        for other, reason in near[record]:
            if other not in ways:
                ways[other] = [*ways[record], reason]
                queue.append(other)
    return ways[end]
