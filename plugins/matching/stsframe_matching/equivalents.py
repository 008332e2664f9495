"""Linking spans that are one thing typed in two ways, as `0.5 L` and `500 ml` are."""

from typing import Any

import numpy as np

from stsframe_matching.lexicon import Relation
from stsframe_matching.linker import COMPARED, Array, Linker
from stsframe_matching.links import Links, each
from stsframe_matching.respelling import alike_words, link_respelt
from stsframe_words import Shape, Typed

_LONGEST_JOIN = 16  # tokens
_LONGEST_ACRONYM = 8
_PHONE_NUMBER = 6  # characters, from which digits may be grouped in any way


def link_equivalents(links: Links, typed: Typed, form: Array, uses: Array) -> None:
    """Take each step in turn. `form` and `uses`, how common the lemma is, are by token."""
    linker = Linker(links, typed, form)
    _mark_altered(linker)
    _link_joined(linker)
    _link_values(linker)
    _link_terms(linker)
    ours, theirs = alike_words(linker)
    if len(ours):
        link_respelt(linker, ours, theirs, uses)
        _link_acronyms(linker, np.append(ours, theirs), np.append(theirs, ours))


def _mark_altered(linker: Linker) -> None:
    """Give their reason to the links between equal lemmas such as `Café` and `cafe`."""
    altered = np.flatnonzero((linker.shape & Shape.ALTERED > 0) & (linker.links.weight == 1))
    partners, reason = linker.links.partner[altered], linker.at.reason
    differ = linker.form[altered] != linker.form[partners]
    for i, j in each(altered[differ], partners[differ]):
        if linker.spelt(i) == linker.spelt(j) != "":
            reason[i] = reason[j] = Relation.TYPO
        elif linker.shape[i] & Shape.DIGITS:
            reason[i] = reason[j] = Relation.VALUE


def _link_joined(linker: Linker) -> None:
    """Link runs of tokens that have the same letters and digits: `XJ-200` and `XJ200`."""
    free, plain = linker.free_words(), linker.plain
    ours, theirs = linker.links.facing(free, linker.head.take(free))
    if not len(ours):
        return
    (short, long), words = linker.by_length(ours, theirs), linker.length.nonzero()[0]
    # The longer word must hold the shorter's last letter, and then the first of the next word.
    past = plain.starts[linker.form[long]] + linker.length[short]
    following = linker.head[words.take(words.searchsorted(short, "right"), mode="clip")]
    chosen = (plain.chars[past] == following) | (plain.chars[past] == ord("."))
    chosen &= plain.chars[past - 1] == plain.letter(-1)[linker.form[short]]
    chosen &= linker.length[short] < linker.length[long]
    # `a typical` is not `atypical`.
    a, b = linker.shape[ours], linker.shape[theirs]
    chosen &= ((a | b) & Shape.ARTICLE == 0) | (a & b & Shape.CAPITAL > 0)
    for i, j in each(ours[chosen], theirs[chosen]):
        if linker.is_free(i) and linker.is_free(j) and (sizes := _joined(linker, i, j)):
            linker.link(i, sizes[0], j, sizes[1], 1.0, Relation.JOINED)


def _joined(linker: Linker, i: int, j: int) -> tuple[int, int] | None:
    """How many tokens from `i` and from `j` spell the same. `1 5` is not `15`."""
    x, y = i, j  # the last tokens that were taken; `a` and `b` are what is left of them
    a, b, read, parts_digits = linker.spelt(i), linker.spelt(j), "", False
    while a or b:
        parted = "" < read[-1:] <= "9"
        if parted and (a or b)[0] == ".":  # `USB3` `.` `0` and `USB` `3.0`
            a, b, parted = a[1:], b[1:], False
        while not a and x + 1 < min(linker.end(i), i + _LONGEST_JOIN):
            a = linker.spelt(x := x + 1)
        while not b and y + 1 < min(linker.end(j), j + _LONGEST_JOIN):
            b = linker.spelt(y := y + 1)
        size = min(len(a), len(b))
        if not size or a[:size] != b[:size]:
            return None
        parts_digits = parts_digits or (parted and a[0] <= "9")
        read, a, b = read + a[:size], a[size:], b[size:]
    return None if parts_digits and len(read) < _PHONE_NUMBER else (x - i + 1, y - j + 1)


def _spans(linker: Linker, number: Array) -> tuple[Array, Any, Any]:
    """Where values or terms start, unless they are one token that is linked to its equal.

    Their numbers and sizes follow, by place.
    """
    links = linker.links
    number, size = number.take(links.token), linker.typed.size.take(links.token)
    starts = np.flatnonzero(number >= 0)
    partners = links.partner[starts]
    equal = (links.weight[starts] == 1) & (number[starts] == number[partners])
    equal &= (size[starts] == 1) & (size[partners] == 1)
    return starts[~equal], number.data, size.data


def _link_values(linker: Linker) -> None:
    """Link values that agree. Those whose tokens are the same keep their links."""
    (starts, value, size), values = _spans(linker, linker.typed.value), linker.typed.values

    def settles(i: int) -> bool:
        j = linker.at.partner[i]
        if j < 0 or value[j] < 0 or not values[value[i]].agrees(values[value[j]]):
            return linker.at.reason[i] == Relation.JOINED and linker.is_linked(i, size[i])
        if not (linker.is_linked(i, size[i]) and linker.is_linked(j, size[j])):
            linker.link(i, size[i], j, size[j], 1.0, Relation.VALUE)
        return True

    for _, ours, theirs in linker.links.by_pair(starts):
        ours = [i for i in ours if not settles(i)][:COMPARED]
        theirs = [j for j in theirs if not settles(j)][:COMPARED]
        for i in ours:
            for j in theirs:
                if values[value[i]].agrees(values[value[j]]):
                    linker.link(i, size[i], j, size[j], 1.0, Relation.VALUE)
                    theirs.remove(j)
                    break


def _link_terms(linker: Linker) -> None:
    """Link terms that say the same: `must` and `have to`."""
    starts, term, size = _spans(linker, linker.typed.term)

    def is_met(i: int) -> bool:
        j = linker.at.partner[i]
        same = j >= 0 and term[j] == term[i]
        return same and linker.is_linked(i, size[i]) and linker.is_linked(j, size[j])

    for _, ours, theirs in linker.links.by_pair(starts):
        said = {term[i] for i in ours}
        theirs = [j for j in theirs if term[j] in said and not is_met(j)][:COMPARED]
        for i in ours if theirs else ():
            rivals = [j for j in theirs if term[j] == term[i]]
            if rivals and not is_met(i):
                linker.link(i, size[i], rivals[0], size[rivals[0]], 0.95, Relation.TERM)
                theirs.remove(rivals[0])


def _link_acronyms(linker: Linker, short: Array, first: Array) -> None:
    """Link each `short` word to the free ones from `first` on, if it is their initials."""
    shape, size, stop = linker.shape[short], linker.length[short], linker.stop
    is_word = ((shape & Shape.COMMON > 0) | stop[short]) & (shape & Shape.UPPER == 0)
    chosen = ~is_word & (shape & (Shape.DIGITS | Shape.IDEOGRAPH) == 0)
    chosen &= (size >= 2 + stop[first]) & (size <= _LONGEST_ACRONYM)
    short, first = short[chosen], first[chosen]
    after = np.minimum(first + 1, len(stop) - 1)
    chosen = (linker.head[after] == linker.second[short]) | stop[after] | (linker.head[after] == 0)
    chosen &= linker.head[short] == linker.head[first]
    for i, j in sorted(each(short[chosen], first[chosen])):
        if (count := _spells_out(linker, i, j)) and linker.is_free(i) and linker.is_free(j):
            linker.link(i, 1, j, count, 0.95, Relation.ACRONYM)


def _spells_out(linker: Linker, i: int, j: int) -> int:
    """How many tokens from `j` on have the letters of `i` as their initials, or 0.

    Stop words and punctuation may be left out. The acronym may be a plural, or hold a last word
    that people drop from the name, as `USA` does.
    """
    letters, end = linker.spelt(i), linker.end(j)
    shape, head, stop = linker.shape.data, linker.head.data, linker.stop.data
    done, past, upper = 1, j + 1, shape[i] & Shape.UPPER
    for k in range(past, min(j + 2 * _LONGEST_ACRONYM, end)):
        small = stop[k] or not head[k]
        if head[k] == ord(letters[done]) and (small or linker.is_free(k)):
            done, past = done + 1, k + 1
        elif not small or k > past + 1:
            break
        if done == len(letters):
            return 0 if small and not (upper and done > 2) else past - j
    named = shape[j] & Shape.CAPITAL and not (past < end and shape[past] & Shape.CAPITAL)
    plural, cut_short = done > 2 and letters[-1] == "s", done > 1 and named and upper
    return past - j if done == len(letters) - 1 and (plural or cut_short) else 0
