"""The text of `stsframe --help`."""

import textwrap

from stsframe.components.registry import COMPONENTS, registry
from stsframe.config.library import Library

_TEXT = """\
stsframe says how alike two texts are in meaning, and why.

usage: stsframe COMMAND ...       see stsframe COMMAND --help
       stsframe [-m] KEY=VALUE ...  run an experiment; with no arguments, the demo

commands:
{commands}

experiments:
  stsframe task=sick run=run1 hydra.run.dir=DIR
  stsframe task=sick run=run2 learner=lightgbm 'features=[sm,neg,ant]'
  stsframe -m task=sick run=run1,run2,run3 seed=1,2,3
  stsframe task=sick model=default

config groups (adjust a component as in word_sim.alpha=1):
{groups}

settings:
  model=NAME_OR_DIR  seed=1  language=NAME  folds=5|sets  task.split=dev  train_size=200|0.1
  ablation=true  save_features=true  cache=false  accept_terms=true

options of experiments:
  -m, --multirun       sweep over comma-separated values, and rank the runs
  --test-best          after a sweep on folds or development data, test its winner
  --html FILE          also write the comparison as a page
  --cfg job|hydra|all  print the resolved config, and run nothing
  --config-dir DIR     add your own task/, run/, features/ and datasets/ folders
  --hydra-help, --version"""


def _row(name: str, text: str) -> str:
    indents = {"initial_indent": f"  {name:<12}", "subsequent_indent": " " * 14}
    return textwrap.fill(text or "(none)", 100, break_on_hyphens=False, **indents)  # type: ignore[arg-type]


def overview() -> str:
    library = Library()
    groups = {"task": library.names("task"), "run": library.all_runs()}
    groups |= {kind: registry().names(kind) for kind in COMPONENTS}
    groups["features"] = list(dict.fromkeys(library.names("features") + groups["features"]))
    groups["metrics"] = registry().names("metric")
    return _TEXT.format(
        commands="\n".join(_row(name, one.help) for name, one, _ in registry().offers("command")),
        groups="\n".join(_row(name, ", ".join(names)) for name, names in groups.items()),
    )
