"""How much each difference between two texts matters to their being the same."""

import stsframe
from stsframe_sameness.extractor import Differences
from stsframe_sameness.logistic import Logistic

__all__ = ["Differences", "Logistic"]


@stsframe.hookimpl
def stsframe_feature_extractors() -> dict[str, type]:
    return {"differences": Differences}


@stsframe.hookimpl
def stsframe_learners() -> dict[str, type]:
    return {"logistic": Logistic}
