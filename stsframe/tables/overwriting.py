"""What an output may replace: an earlier result, but no input, other output or unrelated file."""

import contextlib
import json
import os
import re
import sys
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from stsframe.runtime.errors import UserError, unknown
from stsframe.tables.table import SUFFIXES

_OUR_COLUMNS = {"conflict", "duplicate_of", "left_row", "weakest", "held_out_score"}
_OUR_COLUMNS |= {"held_out_label", "p_holm"}
# Pages from before 0.3 have no generator, but all define the same colours.
_OUR_PAGE = re.compile(r'<meta name="generator" content="stsframe">|light dark; --ink: ')
_START = 1 << 20


def check_outputs(
    inputs: Iterable[str | Path | None] = (),
    tables: Iterable[Path | None] = (),
    pages: Iterable[Path | None] = (),
    others: Iterable[Path | None] = (),
    columns: Collection[str] = (),
    first: str | None = None,
) -> None:
    """Refuse, before any work, outputs that cannot be written or that would lose a file.

    Give every path that a command reads or writes; None is skipped. A table may replace one that
    has a column that only results have, or one of `columns`, or that starts with `first`. `others`
    are outputs whose content the caller checks itself, such as a model's folder; no other output
    may lie inside one.
    """
    sheets, html, rest = ([path for path in paths if path] for paths in (tables, pages, others))
    outputs = [path for path in [*rest, *sheets, *html] if not _is_device(path)]
    given = [Path(name) for name in inputs if name and name != "-"]
    for place, path in enumerate(outputs):
        if any(_is_same(path, source) for source in given):
            raise UserError(f"{path} is also the input; write the result to another file")
        for earlier in outputs[:place]:
            if _is_same(path, earlier):
                raise UserError(f"two outputs would go to {path}; give each another file")
            if path.resolve().is_relative_to(earlier.resolve()):
                raise UserError(f"{path} must be outside {earlier}, which is also written")
    for path in sheets:
        _check_name(path, SUFFIXES, "output file")
        check_replaceable(path, lambda found: _is_result(found, {*_OUR_COLUMNS, *columns}, first))
    for path in html:
        _check_name(path, (".html", ".htm"), "file for a page")
        check_replaceable(path, lambda found: bool(_OUR_PAGE.search(start_of(found))))


def check_replaceable(path: Path, is_ours: Callable[[Path], bool]) -> None:
    """Refuse a file that has content which stsframe did not write."""
    if path.is_file() and path.stat().st_size and not is_ours(path):
        raise UserError(
            f"{path} exists, and is not just an earlier result; "
            "choose another name, or remove that file first"
        )


def start_of(path: Path) -> str:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(_START)


def _check_name(path: Path, suffixes: Collection[str], what: str) -> None:
    if path.is_dir():
        example = path / f"result{next(iter(suffixes))}"
        raise UserError(f"{path} is a folder; name a file, such as {example}")
    if path.suffix and path.suffix.lower() not in suffixes:
        raise unknown(f"kind of {what}", path.suffix, suffixes)


def _is_device(path: Path) -> bool:
    return path.is_char_device() or path.is_fifo()


def _is_same(one: Path, other: Path) -> bool:
    with contextlib.suppress(OSError):
        return one.samefile(other)
    names = [os.path.realpath(path) for path in (one, other)]
    return len(set(names if sys.platform == "linux" else map(str.casefold, names))) == 1


def _is_result(path: Path, marks: set[str], first: str | None) -> bool:
    """Whether a table has one of our columns, or is a lone header, which loses no row."""
    format, text = SUFFIXES.get(path.suffix.lower()), start_of(path)
    if len(text) < 80 and "\n" not in text.rstrip() and not text.startswith("{"):
        return True
    try:
        if format == "xlsx":
            from stsframe.tables import workbook

            names = workbook.only_header(path)
        elif format == "parquet":
            from stsframe.tables import parquet

            names = parquet.header(path)
        elif text.startswith("{"):
            names = list(json.loads(text.partition("\n")[0]))
        else:
            names = re.split(r"[,;|\t]", re.sub(r'"[^"]*"', "", text).partition("\n")[0])
    except ValueError:
        return False
    found = {re.sub(r"_\d+$", "", name) for name in names}
    return bool(found & marks) or names[:1] == [first] or _ends_in_score(names)


def _ends_in_score(names: list[str]) -> bool:
    """Pairs of records get a `score` after their `left_` and `right_` columns."""
    return "score" in names[-3:] and any(name.startswith("left_") for name in names)
