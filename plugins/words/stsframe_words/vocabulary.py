"""What is known of the words that make values, names, short forms and terms, as one table."""

import enum
import functools
import gzip
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_words.table import StringTable
from stsframe_words.values import CONNECTORS, DOUBTFUL_UNITS, ROMAN, ValueReader, pieces

Array = NDArray[Any]

TABLE = Path(__file__).with_name("typed.json.gz")


class Shape(enum.IntEnum):
    """Bits that say what a form is. They come from its characters, the lexicon and the lists."""

    LETTERS = 1 << 0
    DIGITS = 1 << 1
    CAPITAL = 1 << 2  # its first letter is one
    UPPER = 1 << 3  # two or more letters, all capitals
    IDEOGRAPH = 1 << 4  # a letter of a script that has no spelling in ours
    COMMON = 1 << 5  # an English noun, verb, adjective or adverb
    KNOWN = 1 << 6  # to the English lexicon, which has many names too
    NUMERAL = 1 << 7  # a number, in digits or words
    ROMAN_LETTER = 1 << 8  # `I`, `V` and `X`, which are numerals only after a name or a label
    LABEL = 1 << 9  # a word that a number or a letter follows: `part`, `type`
    OPENS_VALUE = 1 << 10  # may come before a value's number: `$`, `April`
    INSIDE_VALUE = 1 << 11
    ENDS_VALUE = 1 << 12
    DOUBTFUL_UNIT = 1 << 13  # more often a word: `in`
    ARTICLE = 1 << 14
    COUNTABLE = 1 << 15  # makes a value with an article or a Chinese numeral: `a week`, `三个`
    LEGAL_FORM = 1 << 16
    DESIGNATOR = 1 << 17  # ends the name of a firm or a place: `Bakery`, `Street`
    GIVEN_NAME = 1 << 18
    ARTIFACT = 1 << 19  # a made thing, such as could be sold
    ABBREVIATION = 1 << 20  # a listed short form
    ALTERED = 1 << 21  # its plain spelling lacks its accents, width or punctuation
    ASKS = 1 << 22  # a question may follow it: `know`, the `me` of `tell me`


class Where(enum.IntEnum):
    """Where a term counts."""

    ANYWHERE = 0
    ASKING = 1  # at the start of a clause, after `know` and the like, or with a question mark
    MEASURING = 2  # beside a value
    SUFFIX = 3  # after a letter or a code: `B+`
    PLACING = 4  # after a name or a number, or in a text that opens with a number
    NAMING = 5  # after a name or a number
    FOLLOWING = 6  # after a word that is no stop word
    STATING = 7  # within a text that is no question
    FOREIGN = 8  # in a text of one of its languages


TERM_KINDS = (
    "negation",
    "antonym",
    "name",
    "sign",
    "question",
    "obligation",
    "logic",
    "party",
    "variant",
)
"""What a term can decide."""

# The languages that are told apart by their stop words. Bit `k` of a mask is language `k`.
LANGUAGES = (
    "english", "french", "spanish", "portuguese", "italian", "german", "dutch", "polish", "czech",
    "slovak", "hungarian", "romanian", "finnish", "swedish", "danish", "norwegian",
)  # fmt: skip
_LONGEST_TERM = 6  # tokens
_LABELS = """part phase war chapter volume vol type stage class grade level act book episode
    section annex appendix title mark mk series season tier category version release ver firmware
    第 周 期 拜"""
# Chinese and Japanese measure words, besides the units. Before another character, one numeral is
# part of a word, as in 三星 and 一起.
_COUNTERS = """个位名人口只条张本件台辆部块片份次遍趟层楼室房间栋座号路街巷区点时岁倍度折级
    等种类家所门节章页行期届批套双对瓶杯碗盒箱包袋支根把颗粒斤吨寸尺里毛角站班组队轮场首篇封笔项款
    代季晚夜つ枚册匹回阶歳番丁泊割"""
_LEGAL_FORMS = """ltd limited inc incorporated corp corporation co company llc llp lp plc gmbh ag
    sa bv nv ab oy pty spa"""
_DESIGNATORS = """holdings group partners associates brothers bros sons industries enterprises
    services solutions systems technologies labs logistics motors foods electronics consulting
    ventures capital media studio studios bank cafe school college church park farm court close
    drive way place square crescent terrace trail lane parkway st rd ave ln blvd farms realty homes
    estates properties nursery gym fitness dental plumbing roofing heating catering cleaning
    printing engineering construction builders manufacturing transport haulage freight couriers
    taxis travel insurance finance investments pharmaceuticals chemicals software supplies trading
    international designs interiors landscaping recruitment solicitors accountants architects
    publishing press records films pictures brewing airlines airways energy telecom networks
    hotels inn grill bistro tavern club trust foundation centre center"""
_ASKING = """know ask asks asked asking me us wonder wondering explain confirm check out understand
    sure idea clarify"""
_FUTURE = ("will", "will not")  # they bind as `shall` does, but not in `when will it come?`
_CONTRACTED = {"n't": "not", "'t": "not", "cannot": "can", "wo": "will", "'ll": "will"}


class Terms(NamedTuple):
    """The phrases of terms.txt, and the alternatives that they say.

    The phrases that open with the word of row `r` are `reach[r]` to `reach[r + 1]`, longest first.
    Phrase `p` is the rows `phrases[p]`, up to a 0, and says the alternative `says[p]`, if it stands
    `where[p]` and in one of the `languages[p]`.
    """

    reach: Array
    phrases: Array
    says: Array
    where: Array
    languages: Array


class Alternatives(NamedTuple):
    """For each alternative: its set, its place in `TERM_KINDS`, and its marks in terms.txt."""

    group: Array
    kind: Array
    loose: Array
    alone: Array
    first: Array
    """Whether it is the first of its set."""


class Listed(NamedTuple):
    """By row. A word can stand for those of the rows `stands_for[reach[r] : reach[r + 1]]`."""

    shape: Array
    languages: Array
    """The mask of the languages in which it is a stop word."""
    reach: Array
    stands_for: Array


class Vocabulary:
    """Row 0 is that of every word that is not listed."""

    def __init__(self, language: str) -> None:
        table = msgspec.json.decode(gzip.decompress(TABLE.read_bytes()))
        self.simplified = str.maketrans(table["simplified"])
        self.reader = ValueReader(
            language, table["units"], _numbers(table, language), table["months"]
        )
        self.language = 1 << LANGUAGES.index(language) if language in LANGUAGES else 0
        self._rows: dict[str, int] = defaultdict(itertools.count().__next__)
        self._of([""])
        shapes = [(self._of(words), shape) for words, shape in self._shapes(table)]
        stops = [self._of(_stop_words(name)) for name in LANGUAGES]
        short, long = (np.array(self._of(side)) for side in zip(*_short_forms(table), strict=True))
        phrases, self.alternatives = self._read_terms()
        contracted, whole = self._of(_CONTRACTED), self._of(_CONTRACTED.values())

        size = len(self._rows)
        self.words = StringTable.of(list(self._rows))
        self.canonical = np.arange(size, dtype=np.int32)
        self.canonical[contracted] = whole
        shape, languages = np.zeros((2, size), np.int32)
        for rows, bit in shapes:
            shape[rows] |= bit
        for k, rows in enumerate(stops):
            languages[rows] |= 1 << k
        self.listed = Listed(shape, languages, _reach(short, size), long[np.argsort(short)])
        phrases.sort(key=lambda phrase: (phrase[0][0], phrase[0].count(0)))
        spelt, *columns = (np.array(column, np.int32) for column in zip(*phrases, strict=True))
        self.terms = Terms(_reach(spelt[:, 0], size), spelt, *columns)
        del self._rows

    def _of(self, words: Iterable[str]) -> list[int]:
        return list(map(self._rows.__getitem__, words))

    def _shapes(self, table: dict[str, Any]) -> Iterator[tuple[Iterable[str], Shape]]:
        reader = self.reader
        units = [pieces(name.translate(self.simplified)) for name in table["units"]]
        money = [piece for name in reader.currency_signs for piece in pieces(name)]
        yield [*reader.numbers, *(word for word in ROMAN if len(word) > 1)], Shape.NUMERAL
        yield "ivx", Shape.ROMAN_LETTER
        yield _LABELS.split(), Shape.LABEL
        yield [*money, *reader.months, "minus", "negative"], Shape.OPENS_VALUE
        yield [*CONNECTORS, *itertools.chain(*units)], Shape.INSIDE_VALUE
        yield [*reader.endings, *reader.months, *(unit[-1] for unit in units)], Shape.ENDS_VALUE
        yield DOUBTFUL_UNITS, Shape.DOUBTFUL_UNIT
        yield ["a", "an"], Shape.ARTICLE
        yield _ASKING.split(), Shape.ASKS
        yield [*reader.countable, *"".join(_COUNTERS.split())], Shape.COUNTABLE
        yield [*table["legal_forms"], *_LEGAL_FORMS.split()], Shape.LEGAL_FORM
        yield [*table["designators"], *_DESIGNATORS.split()], Shape.DESIGNATOR
        yield table["nicknames"], Shape.GIVEN_NAME
        yield itertools.chain(*table["nicknames"].values()), Shape.GIVEN_NAME
        yield table["artifacts"], Shape.ARTIFACT
        yield [*table["short_forms"], *(line[0] for line in _own_short_forms())], Shape.ABBREVIATION

    def _read_terms(self) -> tuple[list[tuple[list[int], int, int, int]], Alternatives]:
        phrases: list[tuple[list[int], int, int, int]] = []
        alternatives: list[tuple[Any, ...]] = []
        for group, line in enumerate(_lines("terms.txt")):
            if line[0] == "[":
                kind, *conditions = line[1:-1].split()
                spoken = sum(1 << k for k, name in enumerate(LANGUAGES) if name in conditions)
                where = Where.FOREIGN if spoken else Where[conditions[0].upper()]
                continue
            for place, listed in enumerate(line.translate(self.simplified).split(" | ")):
                for phrase in listed.lstrip("~").split(", "):
                    for words in {
                        phrase,
                        *(re.sub(r"(?<=\w)\*", end, phrase) for end in ("", "s")),
                    }:
                        rows = self._of(words.split())
                        rows += [0] * (_LONGEST_TERM + 1 - len(rows))
                        own = Where.STATING if phrase in _FUTURE else where
                        phrases.append((rows, len(alternatives), own, spoken))
                marks = listed[0] == "~", "alone" in conditions, place == 0
                alternatives.append((group, TERM_KINDS.index(kind), *marks))
        return phrases, Alternatives(*map(np.array, zip(*alternatives, strict=True)))


vocabulary = functools.cache(Vocabulary)


def _reach(rows: Array, size: int) -> Array:
    """Where each row's entries start, once they are sorted by row."""
    return np.append(0, np.cumsum(np.bincount(rows, minlength=size)))


def _lines(name: str) -> list[str]:
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line for line in lines if line and line[0] != "#"]


def _own_short_forms() -> list[list[str]]:
    return [line.split() for line in _lines("short_forms.txt")]


def _short_forms(table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for short, *longs in _own_short_forms():
        yield from ((short, long) for long in longs)
    for short, longs in table["short_forms"].items():
        yield from ((short, long) for long in longs)
    for name, nicknames in table["nicknames"].items():
        yield from ((nickname, name) for nickname in nicknames)
    yield from map(tuple, table["variants"])


def _numbers(table: dict[str, Any], language: str) -> dict[str, float]:
    """The language's own number words, and for English any others that are no English words."""
    own: dict[str, float] = table["numbers"].get(stsframe.Language.named(language).lexicon, {})
    if not stsframe.Language.named(language).english:
        return own
    return {**table["foreign_numbers"], **own}


def _stop_words(language: str) -> list[str]:
    import stopwords

    return [word for word in stopwords.safe_get_stopwords(language) if word]
