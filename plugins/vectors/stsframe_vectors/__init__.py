"""Static word vectors, as a word similarity and as a cosine of texts."""

import stsframe
from stsframe_vectors.cosine import VectorCosine
from stsframe_vectors.precedents import Precedents
from stsframe_vectors.similarity import Vectors
from stsframe_vectors.sums import dots, sum_rows

__all__ = ["Precedents", "VectorCosine", "Vectors", "dots", "sum_rows"]


@stsframe.hookimpl
def stsframe_word_sims() -> dict[str, type]:
    return {"vectors": Vectors}


@stsframe.hookimpl
def stsframe_feature_extractors() -> dict[str, type]:
    return {"vector_cosine": VectorCosine, "precedents": Precedents}
