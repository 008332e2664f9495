"""`stsframe train`"""

import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from stsframe.cli.commands import options as shared
from stsframe.components.hookspecs import Command
from stsframe.scoring import storage
from stsframe.tables.columns import find_column, split_names, text_columns
from stsframe.tables.reader import examples
from stsframe.tables.targets import KINDS

log = logging.getLogger(__name__)


def _configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="pairs of texts with their right answers")
    add("--target", required=True, metavar="COLUMN", help="the column of right answers")
    add("-o", "--output", required=True, type=Path, metavar="DIR", help="the model's folder")
    add("--kind", choices=KINDS, help="what the target holds (default: what it looks like)")
    add("--run", help="the features and learner, such as best or sick/run2 (default: custom/fast)")
    add(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change a setting of the run, as in --set language=spanish",
    )
    add("--folds", type=int, default=5, metavar="N", help="folds of cross-validation (default: 5)")
    shared.add_reading(parser, "X,Y", "the two columns of texts")


def _run(options: Namespace) -> None:
    storage.check_target(options.output)
    names = split_names(options.columns)
    with shared.table(options, options.file, 2, [*names, options.target]) as table:
        places = text_columns(table, 2, names, [find_column(table, options.target)])
        data = examples(table, options.target, places, options.kind)
    from stsframe.training.train import train

    model, _ = train(data, options.run, options.set, options.folds)
    model.save(options.output)
    _report(model.info["quality"])
    log.info("saved in %s; use it with --model %s", options.output, options.output)


def _report(quality: dict[str, Any]) -> None:
    from tabulate import tabulate

    print(f"{quality['pairs']:,} pairs of {quality['kind']}, held out in {quality['folds']} folds")
    ours, default = quality["model"], quality["default"]
    rows = [["your model", *ours.values()], ["default model", *default.values()]]
    print(tabulate(rows, ["", *ours], floatfmt=".3f", missingval="-"))
    chief = next(iter(ours))
    if (ours[chief] or 0) < (default[chief] or 0):
        log.warning("the default model's %s is higher; more pairs may change that", chief)


COMMAND = Command("train a model on your own scores or labels", _configure, _run)
