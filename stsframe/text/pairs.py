"""A batch of text pairs, which remembers each analysis made of it."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from stsframe.runtime.errors import UserError, broken, describe
from stsframe.text.tokens import Annotates, Link, Strings, Tokens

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
        self._keys: dict[int, tuple[object, tuple[type, str]]] = {}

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

    def tokens(self, tokenizer: Any) -> Tokens:
        """The analysis of `texts`, shared by all who ask with the same tokenizer."""
        return self.memo(self._key(tokenizer), lambda: self._tokenize(tokenizer))

    def vectors(self, tokenizer: Any, word_sim: Any) -> NDArray[np.float32]:
        """A row for each distinct form of `tokens(tokenizer)`, from `word_sim.word_vectors`."""
        forms = self.tokens(tokenizer).strings("form").values
        key = self._key(tokenizer), self._key(word_sim)
        return self.memo(key, lambda: checked_vectors(word_sim, forms))

    def links(self, aligner: Any) -> list[list[Link]]:
        """Each pair's alignment, shared by all who ask with the same aligner."""
        return self.memo(self._key(aligner), lambda: checked_links(aligner, self))

    def take(self, rows: NDArray[Any]) -> "Pairs":
        """Some of the pairs. They draw on this batch's tokens, so no text is analysed twice."""
        return _Subset(self, rows)

    def _key(self, component: object) -> Hashable:
        """Its type and settings, written out once. Holding it keeps its id from being reused."""
        if id(component) not in self._keys:
            self._keys[id(component)] = component, (type(component), repr(component))
        return self._keys[id(component)][1]

    def _tokenize(self, tokenizer: Any) -> Tokens:
        return checked_tokens(tokenizer, self.texts, self.pretokenized)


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

    def _tokenize(self, tokenizer: Any) -> Tokens:
        return self._whole.tokens(tokenizer).take(self._places)


def checked_tokens(tokenizer: Any, texts: Sequence[str], pretokenized: bool = False) -> Tokens:
    if not pretokenized:
        result = tokenizer.tokenize(texts)
    elif isinstance(tokenizer, Annotates):
        result = tokenizer.annotate([text.split(" ") if text else [] for text in texts])
    else:
        raise UserError(f"{describe(tokenizer)} cannot keep given tokens, as this task needs")
    if not isinstance(result, Tokens) or len(result) != len(texts):
        raise broken(tokenizer, "must return a Tokens with one entry for each text")
    for name in ("form", *tokenizer.layers):
        if name not in result.layers:
            raise broken(tokenizer, f"declares the layer '{name}' and does not give it")
        layer = result.layers[name]
        if len(layer.ids if isinstance(layer, Strings) else layer) != result.bounds[-1]:
            raise broken(tokenizer, f"gave a layer '{name}' without one entry for each token")
    return result


def checked_vectors(word_sim: Any, words: Sequence[str]) -> NDArray[np.float32]:
    values = np.ascontiguousarray(word_sim.word_vectors(words), np.float32)
    if values.ndim != 2 or len(values) != len(words):
        raise broken(word_sim, "must return one row of word_vectors for each word")
    return values


def checked_links(aligner: Any, pairs: Pairs) -> list[list[Link]]:
    result: list[list[Link]] = aligner.align(pairs)
    if not isinstance(result, Sequence) or len(result) != len(pairs):
        raise broken(aligner, "must return one list of links for each pair")
    lengths = np.diff(pairs.tokens(aligner.tokenizer).bounds)
    for found, m, n in zip(
        result, lengths[pairs.a].tolist(), lengths[pairs.b].tolist(), strict=True
    ):
        for link in found:
            if not isinstance(link, Link):
                raise broken(aligner, f"returned {link!r}, which is not a stsframe.Link")
            if not (0 <= link.i < m and 0 <= link.j < n and 0 <= link.weight <= 1):
                raise broken(
                    aligner,
                    f"returned {link} for texts of {m} and {n} tokens; "
                    "positions must lie in the texts, and weights from 0 to 1",
                )
    return result
