"""What is known of the words that make values, names, short forms and terms, as one table."""

import functools
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_words import lists
from stsframe_words.packing import StringTable
from stsframe_words.values import CONNECTORS, DOUBTFUL_UNITS, ROMAN, ValueReader, pieces


class Shape:
    """Bits that say what a form is. They come from its characters, the lexicon and the lists.

    They are plain numbers, which Python combines much faster than an enum's members.
    """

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


# The languages that are told apart by their stop words.
LANGUAGES = (
    "english", "french", "spanish", "portuguese", "italian", "german", "dutch", "polish", "czech",
    "slovak", "hungarian", "romanian", "finnish", "swedish", "danish", "norwegian",
)  # fmt: skip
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


class Term(NamedTuple):
    """One alternative of terms.txt: its set, the kind of conflict it decides, and its marks."""

    group: int
    kind: str
    loose: bool
    alone: bool
    first: bool
    """Whether it is the first of its set."""


class Phrase(NamedTuple):
    """The rows of some words, the number of the term that they say, and where and in what."""

    words: list[int]
    says: int
    where: str
    languages: set[str]


class _Twos:
    """Some pairs of rows. A call tells which of many others are among them."""

    def __init__(self, listed: list[Any]) -> None:
        self._keys = np.sort(np.array(listed) @ [1 << 32, 1])

    def __call__(self, rows: NDArray[Any], others: NDArray[Any]) -> Any:
        keys = rows.astype(np.int64) << 32 | others
        return self._keys.take(self._keys.searchsorted(keys), mode="clip") == keys


class Vocabulary:
    """What is known of each listed word, by its row. Row 0 is that of every other word.

    - `phrases[row][next_row]`: those that may open with two words, the longest first. The next row
      0 stands for any other. `opens_term` and `go_together` tell where there are longer ones.
    - `says`: the term that a word alone is, wherever it stands. `may_say`: it is one in places.
    - `stand_for`: one of two words is a short form of the other. `shortens` marks all such words.
    """

    def __init__(self, language: str) -> None:
        table = lists.table()
        self.simplified = str.maketrans(table["simplified"])
        self.reader = ValueReader(
            language, table["units"], _numbers(table, language), table["months"]
        )
        self._rows: dict[str, int] = defaultdict(itertools.count().__next__)
        self._of([""])
        shapes = [(self._of(words), shape) for words, shape in self._shapes(table)]
        self.stop_word_in: dict[int, list[str]] = defaultdict(list)
        for name in LANGUAGES:
            for row in self._of(lists.listed_stop_words(name)):
                self.stop_word_in[row].append(name)
        short, long = map(self._of, zip(*_short_forms(table), strict=True))
        self.stand_for = _Twos([*zip(short + long, long + short, strict=True)])
        self.terms: list[Term] = []
        phrases = sorted(self._read_terms(), key=lambda phrase: -len(phrase.words))
        self.kinds = np.array([*(term.kind for term in self.terms), ""])
        contracted, whole = self._of(_CONTRACTED), self._of(_CONTRACTED.values())

        size = len(self._rows)
        self.words, self.canonical = StringTable(list(self._rows)), np.arange(size, dtype=np.int32)
        self.canonical[contracted] = whole
        self.shape = np.zeros(size, np.int32)
        for rows, bit in shapes:
            self.shape[rows] |= bit
        self.says = np.full(size, -1, np.int32)
        self.shortens, self.may_say, self.opens_term = np.zeros((3, size), np.bool_)
        self.shortens[short + long] = True
        self.phrases: dict[int, dict[int, list[Phrase]]] = defaultdict(lambda: {0: []})
        for phrase in phrases:
            first, *rest = phrase.words
            if rest:
                self.opens_term[first] = True
                self.phrases[first].setdefault(rest[0], []).append(phrase)
            else:
                if phrase.where != "anywhere":
                    self.may_say[first] = True
                elif self.says[first] < 0:
                    self.says[first] = phrase.says
                for listed in self.phrases[first].values():
                    listed.append(phrase)
        self.go_together = _Twos([one.words[:2] for one in phrases if len(one.words) > 1])

    def _of(self, words: Iterable[str]) -> list[int]:
        return list(map(self._rows.__getitem__, words))

    def _shapes(self, table: dict[str, Any]) -> Iterator[tuple[Iterable[str], int]]:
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
        yield [short for short, _ in lists.short_forms()], Shape.ABBREVIATION

    def _read_terms(self) -> Iterator[Phrase]:
        for group, ((kind, *conditions), alternatives) in enumerate(lists.terms()):
            for place, listed in enumerate(alternatives):
                for phrase in listed.translate(self.simplified).lstrip("~").split(", "):
                    where = "stating" if phrase in _FUTURE else conditions[0]
                    spoken = set(conditions).intersection(LANGUAGES)
                    for words in {re.sub(r"(?<=\w)\*", end, phrase) for end in ("", "s")}:
                        yield Phrase(self._of(words.split()), len(self.terms), where, spoken)
                marks = listed[0] == "~", "alone" in conditions, place == 0
                self.terms.append(Term(group, kind, *marks))


vocabulary = functools.cache(Vocabulary)


def _short_forms(table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for short, longs in lists.short_forms():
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
