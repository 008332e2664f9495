"""Runs experiments and sweeps through Hydra, and prints their figures."""

import argparse
import contextlib
import logging
import traceback
from pathlib import Path
from typing import Any

from hydra.core.hydra_config import HydraConfig
from hydra.errors import HydraException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from stsframe.cli import console
from stsframe.cli.results import show
from stsframe.config.loader import start_hydra
from stsframe.config.overrides import as_typed
from stsframe.experiment import job
from stsframe.runtime.errors import UserError

log = logging.getLogger(__name__)


def _job(config: DictConfig) -> list[Path] | str:
    """A user's mistake comes back as its message, to which Hydra would add lines if it rose."""
    console.show_log()
    folder = Path(HydraConfig.get().runtime.output_dir)
    plain: Any = OmegaConf.to_container(config, resolve=True)
    try:
        return job.run(plain, folder)
    except (UserError, OSError) as error:
        if console.debugging():
            raise
        return console.cause(error)
    finally:
        with contextlib.suppress(OSError):
            folder.rmdir()  # Hydra made it; it is empty only if the run failed


def _sweep_job(config: DictConfig) -> list[Path] | str:
    """A fault in the code fails only its own job."""
    try:
        return _job(config)
    except Exception as error:
        traceback.print_exc()
        return f"{type(error).__name__}: {error}"


def _sweep(hydra: Any, overrides: list[str], page: Path | None) -> None:
    try:
        batches = hydra.multirun("config", _sweep_job, overrides)
    except RuntimeError as error:  # how both launchers report a worker that died
        raise UserError(
            f"a worker of the sweep died ({str(error).splitlines()[0]}); finished runs are kept, "
            "and `stsframe compare` on the sweep's folder ranks them"
        ) from error
    jobs = [one for batch in batches for one in batch]
    failed = [one for one in jobs if isinstance(one.return_value, str)]
    for one in failed:
        log.warning("the job %s failed: %s", " ".join(one.overrides), one.return_value)
    show([folder for one in jobs if one not in failed for folder in one.return_value], page)
    if failed:
        raise UserError(f"{len(failed)} of {len(jobs)} jobs failed")


def experiment(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    parser.add_argument("overrides", nargs="*", type=as_typed)
    parser.add_argument("-m", "--multirun", action="store_true")
    parser.add_argument("-c", "--cfg", choices=["job", "hydra", "all"])
    parser.add_argument("-p", "--package")
    parser.add_argument("--resolve", action="store_true")
    parser.add_argument("-cd", "--config-dir", type=Path, action="append", default=[])
    parser.add_argument("--html", type=Path)
    parser.add_argument("--hydra-help", action="store_true")
    options = parser.parse_intermixed_args(arguments)
    for folder in options.config_dir:
        if not folder.is_dir():
            raise UserError(f"--config-dir: there is no folder {folder}")
    hydra = start_hydra([folder.resolve() for folder in options.config_dir])
    try:
        if options.hydra_help:
            hydra.hydra_help("config", options.overrides, parser)
        elif options.cfg:
            hydra.show_cfg(
                "config", options.overrides, options.cfg, options.package, options.resolve
            )
        elif options.multirun or f"hydra.mode={RunMode.MULTIRUN.name}" in options.overrides:
            _sweep(hydra, options.overrides, options.html)
        else:
            result = hydra.run("config", _job, options.overrides).return_value
            if isinstance(result, str):
                raise UserError(result)
            show(result, options.html)
    except (HydraException, OmegaConfBaseException) as error:
        raise UserError(str(error).partition("Config search path")[0].strip()) from error
