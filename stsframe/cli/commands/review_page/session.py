"""What the page can ask and do. Each answer is on disk before the reply is made."""

import contextlib
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from stsframe.cli.commands import answers, dedupe, match
from stsframe.cli.commands.records import File
from stsframe.cli.commands.review_page import views
from stsframe.link.review import Answer, Review
from stsframe.runtime.errors import UserError
from stsframe.tables.output import write_table
from stsframe.tables.overwriting import check_outputs
from stsframe.tables.table import Field, Style, name_key

_ENOUGH = 10  # answers, before the page may say that more would change little

Line = tuple[list[Any], Answer | None]
"""A row of the file, with its answer if it is one about these tables."""


class Session:
    """The file keeps the user's own columns, and the rows that are open or about other data."""

    ACTIONS = ("question", "answer", "undo", "groups", "take_out")

    def __init__(
        self,
        path: Path,
        files: Sequence[File],
        ids: Sequence[list[str]],
        earlier: list[Answer],
        start: Callable[[list[Answer]], Review],
    ) -> None:
        self.path, self._files, self._ids, self._earlier = path, files, ids, earlier
        self._fields, self._style = answers.layout(files), Style("csv")
        self._lines: list[Line] = []
        if path.is_file() and path.stat().st_size:
            table, rows, found = answers.read(str(path), ids)
            self._fields, self._style = [Field(name) for name in table.names], table.style
            self._lines = [(row.cells, one) for row, one in zip(rows, found, strict=True)]
        if "audit" not in (name_key(field.name) for field in self._fields):
            self._fields.append(Field("audit", str))
            self._lines = [([*cells, None], one) for cells, one in self._lines]
        self._before: list[list[Line]] = []
        self._result: list[Any] = []
        self._review = start(self._answers(self._lines))
        if not path.exists():
            self._save([])

    @classmethod
    @contextlib.contextmanager
    def opened(cls, path: Path, *given: Any) -> Iterator["Session"]:
        """Two reviews of one file would each write over the other's answers."""
        check_outputs(tables=[] if path.is_file() else [path])  # reading checks one that is there
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(path.resolve().with_name(f".{path.name}.review"), timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise UserError(f"another review is writing to {path}; end that one first") from None
        try:
            yield cls(path, *given)
        finally:
            lock.release()
            Path(lock.lock_file).unlink(missing_ok=True)

    def _answers(self, lines: list[Line]) -> list[Answer]:
        return [*self._earlier, *(one for _, one in lines if one)]

    def _save(self, lines: list[Line]) -> None:
        batches = ([cells for cells, _ in own] for own in [lines])
        write_table(self.path, self._fields, batches, self._style)

    def _line(self, one: Answer) -> Line:
        names = (name_key(field.name) for field in answers.layout(self._files))
        cells = answers.line(self._files, self._ids, one.i, one.j, answers.WORDS[one.same])
        known = dict(zip(names, cells, strict=True)) | {"audit": "yes" if one.audit else None}
        return [known.get(name_key(field.name)) for field in self._fields], one

    def _change(self, lines: list[Line]) -> None:
        """The review and the file both take the new answers, or neither does."""
        self._review.replace(self._answers(lines))
        try:
            self._save(lines)
        except BaseException:
            self._review.replace(self._answers(self._lines))
            raise
        self._lines, self._result = lines, []

    def _add(self, new: list[Answer]) -> None:
        """They replace any earlier answers about the same rows."""
        rows = {pair for i, j, *_ in new for pair in [(i, j), (j, i)][: 3 - len(self._files)]}
        before = self._lines
        kept = [line for line in before if not line[1] or line[1][:2] not in rows]
        self._change([*kept, *map(self._line, new)])
        self._before.append(before)

    def question(self, audit: bool = False) -> dict[str, Any]:
        return self._shown(self._review.ask(audit=audit))

    def answer(self, i: int, j: int, same: bool | None, audit: bool = False) -> dict[str, Any]:
        self._review.chance(i, j)  # refuses rows that are not there
        self._add([Answer(i, j, None if same is None else bool(same), bool(audit))])
        return self.question(audit)

    def undo(self, audit: bool = False) -> dict[str, Any]:
        """The question whose answer is taken back is shown again."""
        if not self._before:
            raise UserError("There is nothing to undo.")
        last = self._lines[-1][1]
        self._change(self._before[-1])
        self._before.pop()
        return self._shown(last[:2]) if last and last.audit == audit else self.question(audit)

    def _shown(self, pair: Any) -> dict[str, Any]:
        review, files = self._review, self._files
        turned, doubts = review.outlook()
        given = [one for one in review.answers if one.same is not None]
        audited = sum(one.audit for one in given)
        state = {
            "answers": len(given),
            "yes": sum(bool(one.same) for one in given),
            "turned": int(turned),
            "doubts": round(doubts),
            "enough": len(given) >= _ENOUGH and doubts < 2,
            "audited": audited,
            "precision": review.precision() if audited else None,
            "undo": bool(self._before),
            "file": self.path.name,
            "two": len(files) > 1,
        }
        if pair is None:
            return {"state": state, "question": None}
        (i, j), (chance, evidence) = pair, review.chance(*pair)
        question = {"i": i, "j": j, "chance": chance, "evidence": evidence}
        question["called"] = [
            f"Row {file.rows[row].number} of {Path(file.table.name).name}"
            for file, row in [(files[0], i), (files[-1], j)]
        ]
        question["lines"] = views.side_by_side(files, review.linkage.options.fields, i, j)
        return {"state": state, "question": question}

    def _found(self) -> list[Any]:
        self._result = self._result or self._review.result()
        return self._result

    def groups(self, search: str = "", page: int = 0) -> dict[str, Any]:
        return views.groups(self._files, self._found(), str(search), page)

    def take_out(self, row: int) -> dict[str, Any]:
        """The row, a left one of a match, is not the same as any that it is now with."""
        found = self._found()
        if not 0 <= row < len(found):
            raise UserError("There is no such row.")
        if len(self._files) > 1:
            others = [found[row].right_index] * bool(found[row].rank)
        else:
            others = [
                k for k, one in enumerate(found) if one.group == found[row].group and k != row
            ]
        if others:
            self._add([Answer(row, other, False) for other in others])
        return self.question()

    def download(self) -> bytes:
        first = self._files[0]
        if len(self._files) > 1:
            result = match.result(list(self._files), self._found())
        else:
            result = dedupe.result(first, self._found(), first.text is None)
        with tempfile.TemporaryDirectory() as folder:
            write_table(path := Path(folder, "result.csv"), *result, first.table.style)
            return path.read_bytes()
