"""Linking spans that are one thing typed in two ways: `0.5 L` and `500 ml`, `Mfg` and its word.

Each step links only what is not yet linked with the full weight, and compares a bounded number of
spans in each text, so that a long text takes linear time.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching.lexicon import Relation
from stsframe_matching.links import FIRST_TYPED, Links
from stsframe_matching.respelling import RARE, Word, respelt
from stsframe_words import Shape, Typed, Values, agree

Array = NDArray[Any]

_COMPARED = 64  # spans of each text that are tried each against each
_LONGEST_JOIN = 16  # tokens
_LONGEST_ACRONYM = 8
_PHONE_NUMBER = 6  # characters, from which digits may be grouped in any way
_VALUE, _TERM, _JOINED, _ACRONYM, _TYPO = (
    int(Relation[name]) for name in ("VALUE", "TERM", "JOINED", "ACRONYM", "TYPO")
)
_ALTERED, _DIGITS, _CAPITAL, _UPPER, _COMMON, _ARTICLE, _IDEOGRAPH = (
    int(Shape[name])
    for name in ("ALTERED", "DIGITS", "CAPITAL", "UPPER", "COMMON", "ARTICLE", "IDEOGRAPH")
)


class Spelt(NamedTuple):
    """By place: where its plain spelling lies, its first character or 0, and its `Shape`."""

    start: Array
    end: Array
    head: Array
    shape: Array


@stsframe.kernel(interpret=True)
def link_equivalents(links: Links, typed: Typed, form: Array, count: Array) -> None:
    """Take each step in turn.

    IN OUT  links
    IN      form, count  by token: its form, and how common its lemma is
    """
    forms, text = typed.forms, typed.text
    spelt = _spell(links.token, form, forms.plain, forms.bounds, text.shape)
    _mark_altered(links, spelt, forms.plain, form)
    _link_joined(links, spelt, forms.plain)
    _link_values(links, typed.value, typed.size, typed.values)
    _link_terms(links, typed.term, typed.size)
    traits = _Traits(form, forms.sound, text.row, count, text.stop, text.first, typed.named)
    _link_words(links, spelt, forms.plain, traits, typed.listed.reach, typed.listed.stands_for)
    _link_acronyms(links, spelt, forms.plain, text.stop)


@stsframe.kernel(interpret=True)
def _spell(token: Array, form: Array, plain: Array, bounds: Array, shape: Array) -> Spelt:
    """Give each place its form's plain spelling."""
    start, end = np.empty(len(token), np.int64), np.empty(len(token), np.int64)
    head, shapes = np.zeros(len(token), np.int32), np.empty(len(token), np.int32)
    for i in range(len(token)):
        start[i], end[i] = bounds[form[token[i]]], bounds[form[token[i]] + 1]
        shapes[i] = shape[token[i]]
        if start[i] < end[i]:
            head[i] = plain[start[i]]
    return Spelt(start, end, head, shapes)


@stsframe.kernel(interpret=True)
def _mark_altered(links: Links, spelt: Spelt, plain: Array, form: Array) -> None:
    """Give their reason to the links between equal lemmas such as `Café` and `cafe`."""
    token, _, partner, weight, reason = links
    start, end, _, shape = spelt
    for i in range(len(token)):
        j = partner[i]
        if shape[i] & _ALTERED and weight[i] == 1 and form[token[i]] != form[token[j]]:
            same = end[i] - start[i] == end[j] - start[j] > 0
            for k in range(end[i] - start[i] if same else 0):
                same = same and plain[start[i] + k] == plain[start[j] + k]
            if same or shape[i] & _DIGITS:
                reason[i] = reason[j] = _TYPO if same else _VALUE


@stsframe.kernel(interpret=True)
def _link(links: Links, i: int, m: int, j: int, n: int, strength: float, why: int) -> None:
    """Link the `m` places from `i` to the `n` from `j`, in place of any links that they have."""
    _, _, partner, weight, reason = links
    for first, size in ((np.int64(i), np.int64(m)), (np.int64(j), np.int64(n))):
        for own in range(first, first + size):
            old = partner[own]
            if old >= 0 and partner[old] == own:
                partner[old], weight[old], reason[old] = -1, 0, 0
    for k in range(max(m, n)):
        if k < m:
            partner[i + k], weight[i + k], reason[i + k] = j + min(k, n - 1), strength, why
        if k < n:
            partner[j + k], weight[j + k], reason[j + k] = i + min(k, m - 1), strength, why


@stsframe.kernel(interpret=True, inline="always")
def _is_free(weight: Array, reason: Array, i: int) -> bool:
    """Whether a place may still be linked."""
    return bool(weight[i] < 1 and reason[i] < FIRST_TYPED)


@stsframe.kernel(interpret=True)
def _free_words(links: Links, head: Array, t: int, found: Array) -> int:
    """Put the first of text `t`'s free words in `found`, and return how many."""
    _, bounds, _, weight, reason = links
    count = 0
    for i in range(bounds[t], bounds[t + 1]):
        if head[i] and count < _COMPARED and _is_free(weight, reason, i):
            found[count] = i
            count += 1
    return count


@stsframe.kernel(interpret=True)
def _link_joined(links: Links, spelt: Spelt, plain: Array) -> None:
    """Link runs of tokens that have the same letters and digits: `XJ-200` and `XJ200`."""
    _, bounds, _, weight, reason = links
    start, end, head, _ = spelt
    ours, theirs = np.empty(_COMPARED, np.int64), np.empty(_COMPARED, np.int64)
    for t in range(0, len(bounds) - 1, 2):
        m, n = _free_words(links, head, t, ours), _free_words(links, head, t + 1, theirs)
        for p in range(m):
            for q in range(n):
                i, j = ours[p], theirs[q]
                if head[i] != head[j] or end[i] - start[i] == end[j] - start[j]:
                    continue
                if _is_free(weight, reason, i) and _is_free(weight, reason, j):
                    x, y = _joined(spelt, plain, i, bounds[t + 1], j, bounds[t + 2])
                    if x:
                        _link(links, i, x, j, y, 1.0, _JOINED)


@stsframe.kernel(interpret=True)
def _joined(spelt: Spelt, plain: Array, i: int, i_end: int, j: int, j_end: int) -> tuple[int, int]:
    """How many tokens from `i` and from `j` spell the same, or zeros.

    `1 5` is not `15`, and `a typical` is not `atypical`.
    """
    start, end, _, shape = spelt
    x, y, p, q = i, j, start[i], start[j]
    length, parts_digits = 0, False
    if (shape[i] | shape[j]) & _ARTICLE and not (shape[i] & shape[j] & _CAPITAL):
        return 0, 0
    while p < end[x] or q < end[y]:
        parted = length > 0 and (p == end[x] or q == end[y]) and plain[p - 1] <= ord("9")
        if parted and p == end[x] and plain[q] == ord("."):  # `USB3` `.` `0` and `USB` `3.0`
            q, parted = q + 1, False
        elif parted and q == end[y] and plain[p] == ord("."):
            p, parted = p + 1, False
        while p == end[x] and x + 1 < min(i_end, i + _LONGEST_JOIN):
            x, p = x + 1, start[x + 1]
        while q == end[y] and y + 1 < min(j_end, j + _LONGEST_JOIN):
            y, q = y + 1, start[y + 1]
        if p == end[x] or q == end[y] or plain[p] != plain[q]:
            return 0, 0
        parts_digits = parts_digits or (parted and plain[p] <= ord("9"))
        p, q, length = p + 1, q + 1, length + 1
    return (0, 0) if parts_digits and length < _PHONE_NUMBER else (x - i + 1, y - j + 1)


@stsframe.kernel(interpret=True)
def _is_linked_whole(links: Links, i: int, size: int) -> bool:
    """Whether every token of a span is linked for good."""
    _, _, _, weight, reason = links
    whole = True
    for k in range(i, i + size):
        whole = whole and not _is_free(weight, reason, k)
    return whole


@stsframe.kernel(interpret=True)
def _link_values(links: Links, value: Array, size: Array, values: Values) -> None:
    """Link values that agree. Those whose tokens are the same keep their links.

    IN  value, size  by token, as in `Typed`
    """
    token, bounds, partner, _, reason = links
    left, count = np.empty((2, _COMPARED), np.int64), np.zeros(2, np.int64)
    for t in range(0, len(bounds) - 1, 2):
        for side in range(2):
            count[side] = 0
            for i in range(bounds[t + side], bounds[t + side + 1]):
                v, j = value[token[i]], partner[i]
                if v < 0:
                    continue
                w, m = value[token[j]] if j >= 0 else -1, size[token[i]]
                whole = _is_linked_whole(links, i, m)
                if w >= 0 and agree(values, v, w):
                    if not (whole and _is_linked_whole(links, j, size[token[j]])):
                        _link(links, i, m, j, size[token[j]], 1.0, _VALUE)
                elif not (whole and reason[i] == _JOINED) and count[side] < _COMPARED:
                    left[side, count[side]] = i
                    count[side] += 1
        for p in range(count[0]):
            for q in range(count[1]):
                i, j = left[0, p], left[1, q]
                if j >= 0 and agree(values, value[token[i]], value[token[j]]):
                    _link(links, i, size[token[i]], j, size[token[j]], 1.0, _VALUE)
                    left[1, q] = -1
                    break


@stsframe.kernel(interpret=True)
def _link_terms(links: Links, term: Array, size: Array) -> None:
    """Link terms that say the same: `must` and `have to`.

    IN  term, size  by token, as in `Typed`
    """
    token, bounds, partner, _, _ = links
    theirs = np.empty(_COMPARED, np.int64)
    for t in range(0, len(bounds) - 1, 2):
        count = 0
        for side in (1, 0):
            for i in range(bounds[t + side], bounds[t + side + 1]):
                own, j = term[token[i]], partner[i]
                if own < 0:
                    continue
                met = j >= 0 and term[token[j]] == own
                met = met and _is_linked_whole(links, i, size[token[i]])
                if met and _is_linked_whole(links, j, size[token[j]]):
                    continue
                if side and count < _COMPARED:
                    theirs[count] = i
                    count += 1
                for q in range(0 if side else count):
                    j = theirs[q]
                    if j >= 0 and term[token[j]] == own:
                        _link(links, i, size[token[i]], j, size[token[j]], 0.95, _TERM)
                        theirs[q] = -1
                        break


class _Traits(NamedTuple):
    """By token, but for `sound`, which is by form."""

    form: Array
    sound: Array
    row: Array
    uses: Array
    stop: Array
    first: Array
    named: Array


@stsframe.kernel(interpret=True)
def beside(links: Links, t: int, i: int, m: int, j: int, n: int) -> int:
    """On how many sides two spans have linked neighbours, or both have the edge of their text.

    The `m` places from `i` are in text `t`, the first of its pair; the `n` from `j` in the next.
    """
    bounds, partner = links.bounds, links.partner
    first, middle, last = bounds[t], bounds[t + 1], bounds[t + 2]
    before = (
        j == middle
        if i == first
        else j > middle and (partner[i - 1] == j - 1 or partner[j - 1] == i - 1)
    )
    i, j = i + m, j + n
    after = j == last if i == middle else j < last and (partner[i] == j or partner[j] == i)
    return (1 if before else 0) + (1 if after else 0)


@stsframe.kernel(interpret=True)
def _link_words(
    links: Links, spelt: Spelt, plain: Array, traits: _Traits, reach: Array, stands_for: Array
) -> None:
    """Link each free word to the one that is most surely the same word.

    IN  reach, stands_for  the vocabulary's short forms, as in `Listed`
    """
    token, bounds, _, weight, reason = links
    start, end, head, shape = spelt
    form, sound, row, uses, stop, first, named = traits
    ours, theirs = np.empty(_COMPARED, np.int64), np.empty(_COMPARED, np.int64)
    for t in range(0, len(bounds) - 1, 2):
        m, n = _free_words(links, head, t, ours), _free_words(links, head, t + 1, theirs)
        for p in range(m):
            i, best, best_j, best_reason = ours[p], 0.0, -1, 0
            own_row, own_sound = row[token[i]], sound[form[token[i]]]
            second = plain[start[i] + 1] if end[i] - start[i] > 2 else 0
            for q in range(n):
                j, listed = theirs[q], False
                other_row = row[token[j]]
                if own_row and other_row:
                    for entry in range(reach[own_row], reach[own_row + 1]):
                        listed |= stands_for[entry] == other_row
                    for entry in range(reach[other_row], reach[other_row + 1]):
                        listed |= stands_for[entry] == own_row
                swapped = (
                    second == head[j] and end[j] - start[j] > 2 and plain[start[j] + 1] == head[i]
                )
                alike = swapped or head[i] == head[j] or own_sound == sound[form[token[j]]] >= 0
                if not ((listed or alike) and weight[j] < 1 and reason[j] < FIRST_TYPED):
                    continue
                x, y = (i, j) if end[i] - start[i] <= end[j] - start[j] else (j, i)
                s, u = token[x], token[y]
                usual = shape[x] & shape[y] & _COMMON and min(uses[s], uses[u]) > RARE
                if usual and not (listed or named[s] or named[u] or end[x] - start[x] == 1):
                    continue
                x_dot = x + 1 < bounds[t + 1 + (x == j)] and first[s + 1] == ord(".")
                y_dot = y + 1 < bounds[t + 1 + (y == j)] and first[u + 1] == ord(".")
                short = Word(
                    start[x], end[x], shape[x], sound[form[s]], uses[s], stop[s], x_dot, named[s]
                )
                long = Word(
                    start[y], end[y], shape[y], sound[form[u]], uses[u], stop[u], y_dot, named[u]
                )
                dots = (x_dot and not y_dot, False) if x == i else (False, x_dot and not y_dot)
                sides = beside(links, t, i, 2 if dots[0] else 1, j, 2 if dots[1] else 1)
                strength, why = respelt(plain, short, long, listed, sides)
                if strength > best:
                    best, best_j, best_reason = strength, j, why
            if best_j >= 0:
                _link(links, i, 1, best_j, 1, best, best_reason)


@stsframe.kernel(interpret=True)
def _link_acronyms(links: Links, spelt: Spelt, plain: Array, stop: Array) -> None:
    """Link a word to the free words whose initials it is."""
    token, bounds, _, weight, reason = links
    start, end, head, shape = spelt
    theirs = np.empty(_COMPARED, np.int64)
    for t in range(len(bounds) - 1):
        count = -1
        for i in range(bounds[t], bounds[t + 1]):
            own, size = shape[i], end[i] - start[i]
            if not (2 <= size <= _LONGEST_ACRONYM and _is_free(weight, reason, i)):
                continue
            is_word = own & _COMMON or stop[token[i]]
            if own & (_DIGITS | _IDEOGRAPH) or (is_word and not own & _UPPER):
                continue
            if count < 0:
                count = _free_words(links, head, t ^ 1, theirs)
            for q in range(count):
                j = theirs[q]
                if head[j] == head[i] and not (stop[token[j]] and size < 3):
                    n = _spells_out(links, spelt, plain, stop, i, j, bounds[(t ^ 1) + 1])
                    if n:
                        _link(links, i, 1, j, n, 0.95, _ACRONYM)
                        break


@stsframe.kernel(interpret=True)
def _spells_out(
    links: Links, spelt: Spelt, plain: Array, stop: Array, i: int, j: int, j_end: int
) -> int:
    """How many tokens from `j` on have the letters of `i` as their initials, or 0.

    Stop words and punctuation may be left out. The acronym may be a plural, or hold a last word
    that people drop from the name, as `USA` does.
    """
    token, _, _, weight, reason = links
    start, end, head, shape = spelt
    at, past = start[i], j
    for k in range(j, min(j + 2 * _LONGEST_ACRONYM, j_end)):
        small = stop[token[k]] or not head[k]
        if head[k] == plain[at] and (small or _is_free(weight, reason, k)):
            at, past = at + 1, k + 1
        elif not small or k > past + 1 or k == j:
            break
        if at == end[i]:
            return 0 if small and not (shape[i] & _UPPER and at > start[i] + 2) else past - j
    plural = at == end[i] - 1 and at - start[i] > 2 and plain[at] == ord("s")
    named = shape[j] & _CAPITAL and not (past < j_end and shape[past] & _CAPITAL)
    cut_short = at == end[i] - 1 and at - start[i] > 1 and named and shape[i] & _UPPER
    return past - j if plural or cut_short else 0
