"""The `conflicts` extractor."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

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

_BASIC = 5  # the kinds that always have columns
# Powers of the share of words that match. The first falls to a quarter with one word in ten
# unmatched, so its column marks a conflict that is the only difference. The other kinds are found
# only between close texts, so they have one column, which falls more slowly.
_ALONE, _CLOSE = 12, 4

_COLUMNS = [
    stsframe.Column(kind + ending, _WORDING[kind][0], -1)
    for kinds, ending in [(KINDS[:_BASIC], ""), (KINDS[:_BASIC], "_alone"), (KINDS[_BASIC:], "")]
    for kind in kinds
]


@dataclass
class Conflicts:
    """What makes similar texts say different things, such as a negation or another number.

    Rules read the links of `aligner`, so nothing is fitted. A conflict counts only where at least
    half of the two texts' words match. Every kind is reported as a finding. Negation, antonym,
    number, name and role each give a column of 0 or 1, and another that grows as the rest of the
    texts agree. `all_kinds` adds a column for each of unit, sign, question, obligation, logic,
    party and variant. Where `language` is not English there are no antonyms, and the other rules
    know fewer words.
    """

    aligner: stsframe.Aligner = stsframe.slot("greedy")
    language: str = "english"
    all_kinds: bool = False

    needs = ("stem", "stop", "lemma", "pos")
    kinds = KINDS
    threadsafe = True

    def prepare(self) -> None:
        vocabulary(self.language)
        prepare_typed(self.language)

    def pins(self) -> dict[str, str]:
        return {"antonyms": table_pin(ANTONYMS), **typed_pins()}

    def columns(self) -> list[stsframe.Column]:
        return list(_COLUMNS if self.all_kinds else _COLUMNS[: 2 * _BASIC])

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        found = self._detect(pairs)
        flags = found.spans[:, :, 0] >= 0
        if not np.count_nonzero(flags):
            return np.zeros((len(pairs), len(self.columns())))
        columns = [flags[:_BASIC], flags[:_BASIC] * found.overlap**_ALONE]
        if self.all_kinds:
            columns.append(flags[_BASIC:] * found.overlap**_CLOSE)
        return np.concatenate(columns, dtype=np.float64).T

    def findings(self, pairs: stsframe.Pairs) -> Iterator[stsframe.Finding]:
        found, tokens = self._detect(pairs), pairs.tokens(self.aligner.tokenizer)
        rows, kinds = np.nonzero(found.spans[:, :, 0].T >= 0)
        if not len(rows):
            return
        spans = found.spans[kinds, rows]
        sides = (np.searchsorted(found.bounds, spans[:, ::2], "right") - 1) % 2
        starts, ends = (
            tokens.start[found.token[spans[:, ::2]]],
            tokens.end[found.token[spans[:, 1::2]]],
        )
        single = spans[:, 0] == spans[:, 2]
        for pair, kind, alone, *phrases in zip(
            *(array.tolist() for array in (rows, kinds, single, sides, starts, ends)), strict=True
        ):
            texts, name = pairs[pair], KINDS[kind]
            first, second = (
                texts[side][start:end] for side, start, end in zip(*phrases, strict=True)
            )
            message = (_REVERSED if name == "role" else _ADDED) if alone else _WORDING[name][1]
            yield stsframe.Finding(pair, name, message.format(first, second))

    @functools.cached_property
    def _key(self) -> tuple[object, str]:
        return detect, repr((self.aligner, self.language))

    def _detect(self, pairs: stsframe.Pairs) -> Detection:
        return pairs.memo(self._key, lambda: detect(pairs, self.aligner, self.language))
