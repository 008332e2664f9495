"""Compiled features of how two texts' words match, and the greedy aligner behind them."""

import stsframe
from stsframe_matching.aligner import Greedy
from stsframe_matching.characters import CharNgrams
from stsframe_matching.features import WordMatching

__all__ = ["CharNgrams", "Greedy", "WordMatching"]


@stsframe.hookimpl
def stsframe_aligners() -> dict[str, type]:
    return {"greedy": Greedy}


@stsframe.hookimpl
def stsframe_feature_extractors() -> dict[str, type]:
    return {"word_matching": WordMatching, "char_ngrams": CharNgrams}
