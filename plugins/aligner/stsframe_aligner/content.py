"""Which tokens are content words, stop words and punctuation."""

import numpy as np
from numpy.typing import NDArray

import stsframe

PUNCTUATION, STOP, CONTENT = range(3)

_OPEN_CLASSES = {"NOUN", "PROPN", "VERB", "ADJ", "NUM"}


def word_kinds(tokens: stsframe.Tokens) -> NDArray[np.int64]:
    """Each token's kind. Stop lists hold words such as `two` and `call`, which tags win back."""
    forms, stop = tokens.strings("form"), tokens.array("stop")
    word = np.array([any(map(str.isalnum, form)) for form in forms.values], bool)[forms.ids]
    if "pos" in tokens.layers:
        pos = tokens.strings("pos")
        stop = stop & ~np.array([name in _OPEN_CLASSES for name in pos.values], bool)[pos.ids]
    return np.where(word, np.where(stop, STOP, CONTENT), PUNCTUATION)
