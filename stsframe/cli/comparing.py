"""`stsframe compare` and `stsframe repeat`: what can be done with run folders."""

import argparse
import datetime
from pathlib import Path

from stsframe.components.hookspecs import Command
from stsframe.runtime.atomic import new_file
from stsframe.runtime.errors import UserError


def _compare_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folders", nargs="+", type=Path, metavar="DIR", help="run folders, or folders of them")
    add("--baseline", metavar="DIR_OR_NAME", help="the run to test against (default: the first)")
    add("--by", metavar="FIGURE", help="the figure to rank by (default: pearson, accuracy or f1)")
    add("--set", metavar="NAME", help="compare on one set, not on the weighted mean")
    add("--format", choices=["text", "markdown", "latex", "csv"], help="default: by OUT, or text")
    add("-o", "--output", type=Path, metavar="OUT", help="a .md, .tex, .csv or .txt file")
    add("--html", type=Path, metavar="OUT", help="also write a self-contained page")


def _compare(options: argparse.Namespace) -> None:
    from stsframe.cli.results import write_page
    from stsframe.comparison import runs, table
    from stsframe.comparison.ranking import rank

    output = options.output
    form = options.format or (table.SUFFIXES.get(output.suffix.lower()) if output else "text")
    if form is None:
        raise UserError(f"{output} must end in {', '.join(table.SUFFIXES)}, or come with --format")
    found = [runs.read(folder) for folder in runs.find(options.folders)]
    ranking = rank(found, options.baseline, options.by, options.set)
    if options.html:
        write_page(ranking, options.html)
    if output:
        with new_file(output) as draft:
            draft.write_text(table.FORMATS[form](ranking), "utf-8")
    else:
        print(table.FORMATS[form](ranking), end="")


def _repeat_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a run's folder")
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


COMPARE = Command("Rank run folders, with intervals and paired tests", _compare_options, _compare)
REPEAT = Command("Run an experiment again from its folder", _repeat_options, _repeat)
