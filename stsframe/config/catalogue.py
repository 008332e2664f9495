"""Data sets by name."""

from stsframe.config import tasks
from stsframe.config.library import Library
from stsframe.data.sources import read
from stsframe.text.dataset import Dataset


def dataset(name: str) -> Dataset:
    """A data set of the catalogue, such as `sick/train` or `sts2015/belief`, on its own scale."""
    return read(tasks.source(Library(), name, name) or {}, None)[0]
