"""Soft cardinality features and the Tversky word similarity."""

import stsframe
from stsframe_softcard.cardinality import SoftCardinality
from stsframe_softcard.dependencies import DependencyCardinality
from stsframe_softcard.parts_of_speech import PosCardinality
from stsframe_softcard.similarity import SoftSimilarity
from stsframe_softcard.tversky import Tversky

__all__ = [
    "DependencyCardinality",
    "PosCardinality",
    "SoftCardinality",
    "SoftSimilarity",
    "Tversky",
]


@stsframe.hookimpl
def stsframe_word_sims() -> dict[str, type]:
    return {"tversky": Tversky}


@stsframe.hookimpl
def stsframe_feature_extractors() -> dict[str, type]:
    return {
        "soft_cardinality": SoftCardinality,
        "pos_cardinality": PosCardinality,
        "dependency_cardinality": DependencyCardinality,
        "soft_similarity": SoftSimilarity,
    }
