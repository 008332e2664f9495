"""Negation by cue words, as in section 3.1.5 of the UNAL-NLP paper."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stsframe import Column, Finding, Pairs

_VERB = re.compile(
    r"\b(?:not|cannot|\w+n['’]t|n['’]t|nor|null|neither|either|barely|scarcely|hardly)\b", re.I
)
_NOUN = re.compile(r"\b(?:no|none|nobody|nowhere|nothing|never)\b", re.I)
# Cues in the paper's list, which negate nothing by themselves: no ground for a conflict.
_WEAK = ("either", "null")


@dataclass
class Negation:
    """Whether each text has a word that negates a verb or a noun: UNAL-NLP's NEG.

    It reads the texts as written, so stop lists and tokenizers have no effect on it. A pair in
    which just one text is negated is reported as a `negation` conflict.
    """

    languages = ("english",)
    threadsafe = True

    def columns(self) -> list[Column]:
        return [Column(name, "negation") for name in ("verb_a", "verb_b", "noun_a", "noun_b")]

    def extract(self, pairs: Pairs) -> NDArray[np.float64]:
        found = [
            np.array([bool(cue.search(t)) for t in pairs.texts], float) for cue in (_VERB, _NOUN)
        ]
        return np.column_stack([negated[side] for negated in found for side in (pairs.a, pairs.b)])

    def findings(self, pairs: Pairs) -> Iterator[Finding]:
        cues = [_first_cue(text) for text in pairs.texts]
        for pair, (a, b) in enumerate(zip(pairs.a.tolist(), pairs.b.tolist(), strict=True)):
            if bool(cues[a]) != bool(cues[b]):
                side = "first" if cues[a] else "second"
                yield Finding(
                    pair, "negation", f"only the {side} text is negated ('{cues[a] or cues[b]}')"
                )


def _first_cue(text: str) -> str:
    cues = _VERB.findall(text) + _NOUN.findall(text)
    return next((cue for cue in cues if cue.lower() not in _WEAK), "")
