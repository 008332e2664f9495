"""Word sense disambiguation by the adapted Lesk algorithm, in the form that pywsd gives it."""

import functools
import logging
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from stsframe import Pairs, Tokenizer
from stsframe_wordnet.database import ANY_POS, MEMO_SIZE, wordnet

log = logging.getLogger(__name__)

_PARTS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


class Word(NamedTuple):
    """A content word in lower case, and the parts of speech that it may have."""

    form: str
    parts: str = ANY_POS


class Sense(NamedTuple):
    synset: int
    lemma: str


def content_words(pairs: Pairs, tokenizer: Tokenizer) -> list[list[Word]]:
    """Each text's words, less stop words. Without a `pos` layer, every part of speech is open."""

    def find() -> list[list[Word]]:
        tokens = pairs.tokens(tokenizer)
        texts = []
        for text in range(len(tokens)):
            forms, stops = tokens.values("form", text), tokens.values("stop", text)
            tags = tokens.values("pos", text) if "pos" in tokens.layers else [""] * len(forms)
            texts.append([
                Word(form.lower(), _PARTS.get(tag, ANY_POS))
                for form, stop, tag in zip(forms, stops, tags, strict=True)
                if not stop and form[:1].isalpha()
            ])  # fmt: skip
        return texts

    return pairs.memo(("content words", repr(tokenizer)), find)


def log_missing(pairs: Pairs, texts: Iterable[Sequence[Word]]) -> None:
    """Count the words that WordNet lacks, once for all the extractors that read a batch."""
    distinct = {word for words in texts for word in words}
    if missing := sum(not _candidates(word) for word in distinct):
        message = f"{missing} of {len(distinct)} words are not in WordNet, and get no sense"
        pairs.memo(message, lambda: log.info(message))


def disambiguate(words: Sequence[Word], context: Iterable[Word] = ()) -> dict[Word, list[Sense]]:
    """Each word's senses, best first, among the other words and any further `context`.

    A sense scores the context words in its signature, and the commoner sense wins a tie.
    """
    stems = {_stem(word.form) for word in (*words, *context)}
    ranked = {}
    for word in dict.fromkeys(words):
        itself = {_stem(word.form)}
        ranked[word] = sorted(
            _candidates(word), key=lambda sense: -len((_signature(sense.synset) & stems) - itself)
        )
    return ranked


@functools.lru_cache(MEMO_SIZE)
def _candidates(word: Word) -> tuple[Sense, ...]:
    senses = wordnet().senses(word.form, word.parts) or wordnet().senses(word.form)
    return tuple(Sense(*sense) for sense in senses.items())


@functools.lru_cache(MEMO_SIZE)
def _signature(synset: int) -> frozenset[str]:
    """The stems of a synset's words, definition and examples, and of its neighbours' words."""
    database = wordnet()
    near = [synset, *database.neighbours(synset)]
    text = " ".join([database.gloss(synset), *map(database.words, near)])
    return frozenset(map(_stem, re.findall(r"[a-z]+", text.lower())))


@functools.lru_cache(MEMO_SIZE)
def _stem(word: str) -> str:
    from Stemmer import Stemmer

    return str(Stemmer("porter", 0).stemWord(word))
