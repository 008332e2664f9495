"""`stsframe match`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Generator
from typing import Any

from stsframe.cli.commands import options as shared
from stsframe.components.hookspecs import Command
from stsframe.runtime.errors import UserError
from stsframe.runtime.progress import progress
from stsframe.scoring.scorer import load_scorer
from stsframe.tables.cells import is_blank
from stsframe.tables.columns import Blanks, split_names, text_columns, texts_in
from stsframe.tables.output import check_output, write_table
from stsframe.tables.table import Field, Table, batches, unique_names

_FIELDS = [
    Field("left_row", int),
    Field("left_text", str),
    Field("right_row", int),
    Field("right_text", str),
    Field("rank", int),
    Field("score", float),
    Field("conflict", str),
]


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument("left", metavar="LEFT", help="the texts to find matches for")
    parser.add_argument("right", metavar="RIGHT", help="the texts to look among")
    parser.add_argument(
        "--top", type=int, default=1, metavar="K", help="matches a row (default: 1)"
    )
    shared.add_threshold(parser, "a match")
    shared.add_writing(parser)
    shared.add_reading(parser, "X[,Y]", "the column of texts in both files, or in each")
    shared.add_model(parser)
    shared.add_scheduler(parser)
    parser.epilog = "Give --sheet or --encoding twice for one each: the left file's comes first."


def _run(options: Namespace) -> None:
    names = split_names(options.columns)
    if len(names) > 2:
        raise UserError("--columns takes one name for both files, or one for each: --columns X,Y")
    if options.left == options.right == "-":
        raise UserError("only one of the two files can be standard input")
    check_output(options.output, [options.left, options.right])
    with (
        shared.table(options, options.left, 1, names[:1], 0) as left,
        shared.table(options, options.right, 1, names[-1:]) as right,
    ):
        [here] = text_columns(left, 1, names[:1], option="--columns {},RIGHT_COLUMN")
        [there] = text_columns(right, 1, names[-1:], option="--columns LEFT_COLUMN,{}")
        _match(options, left, here, right, there)


def _match(options: Namespace, left: Table, here: int, right: Table, there: int) -> None:
    from stsframe.search import match

    others = list(right.rows)
    rights = texts_in(right, others, there)
    work = ((rows, texts_in(left, rows, here)) for rows in batches(left.rows, match.BATCH))
    model = load_scorer(options.model)
    blanks, unused = Blanks(), Blanks()
    for row in others:
        if is_blank(row.cells[there]):
            unused.add(row)
    unused.warn(right, "a blank text", "never matched")

    def matched() -> Generator[list[list[Any]], None, None]:
        results = match.hits(model, work, rights, options.top, options.threshold, options.scheduler)
        with progress(None, "matching", unit="row") as bar:
            for rows, found in results:
                lines = []
                for row, text, hits in zip(rows, texts_in(left, rows, here), found, strict=True):
                    start, rest = [row.number, text], _without(row.cells, here)
                    for rank, hit in enumerate(hits, 1):
                        other = others[hit.right]
                        verdict = [rank, shared.shown(hit.score), hit.conflict]
                        pair = [*start, other.number, rights[hit.right]]
                        lines.append([*pair, *verdict, *rest, *_without(other.cells, there)])
                    if not hits:
                        lines.append(
                            [*start, *[None] * 5, *rest, *[None] * (len(right.fields) - 1)]
                        )
                    if text is None:
                        blanks.add(row)
                yield lines
                bar.update(len(rows))

    rest = [
        Field(f"{side}_{field.name.strip()}", field.type)
        for side, table, place in [("left", left, here), ("right", right, there)]
        for field in _without(table.fields, place)
    ]
    names = unique_names([field.name for field in rest], (field.name for field in _FIELDS))
    fields = [*_FIELDS, *(Field(n, field.type) for n, field in zip(names, rest, strict=True))]
    write_table(options.output, fields, matched(), left.style, not options.keep_formulas)
    blanks.warn(left, "a blank text", "kept, with no match")


def _without(items: list[Any], place: int) -> list[Any]:
    return items[:place] + items[place + 1 :]


COMMAND = Command("find each row's best matches in another file", _configure, _run)
