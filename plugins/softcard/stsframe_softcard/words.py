"""What the extractors read from tokens."""

import numpy as np
from numpy.typing import NDArray

from stsframe import Strings, Tokens

PARSER = {"name": "spacy", "entities": False}


def text_of(tokens: Tokens) -> NDArray[np.int32]:
    """The number of each token's text."""
    return np.repeat(np.arange(len(tokens), dtype=np.int32), np.diff(tokens.bounds))


def is_word(words: Strings) -> NDArray[np.bool_]:
    """Whether each token has a letter or a digit."""
    found = [word.isalnum() or any(map(str.isalnum, word)) for word in words.values]
    return np.array(found, bool)[words.ids]
