"""One record for a group of rows, in which no filled field is lost."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from stsframe.tables.cells import as_text, is_blank
from stsframe.text.columns import block_key


def values(cells: Sequence[Any]) -> Counter[str]:
    """How often each filled value occurs, whatever its case and spacing."""
    return Counter(block_key(as_text(cell)) for cell in cells if not is_blank(cell))


def chosen(cells: Sequence[Any], favour: Sequence[Any]) -> Any:
    """Of the filled cells of the most favoured rows: the commonest value, then the fullest."""
    filled = [(rank, cell) for rank, cell in zip(favour, cells, strict=True) if not is_blank(cell)]
    if len(filled) < 2:
        return filled[0][1] if filled else cells[0]
    counts, spellings = values(cells), Counter(map(as_text, cells))

    def merit(option: tuple[Any, Any]) -> tuple[Any, ...]:
        text = as_text(option[1])
        return option[0], counts[block_key(text)], len(text.strip()), spellings[text], text

    return max(filled, key=merit)[1]
