"""Tokens with their stems, stop words, lemmas and parts of speech."""

import functools
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

import stsframe
from stsframe_words import lexicon

_ELIDING = ("catalan", "french", "italian")
_ENGLISH_CONTRACTIONS = {
    "n't": "not", "'t": "not", "wo": "will", "'ll": "will", "'re": "are", "'m": "am",
    "'ve": "have", "'d": "would",
}  # fmt: skip
_TAG_OF_CATEGORY = {"Nd": "NUM"} | {f"P{kind}": "PUNCT" for kind in "cdefios"}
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

    def tokenize(self, texts: Sequence[str]) -> stsframe.Tokens:
        from stsframe_words.scanner import scan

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

        from stsframe_words.index import renamed

        # One long string is normalised far quicker than many short ones.
        joined = "\0".join(forms.values)
        if joined.count("\0") >= len(forms.values):
            joined = "\0".join(form.replace("\0", " ") for form in forms.values)
        joined = unicodedata.normalize("NFKC", joined).lower().replace("’", "'")
        if self.language == "english" and not joined.isascii():
            joined = _ACCENTS.sub("", unicodedata.normalize("NFD", joined))
        words = _IDLE_MARKS.sub("", joined).split("\0")[: len(forms.values)]
        if self.language == "english":
            words = list(map(_ENGLISH_CONTRACTIONS.get, words, words))
        stop = np.fromiter(map(_stop_words(self.language).__contains__, words), bool, len(words))
        # A stemmer is not thread-safe, and refuses lone surrogates.
        stemmer = Stemmer.Stemmer(self.language, 0)
        try:
            stems = stemmer.stemWords(words)
        except UnicodeEncodeError:
            stems = stemmer.stemWords([word.encode(errors="replace").decode() for word in words])
        stem = lemma = renamed(forms, stems)
        tags, named = _shapes(forms.values)
        if self.language == "english":
            lemmas, listed, known = lexicon.english().look_up(words)
            lemma = renamed(forms, lemmas)
            tags[known] = listed[known]
            tags[named & ~known] = lexicon.TAGS.index("PROPN")
            tags[stop] = lexicon.TAGS.index("X")
        pos = stsframe.Strings(tags[forms.ids], lexicon.TAGS)
        return {"form": forms, "stem": stem, "stop": stop[forms.ids], "lemma": lemma, "pos": pos}


def _shapes(forms: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """What each form's first character shows: its place in `TAGS`, and whether it is a capital."""
    heads = np.array(forms, "U2").view(np.uint32).reshape(-1, 2)
    signed = np.isin(heads[:, 0], [ord(sign) for sign in "-−."]) & (heads[:, 1] > 0)
    firsts, places = np.unique(np.where(signed, heads[:, 1], heads[:, 0]), return_inverse=True)
    categories = [unicodedata.category(chr(code)) for code in firsts.tolist()]
    tags = [lexicon.TAGS.index(_TAG_OF_CATEGORY.get(category, "X")) for category in categories]
    return np.array(tags, np.int32)[places], (np.array(categories, "U2") == "Lu")[places]


@functools.cache
def _stop_words(language: str) -> frozenset[str]:
    import stopwords

    listed = stopwords.safe_get_stopwords(language)
    extra = ["'s", "can", "will"] if language == "english" else []  # left by split contractions
    elided = [f"{letter}'" for letter in "cdjlmnst"] if language in _ELIDING else []
    return frozenset([*listed, *extra, *elided]) - {""}
