"""`stsframe plugins` and `stsframe resources`: what is on this machine."""

import argparse

from stsframe.components import resources
from stsframe.components.hookspecs import Command
from stsframe.components.registry import KINDS, registry
from stsframe.data import files
from stsframe.runtime.downloads import cache_dir
from stsframe.runtime.errors import unknown


def _plugins(options: argparse.Namespace) -> None:
    for plugin in registry().plugins:
        print(f"{plugin.name} {plugin.version} ({plugin.distribution})")
        for kind, offered in plugin.offers.items():
            print(f"  {KINDS[kind].noun}s: {', '.join(offered)}")
        for group in ("task", "run"):
            names = [
                path.relative_to(folder / group).with_suffix("").as_posix()
                for folder in plugin.config_dirs
                for path in sorted((folder / group).rglob("*.yaml"))
            ]
            if names:
                print(f"  {group}s: {', '.join(names)}")
    for name, cause in registry().skipped.items():
        print(f"{name}: skipped, {cause}")
    for kind in KINDS:  # asking for each name is what reports a clash
        for name in registry().names(kind):
            registry().get(kind, name)


def _resource_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these (default: all)")
    parser.add_argument("--fetch", action="store_true", help="get what is missing")
    parser.add_argument(
        "--accept-terms", action="store_true", help="accept Microsoft Research's terms for its data"
    )


def _resources(options: argparse.Namespace) -> None:
    from tabulate import tabulate

    folders: dict[str, list[files.Entry]] = {}
    archives = set(map(files.archive_of, files.manifest().values()))  # needed only to get members
    for entry in files.manifest().values():
        if entry not in archives:
            folders.setdefault(entry.file.partition("/")[0], []).append(entry)
    others = registry().names("resource")
    for name in options.names:
        if name not in (*folders, *others):
            raise unknown("resource", name, {*folders, *others})
    folders = {k: v for k, v in folders.items() if k in options.names or not options.names}
    others = [name for name in others if name in options.names or not options.names]
    if options.fetch:
        _fetch([entry for entries in folders.values() for entry in entries], others, options)
    rows = []
    for name, entries in folders.items():
        here = [path for entry in entries if (path := files.locate(entry.file))]
        state = "present" if len(here) == len(entries) else f"{len(here)} of {len(entries)} files"
        terms = "needs --accept-terms" if any(entry.terms for entry in entries) else ""
        rows.append([name, state if here else "missing", f"data {terms}", entries[0].licence[:60]])
    for name in others:
        about = registry().get("resource", name)
        state = "present" if resources.locate(name) else "missing"
        rows.append([name, state, about.description, about.licence])
    print(tabulate(rows, ["name", "state", "what", "licence"], maxcolwidths=[None, None, 40, 40]))
    print(f"\ncache: {cache_dir()}")


def _fetch(entries: list[files.Entry], others: list[str], options: argparse.Namespace) -> None:
    files.terms_accepted.set(options.accept_terms)
    for name in others:
        if options.names or registry().get("resource", name).prefetch:
            resources.resource(name)
    for entry in entries:
        if options.names or options.accept_terms or not entry.terms:
            files.data_file(entry.file)


PLUGINS = Command("List the installed plugins and what they offer", lambda parser: None, _plugins)
RESOURCES = Command("List data and models, or fetch them ahead", _resource_options, _resources)
