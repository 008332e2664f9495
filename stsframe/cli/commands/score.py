"""`stsframe score`"""

import logging
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Generator
from typing import Any

from stsframe.cli.commands import options as shared
from stsframe.cli.commands import records
from stsframe.components.hookspecs import Command
from stsframe.runtime.errors import UserError
from stsframe.runtime.progress import progress
from stsframe.runtime.remote import mapped
from stsframe.scoring.records import Fields
from stsframe.scoring.scorer import Scorer, load_scorer
from stsframe.tables.columns import Blanks, split_names, text_columns, texts_in
from stsframe.tables.output import extended, write_table
from stsframe.tables.overwriting import check_outputs
from stsframe.tables.table import Field, Row, Style, Table, batches

log = logging.getLogger(__name__)

_BATCH = 4096


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="*", metavar="A B | FILE", help="two texts, a file, or - for standard input"
    )
    records.add_fields(parser, "the columns left_A and right_A, and so on", evidence=True)
    shared.add_writing(parser)
    shared.add_reading(parser, "X,Y", "the two columns of texts")
    shared.add_model(parser)
    shared.add_scheduler(parser)


def _run(options: Namespace) -> None:
    inputs, names = options.inputs, split_names(options.columns)
    if len(inputs) > 2 or (not inputs and sys.stdin.isatty()):
        raise UserError('give two texts in quotes, or one file: stsframe score "a cat" "a kitten"')
    check_outputs(inputs if len(inputs) == 1 else (), [options.output])
    model = load_scorer(options.model)
    compared = records.chosen(options, model)
    if compared and len(inputs) == 2 and (options.fields or len(compared.left) > 1):
        raise UserError("records come as one file of pairs; stsframe match compares two files")
    if len(inputs) == 2:
        if all(map(os.path.isfile, inputs)):
            log.warning("scoring the two names as texts; stsframe match compares two files")
        fields, rows = [Field("text_a", str), Field("text_b", str)], [Row(1, inputs)]
        pair = Table("the pair", fields, Style("tsv", "\t"), iter(rows), rows)
        _score(options, model, pair, [0, 1])
    elif compared:
        _records(options, model, compared, inputs[0] if inputs else "-")
    else:
        with shared.table(options, inputs[0] if inputs else "-", 2, names) as table:
            _score(options, model, table, text_columns(table, 2, names))


def _records(options: Namespace, model: Scorer, compared: Fields, path: str) -> None:
    from stsframe.link.given_pairs import score
    from stsframe.link.linkage import Linkage

    left, right, _ = records.paired(compared)
    with shared.table(options, path, 2, left + right) as table:
        rows = list(table.rows)
    file = records.File(table, rows, None)
    found = score(Linkage(model, records.sides(file), records.job(options, compared)))
    added: dict[Field, Any] = {Field("score", float): map(shared.shown, found.scores.tolist())}
    if found.labels:
        added[Field("label", str)] = found.labels
    if options.evidence:
        added[records.EVIDENCE] = found.evidence
    for row, *cells in zip(rows, *added.values(), strict=True):
        row.cells.extend(cells)
    lines = ([row.cells for row in batch] for batch in batches(rows, _BATCH))
    fields = extended(table.fields, list(added))
    write_table(options.output, fields, lines, table.style, not options.keep_formulas)
    file.warn_of_blanks((found.scores != found.scores).tolist(), "kept, with no score")


def _score(options: Namespace, model: Scorer, table: Table, places: list[int]) -> None:
    work = (
        ((rows, sides), [[text or "" for text in side] for side in sides])
        for rows in batches(table.rows, _BATCH)
        for sides in [[texts_in(table, rows, place) for place in places]]
    )
    labelled = model.predict([], []).labels is not None
    added = [Field("score", float), Field("conflict", str), *[Field("label", str)] * labelled]
    added.append(Field("same", float))
    blanks = Blanks()

    def scored() -> Generator[list[list[Any]], None, None]:
        results = mapped(model.predictor, work, options.scheduler)
        with progress(None, "scoring", unit="row") as bar:
            for (rows, (a, b)), found in results:
                scores = [None] * len(rows) if found.scores is None else found.scores.tolist()
                new = [map(shared.shown, scores), found.conflicts, *[found.labels] * labelled]
                new.append(map(shared.shown, found.same.tolist()))
                yield [[*row.cells, *cells] for row, *cells in zip(rows, *new, strict=True)]
                for row, *texts in zip(rows, a, b, strict=True):
                    if None in texts:
                        blanks.add(row)
                bar.update(len(rows))

    fields = extended(table.fields, added)
    write_table(options.output, fields, scored(), table.style, not options.keep_formulas)
    blanks.warn(table, "a blank text", "kept, with no score")


COMMAND = Command("score two texts, or each row of a file", _configure, _run)
