"""`stsframe dedupe`"""

import logging
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from stsframe.cli.commands import options as shared
from stsframe.components.hookspecs import Command
from stsframe.runtime.errors import UserError
from stsframe.scoring.scorer import load_scorer
from stsframe.tables.columns import Blanks, find_column, split_names, text_columns, texts_in
from stsframe.tables.output import check_output, extended, write_table
from stsframe.tables.table import Field, batches
from stsframe.text.columns import tidy_column

log = logging.getLogger(__name__)

_FIELDS = [Field("group", int), Field("duplicate_of", int), Field("score", float)]


_APART = [
    Field("left_row", int),
    Field("left_text", str),
    Field("right_row", int),
    Field("right_text", str),
    Field("conflict", str),
]


def _configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a file of texts, or - for standard input")
    shared.add_threshold(parser, "a duplicate")
    add("--conflicts", metavar="KINDS", help="the kinds that keep texts apart, or all, or none")
    add("--merge-conflicts", action="store_true", help="the same as --conflicts none")
    add("--list-conflicts", type=Path, metavar="OUT", help="write the pairs that were kept apart")
    shared.add_block(parser)
    shared.add_writing(parser)
    shared.add_reading(parser, "X", "the column of texts")
    shared.add_model(parser)
    shared.add_scheduler(parser)


def _run(options: Namespace) -> None:
    from stsframe.search.dedupe import dedupe

    check_output(options.output, [options.file])
    check_output(options.list_conflicts, [options.file])
    if options.output and options.list_conflicts == options.output:
        raise UserError("--list-conflicts needs another file than --output")
    names, blocks = split_names(options.columns), [options.block] if options.block else []
    with shared.table(options, options.file, 1, names + blocks) as table:
        block = [find_column(table, name) for name in blocks]
        [place] = text_columns(table, 1, names, block)
        rows = list(table.rows)
    texts = texts_in(table, rows, place)
    members, kept_apart = dedupe(
        load_scorer(options.model),
        tidy_column(texts),
        options.threshold,
        "none" if options.merge_conflicts else options.conflicts,
        shared.blocks(table, rows, block[0]) if block else None,
        options.scheduler,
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
    if kept_apart:
        kinds = Counter(kind for found in kept_apart.values() for kind in found.split())
        log.info(
            "pairs kept apart by a conflict: %s (%s); see --list-conflicts and --conflicts",
            f"{len(kept_apart):,}",
            ", ".join(f"{kind} {count:,}" for kind, count in kinds.most_common()),
        )
    if options.list_conflicts:
        apart = (
            [[rows[i].number, texts[i], rows[j].number, texts[j], found]]
            for (i, j), found in kept_apart.items()
        )
        write_table(options.list_conflicts, _APART, apart, table.style, not options.keep_formulas)


COMMAND = Command("group the rows of a file that say the same", _configure, _run)
