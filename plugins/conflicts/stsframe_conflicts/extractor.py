"""The `conflicts` extractor."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_conflicts.detection import KINDS, Detection, detect
from stsframe_conflicts.vocabulary import ANTONYMS, vocabulary
from stsframe_words import prepare_typed, table_pin, typed_pins

# For each kind: what its columns mean, and its finding.
_WORDING = {
    "negation": ("a negation in only one text", "“{}” denies “{}” in only one text"),
    "antonym": ("words of opposite meaning", "“{}” is the opposite of “{}”"),
    "number": ("different numbers", "the numbers differ: “{}” and “{}”"),
    "name": ("different names", "the names differ: “{}” and “{}”"),
    "role": ("exchanged roles", "“{}” and “{}” have changed roles"),
    "unit": ("different units", "the units differ: “{}” and “{}”"),
    "sign": ("different signs or limits", "the signs or limits differ: “{}” and “{}”"),
    "question": ("different questions", "one text asks “{}” and the other “{}”"),
    "obligation": ("different obligations", "one text says “{}” and the other “{}”"),
    "logic": ("different conditions", "one text says “{}” and the other “{}”"),
    "party": ("different parties", "the parties differ: “{}” and “{}”"),
    "variant": ("different variants of a thing", "the variants differ: “{}” and “{}”"),
}
# Where a conflict lies in one text alone.
_REVERSED = "one text has “to” and the other “from” for “{}”"
_ADDED = "only one text has “{}”"

_BASIC = KINDS[:5]  # the kinds that have two columns
# Powers of the share of words that match. The first falls to a quarter with one word in ten
# unmatched, so its column marks a conflict that is the only difference. The other kinds are found
# only between close texts, so they have one column, which falls more slowly.
_ALONE, _CLOSE = 12, 4

_COLUMNS = [
    (kind, ending, power)
    for kinds, ending, power in [
        (_BASIC, "", 0),
        (_BASIC, "_alone", _ALONE),
        (KINDS[5:], "", _CLOSE),
    ]
    for kind in kinds
]


@dataclass
class Conflicts:
    """What makes similar texts say different things, such as a negation or another number.

    Rules read the links of `aligner`, so nothing is fitted. A conflict counts only where at least
    half of the two texts' words match. Every kind is reported as a finding. Negation, antonym,
    number, name and role each give a column of 0 or 1, and another that grows as the rest of the
    texts agree. Unit, sign, question, obligation, logic, party and variant give one column each.
    `scored` lists the kinds that give columns. Where `language` is not English there are no
    antonyms, and the other rules know fewer words.
    """

    aligner: stsframe.Aligner = stsframe.slot("greedy")
    language: str = "english"
    scored: tuple[str, ...] = KINDS

    needs = ("stem", "stop", "lemma", "pos")
    kinds = KINDS
    threadsafe = True

    def __post_init__(self) -> None:
        if not self.scored or not set(self.scored).issubset(KINDS):
            raise ValueError(f"scored must be one or more of: {', '.join(KINDS)}")

    @classmethod
    def upgraded(cls, settings: dict[str, Any]) -> dict[str, Any]:
        kept = {name: value for name, value in settings.items() if name != "all_kinds"}
        return {"scored": list(KINDS if settings.get("all_kinds") else _BASIC)} | kept

    def prepare(self) -> None:
        vocabulary(self.language)
        prepare_typed(self.language)

    def pins(self) -> dict[str, str]:
        return {"antonyms": table_pin(ANTONYMS), **typed_pins()}

    def columns(self) -> list[stsframe.Column]:
        return [
            stsframe.Column(kind + end, _WORDING[kind][0], -1) for kind, end, _ in self._columns
        ]

    @functools.cached_property
    def _columns(self) -> list[tuple[str, str, int]]:
        return [column for column in _COLUMNS if column[0] in self.scored]

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        matrix = np.zeros((len(pairs), len(self._columns)))
        if found := self._detect(pairs).pairs:
            matrix[list(found)] = [
                [overlap**power if kind in own else 0 for kind, _, power in self._columns]
                for own, overlap in found.values()
            ]
        return matrix

    def findings(self, pairs: stsframe.Pairs) -> Iterator[stsframe.Finding]:
        (links, found), tokens = self._detect(pairs), pairs.tokens(self.aligner.tokenizer)
        token, text, start, end = stsframe.elements(
            (links.token, links.text, tokens.start, tokens.end)
        )
        for pair, (own, _) in found.items():
            texts = pairs[pair]
            for kind in sorted(own, key=KINDS.index):
                spans = own[kind][:2], own[kind][2:]
                phrases = (texts[text[i] % 2][start[token[i]] : end[token[j]]] for i, j in spans)
                alone = _REVERSED if kind == "role" else _ADDED
                message = alone if spans[0][0] == spans[1][0] else _WORDING[kind][1]
                yield stsframe.Finding(pair, kind, message.format(*phrases))

    @functools.cached_property
    def _key(self) -> tuple[object, str]:
        return detect, repr((self.aligner, self.language))

    def _detect(self, pairs: stsframe.Pairs) -> Detection:
        return pairs.memo(self._key, lambda: detect(pairs, self.aligner, self.language))
