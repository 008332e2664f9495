"""Tokens with their stems, stop words, lemmas and parts of speech."""

import functools
import itertools
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import Stemmer
from numpy.typing import NDArray

import stsframe
from stsframe_words import lexicon, segmentation
from stsframe_words.lists import stop_words
from stsframe_words.packing import Packed
from stsframe_words.pins import table_pin
from stsframe_words.scanner import scan

Array = NDArray[Any]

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
    """Words, numbers and signs, with Snowball stems and stop words; it needs no download.

    Contractions are split (`is` `n't`); numbers (`-1,500.25`, `10:30`) and initials (`U.S`) stay
    whole. `language` picks the stemmer and the stop list, where there are any. In Chinese, Japanese
    and Thai, ICU finds the words; in other languages each Chinese character and kana is a token.

    `lemma` and `pos` are a form's likeliest in English, whatever its context. In other languages
    the lemma is the stem, and only numbers and punctuation have a `pos` other than `X`.

    With the language `any`, each text's own is detected, and is the layer `language`. It decides
    the stop words, and the other layers are as in English.
    """

    language: str = "english"

    layers = ("stem", "stop", "lemma", "pos")
    threadsafe = True

    @functools.cached_property
    def _spoken(self) -> stsframe.Language:
        return stsframe.Language.named(self.language)

    def prepare(self) -> None:
        self.tokenize([""])

    def pins(self) -> dict[str, str]:
        return {"lemmas": table_pin(lexicon.TABLE)} if self._spoken.english else {}

    def tokenize(self, texts: Sequence[str]) -> stsframe.Tokens:
        bounds, start, end, forms = scan(texts, self._spoken.elides)
        tokens = stsframe.Tokens(bounds, start, end, self._layers(forms))
        if not self._spoken.segmented:
            return tokens
        spoken = self._languages(texts)
        spans = segmentation.cut(texts, spoken, tokens)
        words = (text[i:j] for text, own in zip(texts, spans, strict=True) for i, j in own)
        start, end = np.array([*itertools.chain(*spans)], np.int32).reshape(-1, 2).T.copy()
        bounds = np.cumsum([0, *map(len, spans)], dtype=np.int64)
        return self._tokens(bounds, start, end, stsframe.Strings.intern(words), spoken)

    def annotate(self, words: Sequence[Sequence[str]]) -> stsframe.Tokens:
        forms = stsframe.Strings.intern(word for text in words for word in text)
        bounds = np.cumsum([0, *map(len, words)], dtype=np.int64)
        lengths = np.array([len(word) for text in words for word in text], np.int64)
        places = np.concatenate([[0], np.cumsum(lengths + 1)])
        start = (places[:-1] - np.repeat(places[bounds[:-1]], np.diff(bounds))).astype(np.int32)
        spoken = self._languages([" ".join(text) for text in words])
        return self._tokens(bounds, start, start + lengths.astype(np.int32), forms, spoken)

    def _languages(self, texts: Sequence[str]) -> list[stsframe.Language]:
        return [stsframe.Language.of(t) if self._spoken.varies else self._spoken for t in texts]

    def _tokens(
        self,
        bounds: Array,
        start: Array,
        end: Array,
        forms: stsframe.Strings,
        spoken: list[stsframe.Language],
    ) -> stsframe.Tokens:
        tokens = stsframe.Tokens(bounds, start, end, self._layers(forms))
        return _in_own_languages(tokens, spoken) if self._spoken.varies else tokens

    def _layers(self, forms: stsframe.Strings) -> dict[str, stsframe.Strings | np.ndarray]:
        english, table = self._spoken.english, lexicon.english()
        words, tags = _normal_forms(Packed.of(forms.values), english)
        rows = table.forms.rows(words) if english else np.full(len(words), -1)
        stems, unlisted = table.stems(words, rows)
        others, stop = list(words.take(unlisted)), np.zeros(len(words), np.bool_)
        stop[unlisted] = list(map(stop_words(self._spoken.lexicon).__contains__, others))
        stem = _layer(forms, stems.replaced(unlisted, self._stems(others)))
        lemma = _layer(forms, table.lemmas(words, rows)) if english else stem
        tags = np.where(rows < 0, tags, table.tags.take(rows))
        tags[stop if english else tags == _NAME] = _OTHER
        pos, stop = stsframe.Strings(tags.take(forms.ids), lexicon.TAGS), stop.take(forms.ids)
        return {"form": forms, "stem": stem, "stop": stop, "lemma": lemma, "pos": pos}

    def _stems(self, words: list[str]) -> list[str]:
        if not self._spoken.stemmed:
            return list(map(self._spoken.without_particle, words))
        # A stemmer is not thread-safe, and refuses lone surrogates.
        stemmer = Stemmer.Stemmer(self._spoken.lexicon, 0)
        try:
            return list(stemmer.stemWords(words))
        except UnicodeEncodeError:
            return list(stemmer.stemWords([w.encode(errors="replace").decode() for w in words]))


def _in_own_languages(tokens: stsframe.Tokens, spoken: list[stsframe.Language]) -> stsframe.Tokens:
    """Take from the tokens of texts that are not English what holds only in English."""
    names, forms = stsframe.Strings.intern(one.name for one in spoken), tokens.strings("form")
    owner = np.repeat(names.ids, np.diff(tokens.bounds))
    stop, tags = tokens.array("stop"), tokens.strings("pos").ids
    for number, language in enumerate(map(stsframe.Language.named, names.values)):
        if language.english:
            continue
        own = np.flatnonzero(owner == number)
        written = forms.take(own)
        words = [_normalised(form, english=False) for form in written.values]
        stop[own] = np.array([w in stop_words(language.name) for w in words], bool)[written.ids]
        shown = np.array([_tag_of(form[:2]) for form in written.values], np.int32)[written.ids]
        # A capital makes a name only where the English lexicon has the word as one.
        listed = lexicon.english().forms.rows(words)[written.ids] >= 0
        common = (shown == _NAME) & ~(listed & (tags[own] == _NAME))
        tags[own] = np.where(common | stop[own], _OTHER, shown)
    layers = {**tokens.layers, "language": stsframe.Strings(owner, names.values)}
    return stsframe.Tokens(tokens.bounds, tokens.start, tokens.end, layers)


def _layer(forms: stsframe.Strings, values: Packed) -> stsframe.Strings:
    """As `forms.renamed`."""
    ids, distinct = values.interned()
    return stsframe.Strings(ids.take(forms.ids), distinct)


def _normal_forms(forms: Packed, english: bool) -> tuple[Packed, Array]:
    """Each form `_normalised`, and its `_tag_of`. Those in ASCII letters and digits are quick."""
    lower, first = forms.lower, forms.letter(0)
    marked = forms.counts((forms.chars < ord("0")) | (forms.chars > 127)) > 0
    contracted = (lower.sizes == 2) & (lower.letter(0) == ord("w"))  # the `wo` of `won't`
    odd = np.flatnonzero(marked | contracted | (first == 0)).tolist()
    tags = _TAG_OF_ASCII.take(first, mode="clip")
    tags[odd] = [_tag_of(forms[k][:2]) for k in odd]
    return lower.replaced(odd, [_normalised(forms[k], english) for k in odd]), tags


def _normalised(form: str, english: bool) -> str:
    """In lower case and one width, and without the marks that make no other word."""
    word = form.lower() if form.isascii() else _compatible(form, accents=not english)
    word = _IDLE_MARKS.sub("", word).replace("\0", " ")
    return _ENGLISH_CONTRACTIONS.get(word, word) if english else word


def _compatible(form: str, accents: bool) -> str:
    if len(form) > _STRETCH:
        stretches = range(0, len(form), _STRETCH)
        return "".join(_compatible(form[at : at + _STRETCH], accents) for at in stretches)
    form = unicodedata.normalize("NFKC", form).lower().replace("’", "'")
    return form if accents else _ACCENTS.sub("", unicodedata.normalize("NFD", form))


def _tag_of(head: str) -> int:
    """The place in `TAGS` that a form's first two characters suggest."""
    first = head[1] if len(head) > 1 and head[0] in "-−." else head[:1] or " "
    return lexicon.TAGS.index(_TAG_OF_CATEGORY.get(unicodedata.category(first), "X"))


_TAG_OF_ASCII = np.array([_tag_of(chr(code)) for code in range(128)], np.int32)
