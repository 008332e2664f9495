"""Cuts a text that is too long for an encoder into windows that together hold all of it."""

import itertools
from collections.abc import Sequence
from typing import Any

# A window that starts inside a word may take a few more tokens than it had in the whole text.
SLACK = 12


def token_starts(tokenizer: Any, texts: Sequence[str]) -> list[list[int]]:
    """Where each token of each text starts."""
    if not texts:
        return []
    encoded = tokenizer(
        list(texts), add_special_tokens=False, truncation=False, return_offsets_mapping=True
    )
    return [[start for start, _ in offsets] for offsets in encoded["offset_mapping"]]


def count(tokens: int, limit: int) -> int:
    """How many windows it takes."""
    return 1 if tokens <= limit else -(-tokens // max(limit - SLACK, limit // 2))


def cut(text: str, starts: Sequence[int], windows: int) -> list[str]:
    """`windows` consecutive pieces with about equal numbers of tokens."""
    inner = [starts[len(starts) * k // windows] if starts else 0 for k in range(1, windows)]
    return [text[start:end] for start, end in itertools.pairwise([0, *inner, len(text)])]
