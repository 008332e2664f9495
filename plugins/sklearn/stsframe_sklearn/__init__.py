"""Learners: linear models, SVR, a raw feature, and ways to combine other learners."""

import stsframe
from stsframe_sklearn.anchored import Anchored
from stsframe_sklearn.ensembles import Bagging, Blend, Separate
from stsframe_sklearn.linear import Linear
from stsframe_sklearn.raw import Raw
from stsframe_sklearn.svr import SVR

__all__: list[str] = []


@stsframe.hookimpl
def stsframe_learners() -> dict[str, type]:
    return {
        "linear": Linear,
        "svr": SVR,
        "raw": Raw,
        "bagging": Bagging,
        "blend": Blend,
        "anchored": Anchored,
        "separate": Separate,
    }
