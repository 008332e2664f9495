"""`stsframe explain`"""

import json
import logging
import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from stsframe.cli.commands import options as shared
from stsframe.cli.commands import records
from stsframe.components.hookspecs import Command
from stsframe.model import load
from stsframe.runtime.errors import UserError
from stsframe.scoring.explanation import Explanation
from stsframe.scoring.records import sources
from stsframe.scoring.scorer import load_scorer
from stsframe.tables.columns import split_names
from stsframe.tables.output import write_page
from stsframe.tables.overwriting import check_outputs

log = logging.getLogger(__name__)


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help="the first text")
    parser.add_argument("b", metavar="B", help="the second text")
    parser.add_argument("--json", action="store_true", help="print JSON in place of words")
    parser.add_argument("--html", type=Path, metavar="OUT", help="also write a page with a drawing")
    records.add_fields(parser, "A and B are their values, with commas between")
    parser.add_argument(
        "--in",
        dest="files",
        action="append",
        metavar="FILE",
        help="A and B are row numbers in the file of a dedupe job; give it twice for match's files",
    )
    records.add_rules(parser)
    shared.add_reading(parser, "X", "with --in, the column of texts")
    shared.add_model(parser)


def _run(options: Namespace) -> None:
    if os.path.isfile(options.a) and os.path.isfile(options.b):  # noqa: PTH113 (any text will do)
        log.warning("explaining the two names as texts; stsframe diff compares two documents")
    check_outputs(options.files or (), pages=[options.html])
    if options.files or options.fields is not None:
        explanation = _of_records(options)
    else:
        explanation = load(options.model).explain(options.a, options.b)
    if options.html:
        write_page(options.html, explanation.to_html())
    if options.json:
        sys.stdout.buffer.write(
            json.dumps(explanation.to_dict(), ensure_ascii=False, indent=1).encode() + b"\n"
        )
    else:
        print(explanation)


def _of_records(options: Namespace) -> Explanation:
    from stsframe.link.given_pairs import explain
    from stsframe.link.linkage import Linkage

    scorer = load_scorer(options.model)
    fields, given, paths = records.chosen(options, scorer), (options.a, options.b), options.files
    if fields and not paths:
        values = list(map(split_names, given))
        if set(map(len, values)) != {len(fields.left)}:
            raise UserError(
                f"give {len(fields.left)} values for each record, or rows and --in FILE"
            )
        tables = [dict(zip(*own, strict=True)) for own in zip(fields[:2], values, strict=True)]
        return explain(Linkage(scorer, sources(tables, fields), records.job(options, fields)), 0, 0)
    if len(paths) > 2:
        raise UserError("--in takes the file of dedupe, or the two of match")
    sides = [None] if len(paths) == 1 else [0, 1]
    files = [
        records.read(options, path, fields, side) for path, side in zip(paths, sides, strict=True)
    ]
    places = []
    for file, number in zip([files[0], files[-1]], given, strict=True):
        places += [i for i, row in enumerate(file.rows) if str(row.number) == number] or [-1]
        if places[-1] < 0:
            raise UserError(f"{file.table.name} has no row of data numbered '{number}'")
    job = records.job(options, records.chosen(options, scorer, files))
    return explain(Linkage(scorer, [file.source for file in files], job), *places)


COMMAND = Command("say why two texts have their score", _configure, _run)
