"""Average-linkage clustering over the pairs that were compared, and no others."""

import heapq
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe import Records

_ROUNDS = 3
_CHECKS = 4  # others of its group that a member is compared with in a round


@dataclass
class Average:
    """Merges two groups while the mean log-odds of the pairs between them is above 0.

    A group's members are then compared with each other, a few each, and the groups are made
    again, so that a chain comes apart where its ends disagree.
    """

    def cluster(
        self, records: Records, a: NDArray[Any], b: NDArray[Any], odds: NDArray[Any], ask: Any
    ) -> NDArray[np.int64]:
        random, keys = np.random.default_rng(0), a << 32 | b
        home = _merged(len(records), a, b, odds)
        for _ in range(_ROUNDS):
            new = np.setdiff1d(_inside(home, random), keys)
            found = ask(new >> 32, new & 0xFFFFFFFF)
            keys, odds = np.append(keys, new), np.append(odds, found)
            # Only a group in which a pair disagrees can come out otherwise.
            doubtful = np.isin(home, home[new[found < 0] >> 32])
            if not doubtful.any():
                break
            a, b = keys >> 32, keys & 0xFFFFFFFF
            own = doubtful[a] & doubtful[b]
            home = np.where(doubtful, _merged(len(home), a[own], b[own], odds[own]), home)
        return home


def _inside(home: NDArray[Any], random: np.random.Generator) -> NDArray[Any]:
    """Each member with the next few of its group, in a random order."""
    members = random.permutation(np.flatnonzero(np.bincount(home)[home] > 2))
    order = members[np.argsort(home[members], kind="stable")]
    one, other = (
        np.concatenate([order[part(step)] for step in range(1, _CHECKS + 1)])
        for part in (lambda step: slice(step, None), lambda step: slice(-step))
    )
    return np.asarray(np.minimum(one, other) << 32 | np.maximum(one, other))[
        home[one] == home[other]
    ]


def _merged(count: int, a: NDArray[Any], b: NDArray[Any], odds: NDArray[Any]) -> NDArray[np.int64]:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    # Only the pairs within a connected part matter, and a part with none against it is one group.
    links_for = coo_array((odds[odds > 0], (a[odds > 0], b[odds > 0])), (count, count))
    part = connected_components(links_for, directed=False)[1]
    inside = part[a] == part[b]
    disputed = np.isin(part, part[a[inside & (odds <= 0)]])
    kept = inside & disputed[a]
    first = np.unique(part, return_index=True)[1]
    return np.where(disputed, _by_means(count, a[kept], b[kept], odds[kept]), first[part])


def _by_means(
    count: int, a: NDArray[Any], b: NDArray[Any], odds: NDArray[Any]
) -> NDArray[np.int64]:
    links: dict[int, dict[int, tuple[float, int]]] = {}  # each link's sum, and its pairs
    waiting = []
    for i, j, value in zip(a.tolist(), b.tolist(), odds.tolist(), strict=True):
        links.setdefault(i, {})[j] = links.setdefault(j, {})[i] = value, 1
        if value > 0:
            waiting.append((-value, i, j))
    heapq.heapify(waiting)
    home = np.arange(count)
    while waiting:
        priority, i, j = heapq.heappop(waiting)
        total, pairs = links.get(i, {}).get(j, (0, 1))
        if total / pairs != -priority:  # a merge has changed this link since
            continue
        if len(links[i]) < len(links[j]):
            i, j = j, i
        home[j] = i
        del links[i][j], links[j][i]
        for k, (total, pairs) in links.pop(j).items():
            del links[k][j]
            before = links[i].get(k, (0, 0))
            links[i][k] = links[k][i] = total, pairs = total + before[0], pairs + before[1]
            if total > 0:
                heapq.heappush(waiting, (-(total / pairs), i, k))
    while (home[home] != home).any():
        home = home[home]
    return home
