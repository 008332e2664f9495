"""What the core itself offers, through the same hooks as any plugin."""

from collections.abc import Callable
from pathlib import Path

from stsframe.data.dataset import Dataset
from stsframe.experiment.outcome import Outcome
from stsframe.hookspecs import Command, hookimpl


@hookimpl
def stsframe_config_dirs() -> list[Path]:
    """`conf` is inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    return [package / "conf" if (package / "conf").is_dir() else package.parent / "conf"]


@hookimpl
def stsframe_readers() -> dict[str, Callable[..., Dataset]]:
    from stsframe.data import readers
    from stsframe.tables import reader

    return {
        "sick": readers.sick,
        "delimited": readers.delimited,
        "alignments": readers.alignments,
        "table": reader.read,
    }


@hookimpl
def stsframe_reports() -> dict[str, Callable[[Outcome, Path], None]]:
    from stsframe.experiment.submission import sick_submission

    return {"sick_submission": sick_submission}


@hookimpl
def stsframe_commands() -> dict[str, Command]:
    from stsframe.cli import comparing, inventory, jobs
    from stsframe.scaffold import NEW_PLUGIN

    return {
        **jobs.COMMANDS,
        "compare": comparing.COMPARE,
        "repeat": comparing.REPEAT,
        "plugins": inventory.PLUGINS,
        "new-plugin": NEW_PLUGIN,
        "resources": inventory.RESOURCES,
        "cache": inventory.CACHE,
    }
