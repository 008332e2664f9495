"""What a run produced on one test set."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from stsframe.text.dataset import Dataset
from stsframe.text.tokens import Link


@dataclass(frozen=True)
class Outcome:
    """A test set's name and gold, and what was predicted: any of scores, labels and links."""

    name: str
    gold: Dataset
    scores: NDArray[Any] | None = None
    labels: Sequence[str] | None = None
    links: Sequence[Sequence[Link]] | None = None
