"""A tokenizer that needs no download, and the reading of values, terms and names for everybody."""

import stsframe
from stsframe_words.cells import Date, read_amount, read_dates
from stsframe_words.equivalents import equivalents
from stsframe_words.lists import (
    NEGATORS,
    full_names,
    is_given_name,
    negations,
    standard_form,
    stop_words,
)
from stsframe_words.ngrams import Ngrams
from stsframe_words.packing import Packed, StringTable
from stsframe_words.pins import table_pin
from stsframe_words.reading import Typed, prepare_typed, read_typed, typed_pins
from stsframe_words.tokenizer import Words
from stsframe_words.values import Value
from stsframe_words.vocabulary import Shape, Term

__all__ = [
    "NEGATORS",
    "Date",
    "Ngrams", "Packed",
    "Shape",
    "StringTable",
    "Term",
    "Typed",
    "Value",
    "Words",
    "equivalents",
    "full_names",
    "is_given_name",
    "negations",
    "prepare_typed",
    "read_amount",
    "read_dates",
    "read_typed",
    "standard_form",
    "stop_words",
    "table_pin",
    "typed_pins",
]  # fmt: skip


@stsframe.hookimpl
def stsframe_tokenizers() -> dict[str, type]:
    return {"words": Words}
