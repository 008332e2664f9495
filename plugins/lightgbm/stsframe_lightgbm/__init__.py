"""Gradient-boosted trees, trained by LightGBM and evaluated from plain arrays."""

import stsframe
from stsframe_lightgbm.boosting import LightGBM

__all__: list[str] = []


@stsframe.hookimpl
def stsframe_learners() -> dict[str, type]:
    return {"lightgbm": LightGBM}
