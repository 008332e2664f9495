"""Which words of a sentence some passages bear out, and what is left over."""

import math
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from stsframe_matching import Relation
from stsframe_support.words import FRAMES, JOINTS, KEEPERS, PIVOTS, STRONGER, Text, opposites

_MOST_EVIDENCE = 4
_MARGIN = 3  # tokens round the linked words, in which a conflict is looked for
_SHORT = 3  # content words; such a claim is an answer or a name, and states nothing itself
_NEAR = 3  # content words, within which two stand together
# Monday and Tuesday have close vectors, and an animal need not be a dog.
_LOOSE = (Relation.VECTORS, Relation.NARROWER)
_LOOSE_CREDIT = 0.5


class Linked(NamedTuple):
    """A passage and its place in the source. For each of the sentence's words: its partner there,
    or -1, and the link's weight and reason."""

    place: int
    passage: Text
    partner: list[int]
    weight: list[float]
    reason: list[int]


class Coverage:
    """A sentence, aligned with each of some passages.

    `chosen` are the passages that serve as evidence, the one that covers most first.
    """

    def __init__(self, sentence: Text, linked: Sequence[Linked]) -> None:
        self.sentence, self.linked = sentence, linked
        self.content = [j for j, word in enumerate(sentence.words) if word.content]
        self.credits = [self._credits(one) for one in linked]
        self.chosen: list[int] = []
        self.covered = [0.0] * len(sentence.words)
        self.owners: dict[int, int] = {}
        weights, denies = [word.weight for word in sentence.words], list(map(self.denies, linked))
        while len(self.chosen) < _MOST_EVIDENCE:
            gains = [
                sum(
                    w * (c - had)
                    for w, c, had in zip(weights, own, self.covered, strict=True)
                    if c > had
                )
                for own in self.credits
            ]
            # Of passages that cover as much, the one that agrees on negation, and is to the point.
            best = max(
                (k for k, gain in enumerate(gains) if gain >= max(gains) - 0.15),
                key=lambda k: (not denies[k], round(gains[k], 6), -len(linked[k].passage.words)),
            )
            if gains[best] <= (0.3 if self.chosen else 0):
                break
            own = self.credits[best]
            self.owners |= {j: best for j in self.content if own[j] > 0.5 >= self.covered[j]}
            self.covered = list(map(max, self.covered, own))
            self.chosen.append(best)
        self.denied = bool(self.chosen) and denies[self.chosen[0]]

    def _credits(self, one: Linked) -> list[float]:
        words, found = self.sentence.words, []
        spent = {i for i, why in zip(one.partner, one.reason, strict=True) if why == Relation.WORD}
        for word, i, weight, why in zip(words, one.partner, one.weight, one.reason, strict=True):
            if word.stem in one.passage.stems:
                found.append(1.0)
            elif why in _LOOSE:
                found.append(0.0 if word.exact else _LOOSE_CREDIT * weight)
            else:  # `1976` does not bear out `4 July 1976`
                found.append(0.0 if why == Relation.VALUE and i in spent else weight)
        # A middle name, where the passage has the first and the last side by side.
        for j in range(1, len(words) - 1):
            named = all(word.exact == "name" for word in words[j - 1 : j + 2])
            if named and 0 <= one.partner[j - 1] == one.partner[j + 1] - 1:
                found[j] = 1.0
        return found

    def denies(self, one: Linked) -> bool:
        """Whether only one of a passage and the sentence negates a word that both have."""
        stated, claimed = one.passage.negated, self.sentence.negated
        links = [(one.partner[j], j) for j in self.content if one.weight[j] > 0.5]
        if claimed:
            return not stated and any(claimed.get(j) == 0 for _, j in links)
        if not stated:
            return False
        words = one.passage.words
        said = {word.stem for i, word in enumerate(words) if i not in stated}
        depths = [stated[i] for i, _ in links if words[i].stem not in said]
        return 0 in depths or (0 < len(depths) == len(links) and len(self.content) <= _SHORT)

    def disputed(self) -> Iterator[tuple[str, str, bool]]:
        """Each piece of evidence with its part of the sentence, both cut to where they meet.

        The conflict rules are for texts that are largely alike, as these cuts are. With each goes
        whether the evidence has all the names and numbers of that part.
        """
        words = self.sentence.words
        for k in self.chosen:
            one = self.linked[k]
            own = [j for j in self.content if self.owners.get(j) == k and one.partner[j] >= 0]
            # One word alone could come from anywhere, so it does not excuse a conflict.
            others = [
                j for j, owner in self.owners.items() if owner != k and self._share(owner) > 1
            ]
            if len(own) < (1 if k == self.chosen[0] else 2) or any(
                own[0] < j < own[-1] for j in others
            ):
                continue
            first = max(own[0] - _MARGIN, 0, *(j + 1 for j in others if j < own[0]))
            last = min(own[-1] + _MARGIN, len(words) - 1, *(j - 1 for j in others if j > own[-1]))
            there, passage = [one.partner[j] for j in own], one.passage.words
            start, end = max(min(there) - _MARGIN, 0), min(max(there) + _MARGIN, len(passage) - 1)
            yield (
                one.passage.text[passage[start].start : passage[end].end],
                self.sentence.text[words[first].start : words[last].end],
                all(self.credits[k][j] > 0.9 for j in self.content if first <= j <= last),
            )

    def _share(self, k: int) -> int:
        return list(self.owners.values()).count(k)

    def measures(self, source: Container[object]) -> dict[str, float]:
        """`source` holds all the source's stems."""
        words, content = self.sentence.words, self.content
        whole = sum(word.weight for word in words) or 1
        first = self.credits[self.chosen[0]] if self.chosen else self.covered
        known = list(map(max, zip(*self.credits, strict=True)))
        alike = [max(own) for own in zip(known, *(one.weight for one in self.linked), strict=True)]
        lacking = {j: words[j].weight * (1 - self.covered[j]) for j in content}
        new = [j for j in content if known[j] <= 0.5 and words[j].stem not in source]
        found = {
            "covered": sum(w.weight * c for w, c in zip(words, self.covered, strict=True)) / whole,
            "in_one": sum(w.weight * c for w, c in zip(words, first, strict=True)) / whole,
            "left_over": math.log1p(sum(lacking.values())),
            "new": sum(words[j].weight for j in new) / whole,
            "strangest": max((words[j].weight * (1 - alike[j]) for j in new), default=0.0),
            "new_nouns": math.log1p(sum(words[j].pos in ("NOUN", "ADJ") for j in new)),
            "length": math.log1p(len(content)),
            "short": float(len(content) <= _SHORT),
            "stronger": float(
                any(w.lemma in STRONGER and not c for w, c in zip(words, known, strict=True))
            ),
            "denied": float(self.denied),
            "new_denial": float(
                bool(self.sentence.negated)
                and not any(self.linked[k].passage.negated for k in self.chosen)
            ),
        }
        # Words that the chief evidence lacks, whose opposite the source has in their stead.
        unmatched = [words[j] for j in content if first[j] <= 0.5]
        there = {word.row for one in self.linked for word in one.passage.words} - {
            w.row for w in words
        }
        found["opposed"] = float(any(opposites(word.row) & there for word in unmatched))
        spared = max((words[j].weight * (1 - first[j]) for j in content), default=0.0)
        found["but_one"] = found["in_one"] + spared / whole  # all but the weightiest word
        for kind in ("name", "number"):
            own = [j for j in content if words[j].exact == kind]
            found[f"new_{kind}s"] = math.log1p(sum(j in new for j in own))
            found[f"stray_{kind}s"] = math.log1p(sum(first[j] <= 0.5 and j not in new for j in own))
        return found | self._together() | self._against_first(first, known)

    def _together(self) -> dict[str, float]:
        """Of neighbours among the words that are borne out: which stand together in the source."""
        borne = [j for j in self.content if self.covered[j] > 0.5]
        ranks = [_ranks(one.passage) for one in self.linked]
        near = crossed = stitched = 0
        for j, after in pairwise(borne):
            steps = [
                rank[one.partner[after]] - rank[one.partner[j]]
                for one, rank in zip(self.linked, ranks, strict=True)
                if min(one.weight[j], one.weight[after]) > 0.5
            ]
            near += any(abs(step) <= _NEAR for step in steps)
            crossed += bool(steps) and max(steps) < 0
            joined = any(word.form in JOINTS for word in self.sentence.words[j:after])
            stitched += not steps and not joined
        places = sorted(self.linked[k].place for k in self.chosen)
        return {
            "together": (near + 0.5) / (max(len(self.content) - 1, 0) + 0.5) if borne else 0.0,
            "crossed": math.log1p(crossed),
            "stitched": math.log1p(stitched),
            "scattered": float(sum(b - a > 1 for a, b in pairwise(places))),
        }

    def _against_first(self, first: list[float], known: list[float]) -> dict[str, float]:
        """Words that take another's place in the chief evidence, and frames that are dropped."""
        found = dict.fromkeys(
            ["replaced", "borrowed", "framed", "small", "added", "turned", *FRAMES], 0.0
        )
        if not self.chosen:
            return found
        one, words = self.linked[self.chosen[0]], self.sentence.words
        there, firm = (
            one.passage.words,
            [j for j, c in enumerate(first) if c > 0.5 and one.partner[j] >= 0],
        )
        used = {one.partner[j] for j in firm}
        anchors = [(-1, -1), *((j, one.partner[j]) for j in firm), (len(words), len(there))]
        for (j, i), (next_j, next_i) in pairwise(anchors):
            ours = [k for k in range(j + 1, next_j) if words[k].weight and first[k] <= 0.5]
            if not ours or not 0 < next_i - i <= _NEAR + 2:
                continue
            theirs = [k for k in range(i + 1, next_i) if there[k].weight and k not in used]
            own = [k for k in ours if words[k].content]
            if own and any(there[k].content for k in theirs):
                found["borrowed" if any(known[k] == 1 for k in own) else "replaced"] += 1
                found["framed"] += len(ours) == len(theirs) == 1
            elif own and not theirs:
                found["added"] += 1
            elif not own and theirs:
                found["small"] += len(ours) == len(theirs) == 1
        found = {name: math.log1p(count) for name, count in found.items()}
        for pivot in (j for j in firm if words[j].lemma in PIVOTS):
            moved = {
                j < pivot
                for j in firm
                if words[j].content and (j < pivot) != (one.partner[j] < one.partner[pivot])
            }
            found["turned"] = float(found["turned"] or len(moved) == 2)
        for frame in FRAMES:
            if len(self.content) > 1 and not KEEPERS[frame] & self.sentence.lemmas:
                governed = used.intersection(one.passage.governed(frame))
                found[frame] = float(len(governed) > (frame != "hedge") * len(self.content) / 2)
        return found


def _ranks(text: Text) -> list[int]:
    """For each token, the content words before it."""
    found = [0]
    for word in text.words:
        found.append(found[-1] + word.content)
    return found
