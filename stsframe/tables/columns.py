"""Which of a table's columns hold the texts."""

import csv
import logging
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from stsframe.runtime.errors import UserError, unknown
from stsframe.tables.cells import as_text, is_blank
from stsframe.tables.table import Row, Table, name_key
from stsframe.text.columns import MAX_CHARACTERS

log = logging.getLogger(__name__)

_IDENTIFIER = re.compile(r"(.* )?(q?id|uuid|key|sku|url|index)( ?[12ab])?")
_BESIDE_FIGURES = re.compile(
    r"(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]*|"
    r"\b(utc|gmt|usd|eur|gbp)\b|(?<=\d)(st|nd|rd|th|[tze])|[ap]\.?m\b|\W"
)
_USUAL = {1: re.compile(r"text|sentence"), 2: re.compile(r"(text|sentence|question) ?[12ab]")}


def split_names(given: str | None) -> list[str]:
    """The names in `--columns X,Y`. One that holds a comma is quoted, as in CSV."""
    names = next(csv.reader([" ".join((given or "").split())], skipinitialspace=True), [])
    return [name.strip() for name in names]


def find_column(table: Table, name: str) -> int:
    """A column by its name, in any case, or by its place, counting from 1."""
    places = [place for place, found in enumerate(table.names) if found == name] or [
        place for place, found in enumerate(table.names) if name_key(found) == name_key(name)
    ]
    if len(places) > 1:
        numbers = " or ".join(str(place + 1) for place in places)
        raise UserError(f"{table.name} has several columns '{name}'; give a number: {numbers}")
    if places:
        return places[0]
    if name.isdecimal() and 1 <= int(name) <= len(table.fields):
        return int(name) - 1
    raise UserError(f"{table.name}: {unknown('column', name, map(_shown, table.names))}")


def text_columns(
    table: Table,
    count: int,
    given: Sequence[str] = (),
    besides: Collection[int] = (),
    option: str = "--columns {}",
) -> list[int]:
    """The `count` columns that were `given`, or else the obvious ones, other than `besides`."""
    places = [place for place in range(len(table.fields)) if place not in besides]
    names = [_shown(name) or str(place + 1) for place, name in enumerate(table.names)]
    wanted = "the column of texts" if count == 1 else "the two columns of texts"
    if given:
        chosen = [find_column(table, name) for name in given]
        if len(chosen) != count or set(chosen) & set(besides):
            raise UserError(f"{option.format(','.join(given))} must name {wanted}, and no other")
        return chosen
    if len(places) == count == 1:
        return places
    if len(places) < count:
        raise UserError(
            f"{table.name} needs two columns of texts, split by a tab, comma or semicolon, "
            f"and has only: {', '.join(names)}"
        )
    cells = {
        place: [as_text(row.cells[place]) for row in table.head if not is_blank(row.cells[place])]
        for place in places
    }
    keys = [name_key(name) for name in table.names]
    usual = [place for place in places if _USUAL[count].fullmatch(keys[place])]
    usual.sort(key=lambda place: keys[place][-1])  # text_a is the first text, wherever it stands
    textual = [p for p in places if _textual(cells[p]) and not _IDENTIFIER.fullmatch(keys[p])]
    wordy = [place for place in textual if _wordy(cells[place])]
    # Two columns are the two texts, unless one plainly numbers or marks the other.
    marked = len(table.head) > 2 and any(cells[p] and not _textual(cells[p]) for p in places)
    keyed = any(_IDENTIFIER.fullmatch(keys[place]) for place in places)
    if len(places) == count == len(usual):
        return usual
    if len(places) == count and not (len(wordy) == 1 and (marked or keyed)):
        return places
    for chosen in (usual, textual, wordy):
        if len(chosen) == count:
            log.info("%s: comparing %s", table.name, " and ".join(f"'{names[p]}'" for p in chosen))
            return chosen
    longest = sorted(places, key=lambda p: (p not in textual, -sum(map(len, cells[p]))))
    likely = sorted(longest[:count])
    example = ",".join(str(p + 1) if "," in names[p] else names[p] for p in likely)
    example = example if re.fullmatch(r"[\w,]+", example) else f'"{example}"'
    raise UserError(
        f"{table.name} has the columns {', '.join(names)}; "
        f"name {wanted}, as in {option.format(example)}"
    )


def texts_in(table: Table, rows: Sequence[Row], place: int) -> list[str | None]:
    """One column of some rows, with None for a blank cell."""
    texts = [None if is_blank(row.cells[place]) else as_text(row.cells[place]) for row in rows]
    for row, text in zip(rows, texts, strict=True):
        if text and len(text) > MAX_CHARACTERS:
            raise UserError(
                f"{table.name}: row {row.number} has a text of {len(text):,} characters, "
                f"and the limit is {MAX_CHARACTERS:,}; split or shorten it"
            )
    return texts


@dataclass
class Blanks:
    """Counts the rows that lack something, for one warning at the end."""

    count: int = 0
    first: int = 0

    def add(self, row: Row) -> None:
        self.count, self.first = self.count + 1, self.first or row.number

    def warn(self, table: Table, fault: str, fate: str) -> None:
        if self.count:
            rows = "1 row has" if self.count == 1 else f"{self.count:,} rows have"
            where = f"row {self.first}" if self.count == 1 else f"the first is row {self.first}"
            log.warning("%s: %s %s (%s): %s", table.name, rows, fault, where, fate)


def _shown(name: str) -> str:
    return " ".join(name.split())


def _textual(cells: list[str]) -> bool:
    """Whether most cells hold more than a number, a date or a sum of money."""
    return 2 * sum(not _BESIDE_FIGURES.sub("", cell[:40]).isdigit() for cell in cells) > len(cells)


def _wordy(cells: list[str]) -> bool:
    """Whether most cells hold several words, or a script that puts no spaces between them."""
    several = re.compile(r"\S\s+\S|[\u0e00-\u0eff\u3040-\u9fff]{4}")
    return 2 * sum(bool(several.search(cell)) for cell in cells) > len(cells)
