"""Writes api.md, components.md and hooks.md from the code: python docs/generate.py"""

import ast
import dataclasses
import inspect
import json
import textwrap
import typing
from pathlib import Path
from typing import Any

import stsframe
from stsframe.components import capabilities, hookspecs, protocols
from stsframe.components.registry import COMPONENTS, registry
from stsframe.components.specs import SHARED_SETTINGS, Setting, settings

NOTE = "`python docs/generate.py` writes this page from the code."
HOOKS = """\
A plugin is a module that an entry point names, with functions marked `@stsframe.hookimpl`:

```toml
[project.entry-points.stsframe]
prefix = "stsframe_prefix"
```

A plugin that fails to import, misspells a hook or offers something that is no component is named
and skipped. A name that two plugins claim is an error when it is used, and in `stsframe plugins`.
Raise `stsframe.UserError` for a mistake that the user can mend.
"""
COMPONENTS_INTRO = """\
These are the bundled components, each with its settings and their defaults. Choose one by name, as
in `learner=svr`, and change a setting as in `learner.c=2`. A slot is a setting that holds another
component; see [Configuration](configuration.md)."""
API = """\
This page has what users call. What plugins use is in [Hooks and protocols](hooks.md). Texts can be
given as a list, an array, a data frame's column or a dict's values. A mistake that you can mend,
such as a missing file, raises `stsframe.UserError`, whose message says what to do.
"""
FOR_USERS = """load train load_index dataset Model Prediction Explanation Match Member Index Hit
PairFeatures UserError"""
KINDS = "Tokenizer WordSim Aligner FeatureExtractor Learner FieldKind Retriever Clusterer"
KINDS += " DocumentReader Pairer Judge"
OF_USERS = ("stsframe.model", "stsframe.documents", "stsframe.link")


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def _default(name: str, setting: Setting) -> str:
    if name in SHARED_SETTINGS:
        return f"`{name}` (the run's)"
    if setting.default is dataclasses.MISSING or (setting.slot and setting.default is None):
        return f"`{name}` (required)"
    value = setting.default if isinstance(setting.default, str) else json.dumps(setting.default)
    if typing.get_origin(setting.type) is typing.Literal:
        others = [str(one) for one in typing.get_args(setting.type) if one != setting.default]
        return f"`{name}={value}` (or {', '.join(others)})"
    return f"`{name}={value}`" + (" (slot)" if setting.slot else "")


def components() -> str:
    lines = ["# Components", "", NOTE, "", COMPONENTS_INTRO]
    for kind, about in COMPONENTS.items():
        lines += ["", f"## {about.noun.capitalize()}s"]
        for name, cls, plugin in sorted(registry().offers(kind), key=lambda offer: offer[0]):
            if plugin.distribution == "stsframe":
                link = f"[{plugin.name}](../plugins/{plugin.name}/README.md)"
                own = ", ".join(_default(*setting) for setting in settings(cls).items())
                about_it = f"From the plugin {link}. Settings: {own or 'none'}."
                lines += ["", f"### {name}", "", inspect.getdoc(cls) or "", "", _wrapped(about_it)]
    return "\n".join(lines) + "\n"


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 100, break_long_words=False, break_on_hyphens=False)


def _signature(name: str, function: Any) -> str:
    node: Any = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    node.args.args = [
        argument for argument in node.args.args if argument.arg not in ("self", "cls")
    ]
    for part in ast.walk(node):
        for field in {"annotation", "returns"} & set(part._fields):
            if hint := getattr(part, field):
                setattr(part, field, ast.Name(ast.unparse(hint).replace("'", "")))
    return f"{name}({ast.unparse(node.args)}) -> {ast.unparse(node.returns)}"


def _row(name: str, function: Any) -> str:
    return f"| `{_cell(_signature(name, function))}` | {_cell(inspect.getdoc(function) or '')} |"


def _indented(member: Any) -> list[str]:
    text = inspect.cleandoc(member.__doc__ or "")
    return textwrap.indent(text, "  ").splitlines()


def _entry(name: str, item: Any) -> list[str]:
    """A function or a class, with the members that it defines itself."""
    if inspect.isfunction(item):
        return [
            "",
            f"### {name}",
            "",
            f"`{_signature(name, item)}`",
            "",
            inspect.getdoc(item) or "",
        ]
    lines = ["", f"### {name}", "", inspect.getdoc(item) or ""]
    if inspect.ismodule(item):
        own_names = [key for key, one in vars(item).items() if inspect.getmodule(one) is item]
        return [*lines, "", _wrapped(f"Functions: {', '.join(f'`{key}`' for key in own_names)}.")]
    own = vars(item)
    fields = [
        key for key in inspect.get_annotations(item) if not isinstance(own.get(key), property)
    ]
    if fields and not hasattr(item.__base__, "_fields"):
        lines += ["", _wrapped(f"Fields: {', '.join(f'`{field}`' for field in fields)}.")]
    members = []
    for key, member in own.items():
        shown = key == "__call__" or (key, name) == ("__init__", "PairFeatures")
        if shown or not (key.startswith("_") or key in fields):
            if isinstance(member, property):
                members += [f"- `{key}`", *_indented(member)]
            elif inspect.isfunction(member) or isinstance(member, classmethod):
                method = getattr(item, key)
                members += [f"- `{_signature(key, method)}`", *_indented(method)]
    return lines + ([""] if members else []) + members


def _public() -> tuple[list[str], list[str]]:
    """The public names: those for users, and those for plugins."""
    users = FOR_USERS.split()
    rest = [
        name
        for name in stsframe.__all__
        if name not in (*users, *KINDS.split(), "hookimpl", "State")
    ]
    users += [
        name
        for name in rest
        if getattr(getattr(stsframe, name), "__module__", "").startswith(OF_USERS)
    ]
    return users, [name for name in rest if name not in users]


def api() -> str:
    lines = ["# API reference", "", NOTE, "", API, "## Functions and classes"]
    for name in _public()[0]:
        lines += _entry(name, getattr(stsframe, name))
    return "\n".join(lines) + "\n"


def hooks() -> str:
    lines = ["# Hooks and protocols", "", NOTE, "", HOOKS, "| Hook | Returns |", "|---|---|"]
    lines += [
        _row(name, hook) for name, hook in vars(hookspecs).items() if name.startswith("stsframe_")
    ]
    lines += ["", "## Components", "", inspect.getdoc(protocols) or ""]
    for name in KINDS.split():
        lines += _entry(name, getattr(stsframe, name))
    lines += ["", "## Capabilities", "", inspect.getdoc(capabilities) or ""]
    lines += [
        "A member whose name is almost one of these gets a warning when its plugin is loaded."
    ]
    for one in (*capabilities.OF_ANY, *(c for own in capabilities.OF_KIND.values() for c in own)):
        lines += _entry(one.__name__, one)
    lines += ["", "## Data and functions", "", "Each is a member of `stsframe`."]
    for name in _public()[1]:
        lines += _entry(name, getattr(stsframe, name))
    return "\n".join(lines) + "\n"


PAGES = {"api.md": api, "components.md": components, "hooks.md": hooks}

if __name__ == "__main__":
    for page, write in PAGES.items():
        Path(__file__).with_name(page).write_text(write(), "utf-8")
