"""Writes components.md and hooks.md from the code: python docs/generate.py"""

import ast
import dataclasses
import inspect
import json
import textwrap
import typing
from pathlib import Path
from typing import Any

import stsframe
from stsframe.components import hookspecs, protocols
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
HELPERS = (
    "slot build clone similarities resource data_file dataset progress kernel cache_dir sha256"
)
TYPES = "Pairs Tokens Strings Token Link Finding Column Dataset Outcome Resource Command"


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
    lines = ["# Components", "", f"Each setting is shown with its default. {NOTE}"]
    for kind, about in COMPONENTS.items():
        lines += ["", f"## {about.noun.capitalize()}s", ""]
        lines += ["| Name | Plugin | What it is | Settings |", "|---|---|---|---|"]
        for name, cls, plugin in sorted(registry().offers(kind), key=lambda offer: offer[0]):
            if plugin.distribution == "stsframe":
                own = "<br>".join(_default(*setting) for setting in settings(cls).items())
                paragraphs = (inspect.getdoc(cls) or "").replace("\n- ", "<br>- ").split("\n\n")
                text = "<br><br>".join(map(_cell, paragraphs)).replace(" <br>", "<br>")
                link = f"[{plugin.name}](../plugins/{plugin.name}/README.md)"
                lines.append(f"| `{name}` | {link} | {text} | {own} |")
    return "\n".join(lines) + "\n"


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


def _class(cls: type) -> list[str]:
    lines = ["", f"### {cls.__name__}", "", inspect.getdoc(cls) or ""]
    fields = list(inspect.get_annotations(cls))
    if fields:
        lines += ["", f"Fields: {', '.join(f'`{field}`' for field in fields)}."]
    methods = []
    for name, member in vars(cls).items():
        if name == "__call__" or not (name.startswith("_") or name in fields):
            if isinstance(member, property):
                methods.append(f"- `{name}` {_cell(member.__doc__ or '')}")
            elif inspect.isfunction(member) or isinstance(member, classmethod):
                call = _signature(name, getattr(cls, name))
                methods.append(f"- `{call}` {_cell(member.__doc__ or '')}")
    return lines + ([""] + [method.rstrip() for method in methods] if methods else [])


def hooks() -> str:
    lines = ["# Hooks and protocols", "", NOTE, "", HOOKS, "| Hook | Returns |", "|---|---|"]
    lines += [
        _row(name, hook) for name, hook in vars(hookspecs).items() if name.startswith("stsframe_")
    ]
    lines += ["", "## Components", "", inspect.getdoc(protocols) or ""]
    for name in ("Tokenizer", "WordSim", "Aligner", "FeatureExtractor", "Learner"):
        lines += _class(getattr(stsframe, name))
    lines += ["", "## Data"]
    for name in TYPES.split():
        lines += _class(getattr(stsframe, name))
    lines += ["", "## Functions", "", "| `stsframe.` | |", "|---|---|"]
    lines += [_row(name, getattr(stsframe, name)) for name in HELPERS.split()]
    return "\n".join(lines) + "\n"


PAGES = {"components.md": components, "hooks.md": hooks}

if __name__ == "__main__":
    for page, write in PAGES.items():
        Path(__file__).with_name(page).write_text(write(), "utf-8")
