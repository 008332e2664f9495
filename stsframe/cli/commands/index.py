"""`stsframe index`"""

import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from stsframe.cli.commands import options as shared
from stsframe.components.hookspecs import Command
from stsframe.runtime.errors import UserError
from stsframe.scoring.scorer import load_scorer
from stsframe.tables.cells import as_text, plain
from stsframe.tables.columns import Blanks, find_column, split_names, text_columns, texts_in

log = logging.getLogger(__name__)


def _configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a file of texts, or - for standard input")
    add("-o", "--output", required=True, type=Path, metavar="DIR", help="the index's folder")
    add("--id", metavar="COLUMN", help="the column of ids (default: the row numbers)")
    add(
        "--label", metavar="COLUMN", help="rows that agree in it share an answer, and are no rivals"
    )
    shared.add_reading(parser, "X", "the column of texts")
    shared.add_model(parser)


def _run(options: Namespace) -> None:
    from stsframe.link import index, index_storage

    index_storage.INDEX.check(options.output)
    names = split_names(options.columns)
    marks = [name for name in (options.id, options.label) if name]
    with shared.table(options, options.file, 1, [*names, *marks]) as table:
        keys = [find_column(table, name) for name in marks]
        [place] = text_columns(table, 1, names, () if names else keys)
        rows = list(table.rows)
    if not rows:
        raise UserError(f"{table.name} has no rows to index")
    ids: list[Any] = [
        as_text(row.cells[keys[0]]).strip() if options.id else row.number for row in rows
    ]
    if "" in ids:
        raise UserError(f"{table.name}: row {rows[ids.index('')].number} has no '{options.id}'")
    texts, blanks = texts_in(table, rows, place), Blanks()
    labels = [as_text(row.cells[keys[-1]]) for row in rows] if options.label else None
    contents = index.contents_of(load_scorer(options.model), texts, ids, labels)
    contents.columns = [name for i, name in enumerate(table.names) if i != place]
    for key, row, text in zip(ids, rows, texts, strict=True):
        if contents.columns:
            contents.cells[key] = [plain(cell) for i, cell in enumerate(row.cells) if i != place]
        if text is None:
            blanks.add(row)
    index_storage.write(options.output, contents)
    blanks.warn(table, "a blank text", "never matched")
    log.info("indexed %s rows; use: stsframe match FILE %s", f"{len(rows):,}", options.output)


COMMAND = Command("save a file's texts as an index, for match to search", _configure, _run)
