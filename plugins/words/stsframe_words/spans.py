"""Finding the stretches of tokens that are values, terms and names.

NumPy picks the few tokens at which one can start, and the rules then read those one by one.
"""

import functools
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_words.vocabulary import LANGUAGES, Shape, Vocabulary

Array = NDArray[Any]

_WORD = Shape.LETTERS | Shape.DIGITS
_LABELS = Shape.CAPITAL | Shape.LABEL  # what stands before `I`, `V` or `X` as a numeral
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


def _within(text: Text, chosen: Array) -> Iterator[tuple[int, int, int, int]]:
    """Each chosen token, its text, and that text's first token and the one past its last."""
    tokens = chosen.nonzero()[0]
    owners = text.bounds.searchsorted(tokens, "right")
    columns = tokens, owners - 1, text.bounds[owners - 1], text.bounds[owners]
    return zip(*(column.tolist() for column in columns), strict=True)


def _is_name(shape: int, stop: bool) -> bool:
    """Whether a word could be a name or a code, by its capital or by being no common word."""
    return bool(shape & _WORD and not stop and (shape & Shape.CAPITAL or not shape & Shape.COMMON))


def value_runs(text: Text) -> Iterator[tuple[int, int, int, bool]]:
    """The runs of tokens that may hold values: numerals, and the words that go with them.

    Each is its text, its first and last token, and whether a name or a label comes before it.
    """
    chosen = text.shape & (Shape.NUMERAL | Shape.DIGITS) > 0
    chosen[1:] |= (text.shape[1:] & Shape.ROMAN_LETTER > 0) & (text.shape[:-1] & _LABELS > 0)
    chosen[:-1] |= (text.shape[:-1] & Shape.ARTICLE > 0) & (text.shape[1:] & Shape.COUNTABLE > 0)
    each: Text = stsframe.elements(text)
    _, shape, _, first, length, stop, glued = each
    free = 0
    for t, number, start, end in _within(text, chosen):
        if t < free or not _opens_value(each, t, start, end):
            continue
        left = last = t
        for back in range(t - 1, max(t - 4, free - 1, start - 1), -1):
            is_sign = length[back] == 1 and chr(first[back]) in "-'" and not glued[back]
            if shape[back] & Shape.OPENS_VALUE or is_sign:
                left = back
            elif not shape[back] & Shape.INSIDE_VALUE:
                break
        for k in range(t + 1, min(t + _LONGEST_RUN, end)):
            own = shape[k]
            is_word = own & Shape.DOUBTFUL_UNIT and not glued[k] and (
                not own & Shape.LETTERS or (k + 1 < end and shape[k + 1] & _WORD)
            )  # fmt: skip
            is_suffix = glued[k] and length[k] == 1 and shape[k - 1] & Shape.DIGITS
            if (
                own & Shape.NUMERAL
                or (own & Shape.ENDS_VALUE and not is_word)
                or (is_suffix and own & Shape.LETTERS)
                or (own & Shape.DIGITS and (glued[k] or first[k] == ord("x") or k == last + 1))
            ):
                last = k
            elif not own & (Shape.INSIDE_VALUE | Shape.OPENS_VALUE):
                break
        before = shape[left - 1] if left > start else 0
        yield number, left, last, bool(before & Shape.LABEL) or _is_name(before, stop[left - 1])
        free = last + 1


def _opens_value(text: Text, t: int, start: int, end: int) -> Any:
    own = text.shape[t]
    if own & Shape.DIGITS:  # a word with digits may be `v2`, `x30` or `EUR40`
        return own & Shape.NUMERAL or chr(text.first[t]) in "vx"
    before, after = text.shape[t - 1] if t > start else 0, text.shape[t + 1] if t + 1 < end else 0
    if own & Shape.ROMAN_LETTER:
        named = own & before & Shape.CAPITAL and not text.stop[t - 1]
        return (named or before & Shape.LABEL) and not (after and text.glued[t + 1])
    if own & Shape.IDEOGRAPH:
        counted = Shape.NUMERAL | Shape.ENDS_VALUE | Shape.INSIDE_VALUE | Shape.COUNTABLE
        in_word = after & Shape.IDEOGRAPH and text.glued[t + 1]
        return own & Shape.NUMERAL and (after & counted or before & Shape.LABEL or not in_word)
    named = own & Shape.CAPITAL and not own & (Shape.UPPER | Shape.COMMON) and t > start  # `Otto`
    return (own & Shape.NUMERAL and not named) or (own & Shape.ARTICLE and after & Shape.COUNTABLE)


def find_terms(text: Text, vocabulary: Vocabulary, language: str, size: Array) -> Array:
    """At the first token of each term that is no part of a value, its alternative; or else -1.

    The longest term counts. `size` holds the values' sizes in tokens, and gains those of the
    terms. With no `language`, each text's is told from its stop words.
    """
    values, in_value = size.nonzero()[0], np.zeros(len(size), np.bool_)
    in_value[stsframe.ranges(values, size[values])] = True
    rows = text.row * ~in_value
    # Most terms are one word that counts anywhere, and need a look only if a longer one may start.
    found, chosen = vocabulary.says.take(rows), vocabulary.may_say.take(rows)
    opening = vocabulary.opens_term.take(rows[:-1]).nonzero()[0]
    chosen[opening[vocabulary.go_together(rows[opening], rows[opening + 1])]] = True
    found[chosen] = -1
    size[found >= 0] = 1
    each, row, term, sizes = stsframe.elements((text, np.append(rows, 0), found, size))
    languages = functools.lru_cache(1)(functools.partial(_languages, each, vocabulary))
    free, valued = 0, stsframe.elements(in_value)
    for t, _, start, end in _within(text, chosen):
        if t < free:
            continue
        phrases = vocabulary.phrases[row[t]]
        for words, says, where, spoken in phrases.get(row[t + 1]) or phrases[0]:
            past = t + len(words)
            if past > t + 1 and (past > end or row[t:past].tolist() != words):
                continue
            if spoken:
                # The `NE` of an address is not French.
                is_code = t > start and each.shape[t] & ~each.shape[t - 1] & Shape.UPPER
                fits = language in spoken if language else spoken & languages(start, end)
                counts = fits and not is_code
            else:
                counts = where == "anywhere" or _stands(each, valued, where, t, past, start, end)
            if counts:
                term[t], sizes[t], free = says, past - t, past
                for k in range(t + 1, past):
                    term[k], sizes[k] = -1, 0
                break
    return found


def _languages(text: Text, vocabulary: Vocabulary, start: int, end: int) -> set[str]:
    """The foreign languages that a text may be in, by its stop words."""
    votes, foreign = Counter[str](), 0
    for t in range(start, end):
        own, spoken = text.shape[t], vocabulary.stop_word_in.get(text.row[t], [])
        votes.update(spoken)
        if own & Shape.COMMON and "english" not in spoken:
            votes["english"] += 1
        elif own & (_WORD | Shape.KNOWN) == Shape.LETTERS:
            foreign += t == start or not own & Shape.CAPITAL
    most = max(votes[name] for name in LANGUAGES[1:])
    return {name for name in LANGUAGES[1:] if votes[name] == most > votes["english"] - foreign}


def _stands(text: Text, valued: Array, where: str, t: int, past: int, start: int, end: int) -> Any:
    """Whether the tokens from `t` to before `past` stand where their term counts; see terms.txt."""
    _, shape, _, first, length, stop, glued = text
    before, is_word = shape[t - 1] if t > start else 0, shape[t] & _WORD
    if where == "asking":
        return first[end - 1] == ord("?") or not before & _WORD or before & Shape.ASKS
    if where == "stating":
        return first[end - 1] != ord("?") and before & _WORD and not shape[t] & Shape.CAPITAL
    if where == "measuring":
        precedes = past < end and valued[past]
        if not is_word and first[t] == ord("+"):  # `18+`, and not `2+2`
            return glued[t] and valued[t - 1] and not (precedes and glued[past])
        return precedes or (t > start and valued[t - 1] and (stop[t] or not is_word))  # `5 or more`
    runs_on = past < end and glued[past] and shape[past] & _WORD
    if where == "suffix":
        short = before & Shape.LETTERS and length[t - 1] <= (2 if before & Shape.UPPER else 1)
        if is_word:
            is_letter = before & Shape.CAPITAL or not stop[t - 1]
            return short and is_letter and not before & Shape.IDEOGRAPH
        return short and glued[t] and (not runs_on or past > t + 1)
    if not is_word and (not glued[t] or runs_on):
        return False  # a sign between two words
    if t + 1 == past and t > start + 1 and chr(first[t - 1]) in ",(":
        t, before = t - 1, shape[t - 2]
    if t > start + 1 and glued[t - 1] and first[t - 1] == ord("'"):  # `King's Road`
        t, before = t - 1, shape[t - 2]
    if where == "following" or (where == "placing" and shape[start] & Shape.DIGITS):
        return before & _WORD and not stop[t - 1]
    return _is_name(before, stop[t - 1])


def find_names(text: Text) -> Array:
    """Mark the words that their neighbours show to be names, whatever a dictionary says of them.

    Those are a given name and the word after it, and the words before a legal form or up to a
    designator (`Swift Couriers LLC`, `Forest Road`).
    """
    found = np.zeros(len(text.shape), np.bool_)
    (_, shape, _, first, length, stop, _), named = stsframe.elements((text, found))
    capital = text.shape & Shape.CAPITAL > 0
    given = capital & (text.shape & Shape.GIVEN_NAME > 0) & ~text.stop
    for t, _, start, end in _within(text, given):
        surname = t + 1 < end and shape[t + 1] & Shape.CAPITAL and not stop[t + 1]
        sure = surname and (end - start <= _FULL_NAME or not shape[t + 1] & Shape.COMMON)
        if sure or not shape[t] & Shape.COMMON:
            named[t] = named[t + 1 if surname else t] = True
    ending = (text.shape & Shape.LEGAL_FORM > 0) | (capital & (text.shape & Shape.DESIGNATOR > 0))
    for t, _, start, _ in _within(text, ending):
        own, head = shape[t], t
        if not own & Shape.CAPITAL and (own & Shape.COMMON or length[t] <= 2):
            continue
        for k in range(t - 1, max(t - _LONGEST_NAME - 2, start - 1), -1):
            if shape[k] & Shape.LETTERS and not stop[k] and not own & ~shape[k] & Shape.CAPITAL:
                head = k
            elif chr(first[k]) not in ("&'," if k == t - 1 else "&'"):
                break
        # A long run of capitals is a headline or a product's title.
        if 0 < t - head <= _LONGEST_NAME:
            for k in range(head, t if own & Shape.LEGAL_FORM else t + 1):
                named[k] = bool(shape[k] & Shape.LETTERS) and not stop[k]
    return found
