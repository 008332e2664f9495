"""A diff's wording, for a terminal, a table and a page."""

import base64
import functools
import hashlib
import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Indel

from stsframe.documents.reading import Version
from stsframe.tables.table import Field
from stsframe.text.documents import Change, Group, Passage
from stsframe.text.overlap import TOKEN

STATUSES = ("changed", "added", "removed", "reworded", "same")
FIELDS = [
    Field("importance", float),
    Field("status", str),
    Field("moved"),
    *(
        Field(name, str)
        for name in ("clause", "section", "old", "new", "conflict", "notes", "where")
    ),
]

_QUOTES = {"“": '"', "”": '"', "‘": "'"}
_SUMMARY, _WORTH_A_SUMMARY = 8, 0.45  # entries, and their least importance
_CONTEXT = 50  # characters kept on each side of an edit, in a terminal
_LONGEST = 240  # characters of a section that was added or removed, in a terminal
# The page's only script: `n` and `p` go to the next change and the previous one.
_KEYS = (
    "const step = {n: 1, p: -1}[event.key]; if (step && !event.ctrlKey && !event.metaKey) {"
    " const rows = [...document.querySelectorAll('.row[id]')].filter(row => row.checkVisibility());"
    " const at = rows.indexOf(document.activeElement);"
    " const seen = rows.findIndex(row => row.getBoundingClientRect().top > 0);"
    " const row = rows.at(at < 0 ? seen - (step < 0) : (at + step) % rows.length);"
    " row?.focus({preventScroll: true}); row?.scrollIntoView({block: 'center'}); }"
)

Runs = list[tuple[str, bool]]
"""A text in pieces, each with whether it is marked as differing."""


@dataclass
class Row:
    """One of a diff's passages, ready to be shown. `first` is its first in the later version."""

    number: int
    entry: dict[str, Any]
    first: Passage
    sides: tuple[Runs, Runs]
    labels: list[str]
    where: str
    repeats: bool

    @property
    def status(self) -> str:
        return str(self.entry["status"])

    @property
    def tags(self) -> list[str]:
        moved = self.entry["moved"]
        return [self.status] * (self.status != "same" or not moved) + ["moved"] * moved

    @property
    def differs(self) -> bool:
        return self.tags != ["same"]

    @property
    def texts(self) -> list[str]:
        return ["".join(run for run, _ in runs) for runs in self.sides]

    @property
    def place(self) -> str:
        """Its nearest heading, its row and column, and its clause's number."""
        first = self.first
        names = first.section[max(0, first.headings - 1) : first.headings]
        names += first.section[len(first.section) - sum(head >= 0 for head in first.heads) :]
        named = any(name.startswith(f"{' '.join(first.clause)} ") for name in names)
        clause = "" if named else self.entry["clause"]
        return ", ".join(filter(None, [" › ".join(_cut(name, 50) for name in names), clause]))

    @property
    def gist(self) -> str:
        """What changed, in one line."""
        notes = [note for note in self.entry["notes"] if note not in ("split", "joined")]
        if not (self.sides[0] and self.sides[1]):
            return f"{self.status}: {_cut(''.join(self.texts), 110)}"
        if notes and not self.entry["conflicts"]:
            return _cut(f"“{_cut(self.texts[1], 40)}”: {notes[0]}", 200)
        if self.entry["conflicts"]:
            message = self.entry["conflicts"][0]["message"]
            return f"{message}, in “{_cut(self.texts[1], 60)}”"
        return f"now: {_cut(self.texts[1], 110)}"


def reference(labels: Sequence[str]) -> str:
    """`4.`, `4.2` and `(b)` give `4.2(b)`."""
    found = ""
    for label in (label.rstrip(".:-–— ") for label in labels):
        if found and label.startswith(f"{found.split()[-1]}."):
            found = found.removesuffix(found.split()[-1]) + label
        elif label.endswith(")"):
            found += f"({label.strip('()')})"
        else:
            found += (", " if " " in label else ".") * bool(found) + label
    return found


def notes(change: Change) -> Iterator[str]:
    """What a change has besides its words."""
    old, new = change.places
    if change.shift in ("row", "column"):
        yield f"it moved from the {change.shift} “{old}” to “{new}”"
    elif change.shift == "rank":
        yield f"it moved in its list from {old.rstrip('.')} to {new.rstrip('.')}"
    elif change.shift:
        yield f"it moved from “{old}” to “{new}”"
    for kind in change.marks:
        a, b = ([v for one in side for k, v in one.marks if k == kind] for side in change[:2])
        gone, come = ([v for v in x if v not in y] for x, y in [(a, b), (b, a)])
        if kind == "link" and (gone or come):
            before, now = (_cut(", ".join(links), 300) for links in (gone, come))
            yield f"a link went from {before or 'nowhere'} to {now or 'nowhere'}"
        else:
            yield f"needs a look: the {kind} differs"
    if change.edited and change.old and change.new and len(change.old) != len(change.new):
        yield "split" if len(change.old) < len(change.new) else "joined"


def rows_of(
    versions: Sequence[Version],
    groups: list[Group],
    entries: list[dict[str, Any]],
    repeats: Collection[int],
) -> list[Row]:
    rows = []
    for number, (group, entry) in enumerate(zip(groups, entries, strict=True)):
        sides = [v.passages[s.start : s.stop] for v, s in zip(versions, group[:2], strict=True)]
        old, new = map(_joined, sides)
        runs = [(old, False)] * bool(old), [(new, False)] * bool(new)
        starts = [side[0] for side in sides if side]
        pages, lines = (
            [str(n) for one in starts if (n := getattr(one, k))] for k in ("page", "line")
        )
        where = f"{'page' if pages else 'line'} {' -> '.join(pages or lines)}" * bool(
            pages or lines
        )
        rows.append(Row(
            number, entry, starts[-1],
            _marked(old, new) if entry["status"] in ("changed", "reworded") else runs,
            [side[0].label if side else "" for side in sides], where, number in repeats,
        ))  # fmt: skip
    return rows


def _joined(side: Sequence[Passage]) -> str:
    text = "".join(one.text for one in side[:1])
    for before, one in itertools.pairwise(side):
        text += " " if before.paragraph == one.paragraph else "\n"
        text += f"{one.label} {one.text}" if one.label else one.text
    return text


def _marked(old: str, new: str) -> tuple[Runs, Runs]:
    tokens = list(TOKEN.finditer(old)), list(TOKEN.finditer(new))
    fold = str.upper if old.isupper() != new.isupper() else str
    forms = ([_QUOTES.get(t[0]) or fold(t[0]).replace("’", "'") for t in side] for side in tokens)
    blocks = Indel.opcodes(*forms).as_matching_blocks()
    # A lone `the` or comma between two edits is chance, and would only break them up.
    kept = [
        block
        for k, block in enumerate(blocks)
        if not (0 < k < len(blocks) - 2 and block.size == 1 and len(tokens[0][block.a][0]) < 4)
    ]
    result: tuple[Runs, Runs] = [], []
    for side, text in enumerate((old, new)):
        done = at = 0
        for block in kept:
            if at < (first := block.b if side else block.a):
                start, end = tokens[side][at].start(), tokens[side][first - 1].end()
                result[side].extend([(text[done:start], False), (text[start:end], True)])
                done = end
            at = first + block.size
        result[side].append((text[done:], False))
    return result


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rsplit(' ', 1)[0]}…"


def _counts(rows: list[Row]) -> dict[str, int]:
    counts = Counter(row.status for row in rows)
    return {status: counts[status] for status in STATUSES} | {
        "moved": sum(row.entry["moved"] for row in rows),
        "conflict": sum(bool(row.entry["conflicts"]) for row in rows),
    }


def _ranked(rows: list[Row]) -> list[Row]:
    shown = (row for row in rows if row.differs and (row.entry["moved"] or not row.repeats))
    return sorted(shown, key=lambda row: -row.entry["importance"])


def _summary(rows: list[Row]) -> list[Row]:
    return [r for r in _ranked(rows)[:_SUMMARY] if r.entry["importance"] >= _WORTH_A_SUMMARY]


def text(rows: list[Row]) -> str:
    counts = _counts(rows)
    parts = [f"{counts[status]:,} {status}" for status in STATUSES]
    parts[0] += f" ({counts['conflict']:,} with a conflict)" * bool(counts["conflict"])
    lines, ranked = [", ".join(parts) + f"; {counts['moved']:,} moved"], _ranked(rows)
    if len(ranked) > 1 and (summary := _summary(rows)):
        lines += ["", "Most important:"]
        lines += [f"  * {': '.join(filter(None, [r.place, r.gist]))}" for r in summary]
    for run in _runs(ranked):
        row = run[0]
        title = [", ".join(row.tags).upper(), row.where, row.place]
        lines += ["", "  ".join(filter(None, title))]
        lines += [f"  Conflict ({c['kind']}): {c['message']}" for c in row.entry["conflicts"]]
        lines += [f"  ({note})" for note in row.entry["notes"]]
        if not (all(row.sides) and row.texts[0] != row.texts[1]):
            whole = " ".join(one.texts[1] or one.texts[0] for one in run)
            sign = {"added": "+", "removed": "-"}.get(row.status, " ")
            if len(whole) > _LONGEST and (
                len(run) > 1 or row.first.role == "heading" or sign == " "
            ):
                whole = f"{_cut(whole, _LONGEST)} ({len(whole.split()):,} words)"
            lines.append(f"  {sign} {whole}")
        else:
            lines += [
                f"  - {_brief(row.sides[0], '[-{}-]')}",
                f"  + {_brief(row.sides[1], '{{+{}+}}')}",
            ]
    # A document must not be able to send commands to the terminal.
    return "\n".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line) for line in lines)


def _runs(ranked: list[Row]) -> list[list[Row]]:
    """Neighbours that were all added, removed or moved are one entry, ranked as its highest."""
    runs: list[list[Row]] = []
    for row in sorted(ranked, key=lambda row: row.number):
        last = runs[-1][-1] if runs else row
        plain = not all(row.sides) or all(len(set(one.texts)) == 1 for one in (last, row))
        alike = (last.tags, last.entry["notes"]) == (row.tags, row.entry["notes"])
        near = last.number + 1 == row.number and last.first.section[:1] == row.first.section[:1]
        runs += [] if plain and alike and near and row.first.role != "heading" else [[]]
        runs[-1].append(row)
    return sorted(runs, key=lambda run: -max(row.entry["importance"] for row in run))


def _brief(runs: Runs, form: str) -> str:
    """The edits, with only so much of what stayed."""
    pieces = []
    for place, (run, marked) in enumerate(runs):
        head = run[:_CONTEXT].rsplit(" ", 1)[0] if place else ""
        tail = run[-_CONTEXT:].split(" ", 1)[-1] if place < len(runs) - 1 else ""
        if not marked and len(run) > len(head) + len(tail) + _CONTEXT:
            run = (
                " ".join(filter(None, [head, "…", tail])) if len(runs) > 1 else _cut(run, _LONGEST)
            )
        pieces.append(form.format(run) if marked else run)
    return "".join(pieces)


def table(rows: list[Row]) -> Iterator[list[Any]]:
    """The cells of `FIELDS` for every passage that differs, the most important first."""
    for row in sorted((row for row in rows if row.differs), key=lambda r: -r.entry["importance"]):
        entry = row.entry
        remarks = [*(one["message"] for one in entry["conflicts"]), *entry["notes"]]
        yield [
            entry["importance"], row.status, entry["moved"], entry["clause"],
            " › ".join(entry["section"]), *(_cut(text, 32_000) or None for text in row.texts),
            " ".join(dict.fromkeys(one["kind"] for one in entry["conflicts"])),
            "; ".join(remarks), row.where,
        ]  # fmt: skip


def page(versions: Sequence[Version], rows: list[Row]) -> str:
    import jinja2

    source = Path(__file__).with_name("page.html").read_text("utf-8")
    template = jinja2.Template(
        source, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    matter = [row for row in rows if row.first.part == "front matter"]
    body = [row for row in rows if row.first.part != "front matter"]
    roots = {row.first.section[0] for row in body if row.first.headings and not row.first.part}
    title = functools.partial(_title, root=f"{min(roots)} › " if len(roots) == 1 else "")
    # Each stretch is of unchanged passages, or of the changes in one section.
    stretches = itertools.groupby(body, lambda row: title(row) if row.differs else None)
    contents: dict[str, list[Row]] = {}
    for row in body:
        if row.differs:
            contents.setdefault(title(row), []).append(row)
    return template.render(
        names=[version.name for version in versions],
        counts=_counts(rows),
        summary=_summary(rows),
        contents=contents,
        matter=matter,
        stretches=[(section, list(stretch)) for section, stretch in stretches],
        keys=_KEYS,
        keys_hash=base64.b64encode(hashlib.sha256(_KEYS.encode()).digest()).decode(),
    )


def _title(row: Row, root: str) -> str:
    """The headings that a row stands under, or is, less the document's own title."""
    own = [f"{row.first.label} {row.first.text}".strip()[:100]] * (row.first.role == "heading")
    return " › ".join([*row.first.section[: row.first.headings], *own]).removeprefix(root)
