"""`stsframe explain`"""

import json
import logging
import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from stsframe.cli.commands import options as shared
from stsframe.components.hookspecs import Command
from stsframe.model import load
from stsframe.tables.output import write_page
from stsframe.tables.overwriting import check_outputs

log = logging.getLogger(__name__)


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help="the first text")
    parser.add_argument("b", metavar="B", help="the second text")
    parser.add_argument("--json", action="store_true", help="print JSON in place of words")
    parser.add_argument("--html", type=Path, metavar="OUT", help="also write a page with a drawing")
    shared.add_model(parser)


def _run(options: Namespace) -> None:
    if os.path.isfile(options.a) and os.path.isfile(options.b):  # noqa: PTH113 (any text will do)
        log.warning("explaining the two names as texts; stsframe diff compares two documents")
    check_outputs(pages=[options.html])
    explanation = load(options.model).explain(options.a, options.b)
    if options.html:
        write_page(options.html, explanation.to_html())
    if options.json:
        sys.stdout.buffer.write(
            json.dumps(explanation.to_dict(), ensure_ascii=False, indent=1).encode() + b"\n"
        )
    else:
        print(explanation)


COMMAND = Command("say why two texts have their score", _configure, _run)
