"""From the scanner's tokens to words, where spaces do not show them."""

import re
from collections.abc import Sequence

import numpy as np

import stsframe
from stsframe_words.reading import read_tokens

_ELISION = re.compile(r"(?<=[^\W\d]['’])(?=[^\W\d])")


def cut(
    texts: Sequence[str], spoken: Sequence[stsframe.Language], tokens: stsframe.Tokens
) -> list[list[tuple[int, int]]]:
    """Each text's words, as starts and ends.

    The scanner takes a Thai phrase for one token, and each Chinese character for one. Characters
    that make a value, a negation or an opposite stay apart, since that is how they are listed.
    """
    typed = read_tokens(texts, tokens, "any")
    size, listed = typed.size, np.zeros(len(typed.size) + 1, np.bool_)
    in_name = typed.is_term_of("name")  # the 北 of 北京
    for first in np.flatnonzero((size > 0) & ~in_name).tolist():
        listed[first : first + size[first]] = True
    found = []
    for number, (text, language) in enumerate(zip(texts, spoken, strict=True)):
        words = list(stsframe.Language.unspaced_words(text))
        inner = {at for start, end in words for at in range(start + 1, end)}
        breaks = {at for word in words for at in word}
        breaks |= {one.start() for one in _ELISION.finditer(text)} if language.elides else set()
        spans: list[tuple[int, int]] = []
        for t in range(tokens.bounds[number], tokens.bounds[number + 1]):
            start, end = int(tokens.start[t]), int(tokens.end[t])
            cuts = [at for at in range(start + 1, end) if at in breaks] if breaks else []
            if start in inner and spans and not (listed[t] or listed[t - 1]):
                start = spans.pop()[0]
            spans += zip([start, *cuts], [*cuts, end], strict=True)
        found.append(spans)
    return found
