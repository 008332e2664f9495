"""Which tokens of two texts are alike enough to be aligned, and why."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe import Reason
from stsframe_aligner.content import PUNCTUATION
from stsframe_aligner.text import spelling

Candidates = dict[tuple[int, int], tuple[float, str]]
"""The similarity of token i of one text and token j of the other, and the reason for it."""

_NUMBER = re.compile(r"[-+]?[\d.,]*\d")
_CELLS = 1 << 18


class Comparer:
    """Sultan's word similarity, with any word_sim in the place of PPDB."""

    def __init__(
        self,
        tokens: stsframe.Tokens,
        kinds: NDArray[np.int64],
        word_sim: stsframe.WordSim,
        threshold: float,
    ) -> None:
        self.kinds, self.word_sim, self.threshold = kinds, word_sim, threshold
        forms, lemmas = tokens.strings("form"), tokens.strings("lemma")
        lower = [form.lower() for form in forms.values]
        ids, self.words = stsframe.Strings.intern([*lower, *lemmas.values])
        self.forms, self.lemmas = ids[forms.ids], ids[len(lower) + lemmas.ids]
        self.stems = tokens.strings("stem").ids
        self.numeric = np.array([bool(_NUMBER.fullmatch(w)) for w in lower], bool)[forms.ids]
        # In a number only the commas are idle: 1.5 is not 15.
        keys = (w.replace(",", "") if _NUMBER.fullmatch(w) else spelling(w) for w in lower)
        self.spellings = forms.renamed(keys).ids

    def compare(self, blocks: Sequence[tuple[int, int, range, range]]) -> Iterator[Candidates]:
        """The candidates of each block: where two texts start, and a range of tokens in each."""
        first = cells = 0
        for end, (_, _, ours, theirs) in enumerate(blocks, 1):
            cells += len(ours) * len(theirs)
            if cells >= _CELLS or end == len(blocks):
                yield from self._compare(blocks[first:end])
                first, cells = end, 0

    def _compare(self, blocks: Sequence[tuple[int, int, range, range]]) -> Iterator[Candidates]:
        table = np.array([(a, b, x.start, y.start, len(x), len(y)) for a, b, x, y in blocks])
        a, b, first_i, first_j, height, width = table.T
        block = np.repeat(np.arange(len(blocks)), height * width)
        cell = np.arange(len(block)) - np.r_[0, np.cumsum(height * width)][block]
        i, j = first_i[block] + cell // width[block], first_j[block] + cell % width[block]
        weights, reasons = self._similarities(a[block] + i, b[block] + j)
        kept = np.flatnonzero(weights >= self.threshold)
        names = (
            Reason.SAME_WORD,
            Reason.SAME_STEM,
            getattr(self.word_sim, "reason", Reason.SIMILAR_WORDS),
        )
        for part in np.split(kept, np.searchsorted(block[kept], np.arange(1, len(blocks)))):
            columns = (column[part].tolist() for column in (i, j, weights, reasons))
            yield {(i, j): (w, names[r]) for i, j, w, r in zip(*columns, strict=True)}

    def _similarities(self, x: NDArray[Any], y: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        same = self.spellings[x] == self.spellings[y]
        kin = (self.stems[x] == self.stems[y]) | (self.lemmas[x] == self.lemmas[y])
        weights = (same | kin).astype(np.float64)
        open_ = np.flatnonzero(
            (weights == 0)
            & (self.kinds[x] == self.kinds[y])
            & (self.kinds[x] != PUNCTUATION)
            & ~(self.numeric[x] & self.numeric[y])
        )
        left = np.concatenate([self.forms[x[open_]], self.lemmas[x[open_]]]).astype(np.int64)
        right = np.concatenate([self.forms[y[open_]], self.lemmas[y[open_]]])
        keys, asked = np.unique(left * len(self.words) + right, return_inverse=True)
        used = stsframe.Strings(np.concatenate(np.divmod(keys, len(self.words))), self.words)
        ids, words = used.take(np.arange(2 * len(keys)))
        answers = stsframe.similarities(self.word_sim, words, ids[: len(keys)], ids[len(keys) :])
        weights[open_] = answers[asked].reshape(2, -1).max(axis=0)
        return weights, np.where(same, 0, np.where(kin, 1, 2))
