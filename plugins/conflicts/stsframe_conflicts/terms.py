"""Small words that decide: `must` for `may`, `when` for `why`, and a word that one text adds."""

import functools
from collections import Counter
from collections.abc import Container, Iterator

import numpy as np

import stsframe
from stsframe_conflicts.places import SAME, Places, Spans
from stsframe_conflicts.vocabulary import Is
from stsframe_matching import FIRST_TYPED, are_counterparts, each
from stsframe_words import Packed, Shape, Term, Typed

_COMPARED = 32  # terms of each text that are tried each against each
# The share of the other words that must match, if two terms stand in one place and if they do not.
_PLACED, _UNPLACED = 0.6, 0.9
_LONGEST_TITLE = 12  # tokens
_NO_NOUN = Is.CODE | Is.MODIFIER | Is.NUMBER | Is.PROPER | Is.VALUED | Is.VERB
_LONGEST_ACCESSORY = 3  # words before `for`


def find_rivals(
    places: Places, at: Places, terms: list[Term], denied: Container[int]
) -> Iterator[tuple[str, Spans]]:
    """Each term of a first text, with one of the second that excludes it, and their kind."""
    groups = np.array([-1 if term.kind == "negation" else term.group for term in terms])
    starts = places.links.earliest(places.close & (places.term >= 0), 2 * _COMPARED)
    ours, theirs = places.links.facing(starts, groups[places.term[starts]])
    differ = places.term[ours] != places.term[theirs]
    rest = functools.lru_cache(1)(functools.partial(_Rest, at))
    for i, j in each(ours[differ], theirs[differ]):
        if not (_is_left(at, terms, i) and _is_left(at, terms, j)):
            continue
        x, y, m, n = terms[at.term[i]], terms[at.term[j]], at.size[i], at.size[j]
        sides = at.links.beside(i, m, j, n)
        words, missing = rest(at.links.text[i] // 2).outside({*range(i, i + m), *range(j, j + n)})
        if x.loose or y.loose:
            # `not A or B` is `not A and B`
            negated = x.kind == "logic" and (at.clause[i] in denied or at.clause[j] in denied)
            counts = sides and not missing and not negated
        else:  # the two terms count as words that match
            counts = 1 - missing / (words + 2) >= (_PLACED if sides else _UNPLACED)
        if counts:
            yield x.kind, (i, i + m - 1, j, j + n - 1)


def _is_left(at: Places, terms: list[Term], i: int) -> bool:
    """Whether the other text lacks the term at `i`."""
    own, j = at.term[i], at.partner[i]
    if j > 0 and at.size[j - 1] > 1:  # the `=` of `!=`
        j -= 1
    other = at.term[j] if j >= 0 else -1
    if other == own:
        return False
    if other >= 0 and terms[other].group == terms[own].group and at.links.reason[i] < FIRST_TYPED:
        return True
    return bool(min(at.weight[i : i + at.size[i]]) < 1)


class _Rest:
    """A pair's content words."""

    def __init__(self, at: Places, k: int) -> None:
        pair = range(at.links.bounds[2 * k], at.links.bounds[2 * k + 2])
        self.partner = {i: at.partner[i] for i in pair if at.flags[i] & Is.CONTENT}
        self.linked_to = Counter(self.partner.values())

    def outside(self, spans: set[int]) -> tuple[int, int]:
        """How many lie outside some places, and how many of those have no match out there.

        The `cost` of `what does it cost` has none beside `how much is it`.
        """
        inside = [self.partner[i] for i in spans if i in self.partner]
        missing = sum(self.linked_to[j] - inside.count(j) for j in (*spans, -1))
        return len(self.partner) - len(inside), missing


def find_added(places: Places, at: Places, typed: Typed) -> Iterator[tuple[str, Spans]]:
    """The one word by which two texts differ, if it makes another thing, and the kind.

    That is a term that counts alone (`C++` and `C`; `Phone Pro` and `Phone`), or a made thing at
    the end of a title (`drill charger` and `drill`). Both spans are then that word's.
    """
    links, starts = places.links, np.flatnonzero(places.term >= 0)
    small = ~places.those(Is.CONTENT | Is.MARK)
    unmatched = (places.flags & (Is.CONTENT | Is.GENERIC) == Is.CONTENT) & (places.weight < SAME)
    inside = stsframe.ranges(starts + 1, places.size[starts] - 1)  # a term counts as one word
    small[inside] = unmatched[inside] = False
    unmatched[starts] = places.weight[starts + places.size[starts] - 1] < SAME
    added = unmatched.nonzero()[0]
    pairs = links.text[added] // 2
    for i in added[np.bincount(pairs)[pairs] == 1].tolist():
        t, flags = at.links.text[i], at.flags
        start, end = at.links.bounds[t : t + 2]
        term = typed.vocabulary.terms[at.term[i]] if at.term[i] >= 0 else None
        is_term = term and term.alone and not term.loose
        if i == start or not (is_term or i == end - 1 < start + _LONGEST_TITLE):
            continue
        prose = small[at.links.bounds[t & ~1] : at.links.bounds[(t | 1) + 1]].any()
        if term and is_term:
            past, common = i + at.size[i], flags[i] & (Is.CONTENT | Is.CAPITAL) == Is.CONTENT
            if not (prose and common and past < end and flags[past] & Is.CONTENT):
                yield term.kind, (i, past - 1, i, past - 1)  # but not `the battery terminal`
            continue
        before, shape = typed.forms.shape[places.form[i - 1 : i + 1]].tolist()
        made = shape & (Shape.ARTIFACT | Shape.DESIGNATOR)
        thing = made == Shape.ARTIFACT or not (made or flags[i] & (_NO_NOUN | Is.CAPITAL))
        described = flags[i - 1] & (Is.PROPER | Is.NUMBER | Is.VALUED)
        if thing and before & Shape.ARTIFACT and not (described or prose):
            yield "variant", (i, i, i, i)


def find_accessories(places: Places, at: Places, typed: Typed) -> Iterator[Spans]:
    """A title that is the other with a noun and `for` before it: `Case for Tab 5`."""
    for i in np.flatnonzero(places.those(Is.PURPOSE) & (places.partner < 0)).tolist():
        start = at.links.bounds[at.links.text[i]]
        if not 0 < i - start <= _LONGEST_ACCESSORY:
            continue
        added = all(at.flags[k] & Is.CONTENT and at.partner[k] < 0 for k in range(start, i))
        thing = typed.forms.shape[at.form[i - 1]] & Shape.ARTIFACT or not at.flags[i - 1] & _NO_NOUN
        if added and thing and not _Rest(at, at.links.text[i] // 2).outside({*range(start, i)})[1]:
            yield i - 1, i - 1, i - 1, i - 1


def find_counterparts(places: Places, at: Places, plain: Packed) -> Iterator[Spans]:
    """The one who gives in one text, and in the other the one who gets: `lessor`, `lessee`."""
    # The letter before the `r` or the last `e`, with or without a plural
    ending = np.where(plain.letter(-1) == ord("s"), plain.letter(-3), plain.letter(-2))
    named = ((ending == ord("e")) | (ending == ord("o"))) & (plain.sizes > 4)
    left = places.links.earliest(named.take(places.form) & (places.weight < 1), _COMPARED)
    left = left[places.flags[left] & Is.CONTENT > 0]
    opening = plain.letter(0) * 31 + plain.letter(1) * 7 + plain.letter(2)
    ours, theirs = places.links.facing(left, opening.take(places.form.take(left)))
    for i, j in each(ours[::-1], theirs[::-1]):
        if are_counterparts(plain[at.form[i]], plain[at.form[j]]):
            yield i, i, j, j
