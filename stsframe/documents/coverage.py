"""Which words of a claim's sentence some passages bear out, and which they deny."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from stsframe.scoring.alignment import Alignment, is_word
from stsframe.text.tokens import Reason, Token

_STOP_WEIGHT = 0.1
_MOST_EVIDENCE = 4
_MARGIN = 3  # tokens round the linked words, in which a conflict is looked for
_SHORT = 3  # content words; such a claim is an answer or a name, and states nothing itself
# Monday and Tuesday have close vectors, and an animal need not be a dog.
_LOOSE = (Reason.CLOSE_VECTORS, Reason.SIMILAR_WORDS, Reason.BROADER)
_LOOSE_CREDIT = 0.6
_NEGATIONS = {
    "not", "n't", "n’t", "cannot", "no", "never", "nor", "neither", "none", "without",
    "nicht", "kein", "keine", "keinen", "niet", "geen", "nie", "ikke", "inte", "pas", "jamais",
    "non", "não", "nunca", "не",
}  # fmt: skip
_REFUSAL = re.compile(
    r"(?:unable|fail(?:s|ed)?|(?:refus|declin)e[sd]?) to|den(?:y|ies|ied) (?:that|\w+ing)"
)
_HEDGES = {"may", "might", "could", "possibly", "perhaps", "allegedly", "reportedly"}
_MODALS = {*_HEDGES, "can", "would", "should", "must", "able", "allowed", "possible", "likely"}
_CLAUSE_ENDS = {",", ";", ":", ".", "(", ")", "but", "because", "although", "however"}


class Coverage:
    """A sentence, aligned as the second text with each of some passages.

    `chosen` are the passages that serve as evidence, the one that covers most first. `share` is
    the part of the sentence that they cover, and `doubts` counts the names and numbers that they
    lack, the words that stand in another's place, and a hedge that was dropped.
    """

    def __init__(self, aligned: Sequence[Alignment]) -> None:
        self._aligned = aligned
        tokens = self._tokens = aligned[0].tokens_b
        self._content = np.array([_is_content(token) for token in tokens], bool)
        weights = np.maximum(self._content, [_STOP_WEIGHT * is_word(token) for token in tokens])
        capitals = not aligned[0].text_b.isupper()
        exact = self._content & [
            token.form[0].isdigit() or (capitals and j > 0 and token.form[0].isupper())
            for j, token in enumerate(tokens)
        ]
        self._credits = np.zeros((len(aligned), len(tokens)))
        for credits, one in zip(self._credits, aligned, strict=True):
            spent = {link.i for link in one.links if link.reason == Reason.SAME_WORD}
            for i, j, weight, reason in one.links:
                if reason in _LOOSE:
                    credits[j] = 0 if exact[j] else _LOOSE_CREDIT * weight
                elif reason != Reason.SAME_VALUE or i not in spent:  # `1976` is not `4 July 1976`
                    credits[j] = weight
            stems = set(map(_stem, one.tokens_a))
            credits[[_stem(token) in stems for token in tokens]] = 1
        self.chosen: list[int] = []
        self._owners = np.full(len(tokens), -1)
        covered = np.zeros(len(tokens))
        while len(self.chosen) < _MOST_EVIDENCE:
            gains = np.maximum(self._credits - covered, 0) @ weights
            # Of passages that cover as much, the one that agrees on negation, and is to the point.
            best = max(
                np.flatnonzero(gains >= gains.max() - 0.25).tolist(),
                key=lambda k: (not self.denies(k), round(gains[k], 6), -len(aligned[k].tokens_a)),
            )
            if gains[best] <= (0.8 if self.chosen else 0):
                break
            # One word alone could come from anywhere, so it does not excuse a conflict.
            if gains[best] > 1.5 or not self.chosen:
                self._owners[(self._credits[best] > 0.5) & (covered <= 0.5)] = best
            covered = np.maximum(covered, self._credits[best])
            self.chosen.append(best)
        first = self._credits[self.chosen[0]] if self.chosen else covered
        self.share = float((0.8 * covered + 0.2 * first) @ weights / (weights.sum() or 1))
        known = self._credits.max(axis=0)
        self.doubts = float((1 - known) @ exact)
        if self.chosen:
            one = aligned[self.chosen[0]]
            # A loose match is no excuse for a word that the source says of something else.
            foreign = np.where(known == 1, first <= _LOOSE_CREDIT, (first == 0) & ~exact)
            places = np.flatnonzero(self._content & foreign).tolist()
            self.doubts += _replaced(one, places) + _drops_hedge(one)

    def disputed(self) -> Iterator[tuple[str, str]]:
        """Each piece of evidence with its part of the sentence, both cut to where they meet.

        The conflict rules are for texts that are largely alike, as these cuts are.
        """
        for k in self.chosen:
            one = self._aligned[k]
            links = [link for link in one.links if self._owners[link.j] == k]
            links = [link for link in links if self._content[link.j]]
            if len(links) < (1 if k == self.chosen[0] else 2):
                continue
            first, last = min(link.j for link in links), max(link.j for link in links)
            others = np.flatnonzero(self._content & (self._owners >= 0) & (self._owners != k))
            if ((others > first) & (others < last)).any():
                continue
            first = max(first - _MARGIN, others[others < first].max(initial=-1) + 1)
            last = min(last + _MARGIN, others[others > last].min(initial=len(self._tokens)) - 1)
            start = max(min(link.i for link in links) - _MARGIN, 0)
            end = min(max(link.i for link in links) + _MARGIN, len(one.tokens_a) - 1)
            yield (
                one.text_a[one.tokens_a[start].start : one.tokens_a[end].end],
                one.text_b[self._tokens[first].start : self._tokens[last].end],
            )

    def denies(self, k: int) -> bool:
        """Whether only one of a passage and the sentence negates a word that both have."""
        one = self._aligned[k]
        links = [link for link in one.links if self._content[link.j] and link.weight > 0.5]
        stated, claimed = _negated(one.tokens_a, self._tokens), _negated(self._tokens, one.tokens_a)
        if claimed:
            return not stated and any(claimed.get(link.j) == 0 for link in links)
        said = {_stem(token) for i, token in enumerate(one.tokens_a) if i not in stated}
        depths = [stated[link.i] for link in links if _stem(one.tokens_a[link.i]) not in said]
        return 0 in depths or (0 < len(depths) == len(links) and self._content.sum() <= _SHORT)


def _replaced(one: Alignment, unmatched: list[int]) -> int:
    """How many of the sentence's words have the neighbours of another word of the passage."""
    partners = {link.j: link.i for link in one.links if link.weight > 0.5}
    partners |= {-1: -1, len(one.tokens_b): len(one.tokens_a)}
    free = {i for i, token in enumerate(one.tokens_a) if _is_content(token)}
    free -= {link.i for link in one.links if link.j not in unmatched}
    places = [(partners.get(j - 1, -2) + 1, partners.get(j + 1, 0) - 1) for j in unmatched]
    return sum(after == before and after in free for after, before in places)


def _drops_hedge(one: Alignment) -> bool:
    """Whether the sentence states as a fact what the passage only says may be so."""
    if any(token.form.lower() in _MODALS for token in one.tokens_b):
        return False
    linked, hedged = {link.i for link in one.links if link.weight > 0.5}, False
    for i, token in enumerate(one.tokens_a):
        if token.form in _HEDGES:
            hedged = True
        elif _is_content(token):
            if hedged and i in linked:
                return True
            hedged = False
    return False


def _negated(tokens: Sequence[Token], other: Sequence[Token]) -> dict[int, int]:
    """The tokens from a negation to the end of its clause, with the content words before each.

    `failed to` negates too, unless the `other` text also speaks of failing.
    """
    found, depth, shared = {}, None, set(map(_stem, other))
    forms = [token.form.lower() for token in tokens]
    for place, (form, after) in enumerate(zip(forms, [*forms[1:], ""], strict=True)):
        if form in _NEGATIONS and after not in ("only", "just", "more", "less", "later", "-"):
            depth = None if form == "no" and after[:1].isdigit() else 0
        elif _REFUSAL.fullmatch(f"{form} {after}") and _stem(tokens[place]) not in shared:
            depth = 0
        elif form in _CLAUSE_ENDS:
            depth = None
        elif depth is not None:
            found[place] = depth
            depth += _is_content(tokens[place]) and not form.endswith("ly")
    return found


def _is_content(token: Token) -> bool:
    return is_word(token) and not getattr(token, "stop", False)


def _stem(token: Token) -> str:
    return str(getattr(token, "stem", token.form)).lower()
