"""The hooks that a plugin may implement. Import heavy libraries on use, never in a hook."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

import pluggy
from numpy.typing import NDArray

from stsframe.components.document_steps import DocumentReader, Judge, Pairer
from stsframe.components.protocols import (
    Aligner,
    Clusterer,
    FeatureExtractor,
    FieldKind,
    Learner,
    Retriever,
    Tokenizer,
    WordSim,
)
from stsframe.runtime.downloads import Resource
from stsframe.text.dataset import Dataset, Entities
from stsframe.text.outcome import Outcome

hookspec = pluggy.HookspecMarker("stsframe")
hookimpl = pluggy.HookimplMarker("stsframe")


@dataclass(frozen=True)
class Command:
    """A subcommand: its line in `--help`, a function that adds its options, and one that runs."""

    help: str
    configure: Callable[[ArgumentParser], object]
    run: Callable[[Namespace], object]


On = Literal["scores", "yes-no", "labels", "links", "similarities", "hits", "partners"]


@dataclass(frozen=True)
class Metric:
    """A figure of merit. `function(gold, predicted)` gets two arrays, as scikit-learn's do.

    `on` says what they hold. For `scores` it is numbers, and for `yes-no` too, but the gold must
    be 0 and 1. For `labels` it is strings, or true and false on a yes-no task. For `links` it is
    each pair's set of `(i, j)`. `similarities` is `yes-no` with the model's plain scores.

    For `hits`, the gold is each query's number of right answers, and a row of `predicted` says
    which of its first ten hits are right. For `partners`, the gold is each row's number of true
    partners, and a row of `predicted` has those given, those right, and whether it is marked.

    A function with a parameter `groups` also gets the id of each row's query, document or entity.
    Return NaN where the figure is undefined.
    """

    function: Callable[[NDArray[Any], NDArray[Any]], float]
    on: On = "scores"
    higher_is_better: bool = True

    def __post_init__(self) -> None:
        if self.on not in get_args(On) or not callable(self.function):
            raise ValueError(f"a Metric takes a function, on one of {', '.join(get_args(On))}")


@hookspec
def stsframe_tokenizers() -> Mapping[str, type[Tokenizer]]:
    """Tokenizer dataclasses, by name."""


@hookspec
def stsframe_word_sims() -> Mapping[str, type[WordSim]]:
    """Word similarity dataclasses, by name."""


@hookspec
def stsframe_aligners() -> Mapping[str, type[Aligner]]:
    """Aligner dataclasses, by name."""


@hookspec
def stsframe_feature_extractors() -> Mapping[str, type[FeatureExtractor]]:
    """Feature extractor dataclasses, by name."""


@hookspec
def stsframe_learners() -> Mapping[str, type[Learner]]:
    """Learner dataclasses, by name."""


@hookspec
def stsframe_field_kinds() -> Mapping[str, type[FieldKind]]:
    """Field kind dataclasses, by name."""


@hookspec
def stsframe_retrievers() -> Mapping[str, type[Retriever]]:
    """Retriever dataclasses, by name."""


@hookspec
def stsframe_clusterers() -> Mapping[str, type[Clusterer]]:
    """Clusterer dataclasses, by name."""


@hookspec
def stsframe_document_readers() -> Mapping[str, type[DocumentReader]]:
    """Dataclasses that read a format for `diff`, by name. Each is offered every file."""


@hookspec
def stsframe_pairers() -> Mapping[str, type[Pairer]]:
    """Dataclasses that pair two versions' passages for `diff`, by name."""


@hookspec
def stsframe_judges() -> Mapping[str, type[Judge]]:
    """Dataclasses that give `diff`'s verdict on each change, by name."""


@hookspec
def stsframe_config_dirs() -> Iterable[Path]:
    """Folders with any of `task/`, `run/`, `run/<task>/`, `features/`, `datasets/` and `job/`."""


@hookspec
def stsframe_readers() -> Mapping[str, Callable[..., Dataset | Entities]]:
    """Functions that read a data set, by name. Each gets its files' paths, then its options."""


@hookspec
def stsframe_metrics() -> Mapping[str, Metric | Callable[..., float]]:
    """Metrics, by name. A plain `function(gold, predicted)` stands for `Metric(function)`."""


@hookspec
def stsframe_resources() -> Mapping[str, Resource]:
    """Things that arrive on first use, by name. `stsframe.resource(name)` gives one's folder."""


@hookspec
def stsframe_reports() -> Mapping[str, Callable[[Outcome, Path], None]]:
    """Functions that add files to a run's folder, by name. A task lists those that it wants."""


@hookspec
def stsframe_commands() -> Mapping[str, Command]:
    """Subcommands of `stsframe`, by name."""
