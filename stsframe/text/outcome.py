"""What a run produced on one test set."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import NDArray

from stsframe.text.dataset import Dataset
from stsframe.text.tokens import Link

Kind = Literal["pairs", "groups", "partners", "hits"]


@dataclass(frozen=True)
class Outcome:
    """A test set's name and gold, and what was predicted: any of scores, labels and links.

    Unless its `kind` is `pairs`, an entry is a table's row or a query. Of `groups`, the labels
    name each row's entity and group. Of `partners` and `hits`, they hold the numbers of the right
    rows that are true and that were given, with spaces between; hits are ranked, and the score is
    the first one's confidence. `similarities` are the model's plain scores, beside a job's.
    """

    name: str
    gold: Dataset
    scores: NDArray[Any] | None = None
    labels: Sequence[str] | None = None
    links: Sequence[Sequence[Link]] | None = None
    kind: Kind = "pairs"
    similarities: NDArray[Any] | None = None
