"""Roles: the same two things, with their parts exchanged. Two rules find them without a parser."""

import numpy as np

import stsframe
from stsframe_conflicts.places import SAME, Array, Places
from stsframe_conflicts.vocabulary import (
    ARTICLE,
    AUXILIARY,
    BY,
    CAPITAL,
    CODE,
    CONTENT,
    FROM,
    INFLECTED,
    JOINER,
    MARK,
    MODIFIER,
    NEGATOR,
    NUMBER,
    OBJECT,
    OF,
    PARTICIPLE,
    PRONOUN,
    PROPER,
    ROLES,
    SECOND_OBJECT,
    SUBJECT,
    SYMMETRIC,
    TO,
    VERB,
)

_THING = CONTENT | PRONOUN
_SAME_THING = 0.6  # the least weight of a link between two words for one thing


@stsframe.kernel(interpret=True)
def label(places: Places, marked: Array, possessive: int) -> tuple[Array, Array]:
    """Give each thing a role, from its place beside the verb and from prepositions.

    IN   marked      by the vocabulary's row, the role that a preposition marks
    IN   possessive  the row of `'s`
    OUT  by place: the role or 0; and the clause's last verb before it (or first after it), or -1
    """
    flags, clause, row = places.flags, places.clause, places.row
    role, verb = np.zeros(len(flags), np.uint8), np.full(len(flags), -1, np.int32)
    state, passive, start, current, helper = SUBJECT, False, 0, -1, False
    for i in range(len(flags)):
        if i == 0 or clause[i] != clause[i - 1]:
            state, passive, start, current, helper = SUBJECT, False, i, -1, False
        own, before = flags[i], flags[i - 1] if i > start else 0
        goes_on = i + 1 < len(flags) and clause[i + 1] == clause[i]
        after, agent = (flags[i + 1], marked[row[i + 1]] == BY) if goes_on else (0, False)
        acts = own & VERB or (
            own & CONTENT
            and not own & (PROPER | NUMBER)
            and current < 0
            and (
                (agent and helper)
                or (before & _THING and own & INFLECTED and after & (_THING | ARTICLE))
            )
        )
        if marked[row[i]]:
            state = SUBJECT if marked[row[i]] == BY and passive else marked[row[i]]
        elif own & AUXILIARY:
            helper = True
        elif (
            acts
            and not before & ARTICLE
            and not (own & CAPITAL and i > start and not own & INFLECTED)
        ):
            passive = own & PARTICIPLE > 0 and (helper or agent)
            for j in range(start if current < 0 else i, i):
                verb[j] = i
                if passive and role[j] == SUBJECT:
                    role[j] = OBJECT
            state, current, helper = OBJECT, i, False
        elif own & ARTICLE and not own & CAPITAL:
            if state == OBJECT and before & _THING and role[i - 1]:
                state = SECOND_OBJECT
        elif own & _THING and not own & MODIFIER:
            role[i], verb[i] = OF if goes_on and row[i + 1] == possessive else state, current
    return role, verb


@stsframe.kernel(interpret=True)
def find_relabelled(places: Places, role: Array, verb: Array, found: Array) -> Array:
    """Two things have each other's roles, or one has gone from `to` to `from`.

    IN   role, verb  from `label`
    OUT  found       (pairs, 4): each thing's place, twice
    OUT  bool (pairs, 2): whether each text's subject has another role in the other text
    """
    turned = np.zeros((len(found), 2), np.bool_)
    bounds, flags, clause, lemma = places.bounds, places.flags, places.clause, places.lemma
    partner, weight = places.partner, places.weight
    seen = np.full((ROLES, ROLES), -1, np.int32)
    lemmas = 1
    for own in lemma:
        lemmas = max(lemmas, own + 1)
    latest, repeated = np.full(lemmas, -1, np.int32), np.zeros(len(lemma), np.bool_)
    symmetric = np.zeros(len(lemma) + 2, np.bool_)
    for text in range(len(bounds) - 1):
        for i in range(bounds[text], bounds[text + 1]):
            if latest[lemma[i]] >= bounds[text]:
                repeated[i] = repeated[latest[lemma[i]]] = True
            latest[lemma[i]] = i
            symmetric[clause[i]] |= flags[i] & SYMMETRIC > 0 and flags[i] & CONTENT > 0
    for k in range(len(found)):
        for i in range(bounds[2 * k], bounds[2 * k + 1]):
            j = partner[i]
            if j < 0 or weight[i] < _SAME_THING or not role[i] or not role[j] or role[i] == role[j]:
                continue
            if repeated[i] or repeated[j] or symmetric[clause[i]] or symmetric[clause[j]]:
                continue
            turned[k, 0] |= role[i] == SUBJECT
            turned[k, 1] |= role[j] == SUBJECT
            seen[role[i], role[j]], rival = i, seen[role[j], role[i]]
            one_verb = verb[i] < 0 or verb[j] < 0 or partner[verb[i]] == verb[j]
            swapped = (
                rival >= 0 and clause[rival] == clause[i] and clause[partner[rival]] == clause[j]
            )
            if swapped and (one_verb or max(role[i], role[j]) >= TO):
                found[k, 0] = found[k, 1] = rival
                found[k, 2] = found[k, 3] = i
                break
            if min(role[i], role[j]) == TO and max(role[i], role[j]) == FROM and one_verb:
                found[k, 0] = found[k, 1] = found[k, 2] = found[k, 3] = i
    return turned


@stsframe.kernel(interpret=True)
def _may_act(flags: Array, i: int) -> bool:
    """Whether a word that is usually no verb looks like one here: `bites`, `bit the`."""
    introduces = i + 1 < len(flags) and flags[i + 1] & ARTICLE
    return bool(
        flags[i] & CONTENT and not flags[i] & PROPER and (flags[i] & INFLECTED or introduces)
    )


@stsframe.kernel(interpret=True)
def find_mirrored(places: Places, marked: Array, possessive: int, found: Array) -> None:
    """One text runs `X M Y` and the other `Y M X`, where `M` is a verb or a relation.

    IN      marked, possessive  as for `label`
    IN OUT  found               (pairs, 4): the first and last place of `X` and of `Y`
    """
    bounds, flags, partner, weight = places.bounds, places.flags, places.partner, places.weight
    clause, row = places.clause, places.row
    rank, kept = np.empty(len(flags), np.int32), np.empty(len(flags), np.int32)
    count = 0
    for i in range(len(flags)):
        # Articles and marks may stay behind when their nouns move.
        idle = flags[i] & (ARTICLE | MARK) and not flags[i] & (CAPITAL | SYMMETRIC)
        idle = idle or (
            flags[i] & ARTICLE and (not flags[i] & CODE or i == 0 or clause[i - 1] != clause[i])
        )
        rank[i], kept[count] = -2 if idle else count, i
        count += not idle
    # The last three runs of linked words: each one's first and last place, and its words' flags.
    runs = np.zeros((3, 3), np.int64)
    at = 0
    for k in range(len(found)):
        while at < count and kept[at] < bounds[2 * k]:
            at += 1
        length = 0
        while at < count and kept[at] < bounds[2 * k + 1]:
            first = last = kept[at]
            at += 1
            if weight[first] < SAME or rank[partner[first]] < 0:
                length = 0
                continue
            held = 0
            while True:
                held |= flags[last]
                if (
                    marked[row[last]]
                    or row[last] == possessive
                    or _may_act(flags, last)
                    or _may_act(flags, partner[last])
                ):
                    held |= VERB
                following = kept[at] if at < count else len(flags)
                if following >= bounds[2 * k + 1] or weight[following] < SAME:
                    break
                if rank[partner[following]] != rank[partner[last]] + 1:
                    break
                last, at = following, at + 1
            for column in range(3):
                runs[0, column], runs[1, column] = runs[1, column], runs[2, column]
            runs[2, 0], runs[2, 1], runs[2, 2] = first, last, held
            length += 1
            x, m, y = 0, 1, 2
            if (
                length >= 3
                and rank[partner[runs[y, 1]]] + 1 == rank[partner[runs[m, 0]]]
                and rank[partner[runs[m, 1]]] + 1 == rank[partner[runs[x, 0]]]
                and clause[runs[x, 1]] == clause[runs[y, 0]]
                and runs[x, 2] & (_THING | CODE)
                and runs[y, 2] & (_THING | CODE)
                and not marked[row[runs[x, 0]]]
                and not marked[row[runs[y, 0]]]
                and runs[m, 2] & (VERB | NEGATOR)
                and not runs[m, 2] & (SYMMETRIC | JOINER)
            ):
                found[k, 0], found[k, 1] = runs[x, 0], runs[x, 1]
                found[k, 2], found[k, 3] = runs[y, 0], runs[y, 1]
