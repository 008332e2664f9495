"""Which passages of two versions are versions of each other."""

import itertools
import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe import Group, Passage

Array = NDArray[Any]

_ALIKE = 0.5  # the cosine by words, or the share of the model's scale, that pairs two passages
_IN_PLACE = 0.15  # added where two passages lie between the same neighbours
_ENCLOSED = 0.25  # added again where nothing else lies there
_BAND = 4  # passages either side of the expected place
_ADRIFT = 40  # passages; in a longer stretch without partners, a place alone is no reason to look
_RELATED = 0.15  # the share of words in common that is a reason
_MOST_JOINED = 30


@dataclass
class Staged:
    """Pairs equal passages first, then those that share words or a place, and last by the model.

    A sentence that was split or joined is paired as a whole.
    """

    def pair(
        self, old: Sequence[Passage], new: Sequence[Passage], model: stsframe.Comparing
    ) -> list[Group]:
        state = _Pairing(old, new)
        state.pair_equal()
        state.pair_by_words()
        state.pair_by_place()
        state.extend()
        state.pair_by_meaning(model)
        state.pair_by_place()
        state.extend()
        return [one for one in _recut(_in_order(state), old, new) if one.a and one.b]


class _Pairing:
    def __init__(self, old: Sequence[Passage], new: Sequence[Passage]) -> None:
        self.sides = old, new
        self.texts = [[passage.text for passage in side] for side in (old, new)]
        spelt = (" ".join(stsframe.overlap.words(t)) or t for t in itertools.chain(*self.texts))
        keys = stsframe.Strings.intern(spelt)
        self.keys, self.spelt = (keys.ids[: len(old)], keys.ids[len(old) :]), keys.values
        self.free = np.ones(len(old), bool), np.ones(len(new), bool)
        self.partner = {-1: -1}
        self.groups: list[Group] = []
        self.terms: Any = None

    def words(self, side: int, place: int) -> list[str]:
        return self.spelt[self.keys[side][place]].split()

    def take(self, i: int, j: int) -> None:
        if self.free[0][i] and self.free[1][j]:
            self.free[0][i] = self.free[1][j] = False
            self.partner[i] = j
            self.groups.append(Group(range(i, i + 1), range(j, j + 1)))

    def pair_equal(self) -> None:
        """Those in order and in the same place, then those in order, then those that moved."""
        self._pair_in_order(lambda one: (one.section[-3:], one.marks, one.role))
        self._pair_unique(lambda side, k: self._cell(side, k))
        self._pair_unique(lambda side, k: (self.keys[side][k], self._row(side, k)))
        self._pair_in_order(lambda one: one.role == "heading")
        counts = Counter(np.concatenate(self.keys).tolist())
        for i, j in self._equal():
            if counts[self.keys[0][i]] == 2:
                self.take(i, j)

    def _pair_in_order(self, also: Callable[[Passage], Hashable]) -> None:
        """What is paired already matches its partner again, which keeps the rest in step."""
        from rapidfuzz.distance import Levenshtein

        ids: dict[Hashable, int] = {}
        a, b = (
            [
                ids.setdefault((key, also(one)), len(ids))
                for key, one in zip(keys.tolist(), side, strict=True)
            ]
            for keys, side in zip(self.keys, self.sides, strict=True)
        )
        for group in self.groups:
            a[group.a.start] = b[group.b.start] = len(ids) + group.a.start
        for block in Levenshtein.opcodes(a, b, score_hint=100).as_matching_blocks():
            for k in range(block.size):
                self.take(block.a + k, block.b + k)

    def _pair_unique(self, key: Callable[[int, int], Hashable]) -> None:
        """Pair free passages that alone have a key on their side. None is no key."""
        found: list[dict[Hashable, list[int]]] = [defaultdict(list), defaultdict(list)]
        for side in (0, 1):
            for k in np.flatnonzero(self.free[side]).tolist():
                own = key(side, k)
                if own is not None and not (isinstance(own, tuple) and None in own):
                    found[side][own].append(k)
        for own, rows in found[0].items():
            if len(rows) == len(found[1].get(own, ())) == 1:
                self.take(rows[0], found[1][own][0])

    def _later(self, side: int, position: int) -> int | None:
        """A position as the new version has it. None if an old passage has no partner yet."""
        return position if side else self.partner.get(position)

    def _row(self, side: int, k: int) -> int | None:
        head = self.sides[side][k].heads[0]
        return self._later(side, head) if head >= 0 else None

    def _cell(self, side: int, k: int) -> Hashable:
        one = self.sides[side][k]
        return one.cell and (
            self._row(side, k),
            self._later(side, one.heads[1]),
            one.cell.column * (one.heads[1] < 0),
        )

    def pair_by_place(self) -> None:
        """Headings of the same passages, cells of one row and column, and lines of one form."""
        votes = Counter(
            (self.sides[0][i].parent, self.sides[1][j].parent)
            for i, j in self.partner.items()
            if i >= 0
        )
        sizes = [Counter(one.parent for one in side) for side in self.sides]
        for (i, j), count in votes.most_common():
            titles = min(i, j) >= 0 and self.sides[0][i].role == self.sides[1][j].role
            if titles and 3 * count >= max(sizes[0][i], sizes[1][j]):
                self.take(i, j)
        self._pair_unique(self._cell)
        self._pair_unique(
            lambda side, k: (self.sides[side][k].part or None, self.sides[side][k].role)
        )
        self._pair_unique(lambda side, k: _opening(self.texts[side][k]))
        self._pair_unique(self._only_child(sizes))

    def _only_child(self, sizes: list[Counter[int]]) -> Callable[[int, int], Hashable]:
        """A short value that is all there is under its heading, as under `Price`."""

        def key(side: int, k: int) -> Hashable:
            one = self.sides[side][k]
            alone = sizes[side][one.parent] == 1 and len(one.text) < 60 and not one.cell
            return self._later(side, one.parent) if alone and one.parent >= 0 else None

        return key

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
        terms = stsframe.overlap.weighted(
            [
                self.words(s, k) if free else ()
                for s in (0, 1)
                for k, free in enumerate(self.free[s])
            ]
        )
        old, new = self.terms = terms[: len(self.free[0])], terms[len(self.free[0]) :]
        nearest = stsframe.overlap.nearest(old, new, 3)
        bonus = dict.fromkeys([*nearest, *self._equal()], 0.0) | self._in_place()
        i, j = np.array(list(bonus), int).reshape(-1, 2).T
        self._take_best(i, j, stsframe.overlap.cosines(old, new, i, j) + list(bonus.values()))
        for row, column in self._equal():
            self.take(row, column)

    def pair_by_meaning(self, model: stsframe.Comparing) -> None:
        bonus = self._in_place() if self.terms else {}
        for a, b, _ in self.groups:  # a paragraph that moved has its own neighbours
            for i, j in [(a.start - 1, b.start - 1), (a.stop, b.stop)]:
                if self._is_free(0, i) and self._is_free(1, j):
                    bonus.setdefault((i, j), 0.0)
        if not bonus:
            return
        i, j = np.array(list(bonus)).T
        cosines = stsframe.overlap.cosines(self.terms[0], self.terms[1], i, j)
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
        spelt[asked] = np.fmax(model.alike(old, new, _ALIKE - extra[asked]), spelt[asked])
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
        fixed = stsframe.unmoved(self.groups)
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
                    if self._may_join(side, place, own.start) and self._belongs(side, place, spans):
                        spans[side] = range(min(own.start, place), max(own.stop, place + 1))
                        self.free[side][place], grown = False, True
            self.groups[number] = Group(spans[0], spans[1])

    def _may_join(self, side: int, place: int, other: int) -> bool:
        passages = self.sides[side]
        return self._is_free(side, place) and _kind(passages[place]) == _kind(passages[other])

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


def _kind(one: Passage) -> Hashable:
    """Passages are joined only with those of their kind."""
    return one.cell, one.part, one.role == "code", one.role == "heading" and one.paragraph


def _opening(text: str) -> str | None:
    """What names a line's subject: `Effective date:`, a quoted term, or a value's lead."""
    found = re.match(
        r"""([^:.]{3,40}):\s\S|["“]([^"”]{2,40})["”]"""
        r"""|((?:[^\W\d]+ ){2,5}?)(?:[A-Z]\w+ )?\W?\d.{0,20}$""",
        text,
    )
    return found and "".join(filter(None, found.groups())).casefold()


def _in_order(state: _Pairing) -> list[Group]:
    """With the passages that have no partner. A removed one follows its old neighbour."""
    places: list[tuple[float, Group]] = [(group.b.start, group) for group in state.groups]
    places += [
        (j, Group(range(0), range(j, j + 1))) for j in np.flatnonzero(state.free[1]).tolist()
    ]
    ends, after = {group.a.start: group.b.stop for group in stsframe.unmoved(state.groups)}, 0
    for i, free in enumerate(state.free[0].tolist()):
        after = ends.get(i, after)
        if free:
            places.append((after - 0.5, Group(range(i, i + 1), range(0))))
    return [group for _, group in sorted(places, key=lambda place: place[0])]


def _recut(groups: list[Group], old: Sequence[Passage], new: Sequence[Passage]) -> Iterator[Group]:
    """Join neighbouring groups whose words are the same and only cut in other places."""
    letters = [[(_letters(one.label), _letters(one.text)) for one in side] for side in (old, new)]
    start = 0
    while start < len(groups):
        run = groups[start : start + _MOST_JOINED]
        found = _same_words(run, letters, False) or _same_words(run, letters, True)
        if found and found[0] > 1:
            sides = zip((old, new), (found[1].a, found[1].b), strict=True)
            kinds = [{(side[k].cell, side[k].part) for k in span} for side, span in sides]
            found = found if len(kinds[0]) == len(kinds[1]) == 1 else None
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
            return count, Group(spans[0], spans[1])
        if not max(letters).startswith(min(letters)) or (count > 3 and not all(spans)):
            return None
    return None
