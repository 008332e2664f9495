"""The kinds of component that `diff` is composed of."""

from collections.abc import Iterable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from stsframe.components.protocols import Finding
from stsframe.text.documents import Block, Change, Group, Passage, Source, Verdict


class DocumentReader(Protocol):
    """Reads one format into blocks, in reading order.

    Whatever a person could see must reach the blocks: what cannot be read, as a mark whose value
    is its hash. A file that is damaged or too large is a `UserError` that names the cause.
    """

    def claim(self, source: Source) -> float:
        """How sure it is that the file is its own: 1 by the content, 0.5 by the name, 0 if not."""

    def read(self, source: Source) -> Iterable[Block]: ...


class Comparing(Protocol):
    """What `diff`'s steps may ask of the user's model. `language` is the document's."""

    @property
    def language(self) -> str: ...

    def alike(
        self, a: Sequence[str], b: Sequence[str], least: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        """Scores from 0 to 1. A costly model gives those that are near the `least` that counts."""

    def same(self, a: Sequence[str], b: Sequence[str]) -> NDArray[np.float64]:
        """The chance that each pair says the same."""

    def follows(self, a: Sequence[str], b: Sequence[str]) -> NDArray[np.float64]:
        """The chance that each text follows from its partner, or 1 without an inference model."""

    def findings(self, a: Sequence[str], b: Sequence[str]) -> list[Finding]:
        """The conflicts of the pairs."""


class Pairer(Protocol):
    """Finds which passages of two versions are versions of each other."""

    def pair(self, old: Sequence[Passage], new: Sequence[Passage], model: Comparing) -> list[Group]:
        """The passages that have partners, each in one group at most, in any order."""


class Judge(Protocol):
    """Tells rewordings from changes of meaning, and says how much each matters."""

    def judge(
        self,
        changes: Sequence[Change],
        old: Sequence[Passage],
        new: Sequence[Passage],
        model: Comparing,
    ) -> list[Verdict]:
        """One verdict for each change. `old` and `new` are the whole versions."""
