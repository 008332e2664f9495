"""`stsframe diff`"""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from stsframe.cli import console
from stsframe.cli.commands import options as shared
from stsframe.components.hookspecs import Command
from stsframe.runtime.errors import UserError
from stsframe.scoring.scorer import load_scorer
from stsframe.tables.output import write_page, write_table
from stsframe.tables.overwriting import check_outputs
from stsframe.tables.table import Style


def _configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("old", metavar="OLD", help="a Word, PDF, HTML, Markdown or text file")
    add("new", metavar="NEW", help="its later version")
    add("--json", action="store_true", help="print every passage as JSON")
    add("--html", type=Path, metavar="OUT", help="also write a side-by-side page")
    add("-o", "--output", type=Path, metavar="OUT", help="also write the changes as a table")
    add("--check", action="store_true", help="exit with code 1 if anything differs")
    shared.add_set(parser, "reader=text")
    shared.add_decoding(parser)
    shared.add_model(parser)


def _run(options: Namespace) -> None:
    from stsframe.documents import reading, report
    from stsframe.documents.diff import diff

    if options.old == options.new == "-":
        raise UserError("only one of the two files can be standard input")
    check_outputs([options.old, options.new], [options.output], [options.html])
    old, new = (
        reading.opened(path, (options.encoding or [None])[which], options.encoding_errors)
        for path, which in [(options.old, 0), (options.new, -1)]
    )
    found = diff(load_scorer(options.model), old, new, options.set)
    if options.html:
        write_page(options.html, found.to_html())
    if options.output:
        lines = (batch for batch in [list(report.table(found._rows))] if batch)
        write_table(options.output, report.FIELDS, lines, Style("csv"))
    shown = json.dumps(found, ensure_ascii=False, indent=1) if options.json else str(found)
    try:
        sys.stdout.buffer.write(shown.encode(errors="replace") + b"\n")
    finally:  # a reader that closes the pipe early must not turn the check green
        if options.check and any(row.differs for row in found._rows):
            console.say("stsframe: the documents differ")
            sys.exit(1)


COMMAND = Command("say what changed in meaning between two documents", _configure, _run)
