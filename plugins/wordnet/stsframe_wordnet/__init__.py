"""WordNet path similarity, gloss expansion, and antonym and hypernym features."""

from collections.abc import Callable
from pathlib import Path

import stsframe
from stsframe_wordnet.error_analysis import entailment_errors
from stsframe_wordnet.expansion import GlossExpansion
from stsframe_wordnet.path import PathSimilarity
from stsframe_wordnet.relations import Antonyms, Hypernyms
from stsframe_wordnet.resource import RESOURCE

__all__ = ["Antonyms", "GlossExpansion", "Hypernyms", "PathSimilarity"]


@stsframe.hookimpl
def stsframe_word_sims() -> dict[str, type]:
    return {"wordnet_path": PathSimilarity}


@stsframe.hookimpl
def stsframe_feature_extractors() -> dict[str, type]:
    return {"gloss_expansion": GlossExpansion, "antonyms": Antonyms, "hypernyms": Hypernyms}


@stsframe.hookimpl
def stsframe_resources() -> dict[str, stsframe.Resource]:
    return {"wordnet": RESOURCE}


@stsframe.hookimpl
def stsframe_reports() -> dict[str, Callable[[stsframe.Outcome, Path], None]]:
    return {"entailment_errors": entailment_errors}
