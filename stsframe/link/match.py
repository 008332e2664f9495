"""Matching each row of one table to its partner in another: retrieve, compare, and choose."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from stsframe.components import contracts
from stsframe.components.protocols import Retriever
from stsframe.link import ranking
from stsframe.link.comparison import Compared, TextComparison, expit, logit
from stsframe.link.constraints import keys_of
from stsframe.link.index import Hit, Index
from stsframe.link.index_storage import Contents
from stsframe.link.linkage import Linkage, Options
from stsframe.link.similarity import Similarity
from stsframe.runtime.progress import progress
from stsframe.runtime.remote import K, mapped
from stsframe.text.collection import Array, Ints, Records, ranked

THRESHOLD = 0.25
"""The least score of a text's match, as a share of the model's scale, unless one is given."""

BATCH = 256
_EDGE = 1e-4
_CANDIDATES, _RIVALS = 12, 4
_SECOND_CHOICES = 4  # further hits a row, for when its best goes to another or is forbidden


class Match(NamedTuple):
    """A left row and a right one. Indexes count from 0, and ranks from 1.

    `confidence` is the chance that the match is right. For records, `evidence` says what each
    field added to the score's log-odds. With no match, all but the left side is None.
    """

    left_index: int
    left_text: str
    right_index: int | None = None
    right_text: str | None = None
    rank: int | None = None
    score: float | None = None
    conflict: str | None = None
    confidence: float | None = None
    evidence: str | None = None


class _Choice(NamedTuple):
    id: int
    pair: int
    score: float
    confidence: float


def least_confidence(options: Options) -> float:
    """A threshold, or a wish for runners-up, replaces the default test."""
    if options.min_confidence is not None:
        return options.min_confidence
    return 0.5 if options.threshold is None and options.top == 1 else 0


class Matching:
    """The candidates, each left record's together: `a`, `b`, `scores`, `chances`, `conflicts`."""

    def __init__(self, linkage: Linkage) -> None:
        self.linkage, self._comparison, options = linkage, linkage.comparison, linkage.options
        self._most = options.top + _SECOND_CHOICES
        self._pairs: Compared | None = None
        records, split = self._comparison.records, linkage.split
        self._sides = records.take(np.arange(split)), records.take(np.arange(split, len(records)))
        for reason, ids in linkage.identifiers.items():
            first = dict(
                zip(
                    ids[: split - 1 : -1].tolist(), range(len(ids) - 1, split - 1, -1), strict=False
                )
            )
            pairs = ((a, first.get(key)) for a, key in enumerate(ids[:split].tolist()) if key >= 0)
            linkage.constraints.together |= {(a, b): reason for a, b in pairs if b is not None}
        linkage.constraints.check()
        if isinstance(self._comparison, TextComparison):
            self._rank_texts(self._comparison.similarity)
        else:
            self._rank_records()

    def _rank_texts(self, similarity: Similarity) -> None:
        """No left text bears on another, so they are searched in batches, as an index is."""
        (left, right), options = self._sides, self.linkage.options
        least = similarity.threshold(options.threshold, THRESHOLD)
        given = similarity, self.linkage.steps.retriever, right, self._most, least
        size = min(BATCH, ranking.batch_size(self._most))
        parts = (np.arange(i, min(i + size, len(left))) for i in range(0, len(left), size))
        batches = (
            (rows, (left.take(rows).texts, left.blocks[rows], left.vectors.take(rows)))
            for rows in parts
        )
        found = mapped(functools.partial(_text_search, *given), batches, options.scheduler)
        hits = [
            (a, self.linkage.split + b, *rest)
            for rows, batch in progress(found, "matching", -(-len(left) // size), "batch")
            for a, own in zip(rows.tolist(), batch, strict=True)
            for b, *rest in own
        ]
        columns = np.array(hits, object).reshape(-1, 5).T
        self.a, self.b = columns[:2].astype(np.int64)
        self.scores, self.chances = columns[2:4].astype(float)
        self.conflicts = columns[4]

    def _rank_records(self) -> None:
        (left, right), comparison = self._sides, self._comparison
        retriever, split = self.linkage.steps.retriever, self.linkage.split
        a, b = contracts.candidates(retriever, left, right, _CANDIDATES + 2 * (self._most - 1))
        # A right record's own nearest show whether another left record has a better claim to it.
        found = np.unique(b)
        query, rival = contracts.candidates(retriever, right.take(found), left, _RIVALS)
        keys = np.unique(np.append(a, rival) << 32 | np.append(b, found[query]) + split)
        a, b = keys >> 32, keys & 0xFFFFFFFF
        allowed = ~self.linkage.constraints.forbids(a, b)
        with comparison.on(self.linkage.options.scheduler):
            pairs = comparison.compare(a[allowed], b[allowed])
        comparison.learn(pairs, None, rivals=True)
        comparison.report(pairs)
        chances = comparison.chances(pairs)
        order = np.lexsort((-comparison.odds(pairs), -chances, pairs.a))
        self._pairs = pairs.take(order)
        self.a, self.b, _ = self._pairs
        self.scores, self.chances = comparison.scores(self._pairs), chances[order]
        self.conflicts = np.full(len(self.a), "", object)

    @property
    def pairs(self) -> Compared:
        if self._pairs is None:
            self._pairs = self._comparison.compare(self.a, self.b)
        return self._pairs

    def _include(self, wanted: Iterable[tuple[int, int]]) -> None:
        new = np.setdiff1d(keys_of(wanted), self.a << 32 | self.b)
        if len(new):
            more = self._comparison.compare(new >> 32, new & 0xFFFFFFFF)
            self._pairs = Compared(*map(np.concatenate, zip(self.pairs, more, strict=True)))
            self.a, self.b, _ = self._pairs
            self.scores = np.append(self.scores, self._comparison.scores(more))
            self.chances = np.append(self.chances, np.full(len(new), 0.01))
            self.conflicts = np.append(self.conflicts, [""] * len(new))

    def base(self, a: Ints, b: Ints) -> tuple[Compared, Array]:
        """Any pairs of a left record and a right one, and their log-odds before the answers."""
        self._include(zip(a.tolist(), b.tolist(), strict=True))
        keys = self.a << 32 | self.b
        order = np.argsort(keys)
        rows = order[keys[order].searchsorted(a << 32 | b)]
        return self.pairs.take(rows), logit(self.chances[rows], _EDGE)

    def confidences(self) -> Array:
        """With the user's rules and answers."""
        linkage, rules = self.linkage, self.linkage.constraints
        self._include(rules.together)
        chances = self.chances
        if linkage.adjust is not None:
            chances = expit(linkage.adjust(self.pairs, logit(chances, _EDGE)))
        joined = rules.joins(self.a, self.b)
        chances = np.where(np.isin(self.a, self.a[joined]), np.minimum(chances, 0.49), chances)
        return np.where(rules.forbids(self.a, self.b), -1, np.where(joined, 1, chances))

    def choices(self) -> list[list[_Choice]]:
        """Each left row's matches, the best first."""
        options, chances = self.linkage.options, self.confidences()
        joined = self.linkage.constraints.joins(self.a, self.b)
        kept: Array = chances >= least_confidence(options)
        if not isinstance(self._comparison, TextComparison):
            if options.threshold is not None:
                kept &= self._comparison.lead(self.pairs, options.threshold) >= 0
            elif options.min_confidence is None:  # runners-up are those of a match
                kept &= np.isin(self.a, self.a[chances >= 0.5])
        kept = np.flatnonzero(kept | joined)
        merit = chances if self.linkage.adjust is not None else joined * 1.0
        kept = kept[ranked(self.a[kept], merit[kept], self._most)[0]]
        left, right = np.split(self.linkage.rows.record, self.linkage.sizes[:1])
        copies: dict[int, list[int]] = {}
        for row, record in enumerate(right.tolist()):
            copies.setdefault(record, []).append(row)
        wanted = np.bincount(left + 1)[1:] * self._most  # so that copies find a row each
        hits: dict[int, list[_Choice]] = {}
        for k, a, b in zip(
            kept.tolist(), self.a[kept].tolist(), self.b[kept].tolist(), strict=True
        ):
            found = float(self.scores[k]), float(chances[k])
            hits.setdefault(a, []).extend(_Choice(row, k, *found) for row in copies[b][: wanted[a]])
        most = None if options.one_to_one else options.top
        choices = [hits.get(record, [])[:most] for record in left.tolist()]
        if options.one_to_one:
            assign([choices[row] for row in np.argsort(left, kind="stable").tolist()])
        return choices

    def matches(self) -> list[Match]:
        choices, linkage = self.choices(), self.linkage
        used = np.array(sorted({one.pair for own in choices for one in own}), np.int64)
        told = (
            [None] * len(used)
            if self._pairs is None
            else self._comparison.evidence(self._pairs.take(used))
        )
        evidence = dict(zip(used.tolist(), told, strict=True))
        if linkage.options.fields is None:
            lefts, rights = (table.column(None) for table in linkage.tables)
        else:
            words = [*self._comparison.words(np.arange(len(linkage.rows.first))), ""]
            sides = np.split(linkage.rows.record, linkage.sizes[:1])
            lefts, rights = ([words[record] for record in side.tolist()] for side in sides)
        result = []
        for i, own in enumerate(choices):
            result += [
                Match(
                    i, lefts[i], j, rights[j], rank, score, self.conflicts[k], chance, evidence[k]
                )
                for rank, (j, k, score, chance) in enumerate(own, 1)
            ] or [Match(i, lefts[i])]
        return result


def _text_search(
    similarity: Similarity,
    retriever: Retriever,
    right: Records,
    top: int,
    threshold: float,
    threads: int | None,
) -> Callable[[Any], list[list[tuple[Any, ...]]]]:
    similarity.scorer.threads = threads or similarity.scorer.threads
    places: dict[tuple[int, str], list[int]] = {}
    for place, key in enumerate(zip(right.blocks.tolist(), right.texts, strict=True)):
        places.setdefault(key, []).append(place)

    def search(batch: Any) -> list[list[tuple[Any, ...]]]:
        asked = Records(*batch)
        blocks, texts = asked.blocks.tolist(), asked.texts
        known = [key in places for key in zip(blocks, texts, strict=True)]
        listed = ranking.candidates(similarity, retriever, [right], asked, top, known)
        return [
            [
                (b, one.score, one.confidence, one.conflict)
                for one in own
                for b in places[block, one.text]
            ]
            for block, own in zip(
                blocks, ranking.best(similarity, listed, len(texts), top, threshold), strict=True
            )
        ]

    return search


def streamed(
    right: Contents, left: Iterable[tuple[K, list[str]]], options: Options
) -> Iterator[tuple[K, list[list[Hit]]]]:
    """For each `(kept, texts)` of `left`, `kept` and each text's hits in an index."""
    least = right.similarity.threshold(options.threshold, THRESHOLD)
    top = options.top + _SECOND_CHOICES * options.one_to_one
    setup, sure = functools.partial(_index_search, right, top, least), least_confidence(options)
    found = (
        (kept, [[hit for hit in own if hit.confidence >= sure] for own in batch])
        for kept, batch in mapped(setup, left, options.scheduler)
    )
    if not options.one_to_one:
        return found
    whole = list(found)
    assign([own for _, batch in whole for own in batch])
    return iter(whole)


def _index_search(
    right: Contents, top: int, threshold: float, threads: int | None
) -> Callable[[Any], list[list[Hit]]]:
    right.similarity.scorer.threads = threads or right.similarity.scorer.threads
    return functools.partial(Index(right).search, top=top, threshold=threshold)


def assign(choices: Sequence[list[Any]]) -> None:
    """Cut each list of hits to at most one, and use no id twice. The surest choose first."""
    offers = [(hit, row) for row, own in enumerate(choices) for hit in own]
    offers.sort(key=lambda offer: (-offer[0].confidence, -offer[0].score))
    for own in choices:
        own.clear()
    taken = set()
    for hit, row in offers:
        if not choices[row] and hit.id not in taken:
            choices[row].append(hit)
            taken.add(hit.id)
