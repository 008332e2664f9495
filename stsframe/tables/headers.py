"""Whether a row names the columns, judged by its form alone, so that any language will do."""

import re
from collections import defaultdict
from collections.abc import Sequence

from stsframe.tables.cells import NUMBER, as_text, is_blank
from stsframe.tables.table import Row, name_key

OWN_NAMES = {1: ["text"], 2: ["text_a", "text_b"]}
"""What the columns of a file without a header are called."""

_NAME = re.compile(r"[^\s\d,.!?。]+( [^\s\d,.!?。]+){0,2}( ?[\dab])?", re.IGNORECASE)
# These only spare the user a message: no row is taken for a header because of them.
_USUAL = re.compile(
    r"[ab]|((left|right|first|last|full|product|company) )?(id|text|sentence|question|answer|query"
    r"|name|title|description|address|email|phone|city|date|price|sku|label|score|source|claim"
    r"|context|document|summary|response|premise|hypothesis)( ?[12]| [ab])?|left|right"
)


def holds(row: Row, names: Sequence[str]) -> bool:
    """Whether a row has one of the names that the user gave."""
    return bool({name_key(name) for name in names if not name.isdecimal()} & set(_keys(row)))


def is_certain(rows: Sequence[Row], names: Sequence[str]) -> bool:
    """Whether the first row is a header beyond doubt: by the user's word, or by two signs.

    A usual name is one sign, and so is a word above a column of numbers.
    """
    if holds(rows[0], names):
        return True
    keys = list(filter(None, _keys(rows[0])))
    usual = sum(bool(_USUAL.fullmatch(key)) for key in keys)
    if usual == len(keys):
        return len(rows) > 1 and keys not in (["a"], ["b"])
    numeric = sum(_tops_numbers(*column) for column in _columns(rows) if len(column[1]) > 1)
    return are_names(rows[0]) and usual + numeric >= 2


def is_conventional(row: Row, names: Sequence[str]) -> bool:
    """Whether a row has a name that was given, `text`, or two such as `Satz 1` and `Satz 2`."""
    return holds(row, [*names, *OWN_NAMES[1]]) or bool(numbered_pairs(_keys(row)))


def numbered_pairs(keys: Sequence[str]) -> list[list[int]]:
    """The places of short names that differ only in a last 1 and 2, or a and b, in that order."""
    stems: dict[str, dict[str, int]] = defaultdict(dict)
    for place, key in enumerate(keys):
        if key.count(" ") < 3:
            stems[key[:-1]][key[-1:]] = place
    return [
        [ends[one], ends[two]]
        for ends in stems.values()
        for one, two, three in ("123", "abc")
        if one in ends and two in ends and three not in ends
    ]


def are_names(row: Row) -> bool:
    """Whether every filled cell is a few words without figures or a sentence's punctuation."""
    return all(_NAME.fullmatch(key) for key in _keys(row) if key)


def are_words(row: Row) -> bool:
    return all(len(as_text(cell).split(None, 1)) < 2 for cell in row.cells)


def tops_numbers(rows: Sequence[Row]) -> bool:
    """Whether the first row has words above a column of numbers."""
    return any(_tops_numbers(*column) for column in _columns(rows))


def _tops_numbers(top: str, below: list[str]) -> bool:
    return bool(top and below and not NUMBER.fullmatch(top) and all(map(NUMBER.fullmatch, below)))


def is_evident(rows: Sequence[Row], names: Sequence[str]) -> bool:
    """Whether the first row plainly differs from those below, as names do from data."""
    if is_conventional(rows[0], names):
        return True
    if not are_names(rows[0]):
        return len(rows) > 2 and tops_numbers(rows)
    return tops_numbers(rows) or any(_is_shorter(*column) for column in _columns(rows))


def is_possible(rows: Sequence[Row], names: Sequence[str]) -> bool:
    """Whether the first row may be a header. A spreadsheet's is, unless it reads like data."""
    if is_evident(rows, names):
        return True
    if len(rows) == 1:  # one text or a pair of them is a whole job
        return len(list(filter(None, _keys(rows[0])))) > 2 and are_names(rows[0])
    columns = [(top, below) for top, below in _columns(rows) if top]
    for top, below in columns:
        numbered = re.search(r"\d", top) and _shape(top) in map(_shape, below)
        if not numbered and len(top.split(None, 1)) == 1 and "。" not in top:
            return True
    # Short phrases are as good names as data. Only those in lower case throughout are let be.
    lower = all(text[0].islower() for top, below in columns for text in [top, *below[:1]])
    return (are_names(rows[0]) and not lower) or tops_numbers(rows)


def _keys(row: Row) -> list[str]:
    return [name_key(as_text(cell)[:500]) for cell in row.cells]


def _columns(rows: Sequence[Row]) -> list[tuple[str, list[str]]]:
    """Each cell of the first row, with the filled cells below it."""
    below: list[list[str]] = [[] for _ in rows[0].cells]
    for row in rows[1:]:
        for cells, cell in zip(below, row.cells, strict=False):
            if not is_blank(cell):
                cells.append(as_text(cell).strip())
    return [(as_text(top).strip(), cells) for top, cells in zip(rows[0].cells, below, strict=True)]


def _is_shorter(top: str, below: list[str]) -> bool:
    """Whether nearly all texts below have twice the words, or more."""
    words = len(top.split())
    longer = sum(len(text.split(None, 2 * words)) >= 2 * words for text in below)
    return bool(top and below) and longer >= 0.8 * len(below)


def _shape(text: str) -> str:
    return re.sub(r"\d[\d.,]*", "0", text)
