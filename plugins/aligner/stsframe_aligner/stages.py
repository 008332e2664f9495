"""The aligner's stages, from the surest links to the least sure."""

import bisect
import itertools
from collections.abc import Callable, Iterable, Iterator

from stsframe import Link, Reason
from stsframe_aligner.candidates import Candidates
from stsframe_aligner.content import CONTENT, PUNCTUATION, STOP
from stsframe_aligner.dependencies import equivalent
from stsframe_aligner.text import Text

Pair = tuple[int, int]

_WINDOW = 3
_FINAL = {".", "!", "?"}
# Word order is evidence only once this share of the longer passage is aligned.
_PARALLEL = 0.3


class Alignment:
    """The links between two texts. `extend` adds those between a passage of each."""

    def __init__(self, a: Text, b: Text, context: float, strict: bool) -> None:
        self.a, self.b, self.context, self.strict = a, b, context, strict
        self.links: dict[Pair, Link] = {}
        self._taken_a: set[int] = set()
        self._taken_b: set[int] = set()

    def extend(self, ours: range, theirs: range, candidates: Candidates) -> None:
        self.ours, self.theirs, self.candidates = ours, theirs, candidates
        self._final_punctuation()
        self._identical_runs()
        self._hyphenated_words()
        self._names()
        self._acronyms()
        self._by_dependencies()
        self._by_nearby_words()
        self._hyphenated_parts()
        self._stop_words_by_dependencies()
        self._stop_words_by_neighbours()
        self._stop_words_by_order()
        self._stop_words_by_neighbours()

    def _final_punctuation(self) -> None:
        """Stage 1."""
        ends = [
            [token for token in reversed(span[-2:]) if text.forms[token] in _FINAL]
            for text, span in ((self.a, self.ours), (self.b, self.theirs))
        ]
        if all(ends) and self._free(pair := (ends[0][0], ends[1][0])):
            self._link(pair, (1.0, "final punctuation"))

    def _identical_runs(self) -> None:
        """Stage 2: runs of two or more tokens that hold a content word, longest first."""
        same = {pair for pair, (_, reason) in self.candidates.items() if reason == Reason.SAME_WORD}
        runs = []
        for i, j in same:
            if (i - 1, j - 1) not in same:
                length = 1
                while (i + length, j + length) in same:
                    length += 1
                if length == len(self.ours) == len(self.theirs):  # even with no content word
                    self._link_all((i + k, j + k) for k in range(length))
                elif length > 1:
                    runs.append([(i + k, j + k) for k in range(length)])
        for run in sorted(runs, key=lambda run: (-len(run), self._distance(run[0]))):
            rest = list(filter(self._free, run))
            if len(rest) > 1 and any(self.a.kinds[i] == CONTENT for i, _ in rest):
                self._link_all(rest)

    def _hyphenated_words(self) -> None:
        """Stage 3: `well-known` against `well known`."""
        for text, span, other, other_span, ordered in self._both_ways():
            for token in span:
                parts = text.forms[token].lower().split("-")
                if len(parts) > 1 and all(parts):
                    for start in other_span:
                        words = range(start, min(start + len(parts), other_span.stop))
                        pairs = [ordered(token, word) for word in words]
                        spelt = [other.forms[word].lower() for word in words] == parts
                        if spelt and all(map(self._free, pairs)):
                            self._link_group(pairs, Reason.HYPHENATED)

    def _names(self) -> None:
        """Stage 4: names that are the same, then a short name inside a longer one..."""
        matches = []
        for one, other in itertools.product(self.a.names(self.ours), self.b.names(self.theirs)):
            common = list(filter(self._same, itertools.product(one, other)))
            if len(common) >= min(len(one), len(other)):
                rank = abs(len(one) - len(other)), -self._nearby(common[0])
                matches.append((rank, self._distance(common[0]), common, one, other))
        for *_, common, one, other in sorted(matches, key=lambda match: match[:2]):
            if all(map(self._free, common)):
                self._link_all(common)
                i, j = common[-1]
                # The rest of the longer name, unless the other text has it in another place.
                wanted = list(filter(self._free, self.candidates))
                ours = self._taken_a.intersection(one).union(pair[0] for pair in wanted)
                theirs = self._taken_b.intersection(other).union(pair[1] for pair in wanted)
                rest = [(k, j) for k in one if k not in ours]
                self._link_group(
                    rest + [(i, k) for k in other if k not in theirs], Reason.SAME_NAME
                )

    def _acronyms(self) -> None:
        """...and `U.N.` against `United Nations`."""
        for text, span, other, other_span, ordered in self._both_ways():
            for name in other.names(other_span):
                words = [word for word in name if other.forms[word][:1].isupper()]
                initials = "".join(other.forms[word][0] for word in words)
                for token in span:
                    if len(words) > 1 and text.forms[token].replace(".", "") == initials:
                        pairs = [ordered(token, word) for word in words]
                        if all(map(self._free, pairs)):
                            self._link_group(pairs, Reason.ACRONYM)

    def _by_dependencies(self) -> None:
        """Stage 5: content words of one category with similar words in like relations to them."""
        support = {
            (i, j): [pair for pair in self._related((i, j)) if pair in self.candidates]
            for i, j in self._open(CONTENT)
            if self.a.categories[i] and self.a.categories[i] == self.b.categories[j]
        }
        evidence = {pair: self._total(found) for pair, found in support.items() if found}
        for pair in self._best_first(evidence):
            if self._free(pair):
                self._link_all([pair, *support[pair]])

    def _by_nearby_words(self) -> None:
        """Stage 6: other content words, by the content words round them, even if none match."""
        evidence = {pair: self._nearby(pair) for pair in self._open(CONTENT)}
        self._link_all(
            pair
            for pair in self._best_first(evidence)
            if evidence[pair] or not self.strict or self.candidates[pair][0] == 1
        )

    def _hyphenated_parts(self) -> None:
        """Stage 7: `Paris-based` against `Paris`."""
        for text, span, other, other_span, ordered in self._both_ways():
            for token in span:
                if "-" in text.forms[token]:
                    parts = text.forms[token].lower().split("-")
                    for word in other_span:
                        part = other.kinds[word] == CONTENT and other.forms[word].lower() in parts
                        if part and self._free(pair := ordered(token, word)):
                            self._link(pair, (1.0, Reason.HYPHENATED))

    def _stop_words_by_dependencies(self) -> None:
        """Stage 8: stop words whose parents or children are aligned..."""
        a, b = self.a, self.b
        # Collapsing leaves prepositions and conjunctions no edges, so the plain parse counts too.
        parents = {(a.heads[i], b.heads[j]) for i, j in self.candidates if (i, j) in self.links}
        evidence: dict[Pair, float] = {}
        for i, j in self._open(STOP):
            count = sum(pair in self.links for pair in self._related((i, j)))
            count += (a.heads[i], b.heads[j]) in self.links and a.deps[i] == b.deps[j]
            count += (i, j) in parents
            if count >= (1 if self._same((i, j)) else 2):
                evidence[i, j] = count
        self._link_all(self._best_first(evidence))

    def _stop_words_by_neighbours(self) -> None:
        """...then stop words and punctuation whose neighbours are, or that start or end both."""
        edges = (-1, -1), (len(self.a), len(self.b))
        known = -1
        while known < (known := len(self.links)):
            evidence: dict[Pair, float] = {}
            for i, j in self._open(STOP, PUNCTUATION):
                count = sum(p in self.links or p in edges for p in ((i - 1, j - 1), (i + 1, j + 1)))
                if count >= (1 if self.candidates[i, j][0] == 1 else 2):
                    evidence[i, j] = count
            self._link_all(self._best_first(evidence))

    def _stop_words_by_order(self) -> None:
        """Stage 9, which Sultan lacks: equal ones with the same link last before or next after."""
        linked = [pair for pair in self.candidates if pair in self.links]
        if len(linked) < _PARALLEL * max(len(self.ours), len(self.theirs)):
            return
        start, end = (-1, -1), (len(self.a), len(self.b))
        ours = [start, *sorted(linked), end]
        theirs = sorted(ours, key=lambda pair: pair[1])
        evidence: dict[Pair, float] = {}
        for i, j in filter(self._same, self._open(STOP, PUNCTUATION)):
            m = bisect.bisect(ours, i, key=lambda pair: pair[0])
            n = bisect.bisect(theirs, j, key=lambda pair: pair[1])
            if count := (ours[m - 1] == theirs[n - 1]) + (ours[m] == theirs[n]):
                evidence[i, j] = count
        self._link_all(self._best_first(evidence))

    def _related(self, pair: Pair) -> Iterator[Pair]:
        """The parents and children of two tokens, paired where their relations are equivalent."""
        for i, one, above in self.a.neighbours[pair[0]]:
            for j, other, also_above in self.b.neighbours[pair[1]]:
                if equivalent(one, other, above != also_above):
                    yield i, j

    def _nearby(self, pair: Pair) -> float:
        ours, theirs = (
            [
                token
                for token in range(max(centre - _WINDOW, 0), min(centre + _WINDOW + 1, len(text)))
                if token != centre and text.kinds[token] == CONTENT
            ]
            for text, centre in zip((self.a, self.b), pair, strict=True)
        )
        return self._total((i, j) for i in ours for j in theirs)

    def _total(self, pairs: Iterable[Pair]) -> float:
        return sum(self.candidates[pair][0] for pair in pairs if pair in self.candidates)

    def _best_first(self, evidence: dict[Pair, float]) -> list[Pair]:
        def rank(pair: Pair) -> tuple[float, ...]:
            score = (1 - self.context) * self.candidates[pair][0] + self.context * evidence[pair]
            return -round(score, 9), *self._distance(pair)

        return sorted(evidence, key=rank)

    def _distance(self, pair: Pair) -> tuple[int, int, int]:
        """Breaks ties, for the pair whose tokens stand at the most similar places."""
        i, j = pair[0] - self.ours.start, pair[1] - self.theirs.start
        return abs(i * len(self.theirs) - j * len(self.ours)), i + j, i

    def _open(self, *kinds: int) -> list[Pair]:
        """The free candidates of some kinds. A content word on either side makes a content pair."""
        return [
            (i, j)
            for i, j in filter(self._free, self.candidates)
            if max(self.a.kinds[i], self.b.kinds[j]) in kinds
        ]

    def _both_ways(self) -> Iterator[tuple[Text, range, Text, range, Callable[[int, int], Pair]]]:
        """Each text against the other, with a function that puts a token of each in order."""
        yield self.a, self.ours, self.b, self.theirs, lambda i, j: (i, j)
        yield self.b, self.theirs, self.a, self.ours, lambda j, i: (i, j)

    def _same(self, pair: Pair) -> bool:
        return pair in self.candidates and self.candidates[pair][1] == Reason.SAME_WORD

    def _free(self, pair: Pair) -> bool:
        return pair[0] not in self._taken_a and pair[1] not in self._taken_b

    def _link_all(self, pairs: Iterable[Pair]) -> None:
        """Link candidates in turn, one to one."""
        for pair in filter(self._free, pairs):
            self._link(pair, self.candidates[pair])

    def _link_group(self, pairs: Iterable[Pair], reason: str) -> None:
        """Link one token to several."""
        for pair in pairs:
            self._link(pair, (1.0, reason))

    def _link(self, pair: Pair, match: tuple[float, str]) -> None:
        self.links[pair] = Link(*pair, *match)
        self._taken_a.add(pair[0])
        self._taken_b.add(pair[1])
