"""Grouping the texts that say the same, each group round one representative."""

import functools
import logging
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from stsframe.runtime.progress import progress
from stsframe.runtime.remote import pool
from stsframe.runtime.threads import spans
from stsframe.scoring.scorer import Scorer
from stsframe.search import verdicts
from stsframe.search.collection import check_size
from stsframe.search.groups import MOST_SAMPLED, Candidate, Groups, Pair
from stsframe.search.kernels import Scope, Sparse
from stsframe.search.segment import Ints, Segment, ranked, spelling_overlaps
from stsframe.search.similarity import Similarity
from stsframe.search.spelling import Rarity
from stsframe.search.verdicts import Verdicts
from stsframe.text.tokens import Strings

log = logging.getLogger(__name__)

THRESHOLD = 0.8
"""The default, as a share of the model's scale. benchmarks/dedupe.py measures it."""

_CANDIDATES = 6
_BATCH = 2048


class Member(NamedTuple):
    """Groups count from 1. `duplicate_of` is the index of the group's representative.

    A representative has only a group, and a blank text not even that.
    """

    group: int | None
    duplicate_of: int | None
    score: float | None


class Grouped(NamedTuple):
    """`kept_apart` has the pairs of places that were alike enough but conflict, with the kinds."""

    members: list[Member]
    kept_apart: dict[Pair, str]


class _Grouping:
    """Takes a segment's texts in order. Each joins its best representative, or becomes one.

    Only representatives are joined, so groups cannot chain. Texts are placed a batch at a time: one
    that is like an earlier text which is not yet placed waits for the next round.
    """

    def __init__(self, segment: Segment, first: Ints, verdicts: Verdicts, threshold: float) -> None:
        """A text is compared only with those from its `first` on, which are its block's."""
        self._segment, self._first, self._verdicts = segment, first, verdicts
        self._threshold = threshold
        self.groups = Groups(segment.texts, verdicts.conflicting)
        size, parts = len(segment.texts), spans(segment.texts, segment.texts, 1) or [slice(0)]
        self._spelling = Sparse.joined([segment.rarity.vectors(segment.texts[p]) for p in parts])
        self._represents, self._waits = np.zeros(size, bool), np.zeros(size, bool)
        for start in progress(range(0, size, _BATCH), "grouping", unit="batch"):
            self._scores: dict[Pair, float] = {}
            self._refused: set[Pair] = set()
            waiting = list(range(start, min(start + _BATCH, size)))
            while waiting:
                waiting = self._place(waiting)

    def _place(self, batch: list[int]) -> list[int]:
        """Place what can be placed, and return the texts that must wait."""
        alike = self._alike(self._candidates(np.array(batch)))
        joining, waiting = [], []
        for text in batch:
            options = [one for one in alike[text] if self._represents[one.representative]]
            if options:
                joining.append(options[0])
            elif alike[text]:
                waiting.append(text)
            else:
                self._represents[text] = True
        for text, representative, _ in self.groups.admit(joining):
            self._refused.add((text, representative))
            waiting.append(text)
        return sorted(waiting)

    def _alike(self, pairs: list[Pair]) -> dict[int, list[Candidate]]:
        """For each text, the earlier ones that it could join, the best first."""
        scores, new = self._scores, [pair for pair in pairs if pair not in self._scores]
        scores.update(zip(new, self._verdicts.scores(new, self._threshold), strict=True))
        good = [p for p in pairs if scores[p] >= self._threshold and p not in self._refused]
        alike = defaultdict(list)
        for pair in sorted(
            {*good} - self._verdicts.conflicting(good), key=lambda p: (-scores[p], p)
        ):
            alike[pair[0]].append(Candidate(*pair, scores[pair]))
        return alike

    def _candidates(self, rows: Ints) -> list[Pair]:
        """Each text with the nearest representatives, and the nearest earlier texts that wait.

        They are searched apart, so that near copies of a text cannot crowd out its representative.
        """
        segment, first = self._segment, self._first[rows]
        spelling, vectors = self._spelling.take(rows), segment.vectors.take(rows)
        self._waits[rows] = True
        scopes = Scope(first, rows, self._represents), Scope(first.clip(rows[0]), rows, self._waits)
        found = [segment.nearest(spelling, vectors, _CANDIDATES, scope) for scope in scopes]
        self._waits[rows] = False
        query, other = map(np.concatenate, zip(*found, strict=True))
        merit = spelling_overlaps(spelling, query, self._spelling, other)[:, 0]
        merit += vectors.take(query).cosines(segment.vectors.take(other))
        best = ranked(query, merit, _CANDIDATES)[0]
        settled = len(found[0][0])
        best = np.union1d(best, ranked(query[:settled], merit[:settled], _CANDIDATES // 2)[0])
        return list(zip(rows[query[best]].tolist(), other[best].tolist(), strict=True))


def dedupe(
    scorer: Scorer,
    texts: list[str],
    threshold: float | None = None,
    conflicts: str | Collection[str] | None = None,
    blocks: Sequence[str] | None = None,
    scheduler: str | None = None,
) -> Grouped:
    """Group tidy texts. Only those of one block are compared."""
    check_size(len(texts))
    similarity = Similarity(scorer, texts)
    least, kinds = (
        similarity.threshold(threshold, THRESHOLD),
        verdicts.chosen_kinds(scorer, conflicts),
    )
    entries = list(zip(blocks or [""] * len(texts), texts, strict=True))
    counts = Counter(entry for entry in entries if entry[1])
    # The order depends on no row's place. The commonest spelling comes first, so it represents its
    # group. The rest is shuffled, since in a sorted list each text would wait for its neighbour.
    order = sorted(counts, key=lambda e: (e[0], -counts[e], zlib.crc32(e[1].encode()), e[1]))
    distinct, block = [text for _, text in order], Strings.intern(block for block, _ in order).ids
    segment = Segment(distinct, similarity.vectors(distinct), Rarity.of(distinct))
    number = {entry: row for row, entry in enumerate(order)}
    rows = [number.get(entry) for entry in entries]
    with pool(functools.partial(verdicts.worker, similarity), scheduler) as run:
        judged = Verdicts(segment, run, scheduler is not None, kinds)
        groups = _Grouping(segment, block.searchsorted(block), judged, least).groups
        members = _members(rows, groups.joined, judged, least)
    if groups.overfull and kinds != set():
        log.warning(
            "the group of '%s' is so varied that its members were checked for conflicts "
            "against only %d of the others; a higher threshold makes it smaller",
            *(distinct[min(groups.overfull)][:60], MOST_SAMPLED),
        )
    place = {row: place for place, row in reversed(list(enumerate(rows)))}
    apart = {(place[i], place[j]): found for (i, j), found in judged.kept_apart.items()}
    return Grouped(members, dict(sorted(((min(p), max(p)), found) for p, found in apart.items())))


def _members(
    rows: list[int | None], joined: list[Candidate], judged: Verdicts, threshold: float
) -> list[Member]:
    """A group's first row is named as its representative, unless a member is too far from it."""
    centre = {text: representative for text, representative, _ in joined}
    groups: dict[int, list[int]] = {}
    for place, row in enumerate(rows):
        if row is not None:
            groups.setdefault(centre.get(row, row), []).append(place)
    texts = [-1 if row is None else row for row in rows]
    scores = {(text, representative): score for text, representative, score in joined}

    def score(heads: dict[int, int]) -> None:
        pairs = {
            (texts[p], texts[heads[g]]) for g, own in groups.items() for p in own if p != heads[g]
        }
        new = sorted(pairs - scores.keys())
        scores.update(zip(new, judged.scores(new), strict=True))

    heads = {group: own[0] for group, own in groups.items()}
    score(heads)
    for group, (head, *others) in groups.items():
        if any(scores[texts[place], texts[head]] < threshold for place in others):
            heads[group] = next(place for place in groups[group] if texts[place] == group)
    score(heads)
    members = [Member(None, None, None)] * len(rows)
    for number, (group, own) in enumerate(groups.items(), 1):
        head = heads[group]
        for place in own:
            found = (None, None) if place == head else (head, scores[texts[place], texts[head]])
            members[place] = Member(number, *found)
    return members
