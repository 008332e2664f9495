"""The options that several subcommands share."""

import math
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from stsframe.tables.input import open_table
from stsframe.tables.table import Table


def add_model(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        default="default",
        metavar="NAME_OR_DIR",
        help="default, best, or the folder of a saved model or a run",
    )


def add_reading(parser: ArgumentParser, columns: str, about: str) -> None:
    parser.add_argument("--columns", metavar=columns, help=f"{about}, by name or number")
    parser.add_argument("--sheet", action="append", help="a workbook's sheet, by name or number")
    parser.add_argument(
        "--encoding", action="append", help="such as cp1251 (default: UTF-8, UTF-16 or cp1252)"
    )
    parser.add_argument(
        "--header", action=BooleanOptionalAction, help="whether the first row names the columns"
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


def add_scheduler(parser: ArgumentParser) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def add_threshold(parser: ArgumentParser, what: str) -> None:
    def number(text: str) -> float:
        return float(text.replace(",", "."))

    parser.add_argument(
        "--threshold",
        type=number,
        metavar="T",
        help=f"the least score of {what}, on the model's scale",
    )


def table(
    options: Namespace, path: str, texts: int, names: Sequence[str], which: int = -1
) -> AbstractContextManager[Table]:
    """Open a file. Of options that were given twice, `which` is this file's."""
    sheet, encoding = ((given or [None])[which] for given in (options.sheet, options.encoding))
    return open_table(
        path, texts=texts, names=names, sheet=sheet, encoding=encoding, header=options.header
    )


def shown(score: float | None) -> float | None:
    """A score as a file holds it."""
    return None if score is None or math.isnan(score) else round(score, 4) + 0.0
