"""A diff's wording, for a terminal and for a page."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel

from stsframe.documents.pairing import Group
from stsframe.text.overlap import TOKEN
from stsframe.text.passages import Passage

STATUSES = ("changed", "added", "removed", "reworded", "same")
_QUOTES = {"“": '"', "”": '"', "‘": "'"}

Runs = list[tuple[str, bool]]
"""A text in pieces, each with whether it is marked as differing."""


class Version(NamedTuple):
    name: str
    text: str
    passages: list[Passage]


class Row(NamedTuple):
    """`section` is the heading above, and `lines` has each version's line number, or 0."""

    status: str
    moved: bool
    conflicts: list[dict[str, str]]
    notes: list[str]
    sides: tuple[Runs, Runs]
    labels: list[str]
    heading: bool
    section: str
    lines: list[int]

    @property
    def tags(self) -> list[str]:
        return [self.status] * (self.status != "same" or not self.moved) + ["moved"] * self.moved


def other_links(a: Sequence[Passage], b: Sequence[Passage]) -> tuple[list[str], list[str]] | None:
    """The addresses that were replaced. A place within a page changes with its number."""
    old, new = ({link.partition("#")[0] for one in side for link in one.links} for side in (a, b))
    gone, come = sorted(old - new - {""}), sorted(new - old - {""})
    return (gone, come) if gone and come else None


def rows_of(
    versions: Sequence[Version], groups: list[Group], entries: list[dict[str, Any]]
) -> Iterator[Row]:
    sections, lines = list(map(_sections, versions)), list(map(_lines, versions))
    for (a, b, moved), entry in zip(groups, entries, strict=True):
        sides = [v.passages[s.start : s.stop] for v, s in zip(versions, (a, b), strict=True)]
        old, new = (
            " ".join(f"{one.label * bool(k)} {one.text}".lstrip() for k, one in enumerate(side))
            for side in sides
        )
        edited = entry["status"] in ("changed", "reworded")
        notes = []
        if moved and sections[0][a.start] not in ("", sections[1][b.start]):
            notes.append(f"moved from “{sections[0][a.start]}”")
        if edited and len(a) != len(b):
            notes.append("split" if len(a) < len(b) else "joined")
        if links := other_links(*sides):
            notes.append(f"a link went from {', '.join(links[0])} to {', '.join(links[1])}")
        yield Row(
            entry["status"],
            moved,
            entry["conflicts"],
            notes,
            _marked(old, new) if edited else ([(old, False)] * bool(a), [(new, False)] * bool(b)),
            [side[0].label if side else "" for side in sides],
            (sides[1] or sides[0])[0].heading,
            sections[1][b.start] if b else sections[0][a.start],
            [lines[side][span.start] if span else 0 for side, span in enumerate((a, b))],
        )


def _sections(version: Version) -> list[str]:
    titles = (f"{one.label} {one.text}".strip()[:90] * one.heading for one in version.passages)
    latest = ""
    return [latest := title or latest for title in titles]


def _lines(version: Version) -> list[int]:
    starts = itertools.pairwise([0, *(one.start for one in version.passages)])
    return list(itertools.accumulate((version.text.count("\n", *s) for s in starts), initial=1))[1:]


def _marked(old: str, new: str) -> tuple[Runs, Runs]:
    tokens = list(TOKEN.finditer(old)), list(TOKEN.finditer(new))
    forms = ([_QUOTES.get(t[0]) or t[0].replace("’", "'") for t in side] for side in tokens)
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


def _counts(rows: list[Row]) -> dict[str, int]:
    counts = Counter(row.status for row in rows)
    return {status: counts[status] for status in STATUSES} | {
        "moved": sum(row.moved for row in rows),
        "conflict": sum(bool(row.conflicts) for row in rows),
    }


def text(rows: list[Row]) -> str:
    counts = _counts(rows)
    parts = [f"{counts[status]:,} {status}" for status in STATUSES]
    parts[0] += f" ({counts['conflict']:,} with a conflict)" * bool(counts["conflict"])
    lines = [", ".join(parts) + f"; {counts['moved']:,} moved"]
    shown = [row for row in rows if row.tags != ["same"]]
    for row in sorted(shown, key=lambda row: (not row.conflicts, STATUSES.index(row.status))):
        where = " -> ".join(str(line) for line in row.lines if line)
        lines += ["", f"{', '.join(row.tags).upper()}  line {where}  {row.section}".rstrip()]
        lines += [f"  Conflict ({one['kind']}): {one['message']}" for one in row.conflicts]
        lines += [f"  ({note})" for note in row.notes]
        for sign, form, runs in zip("-+", ("[-{}-]", "{{+{}+}}"), row.sides, strict=True):
            if runs and (row.status != "same" or sign == "+"):
                words = "".join(form.format(run) if marked else run for run, marked in runs)
                lines.append(f"  {' ' if row.status == 'same' else sign} {words}")
    # A document must not be able to send commands to the terminal.
    return "\n".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line) for line in lines)


def page(versions: Sequence[Version], rows: list[Row]) -> str:
    import jinja2

    source = Path(__file__).with_name("page.html").read_text("utf-8")
    template = jinja2.Template(
        source, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    # Each stretch is of unchanged passages, or of the changes in one section.
    stretches = itertools.groupby(rows, lambda row: None if row.tags == ["same"] else row.section)
    return template.render(
        names=[version.name for version in versions],
        counts=_counts(rows),
        stretches=[(section, list(stretch)) for section, stretch in stretches],
    )
