"""The greedy aligner."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching import lexicon
from stsframe_matching.lexicon import Relation
from stsframe_words import table_pin

if TYPE_CHECKING:
    from stsframe_matching.comparison import Comparison

_REASONS: dict[int, str] = {
    Relation.STEM: "same stem",
    Relation.SPELLING: "similar spelling",
    Relation.SYNONYM: "synonym",
    Relation.DERIVED: "related form",
    Relation.NARROWER: "narrower term",
    Relation.BROADER: "broader term",
}


@dataclass
class Matcher:
    """The settings that the aligner and the features share, so that they share the work."""

    tokenizer: stsframe.Tokenizer = stsframe.slot("words")
    word_sim: stsframe.WordSim = stsframe.slot({"name": "vectors", "definitions": True})
    language: str = "english"

    needs = ("stem", "stop", "lemma", "pos")
    threadsafe = True

    def prepare(self) -> None:
        lexicon.english()

    def pins(self) -> dict[str, str]:
        return {"relations": table_pin(lexicon.TABLE)}

    def _compare(self, pairs: stsframe.Pairs) -> "Comparison":
        from stsframe_matching.comparison import compare

        settings = self.tokenizer, self.word_sim, self.language
        return pairs.memo((compare, repr(settings)), lambda: compare(pairs, *settings))


@dataclass
class Greedy(Matcher):
    """Links equal words, then the most alike of those left, one to one; it needs no parser.

    Two words are as alike as the best of `word_sim`, their stems, their spelling and, where
    `language` is English, WordNet. Antonyms and different numbers are never linked. Of a long
    text, 128 content words are compared in these ways, and the rest link only to equal words.
    """

    def align(self, pairs: stsframe.Pairs) -> list[list[stsframe.Link]]:
        links = self._compare(pairs).links
        forms = pairs.tokens(self.tokenizer).strings("form")
        spelling = forms.renamed(form.lower() for form in forms.values).ids[links.token]
        reasons = _REASONS | {
            Relation.WORD: "same stem",
            Relation.VECTORS: getattr(self.word_sim, "reason", "similar words"),
        }
        found: list[list[stsframe.Link]] = [[] for _ in range(len(pairs))]
        places = np.flatnonzero(links.partner > np.arange(len(links.partner)))
        partners = links.partner[places]
        owners = np.searchsorted(links.bounds, places, "right") - 1
        columns = (
            owners,
            places - links.bounds[owners],
            partners - links.middle[owners],
            links.weight[places],
            links.reason[places],
            spelling[places] == spelling[partners],
        )
        for pair, i, j, weight, why, same in zip(*(c.tolist() for c in columns), strict=True):
            found[pair].append(stsframe.Link(i, j, weight, "same word" if same else reasons[why]))
        return found

    def partners(self, pairs: stsframe.Pairs) -> tuple[NDArray[Any], NDArray[Any]]:
        """The links as arrays, for compiled code.

        List each pair's first text's tokens and then its second's, pair after pair. For each place
        in that list, this gives the linked place or -1, and the link's weight.
        """
        links = self._compare(pairs).links
        return links.partner, links.weight
