"""Whether two passages differ only in their wording. When in doubt, they do not."""

import functools
import itertools
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Indel

from stsframe.scoring.alignment import align, is_word
from stsframe.scoring.scorer import Scorer
from stsframe.text.overlap import PUNCTUATION, TOKEN

_LEAST_SYNONYM = 0.5  # below it, two words share only a rare sense
_MOST_REPLACED = 12
_CONTRACTIONS = {
    "can't": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not",
    "n't": " not", "'ll": " will", "'re": " are", "'ve": " have", "'m": " am", "'s": "",
}  # fmt: skip
_CONTRACTED = re.compile(rf"(?:{'|'.join(_CONTRACTIONS)})\b", re.IGNORECASE)
_PRONOUNS = {"it", "they", "he", "she", "this", "these"}
NEGATIONS = {"not", "no", "never", "nor", "neither", "without"}


class Term(NamedTuple):
    """A word or phrase that bears meaning. `meaning` is equal for those that are listed as such."""

    meaning: str
    written: str
    name: bool
    listed: bool
    """It follows a comma or `and`."""
    opens: bool
    """It is the first of its passage."""


@functools.cache
def _equivalents() -> dict[tuple[str, ...], str]:
    lines = Path(__file__).with_name("equivalents.txt").read_text("utf-8").splitlines()
    meanings = [line.split(", ") for line in lines if not line.startswith("#")]
    return {
        tuple(phrase.split()): phrases[0] if number else ""
        for number, phrases in enumerate(meanings)
        for phrase in phrases
    }


def spelt_out(text: str) -> str:
    return _CONTRACTED.sub(
        lambda found: _CONTRACTIONS.get(found[0].lower(), ""), text.replace("’", "'")
    )


def terms(passages: Sequence[str], language: str) -> list[Term]:
    table = _equivalents() if language == "english" else {}
    starts = {phrase[0] for phrase in table}
    found: list[Term] = []
    for text in passages:
        tokens = TOKEN.findall(spelt_out(text) if table else text)
        places = [k for k, token in enumerate(tokens) if token not in PUNCTUATION or token == "?"]
        words = [tokens[k].casefold() for k in places]
        at, first, listed = 0, len(found), False
        while at < len(words):
            sizes = range(5, 0, -1) if words[at] in starts else ()
            size = next((n for n in sizes if tuple(words[at : at + n]) in table), 1)
            written = " ".join(tokens[k] for k in places[at : at + size])
            name = at > 0 and not text.isupper() and written[0].isupper()
            meaning = table.get(tuple(words[at : at + size]), words[at])
            if name and size == 1:  # `Exhibit A`, `in May`
                meaning = words[at]
            listed |= words[at] == "and" or tokens[places[at] - 1] == ","
            if meaning:
                found.append(Term(meaning, written, name, listed, len(found) == first))
                listed = False
            at += size
    return found


def reworded(pairs: Sequence[tuple[Sequence[str], Sequence[str]]], scorer: Scorer) -> list[bool]:
    """For each pair of runs of passages: has each term a partner, in an order that is harmless?"""
    language = scorer.config["language"]
    edits = [_Edit(terms(a, language), terms(b, language)) for a, b in pairs]
    asked = list({question: None for edit in edits for question in edit.questions()})
    relations = dict(zip(asked, _relations(asked, scorer), strict=True))
    return [edit.is_harmless(lambda a, b: relations.get((a, b), "")) for edit in edits]


def _relations(phrases: list[tuple[str, str]], scorer: Scorer) -> list[str]:
    """`equal` for synonyms and for one value written in two ways; `inflected`; or nothing."""
    found = []
    for start in range(0, len(phrases), 10_000):
        a, b = zip(*phrases[start : start + 10_000], strict=True)
        for one in align(scorer.pipeline, a, b):
            sides = one.tokens_a, one.tokens_b
            links = [link for link in one.links if is_word(sides[0][link.i])]
            if not links or any(sum(map(is_word, side)) != len(links) for side in sides):
                found.append("")
            elif any(link.reason in ("same stem", "same lemma") for link in links) and all(
                text.isalpha() for text in one[:2]
            ):
                found.append("inflected")
            else:
                equal = all(
                    link.weight >= (_LEAST_SYNONYM if link.reason == "synonym" else 1)
                    for link in links
                )
                found.append("equal" * equal)
    return found


class _Edit:
    """Two passages' terms, and the stretches in which they differ."""

    def __init__(self, a: list[Term], b: list[Term]) -> None:
        self.sides = a, b
        self.meanings = [term.meaning for term in a], [term.meaning for term in b]
        self.stretches: list[tuple[range, range]] = []
        i = j = 0
        for block in Indel.opcodes(*self.meanings).as_matching_blocks():
            if (i, j) != (block.a, block.b):
                self.stretches.append((range(i, block.a), range(j, block.b)))
            i, j = block.a + block.size, block.b + block.size

    def _written(self, side: int, places: Sequence[int]) -> str:
        return " ".join(self.sides[side][k].written for k in places)

    def _replaced(self) -> list[tuple[Sequence[int], Sequence[int]]]:
        """What may have been put for what: a stretch for a stretch, or a word for any word."""
        left, right = ([k for stretch in self.stretches for k in stretch[side]] for side in (0, 1))
        if max(len(left), len(right)) > _MOST_REPLACED:
            return []
        return [*filter(all, self.stretches), *(([i], [j]) for i in left for j in right)]

    def questions(self) -> list[tuple[str, str]]:
        return [(self._written(0, i), self._written(1, j)) for i, j in self._replaced()]

    def is_harmless(self, relation: Callable[[str, str], str]) -> bool:
        a, b = map(list, self.meanings)
        passive = abs(a.count("by") - b.count("by")) == 1
        used: tuple[set[int], set[int]] = set(), set()
        for i, j in self._replaced():
            if used[0].intersection(i) or used[1].intersection(j):
                continue
            one, other = "".join(a[k] for k in i), "".join(b[k] for k in j)
            kind = relation(self._written(0, i), self._written(1, j))
            # A defined term has no synonym: the Customer need not be the Client.
            named = any(self.sides[s][k].name for s, span in enumerate((i, j)) for k in span)
            if kind == "equal" and named and (one + other).isalpha():
                kind = ""
            if one == other and (one.isalpha() or len(i) == len(j) == 1):  # `e-mail`, or a move
                kind = "equal"
            if kind == "equal" or (kind and passive):
                used[0].update(i)
                used[1].update(j)
                for side, span in [(a, i), (b, j)]:
                    for k in span:
                        side[k] = one if k == span[0] else ""
        self._drop_repeated_subjects(a, b)
        x, y = (
            [term._replace(meaning=m) for term, m in zip(side, meanings, strict=True) if m]
            for side, meanings in zip(self.sides, (a, b), strict=True)
        )
        if passive:
            return _is_passive(_meanings(x), _meanings(y)) or _is_passive(
                _meanings(y), _meanings(x)
            )
        return _meanings(x) == _meanings(y) or _is_reordered(x, y)

    def _drop_repeated_subjects(self, a: list[str], b: list[str]) -> None:
        """A sentence that was split says its first words again, or has a pronoun for them."""
        for stretch in self.stretches:
            for side, own in enumerate((a, b)):
                span, words = stretch[side], [own[k] for k in stretch[side]]
                if (
                    not span
                    or stretch[1 - side]
                    or not (span.start and self.sides[side][span.start].opens)
                ):
                    continue
                again = words == own[: len(words)] and NEGATIONS.isdisjoint(own)
                if again or (len(words) == 1 and words[0] in _PRONOUNS):
                    own[span.start : span.stop] = [""] * len(span)


def _meanings(side: list[Term]) -> list[str]:
    return [term.meaning for term in side]


def _is_passive(active: list[str], passive: list[str]) -> bool:
    """`P verb Q` against `Q verb by P`."""
    x, y = (
        side[span]
        for side, span in zip((active, passive), _differing(active, passive), strict=True)
    )
    if "by" not in y or len(y) != len(x) + 1:
        return False
    rest, agent = y[: y.index("by")], y[y.index("by") + 1 :]
    turned = (agent + rest[cut:] + rest[:cut] for cut in range(1, len(rest)))
    return bool(agent) and x in turned


def _is_reordered(a: list[Term], b: list[Term]) -> bool:
    """A clause went from one end to the other, or two items of a list changed places."""
    x, y = _meanings(a), _meanings(b)
    if sorted(x) != sorted(y) or "respectively" in x:
        return False
    for cut in range(2, len(x) - 1):
        if (a[cut].listed or b[-cut].listed) and x[cut:] + x[:cut] == y:
            return True
    span = _differing(x, y)[0]
    a, b, x, y = a[span], b[span], x[span], y[span]
    return not any(word[0].isdigit() for word in x) and any(
        (a[cut].listed and b[-cut].listed and x[cut:] + x[:cut] == y)
        or (x[cut] == "or" and [*x[cut + 1 :], "or", *x[:cut]] == y)
        for cut in range(1, len(x))
    )


def _differing(x: list[str], y: list[str]) -> tuple[slice, slice]:
    """Each list without what both start and end with."""

    def common(one: list[str], other: list[str]) -> int:
        return sum(
            1 for _ in itertools.takewhile(lambda p: p[0] == p[1], zip(one, other, strict=False))
        )

    head = common(x, y)
    tail = common(x[head:][::-1], y[head:][::-1])
    return slice(head, len(x) - tail), slice(head, len(y) - tail)
