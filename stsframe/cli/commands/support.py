"""`stsframe support`"""

import itertools
import math
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from stsframe.cli.commands import options as shared
from stsframe.cli.console import say
from stsframe.components.hookspecs import Command
from stsframe.runtime.errors import UserError
from stsframe.runtime.progress import progress
from stsframe.scoring.scorer import load_scorer
from stsframe.tables.cells import as_text, plain
from stsframe.tables.columns import Blanks, find_column, source_and_claim, split_names, texts_in
from stsframe.tables.output import extended, write_page, write_table
from stsframe.tables.overwriting import check_outputs
from stsframe.tables.table import Field, Row, Table, batches

if TYPE_CHECKING:
    from stsframe.documents.support import Support

_BATCH = 512
_OF_CLAIMS = [
    Field("support", float),
    *(Field(k, str) for k in ("evidence", "conflict", "weakest")),
]
_OF_SENTENCES = [Field("sentence", str), *_OF_CLAIMS[:3]]
_USED = [Field("source_used", int), Field("claim_used", int)]


def _configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a table, or - for standard input")
    shared.add_writing(parser)
    add("--sentences", action="store_true", help="write a row for each sentence of each claim")
    add(
        "--fail-under",
        type=shared.number,
        metavar="P",
        help="print the sentences whose support is under P, and exit with 1 if there are any",
    )
    add("--html", type=Path, metavar="OUT", help="also write a page of sentences and evidence")
    shared.add_reading(parser, "SOURCE,CLAIM", "one or more columns of sources, then the claims")
    shared.add_model(parser)
    shared.add_set(parser, "features.grounding.passages=10")


def _run(options: Namespace) -> None:
    from stsframe.documents.judge import Judge
    from stsframe.documents.support import support
    from stsframe.documents.support_page import page

    if not 0 <= (least := 0.5 if options.fail_under is None else options.fail_under) <= 1:
        raise UserError("--fail-under is a chance from 0 to 1, such as 0.5")
    check_outputs([options.file], [options.output], [options.html])
    names, blanks = split_names(options.columns), Blanks()
    kept: list[tuple[int, Support]] = []
    with shared.table(options, options.file, 2, names) as table:
        *sources, claim = [find_column(table, n) for n in names] or source_and_claim(table)
        if not sources or claim in sources:
            raise UserError("--columns must name the source, and then the claim")
        judge, work = Judge(load_scorer(options.model), options.set), batches(table.rows, _BATCH)
        first = next(work, [])
        several = [
            len(own) > 1 or any(isinstance(plain(row.cells[own[0]]), list) for row in first)
            for own in (sources, [claim])
        ]

        def checked() -> Generator[list[list[Any]], None, None]:
            with progress(None, "checking", unit="row") as bar:
                for rows in itertools.chain([first], work):
                    lines = []
                    sides = (_texts(table, rows, own) for own in (sources, [claim]))
                    for row, one in zip(rows, support(judge, *sides), strict=True):
                        lines += [
                            [*row.cells, *own] for own in _cells(one, options.sentences, several)
                        ]
                        if math.isnan(one.support):
                            blanks.add(row)
                        if options.html or (options.fail_under and not one.support >= least):
                            kept.append((row.number, one))
                    yield lines
                    bar.update(len(rows))

        added = [*(_OF_SENTENCES if options.sentences else _OF_CLAIMS)]
        fields = extended(table.fields, [*added, *itertools.compress(_USED, several)])
        write_table(options.output, fields, checked(), table.style, not options.keep_formulas)
        blanks.warn(table, "a blank text", "kept, with no support")
    if options.html:
        write_page(options.html, page(kept, least))
    if options.fail_under:
        _gate([(row, one) for row, one in kept if not one.support >= least], least)


def _texts(table: Table, rows: Sequence[Row], places: list[int]) -> list[list[str | None]]:
    """Each row's texts in some columns. A cell of JSON Lines or Parquet may hold a list of them."""
    found: list[list[str | None]] = [[] for _ in rows]
    for place in places:
        for own, row, text in zip(found, rows, texts_in(table, rows, place), strict=True):
            cell = plain(row.cells[place])
            own += map(as_text, cell) if isinstance(cell, list) else [text]
    return found


def _cells(claim: "Support", by_sentence: bool, several: list[bool]) -> list[list[Any]]:
    """The added cells of each row that a claim gives. Sources and claims count from 1."""
    lines: list[tuple[list[Any], int | None]] = [
        ([one.text, shared.shown(one.support), one.evidence, one.conflict], one.source_index)
        for one in claim.sentences
    ] or [(["", shared.shown(claim.support), "", ""], None)]
    if not by_sentence:
        lines = [([shared.shown(claim.support), *claim[1:4]], claim.source_index)]
    return [
        cells
        + [
            k if k is None else k + 1
            for k in itertools.compress([source, claim.claim_index], several)
        ]
        for cells, source in lines
    ]


def _gate(failing: list[tuple[int, "Support"]], least: float) -> None:
    """A row that could not be checked does not pass."""
    sys.stdout.flush()
    for row, claim in failing:
        for one in claim.sentences:
            if one.support < least:
                say(f"row {row}: {one.support:.2f} {one.text}")
                say(f"  evidence: {one.evidence or '(none)'}")
        if not claim.sentences:
            say(f"row {row}: the source or the claim is blank")
    if failing:
        say(f"stsframe: {len(failing):,} claim{'s are' if failing[1:] else ' is'} under {least:g}")
        sys.exit(1)


COMMAND = Command("say how likely each source bears out its claim", _configure, _run)
