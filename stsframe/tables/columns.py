"""Which of a table's columns hold the texts."""

import csv
import logging
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from stsframe.runtime.errors import UserError, unknown
from stsframe.tables.cells import NUMBER, as_text, is_blank
from stsframe.tables.headers import OWN_NAMES, numbered_pairs
from stsframe.tables.table import Row, Table, name_key
from stsframe.text.columns import MAX_CHARACTERS

log = logging.getLogger(__name__)

_MAX_LISTED = 30

# A date is known by its year or its clock time, and a sum by its currency's code.
_DATE_OR_SUM = re.compile(r"\b(19|20)\d\d\b|\d:\d\d|^[A-Z]{3} ?[\d.,]+$|^[\d.,]+ ?[A-Z]{3}$")
_CODE = re.compile(r"(?=\S*(\d|://|@))[!-~]+")
_PHRASE = re.compile(r"\S\s+\S|[\u0e00-\u0eff\u3040-\u9fff]{4}")

# Words in the usual names of these columns; a later set counts only without an earlier one.
_SOURCES = (
    {"source", "sources", "context", "contexts", "premise"},
    {"document", "documents", "doc", "passage", "passages", "article", "knowledge", "chunks"},
    {"evidence", "reference", "transcript", "original"},
)
_CLAIMS = (
    {"claim", "hypothesis"},
    {"answer", "response", "summary", "statement", "reply", "output", "completion", "generation"},
)
_ABOUT = {"id", "url", "number", "date", "type", "score", "label", "title", "name"}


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
        numbers = " or ".join(str(place + 1) for place in places[:_MAX_LISTED])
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
        needed = "two columns of texts" if count > 1 else "a column of texts as well"
        raise UserError(
            f"{table.name} needs {needed}, split by a tab, comma or semicolon, "
            f"and has only: {_listed(names)}; --separator names another"
        )
    cells = {p: [as_text(row.cells[p])[:500].strip() for row in table.head] for p in places}
    keys = [name_key(name) for name in table.names]
    if chosen := (_one_text if count == 1 else _two_texts)(cells, keys):
        if len(places) > count:
            shown = " and ".join(f"'{names[place]}'" for place in chosen)
            log.info("%s: comparing %s; --columns names others", table.name, shown)
        return chosen
    textual = set(_narrowing(cells)[1])
    longest = sorted(places, key=lambda p: (p not in textual, -sum(map(len, cells[p]))))
    likely = sorted(longest[:count])
    example = ",".join(str(p + 1) if "," in names[p] else names[p] for p in likely)
    example = example if re.fullmatch(r"[\w,]+", example) else f'"{example}"'
    raise UserError(
        f"{table.name} has the columns {_listed(names)}; "
        f"name {wanted}, as in {option.format(example)}"
    )


def source_and_claim(table: Table) -> list[int]:
    """The two columns by their names. Their order alone would be a guess that turns the result."""
    words = [set(re.findall(r"[^\W\d_]+", name.casefold())) for name in table.names]
    words = [set() if own & _ABOUT else own for own in words]
    source, claim = (
        next(filter(None, ([p for p, w in enumerate(words) if w & tier] for tier in tiers)), [])
        for tiers in (_SOURCES, _CLAIMS)
    )
    if len(source + claim) == 1:
        others = [place for place in text_columns(table, 2) if place not in source + claim]
        source, claim = source or others, claim or others
    if len(source) != 1 or len(claim) != 1 or source == claim:
        raise UserError(
            f"{table.name} has the columns {_listed(list(map(_shown, table.names)))}; name the "
            "source and then the claim, as in --columns SOURCE,CLAIM or --columns 1,2"
        )
    if len(table.names) > 2:
        names = (table.names[place] for place in source + claim)
        log.info("%s: the source is '%s' and the claim '%s'", table.name, *names)
    return source + claim


def _one_text(cells: dict[int, list[str]], keys: list[str]) -> list[int]:
    """The only column that is called `text`, or that is left as the others are ruled out."""
    own = [place for place in cells if keys[place] in OWN_NAMES[1]]
    return next((found for found in (own, *_narrowing(cells)) if len(found) == 1), [])


def _two_texts(cells: dict[int, list[str]], keys: list[str]) -> list[int]:
    """The two columns of texts, where nothing else could be meant."""
    lettered, textual, uncoded, wordy = _narrowing(cells)

    def related(pair: Sequence[int]) -> bool:
        return _related(cells[pair[0]], cells[pair[1]])

    pairs = [pair for pair in numbered_pairs(keys) if all(place in cells for place in pair)]
    if own := [pair for pair in pairs if keys[pair[0]] == "text a" or len(cells) == 2]:
        return own[0]
    if len(cells) == 2:
        # Two columns are the two texts, unless one plainly numbers or marks the other.
        phrases = [place for place in cells if _mostly(_PHRASE.search, cells[place])]
        marks = [place for place in cells if place not in uncoded and any(cells[place])]
        sure = len(cells[min(cells)]) > 2 or any(keys[place] in OWN_NAMES[1] for place in cells)
        marked = len(phrases) == 1 and set(marks) - set(phrases) and not related(list(cells))
        return [] if marked and sure else list(cells)
    worded, phrased = set(textual), set(wordy)
    pairs = [
        pair
        for pair in pairs[:_MAX_LISTED]
        if worded.issuperset(pair)
        and (len(phrased - set(pair)) < 2 or (phrased.issuperset(pair) and related(pair)))
    ]
    if len(pairs) == 1 or len(uncoded) == 2:
        return pairs[0] if len(pairs) == 1 else uncoded
    for found in (lettered, textual):
        if len(found) == 2 and related(found):
            return found
    if len(wordy) != 2:
        return []
    # Short answers are texts too, so two columns of phrases win only over what looks like labels.
    rivals = [place for place in uncoded if place not in phrased]
    if any(related([rival, place]) for rival in rivals[:_MAX_LISTED] for place in wordy):
        return []
    labels = len(rivals) == 1 or all(2 * len(set(cells[p])) <= len(cells[p]) for p in rivals)
    return wordy if related(wordy) or (labels and wordy[1] == wordy[0] + 1) else []


def _narrowing(cells: dict[int, list[str]]) -> list[list[int]]:
    """The columns with letters; less dates and sums; less codes too; and those of phrases."""
    lettered = [place for place in cells if _mostly(_has_letters, cells[place])]
    textual = [place for place in lettered if not _mostly(_is_date_or_sum, cells[place])]
    uncoded = [place for place in textual if not _mostly(_CODE.fullmatch, cells[place])]
    return [lettered, textual, uncoded, [p for p in uncoded if _mostly(_PHRASE.search, cells[p])]]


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


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _MAX_LISTED:,} more" if len(names) > _MAX_LISTED else ""
    return ", ".join(names[:_MAX_LISTED]) + more


def _mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells if cell) > sum(map(bool, cells))


def _has_letters(cell: str) -> bool:
    """Whether a cell is more than a number. One of emoji or marks alone counts too."""
    return not NUMBER.fullmatch(cell) and (
        any(map(str.isalpha, cell)) or not any(map(str.isdigit, cell))
    )


def _is_date_or_sum(cell: str) -> bool:
    return sum(map(str.isalpha, cell)) < 13 and bool(_DATE_OR_SUM.search(cell))


def _related(one: list[str], other: list[str]) -> bool:
    """Whether a third of the rows have a word in both columns, as texts to compare do."""
    words = ([set(re.findall(r"\w+", cell.casefold())) for cell in c] for c in (one, other))
    shared = [bool(a & b) for a, b in zip(*words, strict=True) if a and b]
    return 3 * sum(shared) >= max(1, len(shared))
