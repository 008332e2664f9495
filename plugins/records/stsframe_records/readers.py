"""The reader of labelled pairs of records, as the Magellan benchmarks give them."""

import csv
from pathlib import Path

from stsframe import Dataset, UserError, record_text


def _rows(path: Path, needed: list[str]) -> list[dict[str, str]]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file, restval=""))
    except (UnicodeDecodeError, csv.Error) as error:
        raise UserError(f"{path} is not a CSV file in UTF-8: {error}") from None
    if not rows or set(needed) - set(rows[0]):
        raise UserError(f"{path} needs rows with the columns {', '.join(needed)}")
    return rows


def record_pairs(left: Path, right: Path, pairs: Path) -> Dataset:
    """Two CSV tables with an `id` column, and a third of `ltable_id`, `rtable_id` and `label`."""
    tables = [
        {row.pop("id"): record_text(list(row), row.values()) for row in _rows(path, ["id"])}
        for path in (left, right)
    ]
    rows = _rows(pairs, ["ltable_id", "rtable_id", "label"])
    for number, row in enumerate(rows, 2):
        if row["ltable_id"] not in tables[0] or row["rtable_id"] not in tables[1]:
            raise UserError(f"{pairs}, row {number}: no record has that id")
        if row["label"] not in ("0", "1"):
            raise UserError(f"{pairs}, row {number}: the label must be 0 or 1")
    return Dataset(
        [str(number) for number in range(2, len(rows) + 2)],
        [tables[0][row["ltable_id"]] for row in rows],
        [tables[1][row["rtable_id"]] for row in rows],
        [float(row["label"]) for row in rows],
        ["yes" if row["label"] == "1" else "no" for row in rows],
    )
