"""Gloss expansion: sections 3.1.2 and 3.2.2 of the UNAL-NLP paper."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import NDArray

import stsframe
from stsframe import Column, Pairs, State
from stsframe_wordnet.compiler import POS_OF_KEY
from stsframe_wordnet.database import UsesWordNet, wordnet
from stsframe_wordnet.lesk import Sense, Word, content_words, disambiguate, log_missing

log = logging.getLogger(__name__)

# WordNet's longest lemma is shorter than 80 characters.
_TAGGED_WORD = re.compile(r"([^\s#]{1,80})#([nvar])")
_SENSE_KEY = re.compile(r"([^\s%]{1,80})%([1-5]):\d\d:\d\d:\S*")


@dataclass
class GlossExpansion(UsesWordNet):
    """Another extractor's features, on texts extended with their words' WordNet definitions.

    Each content word gets a sense from the adapted Lesk algorithm, and adds that sense's lemma
    and definition to its text. A text that is just `word#pos`, such as `bank#n`, is that word.
    A text that is just a sense key, such as `bank%1:14:00::`, has that sense. An unknown key
    counts as its word, and a word that WordNet lacks adds nothing; the log counts both.

    - `of`: the extractor that reads the extended texts.
    - `tokenizer`: finds the content words. Its parts of speech, if any, narrow the senses.
    - `context`: what Lesk reads: the word's own `text`, or both texts of the `pair`.
    - `senses`: how many of a word's best senses are added.
    - `idf_sets`: data sets of the catalogue that `of` is fitted on instead, without their gold.
    """

    of: stsframe.FeatureExtractor = stsframe.slot("soft_cardinality")
    tokenizer: stsframe.Tokenizer = stsframe.slot({"name": "spacy", "entities": False})
    context: Literal["text", "pair"] = "text"
    senses: int = 1
    idf_sets: tuple[str, ...] = ()

    needs = ("stop",)

    def __post_init__(self) -> None:
        if self.senses < 1:
            raise ValueError("senses must be 1 or more")

    def columns(self) -> list[Column]:
        inner = [Column(c) if isinstance(c, str) else c for c in self.of.columns()]
        return [
            Column(c.name, f"{c.meaning or c.name}, with definitions added", c.direction)
            for c in inner
        ]

    def fit(self, pairs: Pairs, scores: NDArray[Any] | None) -> None:
        if self.idf_sets:
            whole = stsframe.dataset(*self.idf_sets)
            pairs, scores = Pairs(whole.texts_a, whole.texts_b), None
        if hasattr(self.of, "fit"):
            self.of.fit(self.expand(pairs), scores)

    def extract(self, pairs: Pairs) -> NDArray[Any]:
        return self.of.extract(self.expand(pairs))

    def get_state(self) -> State:
        return self.of.get_state() if hasattr(self.of, "get_state") else {}

    def set_state(self, state: State) -> None:
        if hasattr(self.of, "set_state"):
            self.of.set_state(state)

    def expand(self, pairs: Pairs) -> Pairs:
        """The pairs with their texts extended, shared by all who extend them alike."""
        key = ("gloss expansion", repr(self.tokenizer), self.context, self.senses)
        return pairs.memo(key, lambda: self._expand(pairs))

    def _expand(self, pairs: Pairs) -> Pairs:
        texts, words, contexts = self._read(pairs)

        def extended(text: int, context: Sequence[Word] = ()) -> str:
            senses = disambiguate(words[text], context)
            added = [_about(s, w.form) for w in words[text] for s in senses[w][: self.senses]]
            return " ".join([texts[text], *added])

        sides = list(zip(pairs.a.tolist(), pairs.b.tolist(), strict=True))
        if self.context == "pair":
            return Pairs(
                [extended(i, contexts[j]) for i, j in sides],
                [extended(j, contexts[i]) for i, j in sides],
            )
        done = [extended(text) for text in stsframe.progress(range(len(texts)), "expanding")]
        return Pairs([done[i] for i, _ in sides], [done[j] for _, j in sides])

    def _read(self, pairs: Pairs) -> tuple[list[str], list[list[Word]], list[list[Word]]]:
        """Each text in plain words, those that need a sense, and those that it gives as context."""
        texts, words = list(pairs.texts), list(content_words(pairs, self.tokenizer))
        defined, unknown = [], 0
        for number, text in enumerate(pairs.texts):
            if found := _SENSE_KEY.fullmatch(text) or _TAGGED_WORD.fullmatch(text):
                word = texts[number] = found[1].replace("_", " ")
                words[number] = [Word(word.lower(), POS_OF_KEY.get(found[2], found[2]))]
                if found.re is _SENSE_KEY and text.lower() in wordnet().sense_keys:
                    texts[number] = _about(Sense(wordnet().sense_keys[text.lower()], word), "")
                    defined.append(number)
                else:
                    unknown += found.re is _SENSE_KEY
        if unknown:
            log.info("%d sense keys are not in WordNet, and count as their words", unknown)
        contexts = list(words)
        if defined:
            definitions = Pairs(*[[texts[number] for number in defined]] * 2)
            in_definitions = content_words(definitions, self.tokenizer)
            for number, place in zip(defined, definitions.a.tolist(), strict=True):
                words[number], contexts[number] = [], in_definitions[place]
        log_missing(pairs, words)
        return texts, words, contexts


def _about(sense: Sense, form: str) -> str:
    """A sense's definition, after its lemma unless the text has that already."""
    definition, lemma = wordnet().definition(sense.synset), sense.lemma.replace("_", " ")
    return definition if lemma == form else f"{lemma} {definition}"
