"""How alike two texts are in meaning, and why. The names in `__all__` are the public API."""

from typing import TYPE_CHECKING, Any

from stsframe.bars import progress
from stsframe.components import build, clone, slot
from stsframe.contracts import similarities
from stsframe.data.dataset import Dataset
from stsframe.data.files import data_file
from stsframe.data.sources import dataset
from stsframe.errors import PluginError, UserError
from stsframe.experiment.outcome import Outcome
from stsframe.hookspecs import Command, hookimpl
from stsframe.kernels import kernel
from stsframe.model import Model, Prediction, load
from stsframe.pairs import Pairs
from stsframe.protocols import (
    Aligner,
    Column,
    FeatureExtractor,
    Finding,
    Learner,
    Link,
    State,
    Tokenizer,
    WordSim,
)
from stsframe.resources import Resource, cache_dir, resource, sha256
from stsframe.tokens import Strings, Token, Tokens, code_points

if TYPE_CHECKING:
    from stsframe.jobs.train import train
    from stsframe.jobs.transformer import PairFeatures

__version__ = "0.1.0"

__all__ = [
    "Aligner",
    "Column",
    "Command",
    "Dataset",
    "FeatureExtractor",
    "Finding",
    "Learner",
    "Link",
    "Model",
    "Outcome",
    "PairFeatures",
    "Pairs",
    "PluginError",
    "Prediction",
    "Resource",
    "State",
    "Strings",
    "Token",
    "Tokenizer",
    "Tokens",
    "UserError",
    "WordSim",
    "build",
    "cache_dir",
    "clone",
    "code_points",
    "data_file",
    "dataset",
    "hookimpl",
    "kernel",
    "load",
    "progress",
    "resource",
    "sha256",
    "similarities",
    "slot",
    "train",
]


def __getattr__(name: str) -> Any:
    """These two need scikit-learn, which takes a second to import."""
    if name == "train":
        from stsframe.jobs.train import train

        return train
    if name == "PairFeatures":
        from stsframe.jobs.transformer import PairFeatures

        return PairFeatures
    raise AttributeError(f"module 'stsframe' has no attribute '{name}'")
