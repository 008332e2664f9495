"""Which passages of two versions are versions of each other."""

import bisect
import itertools
import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from stsframe.documents.cascade import Cascade
from stsframe.text import overlap
from stsframe.text.passages import Passage
from stsframe.text.tokens import Strings

Array = NDArray[Any]

_ALIKE = 0.5  # the cosine by words, or the share of the model's scale, that pairs two passages
_IN_PLACE = 0.15  # added where two passages lie between the same neighbours
_ENCLOSED = 0.25  # added again where nothing else lies there
_BAND = 4  # passages either side of the expected place
_ADRIFT = 40  # passages; in a longer stretch without partners, a place alone is no reason to look
_RELATED = 0.15  # the share of words in common that is a reason
_MOST_JOINED = 30


class Group(NamedTuple):
    """Passages of the old version and of the new. One range is empty if they have no partner."""

    a: range
    b: range
    moved: bool = False


def pair(old: Sequence[Passage], new: Sequence[Passage], models: Cascade) -> list[Group]:
    """Every passage in one group, in the new version's order.

    Equal passages are paired first, then those that share words, and last those that the model
    finds alike and that stand in the same place.
    """
    state = _Pairing(old, new)
    state.pair_equal()
    state.pair_by_words()
    state.extend()
    state.pair_by_meaning(models)
    state.extend()
    return list(_recut(_in_order(state.groups, len(old), len(new)), old, new))


class _Pairing:
    def __init__(self, old: Sequence[Passage], new: Sequence[Passage]) -> None:
        self.texts = [[passage.text for passage in side] for side in (old, new)]
        keys = Strings.intern(" ".join(overlap.words(t)) for t in itertools.chain(*self.texts))
        self.keys, self.spelt = (keys.ids[: len(old)], keys.ids[len(old) :]), keys.values
        self.free = np.ones(len(old), bool), np.ones(len(new), bool)
        self.groups: list[Group] = []
        self.terms: Any = None

    def words(self, side: int, place: int) -> list[str]:
        return self.spelt[self.keys[side][place]].split()

    def take(self, i: int, j: int) -> None:
        if self.free[0][i] and self.free[1][j]:
            self.free[0][i] = self.free[1][j] = False
            self.groups.append(Group(range(i, i + 1), range(j, j + 1)))

    def pair_equal(self) -> None:
        """Those in order, and then those that moved, unless they have copies."""
        a, b = (keys.tolist() for keys in self.keys)
        for block in Levenshtein.opcodes(a, b, score_hint=100).as_matching_blocks():
            for k in range(block.size):
                self.take(block.a + k, block.b + k)
        counts = Counter(a + b)
        for i, j in self._equal():
            if counts[a[i]] == 2:
                self.take(i, j)

    def _equal(self) -> list[tuple[int, int]]:
        places = defaultdict[int, deque[int]](deque)
        for j in np.flatnonzero(self.free[1]).tolist():
            places[self.keys[1][j]].append(j)
        rows = np.flatnonzero(self.free[0]).tolist()
        return [(i, left.popleft()) for i in rows if (left := places[self.keys[0][i]])]

    def pair_by_words(self) -> None:
        rows, columns = map(np.flatnonzero, self.free)
        if not len(rows) or not len(columns):
            return
        # Only the free passages have terms; the others' rows are empty.
        terms = overlap.weighted(
            [
                self.words(s, k) if free else ()
                for s in (0, 1)
                for k, free in enumerate(self.free[s])
            ]
        )
        old, new = self.terms = terms[: len(self.free[0])], terms[len(self.free[0]) :]
        nearest = overlap.nearest(old, new, 3)
        bonus = dict.fromkeys([*nearest, *self._equal()], 0.0) | self._in_place()
        i, j = np.array(list(bonus), int).reshape(-1, 2).T
        self._take_best(i, j, overlap.cosines(old, new, i, j) + list(bonus.values()))
        for row, column in self._equal():
            self.take(row, column)

    def pair_by_meaning(self, models: Cascade) -> None:
        bonus = self._in_place() if self.terms else {}
        for a, b, _ in self.groups:  # a paragraph that moved has its own neighbours
            for i, j in [(a.start - 1, b.start - 1), (a.stop, b.stop)]:
                if self._is_free(0, i) and self._is_free(1, j):
                    bonus.setdefault((i, j), 0.0)
        if not bonus:
            return
        i, j = np.array(list(bonus)).T
        cosines = overlap.cosines(self.terms[0], self.terms[1], i, j)
        extra = np.array(list(bonus.values()))
        # The model reads each passage with its two likeliest partners.
        order = np.lexsort((-cosines - extra, i))
        kept = order[np.arange(len(order)) - np.searchsorted(i[order], i[order]) < 2]
        i, j = i[kept], j[kept]
        # In boilerplate the rare words are just those that differ, so count common ones too.
        shared = np.array(list(map(self._shared, i.tolist(), j.tolist())))
        spelt = np.maximum(1.5 * cosines[kept], shared)
        extra = np.maximum(extra[kept] - _IN_PLACE, 0)
        stretches = np.cumsum(~self.free[0])
        adrift = np.bincount(stretches)[stretches[i]] > _ADRIFT
        asked = (spelt + extra < _ALIKE) & (~adrift | (shared >= _RELATED))
        old, new = ([self.texts[s][k] for k in places[asked]] for s, places in enumerate((i, j)))
        spelt[asked] = np.fmax(models.alike(old, new, _ALIKE - extra[asked]), spelt[asked])
        self._take_best(i, j, spelt + extra)

    def _shared(self, i: int, j: int) -> float:
        """The share of two passages' longer words that both have."""
        a, b = ({w for w in self.words(side, k) if len(w) > 3} for side, k in enumerate((i, j)))
        return len(a & b) / max(len(a | b), 4)

    def _take_best(self, i: Array, j: Array, merit: Array) -> None:
        for k in np.argsort(-merit, kind="stable")[: np.sum(merit >= _ALIKE)].tolist():
            self.take(int(i[k]), int(j[k]))

    def _is_free(self, side: int, place: int) -> bool:
        return 0 <= place < len(self.free[side]) and bool(self.free[side][place])

    def _in_place(self) -> dict[tuple[int, int], float]:
        """Free passages that lie between the same two unmoved groups, with a bonus for that."""
        fixed = _unmoved(self.groups)
        gaps: tuple[dict[int, list[int]], ...] = defaultdict(list), defaultdict(list)
        for side in (0, 1):
            starts = [(group.a, group.b)[side].start for group in fixed]
            places = np.flatnonzero(self.free[side])
            for gap, place in zip(np.searchsorted(starts, places), places.tolist(), strict=True):
                gaps[side][gap].append(place)
        bonus = {}
        for gap, rows in gaps[0].items():
            columns = gaps[1][gap]
            # Too little to pair two passages that have nothing in common.
            base = _IN_PLACE + _ENCLOSED * (len(rows) == len(columns) == 1)
            for k, i in enumerate(rows):
                expected = k * len(columns) // len(rows)
                for at in range(max(0, expected - _BAND), min(len(columns), expected + _BAND + 1)):
                    bonus[i, columns[at]] = base - abs(at - expected) / 100
        return bonus

    def extend(self) -> None:
        """Let a group take in free neighbours that hold words which its other side has over."""
        for number, group in enumerate(self.groups):
            spans, grown = [group.a, group.b], True
            while grown and len(spans[0]) + len(spans[1]) < _MOST_JOINED:
                grown = False
                for side, end in itertools.product((0, 1), repeat=2):
                    own = spans[side]
                    place = own.stop if end else own.start - 1
                    if self._is_free(side, place) and self._belongs(side, place, spans):
                        spans[side] = range(min(own.start, place), max(own.stop, place + 1))
                        self.free[side][place], grown = False, True
            self.groups[number] = Group(spans[0], spans[1])

    def _belongs(self, side: int, place: int, spans: list[range]) -> bool:
        own, other = (
            Counter(word for k in spans[s] for word in self.words(s, k)) for s in (side, 1 - side)
        )
        words = Counter(self.words(side, place))
        whole, known, missing = (
            sum(count * (1 if len(word) > 3 else 0.4) for word, count in part.items())
            for part in (words, words & other, words & (other - own))
        )
        # The second half of a split sentence may say its subject again.
        return missing > 0.5 * whole or (missing > 0.3 * whole and known > 0.75 * whole)


def _unmoved(groups: list[Group]) -> list[Group]:
    """The most passages that are in the same order in both versions."""
    ordered = sorted(groups, key=lambda group: group.a.start)
    tails: list[int] = []
    ends: list[int] = []
    before = []
    for number, group in enumerate(ordered):
        length = bisect.bisect_left(tails, group.b.start)
        before.append(ends[length - 1] if length else -1)
        tails[length : length + 1], ends[length : length + 1] = [group.b.start], [number]
    chain, number = [], ends[-1] if ends else -1
    while number >= 0:
        chain.append(ordered[number])
        number = before[number]
    return chain[::-1]


def _in_order(groups: list[Group], old: int, new: int) -> list[Group]:
    """With the passages that have no partner. A removed one follows its old neighbour."""
    fixed = set(_unmoved(groups))
    owners = [{k: group for group in groups for k in (group.a, group.b)[s]} for s in (0, 1)]
    places: list[tuple[float, Group]] = [
        (group.b.start, group._replace(moved=group not in fixed)) for group in groups
    ]
    places += [(j, Group(range(0), range(j, j + 1))) for j in range(new) if j not in owners[1]]
    after = 0
    for i in range(old):
        if i not in owners[0]:
            places.append((after - 0.5, Group(range(i, i + 1), range(0))))
        elif owners[0][i] in fixed:
            after = owners[0][i].b.stop
    return [group for _, group in sorted(places, key=lambda place: place[0])]


def _recut(groups: list[Group], old: Sequence[Passage], new: Sequence[Passage]) -> Iterator[Group]:
    """Join neighbouring groups whose words are the same and only cut in other places."""
    letters = [[(_letters(one.label), _letters(one.text)) for one in side] for side in (old, new)]
    start = 0
    while start < len(groups):
        run = groups[start : start + _MOST_JOINED]
        found = _same_words(run, letters, False) or _same_words(run, letters, True)
        count, group = found or (1, run[0])
        yield group
        start += count


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()


def _same_words(
    run: list[Group], passages: list[list[tuple[str, str]]], labels: bool
) -> tuple[int, Group] | None:
    spans, letters = [range(0), range(0)], ["", ""]
    for count, group in enumerate(run, 1):
        for side, span in enumerate((group.a, group.b)):
            if span and spans[side] and spans[side].stop != span.start:
                return None
            for k in span:
                label, text = passages[side][k]
                letters[side] += label + text if labels and spans[side] else text
                spans[side] = range((spans[side] or span).start, k + 1)
        if all(spans) and letters[0] == letters[1]:
            return count, Group(spans[0], spans[1], any(one.moved for one in run[:count]))
        if not max(letters).startswith(min(letters)) or (count > 3 and not all(spans)):
            return None
    return None
