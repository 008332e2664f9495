"""What one cell holds, as text or as a number."""

import json
import math
import re
from dataclasses import dataclass
from typing import Any

NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
"""A number whose mark could as well stand between the thousands."""
_PADDED = re.compile("00+")


@dataclass(frozen=True, slots=True)
class Stored:
    """A value with what its own format needs to write it back as it was."""

    value: Any
    number_format: str = ""
    """How a spreadsheet shows it, such as `0%`."""
    scalar: Any = None
    """The Arrow value, where Python has no type as precise."""


def plain(cell: Any) -> Any:
    """A cell for any other format. A code such as 00501 keeps its zeros, and so becomes text."""
    if not isinstance(cell, Stored):
        return cell
    if type(cell.value) is int and cell.value >= 0 and _PADDED.fullmatch(cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return cell.value


def is_blank(cell: Any) -> bool:
    if isinstance(cell, str):
        return not cell or cell.isspace()
    return cell is None or (isinstance(cell, float) and math.isnan(cell))


def as_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, Stored):
        return as_text(plain(cell))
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
