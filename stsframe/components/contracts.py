"""Calls into components, each checking the answer and naming the plugin if it is wrong."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.components import capabilities
from stsframe.components.capabilities import offers
from stsframe.components.protocols import (
    Column,
    FeatureExtractor,
    Learner,
    WordSim,
)
from stsframe.runtime.errors import broken
from stsframe.runtime.state import split
from stsframe.text.pairs import Pairs


def _numbers(component: object, answer: Any, shape: tuple[int, ...]) -> NDArray[np.float64]:
    try:
        values = np.asarray(answer, np.float64)
    except (TypeError, ValueError):
        raise broken(component, f"returned something other than {shape} numbers") from None
    if values.shape != shape and (values.size or 0 not in shape):
        raise broken(component, f"returned the shape {values.shape}, where {shape} is right")
    return values.reshape(shape)


def similarities(
    word_sim: WordSim, words: Sequence[str], left: NDArray[Any], right: NDArray[Any]
) -> NDArray[np.float64]:
    """`word_sim(words[left[k]], words[right[k]])` for each k, in a batch if it can do that."""
    if offers(word_sim, capabilities.ComparesBatches):
        answer: Any = word_sim.batch(words, left, right)
    else:
        places = zip(left.tolist(), right.tolist(), strict=True)
        answer = [word_sim(words[i], words[j]) for i, j in places]
    values = _numbers(word_sim, answer, (len(left),))
    if len(values) and not (values.min() >= 0 and values.max() <= 1 + 1e-6):
        k = np.flatnonzero(~((values >= 0) & (values <= 1 + 1e-6)))[0]
        pair = f"{words[left[k]]!r} and {words[right[k]]!r}"
        raise broken(word_sim, f"returned {values[k]} for {pair}; it must be from 0 to 1")
    return np.minimum(values, 1)


def columns(extractor: FeatureExtractor) -> list[Column]:
    found = [Column(c) if isinstance(c, str) else c for c in extractor.columns()]
    if not found or len({column.name for column in found}) != len(found):
        raise broken(extractor, "must name at least one column, and none twice")
    return found


def features(extractor: Any, pairs: Pairs, held_out: bool = False) -> NDArray[np.float64]:
    answer = extractor.held_out(pairs) if held_out else extractor.extract(pairs)
    values = _numbers(extractor, answer, (len(pairs), len(extractor.columns())))
    if not np.isfinite(values).all():
        row, column = np.argwhere(~np.isfinite(values))[0]
        a, b = (text[:40] for text in pairs[row])
        name = columns(extractor)[column].name
        raise broken(extractor, f"returned {values[row, column]} in '{name}' for {a!r}, {b!r}")
    return values


def fit(extractor: Any, pairs: Pairs, scores: Any, labels: Any, groups: Any) -> None:
    """An extractor is given labels and groups only if its `fit` names them."""
    gold = {"labels": labels, "groups": groups}
    extractor.fit(pairs, scores, **{k: gold[k] for k in capabilities.asks_for(extractor)})


def scores(learner: Learner, matrix: NDArray[Any]) -> NDArray[np.float64]:
    values = _numbers(learner, learner.predict(matrix), (len(matrix),))
    if not np.isfinite(values).all():
        raise broken(learner, "predicted NaN or infinity")
    return values


def classes(learner: Learner, matrix: NDArray[Any], count: int) -> NDArray[np.int64]:
    values = scores(learner, matrix)
    if not np.isin(values, np.arange(count)).all():
        raise broken(learner, f"predicted a class that is not a whole number from 0 to {count - 1}")
    return values.astype(np.int64)


def state(component: Any) -> Any:
    result = component.get_state()
    try:
        split(result)
    except TypeError as error:
        raise broken(component, f"gave a state that cannot be saved: {error}") from None
    return result
