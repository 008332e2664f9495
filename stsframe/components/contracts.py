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
from stsframe.text.collection import Ints, Records
from stsframe.text.fields import FieldValues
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


def candidates(retriever: Any, queries: Records, records: Records, count: int) -> tuple[Ints, Ints]:
    """Distinct pairs, in order, of one block and of records that are present."""
    if not len(queries) or not len(records):
        return np.empty(0, np.int64), np.empty(0, np.int64)
    try:
        a, b = np.array(retriever.candidates(queries, records, count), np.int64)
    except (TypeError, ValueError) as error:
        raise broken(
            retriever, f"must return two lists of places, of one length: {error}"
        ) from error
    if ((a < 0) | (a >= len(queries)) | (b < 0) | (b >= len(records))).any():
        raise broken(retriever, "returned a place outside the queries or the records")
    keys = np.unique((a << 32 | b)[(queries.blocks[a] == records.blocks[b]) & records.present[b]])
    return keys >> 32, keys & 0xFFFFFFFF


def groups(clusterer: Any, records: Records, *pairs: Any) -> Ints:
    found = _numbers(clusterer, clusterer.cluster(records, *pairs), (len(records),))
    homes = np.nan_to_num(found, nan=-1).astype(np.int64)
    if ((homes < 0) | (homes >= len(homes))).any() or (homes[homes] != homes).any():
        raise broken(clusterer, "must name each group by the place of one of its members")
    return homes


def comparisons(kind: Any, field: FieldValues, a: Ints, b: Ints) -> NDArray[np.float64]:
    values = _numbers(kind, kind.compare(field, a, b), (len(a),)) if len(a) else np.empty(0)
    last = len(kind.prior.levels) - 1 if offers(kind, capabilities.HasPrior) else None
    if np.isinf(values).any() or (last is not None and ((values < 0) | (values > last)).any()):
        raise broken(kind, "returned infinity, or a level that its prior lacks")
    return values
