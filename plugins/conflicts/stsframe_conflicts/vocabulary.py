"""The words that signal each kind of conflict, as one table for each language."""

import functools
import itertools
from collections.abc import Iterable
from pathlib import Path

import numpy as np

import stsframe
from stsframe_words import NEGATORS, StringTable


class Is:
    """What a token is, in bits. The table gives those before `NUMBER`; the tokenizer, the rest."""

    NEGATOR = 1 << 0
    NEGATIVE = 1 << 1  # can stand in for a negation: `fail`, `unable`
    HINT = 1 << 2  # can do so only for another word: `not finished`, `still going`
    BREAK = 1 << 3
    JOINER = 1 << 4  # ends a clause only before a stop word
    IDIOM = 1 << 5  # takes the force from a negator before it: `not only`, `no doubt`
    ARTICLE = 1 << 6
    PRONOUN = 1 << 7
    AUXILIARY = 1 << 8
    SYMMETRIC = 1 << 9  # its two sides can change places
    TITLE = 1 << 10
    CALENDAR = 1 << 11
    GENERIC = 1 << 12  # added to a title, it names the same thing: `vacuum cleaner`
    PURPOSE = 1 << 13  # `for`
    LABEL = 1 << 14  # a negator that is also short for `number`
    NUMBER = 1 << 15
    CONTENT = 1 << 16
    MARK = 1 << 17
    VERB = 1 << 18
    MODIFIER = 1 << 19
    PROPER = 1 << 20
    CAPITAL = 1 << 21
    INFLECTED = 1 << 22
    PARTICIPLE = 1 << 23  # if it is a verb: it is not an -ing form
    CODE = 1 << 24  # a word with digits in it, or one letter
    VALUED = 1 << 25  # part of a value
    NAMED = 1 << 26  # its neighbours show it to be a name
    REPEATS = 1 << 27  # a negator that does not undo another: `ne ... pas`
    DIGITS = 1 << 28


_ANY_LANGUAGE = {
    Is.BREAK: ". ; : ! ? ( ) — – 。",
    Is.JOINER: ",",
    Is.SYMMETRIC: "& + = vs versus",
    0: "'s",  # the rule for roles knows it by its row
}
_WORDS = {
    "english": {
        Is.NEGATIVE: """fail failure refuse reject decline deny lack absent absence miss missing
            avoid prevent forbid prohibit ban stop cease quit forget neglect ignore skip omit free
            zero hardly barely scarcely rarely seldom broken dead empty lose lost yet instead except
            exclude doubt wrong false optional pending outstanding overdue cancel trouble against
            oppose withhold blank silent secret hide""",
        Is.HINT: "still only too out off down away few little least most rather longer anymore",
        Is.BREAK: "but because although though whereas while unless if",
        Is.JOINER: "and",
        Is.IDIOM: "only just merely doubt matter wonder",
        Is.ARTICLE: "a an the",
        Is.PRONOUN: "i me you he him she her we us they them",
        Is.AUXILIARY: "be get",
        Is.PURPOSE: "for",
        Is.LABEL: "no",
        Is.SYMMETRIC: """and or nor between both marry married wed meet equal equivalent same
            similar resemble match near next beside alongside adjacent opposite differ different
            difference compare collide sibling cousin friend partner colleague neighbour neighbor
            border together plus times play date talk chat speak agree argue fight merge mix combine
            connect link relate tie draw clash dance work v""",
        Is.TITLE: """mr mrs ms dr prof professor sir president prime minister pm senator sen
            governor gov st inc ltd corp co company ok tv am""",
        Is.GENERIC: """version edition model series machine device system unit set kit tool software
            computer cleaner player phone product item pack box appliance equipment replacement
            spare""",
    },
    "spanish": {
        Is.BREAK: "pero porque aunque sino mientras",
        Is.ARTICLE: "el la los las un una",
        Is.SYMMETRIC: "y e o u entre es son",
    },
    "french": {
        Is.ARTICLE: "le la les l' un une",
        Is.SYMMETRIC: "et ou entre est sont",
    },
    "german": {
        Is.ARTICLE: "der die das den dem ein eine einen",
        Is.SYMMETRIC: "und oder ist sind",
    },
    "italian": {Is.SYMMETRIC: "e ed o è"},
    "portuguese": {Is.SYMMETRIC: "e ou é"},
    "dutch": {Is.SYMMETRIC: "en of is"},
}

_CALENDAR = """january jan february feb march mar april apr may june jun july jul august aug
    september sep sept october oct november nov december dec monday mon tuesday tue tues wednesday
    wed thursday thu thurs friday fri saturday sat sunday sun"""
ANTONYMS = Path(__file__).with_name("antonyms.npz")

SUBJECT, OBJECT, SECOND_OBJECT, TO, FROM, BY, OF = range(1, 8)
_PREPOSITIONS = """to into onto toward towards, from, by, of, than, with, for, in inside, on upon,
    at, over above, under below beneath, before, after, behind, against, about, as"""


class Vocabulary:
    """What is known of each listed word, by its row. Row 0 is that of every other word.

    `role` is what a preposition marks. A word's antonyms are `opposed[reach[k] : reach[k + 1]]`.
    """

    def __init__(self, language: str) -> None:
        spoken = stsframe.Language.named(language)
        lists = [*_ANY_LANGUAGE.items(), *_WORDS.get(spoken.lexicon, {}).items()]
        lists.append((Is.NEGATOR, NEGATORS.get(spoken.lexicon, "")))
        pairs, prepositions = [], []
        if spoken.english:
            pairs, prepositions = list(_antonyms()), _PREPOSITIONS.split(",")
            negated = (a for a, b in pairs if a.endswith(b) or a.endswith("less"))
            lists += [(Is.CALENDAR, _CALENDAR), (Is.NEGATIVE, " ".join(negated))]
        words = " ".join([*(words for _, words in lists), *prepositions]).split()
        distinct = dict.fromkeys(itertools.chain([""], words, *pairs))
        row = {word: k for k, word in enumerate(distinct)}
        self.words, self.possessive = StringTable(list(row)), row["'s"]
        self.flags, self.role = np.zeros((2, len(row)), np.int32)
        for flag, listed in lists:
            self.flags[[row[word] for word in listed.split()]] |= flag
        for role, listed in enumerate(prepositions, TO):
            self.role[[row[word] for word in listed.split()]] = role
        left, right = (np.array([row[pair[k]] for pair in pairs], np.int32) for k in (0, 1))
        self.opposed = right[np.argsort(left, kind="stable")]
        self.reach = np.append(0, np.cumsum(np.bincount(left, minlength=len(row))))


def _antonyms() -> Iterable[tuple[str, str]]:
    """Each pair both ways: WordNet's (see benchmarks/build_word_tables.py), and the project's."""
    with np.load(ANTONYMS) as table:
        words = table["pairs"].tobytes().decode().split()
    pairs = list(zip(words[::2], words[1::2], strict=True))
    for line in ANTONYMS.with_name("opposites.txt").read_text("utf-8").splitlines()[1:]:
        left, right = line.split("|")
        pairs += itertools.product(left.split(), right.split())
    return itertools.chain(pairs, ((b, a) for a, b in pairs))


vocabulary = functools.cache(Vocabulary)
