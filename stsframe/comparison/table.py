"""A table as text, Markdown or LaTeX."""

import re
import textwrap
import unicodedata
from collections.abc import Callable

from tabulate import tabulate

from stsframe.comparison.grid import MARKS, Cell, Grid

_LISTED = 12
_DIFFERENCES = "How the configs differ from the baseline's:"
_LATEX = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    **{mark: f"${mark}$" for mark in "<>|"},
    **{"[": "{[}", "]": "{]}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"\\": r"\textbackslash{}", "*": "{*}", '"': "''"},
}


def _figure(cell: Cell, bold: str) -> str:
    """`bold` is a template for the best figure."""
    value = bold.format(cell.value) if cell.best else cell.value
    deviation = cell.deviation and f"± {cell.deviation}"
    return " ".join(filter(None, [value, deviation, MARKS[cell.verdict]]))


def _rows(grid: Grid, plain: Callable[[str], str], bold: str, gap: str) -> list[list[str]]:
    """The header, then the rows. `gap` parts the lines of a cell."""
    rows = [["#", *map(plain, [grid.corner, *grid.columns])]]
    for place, row in enumerate(grid.rows, 1):
        note = row.note and f"({row.note})"
        name = (gap if grid.ranked else " ").join(filter(None, [plain(row.name), note]))
        lines = [
            [_figure(cell, bold), cell.interval, plain(cell.change), cell.published]
            for cell in row.cells
        ]
        rows.append([str(place), name, *(gap.join(filter(None, own)) for own in lines)])
    return rows if grid.ranked else [row[1:] for row in rows]


def _differences(grid: Grid) -> list[str]:
    lines = []
    for name, own in grid.differences:
        more = f"; and {len(own) - _LISTED} more, listed by --html" if len(own) > _LISTED else ""
        lines.append(f"{name}: {'; '.join(own[:_LISTED])}{more}")
    return lines


def text(grid: Grid) -> str:
    header, *rows = _rows(grid, str, "*{}*", "\n")
    best = any(cell.best for row in grid.rows for cell in row.cells)
    lines = [grid.title, tabulate(rows, header, disable_numparse=True)]
    lines += textwrap.wrap(("The best is between stars. " if best else "") + grid.method, 100)
    if grid.differences:
        lines += [_DIFFERENCES, *(f"  {line}" for line in _differences(grid))]
    return "\n".join(lines) + "\n"


def markdown(grid: Grid) -> str:
    def plain(cell: str) -> str:
        return re.sub(r"[\\`*_|<>&~]|\](?=\()", r"\\\g<0>", " ".join(cell.split()))

    header, *rows = _rows(grid, plain, "**{}**", "<br>")
    parts = [plain(grid.title), tabulate(rows, header, "github", disable_numparse=True)]
    parts += filter(None, [plain(grid.method)])
    if grid.differences:
        parts += [_DIFFERENCES, "\n".join(f"- {plain(line)}" for line in _differences(grid))]
    return "\n\n".join(parts) + "\n"


def _escaped(text: str) -> str:
    """Text that pdfLaTeX sets without further packages: it has Western letters, and no others."""

    def one(character: str) -> str:
        if character.isascii():
            return _LATEX.get(character, character)
        accented = unicodedata.normalize("NFD", character)[0].isascii() and character <= "ÿ"
        return character if accented or character in "ßæøÆØ" else f"U+{ord(character):04X}"

    return "".join(map(one, " ".join(text.split())))


def latex(grid: Grid) -> str:
    """A `booktabs` tabular, with its caption's words in comments above it."""
    lines = []
    for number, row in enumerate(_rows(grid, _escaped, r"\textbf{{{}}}", "\n")):
        cells = [cell.split("\n") for cell in row]
        for depth in range(max(map(len, cells))):
            own = [cell[depth] if depth < len(cell) else "" for cell in cells]
            small = [cell and rf"{{\scriptsize {cell}}}" for cell in own]
            lines.append(" & ".join(small if depth else own) + r" \\")
        lines += [r"\midrule"] * (number == 0)
    body = "\n".join(lines).replace("# &", r"\# &", int(grid.ranked))
    for mark, code in [(" ↑", r"$^\uparrow$"), (" ↓", r"$^\downarrow$"), ("±", r"$\pm$")]:
        body = body.replace(mark, code)
    notes = [f"{grid.title}. {grid.method}"]
    notes += [_DIFFERENCES, *_differences(grid)] if grid.differences else []
    comments = "".join(f"% {line}\n" for note in notes for line in textwrap.wrap(note, 98))
    columns = "l" * (1 + grid.ranked) + "l" * len(grid.columns)
    return (
        f"{comments}\\begin{{tabular}}{{{columns}}}\n\\toprule\n{body}\n"
        "\\bottomrule\n\\end{tabular}\n"
    )


FORMATS = {"text": text, "markdown": markdown, "latex": latex}
