"""What one cell holds, as text or as a number."""

import json
import math
import re
from typing import Any

NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")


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
    """The cell's finite value, or None. A comma is a decimal mark only where `decimal` says so."""
    text = as_text(cell).strip()
    if not NUMBER.fullmatch(text) or ("," in text and decimal != ","):
        return None
    value = float(text.replace(",", "."))
    return value if math.isfinite(value) else None


def extent(cells: list[Any]) -> int:
    """How many cells there are up to the last that is filled."""
    width = len(cells)
    while width and is_blank(cells[width - 1]):
        width -= 1
    return width
