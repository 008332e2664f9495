"""What differs within each group of passages: the words, the marks, the order or the place."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from stsframe.documents import labels
from stsframe.text.documents import Cell, Change, Group, Passage, Shift
from stsframe.text.overlap import TOKEN

Versions = tuple[Sequence[Passage], Sequence[Passage]]

_ITEM = re.compile(r"([:;](?: and| or)?) \(?(?:\d\d?|[a-z]|[ivx]{2,4})\)(?= )")
_QUOTE = re.compile(r"(?<!\d)[\"‘“”„«»']|’(?!(?<=\d.))")
_DASH = re.compile(r"[‐‑–—]|(?<=\w)---?|---?(?!\w)")


def changes(groups: Sequence[Group], versions: Versions) -> Iterator[Change | None]:
    """For each group, how it changed, or None."""
    places = _Places(groups, versions)
    for group in groups:
        old, new = (
            side[span.start : span.stop] for side, span in zip(versions, group[:2], strict=True)
        )
        if not (old and new):
            yield Change(old, new)
            continue
        change = Change(old, new, not _is_same(old, new), group.moved, _marks(old, new))
        if shift := places.shift(group):
            change = change._replace(shift=shift[0], places=shift[1])
        yield change if any(change[2:6]) else None


def _is_same(old: Sequence[Passage], new: Sequence[Passage]) -> bool:
    """Whether only wrapping, numbering or the style of quotes and dashes differs."""
    if [one.text for one in old] == [one.text for one in new]:
        return True
    if any(one.role == "code" for one in (*old, *new)):
        return False
    broken = [word for one in (*old, *new) for word in one.broken]
    a, b = ({_signs(text, broken) for text in _readings(side)} for side in (old, new))
    return not a.isdisjoint(b)


def _readings(side: Sequence[Passage]) -> list[str]:
    """Wrapping can bring `(b)` to the start of a line, where it is taken for a label."""
    labelled = side[0].text + "".join(f" {one.label} {one.text}" for one in side[1:])
    return [" ".join(one.text for one in side), labelled, f"{side[0].label} {labelled}"]


def _signs(text: str, broken: Sequence[str]) -> tuple[str, ...]:
    for word in broken:
        text = text.replace(word, word.replace("-", ""))
    text = _DASH.sub("-", _ITEM.sub(r"\1", text)).replace("…", "...")
    return tuple(TOKEN.findall(_QUOTE.sub("'", text).replace("’", "'").replace("”", '"')))


def _marks(old: Sequence[Passage], new: Sequence[Passage]) -> tuple[str, ...]:
    a, b = ([mark for one in side for mark in one.marks] for side in (old, new))
    kinds = dict.fromkeys(kind for kind, _ in a + b)
    return tuple(k for k in kinds if [m for m in a if m[0] == k] != [m for m in b if m[0] == k])


def _distinct(old: Sequence[str], new: Sequence[str]) -> tuple[str, str]:
    """The names of two places, from where they part."""
    shared = next((k for k, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), -1)
    start = shared if shared >= 0 else max(0, min(len(old), len(new)) - 1)
    return " › ".join(old[start:]) or "the top level", " › ".join(new[start:]) or "the top level"


def _column(cell: Cell) -> int:
    return cell.column


class _Places:
    """Whether a passage still stands under the counterpart of what it stood under.

    So a heading that was edited is one change, and not one for each passage below it.
    """

    def __init__(self, groups: Sequence[Group], versions: Versions) -> None:
        self._versions = versions
        self._widths = [
            {
                cell.table: cell.column
                for cell in sorted((p.cell for p in side if p.cell), key=_column)
            }
            for side in versions
        ]
        self._partners: list[dict[int, dict[int, Passage]]] = [defaultdict(dict) for _ in versions]
        for group in groups:
            for side in (0, 1):
                others = [versions[1 - side][k] for k in (group.b, group.a)[side]]
                for k in (group.a, group.b)[side] if others else ():
                    found = self._partners[side][versions[side][k].paragraph]
                    found.update((other.paragraph, other) for other in others)

    def shift(self, group: Group) -> tuple[Shift, tuple[str, str]] | None:
        x, y = self._versions[0][group.a[0]], self._versions[1][group.b[0]]
        whole = _distinct(x.section, y.section)
        if x.part != y.part:
            return "part", (x.part or "the body", y.part or "the body")
        if x.cell and y.cell:
            for axis, shift in enumerate[Shift](("row", "column")):
                if not self._is_in_line(x, y, axis):
                    return shift, (self._head(0, x, axis), self._head(1, y, axis))
        elif min(x.heads) >= 0 or min(y.heads) >= 0:
            return "column", whole
        for i, j in {(group.a[0], group.b[0]), (group.a[-1], group.b[-1])}:
            p, q = self._versions[0][i].parent, self._versions[1][j].parent
            if p not in group.a and q not in group.b and not self._is_under(p, q, group.moved):
                parents = self._passage(0, p), self._passage(1, q)
                if whole[0] == whole[1]:
                    whole = (parents[0] or x).text[:100], (parents[1] or y).text[:100]
                listed = any(one and one.role != "heading" for one in parents)
                return "lead-in" if listed else "heading", whole
        numbered = all(labels.counter(one.label)[1] for one in (x, y))
        if group.moved and numbered and x.role != "heading":
            return "rank", (x.label, y.label)
        return None

    def _passage(self, side: int, position: int) -> Passage | None:
        return self._versions[side][position] if position >= 0 else None

    def _counterparts(self, side: int, position: int) -> list[Passage]:
        one = self._passage(side, position)
        return list(self._partners[side].get(one.paragraph, {}).values()) if one else []

    def _correspond(self, p: int, q: int) -> bool:
        old, new = self._passage(0, p), self._passage(1, q)
        if not (old and new):
            return old is new
        equal = (old.text, old.label, old.section) == (new.text, new.label, new.section)
        return new.paragraph in self._partners[0].get(old.paragraph, ()) or equal

    def _is_under(self, p: int, q: int, moved: bool) -> bool:
        if self._correspond(p, q):
            return True
        if moved:
            return False
        # What was added or removed above it is reported itself, as is a line that became a heading.
        lead_ins, kept = [], []
        for side, at in enumerate((p, q)):
            one = self._passage(side, at)
            others = self._counterparts(side, at)
            if one and one.role == "heading" and others and others[0].role != "heading":
                return True
            lead_ins.append(bool(one and not others and one.text.endswith((":", "："))))
            while (one := self._passage(side, at)) and not self._counterparts(side, at):
                at = one.parent
            kept.append(at)
        return lead_ins[0] == lead_ins[1] and self._correspond(*kept)

    def _is_in_line(self, x: Passage, y: Passage, axis: int) -> bool:
        """Whether a cell is still in the row (0) or the column (1) of its heading."""
        assert x.cell and y.cell
        if x.cell[4 - axis] != y.cell[4 - axis]:
            return False
        for side, (one, other) in enumerate([(x, y.cell), (y, x.cell)]):
            if cells := [c.cell for c in self._counterparts(side, one.heads[axis]) if c.cell]:
                head = self._versions[side][one.heads[axis]].cell
                assert head and one.cell
                offset = one.cell[1 + axis] - head[1 + axis]
                return any(other[1 + axis] - cell[1 + axis] == offset for cell in cells)
        if axis:
            resized = self._widths[0][x.cell.table] != self._widths[1][y.cell.table]
            return x.cell.column == y.cell.column or (resized and x.heads == y.heads == (-1, -1))
        return (x.heads[0] < 0) == (y.heads[0] < 0) or x.cell.row == y.cell.row

    def _head(self, side: int, one: Passage, axis: int) -> str:
        assert one.cell
        head, size = self._passage(side, one.heads[axis]), one.cell[4 - axis]
        name = head.text[:100] if head else f"{('row', 'column')[axis]} {one.cell[1 + axis] + 1}"
        return name if size == 1 else f"{name} and {size - 1} more"
