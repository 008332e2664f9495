"""English words and phrases that mean the same in any context."""

import functools
from pathlib import Path


@functools.cache
def equivalents() -> dict[str, str]:
    """Each listed phrase's meaning: the first of its line, or empty if it adds nothing."""
    lines = Path(__file__).with_name("equivalents.txt").read_text("utf-8").splitlines()
    meanings = [line.split(", ") for line in lines if not line.startswith("#")]
    return {
        phrase: phrases[0] if number else ""
        for number, phrases in enumerate(meanings)
        for phrase in phrases
    }
