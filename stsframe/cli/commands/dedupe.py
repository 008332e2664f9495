"""`stsframe dedupe`"""

import logging
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from stsframe.cli.commands import options as shared
from stsframe.cli.commands import records
from stsframe.components.hookspecs import Command
from stsframe.scoring.records import field_names
from stsframe.scoring.scorer import load_scorer
from stsframe.tables.columns import Blanks, find_column, split_names, text_columns, texts_in
from stsframe.tables.output import extended, write_table
from stsframe.tables.overwriting import check_outputs
from stsframe.tables.table import Field, batches
from stsframe.text.columns import tidy_column
from stsframe.text.records import record_words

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
    records.add_fields(parser, "these columns", evidence=True)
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

    check_outputs([options.file], [options.output, options.list_conflicts])
    names, blocks = split_names(options.columns), [options.block] if options.block else []
    scorer, compared = records.chosen(options, load_scorer(options.model))
    names = compared.left if compared else names
    with shared.table(options, options.file, 1, names + blocks) as table:
        block = [find_column(table, name) for name in blocks]
        places = [] if compared else text_columns(table, 1, names, block)
        rows = list(table.rows)
    rules = (
        options.threshold,
        "none" if options.merge_conflicts else options.conflicts,
        shared.blocks(table, rows, block[0]) if block else None,
        options.scheduler,
    )
    if compared:
        from stsframe.search.records.dedupe import dedupe as dedupe_records

        given = records.texts(table, rows, names, scorer)
        members, kept_apart, evidence = dedupe_records(scorer, given, *rules)
        texts: list[str | None] = [record_words(field_names(scorer.config), t) for t in given]
    else:
        texts = texts_in(table, rows, places[0])
        members, kept_apart = dedupe(scorer, tidy_column(texts), *rules)
    blanks = Blanks()
    for place, (row, (group, first, score)) in enumerate(zip(rows, members, strict=True)):
        row.cells.extend(
            [group, None if first is None else rows[first].number, shared.shown(score)]
        )
        if options.evidence:
            row.cells.append(evidence.get(place))
        if group is None:
            blanks.add(row)
    lines = ([row.cells for row in batch] for batch in batches(rows, 4096))
    fields = extended(table.fields, _FIELDS + [records.EVIDENCE] * options.evidence)
    write_table(options.output, fields, lines, table.style, not options.keep_formulas)
    blanks.warn(table, "only blank fields" if compared else "a blank text", "kept, in no group")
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
