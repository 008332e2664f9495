"""The `conflicts` extractor."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_conflicts.vocabulary import vocabulary

if TYPE_CHECKING:
    from stsframe_conflicts.detection import Detection

# For each kind: what its columns mean, and its finding.
_KINDS = {
    "negation": ("a negation in only one text", "“{}” denies “{}” in only one text"),
    "antonym": ("words of opposite meaning", "“{}” is the opposite of “{}”"),
    "number": ("different numbers", "the numbers differ: “{}” and “{}”"),
    "name": ("different names", "the names differ: “{}” and “{}”"),
    "role": ("exchanged roles", "“{}” and “{}” have changed roles"),
}
_REVERSED = "one text has “to” and the other “from” for “{}”"


@dataclass
class Conflicts:
    """What makes similar texts say different things: negation, antonym, number, name and role.

    Rules read the links of `aligner`, so nothing is fitted. A conflict counts only where at least
    half of the two texts' words match. Each kind gives a column of 0 or 1, another that grows as
    the rest of the texts agree, and a finding. Where `language` is not English there are no
    antonyms, and the other rules know fewer words.
    """

    aligner: stsframe.Aligner = stsframe.slot("greedy")
    language: str = "english"

    needs = ("stem", "stop", "lemma", "pos")
    threadsafe = True

    def prepare(self) -> None:
        vocabulary(self.language)

    def columns(self) -> list[stsframe.Column]:
        return [
            stsframe.Column(kind + ending, meaning, -1)
            for ending in ("", "_alone")
            for kind, (meaning, _) in _KINDS.items()
        ]

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        found = self._detect(pairs)
        flags = (found.spans[:, :, 0] >= 0).T
        return np.hstack([flags, flags * found.overlap[:, None] ** 12])

    def findings(self, pairs: stsframe.Pairs) -> Iterator[stsframe.Finding]:
        found, tokens = self._detect(pairs), pairs.tokens(self.aligner.tokenizer)
        rows, kinds = np.nonzero(found.spans[:, :, 0].T >= 0)
        spans = found.spans[kinds, rows]
        sides = (np.searchsorted(found.bounds, spans[:, ::2], "right") - 1) % 2
        starts, ends = (
            tokens.start[found.token[spans[:, ::2]]],
            tokens.end[found.token[spans[:, 1::2]]],
        )
        names = list(_KINDS)
        for pair, kind, *phrases in zip(
            *(array.tolist() for array in (rows, kinds, sides, starts, ends)), strict=True
        ):
            texts, name = pairs[pair], names[kind]
            first, second = (
                texts[side][start:end] for side, start, end in zip(*phrases, strict=True)
            )
            message = _REVERSED if name == "role" and first == second else _KINDS[name][1]
            yield stsframe.Finding(pair, name, message.format(first, second))

    def _detect(self, pairs: stsframe.Pairs) -> "Detection":
        from stsframe_conflicts.detection import detect

        return pairs.memo((detect, repr(self)), lambda: detect(pairs, self.aligner, self.language))
