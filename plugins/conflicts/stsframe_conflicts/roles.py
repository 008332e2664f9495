"""Roles: the same two things, with their parts exchanged. Two rules find them without a parser."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterator

import numpy as np

import stsframe
from stsframe_conflicts.places import SAME, Array, Places, Spans
from stsframe_conflicts.vocabulary import (
    BY,
    FROM,
    OBJECT,
    OF,
    SECOND_OBJECT,
    SUBJECT,
    TO,
    Is,
    Vocabulary,
)
from stsframe_matching import each

_THING = Is.CONTENT | Is.PRONOUN
_SAME_THING = 0.6  # the least weight of a link between two words for one thing
_POSSESSIVE = -1  # in place of the role that a preposition marks
# A kernel cannot read a class's attributes.
_VERB, _CONTENT, _INFLECTED, _ARTICLE = Is.VERB, Is.CONTENT, Is.INFLECTED, Is.ARTICLE
_AUXILIARY, _CAPITAL, _PARTICIPLE = Is.AUXILIARY, Is.CAPITAL, Is.PARTICIPLE
_MODIFIER, _NO_VERB = Is.MODIFIER, Is.PROPER | Is.NUMBER


class Roles:
    """By place: `marked` is the role that a preposition gives, and `role` and `verb` a thing's."""

    def __init__(self, places: Places, at: Places, table: Vocabulary) -> None:
        self.places, self.at = places, at
        marked = table.role.take(places.row) + _POSSESSIVE * (places.row == table.possessive)
        role, verb = np.zeros(len(marked), np.uint8), np.full(len(marked), -1, np.int32)
        _label(places.flags, places.clause, marked, role, verb)
        partner = places.partner
        changed = (role != role.take(partner)) & (role > 0) & (partner >= 0) & places.close
        ours = np.flatnonzero(changed & (places.weight >= _SAME_THING) & ~places.links.second)
        self._changed = ours[role[partner[ours]] > 0]
        self.marked, self.role, self.verb = stsframe.elements((marked, role, verb))
        self._lemmas = functools.lru_cache(2)(functools.partial(_lemmas, at))
        self._is_symmetric = functools.cache(functools.partial(_is_symmetric, at))

    def _is_clear(self, i: int) -> bool:
        """Whether a text has a word once, and in no clause like `A married B`."""
        once = self._lemmas(self.at.links.text[i])[self.at.lemma[i]] == 1
        return once and not self._is_symmetric(self.at.clause[i])

    def are_turned(self, k: int) -> bool:
        """Whether the subject of each of a pair's texts has another role in the other."""
        first, last = self._changed.searchsorted(self.places.links.bounds[2 * k : 2 * k + 2])
        things = [(i, self.at.partner[i]) for i in self._changed[first:last].tolist()]
        return all(
            any(self.role[two[side]] == SUBJECT and all(map(self._is_clear, two)) for two in things)
            for side in (0, 1)
        )

    def relabelled(self) -> Iterator[Spans]:
        """Two things have each other's roles, or one has gone from `to` to `from`."""
        at, role, verb, changed = self.at, self.role, self.verb, self._changed
        texts, own = self.places.links.text[changed], np.asarray(role)[changed]
        changed = changed[(np.bincount(texts)[texts] > 1) | (own == TO) | (own == FROM)]
        rows = each(self.places.links.text[changed], changed, self.places.partner[changed])
        for _, things in itertools.groupby(rows, lambda row: row[0]):
            found = None
            seen: dict[tuple[int, int], list[int]] = {}
            for _, i, j in things:
                roles = role[i], role[j]
                seen.setdefault(roles, []).append(i)
                rivals, reversed_ = seen.get(roles[::-1], []), roles in ((TO, FROM), (FROM, TO))
                if not ((rivals or reversed_) and self._is_clear(i) and self._is_clear(j)):
                    continue
                while rivals and not all(map(self._is_clear, (rivals[-1], at.partner[rivals[-1]]))):
                    rivals.pop()
                one_verb = verb[i] < 0 or verb[j] < 0 or at.partner[verb[i]] == verb[j]
                if rivals and (one_verb or max(roles) >= TO):
                    k = rivals[-1]
                    if at.clause[k] == at.clause[i] and at.clause[at.partner[k]] == at.clause[j]:
                        found = k, k, i, i
                        break
                if reversed_ and one_verb:
                    found = i, i, i, i
            if found:
                yield found

    def mirrored(self) -> Iterator[Spans]:
        """One text runs `X M Y` and the other `Y M X`, where `M` is a verb or a relation."""
        places, at = self.places, self.at
        # Articles and marks may stay behind when their nouns move.
        opens = np.append(True, places.clause[1:] != places.clause[:-1])[: len(places.clause)]
        idle = places.those(Is.ARTICLE | Is.MARK) & ~places.those(Is.CAPITAL | Is.SYMMETRIC)
        idle |= places.those(Is.ARTICLE) & (opens | ~places.those(Is.CODE))
        ours = np.flatnonzero(~idle & ~places.links.second & places.close)
        partners = places.partner[ours]
        # Where each kept word's partner stands among the kept ones. Those of two pairs never touch.
        rank = (~idle).cumsum()[partners] + places.links.text[ours]
        rank[idle[partners] | (places.weight[ours] < SAME)] = -2
        # The runs of words that follow each other in both texts
        starts = np.flatnonzero(np.append(True, rank[1:] != rank[:-1] + 1)[: len(rank)])
        ends = np.append(starts[1:], len(rank))[: len(starts)] - 1
        precedes = rank[ends[1:]] + 1 == rank[starts[:-1]]
        for x in np.flatnonzero(precedes[:-1] & precedes[1:])[::-1].tolist():
            one, middle, other = (ours[starts[k] : ends[k] + 1].tolist() for k in range(x, x + 3))
            between = self._flags(middle)
            if (
                at.clause[one[-1]] == at.clause[other[0]]
                and all(self._flags(run) & (_THING | Is.CODE) for run in (one, other))
                and all(self.marked[run[0]] <= 0 for run in (one, other))
                and between & (Is.VERB | Is.NEGATOR)
                and not between & (Is.SYMMETRIC | Is.JOINER)
            ):
                yield one[0], one[-1], other[0], other[-1]

    def _flags(self, run: list[int]) -> int:
        """Those of all a run's words. A preposition counts as a verb."""
        found = 0
        for i in run:
            acts = self.marked[i] or self._may_act(i) or self._may_act(self.at.partner[i])
            found |= self.at.flags[i] | Is.VERB * bool(acts)
        return found

    def _may_act(self, i: int) -> bool:
        """Whether a word that is usually no verb looks like one here: `bites`, `bit the`."""
        flags = self.at.flags
        introduces = i + 1 < len(flags) and flags[i + 1] & Is.ARTICLE
        common = flags[i] & (Is.CONTENT | Is.PROPER) == Is.CONTENT
        return bool(common and (flags[i] & Is.INFLECTED or introduces))


def _lemmas(at: Places, text: int) -> Counter[int]:
    return Counter(at.lemma[at.links.bounds[text] : at.links.bounds[text + 1]])


def _is_symmetric(at: Places, clause: int) -> bool:
    return any(not ~at.flags[i] & (Is.SYMMETRIC | Is.CONTENT) for i in at.of_clause(clause))


@stsframe.kernel(interpret="elements")
def _label(flags: Array, clause: Array, marked: Array, role: Array, verb: Array) -> None:
    """Give each thing a role, from its place beside the verb and from prepositions.

    OUT  role, verb  the role or 0; and the clause's last verb before it (or first after it), or -1
    """
    state, passive, start, current, helper = SUBJECT, False, 0, -1, False
    for i in range(len(flags)):
        if i == 0 or clause[i] != clause[i - 1]:
            state, passive, start, current, helper = SUBJECT, False, i, -1, False
        own, before = flags[i], flags[i - 1] if i > start else 0
        goes_on = i + 1 < len(flags) and clause[i + 1] == clause[i]
        after, marks = (flags[i + 1], marked[i + 1]) if goes_on else (0, 0)
        acts = own & _VERB > 0
        if own & (_CONTENT | _NO_VERB) == _CONTENT and current < 0:
            between = (before & _THING > 0) & (after & (_THING | _ARTICLE) > 0)
            acts |= ((marks == BY) & helper) | (between & (own & _INFLECTED > 0))
        is_name = (i > start) & (own & (_CAPITAL | _INFLECTED) == _CAPITAL)
        if marked[i] > 0:
            state = SUBJECT if marked[i] == BY and passive else marked[i]
        elif own & _AUXILIARY:
            helper = True
        elif acts and not (before & _ARTICLE or is_name):
            passive = (own & _PARTICIPLE > 0) & (helper | (marks == BY))
            for j in range(start if current < 0 else i, i):
                verb[j] = i
                if passive and role[j] == SUBJECT:
                    role[j] = OBJECT
            state, current, helper = OBJECT, i, False
        elif own & (_ARTICLE | _CAPITAL) == _ARTICLE:
            if state == OBJECT and before & _THING and role[i - 1]:
                state = SECOND_OBJECT
        elif own & _THING and not own & _MODIFIER:
            role[i], verb[i] = OF if marks == _POSSESSIVE else state, current
