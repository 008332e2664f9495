"""What the page shows of a pair of rows and of the groups, as plain data."""

import difflib
import re
from collections.abc import Sequence
from typing import Any

from stsframe.cli.commands.records import File
from stsframe.scoring.records import Fields
from stsframe.tables.cells import as_text
from stsframe.tables.table import name_key
from stsframe.text.columns import block_key

_GROUPS_A_PAGE, _ROWS_SHOWN, _LONGEST = 20, 40, 3000


def side_by_side(files: Sequence[File], fields: Fields | None, i: int, j: int) -> list[Any]:
    """A line for each compared column, then for each other one."""
    both = [files[0], files[-1]]
    left, right = (
        {
            name_key(name): (name, as_text(cell))
            for name, cell in zip(file.table.names, file.rows[row].cells, strict=True)
        }
        for file, row in zip(both, (i, j), strict=True)
    )
    compared = fields[:2] if fields else [[file.table.names[file.text or 0]] for file in both]
    names = [tuple(map(name_key, own)) for own in zip(*compared, strict=True)]
    others = [(key, key) for key in left | right if not any(key in own for own in names)]
    lines = []
    for keys in names + others:
        (name, a), (second, b) = left.get(keys[0], ("", "")), right.get(keys[1], ("", ""))
        mark = "" if not (a.strip() and b.strip()) else "=" if block_key(a) == block_key(b) else "≠"
        lines.append(
            {
                "name": name or second,
                "compared": keys in names,
                "mark": mark,
                "sides": _marked(a, b),
            }
        )
    return lines


def _marked(a: str, b: str) -> list[list[tuple[str, bool]]]:
    """Each text in pieces, with whether the other text lacks each."""
    one, other = (re.findall(r"\w+|\W", t[:_LONGEST]) + ["…"] * (len(t) > _LONGEST) for t in (a, b))
    folded = [word.casefold() for word in one], [word.casefold() for word in other]
    steps: Any = difflib.SequenceMatcher(None, *folded).get_opcodes()
    return [
        [("".join(own[s[at] : s[at + 1]]), s[0] != "equal" and bool(a and b)) for s in steps]
        for own, at in [(one, 1), (other, 3)]
    ]


def groups(files: Sequence[File], result: list[Any], search: str, page: int) -> dict[str, Any]:
    """The least sure first. A search also finds rows that are alone."""

    def text(side: int, row: int) -> str:
        return " · ".join(filter(None, map(as_text, files[side].rows[row].cells)))

    def is_wanted(own: list[Any]) -> bool:
        texts = (text(side, row).casefold() for side, row, _ in own)
        return any(all(w in one for w in words) for one in texts) if words else len(own) > 1

    found: dict[int, list[Any]] = {}
    for row, one in enumerate(result):
        if len(files) > 1:
            found[row] = [(0, row, None), *[(1, one.right_index, one.confidence)] * bool(one.rank)]
        elif one.group:
            found.setdefault(one.group, []).append((0, row, one.confidence))
    words = search.casefold().split()
    wanted = list(filter(is_wanted, found.values()))
    wanted.sort(key=lambda own: min((sure for *_, sure in own if sure is not None), default=2))
    shown = [
        {
            "size": len(own),
            "rows": [
                {
                    "row": row,
                    "number": files[side].rows[row].number,
                    "text": text(side, row)[:_LONGEST],
                    "confidence": sure,
                }
                for side, row, sure in sorted(own, key=lambda one: one[2] or 0)[:_ROWS_SHOWN]
            ],
        }
        for own in wanted[page * _GROUPS_A_PAGE :][:_GROUPS_A_PAGE]
    ]
    return {"groups": shown, "total": len(wanted), "pages": -(-len(wanted) // _GROUPS_A_PAGE)}
