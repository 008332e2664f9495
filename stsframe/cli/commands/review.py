"""`stsframe review`"""

import functools
import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from stsframe.cli.commands import answers, records
from stsframe.cli.commands import options as shared
from stsframe.components.hookspecs import Command
from stsframe.runtime.errors import UserError
from stsframe.scoring.scorer import load_scorer
from stsframe.tables.output import write_table
from stsframe.tables.overwriting import check_outputs

log = logging.getLogger(__name__)

MOST_QUESTIONS = 2000


def _configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="the file to deduplicate, or the left one of a match")
    add("right", nargs="?", metavar="RIGHT", help="the right file of a match")
    answers.add_answers(parser, "the answers so far; the page adds to the last such file")
    add("--ask", type=int, metavar="N", help="write N questions to -o, in place of the page")
    add("--port", type=int, default=0, help="the page's port on this machine (default: a free one)")
    add("--no-browser", action="store_true", help="only print the page's address")
    records.add_fields(parser, "these columns")
    records.add_cuts(parser, "a link")
    add("--one-to-one", action="store_true", help="use each right row at most once")
    records.add_rules(parser)
    shared.add_writing(parser)
    shared.add_reading(parser, "X[,Y]", "the column of texts")
    shared.add_model(parser)


def _run(options: Namespace) -> None:
    from stsframe.link.review import Review

    paths = [options.file, *filter(None, [options.right])]
    if options.ask is None and (options.output or not options.answers):
        raise UserError("the page needs --answers FILE to write to; -o goes with --ask N")
    if options.ask is not None and not 1 <= options.ask <= MOST_QUESTIONS:
        raise UserError(f"--ask takes from 1 to {MOST_QUESTIONS:,} questions")
    check_outputs([*paths, *options.answers], [options.output])
    scorer = load_scorer(options.model)
    sides = [None] if len(paths) == 1 else [0, 1]
    given = records.chosen(options, scorer)
    files = [
        records.read(options, path, given, side) for path, side in zip(paths, sides, strict=True)
    ]
    job = records.job(options, records.chosen(options, scorer, files))
    ids = [answers.row_ids(options, file, job.fields, side) for side, file in enumerate(files)]
    start = functools.partial(Review, scorer, [file.source for file in files], job)
    if options.ask is None:
        from stsframe.cli.commands.review_page.server import serve
        from stsframe.cli.commands.review_page.session import Session

        path, earlier = Path(options.answers[-1]), answers.given(options.answers[:-1], ids)
        with Session.opened(path, files, ids, earlier, start) as session:
            serve(session, options.port, not options.no_browser)
        return
    # As for the page, the last file of answers may be yet to come.
    existing = options.answers[:-1] + [path for path in options.answers[-1:] if Path(path).exists()]
    review = start(answers.given(existing, ids))
    lines: list[list[Any]] = []
    while len(lines) < options.ask and (pair := review.ask()):
        review.answer(*pair, None)
        lines.append(answers.line(files, ids, *pair, ""))
    style, guard = files[0].table.style, not options.keep_formulas
    write_table(options.output, answers.layout(files), (own for own in [lines]), style, guard)
    log.info(
        "questions: %s; fill in 'same' with yes or no, and give the file as --answers", len(lines)
    )


COMMAND = Command("answer a few questions that make dedupe or match right", _configure, _run)
