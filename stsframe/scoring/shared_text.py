"""Setting aside the text with which two texts both start or end, since it is no evidence."""

import re

from rapidfuzz.distance import Postfix, Prefix

KEPT = 80
"""Characters: a shared stretch no longer than this stays, and this much of a longer sentence."""

_LAST_END = re.compile(r".*(?:[.!?:]\s|[\n。！？])(?=.)", re.S)
_FIRST_END = re.compile(r"[.!?]\s|[\n。！？]")
_SPACE = re.compile(r"\s")


def without_shared(a: str, b: str) -> tuple[str, str]:
    """Two texts from the sentence in which they first differ to that in which they last do."""
    if (shared := Prefix.similarity(a, b)) > KEPT:
        shared = min(shared, len(a) - 1, len(b) - 1)
        found = _LAST_END.match(a, shared - KEPT, shared + 1) or _SPACE.search(
            a, shared - KEPT, shared
        )
        start = found.end() if found else shared - KEPT
        a, b = a[start:], b[start:]
    if (shared := Postfix.similarity(a, b)) > KEPT:
        first = len(a) - shared
        found = _FIRST_END.search(a, first, first + KEPT) or _SPACE.search(a, first + KEPT - 20)
        cut = len(a) - min(found.end() if found else len(a), first + KEPT)
        a, b = a[: len(a) - cut], b[: len(b) - cut]
    return a.strip(), b.strip()
