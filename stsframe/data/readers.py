"""Readers for the benchmarks' formats. Each fault is reported with its file and line."""

import csv
import io
import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from stsframe.runtime.errors import UserError, unknown
from stsframe.text.dataset import Dataset

Row = tuple[int, list[str]]
_SICK_COLUMNS = ["pair_ID", "sentence_A", "sentence_B", "relatedness_score", "entailment_judgment"]
_SICK_LABELS = ("NEUTRAL", "ENTAILMENT", "CONTRADICTION")


def _fault(path: Path, line: int, message: object) -> UserError:
    return UserError(f"{path}, line {line}: {message}")


def _text(path: Path) -> str:
    content = path.read_bytes()
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise _fault(path, line, "this is not UTF-8 text") from None


def _rows(path: Path, widths: Sequence[int], separator: str = "\t") -> Iterator[Row]:
    """Numbered rows, without the empty ones. The tab-separated benchmarks have no quoting."""
    quoting: Any = csv.QUOTE_NONE if separator == "\t" else csv.QUOTE_MINIMAL
    rows = csv.reader(io.StringIO(_text(path), newline=""), delimiter=separator, quoting=quoting)
    try:
        for row in rows:
            if any(cell.strip() for cell in row):
                if len(row) not in widths:
                    kind = "tab" if separator == "\t" else f"'{separator}'"
                    found = f"expected {widths[0]} fields separated by {kind}, found {len(row)}"
                    raise _fault(path, rows.line_num, found)
                yield rows.line_num, row
    except csv.Error as error:
        raise _fault(path, rows.line_num, error) from None


def _score(path: Path, line: int, cell: str, scale: Sequence[float] | None) -> float:
    try:
        score = float(cell.replace(",", "."))
    except ValueError:
        score = math.nan
    if not math.isfinite(score):
        raise _fault(path, line, f"the score {cell[:40]!r} is not a number")
    if scale and not scale[0] <= score <= scale[1]:
        raise _fault(path, line, f"the score {cell} is outside {scale[0]:g} to {scale[1]:g}")
    return score


def sick(path: Path, scale: Sequence[float] | None = None) -> Dataset:
    """SICK's format: a header, then id, two sentences, relatedness and entailment."""
    rows = list(_rows(path, [5]))
    if rows and [cell.strip().lower() for cell in rows[0][1]] != [*map(str.lower, _SICK_COLUMNS)]:
        raise _fault(path, rows[0][0], f"expected the header {' '.join(_SICK_COLUMNS)}")
    seen = set()
    for line, row in rows[1:]:
        row[0], row[4] = row[0].strip(), row[4].strip().upper()
        if row[4] not in _SICK_LABELS:
            raise _fault(path, line, unknown("label", row[4], _SICK_LABELS))
        if row[0] in seen:
            raise _fault(path, line, f"the pair_ID {row[0]} occurs twice")
        seen.add(row[0])
    ids, a, b, labels = ([row[i] for _, row in rows[1:]] for i in (0, 1, 2, 4))
    return Dataset(ids, a, b, [_score(path, line, row[3], scale) for line, row in rows[1:]], labels)


def delimited(
    path: Path,
    gold: Path | None = None,
    *,
    texts: Sequence[int] = (1, 2),
    score: int | None = 0,
    label: int | None = None,
    positive: str | int | None = None,
    widths: Sequence[int] = (3,),
    separator: str = "\t",
    scale: Sequence[float] | None = None,
) -> Dataset:
    """Rows with no header. `texts`, `score` and `label` count columns from 0.

    A row without gold is skipped. `widths` are the allowed numbers of fields. A second file holds
    the scores, one a line, or with `score: null` the labels. The label that is `positive` makes the
    gold yes and no. A label in the score's column takes its place.
    """
    if positive is not None or (label == score and gold is None):
        score = None
    scored, second = score is not None, "label" if score is None else "score"
    places = {kind: at for kind, at in [("score", score), ("label", label)] if at is not None}
    if gold:
        places.pop(second, None)
    elif not places or (positive is not None and label is None):
        raise UserError(f"{path}: name a column as score, or as label")
    if max(*texts, *places.values()) >= min(widths):
        raise UserError(
            f"{path}: texts, score and label must name columns within widths={list(widths)}"
        )
    rows = list(_rows(path, widths, separator))
    cells = {kind: [(n, row[at].strip()) for n, row in rows] for kind, at in places.items()}
    if gold:
        cells[second] = [(line, row[0].strip()) for line, row in _rows(gold, [1])]
        if len(cells[second]) != len(rows):
            raise UserError(
                f"{path} has {len(rows)} pairs, but {gold} has {len(cells[second])} {second}s"
            )
    kept = [k for k in range(len(rows)) if all(column[k][1] for column in cells.values())]
    scores = [_score(gold or path, *cells["score"][k], scale) for k in kept] if scored else None
    labels = [cells["label"][k][1] for k in kept] if "label" in cells else None
    if labels and positive is not None:
        if len(set(labels)) > 2 or (len(set(labels)) == 2 and str(positive) not in labels):
            found = ", ".join(sorted(set(labels))[:10])
            raise UserError(f"{path}: positive must be one of two labels, and it has: {found}")
        scores = [float(one == str(positive)) for one in labels]
    a, b = ([rows[k][1][place] for k in kept] for place in texts[:2])
    return Dataset([str(rows[k][0]) for k in kept], a, b, scores, labels)


def alignments(path: Path) -> Dataset:
    """JSON records of tokenised `source` and `target`, with `sureAlign` links such as `3-0`."""
    try:
        records = json.loads(_text(path), strict=False)
    except json.JSONDecodeError as error:
        raise _fault(path, error.lineno, error.msg) from None
    sources, targets, links = [], [], []
    for number, record in enumerate(records if isinstance(records, list) else [records], 1):
        try:
            source, target = record["source"].split(), record["target"].split()
            places = (link.split("-") for link in record["sureAlign"].split())
            sure = frozenset((int(i), int(j)) for i, j in places)
        except (KeyError, TypeError, AttributeError, ValueError):
            raise UserError(
                f"{path}, record {number}: needs source, target and sureAlign"
            ) from None
        if any(i >= len(source) or j >= len(target) for i, j in sure):
            raise UserError(f"{path}, record {number}: a link points past the end of its text")
        sources.append(" ".join(source))
        targets.append(" ".join(target))
        links.append(sure)
    return Dataset([str(n + 1) for n in range(len(links))], sources, targets, links=links)
