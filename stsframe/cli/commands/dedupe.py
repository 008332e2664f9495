"""`stsframe dedupe`"""

import logging
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from stsframe.cli.commands import options as shared
from stsframe.cli.commands import records
from stsframe.components.hookspecs import Command
from stsframe.scoring.scorer import load_scorer
from stsframe.tables.output import extended, write_table
from stsframe.tables.overwriting import check_outputs
from stsframe.tables.table import Field, Row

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
    records.add_cuts(parser, "a duplicate")
    add("--conflicts", metavar="KINDS", help="the kinds that keep texts apart, or all, or none")
    add("--list-conflicts", type=Path, metavar="OUT", help="write the pairs that were kept apart")
    records.add_rules(parser)
    shared.add_writing(parser)
    shared.add_reading(parser, "X", "the column of texts")
    shared.add_model(parser)
    shared.add_scheduler(parser)


def _run(options: Namespace) -> None:
    from stsframe.link.dedupe import Grouping
    from stsframe.link.linkage import Linkage

    check_outputs([options.file], [options.output, options.list_conflicts])
    scorer = load_scorer(options.model)
    file = records.read(options, options.file, records.chosen(options, scorer))
    table, rows, _ = file
    linkage = Linkage(
        scorer, [file.source], records.job(options, records.chosen(options, scorer, [file]))
    )
    with linkage.comparison.on(options.scheduler):
        grouping = Grouping(linkage)
        members, kept_apart = grouping.members(options.evidence), grouping.kept_apart()

    def line(row: Row, one: Any) -> list[Any]:
        first, link = (
            None if i is None else rows[i].number for i in (one.duplicate_of, one.linked_to)
        )
        told = [link, one.evidence] * options.evidence
        return [
            *row.cells,
            one.group,
            first,
            shared.shown(one.score),
            *told,
            shared.shown(one.confidence),
        ]

    lines = (
        list(map(line, rows[i : i + 4096], members[i : i + 4096]))
        for i in range(0, len(rows), 4096)
    )
    told = [Field("linked_to", int), records.EVIDENCE] * options.evidence
    fields = extended(table.fields, [*_FIELDS, *told, Field("confidence", float)])
    write_table(options.output, fields, lines, table.style, not options.keep_formulas)
    file.warn_of_blanks([one.group is None for one in members], "kept, in no group")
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
            [[rows[i].number, one, rows[j].number, other, found]]
            for (i, j), found in kept_apart.items()
            for one, other in [linkage.comparison.words(linkage.rows.record[[i, j]])]
        )
        write_table(options.list_conflicts, _APART, apart, table.style, not options.keep_formulas)


COMMAND = Command("group the rows of a file that say the same", _configure, _run)
