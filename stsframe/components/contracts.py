"""Calls into components, each checking the answer and naming the plugin if it is wrong."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from stsframe.components.protocols import (
    Aligner,
    Column,
    FeatureExtractor,
    Learner,
    Link,
    Tokenizer,
    WordSim,
)
from stsframe.components.registry import describe
from stsframe.runtime.errors import PluginError, UserError
from stsframe.runtime.state import split
from stsframe.text.tokens import Strings, Tokens

if TYPE_CHECKING:
    from stsframe.text.pairs import Pairs


def _broken(component: object, fault: str) -> PluginError:
    return PluginError(f"{describe(component)} {fault}")


def _numbers(component: object, answer: Any, shape: tuple[int, ...]) -> NDArray[np.float64]:
    try:
        values = np.asarray(answer, np.float64)
    except (TypeError, ValueError):
        raise _broken(component, f"returned something other than {shape} numbers") from None
    if values.shape != shape and (values.size or 0 not in shape):
        raise _broken(component, f"returned the shape {values.shape}, where {shape} is right")
    return values.reshape(shape)


def tokens(tokenizer: Tokenizer, texts: Sequence[str], pretokenized: bool = False) -> Tokens:
    if not pretokenized:
        result = tokenizer.tokenize(texts)
    elif hasattr(tokenizer, "annotate"):
        result = tokenizer.annotate([text.split(" ") if text else [] for text in texts])
    else:
        raise UserError(f"{describe(tokenizer)} cannot keep given tokens, as this task needs")
    if not isinstance(result, Tokens) or len(result) != len(texts):
        raise _broken(tokenizer, "must return a Tokens with one entry for each text")
    for name in ("form", *tokenizer.layers):
        if name not in result.layers:
            raise _broken(tokenizer, f"declares the layer '{name}' and does not give it")
        layer = result.layers[name]
        if len(layer.ids if isinstance(layer, Strings) else layer) != result.bounds[-1]:
            raise _broken(tokenizer, f"gave a layer '{name}' without one entry for each token")
    return result


def similarities(
    word_sim: WordSim, words: Sequence[str], left: NDArray[Any], right: NDArray[Any]
) -> NDArray[np.float64]:
    """`word_sim(words[left[k]], words[right[k]])` for each k, in a batch if it can do that."""
    if hasattr(word_sim, "batch"):
        answer = word_sim.batch(words, left, right)
    else:
        places = zip(left.tolist(), right.tolist(), strict=True)
        answer = [word_sim(words[i], words[j]) for i, j in places]
    values = _numbers(word_sim, answer, (len(left),))
    if len(values) and not (values.min() >= 0 and values.max() <= 1 + 1e-6):
        k = np.flatnonzero(~((values >= 0) & (values <= 1 + 1e-6)))[0]
        pair = f"{words[left[k]]!r} and {words[right[k]]!r}"
        raise _broken(word_sim, f"returned {values[k]} for {pair}; it must be from 0 to 1")
    return np.minimum(values, 1)


def vectors(word_sim: Any, words: Sequence[str]) -> NDArray[np.float32]:
    values = np.ascontiguousarray(word_sim.word_vectors(words), np.float32)
    if values.ndim != 2 or len(values) != len(words):
        raise _broken(word_sim, "must return one row of word_vectors for each word")
    return values


def links(aligner: Aligner, pairs: "Pairs") -> list[list[Link]]:
    result = aligner.align(pairs)
    if not isinstance(result, Sequence) or len(result) != len(pairs):
        raise _broken(aligner, "must return one list of links for each pair")
    lengths = np.diff(pairs.tokens(aligner.tokenizer).bounds)
    for found, m, n in zip(
        result, lengths[pairs.a].tolist(), lengths[pairs.b].tolist(), strict=True
    ):
        for link in found:
            if not isinstance(link, Link):
                raise _broken(aligner, f"returned {link!r}, which is not a stsframe.Link")
            if not (0 <= link.i < m and 0 <= link.j < n and 0 <= link.weight <= 1):
                raise _broken(
                    aligner,
                    f"returned {link} for texts of {m} and {n} tokens; "
                    "positions must lie in the texts, and weights from 0 to 1",
                )
    return result


def columns(extractor: FeatureExtractor) -> list[Column]:
    found = [Column(c) if isinstance(c, str) else c for c in extractor.columns()]
    if not found or len({column.name for column in found}) != len(found):
        raise _broken(extractor, "must name at least one column, and none twice")
    return found


def features(extractor: FeatureExtractor, pairs: "Pairs") -> NDArray[np.float64]:
    named = extractor.columns()
    values = _numbers(extractor, extractor.extract(pairs), (len(pairs), len(named)))
    if not np.isfinite(values).all():
        row, column = np.argwhere(~np.isfinite(values))[0]
        a, b = (text[:40] for text in pairs[row])
        name = columns(extractor)[column].name
        raise _broken(extractor, f"returned {values[row, column]} in '{name}' for {a!r}, {b!r}")
    return values


def scores(learner: Learner, matrix: NDArray[Any]) -> NDArray[np.float64]:
    values = _numbers(learner, learner.predict(matrix), (len(matrix),))
    if not np.isfinite(values).all():
        raise _broken(learner, "predicted NaN or infinity")
    return values


def classes(learner: Learner, matrix: NDArray[Any], count: int) -> NDArray[np.int64]:
    values = scores(learner, matrix)
    if not np.isin(values, np.arange(count)).all():
        raise _broken(
            learner, f"predicted a class that is not a whole number from 0 to {count - 1}"
        )
    return values.astype(np.int64)


def state(component: Any) -> Any:
    result = component.get_state()
    try:
        split(result)
    except TypeError as error:
        raise _broken(component, f"gave a state that cannot be saved: {error}") from None
    return result
