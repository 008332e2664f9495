"""Average-linkage clustering over the pairs that were compared, and no others."""

import heapq

import numpy as np

from stsframe.search.records.comparison import Floats
from stsframe.search.segment import Ints


def linkable(count: int, a: Ints, b: Ints, odds: Floats) -> Floats:
    """Which pairs can bear on the groups: those whose records both have a pair above 0."""
    hopeful = np.zeros(count, bool)
    hopeful[a[odds > 0]] = hopeful[b[odds > 0]] = True
    return hopeful[a] & hopeful[b]


def groups_of(count: int, a: Ints, b: Ints, odds: Floats) -> Ints:
    """Each record's group, named by a member. Two groups merge while their mean is above 0."""
    kept = linkable(count, a, b, odds)
    links: dict[int, dict[int, tuple[float, int]]] = {}  # each link's sum, and its pairs
    waiting = []
    for i, j, value in zip(a[kept].tolist(), b[kept].tolist(), odds[kept].tolist(), strict=True):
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
