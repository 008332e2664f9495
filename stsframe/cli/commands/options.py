"""The options that several subcommands share."""

import math
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from stsframe.tables.columns import texts_in
from stsframe.tables.decoding import ERRORS
from stsframe.tables.input import open_table
from stsframe.tables.table import Row, Table
from stsframe.text.columns import block_key


def add_model(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        default="default",
        metavar="NAME_OR_DIR",
        help="default, balanced, multilingual, best, or the folder of a saved model or a run",
    )


def add_reading(parser: ArgumentParser, columns: str, about: str) -> None:
    parser.add_argument("--columns", metavar=columns, help=f"{about}, by name or number")
    parser.add_argument("--sheet", action="append", help="a workbook's sheet, by name or number")
    add_decoding(parser)
    parser.add_argument(
        "--separator",
        action="append",
        metavar="CHAR",
        help="what stands between cells: one character, tab, or none (default: detected)",
    )
    parser.add_argument(
        "--header", action=BooleanOptionalAction, help="whether the first row names the columns"
    )


def add_decoding(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", action="append", help="such as cp1250 (default: detected)")
    parser.add_argument(
        "--encoding-errors",
        choices=ERRORS,
        help="replace: read on past bytes that the encoding lacks (default: strict)",
    )


def add_writing(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=lambda name: None if name == "-" else Path(name),
        metavar="OUT",
        help="a .csv, .tsv, .xlsx, .jsonl, .parquet or .txt file (default: standard output)",
    )
    parser.add_argument(
        "--keep-formulas",
        action="store_true",
        help="put no apostrophe before a CSV or TSV cell that would start a formula",
    )


def add_set(parser: ArgumentParser, example: str) -> None:
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help=f"choose a step of the job or change a setting, as in --set {example}",
    )


def add_scheduler(parser: ArgumentParser) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def number(text: str) -> float:
    return float(text.replace(",", "."))


def table(
    options: Namespace, path: str, texts: int, names: Sequence[str], which: int = -1
) -> AbstractContextManager[Table]:
    """Open a file. Of options that were given twice, `which` is this file's."""
    return open_table(
        path,
        texts=texts,
        names=names,
        sheet=_own(options.sheet, which),
        encoding=_own(options.encoding, which),
        encoding_errors=options.encoding_errors,
        separator=_own(options.separator, which),
        header=options.header,
    )


def blocks(table: Table, rows: Sequence[Row], place: int) -> list[str]:
    return [block_key(text or "") for text in texts_in(table, rows, place)]


def _own(given: list[str] | None, which: int) -> str | None:
    return given[which] if given else None


def shown(score: float | None) -> float | None:
    """A score as a file holds it."""
    return None if score is None or math.isnan(score) else round(score, 4) + 0.0
