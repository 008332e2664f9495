"""Words, their stems, and whether each is a stop word."""

import functools
import hashlib
import itertools
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

import stsframe
from stsframe import Strings, Tokens

log = logging.getLogger(__name__)

_NLTK_LISTS = ("english", "spanish")
_LONGEST_STEMMED = 100

# NLTK's word_tokenize needs the punkt download, and gives no offsets. These patterns cut
# English contractions where it does. They are for `regex`, whose \w includes combining marks.
_WORD = r"\d+(?:[.,]\d+)+|\w+|\X"
_CLITIC = r"(?<=\w)(?:n['’]t|['’](?:s|m|d|ll|re|ve))\b"
_ENGLISH = rf"(?i)(?=\S)(?:{_CLITIC}|\w+(?=n['’]t\b)|{_WORD})"
_OTHER = rf"(?=\S)(?:{_WORD})"


@dataclass
class NltkTokenizer:
    """Words with stems and stop words, in one language.

    English is stemmed by NLTK's Porter stemmer, and other languages by their Snowball stemmers, if
    they have one. Where words have no spaces between them, ICU finds them.

    - `language`: the language of the texts.
    - `stop_words`: `nltk` takes NLTK's English or Spanish list, a small download. `package`
      takes the longer lists of the `stop-words` package, as other languages always do.
      `none` marks no word.
    """

    language: str = "english"
    stop_words: Literal["nltk", "package", "none"] = "nltk"

    layers = ("stem", "stop")

    def prepare(self) -> None:
        _stop_list(self.language, self.stop_words)

    def pins(self) -> dict[str, str]:
        words = "\n".join(sorted(_stop_list(self.language, self.stop_words)))
        return {
            f"stop words ({self.language}, {self.stop_words})": hashlib.sha256(
                words.encode()
            ).hexdigest()
        }

    def tokenize(self, texts: Sequence[str]) -> Tokens:
        import regex

        language = stsframe.Language.named(self.language)
        pattern = regex.compile(_ENGLISH if language.english else _OTHER)

        def words(text: str) -> list[str]:
            unspaced = language.unspaced_words(text) if language.segmented else ()
            stretches = itertools.pairwise([0, *itertools.chain(*unspaced), len(text)])
            return [word for start, end in stretches for word in pattern.findall(text[start:end])]

        return self._pack(list(map(words, texts)), texts)

    def annotate(self, words: Sequence[Sequence[str]]) -> Tokens:
        return self._pack(words, [" ".join(text) for text in words])

    def _pack(self, words: Sequence[Sequence[str]], texts: Sequence[str]) -> Tokens:
        starts = []
        for text, found in zip(texts, words, strict=True):
            place = 0
            for word in found:
                place = text.index(word, place)
                starts.append(place)
                place += len(word)
        form = Strings.intern(word for found in words for word in found)
        lower = [word.lower().replace("’", "'") for word in form.values]
        stem, stop = _stemmer(self.language), _stop_list(self.language, self.stop_words)
        start = np.array(starts, np.int32)
        return Tokens(
            np.cumsum([0, *map(len, words)], dtype=np.int64),
            start,
            start + np.array([len(word) for word in form.values], np.int32)[form.ids],
            {
                "form": form,
                "stem": form.renamed(w if len(w) > _LONGEST_STEMMED else stem(w) for w in lower),
                "stop": np.array([word in stop for word in lower], bool)[form.ids],
            },
        )


def _stemmer(name: str) -> Callable[[str], str]:
    language = stsframe.Language.named(name)
    stemmer: Callable[[str], str] = language.without_particle
    if language.english:
        from nltk.stem import PorterStemmer

        stemmer = PorterStemmer().stem
    elif language.stemmed:  # Snowball's own build: NLTK's port has only half of its languages
        from Stemmer import Stemmer

        stemmer = Stemmer(name).stemWord
    return stemmer


@functools.cache
def _stop_list(language: str, source: str) -> frozenset[str]:
    import stop_words

    if source == "none":
        return frozenset()
    if source == "nltk" and language in _NLTK_LISTS:
        words = stsframe.data_file(f"nltk-stopwords/{language}").read_text("utf-8").split()
    elif language in stop_words.AVAILABLE_LANGUAGES:
        words = stop_words.get_stop_words(language)
    else:
        log.warning("there is no list of %s stop words, so every word counts", language.title())
        words = []
    # The lists spell these pieces otherwise: don't, don, t.
    if stsframe.Language.named(language).english:
        words = [*words, "n't", "'s", "'m", "'d", "'ll", "'re", "'ve", "ca", "wo", "sha"]
    return frozenset(words)
