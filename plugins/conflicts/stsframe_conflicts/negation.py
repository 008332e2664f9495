"""Negation: a clause is denied in one text, and its counterpart in the other is not."""

import functools
from collections.abc import Iterator

from stsframe_conflicts.places import SAME, Places, Spans
from stsframe_conflicts.vocabulary import Is


def negators(places: Places, at: Places, cancels: bool) -> dict[int, int]:
    """Each denied clause, with its negator's place.

    With `cancels`, as in English, a second negator in a clause undoes the first.
    """
    found: dict[int, int] = {}
    flags = at.flags
    for i in (places.those(Is.NEGATOR) & places.close).nonzero()[0].tolist():
        if not _denies(at, i):
            continue
        first = found.setdefault(at.clause[i], i)
        goes_on = flags[i] & Is.SYMMETRIC or flags[i - 1] & Is.JOINER  # `nor`; `no A and no B`
        if first < i and cancels and not (goes_on or (flags[i] | flags[first]) & Is.REPEATS):
            del found[at.clause[i]]
    return found


def _denies(at: Places, i: int) -> bool:
    """Whether the negator at `i` has its force."""
    flags, t = at.flags, at.links.text[i]
    start, end = at.links.bounds[t], at.links.bounds[t + 1]
    before = flags[i - 1] if i > start else 0
    after = flags[i + 1] if i + 1 < end else Is.MARK | Is.BREAK
    later = flags[i + 2] if i + 2 < end else 0
    if flags[i] & Is.REPEATS and not after & (Is.IDIOM | Is.JOINER):  # it may end its clause
        return True
    opens = i == start or at.clause[i - 1] != at.clause[i]
    if after & Is.IDIOM or (opens and after & Is.MARK and after & (Is.BREAK | Is.JOINER)):
        return False  # `not only`; `No, ...`
    # `part no. AB-12` and `order no 1234`, but `shop has no 5 kg bags`
    numbered = i + 2 < end if after & Is.BREAK else after & Is.DIGITS and not later & Is.VALUED
    if numbered and flags[i] & Is.LABEL and before & (Is.CONTENT | Is.INFLECTED) == Is.CONTENT:
        return False
    if after & Is.MARK and later & Is.NUMBER:  # `No. 5`
        return False
    if before & (Is.SYMMETRIC | Is.JOINER | Is.CONTENT) == Is.SYMMETRIC:  # `or not`
        return False
    is_tag = start + 2 < i == end - 3 and flags[i - 2] & Is.MARK and later & Is.BREAK
    return not is_tag or bool((before | after) & Is.CONTENT)  # `..., isn't it?`


def find(at: Places, denied: dict[int, int]) -> Iterator[Spans]:
    """Each negator that the other text lacks, and the word that it denies."""
    unmatched = functools.cache(functools.partial(_unmatched, at))
    for clause, i in denied.items():
        ends = i + 1 == at.links.bounds[at.links.text[i] + 1]
        if not ends and at.flags[i + 1] & Is.NEGATIVE and at.weight[i + 1] < SAME:  # `not unhappy`
            continue
        head = _denied_word(at, i)
        if head < 0 or (other := at.clause[at.partner[head]]) in denied:
            continue
        theirs = unmatched(other)
        hinted = theirs & Is.HINT and unmatched(clause) & Is.CONTENT
        if not (theirs & Is.NEGATIVE or hinted):
            yield i, i, head, head


def _denied_word(at: Places, i: int) -> int:
    """The next linked content word of a negator's clause, or else the last one before it.

    Where the clause has no content word, a small word will do.
    """
    flags, spare, bare = at.flags, -1, True
    for step in (1, -1):
        j = i + step
        while 0 <= j < len(flags) and at.clause[j] == at.clause[i]:
            if flags[j] & Is.CONTENT:
                if at.partner[j] >= 0:
                    return j
                bare = False
            elif at.partner[j] >= 0 and spare < 0 and not flags[j] & Is.MARK:
                spare = j
            j = -1 if step < 0 and flags[j] & Is.JOINER else j + step
    return spare if bare else -1


def _unmatched(at: Places, clause: int) -> int:
    """The flags of all a clause's words that have no match, but for negators that deny."""
    found = 0
    for i in at.of_clause(clause):
        if at.weight[i] < SAME and not (at.flags[i] & Is.NEGATOR and _denies(at, i)):
            found |= at.flags[i]
    return found
