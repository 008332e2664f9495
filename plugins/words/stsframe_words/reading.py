"""A batch's tokens read as people type them: into values, terms, names and plain spellings.

It is done once, and the aligner, the features and the conflicts all compare what it finds.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_words import lexicon, spans
from stsframe_words.lists import TABLE
from stsframe_words.pins import table_pin
from stsframe_words.spelling import Forms, describe
from stsframe_words.values import Value
from stsframe_words.vocabulary import Vocabulary, vocabulary

Array = NDArray[Any]

# Characters for characters, so that places in the text stay as they are.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("İ"): ord("i")}


class Typed(NamedTuple):
    """What was read from a batch's tokens.

    At the first token of a value or a term, `value` is its number in `values` or `term` its number
    in `vocabulary.terms`, and `size` counts its tokens; elsewhere they are -1, -1 and 0. `named`
    marks the tokens that are surely names.
    """

    forms: Forms
    text: spans.Text
    value: Array
    term: Array
    size: Array
    named: Array
    values: list[Value]
    vocabulary: Vocabulary

    def is_term_of(self, kind: str) -> Array:
        """By token, whether a term of that kind starts there."""
        return np.asarray((self.vocabulary.kinds == kind).take(self.term))


def read_typed(pairs: stsframe.Pairs, tokenizer: stsframe.Tokenizer, language: str) -> Typed:
    """Read `pairs.tokens(tokenizer)`, which need the layer `stop`, once for the batch."""
    tokens = pairs.tokens(tokenizer)
    key = read_tokens, id(tokens), language
    return pairs.memo(key, lambda: read_tokens(pairs.texts, tokens, language))


def prepare_typed(language: str) -> None:
    """Load the tables that `read_typed` needs."""
    vocabulary(language)
    lexicon.english()


def typed_pins() -> dict[str, str]:
    """The pins of the tables that `read_typed` needs."""
    return {"lemmas": table_pin(lexicon.TABLE), "values and names": table_pin(TABLE)}


def read_tokens(texts: Sequence[str], tokens: stsframe.Tokens, language: str) -> Typed:
    table, (form, written) = vocabulary(language), tokens.strings("form")
    forms = describe(written, table)
    first = forms.lower.letter(0)
    glued = np.append(False, tokens.end[:-1] == tokens.start[1:])[: len(form)]
    glued[tokens.bounds[tokens.bounds < len(form)]] = False
    shape, row, first = (column.take(form) for column in (forms.shape, forms.row, first))
    length, stop = tokens.end - tokens.start, tokens.array("stop")
    text = spans.Text(tokens.bounds, shape, row, first, length, stop, glued)
    value, size, values = _values(texts, tokens, text, table)
    spoken = stsframe.Language.named(language)
    term = spans.find_terms(text, table, "" if spoken.english else spoken.name, size)
    return Typed(forms, text, value, term, size, spans.find_names(text), values, table)


def _values(
    texts: Sequence[str], tokens: stsframe.Tokens, text: spans.Text, table: Vocabulary
) -> tuple[Array, Array, list[Value]]:
    """`Typed`'s `value`, `size` and `values`. Each distinct run of tokens is read once."""
    found = np.full(len(tokens.start), -1, np.int32), np.zeros(len(tokens.start), np.int32)
    start, end, value, size = stsframe.elements((tokens.start, tokens.end, *found))
    values: list[Value] = []
    read: dict[tuple[str, bool], list[tuple[int, int, int]]] = {}
    for owner, t, last, after_name in spans.value_runs(text):
        origin = start[t]
        key = run, _ = texts[owner][origin : end[last]], after_name
        if key not in read:
            run = run if run.isascii() else run.translate(_NARROW).translate(table.simplified)
            read[key] = []
            for opens, closes, one in table.reader.read(run.lower(), after_name):
                read[key].append((opens, closes, len(values)))
                values.append(one)
        for opens, closes, number in read[key]:
            while t <= last and end[t] <= origin + opens:
                t += 1
            first = t
            while t <= last and start[t] < origin + closes:
                t += 1
            if t > first:
                value[first], size[first] = number, t - first
    return *found, values
