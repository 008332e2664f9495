"""The greedy aligner."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe import Reason
from stsframe_matching import lexicon
from stsframe_matching.comparison import Comparison, compare
from stsframe_matching.equivalents import link_equivalents
from stsframe_matching.lexicon import Relation
from stsframe_matching.links import Links, unlinked
from stsframe_words import prepare_typed, read_typed, table_pin, typed_pins

_REASONS: dict[int, str] = {
    Relation.STEM: Reason.SAME_STEM,
    Relation.SPELLING: Reason.SIMILAR_SPELLING,
    Relation.SYNONYM: Reason.SYNONYM,
    Relation.DERIVED: Reason.RELATED_FORM,
    Relation.NARROWER: Reason.NARROWER,
    Relation.BROADER: Reason.BROADER,
    Relation.VALUE: Reason.SAME_VALUE,
    Relation.TERM: Reason.SAME_MEANING,
    Relation.JOINED: Reason.SPACING,
    Relation.TYPO: Reason.SIMILAR_SPELLING,
    Relation.SOUND: Reason.SAME_SOUND,
    Relation.SHORT_FORM: Reason.SHORT_FORM,
    Relation.INITIAL: Reason.INITIAL,
    Relation.ACRONYM: Reason.ACRONYM,
}


@dataclass
class Matcher:
    """The settings that the aligner and the features share, so that they share the work."""

    tokenizer: stsframe.Tokenizer = stsframe.slot("words")
    word_sim: stsframe.WordSim = stsframe.slot({"name": "vectors", "definitions": True})
    language: str = "english"

    needs = ("stem", "stop", "lemma", "pos")
    threadsafe = True

    @classmethod
    def upgraded(cls, settings: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in settings.items() if name != "typed"}

    def prepare(self) -> None:
        lexicon.english()
        prepare_typed(self.language)

    def pins(self) -> dict[str, str]:
        return {"relations": table_pin(lexicon.TABLE)} | typed_pins()

    @functools.cached_property
    def _key(self) -> tuple[Any, str]:
        return compare, repr((self.tokenizer, self.word_sim, self.language))

    def compare(self, pairs: stsframe.Pairs) -> Comparison:
        """The links, and how well each word matches; worked out once for the batch."""
        settings = self.tokenizer, self.word_sim, self.language
        return pairs.memo(self._key, lambda: compare(pairs, *settings))


@dataclass
class Greedy(Matcher):
    """Links equal words, then the most alike of those left, one to one; it needs no parser.

    Two words are as alike as the best of `word_sim`, their stems, their spelling and, where
    `language` is English, WordNet. Antonyms and different numbers are never linked. Of a long
    text, 128 content words are compared in these ways, and the rest link only to equal words.

    It also links what is one thing typed in two ways: equal values, typos, names that sound
    alike, short forms, acronyms and words run together. One token may then link to several. Names
    are not linked for what their words mean.
    """

    def align(self, pairs: stsframe.Pairs) -> list[list[stsframe.Link]]:
        links = self.compare(pairs).links
        forms = pairs.tokens(self.tokenizer).strings("form")
        spelling = forms.renamed(form.lower() for form in forms.values).ids[links.token]
        reasons = _REASONS | {
            Relation.WORD: Reason.SAME_STEM,
            Relation.VECTORS: getattr(self.word_sim, "reason", Reason.SIMILAR_WORDS),
        }
        found: list[list[stsframe.Link]] = [[] for _ in range(len(pairs))]
        linked = np.flatnonzero(links.partner >= 0)
        ends = np.sort(np.column_stack([linked, links.partner[linked]]), axis=1)
        (places, partners), firsts = (part.T for part in np.unique(ends, True, axis=0))
        owners = (np.searchsorted(links.bounds, places, "right") - 1) // 2
        columns = (
            owners,
            places - links.bounds[2 * owners],
            partners - links.bounds[2 * owners + 1],
            links.weight[linked[firsts]],
            links.reason[linked[firsts]],
            spelling[places] == spelling[partners],
        )
        for pair, i, j, weight, why, same in zip(*(c.tolist() for c in columns), strict=True):
            found[pair].append(
                stsframe.Link(i, j, weight, Reason.SAME_WORD if same else reasons[why])
            )
        return found

    def partners(self, pairs: stsframe.Pairs) -> tuple[NDArray[Any], NDArray[Any]]:
        """The links as arrays.

        List each pair's first text's tokens and then its second's, pair after pair. For each place
        in that list, this gives the linked place or -1, and the link's weight.
        """
        links = self.compare(pairs).links
        return links.partner, links.weight


def typed_links(pairs: stsframe.Pairs, aligner: Any, language: str) -> Links:
    """An aligner's links as arrays, and those that `greedy` adds for what is typed in two ways."""
    if isinstance(aligner, Greedy) and aligner.language == language:
        return aligner.compare(pairs).links
    tokens = pairs.tokens(aligner.tokenizer)
    links = unlinked(pairs, tokens)
    if hasattr(aligner, "partners"):
        partner, weight = aligner.partners(pairs)
        if not len(partner) == len(weight) == len(links.token) > np.max(partner, initial=-1):
            raise stsframe.PluginError(f"{type(aligner).__name__}.partners gave the wrong places")
        links.partner[:], links.weight[:] = partner, weight
    else:
        for k, found in enumerate(pairs.links(aligner)):
            for link in sorted(found, key=lambda link: link.weight):
                i, j = links.bounds[2 * k] + link.i, links.bounds[2 * k + 1] + link.j
                links.partner[[i, j]], links.weight[[i, j]] = (j, i), link.weight
    english, lemmas = lexicon.english(), tokens.strings("lemma")
    counts = english.counts[english.rows(lemmas.values, language)[lemmas.ids]]
    reading = read_typed(pairs, aligner.tokenizer, language)
    link_equivalents(links, reading, tokens.strings("form").ids, counts)
    return links
