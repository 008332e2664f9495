"""`stsframe cache`"""

from argparse import Namespace

from stsframe.components.hookspecs import Command


def _run(options: Namespace) -> None:
    from stsframe.experiment.cache import Cache

    cache = Cache()
    if options.clear:
        cache.clear()
    entries, size = cache.usage()
    print(f"{cache.folder}: {entries} entries, {size / 1e6:.1f} of {cache.limit / 1e6:.0f} MB")


COMMAND = Command(
    "Show or clear the cache of analyses and features",
    lambda parser: parser.add_argument("--clear", action="store_true", help="remove every entry"),
    _run,
)
