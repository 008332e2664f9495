"""`stsframe new-plugin`: writes a working plugin to start from."""

import argparse
import importlib.util
import keyword
import re
from pathlib import Path
from string import Template

from stsframe.components.hookspecs import Command
from stsframe.components.registry import COMPONENTS, KINDS, registry
from stsframe.runtime.atomic import new_folder
from stsframe.runtime.errors import UserError, unknown

_TEMPLATES = Path(__file__).parent / "templates"
_OTHER_SPELLINGS = {"feature_extractor": "features", "feature": "features", "extractor": "features"}
_EXAMPLES = {
    "tokenizer": "tokenizer={name}",
    "word_sim": "word_sim={name} word_sim.length=5",
    "aligner": "aligner={name} +features=align",
    "features": "+features={name}",
    "learner": "learner={name} learner.neighbours=7",
    "field_kind": "dedupe example.csv --fields title,shelf:{name}",
    "retriever": "dedupe example.csv --columns title --set retriever={name}",
    "clusterer": "dedupe example.csv --columns title --set clusterer={name}",
    "document_reader": "diff old.outline new.outline",
    "pairer": "diff old.outline new.outline --set pairer={name}",
    "judge": "diff old.outline new.outline --set judge={name} --set judge.least=0.99",
}


def _options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the component's name in a config")
    parser.add_argument(
        "--kind", default="word_sim", help=f"{', '.join(COMPONENTS)} (default: word_sim)"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", help="default: stsframe-NAME")


def _check_name(name: str, kind: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name) or name in (
        "null",
        "true",
        "false",
        "inf",
        "nan",
    ):
        raise UserError(f"'{name}' cannot be a name: use a word of letters, digits and underscores")
    if name in registry().names(kind):
        raise UserError(f"a {KINDS[kind].noun} named '{name}' is installed already; choose another")
    if any(p.name == name for p in registry().plugins) or importlib.util.find_spec(
        f"stsframe_{name}"
    ):
        raise UserError(f"a plugin named '{name}' is installed already; choose another name")


def _new_plugin(options: argparse.Namespace) -> None:
    name, kind = (word.lower().replace("-", "_") for word in (options.name, options.kind))
    kind = _OTHER_SPELLINGS.get(kind, kind)
    if kind not in COMPONENTS:
        raise unknown("kind", options.kind, COMPONENTS)
    _check_name(name, kind)
    distribution = f"stsframe-{name.replace('_', '-')}"
    target = options.output or Path(distribution)
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise UserError(f"{target} exists already; choose another place with -o")
    cls = name.title().replace("_", "")
    values = {
        "name": name,
        "distribution": distribution,
        "cls": f"{cls}Component" if keyword.iskeyword(cls) or cls in ("Any", "Sequence") else cls,
        "kind": kind,
        "noun": KINDS[kind].noun,
        "example": _EXAMPLES[kind].format(name=name),
    }
    files = {
        "pyproject.toml": "pyproject.toml",
        "README.md": "README.md",
        f"stsframe_{name}/__init__.py": f"{kind}.py",
        f"tests/test_{name}.py": "test.py",
    }
    samples = [word for word in values["example"].split() if word.endswith((".csv", ".outline"))]
    files |= {sample: sample for sample in samples}
    with new_folder(target) as draft:
        for file, source in files.items():
            (draft / file).parent.mkdir(exist_ok=True)
            template = Template((_TEMPLATES / f"{source}.in").read_text("utf-8"))
            (draft / file).write_text(template.substitute(values), "utf-8")
        (draft / f"stsframe_{name}" / "py.typed").touch()
    print(f"Wrote {target}. Next:\n")
    print(f"  python -m pip install -e '{target.resolve()}[test]'\n  python -m pytest {target}")
    example = " ".join(str(target / w) if w in samples else w for w in values["example"].split())
    print(f"  python -m stsframe {example}")


NEW_PLUGIN = Command("Write a working plugin to start from", _options, _new_plugin)
