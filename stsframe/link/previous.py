"""Keeping an earlier run's groups, and their ids, as rows come and go."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from stsframe.link.dedupe import Grouping
from stsframe.text.collection import Array, Ints

_STRONG = 4.6  # log-odds: a chance of 99%


class Previous(NamedTuple):
    """Each row's old group, or 0; whether its fields have changed; and the last id ever given."""

    groups: Ints
    changed: Array
    last: int


def keep(grouping: Grouping, previous: Previous) -> None:
    """Change the job's groups, so that an old one merges or splits only for a new reason.

    That is an answer or a rule, or strong evidence from a row that is new or has changed.
    """
    linkage, fresh = grouping.linkage, grouping.groups
    record, size = linkage.rows.record, len(fresh)
    rows = np.flatnonzero((record >= 0) & (previous.groups > 0))
    old, settled = np.zeros(size, np.int64), np.zeros(size, bool)
    old[record[rows]] = previous.groups[rows]
    settled[record[rows[~previous.changed[rows]]]] = True
    # Each record with the one that names its old group, which is an unchanged one if there is any.
    members = np.flatnonzero(old)[np.lexsort((~settled[old > 0], old[old > 0]))]
    heads = members[old[members].searchsorted(old[members])]
    grouping.compared(heads[heads != members], members[heads != members])
    a, b, _ = pairs = grouping.pairs
    inside, together = (old[a] == old[b]) & (old[a] > 0), fresh[a] == fresh[b]
    rows = np.flatnonzero(inside | together)
    odds = linkage.odds(pairs.take(rows))
    order = np.argsort(-odds, kind="stable")
    a, b, inside, together = (own[rows[order]] for own in (a, b, inside, together))
    odds, news = odds[order], ~(settled[a] & settled[b])
    stays, strong = (
        inside & (~news | together | (odds > -_STRONG)),
        together & news & (odds > _STRONG),
    )
    links = (zip(a[own].tolist(), b[own].tolist(), strict=True) for own in (stays, strong))
    sets = linkage.constraints.sets(link for own in links for link in own)
    has_old = set(sets.homes(size)[old > 0].tolist())
    for one, other in zip(a[together & news].tolist(), b[together & news].tolist(), strict=True):
        homes = {sets.home(one), sets.home(other)}
        if not homes <= has_old and not sets.join(one, other) and homes & has_old:
            has_old.add(sets.home(one))
    grouping.groups = sets.homes(size)


class Numbered(NamedTuple):
    """The id of each of this run's groups, the last id ever given, and what befell old groups."""

    ids: dict[int, int]
    last: int
    events: list[str]


def numbered(groups: list[int | None], previous: Previous) -> Numbered:
    """An old id stays with most of its rows. Other groups get ids that none has had."""
    rows = zip(groups, previous.groups.tolist(), strict=True)
    shared = Counter((new, old) for new, old in rows if new and old)
    ids: dict[int, int] = {}
    taken = set()
    for new, old in sorted(shared, key=lambda pair: (-shared[pair], pair[1], pair[0])):
        if new not in ids and old not in taken:
            ids[new] = old
            taken.add(old)
    others = sorted(set(filter(None, groups)) - ids.keys())
    ids |= {new: previous.last + k for k, new in enumerate(others, 1)}
    sources, parts = defaultdict(list), defaultdict(list)
    for new, old in sorted(shared, key=lambda pair: (pair[1], ids[pair[0]])):
        sources[ids[new]].append(str(old))
        parts[old].append(str(ids[new]))
    events = [
        f"groups {' and '.join(own)} merged into {new}" for new, own in sources.items() if own[1:]
    ]
    events += [
        f"group {old} split into {' and '.join(own)}" for old, own in parts.items() if own[1:]
    ]
    return Numbered(ids, previous.last + len(others), events)
