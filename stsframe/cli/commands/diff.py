"""`stsframe diff`"""

import json
import logging
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from stsframe.cli.commands import options as shared
from stsframe.components.hookspecs import Command
from stsframe.scoring.scorer import load_scorer
from stsframe.tables.output import write_page
from stsframe.tables.overwriting import check_outputs

log = logging.getLogger(__name__)


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="a text, Markdown or .docx file")
    parser.add_argument("new", metavar="NEW", help="its later version")
    parser.add_argument("--json", action="store_true", help="print every passage as JSON")
    parser.add_argument("--html", type=Path, metavar="OUT", help="also write a side-by-side page")
    shared.add_decoding(parser)
    shared.add_model(parser)


def _run(options: Namespace) -> None:
    from stsframe.documents.diff import diff
    from stsframe.documents.reading import read_document

    check_outputs([options.old, options.new], pages=[options.html])
    old = read_document(options.old, lambda path: shared.text(options, path, 0))
    new = read_document(options.new, lambda path: shared.text(options, path, -1))
    found = diff(load_scorer(options.model), old, new, (options.old, options.new))
    if options.html:
        write_page(options.html, found.to_html())
    shown = json.dumps(found, ensure_ascii=False, indent=1) if options.json else str(found)
    sys.stdout.buffer.write(shown.encode(errors="replace") + b"\n")


COMMAND = Command("say what changed in meaning between two documents", _configure, _run)
