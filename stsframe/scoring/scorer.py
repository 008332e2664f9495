"""Scoring many pairs, a batch at a time."""

from collections.abc import Callable
from typing import Any

from stsframe.model import Model, Prediction
from stsframe.runtime.remote import mapped
from stsframe.text import columns as batches


def predictor(model: Model) -> Callable[[tuple[Any, Any]], Prediction]:
    return lambda texts: model.predict(*texts)


def score_on(
    scheduler: str, model: Model, texts_a: Any, texts_b: Any
) -> tuple[list[Any], list[int]]:
    """Each batch's scores from a cluster, and the positions of missing texts."""
    a, b, missing = batches.paired(texts_a, texts_b)
    work = ((None, (a[span], b[span])) for span in batches.spans(a, b, 1))
    return [found.scores for _, found in mapped(predictor, model, work, scheduler)], missing
