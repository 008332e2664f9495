"""A batch's tokens read as people type them: into values, terms, names and plain spellings.

It is done once, and the aligner, the features and the conflicts all compare what it finds.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_words import lexicon, spans
from stsframe_words.pins import table_pin
from stsframe_words.spelling import Forms, describe
from stsframe_words.values import DATE, FIRST_UNIT
from stsframe_words.vocabulary import TABLE, Alternatives, Listed, Vocabulary, vocabulary

Array = NDArray[Any]

_ROUNDING = 0.03  # allowed between units that do not convert evenly, as miles and kilometres
_NOISE = 1e-14  # of floats, relative to their size

# Characters for characters, so that places in the text stay as they are.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("İ"): ord("i")}


class Values(NamedTuple):
    """The distinct values of a batch. Value `v` has the `readings[reach[v] : reach[v + 1]]`.

    A reading is a row of four numbers, as `values.Reading` has them.
    """

    reach: Array
    readings: Array
    number: Array
    vague: Array
    unit: Array


_NO_VALUES = Values(
    np.zeros(1, np.int64),
    np.zeros((0, 4)),
    np.zeros(0),
    np.zeros(0, np.bool_),
    np.zeros(0, np.int64),
)


class Typed(NamedTuple):
    """What was read from a batch's tokens.

    At the first token of a value or a term, `value` is its number in `values` or `term` its number
    in `alternatives`, and `size` counts its tokens; elsewhere they are -1, -1 and 0. `named` marks
    the tokens that are surely names.
    """

    forms: Forms
    text: spans.Text
    value: Array
    term: Array
    size: Array
    named: Array
    values: Values
    alternatives: Alternatives
    listed: Listed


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
    table, layer = vocabulary(language), tokens.strings("form")
    forms = describe(layer.values, table)
    start, end, stop = tokens.start, tokens.end, tokens.array("stop")
    text = spans.gather(layer.ids, tokens.bounds, start, end, stop, *forms[:4])
    value, size, values = _values(texts, start, end, spans.value_runs(text), table)
    spoken = 0 if stsframe.Language.named(language).english else table.language or 1
    term = spans.find_terms(text, table.terms, table.listed.languages, spoken, size)
    named = spans.find_names(text)
    return Typed(forms, text, value, term, size, named, values, table.alternatives, table.listed)


def _values(
    texts: Sequence[str], start: Array, end: Array, runs: Array, table: Vocabulary
) -> tuple[Array, Array, Values]:
    """Each distinct run is read once."""
    if not len(runs):
        return np.full(len(start), -1, np.int32), np.zeros(len(start), np.int32), _NO_VALUES
    owners, firsts, lasts, named = runs.T
    columns = owners.tolist(), start[firsts].tolist(), end[lasts].tolist(), named.tolist()
    distinct: dict[tuple[str, int], int] = {}
    kinds = [
        distinct.setdefault((texts[owner][first:last], after_name), len(distinct))
        for owner, first, last, after_name in zip(*columns, strict=True)
    ]
    run_reach, reach, numbers, vague, units = [0], [0], [], [], []
    extents: list[int] = []
    readings: list[float] = []
    for run, after_name in distinct:
        if not run.isascii():
            run = run.translate(_NARROW).translate(table.simplified)
        for first, last, found in table.reader.read(run.lower(), bool(after_name)):
            extents += first, last
            for reading in found.readings:
                readings += reading
            reach.append(len(readings) // 4)
            numbers.append(found.number)
            vague.append(found.vague)
            units.append(found.unit)
        run_reach.append(len(numbers))
    value, size = spans.place_values(
        start, end, runs, np.array(kinds, np.int64), np.array(run_reach, np.int64),
        np.array(extents, np.int64).reshape(-1, 2),
    )  # fmt: skip
    values = Values(
        np.array(reach, np.int64),
        np.array(readings, np.float64).reshape(-1, 4),
        np.array(numbers, np.float64),
        np.array(vague, np.bool_),
        np.array(units, np.int64),
    )
    return value, size, values


@stsframe.kernel(interpret=True)
def agree(values: Values, v: int, w: int) -> bool:
    """Whether two values can mean the same."""
    reach, readings = values.reach, values.readings
    if values.unit[v] == values.unit[w] > 0:  # an ambiguous unit is the same one in both
        return bool(readings[reach[v], 1] == readings[reach[w], 1])
    for r in range(reach[v], reach[v + 1]):
        for s in range(reach[w], reach[w + 1]):
            dimension, x, y = readings[r, 0], readings[r, 1], readings[s, 1]
            if dimension != readings[s, 0] or (readings[r, 3] and readings[s, 3]):
                continue
            if x == y or abs(x - y) <= _NOISE * min(max(abs(x), 1.0), 1e13):
                return True
            if dimension == DATE and _dates_agree(int(x), int(y)):
                return True
            uneven = dimension >= FIRST_UNIT and readings[r, 2] != readings[s, 2]
            if uneven and abs(x - y) <= _ROUNDING * max(abs(x), abs(y)):
                return True
    return v == w


@stsframe.kernel(interpret=True)
def _dates_agree(x: int, y: int) -> bool:
    """Whether two dates, as yyyymmdd, agree in the parts that both give."""
    years = x // 10000 == y // 10000 or min(x, y) < 10000
    days = x % 100 == y % 100 or not (x % 100 and y % 100)
    return years and days and x // 100 % 100 == y // 100 % 100


@stsframe.kernel(interpret=True)
def dimension(values: Values, v: int, w: int) -> int:
    """What two values both measure, without their fallbacks, or -1. 0 is a bare number."""
    reach, readings = values.reach, values.readings
    for r in range(reach[v], reach[v + 1]):
        for s in range(reach[w], reach[w + 1]):
            if readings[r, 0] == readings[s, 0] and not (readings[r, 3] or readings[s, 3]):
                return int(readings[r, 0])
    return -1
