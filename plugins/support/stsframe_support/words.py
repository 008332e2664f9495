"""A text's tokens, and what its negations, hedges, conditions and attributions govern."""

import functools
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import stsframe
from stsframe_matching import Relation, english
from stsframe_words import negations


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Lemmas.
FRAMES = {
    "hedge": _set(
        """may might could possibly possible perhaps probably likely maybe seem appear apparently
        potentially unlikely plan intend hope expect aim try attempt propose consider want"""
    ),
    "condition": _set("if unless whether"),
    "attribution": _set(
        """claim allege allegedly reportedly supposedly believe think suspect rumour rumor argue
        accuse assert insist suggest speculate fear predict doubt"""
    ),
}
# What a claim may say in place of each.
KEEPERS = {
    "hedge": FRAMES["hedge"] | _set("can would should able allow option some"),
    "condition": FRAMES["condition"] | _set("when long case only after once without provided"),
    "attribution": FRAMES["attribution"] | _set("say accord according report state"),
}
STRONGER = _set("all every always only any each most first best must entirely both")
PIVOTS = _set("because since than before after until if unless")  # their sides cannot change places
JOINTS = _set(", ; : ( and but while")
_REFUSALS = _set("unable fail refuse decline deny")
_NO_DENIAL = _set("only just more less later -")
_CLAUSE_ENDS = _set(", ; : . ( ) but because although however")
_SMALL = 0.04  # the weight of a stop word, where a content word has its rarity, from 0.3 to 1


class Word(NamedTuple):
    """`exact` is "name" or "number" for a word that nothing similar can stand for.

    `row` is its row in the lexicon.
    """

    form: str
    lemma: str
    stem: str
    pos: str
    weight: float
    content: bool
    exact: str
    row: int
    start: int
    end: int


class Text:
    def __init__(self, text: str, words: list[Word], language: str) -> None:
        self.text, self.words, self._negations = text, words, negations(language)
        self.stems, self.lemmas = {word.stem for word in words}, {word.lemma for word in words}

    @functools.cached_property
    def negated(self) -> dict[int, int]:
        """The words from a negation to its clause's end, with the content words before each."""
        found, depth = {}, None
        for place, (word, after) in enumerate(pairwise([*self.words, *self.words[-1:]])):
            denies = word.form in self._negations and after.form not in _NO_DENIAL
            if denies or (word.lemma in _REFUSALS and after.form in ("to", "that")):
                depth = None if word.form == "no" and after.exact == "number" else 0
            elif word.form in _CLAUSE_ENDS:
                depth = None
            elif depth is not None:
                found[place] = depth
                depth += word.content and not word.form.endswith("ly")
        return found

    def governed(self, frame: str) -> list[int]:
        """The content words that a frame leaves open: the next one, the rest, or all of them."""
        cues = [k for k, word in enumerate(self.words) if word.lemma in FRAMES[frame]]
        content = [k for k, word in enumerate(self.words) if word.content]
        later = [[k for k in content if k > cue] for cue in cues if not self.words[cue].exact]
        if frame == "condition":
            return content if later else []
        return [k for own in later for k in own[: 1 if frame == "hedge" else None]]


@functools.lru_cache(50_000)
def opposites(row: int) -> frozenset[int]:
    """The rows of a word's antonyms in the lexicon."""
    table = english().relations
    own = slice(table.bounds[row], table.bounds[row + 1])
    return frozenset(table.target[own][table.kind[own] == Relation.ANTONYM].tolist())


def texts_of(pairs: stsframe.Pairs, tokenizer: Any, language: str) -> Iterator[Text]:
    tokens, lexicon = pairs.tokens(tokenizer), english()
    form, lemma, stem, pos = (tokens.strings(name) for name in ("form", "lemma", "stem", "pos"))
    known = lexicon.rows(lemma.values, language)[lemma.ids]
    layers = [[own.values[k] for k in own.ids.tolist()] for own in (form, lemma, stem, pos)]
    arrays = lexicon.rarity[known], tokens.array("stop"), known, tokens.start, tokens.end
    layers += [own.tolist() for own in arrays]
    rows = list(zip(*layers, strict=True))
    for text, (first, last) in zip(pairs.texts, pairwise(tokens.bounds.tolist()), strict=True):
        words, cased = [], not text.isupper()
        for place, (shown, base, root, kind, rare, stop, *rest) in enumerate(rows[first:last]):
            spelt = any(map(str.isalnum, shown))
            content = spelt and not stop
            named = cased and shown[:1].isupper() and (place > 0 or kind == "PROPN")
            exact = "number" if shown[:1].isdigit() or kind == "NUM" else "name" * named
            weight = rare if content else _SMALL * spelt
            parts = shown.lower(), base.lower(), root.lower(), kind
            words.append(Word(*parts, weight, content, exact * content, *rest))
        yield Text(text, words, language)
