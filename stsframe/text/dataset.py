"""A data set in memory."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Dataset:
    """Pairs of texts and their gold: any of scores, labels and word links, one entry a pair.

    Where there are links, each text is its tokens joined by single spaces.
    """

    ids: Sequence[str]
    texts_a: Sequence[str]
    texts_b: Sequence[str]
    scores: Sequence[float] | None = None
    labels: Sequence[str] | None = None
    links: Sequence[frozenset[tuple[int, int]]] | None = None

    def __len__(self) -> int:
        return len(self.ids)

    def take(self, rows: Sequence[int]) -> "Dataset":
        columns = vars(self).items()
        return Dataset(**{k: [v[row] for row in rows] for k, v in columns if v is not None})
