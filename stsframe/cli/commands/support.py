"""`stsframe support`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Generator
from typing import Any

from stsframe.cli.commands import options as shared
from stsframe.components.hookspecs import Command
from stsframe.runtime.progress import progress
from stsframe.scoring.scorer import load_scorer
from stsframe.tables.columns import Blanks, source_and_claim, split_names, text_columns, texts_in
from stsframe.tables.output import extended, write_table
from stsframe.tables.overwriting import check_outputs
from stsframe.tables.table import Field, batches

_BATCH = 512


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a table, or - for standard input")
    shared.add_writing(parser)
    shared.add_reading(parser, "SOURCE,CLAIM", "the column of sources, then that of claims")
    shared.add_model(parser)


def _run(options: Namespace) -> None:
    from stsframe.documents.support import Support, support

    check_outputs([options.file], [options.output])
    names, blanks = split_names(options.columns), Blanks()
    with shared.table(options, options.file, 2, names) as table:
        places = text_columns(table, 2, names) if names else source_and_claim(table)
        scorer = load_scorer(options.model)

        def checked() -> Generator[list[list[Any]], None, None]:
            with progress(None, "checking", unit="row") as bar:
                for rows in batches(table.rows, _BATCH):
                    lines = []
                    found = support(scorer, *(texts_in(table, rows, place) for place in places))
                    for row, one in zip(rows, found, strict=True):
                        lines.append([*row.cells, shared.shown(one.support), *one[1:]])
                        if not one.weakest:
                            blanks.add(row)
                    yield lines
                    bar.update(len(rows))

        added = [Field("support", float), *(Field(name, str) for name in Support._fields[1:])]
        fields = extended(table.fields, added)
        write_table(options.output, fields, checked(), table.style, not options.keep_formulas)
        blanks.warn(table, "a blank text", "kept, with no support")


COMMAND = Command("say how far each source bears out its claim", _configure, _run)
