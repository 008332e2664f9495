"""`stsframe dedupe`"""

import dataclasses
import logging
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from stsframe.cli.commands import answers, master, records
from stsframe.cli.commands import options as shared
from stsframe.components.hookspecs import Command
from stsframe.runtime.errors import UserError
from stsframe.scoring.scorer import load_scorer
from stsframe.tables.output import extended, write_table
from stsframe.tables.overwriting import check_outputs
from stsframe.tables.table import Field, Row
from stsframe.text.tokens import Strings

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
    add("files", nargs="+", metavar="FILE", help="one file or several, or - for standard input")
    records.add_fields(parser, "these columns", evidence=True)
    records.add_cuts(parser, "a duplicate")
    add("--conflicts", metavar="KINDS", help="the kinds that keep texts apart, or all, or none")
    add("--list-conflicts", type=Path, metavar="OUT", help="write the pairs that were kept apart")
    records.add_rules(parser)
    add("--one-per-file", action="store_true", help="keep the rows of each file apart")
    answers.add_answers(parser)
    master.add_options(parser)
    shared.add_writing(parser)
    shared.add_reading(parser, "X", "the column of texts")
    shared.add_model(parser)
    shared.add_scheduler(parser)


def _run(options: Namespace) -> None:
    from stsframe.link import previous
    from stsframe.link.review import Review

    outputs = [options.output, options.list_conflicts, options.merged, options.list_disagreements]
    read = [*options.files, *options.answers, options.previous]
    check_outputs(read, outputs, columns=["other_values"], first=options.merged and "group")
    if (options.prefer_newest or options.prefer_source) and not any(outputs[2:]):
        raise UserError("--prefer-newest and --prefer-source are for --merged")
    if options.one_per_file and len(options.files) < 2:
        raise UserError("--one-per-file needs several files")
    scorer = load_scorer(options.model)
    given = records.chosen(options, scorer)
    file = records.stacked([records.read(options, path, given) for path in options.files])
    job = records.job(options, records.chosen(options, scorer, [file]))
    if options.one_per_file:
        job = dataclasses.replace(job, origins=Strings.intern(file.sources or []).ids.astype(int))
    named = options.answers or options.previous or options.id
    ids = answers.row_ids(options, file, job.fields) if named else []
    old = master.previous(options, file, job.fields, ids) if options.previous else None
    favour = master.favour(options, file) if any(outputs[2:]) else []
    review = Review(scorer, [file.source], job, answers.given(options.answers, [ids]))
    review.settle()
    if old:
        previous.keep(review.job, old)
    members, last = review.job.members(options.evidence), None
    if old:
        numbers, last, events = previous.numbered([one.group for one in members], old)
        members = [one._replace(group=numbers.get(one.group)) for one in members]
        for event in events:
            log.info("%s", event)
    style, guard = file.table.style, not options.keep_formulas
    write_table(options.output, *result(file, members, options.evidence, last), style, guard)
    if favour:
        master.write_merged(options, file, [one.group for one in members], favour)
    file.warn_of_blanks([one.group is None for one in members], "kept, in no group")
    _summarise(options, file, review, members)


def result(
    file: records.File, members: list[Any], evidence: bool, last: int | None = None
) -> tuple[list[Field], Any]:
    """The columns and the batches of lines. `last` is the last id that any run has given."""
    rows = file.rows

    def line(row: Row, one: Any) -> list[Any]:
        first, link = (
            None if i is None else rows[i].number for i in (one.duplicate_of, one.linked_to)
        )
        more = [link, one.evidence] * evidence + [last] * (last is not None)
        return [
            *row.cells,
            one.group,
            first,
            shared.shown(one.score),
            *more,
            shared.shown(one.confidence),
        ]

    more = [Field("linked_to", int), records.EVIDENCE] * evidence + [master.LAST] * (
        last is not None
    )
    starts = range(0, len(rows), 4096)
    lines = (list(map(line, rows[i : i + 4096], members[i : i + 4096])) for i in starts)
    return extended(file.table.fields, [*_FIELDS, *more, Field("confidence", float)]), lines


def _summarise(options: Namespace, file: records.File, review: Any, members: list[Any]) -> None:
    table, rows, linkage, kept_apart = (
        file.table,
        file.rows,
        review.linkage,
        review.job.kept_apart(),
    )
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
