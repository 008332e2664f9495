"""What a source makes of a claim: the features and the learner of `support`."""

import stsframe
from stsframe_support.corrected import Corrected
from stsframe_support.grounding import Grounding
from stsframe_support.inference import Inference, ModelOdds

__all__: list[str] = []


@stsframe.hookimpl
def stsframe_feature_extractors() -> dict[str, type]:
    return {"grounding": Grounding, "inference": Inference, "model_odds": ModelOdds}


@stsframe.hookimpl
def stsframe_learners() -> dict[str, type]:
    return {"corrected": Corrected}
