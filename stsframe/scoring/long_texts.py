"""Scoring two long texts by how much of each the other's sentences cover.

Any two long texts hold many of the same words, and a conflict rule finds something in any two. So
a model that learnt from sentences is asked only about sentences.
"""

import functools
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stsframe.text import overlap
from stsframe.text.passages import LONGEST, split
from stsframe.text.tokens import Strings

Array = NDArray[Any]

_MAY_PART = re.compile(r"[^ -~]|[.!?;|](?!$)")  # without these, a text is one sentence
_SAMPLE = 100  # of a text's passages that the other lacks; bounds the work for a pair
_TWIN = 0.6  # the share of words, as a cosine, from which two passages are versions of one
# The best of many unrelated sentences scores about 0.3, so that much earns nearly nothing.
_SCORE, _CREDIT = (0, 0.3, 0.85, 1), (0, 0.03, 0.9, 1)


class Partners(NamedTuple):
    """The passages of two texts that are to be compared: `a[k]` with `b[k]`.

    `shared` is the part of the texts that is in both word for word, and `weights` share out the
    rest. `twins` marks the pairs that are alike enough for a conflict to mean something.
    """

    a: list[str]
    b: list[str]
    weights: Array
    shared: float
    twins: Array

    def coverage(self, scores: Array) -> float:
        """From 0 to 1, given the pairs' scores on that scale."""
        return min(1.0, self.shared + float(self.weights @ np.interp(scores, _SCORE, _CREDIT)))


class Document:
    """A text's distinct passages, each weighed by its part of the text."""

    def __init__(self, text: str, language: str) -> None:
        sizes: dict[str, int] = {}
        for passage in [passage.text for passage in split(text, language)] or [text]:
            sizes[passage] = sizes.get(passage, 0) + len(passage)
        self.texts = list(sizes)
        self.parts = np.array(list(sizes.values())) / sum(sizes.values())
        self.vectors = np.zeros((len(sizes), 1), np.float32)

    @functools.cached_property
    def words(self) -> list[list[str]]:
        return list(map(overlap.words, self.texts))


def documents(
    pairs: Iterable[tuple[str, str]], language: str, embed: Callable[[Sequence[str]], Array] | None
) -> dict[str, Document]:
    """The texts of the pairs that have over two passages, with vectors from a single call."""
    read = functools.cache(lambda text: Document(text, language))
    found: dict[str, Document] = {}
    for a, b in pairs:
        may_part = any(len(text) > LONGEST or _MAY_PART.search(text) for text in (a, b))
        if may_part and len(read(a).texts) + len(read(b).texts) > 2:
            found |= {a: read(a), b: read(b)}
    places = Strings.intern(text for one in found.values() for text in one.texts)
    if embed and found:
        vectors, done = embed(places.values), 0
        for one in found.values():
            one.vectors = vectors[places.ids[done : (done := done + len(one.texts))]]
    return found


def partners(one: Document, other: Document) -> Partners:
    """Each passage that only one text has, with the nearest passage of the other."""
    matrix = overlap.weighted([*one.words, *other.words])
    sides = [(one, matrix[: len(one.words)]), (other, matrix[len(one.words) :])]
    found: dict[tuple[int, int], list[float]] = {}
    shared = 0.0
    for step in (1, -1):
        (own, own_terms), (far, far_terms) = sides[::step]
        known = set(far.texts)
        new = np.array([text not in known for text in own.texts])
        shared += own.parts[~new].sum() / 2
        rows = np.flatnonzero(new)
        if len(rows) > _SAMPLE:
            rows = rows[np.linspace(0, len(rows) - 1, _SAMPLE).astype(int)]
        spelling = (own_terms[rows] @ far_terms.T).toarray()
        best = (spelling + own.vectors[rows] @ far.vectors.T).argmax(axis=1)
        weights = own.parts[rows] * own.parts[new].sum() / (own.parts[rows].sum() or 1) / 2
        for k, (row, column) in enumerate(zip(rows.tolist(), best.tolist(), strict=True)):
            entry = found.setdefault((row, column) if step == 1 else (column, row), [0.0, 0.0, 0])
            entry[:] = entry[0] + weights[k], spelling[k, column], entry[2] + 1
    weights, cosines, votes = np.array(list(found.values())).reshape(-1, 3).T
    a, b = [one.texts[i] for i, _ in found], [other.texts[j] for _, j in found]
    # Where the rest of two texts is the same, what is left can only be a revision.
    twins = (votes == 2) & (cosines >= _TWIN * min(1, 2 * (1 - shared)))
    return Partners(a, b, weights, float(shared) if found else 1.0, twins)
