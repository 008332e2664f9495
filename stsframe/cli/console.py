"""Messages on standard error, one line each."""

import logging
import os
import sys

from stsframe.runtime.errors import UserError


class _Lines(logging.Handler):
    """Shows stsframe's and its plugins' notes, and only the warnings of other libraries."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            say(f"warning: {record.getMessage()}")
        elif record.name.startswith("stsframe"):
            say(record.getMessage())


def say(message: str) -> None:
    print(" ".join(line.strip() for line in message.splitlines()), file=sys.stderr)


def show_log() -> None:
    """Send the log to standard error. Workers of a sweep call this too."""
    from stsframe.components.registry import registry

    root = logging.getLogger()
    if not any(isinstance(handler, _Lines) for handler in root.handlers):
        root.addHandler(_Lines())
    for plugin in registry().plugins:
        package = getattr(plugin.module, "__name__", "stsframe").partition(".")[0]
        logging.getLogger(package).setLevel(logging.INFO)


def debugging() -> bool:
    """Whether a user's mistake is to be shown with its traceback."""
    return bool(os.environ.get("STSFRAME_DEBUG"))


def cause(error: UserError | OSError) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
