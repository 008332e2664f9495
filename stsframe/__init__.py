"""How alike two texts are in meaning, and why. The names in `__all__` are the public API."""

from typing import TYPE_CHECKING, Any

from stsframe.components.contracts import similarities
from stsframe.components.hookspecs import Command, hookimpl
from stsframe.components.protocols import (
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
from stsframe.components.resources import resource
from stsframe.components.specs import build, clone, slot
from stsframe.data.files import data_file
from stsframe.data.sources import dataset
from stsframe.model import Model, Prediction, load
from stsframe.runtime.downloads import Resource, cache_dir, sha256
from stsframe.runtime.errors import PluginError, UserError
from stsframe.runtime.kernels import kernel
from stsframe.runtime.progress import progress
from stsframe.runtime.version import __version__ as __version__
from stsframe.text.dataset import Dataset
from stsframe.text.outcome import Outcome
from stsframe.text.pairs import Pairs
from stsframe.text.tokens import Strings, Token, Tokens, code_points

if TYPE_CHECKING:
    from stsframe.training.pair_features import PairFeatures
    from stsframe.training.train import train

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
        from stsframe.training.train import train

        return train
    if name == "PairFeatures":
        from stsframe.training.pair_features import PairFeatures

        return PairFeatures
    raise AttributeError(f"module 'stsframe' has no attribute '{name}'")
