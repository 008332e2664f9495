"""A batch of text pairs, which remembers each analysis made of it."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from stsframe.components import contracts
from stsframe.components.protocols import Aligner, Link, Tokenizer
from stsframe.runtime.errors import UserError
from stsframe.text.tokens import Strings, Tokens

T = TypeVar("T")


class Pairs:
    """Pair `k` is `texts[a[k]]` against `texts[b[k]]`; `texts` holds each distinct text once.

    With `pretokenized`, each text is its tokens joined by single spaces, and they are kept.
    """

    def __init__(
        self, texts_a: Sequence[str], texts_b: Sequence[str], *, pretokenized: bool = False
    ) -> None:
        if len(texts_a) != len(texts_b):
            raise UserError(f"{len(texts_a)} texts cannot be paired with {len(texts_b)}")
        ids, self.texts = Strings.intern([*texts_a, *texts_b])
        self.a: NDArray[np.int32] = ids[: len(texts_a)]
        self.b: NDArray[np.int32] = ids[len(texts_a) :]
        self.pretokenized = pretokenized
        self._memo: dict[Hashable, Any] = {}

    def __len__(self) -> int:
        return len(self.a)

    def __getitem__(self, pair: int) -> tuple[str, str]:
        return self.texts[self.a[pair]], self.texts[self.b[pair]]

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return map(self.__getitem__, range(len(self)))

    def memo(self, key: Hashable, compute: Callable[[], T]) -> T:
        """`compute()`, worked out once for this batch. Put the settings that matter in `key`."""
        if key not in self._memo:
            self._memo[key] = compute()
        return cast(T, self._memo[key])

    def tokens(self, tokenizer: Tokenizer) -> Tokens:
        """The analysis of `texts`, shared by all who ask with the same tokenizer."""
        return self.memo(_key(tokenizer), lambda: self._tokenize(tokenizer))

    def vectors(self, tokenizer: Tokenizer, word_sim: Any) -> NDArray[np.float32]:
        """A row for each distinct form of `tokens(tokenizer)`, from `word_sim.word_vectors`."""
        forms = self.tokens(tokenizer).strings("form").values
        key = _key(tokenizer), _key(word_sim)
        return self.memo(key, lambda: contracts.vectors(word_sim, forms))

    def links(self, aligner: Aligner) -> list[list[Link]]:
        """Each pair's alignment, shared by all who ask with the same aligner."""
        return self.memo(_key(aligner), lambda: contracts.links(aligner, self))

    def take(self, rows: NDArray[Any]) -> "Pairs":
        """Some of the pairs. They draw on this batch's tokens, so no text is analysed twice."""
        return _Subset(self, rows)

    def _tokenize(self, tokenizer: Tokenizer) -> Tokens:
        return contracts.tokens(tokenizer, self.texts, self.pretokenized)


class _Subset(Pairs):
    def __init__(self, whole: Pairs, rows: NDArray[Any]) -> None:
        a, b = whole.a[rows], whole.b[rows]
        super().__init__(
            [whole.texts[i] for i in a.tolist()],
            [whole.texts[i] for i in b.tolist()],
            pretokenized=whole.pretokenized,
        )
        self._whole = whole
        self._places = np.empty(len(self.texts), np.int64)
        self._places[self.a], self._places[self.b] = a, b

    def _tokenize(self, tokenizer: Tokenizer) -> Tokens:
        return self._whole.tokens(tokenizer).take(self._places)


def _key(component: object) -> tuple[Any, str]:
    return type(component), repr(component)
