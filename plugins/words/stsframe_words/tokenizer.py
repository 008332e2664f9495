"""Tokens with their stems, stop words, lemmas and parts of speech."""

import functools
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

import stsframe
from stsframe_words import lexicon
from stsframe_words.pins import table_pin
from stsframe_words.scanner import scan

_ELIDING = ("catalan", "french", "italian")
_ENGLISH_CONTRACTIONS = {
    "n't": "not", "'t": "not", "wo": "will", "'ll": "will", "'re": "are", "'m": "am",
    "'ve": "have", "'d": "would",
}  # fmt: skip
_TAG_OF_CATEGORY = {"Nd": "NUM", "Lu": "PROPN"} | {f"P{kind}": "PUNCT" for kind in "cdefios"}
_OTHER, _NAME = map(lexicon.TAGS.index, ("X", "PROPN"))
_STRETCH = 256  # characters normalised at once, since that is quadratic in a run of accents
_ACCENTS = re.compile("[\u0300-\u036f]")
# The marks that leave `1,500` and `U.S` the same as `1500` and `US`.
_IDLE_MARKS = re.compile(r",(?<=\d,)(?=\d\d\d\b)|\.(?<=[a-z]\.)(?=[a-z])")


@dataclass
class Words:
    """Words, numbers and signs, with Snowball stems and stop words; compiled, with no download.

    Contractions are split (`is` `n't`); numbers (`-1,500.25`, `10:30`) and initials (`U.S`) stay
    whole; each Chinese character, kana and emoji is a token. `language` picks the stemmer and the
    stop list; a language that has no list has no stop words.

    `lemma` and `pos` are a form's likeliest in English, whatever its context. In other languages
    the lemma is the stem, and only numbers and punctuation have a `pos` other than `X`.
    """

    language: str = "english"

    layers = ("stem", "stop", "lemma", "pos")
    threadsafe = True

    def prepare(self) -> None:
        self.tokenize([""])

    def pins(self) -> dict[str, str]:
        return {"lemmas": table_pin(lexicon.TABLE)} if self.language == "english" else {}

    def tokenize(self, texts: Sequence[str]) -> stsframe.Tokens:
        bounds, start, end, ids, forms = scan(texts, elision=self.language in _ELIDING)
        return stsframe.Tokens(bounds, start, end, self._layers(stsframe.Strings(ids, forms)))

    def annotate(self, words: Sequence[Sequence[str]]) -> stsframe.Tokens:
        forms = stsframe.Strings.intern(word for text in words for word in text)
        bounds = np.cumsum([0, *map(len, words)], dtype=np.int64)
        lengths = np.array([len(word) for text in words for word in text], np.int64)
        places = np.concatenate([[0], np.cumsum(lengths + 1)])
        start = (places[:-1] - np.repeat(places[bounds[:-1]], np.diff(bounds))).astype(np.int32)
        return stsframe.Tokens(bounds, start, start + lengths.astype(np.int32), self._layers(forms))

    def _layers(self, forms: stsframe.Strings) -> dict[str, stsframe.Strings | np.ndarray]:
        import Stemmer

        words = _normalised(forms.values, accents=self.language != "english")
        if self.language == "english":
            words = list(map(_ENGLISH_CONTRACTIONS.get, words, words))
        stop = np.fromiter(map(_stop_words(self.language).__contains__, words), bool, len(words))
        # A stemmer is not thread-safe, and refuses lone surrogates.
        stemmer = Stemmer.Stemmer(self.language, 0)
        try:
            stems = stemmer.stemWords(words)
        except UnicodeEncodeError:
            stems = stemmer.stemWords([word.encode(errors="replace").decode() for word in words])
        stem = lemma = forms.renamed(stems)
        # The first characters show numbers, punctuation and capitals.
        tags = np.frombuffer(bytearray(map(_tag_of, [form[:2] for form in forms.values])), np.uint8)
        if self.language == "english":
            english = lexicon.english()
            lemmas, rows = english.look_up(words)
            lemma = stsframe.Strings(lemmas.ids[forms.ids], lemmas.values)
            tags = np.where(rows < 0, tags, english.tags[rows])
            tags[stop] = _OTHER
        else:
            tags[tags == _NAME] = _OTHER
        pos = stsframe.Strings(tags.astype(np.int32)[forms.ids], lexicon.TAGS)
        return {"form": forms, "stem": stem, "stop": stop[forms.ids], "lemma": lemma, "pos": pos}


def _normalised(forms: Sequence[str], accents: bool) -> list[str]:
    """In lower case and one width, and without the marks that make no other word."""
    plain = [form if form.isascii() else _compatible(form, accents) for form in forms]
    # One long string is changed far quicker than many short ones.
    joined = "\0".join(plain)
    if joined.count("\0") >= len(forms):
        joined = "\0".join(form.replace("\0", " ") for form in plain)
    return _IDLE_MARKS.sub("", joined.lower()).split("\0")[: len(forms)]


def _compatible(form: str, accents: bool) -> str:
    if len(form) > _STRETCH:
        stretches = range(0, len(form), _STRETCH)
        return "".join(_compatible(form[at : at + _STRETCH], accents) for at in stretches)
    form = unicodedata.normalize("NFKC", form).lower().replace("’", "'")
    return form if accents else _ACCENTS.sub("", unicodedata.normalize("NFD", form))


@functools.lru_cache(4096)
def _tag_of(head: str) -> int:
    """The place in `TAGS` that a form's first two characters suggest."""
    first = head[1] if len(head) > 1 and head[0] in "-−." else head[:1] or " "
    return lexicon.TAGS.index(_TAG_OF_CATEGORY.get(unicodedata.category(first), "X"))


@functools.cache
def _stop_words(language: str) -> frozenset[str]:
    import stopwords

    listed = stopwords.safe_get_stopwords(language)
    extra = ["'s", "can", "will"] if language == "english" else []  # left by split contractions
    elided = [f"{letter}'" for letter in "cdjlmnst"] if language in _ELIDING else []
    return frozenset([*listed, *extra, *elided]) - {""}
