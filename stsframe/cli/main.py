"""Chooses between a subcommand and an experiment, and turns faults into one line."""

import argparse
import errno
import io
import os
import signal
import sys
from typing import NoReturn

from stsframe.cli import console
from stsframe.runtime.errors import UserError, unknown
from stsframe.runtime.version import __version__


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see {self.prog} --help")


def _dispatch(arguments: list[str]) -> None:
    # Imported here, where an early Ctrl-C is caught.
    from stsframe.components.registry import registry

    first = arguments[0] if arguments else ""
    if first and not first.startswith(("-", "~", "+")) and "=" not in first:
        if first not in registry().names("command"):
            hint = "An experiment takes KEY=VALUE, as in task=sick run=run1"
            raise UserError(f"{unknown('command', first, registry().names('command'))}. {hint}")
        command = registry().get("command", first)
        parser = Parser(f"stsframe {first}", description=command.help)
        command.configure(parser)
        command.run(parser.parse_intermixed_args(arguments[1:]))
    elif "--version" in arguments:
        print(f"stsframe {__version__}")
    elif {"-h", "--help"} & set(arguments):
        from stsframe.cli.help import overview

        print(overview())
    else:
        from stsframe.cli.experiments import experiment

        experiment(Parser("stsframe", add_help=False), arguments)


def _terminated(number: int, frame: object) -> NoReturn:
    sys.exit(128 + number)  # unwinds the stack, so that drafts are removed


def main() -> None:
    signal.signal(signal.SIGTERM, _terminated)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:  # not nohup
        signal.signal(signal.SIGHUP, _terminated)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        console.show_log()
        _dispatch(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        console.say("stsframe: interrupted")
        sys.exit(130)
    except (UserError, OSError) as error:
        if _is_closed_pipe(error):
            _drop_output()
            sys.exit(0)
        if console.debugging():
            raise
        console.say(f"stsframe: {console.cause(error)}")
        try:
            sys.stdout.flush()
        except OSError:
            _drop_output()
        sys.exit(2)


def _is_closed_pipe(error: Exception) -> bool:
    """Windows reports one as an invalid argument, and unlike a bad path, with no file's name."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and not sys.stdout.seekable()
    return isinstance(error, BrokenPipeError)


def _drop_output() -> None:
    """Python flushes standard output again on exit, and would report the same fault."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
