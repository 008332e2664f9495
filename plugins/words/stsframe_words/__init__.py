"""A compiled tokenizer that needs no download, and its reading of values, terms and names."""

import stsframe
from stsframe_words.cells import Date, read_amount, read_dates
from stsframe_words.lists import full_names, negations, standard_form, stop_words
from stsframe_words.packing import code_points
from stsframe_words.pins import table_pin
from stsframe_words.reading import (
    Typed,
    Values,
    agree,
    dimension,
    prepare_typed,
    read_typed,
    typed_pins,
)
from stsframe_words.table import StringTable, find_row, find_rows, intern
from stsframe_words.tokenizer import Words
from stsframe_words.vocabulary import TERM_KINDS, Shape

__all__ = [
    "TERM_KINDS",
    "Date",
    "Shape",
    "StringTable",
    "Typed",
    "Values",
    "Words",
    "agree",
    "code_points",
    "dimension",
    "find_row",
    "find_rows",
    "full_names",
    "intern",
    "negations",
    "prepare_typed",
    "read_amount",
    "read_dates",
    "read_typed",
    "standard_form",
    "stop_words",
    "table_pin",
    "typed_pins",
]


@stsframe.hookimpl
def stsframe_tokenizers() -> dict[str, type]:
    return {"words": Words}
