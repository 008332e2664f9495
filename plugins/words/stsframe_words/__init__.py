"""A compiled tokenizer that needs no download."""

import stsframe
from stsframe_words.tokenizer import Words

__all__ = ["Words"]


@stsframe.hookimpl
def stsframe_tokenizers() -> dict[str, type]:
    return {"words": Words}
