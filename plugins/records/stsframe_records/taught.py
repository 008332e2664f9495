"""Field comparisons, with what labelled pairs show of single words."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe import Column, Pairs, State, UserError
from stsframe_records.analysis import BUCKETS
from stsframe_records.fields import Fields


@dataclass
class TaughtFields(Fields):
    """As `fields`, with one more column: the learnt weights of words that differ or are shared.

    Labels can show that `upgrade` on one side tells two products apart, and that `inc` does not.
    `ridge` holds each word's weight towards 0.
    """

    ridge: float = 1.5

    learns_from_gold = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.ridge <= 0:
            raise UserError("ridge must be above 0")

    def columns(self) -> list[Column]:
        return [*super().columns(), Column("record_taught", "the words that the labels taught", 1)]

    def fit(self, pairs: Pairs, scores: NDArray[Any] | None) -> "TaughtFields":
        from scipy.sparse import hstack
        from sklearn.linear_model import LogisticRegression

        super().fit(pairs, scores)
        self.known_, self.weights_ = np.empty(0, np.int32), np.empty(0)
        if scores is not None and 0 < (same := scores > 0.5).sum() < len(same):
            words = self._words(pairs)
            self.known_ = np.flatnonzero(np.bincount(words.indices) > 1).astype(np.int32)
            # Beside the comparisons, a word is credited only with what those miss.
            rows = hstack([words[:, self.known_], 2 * super().extract(pairs)], "csr")
            model = LogisticRegression(C=1 / self.ridge, solver="liblinear", random_state=0)
            self.weights_ = model.fit(rows, same).coef_[0, : len(self.known_)]
        return self

    def _words(self, pairs: Pairs) -> Any:
        """For each pair, the hashes of the words on one side only, then of those on both."""
        from scipy.sparse import csr_matrix, hstack

        records = self._records(pairs)
        counts = records.counts(None)
        entries = np.ones(counts.nnz), records.word_hashes[counts.indices], counts.indptr.copy()
        has = csr_matrix(entries, (counts.shape[0], BUCKETS))
        has.sum_duplicates()
        sides = has[pairs.a].sign() + has[pairs.b].sign()
        return hstack([sides == 1, sides == 2], "csr", np.float64)

    def extract(self, pairs: Pairs) -> NDArray[np.float64]:
        taught = self._words(pairs)[:, self.known_] @ self.weights_
        return np.column_stack([super().extract(pairs), taught])

    def get_state(self) -> State:
        return {**super().get_state(), "known": self.known_, "weights": self.weights_}

    def set_state(self, state: State) -> None:
        super().set_state(state)
        self.known_, self.weights_ = np.asarray(state["known"]), np.asarray(state["weights"])
