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
from stsframe.cli.results import show, write_page
from stsframe.config.library import Library
from stsframe.config.loader import start_hydra
from stsframe.config.overrides import as_typed
from stsframe.experiment import job
from stsframe.runtime.errors import UserError
from stsframe.tables.overwriting import check_outputs

log = logging.getLogger(__name__)

_MULTIRUN = f"hydra.mode={RunMode.MULTIRUN.name}"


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
            if not folder.samefile(Path.cwd()):
                folder.rmdir()  # Hydra made it; it is empty only if the run failed


def _sweep_job(config: DictConfig) -> list[Path] | str:
    """A fault in the code fails only its own job."""
    try:
        return _job(config)
    except Exception as error:
        traceback.print_exc()
        return f"{type(error).__name__}: {error}"


def _launch(hydra: Any, overrides: list[str]) -> tuple[dict[Path, list[str]], int, int]:
    """Each folder that was written, with its job's overrides; the failed jobs; and all jobs."""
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
    done = {f: list(one.overrides) for one in jobs if one not in failed for f in one.return_value}
    return done, len(failed), len(jobs)


def _sweep(hydra: Any, options: argparse.Namespace) -> None:
    from stsframe.comparison import tuning
    from stsframe.comparison.compare import compare

    if options.test_best:
        tuning.check(options.overrides, Library([f.resolve() for f in options.config_dir]))
    done, failed, jobs = _launch(hydra, options.overrides)
    found = show(list(done), None if options.test_best else options.html)
    if failed:
        raise UserError(f"{failed} of {jobs} jobs failed")
    if not options.test_best:
        return
    found = found or compare(list(done))
    tested: list[Path] = []
    for name, overrides in tuning.winners(found, done, options.overrides):
        console.say(f"testing the best, {name}")
        more, failed, jobs = _launch(hydra, overrides)
        if failed:
            raise UserError(f"{failed} of {jobs} jobs failed")
        show(list(more), None)
        tested += more
    if options.html:
        write_page(compare([*done, *tested], lenient=True), options.html)


def experiment(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    add = parser.add_argument
    add("overrides", nargs="*", type=as_typed, help="any KEY=VALUE; see stsframe --help")
    add("-m", "--multirun", action="store_true", help="sweep over comma-separated values")
    add("-c", "--cfg", choices=["job", "hydra", "all"], help="print the config, and run nothing")
    add("-p", "--package", help="the part of the config to print")
    add("--resolve", action="store_true", help="print it with interpolations resolved")
    add("-cd", "--config-dir", type=Path, action="append", default=[], help="add a config folder")
    add("--html", type=Path, help="also write the comparison as a page")
    add("--test-best", action="store_true", help="test the winner of a sweep")
    add("--hydra-help", action="store_true", help="show this")
    options = parser.parse_intermixed_args(arguments)
    for folder in options.config_dir:
        if not folder.is_dir():
            raise UserError(f"--config-dir: there is no folder {folder}")
    check_outputs(pages=[options.html])
    hydra = start_hydra([folder.resolve() for folder in options.config_dir])
    try:
        if options.hydra_help:
            hydra.hydra_help("config", parser, options)
        elif options.cfg:
            hydra.show_cfg(
                "config", options.overrides, options.cfg, options.package, options.resolve
            )
        elif options.multirun or options.test_best or _MULTIRUN in options.overrides:
            _sweep(hydra, options)
        else:
            result = hydra.run("config", _job, options.overrides).return_value
            if isinstance(result, str):
                raise UserError(result)
            show(result, options.html)
    except (HydraException, OmegaConfBaseException) as error:
        raise UserError(str(error).partition("Config search path")[0].strip()) from error
