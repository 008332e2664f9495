"""`stsframe compare` and `stsframe repeat`: what can be done with run folders."""

import argparse
import datetime
import re
from pathlib import Path

from stsframe.components.hookspecs import Command
from stsframe.runtime.errors import UserError
from stsframe.tables.output import opened
from stsframe.tables.overwriting import check_outputs, check_replaceable, start_of

_SUFFIXES = {".txt": "text", ".md": "markdown", ".tex": "latex", ".csv": "csv"}
_TITLE = re.compile(r"rank,run,folder,|(% )?(task=.* split: |.* on the .* split)")  # of any format


def _compare_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "inputs",
        nargs="+",
        metavar="DIR | NAME=FILE",
        help="run folders, folders of them, or an outside system's file of predictions",
    )
    add("--baseline", metavar="DIR_OR_NAME", help="the run to test against (default: the first)")
    add("--by", metavar="METRIC", help="the metric to rank by (default: the runs' first)")
    add("--metrics", metavar="A,B", help="the metrics to show (default: the runs' own)")
    add("--set", metavar="NAME", help="compare on one set, not on the weighted mean")
    add("--per-set", action="store_true", help="give each set a column")
    add("--format", choices=list(_SUFFIXES.values()), help="default: by OUT, or text")
    add("-o", "--output", type=Path, metavar="OUT", help="a .md, .tex, .csv or .txt file")
    add("--html", type=Path, metavar="OUT", help="also write a self-contained page")


def _inputs(given: list[str]) -> tuple[list[Path], dict[str, Path]]:
    folders, files = [], {}
    for one in given:
        name, _, file = one.partition("=")
        if not (name and file) or Path(one).exists():  # a sweep may name folders `seed=1`
            folders.append(Path(one))
        elif name in files:
            raise UserError(f"two outside systems are called '{name}'")
        else:
            files[name] = Path(file).expanduser()
    if not folders:
        raise UserError("give a run's folder too, which holds the gold; model=default makes one")
    return folders, files


def _compare(options: argparse.Namespace) -> None:
    from stsframe.cli.results import write_page
    from stsframe.comparison import export, grid, table
    from stsframe.comparison.compare import compare
    from stsframe.comparison.ranking import Options

    output = options.output
    form = options.format or (_SUFFIXES.get(output.suffix.lower()) if output else "text")
    if form is None:
        raise UserError(f"{output} must end in {', '.join(_SUFFIXES)}, or come with --format")
    folders, files = _inputs(options.inputs)
    check_outputs(files.values(), pages=[options.html], others=[output])
    if output:
        check_replaceable(output, lambda path: bool(_TITLE.match(start_of(path))))
    names = re.findall(r"[^\s,\[\]]+", options.metrics or "")
    found = compare(folders, Options(options.baseline, options.by, names, options.set), files)
    if options.html:
        write_page(found, options.html, options.per_set)
    if form == "csv":
        text = export.comma_separated(found)
    else:
        text = table.FORMATS[form](grid.main(found, options.per_set))
    if output:
        with opened(output) as file:
            file.write(text.encode())
    else:
        print(text, end="")


def _repeat_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a run's folder, or a sweep's")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="default: under outputs/")
    parser.add_argument(
        "--accept-terms", action="store_true", help="accept Microsoft Research's terms for its data"
    )


def _repeat(options: argparse.Namespace) -> None:
    from stsframe.cli.results import show
    from stsframe.experiment.repeat import repeat

    target = options.output or Path(
        datetime.datetime.now().strftime("outputs/%Y-%m-%d/%H-%M-%S-%f")
    )
    show(repeat(options.folder, target, options.accept_terms), None)


COMPARE = Command("Rank runs, with intervals and paired tests", _compare_options, _compare)
REPEAT = Command("Run an experiment or a sweep again from its folder", _repeat_options, _repeat)
