"""ISCAS_NLP's constituent, named entity and keyword similarities, from any aligner."""

import stsframe
from stsframe_constituents.matcher import Constituents

__all__: list[str] = []


@stsframe.hookimpl
def stsframe_feature_extractors() -> dict[str, type]:
    return {"constituents": Constituents}
