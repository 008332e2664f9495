"""Finding the stretches of tokens that are values, terms and names."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_words.vocabulary import LANGUAGES, Shape, Terms, Where

Array = NDArray[Any]

# Compiled code is quicker with plain numbers.
(
    LETTERS, DIGITS, CAPITAL, UPPER, IDEOGRAPH, COMMON, KNOWN, NUMERAL, ROMAN_LETTER, LABEL,
    OPENS_VALUE, INSIDE_VALUE, ENDS_VALUE, DOUBTFUL_UNIT, ARTICLE, COUNTABLE, LEGAL_FORM,
    DESIGNATOR, GIVEN_NAME, ARTIFACT, ABBREVIATION, ALTERED, ASKS,
) = map(int, Shape)  # fmt: skip
(
    _, _ASKING, _MEASURING, _SUFFIX, _PLACING, _NAMING, _FOLLOWING, _STATING, _FOREIGN,
) = map(int, Where)  # fmt: skip
_WORD = LETTERS | DIGITS
_LANGUAGES = len(LANGUAGES)
_LONGEST_RUN = 48  # tokens read as one stretch, so that a table of numbers is read in parts
_FULL_NAME = 3  # tokens; in so short a text, even `Mark Stone` is a person
_LONGEST_NAME = 4  # words before the one that shows them to be a name


class Text(NamedTuple):
    """The batch's tokens. Text `t` owns those from `bounds[t]` to `bounds[t + 1]`.

    `shape` and `row` are the form's; `first` is its first character, in lower case; `length` is in
    characters; `glued` says that no space comes before it.
    """

    bounds: Array
    shape: Array
    row: Array
    first: Array
    length: Array
    stop: Array
    glued: Array


@stsframe.kernel(interpret=True)
def gather(
    form: Array, bounds: Array, start: Array, end: Array, stop: Array, shape: Array, row: Array,
    lower: Array, lower_bounds: Array,
) -> Text:  # fmt: skip
    """Give each token what is known of its form.

    IN  form ... stop           as in `stsframe.Tokens`
    IN  shape ... lower_bounds  as in `Forms`
    """
    shapes, rows = np.empty(len(form), np.int32), np.empty(len(form), np.int32)
    first, length = np.zeros(len(form), np.int32), np.empty(len(form), np.int32)
    glued = np.zeros(len(form), np.bool_)
    for text in range(len(bounds) - 1):
        for t in range(bounds[text], bounds[text + 1]):
            shapes[t], rows[t], length[t] = shape[form[t]], row[form[t]], end[t] - start[t]
            if lower_bounds[form[t]] < lower_bounds[form[t] + 1]:
                first[t] = lower[lower_bounds[form[t]]]
            glued[t] = t > bounds[text] and end[t - 1] == start[t]
    return Text(bounds, shapes, rows, first, length, stop, glued)


@stsframe.kernel(interpret=True, inline="always")
def _is_name(shape: int, stop: bool) -> bool:
    """Whether a word could be a name or a code, by its capital or by being no common word."""
    return bool(shape & _WORD and not stop and (shape & CAPITAL or not shape & COMMON))


@stsframe.kernel(interpret=True)
def value_runs(text: Text) -> Array:
    """Find the runs of tokens that may hold values: numerals, and the words that go with them.

    OUT  int64 (runs, 4): the text, the first and last token, and whether a name comes before
    """
    bounds, shape, _, first, length, stop, glued = text
    runs, count = np.empty((len(shape), 4), np.int64), 0
    for number in range(len(bounds) - 1):
        start, end = bounds[number], bounds[number + 1]
        t = free = start
        while t < end:
            own, before = shape[t], shape[t - 1] if t > start else 0
            after = shape[t + 1] if t + 1 < end else 0
            if own & ROMAN_LETTER:
                named = own & CAPITAL and before & CAPITAL and not stop[t - 1]
                opens = (named or before & LABEL) and not (after and glued[t + 1])
            elif own & DIGITS:  # a word with digits may be `v2`, `x30` or `EUR40`
                opens = own & NUMERAL or first[t] in (ord("v"), ord("x"))
            elif own & IDEOGRAPH:
                counts = after & (NUMERAL | ENDS_VALUE | INSIDE_VALUE | COUNTABLE) or before & LABEL
                opens = own & NUMERAL and (counts or not (after & IDEOGRAPH and glued[t + 1]))
            else:  # `Xi` and `Otto` are names
                named = own & CAPITAL and not own & (UPPER | COMMON) and t > start
                opens = (own & NUMERAL and not named) or (own & ARTICLE and after & COUNTABLE)
            if not opens:
                t += 1
                continue
            left = last = t
            for back in range(t - 1, max(t - 4, free - 1), -1):
                is_sign = first[back] in (ord("-"), ord("'")) and not glued[back]
                if shape[back] & OPENS_VALUE or (is_sign and length[back] == 1):
                    left = back
                elif not shape[back] & INSIDE_VALUE:
                    break
            for k in range(t + 1, min(t + _LONGEST_RUN, end)):
                own = shape[k]
                is_word = own & DOUBTFUL_UNIT and not glued[k]
                is_word = is_word and (not own & LETTERS or (k + 1 < end and shape[k + 1] & _WORD))
                if (
                    own & NUMERAL
                    or (own & ENDS_VALUE and not is_word)
                    or (own & LETTERS and glued[k] and length[k] == 1 and shape[k - 1] & DIGITS)
                    or (own & DIGITS and (glued[k] or first[k] == ord("x") or k == last + 1))
                ):
                    last = k
                elif not own & (INSIDE_VALUE | OPENS_VALUE):
                    break
            named = left > start and (
                shape[left - 1] & LABEL or _is_name(shape[left - 1], stop[left - 1])
            )
            runs[count, 0], runs[count, 1], runs[count, 2] = number, left, last
            runs[count, 3] = 1 if named else 0
            count += 1
            t = free = last + 1
    return runs[:count]


@stsframe.kernel(interpret=True)
def place_values(
    start: Array, end: Array, runs: Array, kinds: Array, reach: Array, extents: Array
) -> tuple[Array, Array]:
    """Put the values that were read from the runs on their tokens.

    IN   start, end  each token's characters
    IN   runs        from `value_runs`; kinds: which distinct run each is
    IN   reach       distinct run `r` has the values `reach[r]` to `reach[r + 1]`
    IN   extents     (values, 2): each one's start and end in its run's text
    OUT  int32 (tokens,), twice: at a value's first token, its number or -1, and its size in tokens
    """
    value, size = np.full(len(start), -1, np.int32), np.zeros(len(start), np.int32)
    for r in range(len(runs)):
        t, last, origin = runs[r, 1], runs[r, 2], start[runs[r, 1]]
        for v in range(reach[kinds[r]], reach[kinds[r] + 1]):
            while t <= last and end[t] <= origin + extents[v, 0]:
                t += 1
            first = t
            while t <= last and start[t] < origin + extents[v, 1]:
                t += 1
            if t > first:
                value[first], size[first] = v, t - first
    return value, size


@stsframe.kernel(interpret=True)
def _languages(text: Text, start: int, end: int, spoken: Array) -> int:
    """The mask of the foreign languages that a text may be in, by its stop words."""
    votes, foreign = np.zeros(_LANGUAGES, np.int64), 0
    for t in range(start, end):
        own, mask = text.shape[t], spoken[text.row[t]]
        for k in range(_LANGUAGES):
            votes[k] += mask >> k & 1
        if own & COMMON and not mask & 1:
            votes[0] += 1
        elif own & LETTERS and not own & (KNOWN | DIGITS) and (t == start or not own & CAPITAL):
            foreign += 1
    most, found = 0, 0
    for k in range(1, _LANGUAGES):
        most = max(most, votes[k])
    for k in range(1, _LANGUAGES):
        if votes[k] == most and most + foreign > votes[0]:
            found |= 1 << k
    return found


@stsframe.kernel(interpret=True)
def _stands(text: Text, valued: Array, where: int, t: int, past: int, start: int, end: int) -> bool:
    """Whether the tokens from `t` to before `past` stand where their term counts."""
    _, shape, _, first, length, stop, glued = text
    before = shape[t - 1] if t > start else 0
    if where == _ASKING:
        return bool(first[end - 1] == ord("?") or not before & _WORD or before & ASKS)
    if where == _STATING:
        return bool(first[end - 1] != ord("?") and before & _WORD and not shape[t] & CAPITAL)
    if where == _MEASURING:
        if not shape[t] & _WORD and first[t] == ord("+"):  # `18+`, and not `2+2`
            return bool(
                glued[t] and valued[t - 1] and not (past < end and glued[past] and valued[past])
            )
        follows = t > start and valued[t - 1] and (stop[t] or not shape[t] & _WORD)  # `5 or more`
        return bool(follows or (past < end and valued[past]))
    if where == _SUFFIX:
        short = before & LETTERS and (length[t - 1] == 1 or (before & UPPER and length[t - 1] == 2))
        if shape[t] & _WORD:
            return bool(short and (before & CAPITAL or not stop[t - 1]) and not before & IDEOGRAPH)
        ends = past == end or not (glued[past] and shape[past] & _WORD) or past > t + 1
        return bool(glued[t] and ends and short)
    if not shape[t] & _WORD and (
        not glued[t] or (past < end and glued[past] and shape[past] & _WORD)
    ):
        return False  # a sign between two words
    if t + 1 == past and t > start + 1 and first[t - 1] in (ord(","), ord("(")):
        t, before = t - 1, shape[t - 2]
    if t > start + 1 and glued[t - 1] and first[t - 1] == ord("'"):  # `King's Road`
        t, before = t - 1, shape[t - 2]
    if where == _FOLLOWING:
        return bool(before & _WORD and not stop[t - 1])
    if where == _PLACING and before & _WORD and shape[start] & DIGITS:
        return not stop[t - 1]
    return bool(t > start and _is_name(before, stop[t - 1]))


@stsframe.kernel(interpret=True)
def find_terms(text: Text, terms: Terms, spoken: Array, language: int, size: Array) -> Array:
    """Find the longest term at each token that is no part of a value.

    IN      spoken    by row, the mask of the languages in which it is a stop word
    IN      language  the mask of the texts' language, or 0 to tell it from each text
    IN OUT  size      at a value's first token, its size in tokens; gains the terms' sizes
    OUT     int32 (tokens,): at a term's first token, the alternative that it says, or else -1
    """
    bounds, row = text.bounds, text.row
    reach, phrases, says, where, languages = terms
    term, valued = np.full(len(row), -1, np.int32), np.zeros(len(row), np.bool_)
    for t in range(len(row)):
        for k in range(size[t]):
            valued[t + k] = True
    for number in range(len(bounds) - 1):
        start, end, written_in = bounds[number], bounds[number + 1], language or -1
        t = start
        while t < end:
            for p in range(reach[row[t]], reach[row[t] + 1]):
                past = t
                while past < end and row[past] == phrases[p, past - t] > 0 and not valued[past]:
                    past += 1
                if phrases[p, past - t]:
                    continue
                if where[p] == _FOREIGN:
                    if written_in < 0:
                        written_in = _languages(text, start, end, spoken)
                    # The `NE` of an address is not French.
                    is_code = t > start and text.shape[t] & ~text.shape[t - 1] & UPPER
                    counts = languages[p] & written_in != 0 and not is_code
                else:
                    counts = not where[p] or _stands(text, valued, where[p], t, past, start, end)
                if counts:
                    term[t], size[t] = says[p], past - t
                    break
            t += max(size[t], 1)
    return term


@stsframe.kernel(interpret=True)
def find_names(text: Text) -> Array:
    """Mark the words that their neighbours show to be names, whatever a dictionary says of them.

    Those are the words before a legal form or up to a designator (`Swift Couriers LLC`,
    `Forest Road`), a given name, and the word after a given name.

    OUT  bool (tokens,)
    """
    bounds, shape, _, first, length, stop, _ = text
    named = np.zeros(len(shape), np.bool_)
    for number in range(len(bounds) - 1):
        start, end = bounds[number], bounds[number + 1]
        for t in range(start, end):
            own = shape[t]
            if own & GIVEN_NAME and own & CAPITAL and not stop[t]:
                surname = t + 1 < end and shape[t + 1] & CAPITAL and not stop[t + 1]
                alone = end - start <= _FULL_NAME
                if not own & COMMON or (surname and (alone or not shape[t + 1] & COMMON)):
                    named[t] = True
                    named[t + 1 if surname else t] = True
            legal = own & LEGAL_FORM and (own & CAPITAL or (not own & COMMON and length[t] > 2))
            if not (legal or (own & DESIGNATOR and own & CAPITAL)):
                continue
            head = -1
            for k in range(t - 1, max(t - _LONGEST_NAME - 2, start - 1), -1):
                if shape[k] & LETTERS and not stop[k] and (shape[k] & CAPITAL or not own & CAPITAL):
                    head = k
                elif not (
                    first[k] in (ord("&"), ord("'")) or (first[k] == ord(",") and k == t - 1)
                ):
                    break
            # A long run of capitals is a headline or a product's title.
            if head >= 0 and t - head <= _LONGEST_NAME:
                for k in range(head, t if legal else t + 1):
                    named[k] = shape[k] & LETTERS != 0 and not stop[k]
    return named
