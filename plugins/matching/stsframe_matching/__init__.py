"""Features of how two texts' words match, and the greedy aligner behind them."""

import stsframe
from stsframe_matching.aligner import Greedy, typed_links
from stsframe_matching.characters import CharNgrams
from stsframe_matching.comparison import Comparison
from stsframe_matching.features import WordMatching
from stsframe_matching.lexicon import Relation, english
from stsframe_matching.links import FIRST_TYPED, JOINED, SAME_TERM, Links, each
from stsframe_matching.order import WordOrder
from stsframe_matching.respelling import are_counterparts

__all__ = [
    "FIRST_TYPED",
    "JOINED",
    "SAME_TERM",
    "CharNgrams",
    "Comparison",
    "Greedy",
    "Links",
    "Relation",
    "WordMatching",
    "WordOrder",
    "are_counterparts",
    "each",
    "english",
    "typed_links",
]


@stsframe.hookimpl
def stsframe_aligners() -> dict[str, type]:
    return {"greedy": Greedy}


@stsframe.hookimpl
def stsframe_feature_extractors() -> dict[str, type]:
    return {"word_matching": WordMatching, "word_order": WordOrder, "char_ngrams": CharNgrams}
