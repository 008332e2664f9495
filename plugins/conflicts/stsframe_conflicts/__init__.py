"""Negation, antonym, number, name and role conflicts between similar texts."""

import stsframe
from stsframe_conflicts.extractor import Conflicts
from stsframe_conflicts.negation_cues import Negation


@stsframe.hookimpl
def stsframe_feature_extractors() -> dict[str, type]:
    return {"conflicts": Conflicts, "negation": Negation}
