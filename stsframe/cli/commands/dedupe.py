"""`stsframe dedupe`"""

import logging
from argparse import ArgumentParser, Namespace

from stsframe.cli.commands import options as shared
from stsframe.components.hookspecs import Command
from stsframe.model import load
from stsframe.tables.columns import Blanks, split_names, text_columns, texts_in
from stsframe.tables.output import check_output, extended, write_table
from stsframe.tables.table import Field, batches

log = logging.getLogger(__name__)

_FIELDS = [Field("group", int), Field("duplicate_of", int), Field("score", float)]


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file of texts, or - for standard input")
    shared.add_threshold(parser, "a duplicate")
    parser.add_argument(
        "--merge-conflicts", action="store_true", help="group texts even if they conflict"
    )
    shared.add_writing(parser)
    shared.add_reading(parser, "X", "the column of texts")
    shared.add_model(parser)


def _run(options: Namespace) -> None:
    check_output(options.output, [options.file])
    names = split_names(options.columns)
    with shared.table(options, options.file, 1, names) as table:
        [place] = text_columns(table, 1, names)
        rows = list(table.rows)
    texts = texts_in(table, rows, place)
    members = load(options.model).dedupe(
        texts, threshold=options.threshold, merge_conflicts=options.merge_conflicts
    )
    blanks = Blanks()
    for row, (group, first, score) in zip(rows, members, strict=True):
        row.cells.extend(
            [group, None if first is None else rows[first].number, shared.shown(score)]
        )
        if group is None:
            blanks.add(row)
    lines = ([row.cells for row in batch] for batch in batches(rows, 4096))
    fields = extended(table.fields, _FIELDS)
    write_table(options.output, fields, lines, table.style, not options.keep_formulas)
    blanks.warn(table, "a blank text", "kept, in no group")
    duplicates = sum(member.duplicate_of is not None for member in members)
    log.info("duplicates: %s of %s rows", f"{duplicates:,}", f"{len(rows):,}")


COMMAND = Command("group the rows of a file that say the same", _configure, _run)
