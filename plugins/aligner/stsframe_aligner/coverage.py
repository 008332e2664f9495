"""The similarity of two texts as the share of their content words that are aligned."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_aligner.content import CONTENT, word_kinds


@dataclass
class AlignmentSimilarity:
    """Aligned content words of both texts over all their content words (Sultan et al. 2015).

    Where neither text has a content word, every token counts. With `graded`, a word counts for
    its link's weight, so that a paraphrase is worth less than the same word.
    """

    graded: bool = False
    aligner: stsframe.Aligner = stsframe.slot("sultan")

    needs = ("stop",)
    threadsafe = True

    def columns(self) -> list[stsframe.Column]:
        return [stsframe.Column("similarity", "the share of content words that are aligned", 1)]

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        tokens = pairs.tokens(self.aligner.tokenizer)
        content = np.split(word_kinds(tokens) == CONTENT, tokens.bounds[1:-1])
        shares = np.ones((len(pairs), 1))
        for row, links in enumerate(pairs.links(self.aligner)):
            a, b = content[pairs.a[row]], content[pairs.b[row]]
            aligned = [0.0] * (len(a) + len(b))
            for link in links:
                for token in link.i, len(a) + link.j:
                    aligned[token] = max(aligned[token], link.weight if self.graded else 1)
            counted = np.concatenate([a, b])
            if aligned:
                shares[row] = np.mean(aligned, where=counted if counted.any() else True)
        return shares
