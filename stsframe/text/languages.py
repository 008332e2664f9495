"""What is known of each language. Components see its name; users may also give its ISO code."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from stsframe.runtime.errors import unknown

_IDENTIFYING = 400  # characters; more would not change the answer
_SURE = 0.25  # below this chance, a text in ASCII is more likely a name or a few words of English
# Thai, Burmese, kana and Chinese characters
_UNSPACED = re.compile(
    "[\u0e00-\u0e7f\u1000-\u109f\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f"
    "\U00020000-\U000323af]+"
)


@dataclass(frozen=True)
class Language:
    """A row of the table of languages. `any` stands for texts that are each in their own.

    - `stemmed`: Snowball has a stemmer of this name.
    - `english`: the English lexicons apply: lemmas, contractions, WordNet and word counts.
    - `segmented`: words have no spaces between them, and `unspaced_words` finds them.
    - `elides`: an apostrophe ends a word, as in `l'eau`.
    - `capital_nouns`: every noun has a capital, so a capital marks no name.
    - `decimal_mark`: the likelier meaning of the mark in a number such as `1,500`. With
      none, either mark groups thousands there.
    - `particles`: what is written on to the end of a noun, and is no part of its stem.
    """

    code: str
    name: str
    stemmed: bool = True
    english: bool = False
    segmented: bool = False
    elides: bool = False
    capital_nouns: bool = False
    decimal_mark: str = ","
    particles: tuple[str, ...] = ()

    @staticmethod
    def named(given: object) -> "Language":
        """The language of a name or a code."""
        if (found := _BY_KEY.get(str(given).lower())) is None:
            raise unknown("language", given, [language.name for language in LANGUAGES])
        return found

    @staticmethod
    def of(text: str) -> "Language":
        """The language that a text is likeliest in, by py3langid. In doubt, that is English."""
        language, chance = identify(text)
        doubtful = chance < _SURE and not any(c.isalpha() and not c.isascii() for c in text[:99])
        return ENGLISH if doubtful else language

    @property
    def varies(self) -> bool:
        """Whether this is `any`."""
        return self.code == "any"

    @property
    def lexicon(self) -> str:
        """The name of the language whose stemmer and word lists are used."""
        return "english" if self.english else self.name

    def without_particle(self, word: str) -> str:
        """The stem of a word, in a language that Snowball does not know."""
        ending = next((one for one in self.particles if word.endswith(one)), "")
        return word.removesuffix(ending) or word

    @staticmethod
    def unspaced_words(text: str) -> Iterator[tuple[int, int]]:
        """The start and end of each word in the scripts without spaces, by ICU's dictionaries."""
        for stretch in _UNSPACED.finditer(text):
            from icu4py.breakers import WordBreaker

            place = stretch.start()
            for word in WordBreaker(stretch[0], "und"):
                yield place, (place := place + len(word))


_KOREAN_PARTICLES = (
    "에서는", "에서도", "으로는", "에게서", "에서", "에게", "에는", "으로", "까지", "부터", "보다",
    "처럼", "이랑", "은", "는", "이", "가", "을", "를", "의", "에", "와", "과", "도", "만", "로",
)  # fmt: skip

ENGLISH = Language("en", "english", english=True, decimal_mark=".")
LANGUAGES = (
    Language("any", "any", english=True, segmented=True, decimal_mark=""),
    Language("sq", "albanian", stemmed=False),
    Language("ar", "arabic"),
    Language("hy", "armenian"),
    Language("eu", "basque"),
    Language("bg", "bulgarian", stemmed=False),
    Language("my", "burmese", stemmed=False, segmented=True, decimal_mark="."),
    Language("ca", "catalan", elides=True),
    Language("zh", "chinese", stemmed=False, segmented=True, decimal_mark="."),
    Language("hr", "croatian", stemmed=False),
    Language("cs", "czech"),
    Language("da", "danish"),
    Language("nl", "dutch"),
    ENGLISH,
    Language("eo", "esperanto"),
    Language("et", "estonian"),
    Language("fi", "finnish"),
    Language("fr", "french", elides=True),
    Language("gl", "galician", stemmed=False),
    Language("ka", "georgian", stemmed=False),
    Language("de", "german", capital_nouns=True),
    Language("el", "greek"),
    Language("gu", "gujarati", stemmed=False, decimal_mark="."),
    Language("he", "hebrew", stemmed=False, decimal_mark="."),
    Language("hi", "hindi", decimal_mark="."),
    Language("hu", "hungarian"),
    Language("id", "indonesian"),
    Language("ga", "irish", decimal_mark="."),
    Language("it", "italian", elides=True),
    Language("ja", "japanese", stemmed=False, segmented=True, decimal_mark="."),
    Language("ko", "korean", stemmed=False, decimal_mark=".", particles=_KOREAN_PARTICLES),
    Language("ku", "kurdish", stemmed=False),
    Language("lv", "latvian", stemmed=False),
    Language("lt", "lithuanian"),
    Language("mk", "macedonian", stemmed=False),
    Language("ms", "malay", stemmed=False, decimal_mark="."),
    Language("mr", "marathi", stemmed=False, decimal_mark="."),
    Language("mn", "mongolian", stemmed=False, decimal_mark="."),
    Language("ne", "nepali", decimal_mark="."),
    Language("no", "norwegian"),
    Language("fa", "persian"),
    Language("pl", "polish"),
    Language("pt", "portuguese"),
    Language("ro", "romanian"),
    Language("ru", "russian"),
    Language("sr", "serbian"),
    Language("st", "sesotho"),
    Language("sk", "slovak", stemmed=False),
    Language("sl", "slovenian", stemmed=False),
    Language("es", "spanish"),
    Language("sv", "swedish"),
    Language("ta", "tamil", decimal_mark="."),
    Language("th", "thai", stemmed=False, segmented=True, decimal_mark="."),
    Language("tr", "turkish"),
    Language("uk", "ukrainian", stemmed=False),
    Language("ur", "urdu", stemmed=False, decimal_mark="."),
    Language("vi", "vietnamese", stemmed=False),
    Language("yi", "yiddish"),
)
_BY_KEY = {key: language for language in LANGUAGES for key in (language.code, language.name)}


def language_name(given: object) -> str:
    return Language.named(given).name


def identify(text: str) -> tuple[Language, float]:
    """The likeliest language of the table, and its chance."""
    code, chance = _identifier().classify(text[:_IDENTIFYING])
    return _BY_KEY[code], chance


@functools.cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages([code for code in identifier.labels if code in _BY_KEY])
    return identifier
