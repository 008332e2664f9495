"""Names: where one text names a person, place, date or model, the other names another."""

import functools
import itertools
from collections.abc import Iterator, Sequence

import numpy as np

import stsframe
from stsframe_conflicts.places import SAME, Array, Places, Spans
from stsframe_conflicts.vocabulary import Is

_COMPARED = 32  # names of each text that are tried each against each
_BESIDE_ITS_LIKE, _POSSIBLE, _SURE = -2, 1, 2  # the first counts only if both words are `NAMED`
_ENOUGH = 5  # points of evidence: two sure names, and one sign that they stand for the same thing
_SPARE_BESIDE_CODES = 6  # other unmatched words; with more, a shop is naming its other goods
_FEW = 3  # names left over, among which two sure ones are rivals wherever they stand
_NO_NAME = Is.TITLE | Is.PRONOUN | Is.NUMBER | Is.NEGATOR
_PROPER = Is.PROPER | Is.CODE | Is.CALENDAR


def find(places: Places, at: Places, plain: Sequence[str]) -> Iterator[Spans]:
    """For each pair, the two unmatched names that most surely stand for the same thing.

    `plain` holds the forms' plain spellings.
    """
    chosen = np.flatnonzero(places.close & places.those(_PROPER | Is.CAPITAL | Is.NAMED))
    own, partners = places.flags[chosen], places.partner[chosen]
    other = places.flags[partners] * (partners >= 0)
    exact = (own & (Is.CODE | Is.CALENDAR) > 0) | (own & other & Is.NAMED > 0)
    is_article = (own & other & Is.ARTICLE > 0) & (other & Is.CAPITAL == 0)
    unmatched = (places.weight[chosen] < np.where(exact, 1, SAME)) | is_article
    unmatched &= own & _NO_NAME == 0
    left = chosen[unmatched & ((own & Is.CONTENT > 0) | (~own & (Is.CAPITAL | Is.CODE) == 0))]
    # Common words are names only by their capitals, which show nothing where a clause opens.
    telling = places.flags[left] & (_PROPER | Is.NAMED) > 0
    telling |= places.clause[left] == places.clause[left - 1]
    pairs = places.links.text[left] // 2
    left = left[np.bincount(pairs, telling)[pairs] > 0]
    names = _Names(at, plain, stsframe.elements(_headlines(places)))
    for k, *sides in places.links.by_pair(left):
        ours, theirs = (
            [(i, sure) for i in side if (sure := names.certainty(i))][:_COMPARED] for side in sides
        )
        if ours and theirs and (found := names.best(k, dict(ours), dict(theirs))):
            yield found


def _headlines(places: Places) -> Array:
    """By text, whether even its common words have capitals."""
    common = places.flags & (Is.CONTENT | Is.NUMBER | _PROPER) == Is.CONTENT
    common[places.links.bounds[places.links.bounds < len(common)]] = False
    words, capitals = map(places.links.per_text, (common, common & places.those(Is.CAPITAL)))
    return np.asarray((words == capitals) & (words > 1))


def _extends(a: str, b: str) -> bool:
    """Whether one word is the other with an ending, as `Israeli` is `Israel`'s."""
    a, b = (a, b) if a < b else (b, a)
    return b.startswith(a) and 2 < len(a) <= len(b) - 2 and min(a) > "9"


def _lemmas(at: Places, text: int) -> set[int]:
    span = range(at.links.bounds[text], at.links.bounds[text + 1])
    return {at.lemma[i] for i in span if not at.flags[i] & Is.ARTICLE}


class _Names:
    def __init__(self, at: Places, plain: Sequence[str], headline: Array) -> None:
        self.at, self.plain, self.headline = at, plain, headline
        self._lemmas = functools.lru_cache(2)(functools.partial(_lemmas, at))

    def certainty(self, i: int) -> int:
        """How sure it is that a place holds a name."""
        flags, clause, t = self.at.flags, self.at.clause, self.at.links.text[i]
        own, inside = flags[i], i > 0 and clause[i - 1] == clause[i]
        if own & _NO_NAME:
            return 0
        marked = own & Is.CAPITAL and inside and not self.headline[t]
        if own & Is.CODE:
            if not own & Is.ARTICLE:
                return _SURE if own & (Is.CONTENT | Is.CAPITAL) else 0
            start, end = self.at.links.bounds[t : t + 2]
            joined = i > start + 1 and flags[i - 1] & (Is.MARK | Is.BREAK | Is.JOINER) == Is.MARK
            if marked and flags[i - 1 - joined] & Is.CONTENT:  # `Block A`, `USB-A`
                return _SURE
            # `A Block`, or `A Syrian town`
            return _POSSIBLE if i + 1 < end and own & flags[i + 1] & Is.CAPITAL else 0
        if not own & Is.CONTENT or own & (Is.VALUED | Is.CALENDAR) == Is.VALUED:
            return 0
        if own & Is.PROPER or marked:
            return _SURE
        if own & Is.CALENDAR or own & (Is.CAPITAL | Is.VERB) == Is.CAPITAL:
            return _POSSIBLE
        return _BESIDE_ITS_LIKE if own & Is.NAMED else 0

    def best(self, k: int, ours: dict[int, int], theirs: dict[int, int]) -> Spans | None:
        """The likeliest rivals among a pair's leftover names, each given with its certainty."""
        at, few = self.at, max(len(ours), len(theirs)) <= _FEW
        flags, partner = at.flags, at.partner
        first, middle, last = at.links.bounds[2 * k : 2 * k + 3]
        spelt = {i: self.plain[at.form[i]] for i in (*ours, *theirs)}
        for i, j in itertools.product(ours, theirs):
            extends = _extends(spelt[i], spelt[j]) and not flags[i] & flags[j] & Is.NAMED
            if extends and i in ours and j in theirs:
                del ours[i], theirs[j]
        best, found = _ENOUGH - 1, None
        for i, j in itertools.product(ours, theirs):
            both, either = flags[i] & flags[j], flags[i] | flags[j]
            certainty = 2 * _SURE if both & Is.NAMED else ours[i] + theirs[j]
            sure, linked = certainty == 2 * _SURE, partner[i] == j
            is_letter = both & Is.CODE or (both & Is.CAPITAL and sure)
            if (either ^ both) & Is.CALENDAR or (both if is_letter else either) & Is.ARTICLE:
                continue
            if not (both & Is.NAMED or either & _PROPER) and (linked or not sure):
                continue  # common words with capitals, which may well be synonyms
            before = j == middle if i == first else partner[i - 1] == j - 1 >= middle
            sides = before + (j == last - 1 if i == middle - 1 else partner[i + 1] == j + 1)
            # Doubt about the words is made up for by their standing in the same place.
            alone = few and sure and (sides or not (self._lengthens(i) or self._lengthens(j)))
            evidence = certainty + sides + bool(alone or linked) + 2 * bool(both & Is.CALENDAR)
            if evidence > best and (at.spare[k] < 0 or self._are_rivals(k, i, j, sides)):
                best, found = evidence, (i, i, j, j)
        return found

    def _lengthens(self, i: int) -> bool:
        """Whether a name stands before one that both texts have: `Eric Holder` and `Holder`."""
        at = self.at
        goes_on = i + 1 < len(at.clause) and at.clause[i + 1] == at.clause[i]
        return bool(goes_on and at.weight[i + 1] == 1 and self.certainty(i + 1) == _SURE)

    def _are_rivals(self, k: int, i: int, j: int, sides: int) -> bool:
        """Whether two names in listings stand for the same thing.

        They do if they are nearly all that differs, or are codes of one pattern in one place.
        """
        at, flags = self.at, self.at.flags
        others = at.spare[k] - (at.partner[i] < 0) - (at.partner[j] < 0)
        codes = flags[i] & flags[j] & Is.CODE
        if codes and len(self.plain[at.form[i]]) == len(self.plain[at.form[j]]):
            fit = sides > 0 and others <= _SPARE_BESIDE_CODES
        else:
            proper = Is.PROPER | Is.NAMED | Is.CODE
            fit = others <= (sides if flags[i] & proper and flags[j] & proper else 0)
        # A title may repeat a name.
        facing = (i, 2 * k + 1), (j, 2 * k)
        return bool(fit) and all(at.lemma[x] not in self._lemmas(text) for x, text in facing)
