"""The words that signal each kind of conflict, as one table for each language."""

import enum
import functools
import itertools
from collections.abc import Iterable
from pathlib import Path

import numpy as np

import stsframe
from stsframe_words import StringTable


class Is(enum.IntFlag):
    """What a token is. The table gives those before `NUMBER`, and the tokenizer the rest."""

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
    GENERIC = enum.auto()  # added to a title, it names the same thing: `vacuum cleaner`
    PURPOSE = enum.auto()  # `for`
    LABEL = enum.auto()  # a negator that is also short for `number`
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
    VALUED = enum.auto()  # part of a value
    NAMED = enum.auto()  # its neighbours show it to be a name
    REPEATS = enum.auto()  # a negator that does not undo another: `ne ... pas`
    DIGITS = enum.auto()


# Compiled code takes plain numbers.
(
    NEGATOR, NEGATIVE, HINT, BREAK, JOINER, IDIOM, ARTICLE, PRONOUN, AUXILIARY, SYMMETRIC, TITLE,
    CALENDAR, GENERIC, PURPOSE, LABEL, NUMBER, CONTENT, MARK, VERB, MODIFIER, PROPER, CAPITAL,
    INFLECTED, PARTICIPLE, CODE, VALUED, NAMED, REPEATS, DIGITS,
) = map(int, Is)  # fmt: skip

_ANY_LANGUAGE = {
    BREAK: ". ; : ! ? ( ) — – 。",
    JOINER: ",",
    SYMMETRIC: "& + = vs versus",
    0: "'s",  # the rule for roles knows it by its row
}
# The negators of other languages are among the terms of the words plugin.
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
        PURPOSE: "for",
        LABEL: "no",
        SYMMETRIC: """and or nor between both marry married wed meet equal equivalent same similar
            resemble match near next beside alongside adjacent opposite differ different difference
            compare collide sibling cousin friend partner colleague neighbour neighbor border
            together plus times play date talk chat speak agree argue fight merge mix combine
            connect link relate tie draw clash dance work v""",
        TITLE: """mr mrs ms dr prof professor sir president prime minister pm senator sen governor
            gov st inc ltd corp co company ok tv am""",
        GENERIC: """version edition model series machine device system unit set kit tool software
            computer cleaner player phone product item pack box appliance equipment replacement
            spare""",
    },
    "spanish": {
        NEGATOR: "no",
        BREAK: "pero porque aunque sino mientras",
        ARTICLE: "el la los las un una",
        SYMMETRIC: "y e o u entre es son",
    },
    "french": {
        ARTICLE: "le la les l' un une",
        SYMMETRIC: "et ou entre est sont",
    },
    "german": {
        ARTICLE: "der die das den dem ein eine einen",
        SYMMETRIC: "und oder ist sind",
    },
    "italian": {NEGATOR: "non", SYMMETRIC: "e ed o è"},
    "portuguese": {SYMMETRIC: "e ou é"},
    "dutch": {SYMMETRIC: "en of is"},
}

_CALENDAR = """january jan february feb march mar april apr may june jun july jul august aug
    september sep sept october oct november nov december dec monday mon tuesday tue tues wednesday
    wed thursday thu thurs friday fri saturday sat sunday sun"""
ANTONYMS = Path(__file__).with_name("antonyms.npz")

SUBJECT, OBJECT, SECOND_OBJECT, TO, FROM, BY, OF = range(1, 8)
_PREPOSITIONS = """to into onto toward towards, from, by, of, than, with, for, in inside, on upon,
    at, over above, under below beneath, before, after, behind, against, about, as"""
ROLES = TO + _PREPOSITIONS.count(",") + 1


class Vocabulary:
    """What is known of each listed word, by its row. Row 0 is that of every other word.

    `role` is what a preposition marks. A word's antonyms are `opposed[reach[k] : reach[k + 1]]`.
    """

    def __init__(self, language: str) -> None:
        spoken = stsframe.Language.named(language)
        lists = [*_ANY_LANGUAGE.items(), *_WORDS.get(spoken.lexicon, {}).items()]
        pairs, prepositions = [], []
        if spoken.english:
            pairs, prepositions = list(_antonyms()), _PREPOSITIONS.split(",")
            negated = (a for a, b in pairs if a.endswith(b) or a.endswith("less"))
            lists += [(CALENDAR, _CALENDAR), (NEGATIVE, " ".join(negated))]
        words = " ".join([*(words for _, words in lists), *prepositions]).split()
        distinct = dict.fromkeys(itertools.chain([""], words, *pairs))
        row = {word: k for k, word in enumerate(distinct)}
        self.words, self.possessive = StringTable.of(list(row)), row["'s"]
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
