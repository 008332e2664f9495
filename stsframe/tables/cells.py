"""What one cell holds, as text or as a number."""

import json
import math
import re
from typing import Any

NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
"""A number whose mark could as well stand between the thousands."""


def is_blank(cell: Any) -> bool:
    if isinstance(cell, str):
        return not cell or cell.isspace()
    return cell is None or (isinstance(cell, float) and math.isnan(cell))


def as_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if is_blank(cell):
        return ""
    if isinstance(cell, list | dict | bool):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return str(cell)


def as_number(cell: Any, decimal: str = ".") -> float | None:
    """The cell's finite value, or None. 1,500 and 1.500 count only with the `decimal` mark."""
    text = as_text(cell).strip()
    if not NUMBER.fullmatch(text) or (GROUPED.fullmatch(text) and decimal not in text):
        return None
    value = float(text.replace(",", "."))
    return value if math.isfinite(value) else None


def extent(cells: list[Any]) -> int:
    """How many cells there are up to the last that is filled."""
    width = len(cells)
    while width and is_blank(cells[width - 1]):
        width -= 1
    return width
