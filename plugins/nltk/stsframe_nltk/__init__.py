"""A tokenizer with stems and stop words, from NLTK and Snowball."""

import stsframe
from stsframe_nltk.tokenizer import NltkTokenizer

__all__ = ["NltkTokenizer"]


@stsframe.hookimpl
def stsframe_tokenizers() -> dict[str, type]:
    return {"nltk": NltkTokenizer}
