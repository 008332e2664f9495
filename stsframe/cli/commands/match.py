"""`stsframe match`"""

import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Generator, Iterable
from pathlib import Path
from typing import Any

from stsframe.cli.commands import answers, records
from stsframe.cli.commands import options as shared
from stsframe.components.hookspecs import Command
from stsframe.runtime.errors import UserError
from stsframe.runtime.progress import progress
from stsframe.scoring.scorer import load_scorer
from stsframe.tables.columns import Blanks, split_names, text_columns, texts_in
from stsframe.tables.output import write_table
from stsframe.tables.overwriting import check_outputs
from stsframe.tables.table import Field, Row, batches, unique_names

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
_NEED_BOTH = ("fields", "block", "must_agree", "identifier", "set", "answers", "id")


def _configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("left", metavar="LEFT", help="the texts to find matches for")
    add("right", metavar="RIGHT", help="the texts to look among, or an index's folder")
    add("--top", type=int, default=1, metavar="K", help="matches a row (default: 1)")
    records.add_fields(parser, "these columns of both files, or LEFT=RIGHT for two names")
    records.add_cuts(parser, "a match")
    add("--one-to-one", action="store_true", help="use each right row at most once")
    records.add_rules(parser)
    answers.add_answers(parser)
    shared.add_writing(parser)
    shared.add_reading(parser, "X[,Y]", "the column of texts in both files, or in each")
    shared.add_model(parser)
    parser.set_defaults(model=None)
    shared.add_scheduler(parser)
    parser.epilog = (
        "Give --sheet, --encoding or --separator twice for one each: the left file's comes first. "
        "Write X=Y for a column that the files name differently."
    )


def _run(options: Namespace) -> None:
    if len(split_names(options.columns)) > 2:
        raise UserError("--columns takes one name for both files, or one for each: --columns X,Y")
    if options.left == options.right == "-":
        raise UserError("only one of the two files can be standard input")
    check_outputs([options.left, options.right, *options.answers], [options.output])
    whole = [name for name in _NEED_BOTH if getattr(options, name) not in (None, [])]
    if Path(options.right).is_dir():
        from stsframe.link import index_storage

        if whole:
            raise UserError(
                f"--{whole[0].replace('_', '-')} needs a file on the right, not an index"
            )
        found = index_storage.read(
            Path(options.right), options.model and load_scorer(options.model)
        )
        blank = [None] * len(found.columns)
        numbered = all(isinstance(key, int) for key in found.texts)
        right = [Field(name) for name in found.columns]
        _stream(options, found, right, lambda key: (key, found.cells.get(key, blank)), numbered)
        return
    scorer = load_scorer(options.model or "default")
    fields = records.chosen(options, scorer)
    if fields or whole:
        _whole(
            options,
            scorer,
            [
                records.read(options, path, fields, side)
                for side, path in enumerate([options.left, options.right])
            ],
        )
        return
    from stsframe.link.index import contents_of

    file = records.read(options, options.right, None, 1)
    texts, place = file.source.column(None), file.text
    file.warn_of_blanks([not text for text in texts], "never matched")

    def cells(i: int) -> tuple[int, list[Any]]:
        return file.rows[i].number, _without(file.rows[i].cells, place)

    _stream(options, contents_of(scorer, texts), _without(file.table.fields, place), cells, True)


def _stream(
    options: Namespace, right: Any, others: list[Field], cells: Any, numbered: bool
) -> None:
    """Texts against an index, a batch at a time. `cells` gives an id's row and other columns."""
    from stsframe.link import match

    def matched() -> Generator[list[list[Any]], None, None]:
        parts = batches(left.rows, match.BATCH)
        work = ((rows, [text or "" for text in texts_in(left, rows, here)]) for rows in parts)
        with progress(None, "matching", unit="row") as bar:
            for rows, found in match.streamed(right, work, job):
                own = zip(rows, texts_in(left, rows, here), found, strict=True)
                yield [line for row, text, hits in own for line in lines(row, text, hits)]
                bar.update(len(rows))

    def lines(row: Row, text: str | None, hits: list[Any]) -> Iterable[list[Any]]:
        rest = _without(row.cells, here)
        for rank, hit in enumerate(hits, 1):
            number, theirs = cells(hit.id)
            found = [number, hit.text, rank, shared.shown(hit.score), hit.conflict]
            yield [row.number, text, *found, *rest, *theirs, shared.shown(hit.confidence)]
        if not hits:
            yield [row.number, text, *[None] * 5, *rest, *[None] * len(others), None]
        if text is None:
            blanks.add(row)

    names, blanks, job = split_names(options.columns)[:1], Blanks(), records.job(options, None)
    with shared.table(options, options.left, 1, names, 0) as left:
        [here] = text_columns(left, 1, names, (), "--columns {},RIGHT_COLUMN")
        ours = [f if numbered or f.name != "right_row" else Field(f.name) for f in _FIELDS]
        fields = [*ours, *_prefixed(_without(left.fields, here), others, ours), _CONFIDENCE]
        write_table(options.output, fields, matched(), left.style, not options.keep_formulas)
    blanks.warn(left, "a blank text", "kept, with no match")


def _whole(options: Namespace, scorer: Any, files: list[records.File]) -> None:
    from stsframe.link.review import Review

    job = records.job(options, records.chosen(options, scorer, files))
    named = files if options.answers or options.id else []
    ids = [answers.row_ids(options, file, job.fields, side) for side, file in enumerate(named)]
    review = Review(
        scorer, [file.source for file in files], job, answers.given(options.answers, ids)
    )
    linkage, found = review.linkage, review.result()
    write_table(
        options.output, *result(files, found), files[0].table.style, not options.keep_formulas
    )
    blank = (linkage.rows.record < 0).tolist()
    files[0].warn_of_blanks(blank[: linkage.sizes[0]], "kept, with no match")
    files[1].warn_of_blanks(blank[linkage.sizes[0] :], "never matched")
    matched = sum(one.rank == 1 for one in found)
    log.info("matched: %s of %s rows", f"{matched:,}", f"{linkage.sizes[0]:,}")


def result(files: list[records.File], found: list[Any]) -> tuple[list[Field], Any]:
    """The columns and the batches of lines. Records have evidence where texts have themselves."""
    left, right = files
    unmatched: Any = Row(None, [None] * len(right.table.fields))  # type: ignore[arg-type]

    def line(one: Any) -> list[Any]:
        a, b = left.rows[one.left_index], right.rows[one.right_index] if one.rank else unmatched
        score, sure = shared.shown(one.score), shared.shown(one.confidence)
        rest = [*_without(a.cells, left.text), *_without(b.cells, right.text)]
        if left.text is None:
            return [a.number, b.number, one.rank, score, sure, one.evidence, *rest]
        texts = [a.number, one.left_text or None, b.number, one.right_text]
        return [*texts, one.rank, score, one.conflict, *rest, sure]

    ours = [f for f in _FIELDS if f.type is not str] + [_CONFIDENCE, records.EVIDENCE]
    ours, last = (ours, []) if left.text is None else (_FIELDS, [_CONFIDENCE])
    theirs = _prefixed(
        _without(left.table.fields, left.text), _without(right.table.fields, right.text), ours
    )
    lines = (list(map(line, found[i : i + 4096])) for i in range(0, len(found), 4096))
    return [*ours, *theirs, *last], lines


def _prefixed(left: list[Field], right: list[Field], ours: list[Field]) -> list[Field]:
    """Both files' columns, under names that none of `ours` has."""
    rest = [
        Field(f"{side}_{field.name.strip()}", field.type)
        for side, fields in [("left", left), ("right", right)]
        for field in fields
    ]
    names = unique_names([field.name for field in rest], (field.name for field in ours))
    return [Field(name, field.type) for name, field in zip(names, rest, strict=True)]


def _without(items: list[Any], place: int | None) -> list[Any]:
    return items if place is None else items[:place] + items[place + 1 :]


COMMAND = Command("find each row's best matches in another file", _configure, _run)
