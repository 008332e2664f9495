"""`stsframe match`"""

import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from stsframe.cli.commands import options as shared
from stsframe.cli.commands import records
from stsframe.components.hookspecs import Command
from stsframe.runtime.errors import UserError
from stsframe.runtime.progress import progress
from stsframe.scoring.records import Fields
from stsframe.scoring.scorer import Scorer, load_scorer
from stsframe.tables.columns import Blanks, find_column, split_names, text_columns, texts_in
from stsframe.tables.output import write_table
from stsframe.tables.overwriting import check_outputs
from stsframe.tables.table import Field, Row, Table, batches, unique_names

log = logging.getLogger(__name__)

_FIELDS = [
    Field("left_row", int),
    Field("left_text", str),
    Field("right_row", int),
    Field("right_text", str),
    Field("rank", int),
    Field("score", float),
    Field("conflict", str),
]
_CONFIDENCE = Field("confidence", float)  # last, so that the earlier columns keep their places


class _Right(NamedTuple):
    """What is searched, its other columns, and for each id its row's number and those cells."""

    searched: Any
    fields: list[Field]
    row: Callable[[Any], tuple[Any, list[Any]]]
    numbered: bool = True


def _configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("left", metavar="LEFT", help="the texts to find matches for")
    add("right", metavar="RIGHT", help="the texts to look among, or an index's folder")
    add("--top", type=int, default=1, metavar="K", help="matches a row (default: 1)")
    records.add_fields(parser, "these columns of both files, or LEFT=RIGHT for two names")
    shared.add_threshold(parser, "a match")
    add("--min-confidence", type=shared.number, metavar="P", help="keep only matches this sure")
    add("--one-to-one", action="store_true", help="use each right row at most once")
    shared.add_block(parser)
    shared.add_writing(parser)
    shared.add_reading(parser, "X[,Y]", "the column of texts in both files, or in each")
    shared.add_model(parser)
    parser.set_defaults(model=None)
    shared.add_scheduler(parser)
    parser.epilog = (
        "Give --sheet, --encoding or --separator twice for one each: the left file's comes first. "
        "Write --block X=Y if the files name that column differently."
    )


def _run(options: Namespace) -> None:
    from stsframe.search.match import Rules

    rules = Rules(options.top, options.threshold, options.min_confidence, options.one_to_one)
    names, blocks = (
        split_names(options.columns),
        options.block.split("=", 1) if options.block else [],
    )
    if len(names) > 2:
        raise UserError("--columns takes one name for both files, or one for each: --columns X,Y")
    if options.left == options.right == "-":
        raise UserError("only one of the two files can be standard input")
    check_outputs([options.left, options.right], [options.output])
    is_index = Path(options.right).is_dir()
    if is_index and options.fields is not None:
        raise UserError("--fields needs a file on the right, not an index")
    if not is_index:
        scorer, fields = records.chosen(options, load_scorer(options.model or "default"))
        if fields:
            _records(options, rules, scorer, fields, blocks)
            return
    with shared.table(options, options.left, 1, names[:1] + blocks[:1], 0) as left:
        block = [find_column(left, name) for name in blocks[:1]]
        [here] = text_columns(left, 1, names[:1], block, "--columns {},RIGHT_COLUMN")
        right = _saved(options) if is_index else _file(options, scorer, names[-1:], blocks[-1:])
        _match(options, rules, left, here, block, right)


def _saved(options: Namespace) -> _Right:
    from stsframe.search import index_storage

    if options.block:
        raise UserError("--block needs a file on the right, not an index")
    found = index_storage.read(Path(options.right), options.model and load_scorer(options.model))
    blank = [None] * len(found.columns)
    return _Right(
        found,
        [Field(name) for name in found.columns],
        lambda key: (key, found.cells.get(key, blank)),
        all(isinstance(key, int) for key in found.texts),
    )


def _file(options: Namespace, scorer: Scorer, names: list[str], blocks: list[str]) -> _Right:
    from stsframe.search.blocked import BlockedIndex
    from stsframe.search.index import contents_of

    with shared.table(options, options.right, 1, names + blocks) as table:
        block = [find_column(table, name) for name in blocks]
        [place] = text_columns(table, 1, names, block, "--columns LEFT_COLUMN,{}")
        rows = list(table.rows)
    texts, unused = [text or "" for text in texts_in(table, rows, place)], Blanks()
    for row, text in zip(rows, texts, strict=True):
        if not text:
            unused.add(row)
    unused.warn(table, "a blank text", "never matched")
    return _Right(
        BlockedIndex(scorer, texts, shared.blocks(table, rows, block[0]))
        if block
        else contents_of(scorer, texts),
        _without(table.fields, place),
        lambda i: (rows[i].number, _without(rows[i].cells, place)),
    )


def _match(
    options: Namespace, rules: Any, left: Table, here: int, block: list[int], right: _Right
) -> None:
    from stsframe.search import match

    def queries(rows: list[Row]) -> list[Any]:
        texts = [text or "" for text in texts_in(left, rows, here)]
        return [*zip(shared.blocks(left, rows, block[0]), texts, strict=True)] if block else texts

    def matched() -> Generator[list[list[Any]], None, None]:
        with progress(None, "matching", unit="row") as bar:

            def work() -> Iterator[tuple[list[Row], list[Any]]]:
                for rows in batches(left.rows, match.BATCH):
                    yield rows, queries(rows)
                    bar.update(len(rows))

            for rows, found in match.hits(right.searched, work(), rules, options.scheduler):
                own = zip(rows, texts_in(left, rows, here), found, strict=True)
                yield [line for row, text, hits in own for line in lines(row, text, hits)]

    def lines(row: Row, text: str | None, hits: list[Any]) -> Iterator[list[Any]]:
        rest = _without(row.cells, here)
        for rank, hit in enumerate(hits, 1):
            number, cells = right.row(hit.id)
            found = [number, hit.text, rank, shared.shown(hit.score), hit.conflict]
            yield [row.number, text, *found, *rest, *cells, shared.shown(hit.confidence)]
        if not hits:
            yield [row.number, text, *[None] * 5, *rest, *[None] * len(right.fields), None]
        if text is None:
            blanks.add(row)

    blanks = Blanks()
    ours = [f if right.numbered or f.name != "right_row" else Field(f.name) for f in _FIELDS]
    theirs = _prefixed(_without(left.fields, here), right.fields, ours)
    fields = [*ours, *theirs, _CONFIDENCE]
    write_table(options.output, fields, matched(), left.style, not options.keep_formulas)
    blanks.warn(left, "a blank text", "kept, with no match")


def _records(
    options: Namespace, rules: Any, scorer: Scorer, fields: Fields, blocks: list[str]
) -> None:
    from stsframe.search.records.match import match

    sides: list[Any] = []
    for which, path, names in [(0, options.left, fields.left), (-1, options.right, fields.right)]:
        with shared.table(options, path, 1, [*names, *blocks[which:][:1]], which) as table:
            rows = list(table.rows)
        own = blocks and shared.blocks(table, rows, find_column(table, blocks[which]))
        sides.append((table, rows, records.texts(table, rows, names, scorer), own))
    tables, (lefts, rights), texts, keys = zip(*sides, strict=True)
    found = match(scorer, texts, rules, keys if blocks else None, options.scheduler)

    def line(one: Any) -> list[Any]:
        left, right = lefts[one.left_index], rights[one.right_index] if one.rank else unmatched
        verdict = [one.rank, shared.shown(one.score), shared.shown(one.confidence), one.evidence]
        return [left.number, right.number, *verdict, *left.cells, *right.cells]

    unmatched: Any = Row(None, [None] * len(tables[1].fields))  # type: ignore[arg-type]
    ours = [f for f in _FIELDS if f.type is not str] + [_CONFIDENCE, records.EVIDENCE]
    theirs = _prefixed(tables[0].fields, tables[1].fields, ours)
    lines = (list(map(line, found[i : i + 4096])) for i in range(0, len(found), 4096))
    write_table(options.output, ours + theirs, lines, tables[0].style, not options.keep_formulas)
    records.warn_of_blanks(tables[0], lefts, texts[:1], "kept, with no match")
    records.warn_of_blanks(tables[1], rights, texts[1:], "never matched")
    matched = sum(one.rank == 1 for one in found)
    log.info("matched: %s of %s rows", f"{matched:,}", f"{len(lefts):,}")


def _prefixed(left: list[Field], right: list[Field], ours: list[Field]) -> list[Field]:
    """Both files' columns, under names that none of `ours` has."""
    rest = [
        Field(f"{side}_{field.name.strip()}", field.type)
        for side, fields in [("left", left), ("right", right)]
        for field in fields
    ]
    names = unique_names([field.name for field in rest], (field.name for field in ours))
    return [Field(name, field.type) for name, field in zip(names, rest, strict=True)]


def _without(items: list[Any], place: int) -> list[Any]:
    return items[:place] + items[place + 1 :]


COMMAND = Command("find each row's best matches in another file", _configure, _run)
