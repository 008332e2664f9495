"""A compiled tokenizer that needs no download."""

import stsframe
from stsframe_words.pins import table_pin
from stsframe_words.table import StringTable, find_row
from stsframe_words.tokenizer import Words

__all__ = ["StringTable", "Words", "find_row", "table_pin"]


@stsframe.hookimpl
def stsframe_tokenizers() -> dict[str, type]:
    return {"words": Words}
