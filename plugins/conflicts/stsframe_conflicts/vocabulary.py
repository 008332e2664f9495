"""The words that signal each kind of conflict, as one table for each language."""

import enum
import functools
import itertools
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from stsframe_words import StringTable


class Is(enum.IntFlag):
    """What a token is. The table gives those before `CONTENT`, and the tokenizer the rest."""

    NEGATOR = enum.auto()
    NEGATIVE = enum.auto()  # can stand in for a negation: `fail`, `unable`
    HINT = enum.auto()  # can do so only for another word: `not finished`, `still going`
    BREAK = enum.auto()
    JOINER = enum.auto()  # ends a clause only before a stop word
    IDIOM = enum.auto()  # takes the force from a negator before it: `not only`, `no doubt`
    ARTICLE = enum.auto()
    PRONOUN = enum.auto()
    AUXILIARY = enum.auto()
    SYMMETRIC = enum.auto()  # its two sides can change places
    TITLE = enum.auto()
    CALENDAR = enum.auto()
    MULTIPLIER = enum.auto()
    NUMBER = enum.auto()
    CONTENT = enum.auto()
    MARK = enum.auto()
    VERB = enum.auto()
    MODIFIER = enum.auto()
    PROPER = enum.auto()
    CAPITAL = enum.auto()
    INFLECTED = enum.auto()
    PARTICIPLE = enum.auto()  # if it is a verb: it is not an -ing form
    CODE = enum.auto()  # a word with digits in it, or one letter


# Compiled code takes plain numbers.
(
    NEGATOR, NEGATIVE, HINT, BREAK, JOINER, IDIOM, ARTICLE, PRONOUN, AUXILIARY, SYMMETRIC, TITLE,
    CALENDAR, MULTIPLIER, NUMBER, CONTENT, MARK, VERB, MODIFIER, PROPER, CAPITAL, INFLECTED,
    PARTICIPLE, CODE,
) = map(int, Is)  # fmt: skip

_ANY_LANGUAGE = {
    BREAK: ". ; : ! ? ( ) — – 。 ！ ？",
    JOINER: ",",
    SYMMETRIC: "& + = vs versus",
    0: "- / % percent am pm one a an 's",  # rules know these by their rows
}
_WORDS = {
    "english": {
        NEGATOR: """not no never none nobody noone nothing nowhere neither nor without non cannot
            dont doesnt didnt isnt arent wasnt werent cant couldnt wont wouldnt shouldnt hasnt
            havent hadnt aint""",
        NEGATIVE: """fail failure refuse reject decline deny lack absent absence miss missing avoid
            prevent forbid prohibit ban stop cease quit forget neglect ignore skip omit free zero
            hardly barely scarcely rarely seldom broken dead empty lose lost yet instead except
            exclude doubt wrong false optional pending outstanding overdue cancel trouble against
            oppose withhold blank silent secret hide""",
        HINT: "still only too out off down away few little least most rather longer anymore",
        BREAK: "but because although though whereas while unless if",
        JOINER: "and",
        IDIOM: "only just merely doubt matter wonder",
        ARTICLE: "a an the",
        PRONOUN: "i me you he him she her we us they them",
        AUXILIARY: "be get",
        SYMMETRIC: """and or nor between both marry married wed meet equal equivalent same similar
            resemble match near next beside alongside adjacent opposite differ different difference
            compare collide sibling cousin friend partner colleague neighbour neighbor border
            together plus times play date talk chat speak agree argue fight merge mix combine
            connect link relate tie draw clash dance work v""",
        TITLE: """mr mrs ms dr prof professor sir president prime minister pm senator sen governor
            gov st inc ltd corp co company ok tv am""",
    },
    "spanish": {
        NEGATOR: "no nunca jamás nadie nada ningún ninguna ninguno ni sin tampoco",
        BREAK: "pero porque aunque sino mientras",
        ARTICLE: "el la los las un una",
        SYMMETRIC: "y e o u entre es son",
    },
    "french": {
        NEGATOR: "pas jamais rien aucun aucune ni sans",
        ARTICLE: "le la les l' un une",
        SYMMETRIC: "et ou entre est sont",
    },
    "german": {
        NEGATOR: "nicht nie niemals nichts niemand kein keine keinen keiner keinem ohne",
        ARTICLE: "der die das den dem ein eine einen",
        SYMMETRIC: "und oder ist sind",
    },
    "italian": {NEGATOR: "non mai niente nessuno nessuna senza", SYMMETRIC: "e ed o è"},
    "portuguese": {NEGATOR: "não nunca nada ninguém nenhum nenhuma sem", SYMMETRIC: "e ou é"},
    "dutch": {NEGATOR: "niet nooit niets niemand geen zonder", SYMMETRIC: "en of is"},
}

# Words parted by commas count up from a first value, in equal steps.
_NUMBERS: dict[str, list[tuple[float, float, str]]] = {
    "english": [
        (0, 1, """zero, one first once single, two second twice, three third, four fourth,
            five fifth, six sixth, seven seventh, eight eighth, nine ninth, ten tenth,
            eleven eleventh, twelve twelfth noon, thirteen thirteenth, fourteen fourteenth,
            fifteen fifteenth, sixteen sixteenth, seventeen seventeenth, eighteen eighteenth,
            nineteen nineteenth, twenty twentieth"""),
        (30, 10, "thirty thirtieth, forty, fifty, sixty, seventy, eighty, ninety"),
        (0.25, 0.25, "quarter, half"),
    ],
    "spanish": [
        (0, 1, """cero, uno, dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez, once, doce,
            trece, catorce, quince"""),
        (20, 10, "veinte, treinta, cuarenta, cincuenta, sesenta, setenta, ochenta, noventa, cien"),
    ],
}  # fmt: skip
_MULTIPLIERS = {
    "english": {
        "dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9,
        "trillion": 1e12, "k": 1e3, "mn": 1e6, "mln": 1e6, "bn": 1e9, "bln": 1e9,
    },
    "spanish": {"mil": 1e3, "millón": 1e6, "millones": 1e6},
}  # fmt: skip
_CALENDAR = """january jan, february feb, march mar, april apr, may, june jun, july jul, august aug,
    september sep sept, october oct, november nov, december dec, monday mon, tuesday tue tues,
    wednesday wed, thursday thu thurs, friday fri, saturday sat, sunday sun"""
# For each quantity, the size of each of its units.
_UNITS: list[dict[str, float]] = [
    {"ms millisecond": 1e-3, "second sec": 1, "minute min": 60, "hour hr h": 3600, "day": 86400,
     "week": 604800, "month": 2629800, "year yr": 31557600, "decade": 315576000},
    {"mm millimetre millimeter": 1e-3, "cm centimetre centimeter": 0.01, "m metre meter": 1,
     "km kilometre kilometer": 1e3, "inch": 0.0254, "foot ft": 0.3048, "yard": 0.9144,
     "mile": 1609.3},
    {"mcg μg microgram": 1e-6, "mg milligram": 1e-3, "g gram": 1, "kg kilo kilogram": 1e3,
     "tonne ton": 1e6, "oz ounce": 28.35, "lb lbs": 453.6},
    {"ml millilitre milliliter": 1e-3, "l litre liter": 1, "gallon": 3.785, "cup": 0.24,
     "tsp teaspoon": 0.005, "tbsp tablespoon": 0.015},
    {"kb kilobyte": 1e3, "mb megabyte": 1e6, "gb gigabyte": 1e9, "tb terabyte": 1e12},
    # These sizes only keep the units apart.
    {"$ dollar usd": 1, "cent": 0.01, "€ euro eur": np.pi, "£ gbp": np.e, "¥ yen": 0.0071},
]  # fmt: skip

SUBJECT, OBJECT, SECOND_OBJECT, TO, FROM, BY, OF = range(1, 8)
_PREPOSITIONS = """to into onto toward towards, from, by, of, than, with, for, in inside, on upon,
    at, over above, under below beneath, before, after, behind, against, about, as"""
ROLES = TO + _PREPOSITIONS.count(",") + 1


class Vocabulary:
    """What is known of each listed word, by its row. Row 0 is that of every other word.

    `value` is a number's, or a month's or weekday's place; `quantity` and `size` describe a unit;
    `role` is what a preposition marks. A word's antonyms are `opposed[reach[k] : reach[k + 1]]`.
    """

    def __init__(self, language: str) -> None:
        english = language == "english"
        facts: list[tuple[str, str, float]] = []  # words, a column, and its entry for them
        for lists in (_ANY_LANGUAGE, _WORDS.get(language, {})):
            facts += [(words, "flags", flag) for flag, words in lists.items()]
        for first, step, counted in _NUMBERS.get(language, []):
            for k, words in enumerate(counted.split(",")):
                facts += [(words, "flags", NUMBER), (words, "value", first + k * step)]
        for word, value in _MULTIPLIERS.get(language, {}).items():
            facts += [(word, "flags", MULTIPLIER), (word, "value", value)]
        for quantity, units in enumerate(_UNITS, 1):
            for words, size in units.items():
                facts += [(words, "quantity", quantity), (words, "size", size)]
        pairs = list(_antonyms()) if english else []
        if english:
            for k, words in enumerate(_CALENDAR.split(",")):
                facts += [(words, "flags", CALENDAR), (words, "value", k)]
            facts += [(words, "role", k) for k, words in enumerate(_PREPOSITIONS.split(","), TO)]
            negated = (a for a, b in pairs if a.endswith(b) or a.endswith("less"))
            facts.append((" ".join(negated), "flags", NEGATIVE))

        listed = itertools.chain([""], *(words.split() for words, _, _ in facts), *pairs)
        listed_words = list(dict.fromkeys(listed))
        self._rows = StringTable.of(listed_words)
        self.flags, self.quantity, self.role = np.zeros((3, self._rows.size), np.int32)
        self.value, self.size = np.zeros((2, self._rows.size))
        number = {word: k for k, word in enumerate(listed_words)}
        for words, column, entry in facts:
            rows = [number[word] for word in words.split()]
            getattr(self, column)[rows] = (
                self.flags[rows] | int(entry) if column == "flags" else entry
            )
        left, right = (
            np.array([number[word] for pair in pairs for word in pair], np.int32).reshape(-1, 2).T
        )
        self.opposed = right[np.argsort(left, kind="stable")]
        self.reach = np.append(0, np.cumsum(np.bincount(left, minlength=self._rows.size)))

    def rows(self, words: Sequence[str]) -> NDArray[np.int32]:
        return self._rows.rows(words, absent=0)


def _antonyms() -> Iterable[tuple[str, str]]:
    """Each pair both ways: WordNet's (see benchmarks/build_word_tables.py), and the project's."""
    folder = Path(__file__).parent
    with np.load(folder / "antonyms.npz") as table:
        words = table["pairs"].tobytes().decode().split()
    pairs = list(zip(words[::2], words[1::2], strict=True))
    for line in (folder / "opposites.txt").read_text("utf-8").splitlines()[1:]:
        left, right = line.split("|")
        pairs += itertools.product(left.split(), right.split())
    return itertools.chain(pairs, ((b, a) for a, b in pairs))


vocabulary = functools.cache(Vocabulary)
