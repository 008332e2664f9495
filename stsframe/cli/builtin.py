"""What the core itself offers, through the same hooks as any plugin."""

from collections.abc import Callable
from pathlib import Path

from stsframe.components.hookspecs import Command, Metric, hookimpl
from stsframe.text.dataset import Dataset, Entities
from stsframe.text.outcome import Outcome


@hookimpl
def stsframe_config_dirs() -> list[Path]:
    """`conf` is inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return [package / "conf" if (package / "conf").is_dir() else package.parent / "conf"]


@hookimpl
def stsframe_readers() -> dict[str, Callable[..., Dataset | Entities]]:
    from stsframe.data import multilingual, readers
    from stsframe.tables import entities, reader

    return {
        "sick": readers.sick,
        "delimited": readers.delimited,
        "alignments": readers.alignments,
        "jglue": multilingual.jglue,
        "pawsx": multilingual.pawsx,
        "table": reader.read,
        "entities": entities.read,
    }


@hookimpl
def stsframe_metrics() -> dict[str, Metric]:
    from stsframe.training import bundled_metrics, job_metrics

    return bundled_metrics.METRICS | job_metrics.METRICS


@hookimpl
def stsframe_reports() -> dict[str, Callable[[Outcome, Path], None]]:
    from stsframe.experiment.submission import sick_submission

    return {"sick_submission": sick_submission}


@hookimpl
def stsframe_commands() -> dict[str, Command]:
    from stsframe.cli import cache, commands, comparing, inventory
    from stsframe.cli.scaffold import NEW_PLUGIN

    return {
        **commands.COMMANDS,
        "compare": comparing.COMPARE,
        "repeat": comparing.REPEAT,
        "plugins": inventory.PLUGINS,
        "new-plugin": NEW_PLUGIN,
        "resources": inventory.RESOURCES,
        "cache": cache.COMMAND,
    }
