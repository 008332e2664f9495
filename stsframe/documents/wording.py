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
from stsframe.text.tokens import Reason

# The least weight of a link, by its reason. Weaker synonyms share only a rare sense.
_EQUAL: dict[str, float] = {
    Reason.SYNONYM: 0.65,
    Reason.SAME_MEANING: 0.9,
    Reason.SAME_VALUE: 0.9,
    Reason.SHORT_FORM: 0.9,
}
_MOST_REPLACED = 12
_MONTHS = "January February March April May June July August September October November December"
_CONTRACTIONS = {
    "can't": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not",
    "n't": " not", "'ll": " will", "'re": " are", "'ve": " have", "'m": " am",
    **{f"{word}'s": f"{word} is" for word in ("it", "that", "there", "he", "she", "what")},
    "'s": "",
}  # fmt: skip
_CONTRACTED = re.compile(rf"(?:{'|'.join(_CONTRACTIONS)})\b", re.IGNORECASE)
_DAY_FIRST = re.compile(rf"\b(\d\d?)(?:st|nd|rd|th)? (?:of )?({'|'.join(_MONTHS.split())})\b")
_CURRENCIES = {"dollar": "$", "euro": "€"}  # a pound may be a weight
_IN_CURRENCY = re.compile(r"(?<![\w.,])(\d[\d.,]*+) (dollar|euro)s?\b", re.IGNORECASE)
# Punctuation that says something: `--force`, `user_id`, `2*3`, `and/or`, `5-6` and a question mark.
_TELLING = re.compile(
    r"(?<![^\s\[(])--?(?=[a-zA-Z])|(?<=\w)[_*](?=\w)|[/?？]|(?<=\d) ?[-–] ?(?=\d)"
)
_OPENERS = {
    "if", "unless", "when", "where", "while", "because", "although", "after", "before", "until",
    "on", "in", "at", "for", "to", "under", "during", "within", "despite", "for example",
    "at any time",
}  # fmt: skip
_ADVERBS = {"promptly", "quickly", "immediately", "automatically", "now", "annually", "monthly"}
_PRONOUNS = {"it", "they", "he", "she", "this", "these"}
_NEGATIONS = {"not", "no", "never", "nor", "neither", "without"}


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


def _spelt_out(text: str) -> str:
    text = _DAY_FIRST.sub(r"\2 \1", text)
    text = _IN_CURRENCY.sub(lambda found: _CURRENCIES[found[2].lower()] + found[1], text)
    return _CONTRACTED.sub(
        lambda found: _CONTRACTIONS.get(found[0].lower(), ""), text.replace("’", "'")
    )


@functools.cache
def _phrase_sizes() -> dict[str, list[int]]:
    """For each word that starts a listed phrase, the sizes of those phrases, the longest first."""
    sizes: dict[str, list[int]] = {}
    for phrase in sorted(_equivalents(), key=len, reverse=True):
        if len(phrase) not in sizes.setdefault(phrase[0], []):
            sizes[phrase[0]].append(len(phrase))
    return sizes


def _terms(passages: Sequence[str], english: bool) -> list[Term]:
    table, sizes = (_equivalents(), _phrase_sizes()) if english else ({}, {})
    found: list[Term] = []
    for text in passages:
        spelt = _spelt_out(text) if english else text
        telling = {at for sign in _TELLING.finditer(spelt) for at in range(*sign.span())}
        tokens, commas = [], set()
        for match in TOKEN.finditer(spelt):
            if (token := match[0]) not in PUNCTUATION or match.start() in telling:
                tokens.append(token)
            elif token == ",":
                commas.add(len(tokens))
        words, shouts = tuple(map(str.casefold, tokens)), text.isupper()
        at, first, listed = 0, len(found), False
        while at < len(words):
            meaning, written, size = words[at], tokens[at], 1
            listed = listed or meaning == "and" or at in commas
            for n in sizes.get(meaning, ()):
                if (phrase := words[at : at + n]) in table:
                    meaning, written = table[phrase], " ".join(tokens[at : at + n])
                    size = len(phrase)
                    break
            name = at > 0 and not shouts and written != written.lower()
            if name and size == 1:  # `Exhibit A`, `in May`
                meaning = written
            if meaning:
                found.append(Term(meaning, written, name, listed, len(found) == first))
                listed = False
            at += size
    return found


def reworded(
    pairs: Sequence[tuple[Sequence[str], Sequence[str]]], scorer: Scorer, english: bool
) -> list[bool]:
    """For each pair of runs of passages: has each term a partner, in an order that is harmless?"""
    edits = [_Edit(_terms(a, english), _terms(b, english)) for a, b in pairs]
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
            elif any(
                link.reason in (Reason.SAME_STEM, Reason.SAME_LEMMA) for link in links
            ) and all(text.isalpha() for text in one[:2]):
                spellings = {re.sub("ll(?=ed|ing)", "l", text) for text in one[:2]}  # `cancelled`
                found.append("inflected" if len(spellings) > 1 else "equal")
            else:
                equal = all(link.weight >= _EQUAL.get(link.reason, 1) for link in links)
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
        asked = [(self._written(0, i), self._written(1, j)) for i, j in self._replaced()]
        return asked + [(self._written(side, at), other) for side, at, other in self._doubled()]

    def _doubled(self) -> list[tuple[int, range, str]]:
        """What one side has more, with the term that it may only repeat, as in `thirty (30)`."""
        return [
            (side, span, terms[k].written)
            for stretch in self.stretches
            for side, (span, terms) in enumerate(zip(stretch, self.sides, strict=True))
            for k in (span.start - 1, span.stop)
            if 0 < len(span) <= 3 and not stretch[1 - side] and 0 <= k < len(terms)
            if terms[k].written.isdigit() != self._written(side, span).isdigit()
            and not terms[max(k, span.start)].listed
        ]

    def is_harmless(self, relation: Callable[[str, str], str]) -> bool:
        a, b = map(list, self.meanings)
        passive, auxiliaries = abs(a.count("by") - b.count("by")) == 1, ["is", "was"]
        used: tuple[set[int], set[int]] = set(), set()
        for i, j in self._replaced():
            if used[0].intersection(i) or used[1].intersection(j):
                continue
            kind = self._kind(i, j, relation(self._written(0, i), self._written(1, j)))
            if kind == "equal" or (kind and passive):
                used[0].update(i)
                used[1].update(j)
                auxiliaries = auxiliaries if kind == "equal" else auxiliaries[:1]  # keep the tense
                for own, span in [(a, i), (b, j)]:
                    for k in span:
                        own[k] = self.meanings[0][i[0]] if k == span[0] else ""
        self._drop_repeated_subjects(a, b)
        for side, places, other in self._doubled():
            if relation(self._written(side, places), other) == "equal":
                for k in places:
                    (a, b)[side][k] = ""
        x, y = (
            [term._replace(meaning=m) for term, m in zip(side, meanings, strict=True) if m]
            for side, meanings in zip(self.sides, (a, b), strict=True)
        )
        if passive:
            a, b = ([m for m in _meanings(side) if m not in auxiliaries] for side in (x, y))
            return _is_passive(a, b) or _is_passive(b, a)
        return _meanings(x) == _meanings(y) or _is_reordered(x, y) or _is_reordered(y, x)

    def _kind(self, i: Sequence[int], j: Sequence[int], relation: str) -> str:
        """How two runs of terms are related, given how the model relates their words."""
        runs = [[self.sides[side][k] for k in span] for side, span in enumerate((i, j))]
        one, other = ("".join(_meanings(run)) for run in runs)
        # A capital tells `Fees` from `fees`, but nothing where a sentence starts or shouts.
        if any(not run[0].name and (run[0].opens or run[0].written.isupper()) for run in runs):
            one, other = one.casefold(), other.casefold()
        if one == other and (one.isalpha() or len(i) == len(j) == 1):  # `e-mail`, or a move
            return "equal"
        # A defined term has no synonym: the Customer need not be the Client.
        named = any(term.name for run in runs for term in run) and (one + other).isalpha()
        return "" if named else relation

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
                again = words == own[: len(words)] and _NEGATIONS.isdisjoint(own)
                if again or (len(words) == 1 and words[0] in _PRONOUNS):
                    own[span.start : span.stop] = [""] * len(span)


def _meanings(side: list[Term]) -> list[str]:
    return [term.meaning for term in side]


def _is_passive(active: list[str], passive: list[str]) -> bool:
    """`P verb Q R` against `Q verb R by P`, where `R` is nothing, or says where or when."""
    x, y = (
        side[span]
        for side, span in zip((active, passive), _differing(active, passive), strict=True)
    )
    if "by" not in y or sorted(y) != sorted([*x, "by"]):
        return False
    rest, agent = y[: y.index("by")], y[y.index("by") + 1 :]
    ends = [len(rest), *(k for k, word in enumerate(rest) if word in _OPENERS)]
    turned = (
        agent + rest[cut:end] + rest[:cut] + rest[end:] for end in ends for cut in range(1, end)
    )
    return bool(agent) and x in turned


def _is_reordered(a: list[Term], b: list[Term]) -> bool:
    """Whether `b` is `a` with an opening clause, an adverb or a list's item in another place."""
    x, y = _meanings(a), _meanings(b)
    if x and x[0] in _OPENERS and sorted(x) == sorted(y):
        commas = [cut for cut in range(1, len(x)) if a[cut].listed]
        if any(x[cut:] + x[:cut] == y for cut in commas):
            return True
    spans = _differing(x, y)
    a, b, old, new = a[spans[0]], b[spans[1]], x[spans[0]], y[spans[1]]
    if "respectively" in x or any(word[0].isdigit() or word in _NEGATIONS for word in old):
        return False
    if old.count("of") == 1 and len(old) <= 5:  # `consent of the landlord`, `landlord's consent`
        cut = old.index("of")
        return 0 < cut < len(old) - 1 and old[cut + 1 :] + old[:cut] == new
    if old[1:] + old[:1] == new:
        if len(old) == 2 and a[1].listed and b[1].listed:
            return True
        plain = not any(term.listed or term.meaning in {"or", *_OPENERS} for term in a[1:])
        return plain and old[0] in _ADVERBS
    cuts = [cut for cut, word in enumerate(old) if word == "or"]
    return any([*old[cut + 1 :], "or", *old[:cut]] == new for cut in cuts)


def _differing(x: list[str], y: list[str]) -> tuple[slice, slice]:
    """Each list without what both start and end with."""

    def common(one: list[str], other: list[str]) -> int:
        return sum(
            1 for _ in itertools.takewhile(lambda p: p[0] == p[1], zip(one, other, strict=False))
        )

    head = common(x, y)
    tail = common(x[head:][::-1], y[head:][::-1])
    return slice(head, len(x) - tail), slice(head, len(y) - tail)
